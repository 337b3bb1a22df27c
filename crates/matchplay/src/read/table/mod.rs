//! Tables as spreadsheets save them and people type them: any separator, quotes, stray spaces and empty rows.
//!
//! A [`Table`] finds its separator from the first lines. A reader looks for its header in [`Table::top`], and then
//! scans the rows one at a time, so the cells of a whole file are never held at once.

mod cell;
mod header;
mod line;
mod quotes;
mod separator;

use std::ops::ControlFlow;

use csv::{ReaderBuilder, StringRecord};
use rayon::prelude::*;

pub(super) use self::cell::{check_name, is_total, number, repeats};
pub(super) use self::header::{column, column_pair, first_column};
pub(super) use self::line::is_skipped;
use self::line::{MOST_BYTES, check_length};
use self::separator::SPACES;
use super::part::{Part, anywhere};
use super::text::{TOP_ROWS, Text, is_filler};
use crate::failure::{Failure, Result, bail};

/// How many lines are looked at to find the separator: enough for the rows to outnumber any titles.
const SAMPLE_LINES: usize = 2 * TOP_ROWS;

/// The limit on the cells of a row, which bounds the memory that they take.
const MOST_CELLS: usize = 1 << 17;

/// The trimmed cells of a row that is not empty.
#[derive(Clone)]
pub(super) struct Row {
    /// The line that it starts on.
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    pub fn new(line: usize, cells: &[&str]) -> Self {
        let cells = cells.iter().map(|&cell| cell.to_owned()).collect();
        Self { line, cells }
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn cell(&self, column: usize) -> Option<&str> {
        self.cells.get(column).map(String::as_str)
    }

    /// The cells that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    fn is_repeated_by(&self, cells: &[&str]) -> bool {
        cells.len() == self.width() && cells.iter().zip(&self.cells).all(|(cell, own)| repeats(cell, own))
    }
}

/// The cell in a column, where a short row counts as having empty ones.
#[inline]
pub(super) fn cell_or_empty<'a>(cells: &[&'a str], column: usize) -> &'a str {
    cells.get(column).copied().unwrap_or("")
}

/// Whether a row has content beyond its first `width` cells.
pub(super) fn overflows(cells: &[&str], width: usize) -> bool {
    cells.iter().skip(width).any(|cell| !cell.is_empty())
}

/// The rows of a text, one at a time.
pub(super) struct Table<'a> {
    body: Body<'a>,
    separator: u8,
    comments: &'static [char],
}

enum Body<'a> {
    /// No part begins inside quotes.
    Text {
        parts: Vec<Part<'a>>,
        has_quotes: bool,
    },
    Cells(&'a [Vec<String>]),
}

/// What is called with the line number and the cells of each row. It says whether to go on.
trait Visit: FnMut(usize, &[&str]) -> Result<ControlFlow<()>> {}

impl<F: FnMut(usize, &[&str]) -> Result<ControlFlow<()>>> Visit for F {}

impl<'a> Table<'a> {
    /// Finds the separator. Lines that start with one of `comments` are skipped.
    pub fn new(text: &'a Text, comments: &'static [char]) -> Self {
        let sample: Vec<&str> = text
            .lines()
            .map(|line| line.text)
            .take_while(|line| line.len() <= MOST_BYTES)
            .filter(|line| !is_skipped(line, comments))
            .take(SAMPLE_LINES)
            .collect();
        let has_quotes = anywhere(text.as_str().as_bytes(), |bytes| bytes.contains(&b'"'));
        Self {
            body: Body::Text {
                parts: vec![text.whole()],
                has_quotes,
            },
            separator: separator::find(&sample),
            comments,
        }
    }

    /// The same, cut into [`parts`](Self::parts) for threads, unless a cut would fall inside quotes.
    pub fn in_parts(text: &'a Text, comments: &'static [char]) -> Self {
        let mut table = Self::new(text, comments);
        if let Body::Text { parts, has_quotes } = &mut table.body {
            let cut = text.whole().split();
            let is_closed = |&part: &Part| quotes::is_closed(part, table.separator, comments);
            if cut.len() > 1 && (!*has_quotes || cut.par_iter().all(is_closed)) {
                *parts = cut;
            }
        }
        table
    }

