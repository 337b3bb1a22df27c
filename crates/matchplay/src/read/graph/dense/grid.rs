//! Where in a table the cells of a dense matrix are, and its labels.

use std::collections::HashSet;
use std::ops::Range;

use super::cell::is_label;
use crate::failure::{Result, bail};
use crate::instance::plain_number;
use crate::read::table::{self, Row};
use crate::read::text::TOP_ROWS;
use crate::read::title;

pub(super) struct Grid {
    /// How many rows at the top are a title.
    pub titles: usize,
    /// The line of its first row.
    pub first_line: usize,
    /// The columns that hold its cells.
    pub columns: Range<usize>,
    /// The label of each of those, or none.
    pub headings: Vec<String>,
    pub label_column: Option<usize>,
    /// Whether the cell above the labels of the rows is empty or left out.
    pub has_bare_corner: bool,
    pub has_total_column: bool,
    size: Option<Size>,
}

/// A line `N` or `ROWS COLUMNS` above the cells.
#[derive(Clone, Copy)]
struct Size {
    line: usize,
    rows: usize,
}

/// What stands above the first column of the rows.
#[derive(Clone, Copy, PartialEq)]
enum Corner {
    Empty,
    /// R leaves it out, and so does any table with spaces between its cells.
    LeftOut,
    Named,
    /// The rows have no labels, so it is the first heading.
    Heading,
}

impl Grid {
    pub fn find(top: &[Row]) -> Option<Self> {
        let labelled = title::possible_headers(top.iter().map(|row| row.glimpse(true)))
            .find_map(|index| Self::below_labels(top, index));
        labelled
            .or_else(|| Self::beside_index(top))
            .or_else(|| Self::bare(top))
            .or_else(|| Self::beside_labels(top))
    }

    /// Its rows among the first of the table.
    pub fn rows_in<'a>(&self, top: &'a [Row]) -> &'a [Row] {
        &top[top.partition_point(|row| row.line < self.first_line)..]
    }

    pub fn check_size(&self, found: usize) -> Result<()> {
        match self.size {
            Some(Size { line, rows }) if rows != found => {
                bail!(at line, "this declares {rows} rows, but {found} follow")
            }
            _ => Ok(()),
        }
    }

    fn new(titles: usize, first: &Row, columns: Range<usize>) -> Self {
        Self {
            titles,
            first_line: first.line,
            columns,
            headings: Vec::new(),
            label_column: None,
            has_bare_corner: false,
            has_total_column: false,
            size: None,
        }
    }

    /// The grid below row `index`, if that row labels its columns.
    fn below_labels(top: &[Row], index: usize) -> Option<Self> {
        let header = &top[index];
        let body = &top[index + 1..];
        let first = body.first()?;
        let start = first.first_filled()?;
        let corner = Corner::of(header, body, start)?;
        let first_column = start + usize::from(corner != Corner::Heading);
        let first_heading = if corner == Corner::LeftOut { start } else { first_column };
        let mut headings = header.cells.get(first_heading..header.used_width())?.to_vec();
        if !are_headings(&headings) || !are_mostly_cells(body, first_column..first_column + headings.len()) {
            return None;
        }
        let total = headings.pop_if(|last| table::is_total(last));
        Some(Self {
            label_column: (corner != Corner::Heading).then_some(start),
            has_bare_corner: matches!(corner, Corner::Empty | Corner::LeftOut),
            has_total_column: total.is_some(),
            headings: headings.clone(),
            ..Self::new(index, first, first_column..first_column + headings.len())
        })
    }

    /// Rows that each start with a word, and have no header.
    fn beside_labels(top: &[Row]) -> Option<Self> {
        let is_data = |row: &Row| {
            row.used_width() > 2 && is_label(&row.cells[0]) && !row.cells[1..].iter().any(|cell| is_label(cell))
        };
        let titles = title::count(top.iter().map(|row| row.glimpse(is_data(row))));
        let first = top.get(titles).filter(|_| top[titles..].iter().all(is_data))?;
        Some(Self {
            label_column: Some(0),
            ..Self::new(titles, first, 1..first.used_width())
        })
    }

    /// A square of 0 and 1 whose rows start with their numbers.
    fn beside_index(top: &[Row]) -> Option<Self> {
        let width = top.first()?.used_width();
        let is_binary =
            |row: &Row| row.used_width() == width && row.filled().skip(1).all(|cell| cell == "0" || cell == "1");
        let is_indexed = counts_up(top.iter().map(|row| row.cell_or_empty(0))) && top.iter().all(is_binary);
        (is_indexed && width > 3 && may_be_square(top, width - 1)).then(|| Self {
            label_column: Some(0),
            ..Self::new(0, &top[0], 1..width)
        })
    }

    /// Rows of cells alone, perhaps below their size.
    fn bare(top: &[Row]) -> Option<Self> {
        // Lone letters and signs are as likely names, or the marks of a board.
        let is_value = |cell: &str| table::number(cell).is_some() || cell.len() > 1;
        let is_data = |row: &Row| !row.filled().any(is_label) && row.filled().any(is_value);
        let titles = title::count(top.iter().map(|row| row.glimpse(is_data(row))));
        let rows = top.get(titles..).filter(|rows| rows.iter().all(is_data))?;
        let size = Size::above(rows);
        let body = &rows[usize::from(size.is_some())..];
        let first = body.first()?;
        // Empty cells stand for zeros, so only all rows together show which columns are in use.
        let start = body.iter().filter_map(Row::first_filled).min()?;
        let end = body.iter().map(|row| row.used_width().min(first.width())).max()?;
        let is_square = first.width() == body.len() && first.filled().count() < end - start;
        Some(Self {
            size,
            ..Self::new(titles, first, if is_square { 0..first.width() } else { start..end })
        })
    }
}

