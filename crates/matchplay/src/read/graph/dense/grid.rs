//! Where in a table the cells of a dense matrix are, and its labels.

use std::ops::Range;

use crate::failure::{Result, bail};
use crate::instance::plain_number;
use crate::read::table::{self, Row};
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
    /// The line of the numbers of rows and columns, and the first of those.
    declared_rows: Option<(usize, usize)>,
}

/// Whether a cell is an entry, if it can be a cell of a matrix at all.
pub(super) fn is_entry(cell: &str) -> Option<bool> {
    match cell {
        "0" | "" | "-" | "." | "False" | "FALSE" | "false" | "NA" | "NaN" | "nan" => Some(false),
        "1" | "x" | "X" | "*" | "✓" | "True" | "TRUE" | "true" => Some(true),
        _ => table::number(cell).map(|value| value != 0.0),
    }
}

fn are_cells(cells: &[String]) -> bool {
    cells.iter().all(|cell| is_entry(cell).is_some())
}

impl Grid {
    pub fn find(top: &[Row]) -> Option<Self> {
        // A header is the first row of its width.
        let width = |index: usize| top[index].filled().count();
        let mut headers = (0..top.len()).filter(|&index| (0..index).all(|above| width(above) != width(index)));
        let labelled = headers.find_map(|index| Self::below_labels(top, index));
        labelled
            .or_else(|| Self::bare(top))
            .or_else(|| Self::beside_labels(top))
    }

    /// The cells of the first rows.
    pub fn first_rows<'a>(&self, top: &'a [Row]) -> Vec<Vec<&'a str>> {
        let rows = top.iter().filter(|row| row.line >= self.first_line);
        rows.map(|row| self.columns.clone().map(|column| row.cell_or_empty(column)).collect())
            .collect()
    }

    pub fn check_size(&self, rows: usize) -> Result<()> {
        match self.declared_rows {
            Some((line, declared)) if declared != rows => {
                bail!(at line, "this declares {declared} rows, but {rows} follow")
            }
            _ => Ok(()),
        }
    }

    /// The grid below row `index`, if that row labels its columns.
    fn below_labels(top: &[Row], index: usize) -> Option<Self> {
        let header = &top[index];
        let body = &top[index + 1..];
        let first = body.first()?;
        let start = first.cells.iter().position(|cell| !cell.is_empty())?;
        let width = header.used_width();
        let has_empty_corner = header.cell_or_empty(start).is_empty();
        let has_labels = body.iter().any(|row| table::number(row.cell_or_empty(start)).is_none());
        // R leaves the corner out, and so does any table with spaces between its cells.
        let lacks_corner = start == 0 && !has_empty_corner && first.width() == header.width() + 1;
        let has_numbered_rows = header
            .filled()
            .skip(1)
            .zip(body)
            .all(|(heading, row)| heading == row.cell_or_empty(start));
        let is_labelled = has_empty_corner || has_labels || lacks_corner || has_numbered_rows;
        let is_word = |cell: &str| table::number(cell).is_none();
        let is_header = if lacks_corner {
            has_labels
                || header
                    .filled()
                    .zip(body)
                    .all(|(heading, row)| heading == row.cell_or_empty(0))
                || header.filled().any(is_word)
        } else {
            has_empty_corner
                || header.filled().skip(1).any(|cell| is_entry(cell).is_none())
                || has_numbered_rows && is_word(header.cell_or_empty(start))
        };
        let first_heading = if is_labelled && !lacks_corner { start + 1 } else { start };
        let mut headings = header.cells.get(first_heading..width)?.to_vec();
        let first_column = start + usize::from(is_labelled);
        let end = first_column + headings.len();
        let fits = |row: &Row| row.used_width() <= end && row.cells.get(first_column..).is_some_and(are_cells);
        let is_full = is_labelled || first.used_width() == end;
        if !is_header
            || !is_full
            || headings.len() < 2
            || headings.iter().any(String::is_empty)
            || !body.iter().all(fits)
        {
            return None;
        }
        let total = headings.pop_if(|last| table::is_total(last));
        Some(Self {
            titles: index,
            first_line: first.line,
            columns: first_column..first_column + headings.len(),
            headings,
            label_column: is_labelled.then_some(start),
            has_bare_corner: has_empty_corner || lacks_corner,
            has_total_column: total.is_some(),
            declared_rows: None,
        })
    }

    /// Rows that each start with a word, and have no header.
    fn beside_labels(top: &[Row]) -> Option<Self> {
        let is_data =
            |row: &Row| row.used_width() > 2 && table::number(&row.cells[0]).is_none() && are_cells(&row.cells[1..]);
        let titles = title::count(top.iter().map(|row| row.glimpse(is_data(row))));
        let first = top.get(titles).filter(|_| top[titles..].iter().all(is_data))?;
        Some(Self {
            label_column: Some(0),
            ..Self::without_labels(titles, first, 1)
        })
    }

    fn without_labels(titles: usize, first: &Row, first_column: usize) -> Self {
        Self {
            titles,
            first_line: first.line,
            columns: first_column..first.used_width(),
            headings: Vec::new(),
            label_column: None,
            has_bare_corner: false,
            has_total_column: false,
            declared_rows: None,
        }
    }

    /// Rows of numbers alone, perhaps below a line `N` or `ROWS COLUMNS`.
    fn bare(top: &[Row]) -> Option<Self> {
        let is_data = |row: &Row| {
            are_cells(&row.cells) && row.filled().any(|cell| table::number(cell).is_some() || cell.len() > 1)
        };
        let titles = title::count(top.iter().map(|row| row.glimpse(is_data(row))));
        let mut body = top.get(titles..).filter(|rows| rows.iter().all(is_data))?;
        let mut declared_rows = None;
        if let [size, first, ..] = body
            && size.used_width() != first.used_width()
            && let Some(numbers) = size.filled().map(plain_number).collect::<Option<Vec<u32>>>()
            && let [rows @ columns] | [rows, columns] = numbers[..]
            && columns as usize == first.filled().count()
        {
            declared_rows = Some((size.line, rows as usize));
            body = &body[1..];
        }
        let first = body.first()?;
        let start = first.cells.iter().position(|cell| !cell.is_empty())?;
        Some(Self {
            declared_rows,
            ..Self::without_labels(titles, first, start)
        })
    }
}