    /// Rows that a program gave as cells.
    pub fn of_cells(rows: &'a [Vec<String>]) -> Self {
        Self {
            body: Body::Cells(rows),
            separator: b',',
            comments: &[],
        }
    }

    /// Makes a line with no other separator than spaces one cell.
    pub fn keeping_spaces(mut self) -> Self {
        if self.is_spaced() {
            self.separator = b'\t';
        }
        self
    }

    /// Whether the rows came from a program, so that a name in them means a team even if it is "Mean".
    pub fn is_literal(&self) -> bool {
        matches!(self.body, Body::Cells(_))
    }

    /// Whether runs of white space separate the cells.
    pub fn is_spaced(&self) -> bool {
        self.separator == SPACES
    }

    /// Whether semicolons separate the cells, as they do in countries with a decimal comma.
    pub fn has_semicolons(&self) -> bool {
        self.separator == b';'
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
        self.scan_text(part, self.only_filled(go_on)).map(drop)
    }

    /// The parts of its text, which can be scanned apart. Cells have none.
    pub fn parts(&self) -> &[Part<'a>] {
        match &self.body {
            Body::Text { parts, .. } => parts,
            Body::Cells(_) => &[],
        }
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

    /// Calls `visit` with each row below a header, except repeats of it. A row with more cells is an error: a
    /// separator inside a cell would have shifted the rest.
    pub fn scan_below(&self, header: &Row, mut visit: impl FnMut(&[&str]) -> Result<()>) -> Result<()> {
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
            visit(cells)
        })
    }

    fn scan_until_break(&self, visit: impl Visit) -> Result<()> {
        let mut visit = self.only_filled(visit);
        if let Body::Cells(rows) = self.body {
            return scan_cells(rows, visit);
        }
        for &part in self.parts() {
            if self.scan_text(part, &mut visit)?.is_break() {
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
            if is_empty || !self.is_literal() && cells[0].starts_with(separator::DECLARATION) {
                return Ok(ControlFlow::Continue(()));
            }
            visit(line, cells).map_err(|error| error.at(line))
        }
    }

    fn scan_text(&self, part: Part, visit: impl Visit) -> Result<ControlFlow<()>> {
        match self.body {
            Body::Text { has_quotes: true, .. } => self.scan_quoted(part, visit),
            _ => self.scan_unquoted(part, visit),
        }
    }

    /// Without quotes, each line is a row and each separator ends a cell, so nothing need be copied.
    fn scan_unquoted(&self, part: Part, mut visit: impl Visit) -> Result<ControlFlow<()>> {
        let mut cells = Vec::new();
        for line in part.lines() {
            check_length(line)?;
            if is_skipped(line.text, self.comments) {
                continue;
            }
            cells.clear();
            if !self.is_spaced() {
                cells.extend(line.text.split(char::from(self.separator)).map(str::trim));
            } else if line.text.is_ascii() {
                cells.extend(line.text.trim_end_matches(is_filler).split_ascii_whitespace());
            } else {
                cells.extend(line.text.trim_end_matches(is_filler).split_whitespace());
            }
            if visit(line.number, &cells)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Quotes are as in RFC 4180: a cell in them may hold separators, line ends and doubled quotes.
    fn scan_quoted(&self, part: Part, mut visit: impl Visit) -> Result<ControlFlow<()>> {
        let tidy = quotes::tidy(part, self.separator, self.comments)?;
        let mut reader = ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(self.separator)
            .from_reader(tidy.as_bytes());
        let mut record = StringRecord::new();
        let unreadable = |error: csv::Error| Failure::new(error.to_string());
        while reader.read_record(&mut record).map_err(unreadable)? {
            let lines_before = record.position().map_or(0, |position| position.line() as usize - 1);
            // A run of spaces is one separator, with no empty cells inside it.
            let is_cell = |cell: &&str| !self.is_spaced() || !cell.is_empty();
            let cells: Vec<&str> = record.iter().map(str::trim).filter(is_cell).collect();
            if visit(part.first_line + lines_before, &cells)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

fn scan_cells(rows: &[Vec<String>], mut visit: impl Visit) -> Result<()> {
    for (line, row) in (1..).zip(rows) {
        let cells: Vec<&str> = row.iter().map(|cell| cell.trim()).collect();
        if visit(line, &cells)?.is_break() {
            break;
        }
    }
    Ok(())
}
