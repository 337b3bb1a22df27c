//! An edge a line: SNAP, KONECT, CSV, or a contest's list below its size.
//!
//! 1. The comments at the top may say what kind of graph it is ([`preamble`]).
//! 2. The first rows show where the edges start, and which columns hold their ends ([`layout`]).
//! 3. Each row becomes an edge between provisional codes ([`rows`], [`namer`]). A first row that may be a size is held
//!    back.
//! 4. The other edges show whether it is one ([`size_line`]).
//! 5. The codes become vertices, along with any others that are [`declared`].
//! 6. Rows that another reading suits as well are refused ([`doubts`]).

mod declared;
mod doubts;
mod dynamic;
mod headings;
mod layout;
mod namer;
mod preamble;
mod ranks;
mod rows;
mod size_line;
mod tags;

use self::declared::Declared;
pub(in crate::read) use self::headings::has_header;
use self::layout::Layout;
use self::namer::Namers;
pub(in crate::read) use self::preamble::COMMENTS;
use self::preamble::Preamble;
use self::rows::Rows;
use self::size_line::{Rest, SizeLine};
pub(in crate::read) use self::tags::comments_of;
use super::edges::Edges;
use super::network::{Direction, LEFT_AND_RIGHT, Network};
use super::notation;
use crate::failure::{Result, bail};
use crate::instance::Names;
use crate::message::{Setting, message, quoted};
use crate::read::account::Account;
use crate::read::table::{Comments, Row, Table};
use crate::read::text::Text;
use crate::reading::{Format, Options};

/// What to make of numbers above the edges, and of the counts in comments.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::read) enum Counts {
    Detect,
    /// The first line is the size.
    Contest,
    /// Every line of two cells or more is an edge.
    Ignore,
}

/// A list whose layout is known.
struct List<'a> {
    table: Table<'a>,
    top: &'a [Row],
    layout: Layout<'a>,
    preamble: Preamble,
    counts: Counts,
}

/// Its edges, between provisional codes.
struct Coded {
    edges: Edges,
    namers: Namers,
    /// The numbers above them that are their size, and what those declare.
    size: Option<(SizeLine, Declared)>,
}

pub(in crate::read) fn read(text: &Text, counts: Counts, options: &Options, account: &mut Account) -> Result<Network> {
    let rewritten = notation::rewrite(text, account)?;
    let text = rewritten.as_ref().unwrap_or(text);
    let mut table = Table::in_parts(text, comments_of(text));
    let top = table.top()?;
    let layout = Layout::find(&table, &top, &options.columns, account)?;
    if tags::are_names_below(&layout, &table, top.get(layout.rows_above)) {
        table = table.with_comments(Comments::UnlessTag(COMMENTS));
    }
    let list = List {
        table,
        top: &top,
        layout,
        preamble: Preamble::read(text),
        counts,
    };
    let coded = list.read_edges(options.bipartite, account)?;
    list.describe(&coded, account);
    let network = list.name_vertices(coded, account)?;
    let is_bare = list.layout.header.is_none() && options.columns.is_empty() && !list.preamble.is_konect;
    if is_bare && counts == Counts::Detect && network.format == Format::Edges {
        doubts::check(list.first_rows(), network.edges.len(), &network.names)?;
    }
    Ok(network)
}

