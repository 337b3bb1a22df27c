//! The `.map` files of the Moving AI benchmarks: the lines `type`, `height`, `width` and `map`, then the rows.

use matchplay_core::{Board, MAX_VERTICES};

use super::rows::{self, Header, Legend, Size};
use crate::failure::{Result, bail};
use crate::message::quoted;
use crate::read::account::Account;
use crate::read::text::{Comma, Text, count, glance, is_whole, words};
use crate::read::title;

/// Ground and swamp are open. Cells out of bounds, trees and water are blocked.
const LEGEND: Legend = Legend {
    open: b".GSgs",
    blocked: b"@OTWotw",
    is_default: false,
};

/// The first of the lines that give the height and the width, if there are both.
pub(in crate::read) fn find_header(text: &Text) -> Option<usize> {
    let height = text.top_lines().find(|line| gives(line.text, "height"))?;
    let width = text.top_lines().find(|line| gives(line.text, "width"))?;
    Some(height.number.min(width.number))
}

/// Whether a line is `key` and a number. A negative one counts, so that it gets this format's message.
fn gives(line: &str, key: &str) -> bool {
    let mut words = words(line);
    let has_key = words.next().is_some_and(|word| word.eq_ignore_ascii_case(key));
    has_key && words.next().is_some_and(|value| value.split('-').any(is_whole))
}

pub(in crate::read) fn read(text: Text, account: &mut Account) -> Result<Board> {
    let header_line = find_header(&text).unwrap_or(1);
    let is_type = |line: &str| words(line).next().is_some_and(|key| key.eq_ignore_ascii_case("type"));
    let type_line = text.top_lines().find(|line| is_type(line.text)).map(|line| line.number);
    title::above_header(&text, type_line.unwrap_or(header_line).min(header_line), &[], account);
    let text = text.into_words(header_line, Comma::Separator)?;
    rows::read(&text, &read_header(&text)?, &LEGEND)
}

fn read_header(text: &Text) -> Result<Header> {
    let mut height = None;
    let mut width = None;
    for line in text.filled_lines() {
        let (key, value) = line.text.split_once(char::is_whitespace).unwrap_or((line.text, ""));
        let count_of = |what| count(value.trim(), what, MAX_VERTICES).map_err(|error| error.at(line.number));
        match (glance(key).to_ascii_lowercase().as_str(), height, width) {
            ("type", _, _) => {}
            ("height", None, _) => height = Some(count_of("rows")?),
            ("width", _, None) => width = Some(count_of("columns")?),
            ("map", Some(height), Some(width)) => {
                let size = Size::new(height, width).map_err(|error| error.at(line.number))?;
                return Ok(Header {
                    lines: line.number,
                    size: Some(size),
                });
            }
            _ => {
                let found = quoted(line.text);
                bail!(at line.number, "expected \"height\" and \"width\" once each and then \"map\", found {found}");
            }
        }
    }
    bail!("the file ends before the line \"map\" and its rows")
}
