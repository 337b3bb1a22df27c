//! Turns the rows of an edge list into edges between provisional codes.
//!
//! The parts of the text are taken in *waves*. Threads read the parts of a wave, and look up the words that earlier
//! waves brought. Then one thread adds the new words in order, so the codes are those that one reader would give.

use super::layout::Layout;
use super::namer::{Batch, Namers};
use crate::failure::{Result, bail};
use crate::message::{Message, Setting, message, quoted};
use crate::read::graph::edges::{Edges, Room, fill_each};
use crate::read::part::{Part, line_counts};
use crate::read::table::{self, Row, Table};
use crate::reading::Format;

/// Enough for the threads of a large machine. With more, they would find fewer words known.
const PARTS_A_WAVE: usize = 32;

/// What each row of an edge list must be like.
pub(super) struct Rows<'a> {
    pub table: &'a Table<'a>,
    pub layout: &'a Layout<'a>,
    /// The edges are below this line.
    pub line_above: usize,
    /// The cells in a row, as the header or the first edge has them. `None` if any number will do.
    pub width: Option<usize>,
    /// Whether the row above them may be their size.
    pub may_have_size: bool,
}

/// What a thread found in one part, beside its edges.
struct Found {
    names: Batch,
    /// The line of its last edge, or 0.
    last_line: usize,
}

/// The cells of a row up to a comment, or to the attributes that NetworkX writes as `{'weight': 2}`.
pub(super) fn own_cells<'a, 'b>(cells: &'a [&'b str]) -> &'a [&'b str] {
    let remark = cells
        .iter()
        .skip(2)
        .position(|cell| cell.starts_with('{') || *cell == "#" || *cell == "%" || *cell == "//");
    &cells[..remark.map_or(cells.len(), |later| later + 2)]
}

impl Rows<'_> {
    /// The edges, and the line of the last.
    pub fn read(&self, namers: &mut Namers) -> Result<(Edges, usize)> {
        let parts = self.table.parts();
        Edges::in_rooms(&line_counts(parts), |rooms| {
            let mut last_line = 0;
            for (parts, rooms) in parts.chunks(PARTS_A_WAVE).zip(rooms.chunks_mut(PARTS_A_WAVE)) {
                let wave = fill_each(rooms, |index, room| self.read_part(parts[index], namers, room))?;
                for (found, room) in wave.into_iter().zip(rooms) {
                    namers.add(found.names, room.filled())?;
                    last_line = last_line.max(found.last_line);
                }
            }
            Ok(last_line)
        })
    }

    fn read_part(&self, part: Part, namers: &Namers, room: &mut Room) -> Result<Found> {
        let mut names = Batch::default();
        let mut last_line = 0;
        self.table.scan_part(part, |line, cells| {
            if line <= self.line_above {
                return Ok(());
            }
            let ends = self.ends_in(cells)?;
            if self.layout.repeats_header(ends[0], ends[1]) {
                return Ok(());
            }
            self.check_width(cells)?;
            last_line = line;
            let [from, to] = names.note(namers, ends)?;
            room.push(from as usize, to as usize);
            Ok(())
        })?;
        names.look_up(namers, room.filled());
        Ok(Found { names, last_line })
    }

    /// Adds a row that was not read with the others. It must be an edge just as they are, for `verify` names the format
    /// and so holds nothing back.
    pub fn add_alone(&self, row: &Row, namers: &mut Namers, edges: &mut Edges) -> Result<()> {
        let cells = row.as_strs();
        let ends = self.ends_in(&cells).map_err(|failure| failure.at(row.line))?;
        let mut names = Batch::default();
        let mut edge = [names.note(namers, ends)?];
        namers.add(names, &mut edge)?;
        let [[from, to]] = edge;
        edges.push(from as usize, to as usize)
    }

    #[inline(always)]
    fn ends_in<'c>(&self, cells: &[&'c str]) -> Result<[&'c str; 2]> {
        let from = table::cell_or_empty(cells, self.layout.columns[0]);
        let to = table::cell_or_empty(cells, self.layout.columns[1]);
        if from.is_empty() || to.is_empty() {
            let fault = format!("expected the two ends of an edge, found {}", quoted(&cells.join(" ")));
            if self.layout.header.is_some() || from.is_empty() || table::overflows(cells, self.layout.columns[1]) {
                bail!([fault]);
            }
            bail!([fault, "; ", self.advice_on_lists()]);
        }
        Ok([from, to])
    }

    /// Rows of varying length are adjacency lists, or names with separators in them: both would be misread.
    #[inline]
    fn check_width(&self, cells: &[&str]) -> Result<()> {
        let Some(width) = self.width else { return Ok(()) };
        let fits = match self.layout.header {
            Some(_) => !table::overflows(cells, width),
            None => cells.len() == width,
        };
        if fits || own_cells(cells).len() == width || table::cell_or_empty(cells, 2).starts_with('{') {
            return Ok(());
        }
        let fault = format!("this row has {} cells, and those above have {width}; ", cells.len());
        if self.layout.header.is_some() {
            bail!([fault, "a name with a separator in it needs quotes"]);
        }
        let advice = message!["a name with a separator in it needs quotes; ", self.advice_on_lists()];
        if self.may_have_size {
            bail!([fault, advice]);
        }
        bail!([
            fault,
            advice,
            "; if only the first two cells matter, ",
            Setting::Format.to(Format::Edges)
        ])
    }

    fn advice_on_lists(&self) -> Message {
        let lists = message![
            "for a vertex and its neighbours a row, say ",
            Setting::Format.to(Format::Lists)
        ];
        if !self.may_have_size {
            return lists;
        }
        message![
            lists,
            ", and for neighbours alone below a line \"N M\", ",
            Setting::Format.to(Format::Metis)
        ]
    }
}
