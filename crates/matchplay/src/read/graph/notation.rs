//! Edges and neighbours as people and programs write them outside tables: `a -> b`, `(0, 0) (0, 1)` and `a: b c`.
//!
//! Each is rewritten with tabs between its names, so the readers of tables take it from there.

use super::edge_list::COMMENTS;
use crate::failure::{Result, bail};
use crate::message::quoted;
use crate::read::account::Account;
use crate::read::text::{Line, Text, is_filler};
use crate::read::title::{self, Glimpse};

// Where one arrow holds another, the longer comes first.
const TWO_WAY: [&str; 7] = ["<-->", "<->", "↔", "---", " -- ", " – ", " - "];
const ONE_WAY: [&str; 4] = ["-->", "->", "=>", "→"];
const BACKWARDS: [&str; 2] = ["<-", "←"];
const COLON: &str = ":";
const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// A text with tabs between its names.
pub(super) struct Rewritten {
    pub text: Text,
    pub has_arrows: bool,
    pub is_undirected: bool,
}

#[derive(Clone, Copy)]
enum Notation {
    /// The first name of a row is set apart by this. `has_spaces` says whether names may hold spaces.
    Link { link: &'static str, has_spaces: bool },
    /// Names in brackets, as NetworkX writes tuples.
    Tuples,
    /// A whole edge in brackets.
    Pairs,
}

/// `None` if the text is in none of these notations.
pub(super) fn rewrite(text: &Text, account: &mut Account) -> Result<Option<Rewritten>> {
    let top: Vec<Line> = text.top_lines_without(COMMENTS).collect();
    let (titles, rows) = top.split_at(title::count(top.iter().map(glimpse)));
    let lines: Vec<&str> = rows.iter().map(|line| line.text).collect();
    let by_arrows = || arrows().find_map(|arrow| linked_by(arrow, &lines));
    // Rows of cells with a few odd ones at their end have no title.
    let is_title = titles.len() <= rows.len() && !titles.iter().any(|title| title.text.contains(SEPARATORS));
    let Some(notation) = in_brackets(&lines).or_else(by_arrows).filter(|_| is_title) else {
        return Ok(None);
    };
    account.titles(titles.len(), rows[0].number);
    notation.apply(text, rows[0].number).map(Some)
}

/// The same for lists of neighbours, which may also have a colon after their vertex.
pub(super) fn rewrite_lists(text: &Text, account: &mut Account) -> Result<Option<Rewritten>> {
    match linked_by(COLON, &top_of(text)) {
        Some(notation) => notation.apply(text, 1).map(Some),
        None => rewrite(text, account),
    }
}

/// Whether every row is a vertex, a colon and then a space or nothing.
pub(super) fn has_colons(text: &Text) -> bool {
    let top = top_of(text);
    let has_colon = |line: &&str| line.ends_with(':') || line.contains(": ") || line.contains(":\t");
    let has_attributes = |line: &&str| line.split(':').next().is_some_and(|before| before.contains('{'));
    top.len() > 1 && top.iter().all(has_colon) && !top.iter().any(has_attributes) && linked_by(COLON, &top).is_some()
}

/// Whether a cell has a bracket without its partner, as a piece of `(0, 1)` does.
pub(super) fn is_cut_from_brackets(cell: &str) -> bool {
    [['(', ')'], ['[', ']']]
        .iter()
        .any(|pair| cell.contains(pair[0]) != cell.contains(pair[1]))
}

pub(super) fn is_arrow(word: &str) -> bool {
    arrows().any(|arrow| arrow.trim() == word)
}

fn arrows() -> impl Iterator<Item = &'static str> {
    TWO_WAY.into_iter().chain(ONE_WAY)
}

fn has_arrow(text: &str) -> bool {
    arrows().chain(BACKWARDS).any(|arrow| text.contains(arrow))
}

/// An arrow or brackets make two cells of a line, and any other line is one.
fn glimpse(line: &Line) -> Glimpse {
    let is_data = line.text.starts_with(['(', '[']) || has_arrow(line.text);
    Glimpse {
        line: line.number,
        width: if is_data { 2 } else { 1 },
        is_data,
    }
}

fn top_of(text: &Text) -> Vec<&str> {
    text.top_lines_without(COMMENTS).map(|line| line.text).collect()
}

