//! A row of marks a line: `.` and `#` (the JSOI2009 format), `#` and spaces, or the marks that a user names.

use std::collections::BTreeMap;

use matchplay_core::Board;

use super::header::{self, marks, size_words};
use super::legend;
use super::rows::{self, Legend};
use crate::failure::Result;
use crate::read::account::Account;
use crate::read::text::{Line, Text, words};
use crate::reading::Options;

const LEGEND: Legend = Legend {
    open: b".",
    blocked: b"#",
    is_default: true,
};

/// How many marks of a line are looked at to see whether it is a row.
const SAMPLE_MARKS: usize = 1000;

/// Rows that look like a board, in marks of which it is not known which are open.
pub(in crate::read) struct OtherMarks {
    pub line: usize,
    pub marks: String,
    pub may_be_edges: bool,
}

/// Whether the text is more likely a board than an edge list, whose comments may be rules of `#`.
pub(in crate::read) fn detect(text: &Text) -> bool {
    let mut rows = 0;
    let mut other_lines = 0;
    let mut has_open_cell = false;
    let mut ends_in_row = false;
    for line in text.top_lines() {
        ends_in_row = false;
        // Numbers may be a size or an edge, so they count for neither.
        if size_words(line.text).is_some() {
            continue;
        }
        let sample: Vec<char> = marks(line.text).take(SAMPLE_MARKS).collect();
        let cells = sample.iter().filter(|mark| matches!(mark, '.' | '#')).count();
        if 2 * cells >= sample.len() {
            rows += 1;
            has_open_cell |= sample.contains(&'.');
            ends_in_row = true;
        } else {
            other_lines += 1;
        }
    }
    if has_open_cell {
        // A small board may have twice as many lines of title as rows.
        2 * rows >= other_lines
    } else {
        ends_in_row && rows > other_lines
    }
}

/// Such rows have one width. Where spaces or commas stand between their marks they may be edges too, so they must
/// also be mostly of two marks, and have one mark twice at the start of a row.
pub(in crate::read) fn other_marks(text: &Text) -> Option<OtherMarks> {
    let top: Vec<Line> = text.top_lines().collect();
    let rows = &top[header::split(&top).0..];
    let [first, _, ..] = rows else { return None };
    let mut counts = BTreeMap::new();
    for mark in rows.iter().flat_map(|row| marks(row.text)) {
        *counts.entry(mark).or_insert(0usize) += 1;
    }
    let mut by_count: Vec<usize> = counts.values().copied().collect();
    by_count.sort_unstable();
    let is_mostly_two = 4 * by_count.iter().rev().take(2).sum::<usize>() >= 3 * by_count.iter().sum::<usize>();
    let have_one_width = |width: fn(&str) -> usize| rows.iter().all(|row| width(row.text) == width(first.text));
    let is_rectangle = have_one_width(|row| marks(row).count());
    let stand_alone = rows
        .iter()
        .flat_map(|row| words(row.text))
        .all(|word| marks(word).count() == 1);
    let starts_with_loop = |row: &Line| marks(row.text).next() == marks(row.text).nth(1);
    let is_board = if rows.iter().all(|row| words(row.text).count() == 1) {
        is_rectangle
            && (is_mostly_two || counts.len() <= marks(first.text).count())
            && !first.text.contains(['|', '>', '→'])
    } else if stand_alone && is_rectangle {
        let is_large = rows.len() > 2 || marks(first.text).count() > 2;
        is_large && is_mostly_two && rows.iter().any(starts_with_loop) && !counts.keys().all(char::is_ascii_digit)
    } else {
        // Spaces are cells, as in a maze that is drawn with lines.
        let is_strokes =
            |row: &Line| 2 * marks(row.text).filter(|mark| mark.is_alphanumeric()).count() < marks(row.text).count();
        let is_in_one_letter = counts.len() == 1 && !have_one_width(|row| words(row).count());
        let is_drawn =
            rows.iter().all(is_strokes) && !rows.iter().all(|row| row.text.contains('>')) || is_in_one_letter;
        is_drawn && !rows.iter().any(|row| row.text.starts_with(['%', '(', '[']))
    };
    is_board.then(|| OtherMarks {
        line: first.number,
        marks: counts.keys().collect(),
        may_be_edges: stand_alone && is_rectangle && counts.keys().all(|mark| mark.is_alphanumeric()),
    })
}

pub(in crate::read) fn read(text: &Text, options: &Options, account: &mut Account) -> Result<Board> {
    let header = header::read(text, account)?;
    if legend::applies(text, &header, options) {
        return rows::read(&legend::rewrite(text, &header, options, account)?, &header, &LEGEND);
    }
    rows::read(text, &header, &LEGEND)
}
