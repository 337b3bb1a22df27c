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
mod odd_names;
mod preamble;
mod ranks;
mod rows;
mod size_line;
mod tags;

use self::declared::Declared;
pub(in crate::read) use self::headings::{has_header, has_numbered_pair};
use self::layout::Layout;
use self::namer::Namers;
pub(in crate::read) use self::preamble::COMMENTS;
use self::preamble::Preamble;
use self::rows::{Rows, own_cells};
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
    let text = rewritten.as_ref().map_or(text, |rewritten| &rewritten.text);
    let mut table = Table::in_parts(text, comments_of(text));
    let top = table.top()?;
    let layout = Layout::find(&table, &top, &options.columns, account)?;
    if tags::are_names_below(&layout, &table, top.get(layout.rows_above)) {
        table = table.with_comments(Comments::UnlessTag(COMMENTS));
    }
    let mut preamble = Preamble::read(text);
    preamble.is_undirected |= rewritten.as_ref().is_some_and(|rewritten| rewritten.is_undirected);
    preamble.is_bipartite |= options.bipartite;
    let list = List {
        table,
        top: &top,
        layout,
        preamble,
        counts,
    };
    let coded = list.read_edges(account)?;
    list.describe(&coded, account);
    let network = list.name_vertices(coded, account)?;
    let is_bare = list.layout.header.is_none() && options.columns.is_empty() && !list.preamble.is_konect;
    if is_bare && counts == Counts::Detect && network.format == Format::Edges {
        let sample = doubts::Sample {
            rows: list.first_rows(),
            edges: network.edges.len(),
            names: &network.names,
            has_arrows: rewritten.as_ref().is_some_and(|rewritten| rewritten.has_arrows),
        };
        sample.check()?;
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

    fn may_have_size(&self) -> bool {
        self.layout.header.is_none() && self.counts != Counts::Ignore && !self.preamble.is_konect
    }

    /// The first row, if it may be the size. Of two sides that takes three numbers, or rows of another width below.
    fn held_back(&self) -> Option<SizeLine> {
        let has_two_sides = self.preamble.is_bipartite;
        let size = SizeLine::in_first(self.first_rows(), has_two_sides).filter(|_| self.may_have_size())?;
        let is_like_edges = self.first_rows().get(1).is_none_or(|next| own_width(next) == 2) && size.width() == 2;
        (!(has_two_sides && is_like_edges) || self.counts == Counts::Contest).then_some(size)
    }

    fn read_edges(&self, account: &mut Account) -> Result<Coded> {
        let held_back = self.held_back();
        let line_above = self.line_above(self.layout.rows_above + usize::from(held_back.is_some()));
        let first_edge = self.table.first_below(line_above)?;
        let width_of_edges = first_edge.as_ref().map(|edge| own_cells(&edge.as_strs()).len());
        // KONECT's weights and times are optional.
        let may_vary_in_width = self.counts == Counts::Ignore || self.preamble.is_konect;
        let rows = Rows {
            table: &self.table,
            layout: &self.layout,
            line_above,
            width: self
                .layout
                .header
                .map(Row::width)
                .or(width_of_edges)
                .filter(|_| !may_vary_in_width),
            may_have_size: held_back.is_some(),
        };
        let mut namers = Namers::new(self.preamble.is_bipartite);
        let (edges, last_line) = rows.read(&mut namers)?;
        let mut coded = Coded {
            edges,
            namers,
            size: None,
        };
        self.find_size(&mut coded, held_back, first_edge.as_ref(), &rows)?;
        if self.counts != Counts::Ignore {
            self.preamble.check_edge_count(coded.edges.len())?;
        }
        if coded.edges.is_empty() && coded.size.is_none() {
            bail!("the file is empty but for comments and headers; expected a board or a graph");
        }
        coded
            .namers
            .odd_names()
            .try_for_each(|names| names.refuse_missing_numbers())?;
        if let Some(float) = coded.namers.merge_floats(&mut coded.edges) {
            account.note(format!(
                "{} and the like are read as whole numbers, as the other vertices are",
                quoted(&float)
            ));
        }
        self.note_on_names(&coded.namers, coded.edges.len(), last_line, account);
        Ok(coded)
    }

    /// A row that was held back and is no size becomes an edge. Then numbers among the titles may be the size.
    fn find_size(
        &self,
        coded: &mut Coded,
        held_back: Option<SizeLine>,
        first_edge: Option<&Row>,
        rows: &Rows,
    ) -> Result<()> {
        let is_contest = self.counts == Counts::Contest;
        let in_titles = SizeLine::among(&self.top[..self.layout.rows_above]).filter(|_| self.may_have_size());
        if let Some(line) = held_back {
            if let Some(count) = in_titles {
                count.refuse_several_graphs(line, &coded.edges)?;
            }
            // Above rows of another width it cannot be an edge.
            let differs = first_edge.is_some_and(|edge| own_width(edge) != line.width());
            coded.try_size(line, differs || is_contest && in_titles.is_none())?;
            if coded.size.is_none() {
                rows.add_alone(&self.first_rows()[0], &mut coded.namers, &mut coded.edges)?;
            }
        }
        if let Some(line) = in_titles.filter(|_| coded.size.is_none()) {
            coded.try_size(line, is_contest)?;
        }
        if coded.size.is_none() && is_contest {
            bail!("expected a first line with the numbers of vertices and edges");
        }
        Ok(())
    }

    fn note_on_names(&self, namers: &Namers, edges: usize, last_line: usize, account: &mut Account) {
        let among_edges = match self.layout.header {
            Some(header) => header.line..usize::MAX,
            None => self.first_rows().first().map_or(last_line, |row| row.line)..last_line,
        };
        let headings = self
            .layout
            .header
            .map(|header| self.layout.columns.map(|column| header.cell_or_empty(column)));
        if !namers.has_words() && !self.preamble.is_bipartite && headings.is_some_and(headings::are_different_kinds) {
            account.note(message![
                "a number is one vertex in either column; if they are two sides, say ",
                Setting::Bipartite
            ]);
        }
        let on_tags = namers.has_words().then(|| tags::note(&self.table, among_edges));
        for note in on_tags
            .flatten()
            .into_iter()
            .chain(namers.odd_names().flat_map(|names| names.notes(edges)))
        {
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
        // Attributes or a comment are one more cell, whatever spaces they hold.
        let width = |row: &Row| row.used_width().min(own_width(row) + 1);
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

impl Coded {
    /// Takes these numbers as the size if they suit the edges.
    fn try_size(&mut self, line: SizeLine, must_be_size: bool) -> Result<()> {
        let rest = Rest {
            edges: &self.edges,
            spans: &self.namers.spans(),
        };
        self.size = line.declares(&rest, must_be_size)?.map(|declared| (line, declared));
        Ok(())
    }
}

/// The cells of a row, without padding, attributes or a comment.
fn own_width(row: &Row) -> usize {
    own_cells(&row.as_strs()).len().min(row.used_width())
}
