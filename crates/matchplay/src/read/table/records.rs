//! The rows of a part of a text. The `csv` crate parses them, unless they are plain words between spaces.
//!
//! That parser takes any input, so the checks here refuse what it would silently read in another way than was meant.

use std::borrow::Cow;
use std::io::Read;
use std::ops::ControlFlow;

use csv::{ReaderBuilder, StringRecord, Terminator};

use super::line::{Comments, check_length};
use super::separator::SPACES;
use crate::failure::{Failure, Result, bail};
use crate::read::part::Part;
use crate::read::text::{Line, is_filler};

/// This follows the text. A row ends at its first line end, so only a quote that is never closed takes in both.
const SENTINEL: &[u8] = b"\n\n";

/// What is called with the line number and the cells of each row. It says whether to go on.
pub(super) trait Visit: FnMut(usize, &[&str]) -> Result<ControlFlow<()>> {}

impl<F: FnMut(usize, &[&str]) -> Result<ControlFlow<()>>> Visit for F {}

/// How a text is divided into cells.
#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub separator: u8,
    pub comments: Comments,
}

impl Dialect {
    pub fn scan(self, part: Part, visit: impl Visit) -> Result<ControlFlow<()>> {
        let has_quotes = memchr::memchr(b'"', part.text.as_bytes()).is_some();
        if self.separator == SPACES && !has_quotes {
            return self.scan_words(part, visit);
        }
        let text = if has_quotes {
            self.close_up(part)?.into()
        } else {
            Cow::from(part.text)
        };
        self.scan_records(Part { text: &text, ..part }, has_quotes, visit)
    }

    fn scan_words(self, part: Part, mut visit: impl Visit) -> Result<ControlFlow<()>> {
        // This is white space too, but not to the quick way of splitting.
        const VERTICAL_TAB: u8 = 0x0b;
        let has_vertical_tabs = memchr::memchr(VERTICAL_TAB, part.text.as_bytes()).is_some();
        let mut cells = Vec::new();
        for line in part.lines() {
            check_length(line)?;
            if self.comments.skips(line.text, SPACES) {
                continue;
            }
            cells.clear();
            let words = line.text.trim_end_matches(is_filler);
            if words.is_ascii() && !has_vertical_tabs {
                cells.extend(words.split_ascii_whitespace());
            } else {
                cells.extend(words.split_whitespace());
            }
            if visit(line.number, &cells)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Quotes are as in RFC 4180: a cell in them may hold separators, line ends and doubled quotes.
    fn scan_records(self, part: Part, has_quotes: bool, mut visit: impl Visit) -> Result<ControlFlow<()>> {
        let mut reader = ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(self.separator)
            .terminator(Terminator::Any(b'\n'))
            .from_reader(part.text.as_bytes().chain(SENTINEL));
        let mut record = StringRecord::new();
        let mut spare = Vec::new();
        loop {
            let start = reader.position().clone();
            if !reader
                .read_record(&mut record)
                .map_err(|error| Failure::new(error.to_string()))?
            {
                return Ok(ControlFlow::Continue(()));
            }
            let end = reader.position().byte() as usize;
            // The parser takes in the empty lines above a row with it.
            let taken = &part.text[start.byte() as usize..end.min(part.text.len())];
            let text = &taken[taken.bytes().take_while(|&byte| byte == b'\n').count()..];
            let number = part.first_line + start.line() as usize - 1 + (taken.len() - text.len());
            let row = Line { number, text };
            if end == part.text.len() + SENTINEL.len() {
                bail!(at number, "a quote opens here and is never closed");
            }
            check_length(row)?;
            if has_quotes {
                self.check_quotes(row, &record)?;
            }
            if self.comments.skips(text, self.separator) {
                continue;
            }
            let mut cells = reuse(spare);
            for cell in &record {
                cells.push(trim(cell));
            }
            if self.separator == SPACES {
                // A run of spaces is one separator, with no empty cells inside it.
                cells.retain(|cell| !cell.is_empty());
            }
            if visit(number, &cells)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
            spare = reuse(cells);
        }
    }

    /// Two stray quotes make one cell of all the rows between them. Then the second is not where a cell ends, or each
    /// line of the cell is a row in its own right.
    fn check_quotes(self, row: Line, record: &StringRecord) -> Result<()> {
        if !record.as_slice().contains('\n') {
            return Ok(());
        }
        let ends_early = record.iter().any(|cell| {
            let last_line = cell.rsplit_once('\n').map(|(_, last)| last.trim_end());
            last_line.is_some_and(|last| !row.text.contains(&last.replace('"', "\"\"")))
        });
        let lines = row.text.lines().filter(|line| !line.trim().is_empty());
        let counts: Vec<usize> = lines
            .map(|line| line.matches(char::from(self.separator)).count())
            .collect();
        let is_whole_row = |&count: &usize| count == counts[0] && count > 0 && count + 1 >= record.len();
        if ends_early || counts.iter().all(is_whole_row) {
            let last = row.number + row.text.lines().count() - 1;
            let fault = format!("a quote opens here, and takes in the rows down to line {last}; ");
            bail!(at row.number, [fault, "close it or remove it"]);
        }
        Ok(())
    }

    /// Leaves out comments, and the white space before a quote that opens a cell, which would make it a plain mark.
    fn close_up(self, part: Part) -> Result<String> {
        let mut text = String::new();
        if text.try_reserve(part.text.len() + 1).is_err() {
            return Err(Failure::out_of_memory("to read the table"));
        }
        let separator = char::from(self.separator);
        let is_padding = |mark: char| mark.is_whitespace() && mark != separator;
        for line in part.lines() {
            if !line.text.contains('"') && self.separator != SPACES {
                text.push_str(line.text);
            } else if !self.comments.skips(line.text, self.separator) {
                let mut pieces = line.text.split('"').enumerate().peekable();
                while let Some((index, piece)) = pieces.next() {
                    let is_outside_quotes = index % 2 == 0;
                    let bare = piece.trim_end_matches(is_padding);
                    if is_outside_quotes && self.separator == SPACES {
                        text.extend(piece.chars().map(|mark| if is_padding(mark) { ' ' } else { mark }));
                    } else if is_outside_quotes && (bare.ends_with(separator) || index == 0 && bare.is_empty()) {
                        text.push_str(bare);
                    } else {
                        text.push_str(piece);
                    }
                    text.extend(pieces.peek().map(|_| '"'));
                }
            }
            text.push('\n');
        }
        Ok(text)
    }
}

/// `str::trim`, with a quick way out for the usual cell.
#[inline]
fn trim(cell: &str) -> &str {
    match cell.as_bytes() {
        [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => cell,
        _ => cell.trim(),
    }
}

/// An empty list in the same memory, for cells that borrow from another row.
#[inline]
fn reuse<'a>(mut cells: Vec<&str>) -> Vec<&'a str> {
    cells.clear();
    cells.into_iter().map(|_| "").collect()
}
