//! A row of a table, and what readers ask of its cells.

use super::cell::repeats;
use crate::read::title::Glimpse;

/// The trimmed cells of a row that is not empty.
#[derive(Clone)]
pub(in crate::read) struct Row {
    /// The line that it starts on.
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    pub fn new(line: usize, cells: &[impl AsRef<str>]) -> Self {
        let cells = cells.iter().map(|cell| cell.as_ref().trim().to_owned()).collect();
        Self { line, cells }
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// Its width without the empty cells at its end, with which a spreadsheet pads it.
    pub fn used_width(&self) -> usize {
        self.cells
            .iter()
            .rposition(|cell| !cell.is_empty())
            .map_or(0, |last| last + 1)
    }

    pub fn first_filled(&self) -> Option<usize> {
        self.cells.iter().position(|cell| !cell.is_empty())
    }

    /// Whether it is 0, 1, 2, …, as a data frame names its columns when nobody else does.
    pub fn counts_from_zero(&self) -> bool {
        self.filled()
            .zip(0usize..)
            .all(|(name, count)| name.parse() == Ok(count))
    }

    pub fn cell(&self, column: usize) -> Option<&str> {
        self.cells.get(column).map(String::as_str)
    }

    /// The cell in a column, where a short row counts as having empty ones.
    pub fn cell_or_empty(&self, column: usize) -> &str {
        self.cell(column).unwrap_or("")
    }

    /// Its cells, as a scan gives them.
    pub fn as_strs(&self) -> Vec<&str> {
        self.cells.iter().map(String::as_str).collect()
    }

    /// The cells that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    /// What the rule for titles sees of it.
    pub fn glimpse(&self, is_data: bool) -> Glimpse {
        Glimpse {
            line: self.line,
            width: self.filled().count(),
            is_data,
        }
    }

    pub(super) fn is_repeated_by(&self, cells: &[&str]) -> bool {
        cells.len() == self.width() && cells.iter().zip(&self.cells).all(|(cell, own)| repeats(cell, own))
    }
}

/// The cell in a column, where a short row counts as having empty ones.
#[inline]
pub(in crate::read) fn cell_or_empty<'a>(cells: &[&'a str], column: usize) -> &'a str {
    cells.get(column).copied().unwrap_or("")
}

/// Whether a row has content beyond its first `width` cells.
pub(in crate::read) fn overflows(cells: &[&str], width: usize) -> bool {
    cells.iter().skip(width).any(|cell| !cell.is_empty())
}