impl Size {
    fn above(rows: &[Row]) -> Option<Self> {
        let [size, first, ..] = rows else { return None };
        let numbers: Vec<u32> = size.filled().map(plain_number).collect::<Option<_>>()?;
        let ([rows @ columns] | [rows, columns]) = numbers[..] else {
            return None;
        };
        let is_size = columns as usize == first.filled().count() && numbers.len() < first.filled().count();
        is_size.then_some(Self {
            line: size.line,
            rows: rows as usize,
        })
    }
}

impl Corner {
    /// `None` if the row is no header of the `body`, whose first column in use is `start`.
    fn of(header: &Row, body: &[Row], start: usize) -> Option<Self> {
        let corner = header.cell_or_empty(start);
        let side = || body.iter().map(|row| row.cell_or_empty(start));
        let repeats_side = |skipped: usize| {
            header
                .filled()
                .skip(skipped)
                .zip(side())
                .all(|(heading, label)| heading == label)
        };
        let has_words = header.filled().skip(1).any(is_label);
        let has_labels = side().any(is_label);
        if corner.is_empty() {
            Some(Self::Empty)
        } else if start == 0 && body[0].width() == header.width() + 1 {
            (has_words || has_labels || repeats_side(0)).then_some(Self::LeftOut)
        } else if is_label(corner) && repeats_side(1) || has_words && has_labels {
            Some(Self::Named)
        } else {
            let is_full = body[0].used_width() == header.used_width();
            let is_counted =
                header.width() > 2 && counts_up(header.filled()) && may_be_square(body, header.used_width());
            (is_full && (has_words || is_counted)).then_some(Self::Heading)
        }
    }
}

/// Whether the cells are 0, 1, 2, … or 1, 2, 3, ….
fn counts_up<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    [0, 1].into_iter().any(|first| {
        cells
            .clone()
            .zip(first..)
            .all(|(cell, number)| plain_number(cell) == Some(number))
    })
}

/// As far as the first rows of a table show.
fn may_be_square(rows: &[Row], width: usize) -> bool {
    rows.len() == width || rows.len() + 1 >= TOP_ROWS && rows.len() < width
}

fn are_headings(cells: &[String]) -> bool {
    let different: HashSet<&String> = cells.iter().filter(|cell| !cell.is_empty()).collect();
    cells.len() >= 2 && different.len() == cells.len()
}

/// A few faulty cells must not turn a matrix into something else. The reader will name them.
fn are_mostly_cells(rows: &[Row], columns: Range<usize>) -> bool {
    let cells = rows
        .iter()
        .flat_map(|row| columns.clone().map(|column| row.cell_or_empty(column)));
    let strays = cells.filter(|cell| is_label(cell)).count();
    let fit = rows.iter().all(|row| row.used_width() <= columns.end);
    fit && (strays == 0 || columns.len() > 2 && 4 * strays <= rows.len() * columns.len())
}