impl List<'_> {
    /// The rows at the top that are no title or header.
    fn first_rows(&self) -> &[Row] {
        &self.top[self.layout.rows_above..]
    }

    fn line_above(&self, rows: usize) -> usize {
        self.top[..rows].last().map_or(0, |row| row.line)
    }

    fn read_edges(&self, has_two_sides: bool, account: &mut Account) -> Result<Coded> {
        let Self {
            table,
            layout,
            preamble,
            counts,
            ..
        } = self;
        let may_have_size = layout.header.is_none() && *counts != Counts::Ignore && !preamble.is_konect;
        let held_back = SizeLine::in_first(self.first_rows()).filter(|_| may_have_size);
        let line_above = self.line_above(layout.rows_above + usize::from(held_back.is_some()));
        let first_edge = table.first_below(line_above)?;
        // KONECT's weights and times are optional.
        let may_vary_in_width = *counts == Counts::Ignore || preamble.is_konect;
        let rows = Rows {
            table,
            layout,
            line_above,
            width: layout
                .header
                .or(first_edge.as_ref())
                .map(Row::width)
                .filter(|_| !may_vary_in_width),
            may_have_size: held_back.is_some(),
        };
        let mut namers = Namers::new(has_two_sides || preamble.is_bipartite);
        let (mut edges, last_line) = rows.read(&mut namers)?;

        let in_titles = SizeLine::among(&self.top[..layout.rows_above]).filter(|_| may_have_size);
        let mut size = None;
        if let Some(line) = held_back {
            // Above rows of another width it cannot be an edge.
            let differs = first_edge.is_some_and(|edge| edge.used_width() != line.width());
            let must_be_size = differs || *counts == Counts::Contest && in_titles.is_none();
            size = declaring(line, &edges, &namers, must_be_size)?;
            if size.is_none() {
                rows.add_alone(&self.first_rows()[0], &mut namers, &mut edges)?;
            }
        }
        if let Some(line) = in_titles.filter(|_| size.is_none()) {
            size = declaring(line, &edges, &namers, *counts == Counts::Contest)?;
        }
        if size.is_none() && *counts == Counts::Contest {
            bail!("expected a first line with the numbers of vertices and edges");
        }
        if *counts != Counts::Ignore {
            preamble.check_edge_count(edges.len())?;
        }
        if edges.is_empty() && size.is_none() {
            bail!("the file is empty but for comments and headers; expected a board or a graph");
        }
        if let Some(float) = namers.merge_floats(&mut edges) {
            account.note(format!(
                "{} and the like are read as whole numbers, as the other vertices are",
                quoted(&float)
            ));
        }
        self.note_on_names(&namers, edges.len(), last_line, account);
        Ok(Coded { edges, namers, size })
    }

    fn note_on_names(&self, namers: &Namers, edges: usize, last_line: usize, account: &mut Account) {
        let among_edges = match self.layout.header {
            Some(header) => header.line..usize::MAX,
            None => self.first_rows().first().map_or(last_line, |row| row.line)..last_line,
        };
        let on_tags = namers.has_words().then(|| tags::note(&self.table, among_edges));
        for note in on_tags.flatten().into_iter().chain(namers.doubts(edges)) {
            account.note(note);
        }
    }

    fn describe(&self, coded: &Coded, account: &mut Account) {
        let first_line = match (&coded.size, self.layout.header.or(self.first_rows().first())) {
            (Some((_, declared)), _) => declared.line,
            (None, row) => row.map_or(0, |row| row.line),
        };
        account.titles(
            self.top.iter().take_while(|row| row.line < first_line).count(),
            first_line,
        );
        let edges = self
            .first_rows()
            .iter()
            .filter(|row| coded.size.is_none() || row.line > first_line);
        // What follows the ends of an edge in braces is one cell, whatever spaces it holds.
        let width = |row: &Row| {
            row.cells
                .iter()
                .position(|cell| cell.starts_with('{'))
                .map_or(row.used_width(), |last| last + 1)
        };
        if !self.preamble.is_dynamic {
            self.layout.describe(edges.map(width).max().unwrap_or(0), account);
        }
        if let Some((size, _)) = &coded.size
            && self.counts == Counts::Detect
        {
            account.note(message![
                size.meaning(),
                "; if it is no size, say ",
                Setting::Format.to(Format::Edges)
            ]);
        }
    }

    fn name_vertices(&self, coded: Coded, account: &mut Account) -> Result<Network> {
        let Coded {
            mut edges,
            namers,
            size,
        } = coded;
        let preamble = &self.preamble;
        let declared = size
            .as_ref()
            .map(|(_, declared)| declared)
            .or(preamble.vertices.as_ref());
        let ranges = declared
            .map(|declared| declared.ranges(&namers.spans()))
            .transpose()?
            .flatten();
        if let Some([all]) = ranges.as_deref()
            && !all.is_empty()
        {
            account.detail(format!("the vertices are {} to {}", all.start, all.end - 1));
        }
        let mut sides = namers.finish(&mut edges, ranges.as_deref())?;
        let named = sides.iter().map(Names::count).sum();
        if let Some(note) = declared.and_then(|declared| declared.note_on_missing(named)) {
            account.note(note);
        }
        if preamble.is_dynamic {
            let is_symmetric = preamble.is_undirected && sides.len() == 1;
            dynamic::keep_last(
                &self.table,
                self.line_above(self.layout.rows_above),
                is_symmetric,
                &mut edges,
                account,
            )?;
        }
        let format = if size.is_some() { Format::Contest } else { Format::Edges };
        let names = sides.remove(0);
        if let Some(second) = sides.pop() {
            account.detail("the two columns are two sides");
            return Ok(Network::of_sides(format, [names, second], LEFT_AND_RIGHT, edges));
        }
        let direction = match (preamble.is_undirected, size) {
            (true, _) => Direction::Undirected,
            (false, Some(_)) => Direction::Unstated,
            (false, None) => Direction::Directed,
        };
        Ok(Network {
            format,
            names,
            edges,
            direction,
        })
    }
}

/// The numbers and what they declare, if they are the size of these edges.
fn declaring(
    line: SizeLine,
    edges: &Edges,
    namers: &Namers,
    must_be_size: bool,
) -> Result<Option<(SizeLine, Declared)>> {
    let spans = namers.spans();
    let declared = line.declares(&Rest { edges, spans: &spans }, must_be_size)?;
    Ok(declared.map(|declared| (line, declared)))
}