fn in_brackets(top: &[&str]) -> Option<Notation> {
    let opens_tuple = |line: &&str| {
        let inside = line
            .strip_prefix(['(', '['])
            .and_then(|rest| rest.split_once([')', ']']));
        inside.is_some_and(|(inside, after)| inside.contains(',') && !after.starts_with('"'))
    };
    if top.is_empty() || !top.iter().all(opens_tuple) {
        return None;
    }
    let are_pairs = top.iter().all(|line| outside_brackets(line).len() == 1);
    Some(if are_pairs { Notation::Pairs } else { Notation::Tuples })
}

fn linked_by(link: &'static str, top: &[&str]) -> Option<Notation> {
    let rows: Vec<(&str, &str)> = top.iter().map(|line| line.split_once(link)).collect::<Option<_>>()?;
    let has_spaces = rows.iter().any(|(first, _)| first.trim().contains(' '));
    let is_linked = !rows.is_empty() && rows.iter().all(|(first, rest)| is_link(link, first.trim(), rest));
    is_linked.then_some(Notation::Link { link, has_spaces })
}

/// A link follows the first name of its row. Where the row has cells besides, it may be part of a name.
fn is_link(link: &str, first: &str, rest: &str) -> bool {
    let follows_name = !first.is_empty() && !first.contains(SEPARATORS) && !first.contains('|');
    let is_in_later_name = || {
        rest.split_once(is_filler)
            .is_some_and(|(_, later)| later.contains(link))
    };
    follows_name
        && match link.trim() {
            COLON => !has_arrow(first) && !is_in_later_name(),
            "-" | "–" => !rest.contains(SEPARATORS),
            _ => true,
        }
}

impl Notation {
    /// The title above `first_line` is left out.
    fn apply(self, text: &Text, first_line: usize) -> Result<Rewritten> {
        let rewritten = text.rewritten(|line, out| {
            let row = line.text.trim();
            if row.starts_with(COMMENTS) {
                out.push_str(row);
            } else if line.number >= first_line {
                out.push_str(&self.names(row)?.join("\t"));
            }
            Ok(())
        })?;
        let link = match self {
            Self::Link { link, .. } => link,
            Self::Tuples | Self::Pairs => "",
        };
        Ok(Rewritten {
            text: rewritten.tabbed(),
            has_arrows: has_arrow(link),
            is_undirected: TWO_WAY.contains(&link),
        })
    }

    fn names(self, row: &str) -> Result<Vec<&str>> {
        match self {
            Self::Link { link, has_spaces } => linked_names(row, link, has_spaces),
            Self::Tuples => Ok(outside_brackets(row)),
            Self::Pairs => Ok(outside_brackets(unwrapped(row))),
        }
    }
}

/// What stands within the brackets round a text, if it has any.
fn unwrapped(text: &str) -> &str {
    let text = text.trim_matches(is_filler);
    let inside = text
        .strip_prefix(['(', '[', '{'])
        .and_then(|rest| rest.strip_suffix([')', ']', '}']));
    inside.unwrap_or(text)
}

fn linked_names<'a>(row: &'a str, link: &str, has_spaces: bool) -> Result<Vec<&'a str>> {
    let ends_name = |mark: char| is_filler(mark) && (mark != ' ' || !has_spaces);
    // Neighbours may stand in square brackets, as a program prints a list.
    let without_brackets = |side: &'a str| {
        if side.trim_start().starts_with(['[', '{']) {
            unwrapped(side)
        } else {
            side
        }
    };
    let pieces = row.split(link).flat_map(|side| without_brackets(side).split(ends_name));
    let names: Vec<&str> = pieces
        .map(|name| name.trim().trim_end_matches(':'))
        .filter(|name| !name.is_empty())
        .collect();
    if link != COLON
        && names
            .iter()
            .any(|name| name.ends_with('<') || name.starts_with('>') || is_arrow(name))
    {
        bail!(
            "this row has another arrow than {}, which those above have",
            quoted(link.trim())
        );
    }
    Ok(names)
}

/// The pieces between those fillers that no brackets hold, but for arrows.
fn outside_brackets(line: &str) -> Vec<&str> {
    let mut depth = 0usize;
    let pieces = line.split(|mark| {
        match mark {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && is_filler(mark)
    });
    pieces.filter(|piece| !piece.is_empty() && !is_arrow(piece)).collect()
}
