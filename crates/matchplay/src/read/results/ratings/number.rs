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
    /// The marks that group thousands where that is in doubt.
    marks: Vec<char>,
}

impl Grouping {
    /// Goes through all ratings of a table.
    pub fn of<'a>(
        ratings: impl Iterator<Item = &'a str> + Clone,
        table: &Table,
        account: &mut Account,
    ) -> Result<Self> {
        let ratings = ratings.map(|cell| cell.trim_end_matches(PROVISIONAL));
        let has_hundreds = ratings.clone().any(|cell| is_whole(cell) && cell.len() >= GROUP);
        // Between commas a dot is a decimal point, unless other ratings are hundreds of times as high.
        let marks = if table.has_semicolons() || has_hundreds {
            vec!['.', ',']
        } else {
            vec![',']
        };
        let is_doubtful = |cell: &&str| surely_grouped(cell).is_none() && ungrouped(cell, &marks).is_some();
        let Some(doubtful) = ratings.clone().find(is_doubtful) else {
            return Ok(Self::default());
        };
        let has_sure_group = ratings
            .clone()
            .filter_map(surely_grouped)
            .any(|(_, mark)| doubtful.contains(mark));
        let others = || {
            ratings
                .clone()
                .filter(|cell| !is_doubtful(cell) && surely_grouped(cell).is_none() && table::number(cell).is_some())
        };
        let has_sure_decimal =
            others().any(|cell| marks.iter().any(|&mark| cell.contains(mark) && doubtful.contains(mark)));
        let doubtful = quoted(doubtful);
        match (has_sure_decimal, has_sure_group) {
            (true, false) => return Ok(Self::default()),
            (false, true) => {}
            // If all are doubtful, either choice puts the teams in the same order.
            (false, false) if has_hundreds || others().next().is_none() => {
                account.note(format!("the mark in {doubtful} is taken to group thousands"));
            }
            _ => bail!(
                "the rating {doubtful} may be a decimal or may group thousands; \
                 write ratings without grouping, or with a fourth decimal"
            ),
        }
        Ok(Self { marks })
    }

    pub fn value(&self, cell: &str) -> Option<f64> {
        let cell = cell.trim_end_matches(PROVISIONAL);
        match surely_grouped(cell) {
            Some((value, _)) => Some(value),
            None => table::number(ungrouped(cell, &self.marks).as_deref().unwrap_or(cell)),
        }
    }
}
