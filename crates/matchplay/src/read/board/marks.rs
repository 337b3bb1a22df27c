//! A row of marks a line: `.` and `#` (the JSOI2009 format), `#` and spaces, or the marks that a user names.

use matchplay_core::Board;

use super::header::Top;
use super::rows::{self, Legend};
use super::{cells, named};
use crate::failure::Result;
use crate::read::account::Account;
use crate::read::text::Text;
use crate::reading::Options;

const LEGEND: Legend = Legend {
    open: b".",
    blocked: b"#",
    is_default: true,
};

pub(in crate::read) fn read(text: &Text, options: &Options, account: &mut Account) -> Result<Board> {
    let top = Top::of(text);
    let first_line = top.rows().first().map_or(1, |row| row.number);
    let has_only_walls = !text.whole().below(first_line - 1).text.contains('.');
    let is_wrapped = top.rows().iter().any(|row| row.text.starts_with('['));
    if !options.has_marks() && !has_only_walls && !is_wrapped {
        return rows::read(text, &top.header(account)?, &LEGEND);
    }
    let packed = cells::pack(text)?;
    let text = packed.as_ref().map_or(text, |packed| &packed.text);
    let header = Top::of(text).header(account)?;
    let has_gaps = packed.as_ref().is_some_and(|packed| packed.has_gaps);
    let rewritten = named::rewrite(text, &header, has_gaps, options, account)?;
    rows::read(rewritten.as_ref().unwrap_or(text), &header, &LEGEND)
}
