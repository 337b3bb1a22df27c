//! What stands above the rows of a board: a title, and its size as `ROWS COLUMNS`, as `ROWS`, or as a line for each.

use matchplay_core::MAX_VERTICES;

use super::rows::{Header, Size};
use crate::failure::Result;
use crate::read::account::Account;
use crate::read::text::{Line, Text, count, is_filler, is_whole};
use crate::read::title::{self, Glimpse};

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

/// The index of the first row among the `top` lines, and the lines above it that give the size.
pub(super) fn split<'a, 'b>(top: &'a [Line<'b>]) -> (usize, &'a [Line<'b>]) {
    let width_of = |line: &Line| marks(line.text).count();
    let Some(last) = top.last() else { return (0, &[]) };
    // Where digits are marks, a row may look like a size. But the rows below a size suit it.
    let has_digits = size_words(last.text).is_some() || last.text.contains(|mark: char| mark.is_ascii_digit());
    let is_size = |index: usize| {
        let numbers = size_words(top[index].text).unwrap_or_default();
        let declares_width = || {
            numbers
                .last()
                .is_some_and(|columns| columns.parse() == Ok(width_of(last)))
        };
        let is_like_row = has_digits && width_of(&top[index]) == width_of(last);
        !numbers.is_empty() && index + 1 < top.len() && (!is_like_row || numbers.len() == 2 && declares_width())
    };
    let is_row =
        |line: &Line| !is_mostly_words(line.text) || is_mostly_words(last.text) && width_of(line) == width_of(last);
    let is_in_header = |index: &usize| {
        is_size(*index)
            || !is_row(&top[*index])
            || top[*index].text.contains(['-', '/', ':'])
                && !has_digits
                && top[*index].text.contains(|mark: char| mark.is_ascii_digit())
    };
    if let Some(size) = (0..top.len())
        .take_while(is_in_header)
        .filter(|&index| is_size(index))
        .last()
    {
        let is_alone = |index: usize| size_words(top[index].text).is_some_and(|numbers| numbers.len() == 1);
        let start = size - usize::from(size > 0 && is_alone(size) && is_alone(size - 1));
        return (size + 1, &top[start..=size]);
    }
    let glimpse = |(index, line): (usize, &Line)| Glimpse {
        line: line.number,
        width: width_of(line),
        is_data: !is_in_header(&index),
    };
    (title::count(top.iter().enumerate().map(glimpse)), &[])
}

pub(super) fn read(text: &Text, account: &mut Account) -> Result<Header> {
    let top: Vec<Line> = text.top_lines().collect();
    let (first_row, size_lines) = split(&top);
    let titles = first_row - size_lines.len();
    account.titles(titles, top.get(titles).map_or(0, |line| line.number));
    let lines = top[..first_row].last().map_or(0, |line| line.number);
    let numbers: Vec<&str> = size_lines
        .iter()
        .filter_map(|line| size_words(line.text))
        .flatten()
        .collect();
    let size = read_size(&numbers).map_err(|failure| failure.at(lines))?;
    Ok(Header { lines, size })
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
