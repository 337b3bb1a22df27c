//! Tables as spreadsheets save them and people type them: any separator, quotes, stray spaces and empty rows.
//!
//! A [`Table`] finds its separator from the first lines. A reader looks for its header in [`Table::top`], and then
//! scans the rows one at a time, so the cells of a whole file are never held at once.

mod cell;
mod header;
mod line;
mod records;
mod row;
mod separator;

use std::ops::ControlFlow;

use rayon::prelude::*;

pub(super) use self::cell::{check_name, is_total, is_word, number, repeats, whole_float};
pub(super) use self::header::{
    column, column_pair, first_column, given_column, given_columns, has_word_above_numbers, position,
};
use self::line::MOST_BYTES;
pub(super) use self::line::{Comments, is_tag};
use self::records::{Dialect, Visit};
pub(super) use self::row::{Row, cell_or_empty, overflows};
pub(super) use self::separator::SPACES;
use super::part::Part;
use super::text::{TOP_ROWS, Text};
use crate::failure::{Result, bail};

/// How many lines are looked at to find the separator: enough for the rows to outnumber any titles.
const SAMPLE_LINES: usize = 2 * TOP_ROWS;

/// The limit on the cells of a row, which bounds the memory that they take.
const MOST_CELLS: usize = 1 << 17;

/// The rows of a text, one at a time.
#[derive(Clone)]
pub(super) struct Table<'a> {
    body: Body<'a>,
    dialect: Dialect,
}

#[derive(Clone)]
enum Body<'a> {
    /// No part begins inside quotes.
    Text(Vec<Part<'a>>),
    Rows {
        rows: &'a [Row],
        is_literal: bool,
    },
}

impl<'a> Table<'a> {
    /// Finds the separator.
    pub fn new(text: &'a Text, comments: Comments) -> Self {
        let sample: Vec<&str> = text
            .lines()
            .map(|line| line.text)
            .take_while(|line| line.len() <= MOST_BYTES)
            .filter(|line| !separator::CANDIDATES.iter().all(|&mark| comments.skips(line, mark)))
            .take(SAMPLE_LINES)
            .collect();
        let separator = if text.is_tabbed() {
            b'\t'
        } else {
            separator::find(&sample)
        };
        Self {
            body: Body::Text(vec![text.whole()]),
            dialect: Dialect { separator, comments },
        }
    }

    /// The same, cut into [`parts`](Self::parts) for threads, unless a cut would fall inside quotes.
    pub fn in_parts(text: &'a Text, comments: Comments) -> Self {
        let parts = text.whole().split();
        let is_closed = |part: &Part| {
            memchr::memchr_iter(b'"', part.text.as_bytes())
                .count()
                .is_multiple_of(2)
        };
        let mut table = Self::new(text, comments);
        if parts.par_iter().all(is_closed) {
            table.body = Body::Text(parts);
        }
        table
    }

    /// Rows that another reader made.
    pub fn of_rows(rows: &'a [Row]) -> Self {
        Self {
            body: Body::Rows {
                rows,
                is_literal: false,
            },
            dialect: Dialect {
                separator: b',',
                comments: Comments::None,
            },
        }
    }

    /// Rows that a program gave as cells.
    pub fn of_cells(rows: &'a [Row]) -> Self {
        Self {
            body: Body::Rows { rows, is_literal: true },
            ..Self::of_rows(rows)
        }
    }

    pub fn with_comments(mut self, comments: Comments) -> Self {
        self.dialect.comments = comments;
        self
    }

    pub fn with_separator(mut self, separator: u8) -> Self {
        self.dialect.separator = separator;
        self
    }

    /// Makes a line with no other separator than spaces one cell.
    pub fn keeping_spaces(mut self) -> Self {
        if self.is_spaced() {
            self.dialect.separator = b'\t';
        }
        self
    }

    /// Whether the rows came from a program, so that a name in them means a team even if it is "Mean".
    pub fn is_literal(&self) -> bool {
        matches!(self.body, Body::Rows { is_literal: true, .. })
    }

    /// Whether a line of its text is a comment, or a row without content.
    pub fn skips(&self, line: &str) -> bool {
        self.dialect.comments.skips(line, self.dialect.separator)
    }

