//! Ratings as people write them: with marks between thousands, with a decimal comma, as provisional, or not at all.

use crate::failure::{Result, bail};
use crate::message::quoted;
use crate::read::account::Account;
use crate::read::results::cell::is_blank;
use crate::read::table::{self, Table};
use crate::read::text::is_whole;
use crate::reading::column_key;

/// The digits in a group of thousands.
const GROUP: usize = 3;
/// These can only group thousands.
const SURE_MARKS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];
/// These follow a rating that rests on few games.
const PROVISIONAL: [char; 4] = ['?', '*', 'P', 'p'];
const UNRATED: [&str; 5] = ["unrated", "unr", "unranked", "notrated", "new"];

pub(super) fn is_unrated(cell: &str) -> bool {
    is_blank(cell) || UNRATED.contains(&column_key(cell).as_str())
}

pub(super) fn is_rating(cell: &str) -> bool {
    Grouping::default().value(cell).is_some()
}

/// The whole part of a number without its marks, if they stand between groups of thousands.
fn ungrouped(whole: &str, marks: &[char]) -> Option<String> {
    let (first, rest) = whole.trim_start_matches(['-', '−']).split_once(marks)?;
    let starts_well = is_whole(first) && first.len() <= GROUP && !first.starts_with('0');
    let is_grouped = starts_well && rest.split(marks).all(|group| is_whole(group) && group.len() == GROUP);
    is_grouped.then(|| whole.replace(marks, ""))
}

/// The value of a rating whose marks cannot be decimal ones, such as `1 850` or `1,850.5`, and its mark for thousands.
fn surely_grouped(cell: &str) -> Option<(f64, char)> {
    let (whole, decimals) = match cell.rsplit_once(['.', ',']) {
        Some((whole, _)) if whole.contains(cell[whole.len()..].chars().next()?) => (cell, "0"),
        parts => parts.unwrap_or((cell, "0")),
    };
    let mark = whole
        .chars()
        .find(|mark| SURE_MARKS.contains(mark) || ".,".contains(*mark))?;
    Some((
        table::number(&format!("{}.{decimals}", ungrouped(whole, &[mark])?))?,
        mark,
    ))
}

/// "1,850" may be a decimal or may group thousands. The other ratings settle that.
#[derive(Default)]
pub(super) struct Grouping {
    /// The marks that could group thousands in this table.
    marks: Vec<char>,
    first_doubtful: Option<String>,
    has_sure_decimal: bool,
    has_sure_group: bool,
    has_plain: bool,
}

impl Grouping {
    pub fn new(table: &Table) -> Self {
        Self {
            marks: if table.has_semicolons() {
                vec!['.', ',']
            } else {
                vec![',']
            },
            ..Self::default()
        }
    }

    pub fn observe(&mut self, cell: &str) {
        let cell = cell.trim_end_matches(PROVISIONAL);
        if let Some((_, mark)) = surely_grouped(cell) {
            self.has_sure_group |= self.marks.contains(&mark);
        } else if ungrouped(cell, &self.marks).is_some() {
            self.first_doubtful.get_or_insert_with(|| cell.to_owned());
        } else if table::number(cell).is_some() {
            let has_mark = cell.contains(&self.marks[..]);
            self.has_sure_decimal |= has_mark;
            self.has_plain |= !has_mark;
        }
    }

    /// Decides for the doubtful ones. If all are such, either choice puts the teams in the same order.
    pub fn settle(&mut self, account: &mut Account) -> Result<()> {
        let Some(rating) = self.first_doubtful.as_deref().map(quoted) else {
            return Ok(());
        };
        match (self.has_sure_decimal, self.has_sure_group) {
            (true, false) => self.marks.clear(),
            (false, true) => {}
            (false, false) if !self.has_plain => {
                account.note(format!("the mark in {rating} is taken to group thousands"))
            }
            _ => bail!(
                "the rating {rating} may be a decimal or may group thousands; write ratings without grouping, or with a fourth decimal"
            ),
        }
        Ok(())
    }

    pub fn value(&self, cell: &str) -> Option<f64> {
        let cell = cell.trim_end_matches(PROVISIONAL);
        match surely_grouped(cell) {
            Some((value, _)) => Some(value),
            None => table::number(ungrouped(cell, &self.marks).as_deref().unwrap_or(cell)),
        }
    }
}
