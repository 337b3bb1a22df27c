//! Whether the first rows of a text look like a board.

use std::collections::BTreeMap;

use super::header::{Top, marks, size_words};
use crate::read::table::is_tag;
use crate::read::text::{Line, Text, words};

/// How many marks of a line are looked at to see whether it is a row.
const SAMPLE_MARKS: usize = 1000;
/// A program prints these round a row and its cells.
const WRAPPING: [char; 3] = ['[', ']', '\''];

/// Rows that look like a board, in marks of which it is not known which are open.
pub(in crate::read) struct OtherMarks {
    pub line: usize,
    pub marks: String,
    pub may_be_edges: bool,
}

/// The first rows, and how often each mark occurs in them.
struct Sample<'a> {
    rows: &'a [Line<'a>],
    counts: BTreeMap<char, usize>,
}

/// Whether the text is more likely a board of `.` and `#` than an edge list, whose comments may be rules of `#`.
pub(in crate::read) fn has_usual_marks(text: &Text) -> bool {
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
        let sample: Vec<char> = marks(line.text)
            .filter(|mark| !WRAPPING.contains(mark))
            .take(SAMPLE_MARKS)
            .collect();
        let cells = sample.iter().filter(|mark| matches!(mark, '.' | '#')).count();
        let are_hashtags = words(line.text).all(|word| is_tag(word, &['#']) && !word[1..].contains(['#', '.']));
        if 2 * cells >= sample.len() && !are_hashtags {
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

pub(in crate::read) fn other_marks(text: &Text) -> Option<OtherMarks> {
    let top = Top::of(text);
    let rows = top.rows();
    let [first, _, ..] = rows else { return None };
    let mut counts = BTreeMap::new();
    for mark in rows.iter().flat_map(|row| marks(row.text)) {
        *counts.entry(mark).or_insert(0) += 1;
    }
    let sample = Sample { rows, counts };
    let is_spaced = sample.is_spaced_board();
    (is_spaced || sample.is_packed_board() || sample.is_drawing()).then(|| OtherMarks {
        line: first.number,
        marks: sample.counts.keys().collect(),
        may_be_edges: is_spaced && sample.counts.keys().all(|mark| mark.is_alphanumeric()),
    })
}

impl Sample<'_> {
    fn have_one(&self, width: impl Fn(&str) -> usize) -> bool {
        self.rows.iter().all(|row| width(row.text) == width(self.rows[0].text))
    }

    fn width(&self) -> Option<usize> {
        let width = |row: &str| marks(row).count();
        self.have_one(width).then(|| width(self.rows[0].text))
    }

    /// Whether two marks make three quarters of the cells.
    fn is_mostly_two_marks(&self) -> bool {
        let mut counts: Vec<usize> = self.counts.values().copied().collect();
        counts.sort_unstable();
        4 * counts.iter().rev().take(2).sum::<usize>() >= 3 * counts.iter().sum::<usize>()
    }

    /// Each row is one word of few different marks, and no edge such as `a|b` or `a->b`.
    fn is_packed_board(&self) -> bool {
        let is_one_word = |row: &Line| words(row.text).count() == 1 && !row.text.contains(['|', '>', '→']);
        let has_few_marks = |width| self.is_mostly_two_marks() || self.counts.len() <= width;
        self.rows.iter().all(is_one_word) && self.width().is_some_and(has_few_marks)
    }

    /// Marks that stand alone may be edges too. So the first two of some row must be the same, or else the only digits
    /// among the letters must be 0 and 1. Digits alone are left to the evidence for a matrix.
    fn is_spaced_board(&self) -> bool {
        let stand_alone = self
            .rows
            .iter()
            .flat_map(|row| words(row.text))
            .all(|word| marks(word).count() == 1);
        let is_large = self
            .width()
            .is_some_and(|width| width > 1 && width.max(self.rows.len()) > 2);
        let has_loop = self
            .rows
            .iter()
            .any(|row| marks(row.text).next() == marks(row.text).nth(1));
        let digits: String = self.counts.keys().filter(|mark| mark.is_ascii_digit()).collect();
        let has_other_marks = digits.len() < self.counts.len();
        stand_alone && is_large && has_other_marks && self.is_mostly_two_marks() && (has_loop || digits == "01")
    }

    /// Spaces are cells, among lines or among one letter.
    fn is_drawing(&self) -> bool {
        let is_strokes =
            |row: &Line| 2 * marks(row.text).filter(|mark| mark.is_alphanumeric()).count() < marks(row.text).count();
        let is_list = |row: &Line| row.text.starts_with(['%', '(', '[']);
        let are_arrows = self.rows.iter().all(|row| row.text.contains('>'));
        let is_in_one_letter = self.counts.len() == 1 && !self.have_one(|row| words(row).count());
        (self.rows.iter().all(is_strokes) && !are_arrows || is_in_one_letter) && !self.rows.iter().any(is_list)
    }
}