    /// Whether runs of white space separate the cells.
    pub fn is_spaced(&self) -> bool {
        self.dialect.separator == SPACES
    }

    /// Whether semicolons separate the cells, as they do in countries with a decimal comma.
    pub fn has_semicolons(&self) -> bool {
        self.dialect.separator == b';'
    }

    /// The first rows, among which to look for a header.
    pub fn top(&self) -> Result<Vec<Row>> {
        let mut top = Vec::new();
        self.scan_until_break(|line, cells| {
            top.push(Row::new(line, cells));
            if top.len() == TOP_ROWS {
                return Ok(ControlFlow::Break(()));
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(top)
    }

    /// Calls `visit` with the line number and the trimmed cells of each row that is not empty. Its errors get the line.
    pub fn scan(&self, mut visit: impl FnMut(usize, &[&str]) -> Result<()>) -> Result<()> {
        self.scan_until_break(|line, cells| visit(line, cells).map(ControlFlow::Continue))
    }

    /// The same for one of its [`parts`](Self::parts).
    pub fn scan_part(&self, part: Part, mut visit: impl FnMut(usize, &[&str]) -> Result<()>) -> Result<()> {
        let go_on = |line, cells: &[&str]| visit(line, cells).map(ControlFlow::Continue);
        self.dialect.scan(part, self.only_filled(go_on)).map(drop)
    }

    /// The parts of its text, which can be scanned apart. Rows in cells have none.
    pub fn parts(&self) -> &[Part<'a>] {
        match &self.body {
            Body::Text(parts) => parts,
            Body::Rows { .. } => &[],
        }
    }

    /// How many rows stand below a line, or `most` if there are more.
    pub fn count_below(&self, line_above: usize, most: usize) -> Result<usize> {
        let mut count = 0;
        self.scan_until_break(|line, _| {
            if count == most {
                return Ok(ControlFlow::Break(()));
            }
            count += usize::from(line > line_above);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(count)
    }

    /// The first row below a line.
    pub fn first_below(&self, line_above: usize) -> Result<Option<Row>> {
        let mut first = None;
        self.scan_until_break(|line, cells| {
            if line <= line_above {
                return Ok(ControlFlow::Continue(()));
            }
            first = Some(Row::new(line, cells));
            Ok(ControlFlow::Break(()))
        })?;
        Ok(first)
    }

    /// Calls `visit` with the line and the cells of each row below a header, except repeats of it. A row with more
    /// cells is an error: a separator inside a cell would have shifted the rest.
    pub fn scan_below(&self, header: &Row, mut visit: impl FnMut(usize, &[&str]) -> Result<()>) -> Result<()> {
        self.scan(|line, cells| {
            if line <= header.line || header.is_repeated_by(cells) {
                return Ok(());
            }
            if overflows(cells, header.width()) {
                bail!(
                    "this row has {} cells, and the header has {}; a cell with a separator in it needs quotes",
                    cells.len(),
                    header.width()
                );
            }
            visit(line, cells)
        })
    }

    fn scan_until_break(&self, visit: impl Visit) -> Result<()> {
        let mut visit = self.only_filled(visit);
        if let Body::Rows { rows, .. } = self.body {
            for row in rows {
                if visit(row.line, &row.as_strs())?.is_break() {
                    break;
                }
            }
        }
        for &part in self.parts() {
            if self.dialect.scan(part, &mut visit)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Passes on the rows that are not empty, and gives errors their line.
    fn only_filled(&self, mut visit: impl Visit) -> impl Visit {
        move |line: usize, cells: &[&str]| {
            if cells.len() > MOST_CELLS {
                bail!(at line, "this row has more cells than the limit of {MOST_CELLS}");
            }
            let is_empty = cells.iter().all(|cell| cell.is_empty());
            let is_rule =
                || self.dialect.separator == b'|' && cells.iter().all(|cell| cell.trim_matches(['-', ':']).is_empty());
            // Markdown has a rule below its header.
            if is_empty || is_rule() || !self.is_literal() && cells[0].starts_with(separator::DECLARATION) {
                return Ok(ControlFlow::Continue(()));
            }
            visit(line, cells).map_err(|error| error.at(line))
        }
    }
}
