//! What stands above the rows of a board: a title, and its size as `ROWS COLUMNS`, as `ROWS`, or as a line for each.

use matchplay_core::MAX_VERTICES;

use super::rows::{Header, Size};
use crate::failure::Result;
use crate::read::account::Account;
use crate::read::text::{Line, Text, count, is_digit, is_filler, is_whole};
use crate::read::title::{self, Glimpse};

/// The first lines of a board's file, in their order.
pub(super) struct Top<'a> {
    titles: usize,
    size_lines: usize,
    lines: Vec<Line<'a>>,
}

/// What the rows are like, as the last of the first lines shows.
struct Model {
    width: usize,
    has_digits: bool,
    is_in_letters: bool,
}

/// The characters of a line, without fillers.
pub(super) fn marks(line: &str) -> impl Iterator<Item = char> + Clone {
    // An emoji may have a selector after it, which only says how to draw it.
    line.chars().filter(|&mark| !is_filler(mark) && mark != '\u{fe0f}')
}

/// The one or two numbers of a line such as `3`, `3 4` or `3x4`.
pub(super) fn size_words(line: &str) -> Option<Vec<&str>> {
    let pieces = line.split(|mark| is_filler(mark) || matches!(mark, 'x' | '×'));
    // A third is enough to show that there are too many.
    let numbers: Vec<&str> = pieces.filter(|piece| !piece.is_empty()).take(3).collect();
    (matches!(numbers.len(), 1 | 2) && numbers.iter().all(|word| is_whole(word))).then_some(numbers)
}

impl<'a> Top<'a> {
    pub fn of(text: &'a Text) -> Self {
        let lines: Vec<Line> = text.top_lines().collect();
        let model = Model::of(lines.last().map_or("", |line| line.text));
        let is_size = |index: usize| index + 1 < lines.len() && model.suits_size(lines[index].text);
        let is_row = |index: usize| !is_size(index) && model.suits_row(lines[index].text);
        let is_one_number = |index: usize| size_words(lines[index].text).is_some_and(|numbers| numbers.len() == 1);
        let above_rows = (0..lines.len()).take_while(|&index| !is_row(index));
        // A size is a header, so all that stands above it is a title.
        if let Some(last) = above_rows.filter(|&index| is_size(index)).last() {
            let size_lines = if last > 0 && is_one_number(last) && is_one_number(last - 1) {
                2
            } else {
                1
            };
            let titles = last + 1 - size_lines;
            return Self {
                titles,
                size_lines,
                lines,
            };
        }
        let glimpse = |index: usize| Glimpse {
            line: lines[index].number,
            width: marks(lines[index].text).count(),
            is_data: is_row(index),
        };
        let titles = title::count((0..lines.len()).map(glimpse));
        Self {
            titles,
            size_lines: 0,
            lines,
        }
    }

    pub fn rows(&self) -> &[Line<'a>] {
        &self.lines[self.titles + self.size_lines..]
    }

    pub fn header(&self, account: &mut Account) -> Result<Header> {
        let above_rows = &self.lines[..self.titles + self.size_lines];
        account.titles(self.titles, self.lines.get(self.titles).map_or(0, |line| line.number));
        let lines = above_rows.last().map_or(0, |line| line.number);
        let numbers: Vec<&str> = above_rows[self.titles..]
            .iter()
            .filter_map(|line| size_words(line.text))
            .flatten()
            .collect();
        let size = read_size(&numbers).map_err(|failure| failure.at(lines))?;
        Ok(Header { lines, size })
    }
}

impl Model {
    fn of(row: &str) -> Self {
        Self {
            width: marks(row).count(),
            has_digits: row.contains(is_digit),
            is_in_letters: is_mostly_words(row),
        }
    }

    /// Where digits are marks, a row may look like a size. But a size gives the width of the rows.
    fn suits_size(&self, line: &str) -> bool {
        let Some(numbers) = size_words(line) else { return false };
        let is_like_row = self.has_digits && marks(line).count() == self.width;
        !is_like_row || numbers.get(1).is_some_and(|columns| columns.parse() == Ok(self.width))
    }

    fn suits_row(&self, line: &str) -> bool {
        if is_mostly_words(line) {
            return self.is_in_letters && marks(line).count() == self.width;
        }
        let is_date = line.contains(is_digit) && line.contains(['-', '/', ':']);
        self.has_digits || !is_date
    }
}

fn read_size(numbers: &[&str]) -> Result<Option<Size>> {
    let Some(rows) = numbers.first() else { return Ok(None) };
    let rows = count(rows, "rows", MAX_VERTICES)?;
    match numbers.get(1) {
        Some(columns) => Size::new(rows, count(columns, "columns", MAX_VERTICES)?).map(Some),
        None => Ok(Some(Size { rows, columns: None })),
    }
}

fn is_mostly_words(line: &str) -> bool {
    let letters_and_digits = line.chars().filter(|mark| mark.is_alphanumeric()).count();
    2 * letters_and_digits > marks(line).count() && line.contains(char::is_alphabetic)
}
