//! Prepares a text with quotes for the CSV parser.
//!
//! The parser would keep a quote that follows a space, read on past a quote that is never closed, and miscount lines
//! after an empty one.

use super::line::{check_length, is_skipped};
use super::separator::SPACES;
use crate::failure::{Failure, Result, bail};
use crate::read::part::Part;
use crate::read::text::Line;

/// Where in a cell the next character stands.
#[derive(Clone, Copy, PartialEq)]
enum Position {
    /// Nothing but white space has come yet. A quote opens here.
    Start,
    /// In a cell without quotes, where a quote is an ordinary character.
    Bare,
    InQuotes {
        opening_line: usize,
    },
    /// Another quote here makes a doubled one, and the quotes go on.
    AfterQuote,
}

impl Position {
    fn is_in_quotes(self) -> bool {
        matches!(self, Self::InQuotes { .. })
    }
}

/// The part without white space at the start of cells, and with a row of empty cells for each skipped line.
pub(super) fn tidy(part: Part, separator: u8, comments: &[char]) -> Result<String> {
    let mut tidy = String::new();
    if tidy.try_reserve(part.text.len()).is_err() {
        return Err(Failure::out_of_memory("to read the table"));
    }
    copy_lines(part, separator, comments, |mark| tidy.push(mark))?;
    Ok(tidy)
}

/// Whether a part that begins outside quotes ends outside them too, and has no other fault that [`tidy`] finds.
pub(super) fn is_closed(part: Part, separator: u8, comments: &[char]) -> bool {
    copy_lines(part, separator, comments, |_| {}).is_ok()
}

fn copy_lines(part: Part, separator: u8, comments: &[char], mut keep: impl FnMut(char)) -> Result<()> {
    let mut position = Position::Start;
    for line in part.lines() {
        check_length(line)?;
        if position.is_in_quotes() {
            position = copy_line(line, position, separator, &mut keep);
        } else if is_skipped(line.text, comments) {
            keep(char::from(separator));
        } else {
            position = copy_line(line, Position::Start, separator, &mut keep);
        }
        keep('\n');
    }
    if let Position::InQuotes { opening_line } = position {
        bail!(at opening_line, "a quote opens here and is never closed");
    }
    Ok(())
}

/// Copies a line that starts at `position`, and returns the position at its end.
fn copy_line(line: Line, mut position: Position, separator: u8, mut keep: impl FnMut(char)) -> Position {
    let opening_line = line.number;
    for mut mark in line.text.chars() {
        if separator == SPACES && mark.is_whitespace() && !position.is_in_quotes() {
            mark = ' ';
        }
        position = match position {
            Position::InQuotes { .. } if mark == '"' => Position::AfterQuote,
            Position::InQuotes { .. } => position,
            Position::Start | Position::AfterQuote if mark == '"' => Position::InQuotes { opening_line },
            _ if mark == char::from(separator) => Position::Start,
            Position::Start if mark.is_whitespace() => continue,
            _ => Position::Bare,
        };
        keep(mark);
    }
    position
}
