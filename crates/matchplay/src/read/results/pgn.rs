//! Chess games in Portable Game Notation, as its standard of 1994 defines it.
//!
//! The tags of each game become a row of a match list, so filters may name any tag. The moves are passed over.

use super::found::Found;
use super::matches;
use crate::failure::{Result, bail, push};
use crate::message::quoted;
use crate::read::account::Account;
use crate::read::table::{Row, Table};
use crate::read::text::{Line, Text, is_digit};
use crate::reading::{Format, Options, column_key};

/// Every game must have these.
const REQUIRED: [&str; 3] = ["White", "Black", "Result"];
const IDS: [&str; 2] = ["WhiteFideId", "BlackFideId"];
/// The names of players who are not known.
const UNKNOWN: [&str; 3] = ["?", "", "Anonymous"];

/// The games so far, with a cell for each of the `tags`.
struct Games {
    tags: Vec<String>,
    rows: Vec<Row>,
    /// Which tags the last game has had.
    seen: Vec<bool>,
    /// Whether its moves have not yet begun.
    is_in_tags: bool,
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
        seen: Vec::new(),
        is_in_tags: false,
    };
    let mut open_comment = None;
    for line in text.filled_lines() {
        if open_comment.is_none() && line.text.starts_with('[') {
            games.read_tags(line).map_err(|failure| failure.at(line.number))?;
        } else if open_comment.is_some() || !line.text.starts_with(['%', ';']) {
            games.is_in_tags = false;
            open_comment = comment_after(line, open_comment);
        }
    }
    if let Some(line) = open_comment {
        bail!(at line, "a comment opens here and is never closed");
    }
    games.check_last()?;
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
            let column_of = |name: &str| self.tags.iter().position(|tag| tag.eq_ignore_ascii_case(name));
            let column = column_of(name);
            let date_in_lieu = column_of("Date").filter(|_| name == "UTCDate");
            if !self.is_in_tags || self.is_repeated(name, column) {
                self.check_last()?;
                push(
                    &mut self.rows,
                    Row::new(line.number, &vec![""; self.tags.len()]),
                    "games",
                )?;
                self.seen = vec![false; self.tags.len()];
                self.is_in_tags = true;
            }
            let last = self.rows.len() - 1;
            let cells = &mut self.rows[last].cells;
            if let Some(date) = date_in_lieu.filter(|&date| !cells[date].contains(is_digit)) {
                cells[date].clone_from(&value);
            }
            if let Some(column) = column {
                self.seen[column] = true;
                cells[column] = value;
            }
        }
        self.is_in_tags = rest.is_empty();
        Ok(())
    }

    /// A game may have no moves, and then only a tag that comes again shows where the next starts.
    fn is_repeated(&self, name: &str, column: Option<usize>) -> bool {
        let is_whole = !self.seen[..REQUIRED.len()].contains(&false);
        column.is_some_and(|column| self.seen[column]) || name == "Event" && is_whole
    }

    fn check_last(&self) -> Result<()> {
        match self
            .rows
            .last()
            .zip(self.seen.iter().take(REQUIRED.len()).position(|&is_seen| !is_seen))
        {
            Some((game, missing)) => bail!(at game.line, "this game has no {} tag", REQUIRED[missing]),
            None => Ok(()),
        }
    }

    fn into_found(mut self, options: &Options, account: &mut Account) -> Result<Found> {
        let games = self.rows.len();
        self.rows.retain(|row| {
            !UNKNOWN
                .iter()
                .any(|unknown| row.cells[..2].iter().any(|player| player == unknown))
        });
        if self.rows.len() < games {
            account.note(format!(
                "games of an unknown player are skipped ({})",
                games - self.rows.len()
            ));
        }
        // Only these say who won, whatever tags the filters add.
        let own_tags = Row::new(0, &self.tags[..REQUIRED.len() + IDS.len()]);
        let Some(layout) = matches::find(&[own_tags], &[])? else {
            bail!("expected games with the tags White, Black and Result");
        };
        let layout = layout.below(Row::new(0, &self.tags));
        let found = matches::read(&Table::of_rows(&self.rows), &layout, options, account)?;
        account.detail("moves and other tags are ignored");
        Ok(Found {
            format: Format::Pgn,
            ..found
        })
    }
}
