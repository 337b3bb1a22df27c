//! Chess games in Portable Game Notation, as its standard of 1994 defines it.
//!
//! The tags of each game become a row of a match list, so filters may name any tag. The moves are passed over.

use super::found::Found;
use super::matches::{self, Layout};
use crate::failure::{Result, bail, push};
use crate::message::quoted;
use crate::read::account::Account;
use crate::read::table::{Row, Table};
use crate::read::text::{Line, Text};
use crate::reading::{Format, Options, column_key};

/// Every game must have these.
const REQUIRED: [&str; 3] = ["White", "Black", "Result"];
const IDS: [&str; 2] = ["WhiteFideId", "BlackFideId"];
/// The name of a player who is not known.
const UNKNOWN: &str = "?";

/// The games so far, with a cell for each of the `tags`.
struct Games {
    tags: Vec<String>,
    rows: Vec<Row>,
    /// Which tags the last game has had, or `None` once its moves have begun.
    seen: Option<Vec<bool>>,
}

pub(super) fn read(text: &Text, options: &Options, account: &mut Account) -> Result<Found> {
    let mut tags: Vec<String> = REQUIRED.iter().chain(&IDS).map(|&tag| tag.to_owned()).collect();
    let dates = options.since.as_ref().or(options.until.as_ref()).map(|_| "Date");
    for tag in options.selections.iter().map(|[tag, _]| tag.as_str()).chain(dates) {
        if !tags.iter().any(|known| column_key(known) == column_key(tag)) {
            tags.push(tag.to_owned());
        }
    }
    let mut games = Games {
        tags,
        rows: Vec::new(),
        seen: None,
    };
    let mut open_comment = None;
    for line in text.filled_lines() {
        if open_comment.is_none() && line.text.starts_with('[') {
            games.read_tags(line).map_err(|failure| failure.at(line.number))?;
        } else if open_comment.is_some() || !line.text.starts_with(['%', ';']) {
            games.seen = None;
            open_comment = comment_after(line, open_comment);
        }
    }
    if let Some(line) = open_comment {
        bail!(at line, "a comment opens here and is never closed");
    }
    games.into_found(options, account)
}

/// The line on which a comment opened, if one is still open after this line of moves.
fn comment_after(line: Line, mut open: Option<usize>) -> Option<usize> {
    for mark in line.text.bytes() {
        match mark {
            b'{' if open.is_none() => open = Some(line.number),
            b'}' => open = None,
            b';' if open.is_none() => break,
            _ => {}
        }
    }
    open
}

/// Takes `[Name "value"]` off the front of a text. A value may hold `\"` and `\\`, and in practice bare quotes too.
fn take_tag<'a>(rest: &mut &'a str) -> Result<(&'a str, String)> {
    let parts = rest
        .strip_prefix('[')
        .and_then(|inside| inside.split_once('"'))
        .and_then(|(name, after)| {
            let closes = |&(at, _): &(usize, &str)| after[at + 1..].trim_start().starts_with(']');
            let (end, _) = after.match_indices('"').find(closes)?;
            Some((
                name.trim(),
                &after[..end],
                after[end + 1..].trim_start()[1..].trim_start(),
            ))
        });
    let Some((name, value, after)) = parts else {
        bail!("expected a tag such as [White \"Name\"], found {}", quoted(rest));
    };
    *rest = after;
    Ok((
        name,
        value.replace("\\\"", "\"").replace("\\\\", "\\").trim().to_owned(),
    ))
}

impl Games {
    fn read_tags(&mut self, line: Line) -> Result<()> {
        let mut rest = line.text;
        while rest.starts_with('[') {
            let (name, value) = take_tag(&mut rest)?;
            let column = self.tags.iter().position(|tag| tag.eq_ignore_ascii_case(name));
            // A game may have no moves, and then only a tag that comes again shows where the next starts.
            let is_repeat = |seen: &Vec<bool>| {
                column.is_some_and(|column| seen[column])
                    || name == "Event" && seen[..REQUIRED.len()].iter().all(|&has| has)
            };
            if self.seen.as_ref().is_none_or(is_repeat) {
                push(
                    &mut self.rows,
                    Row::new(line.number, &vec![""; self.tags.len()]),
                    "games",
                )?;
                self.seen = Some(vec![false; self.tags.len()]);
            }
            if let (Some(column), Some(seen), Some(row)) = (column, &mut self.seen, self.rows.last_mut()) {
                seen[column] = true;
                row.cells[column] = value;
            }
        }
        if !rest.is_empty() {
            self.seen = None;
        }
        Ok(())
    }

    fn into_found(mut self, options: &Options, account: &mut Account) -> Result<Found> {
        for row in &self.rows {
            if let Some(missing) = (0..REQUIRED.len()).find(|&column| row.cells[column].is_empty()) {
                bail!(at row.line, "this game has no {} tag", REQUIRED[missing]);
            }
        }
        let games = self.rows.len();
        self.rows
            .retain(|row| row.cells[..2].iter().all(|player| player != UNKNOWN));
        if self.rows.len() < games {
            account.note(format!(
                "games of an unknown player are skipped ({})",
                games - self.rows.len()
            ));
        }
        let header = [Row::new(0, &self.tags)];
        let Some(layout) = Layout::find(&header, &[])? else {
            bail!("expected games with the tags White, Black and Result");
        };
        let found = matches::read(&Table::of_rows(&self.rows), &layout, options, account)?;
        account.detail("moves and other tags are ignored");
        Ok(Found {
            format: Format::Pgn,
            ..found
        })
    }
}
