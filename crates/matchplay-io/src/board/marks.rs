//! Rows of `.` and `#`, with or without a size line (the JSOI2009 format).

use matchplay::{Board, MAX_VERTICES};

use super::rows::{self, Legend, is_filler};
use crate::text::count;
use crate::{Result, Text};

/// How many lines are looked at to recognise a board, or to find its size line below a title.
const SAMPLE: usize = 50;

pub(crate) fn read(text: &Text) -> Result<Board> {
    let is_row = |line: &str| line.contains(['.', '#']) && !line.contains(char::is_alphabetic);
    let mut preamble = text.filled_lines().take(SAMPLE).take_while(|(_, line)| !is_row(line));
    let (header, size) = match preamble.find_map(|(number, line)| Some((number, size_words(line)?))) {
        Some((number, words)) => (number, Some(size(words).map_err(|error| error.at(number))?)),
        None => (0, None),
    };
    rows::read(text.lines().skip(header), size, header, &Legend { open: b".", blocked: b"#" })
}

fn size_words(line: &str) -> Option<[&str; 2]> {
    let mut words = line.split(|c| is_filler(c) || matches!(c, 'x' | '×')).filter(|word| !word.is_empty());
    let pair = [words.next()?, words.next()?];
    (words.next().is_none() && pair.iter().all(|word| word.bytes().all(|byte| byte.is_ascii_digit()))).then_some(pair)
}

fn size([rows, columns]: [&str; 2]) -> Result<(usize, usize)> {
    rows::check_size(count(rows, "rows", MAX_VERTICES)?, count(columns, "columns", MAX_VERTICES)?)
}
