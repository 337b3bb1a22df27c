//! Finds the row that names the teams of a cross table, and the column that does.

use std::collections::HashSet;
use std::ops::Range;

use crate::league::team_key;
use crate::read::results::cell::joined_margin;
use crate::read::table::{self, Row};

/// The labels stand in one of so many first columns, since a number or a rank may come before them, or in the last.
const LEADING_COLUMNS: usize = 3;

/// One label that a row above also holds may be a coincidence.
const FEWEST_LABELS: usize = 2;

pub(in crate::read::results) struct Header {
    /// With an empty corner cell put in front, if the file has none.
    pub(super) row: Row,
    pub(super) label_column: usize,
    /// The columns of the teams, if their place shows which they are.
    pub(super) places: Option<Range<usize>>,
    /// Whether a cell such as `1½` or `01` lists the games of a pair, as in a double round robin.
    pub(super) has_series: bool,
}

impl Header {
    pub fn line(&self) -> usize {
        self.row.line
    }
}

/// How many labels of the rows below it a header must name.
#[derive(Clone, Copy)]
pub(in crate::read::results) enum Agreement {
    MostLabels,
    /// Enough where the user says that it is a cross table.
    AnyLabel,
}

/// The first row that names the labels of the rows below it.
pub(in crate::read::results) fn find_header(top: &[Row], agreement: Agreement) -> Option<Header> {
    for (index, row) in top.iter().enumerate().filter(|(_, row)| may_name_teams(row)) {
        let below = &top[index + 1..];
        // A row has a label, and a cell for each of at least two teams.
        if below.iter().all(|row| row.width() <= FEWEST_LABELS) {
            continue;
        }
        let Some(label_column) = find_label_column(row, below, agreement) else {
            continue;
        };
        let mut row = row.clone();
        let lacks_corner = label_column == 0 && below[0].width() == row.width() + 1 && !row.cells[0].is_empty();
        if lacks_corner {
            row.cells.insert(0, String::new());
        }
        return Some(Header {
            row,
            label_column,
            places: None,
            has_series: false,
        });
    }
    None
}

/// A row of results has scores, or one result twice, where a header has different names.
fn may_name_teams(row: &Row) -> bool {
    let mut numbers = HashSet::new();
    let repeats_number = row.filled().any(|cell| !table::is_word(cell) && !numbers.insert(cell));
    !repeats_number && !row.filled().skip(1).any(|cell| joined_margin(cell).is_some())
}

fn find_label_column(header: &Row, below: &[Row], agreement: Agreement) -> Option<usize> {
    let needed = match agreement {
        Agreement::MostLabels => below.len().div_ceil(2).max(FEWEST_LABELS),
        Agreement::AnyLabel => 1,
    };
    let mut headings: HashSet<String> = header.filled().map(team_key).collect();
    headings.remove("");
    let last_column = header.width().checked_sub(1);
    let first_column = below.iter().filter_map(Row::first_filled).min().unwrap_or(0);
    (first_column..first_column + LEADING_COLUMNS)
        .chain(last_column)
        .find(|&column| {
            let labels = below.iter().filter_map(|row| row.cell(column)).map(team_key);
            let named: HashSet<String> = labels.filter(|label| headings.contains(label)).collect();
            named.len() >= needed
        })
}
