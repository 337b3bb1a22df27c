//! An edge a line: SNAP, KONECT, CSV, or a contest's list below `N M`. Only the names that occur are vertices.
//!
//! 1. The comments at the top may say what kind of graph it is ([`preamble`]).
//! 2. The first rows show where the edges start, and which columns hold their ends ([`layout`]).
//! 3. Each row becomes an edge between provisional codes ([`rows`], [`namer`]). A first row of two numbers is held
//!    back.
//! 4. The other edges show whether that row gives their size, or is one of them ([`size_line`]).
//! 5. The codes become vertices.

mod layout;
mod namer;
mod preamble;
mod ranks;
mod rows;
mod size_line;

use std::ops::Range;

use rayon::prelude::*;

use self::layout::Layout;
pub(in crate::read) use self::layout::has_header;
use self::namer::Namers;
use self::preamble::{COMMENTS, Preamble};
use self::rows::Rows;
use self::size_line::{Expectation, SizeLine};
use super::Network;
use crate::failure::{Result, bail};
use crate::message::Message;
use crate::read::table::{Row, Table};
use crate::read::text::Text;
use crate::reading::Format;

/// What to make of a first line of two numbers, and of the counts in comments.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::read) enum Counts {
    Detect,
    /// The first line is `N M`.
    Contest,
    /// Every line is an edge.
    Ignore,
}

/// `columns` are the names of the two columns that hold the ends, if the user gave them.
pub(in crate::read) fn read(text: &Text, counts: Counts, columns: &[String]) -> Result<Network> {
    let preamble = Preamble::read(text);
    let table = Table::in_parts(text, COMMENTS);
    let top = table.top()?;
    let mut notes = Vec::new();
    let layout = Layout::find(&table, &top, columns, &mut notes)?;
    let first_row = top.get(layout.rows_above);
    let mut held_back = None;
    if layout.header.is_none() && counts != Counts::Ignore && !preamble.is_konect {
        held_back = first_row.and_then(|row| SizeLine::of(row).map(|size| HeldBack { row, size }));
    }

    if held_back.is_none() && counts == Counts::Contest {
        bail!("expected a first line with the numbers of vertices and edges");
    }

    let rows_above = layout.rows_above + usize::from(held_back.is_some());
    let line_above = top[..rows_above].last().map_or(0, |row| row.line);
    let width = match layout.header {
        Some(header) => Some(header.width()),
        None => table.first_below(line_above)?.as_ref().map(Row::width),
    };
    // KONECT's weights and times are optional.
    let may_vary_in_width = counts == Counts::Ignore || preamble.is_konect;
    let rows = Rows {
        table: &table,
        layout: &layout,
        line_above,
        width: width.filter(|_| !may_vary_in_width),
    };
    let mut namers = Namers::new(preamble.is_bipartite);
    let (mut edges, last_line) = rows.read(&mut namers)?;
    if namers.has_words() {
        let among_edges = match layout.header {
            Some(header) => header.line..usize::MAX,
            None => first_row.map_or(last_line, |row| row.line)..last_line,
        };
        notes.extend(note_on_comments(&table, among_edges));
    }
    notes.extend(namers.doubts(edges.len()));

    let mut size_line = None;
    if let Some(HeldBack { row, size }) = held_back {
        // Above wider rows, two numbers are too few for an edge.
        let expectation = if counts == Counts::Contest || width.is_some_and(|width| width > 2) {
            Expectation::Size
        } else {
            Expectation::SizeOrEdge
        };
        if size.is_size_of(&edges, expectation)? {
            size_line = Some(size);
        } else {
            // It must be an edge as any other row is, for `verify` names the format and so holds nothing back.
            let [from, to] = rows
                .read_alone(row, &mut namers)
                .map_err(|failure| failure.at(row.line))?;
            edges.push(from as usize, to as usize)?;
        }
    }
    if counts != Counts::Ignore {
        preamble.check_edge_count(edges.len())?;
    }
    if edges.is_empty() {
        bail!("the file is empty but for comments and headers; expected a board or a graph");
    }

    let mut network = Network {
        format: Format::Edges,
        names: namers.finish(&mut edges)?,
        edges,
        directed: !preamble.is_undirected,
        notes,
    };
    if let Some(size_line) = size_line {
        network.format = Format::Contest;
        network.directed = false;
        network.notes.extend(size_line.notes(network.names.count()));
    }
    Ok(network)
}

/// A first row of two numbers, and the size that it may give.
struct HeldBack<'a> {
    row: &'a Row,
    size: SizeLine,
}

/// A name may start as a comment does, as in a network of hashtags. So a comment among named edges gets a note. They
/// are below the start of `among_edges`.
fn note_on_comments(table: &Table, among_edges: Range<usize>) -> Option<Message> {
    let is_among_edges = |number| among_edges.start < number && number <= among_edges.end;
    let comment = table.parts().par_iter().find_map_first(|part| {
        part.lines()
            .find(|line| line.text.starts_with(COMMENTS) && is_among_edges(line.number))
    })?;
    let line = comment.number;
    Some(format!("line {line} is skipped as a comment; a name that starts with # or % needs quotes").into())
}
