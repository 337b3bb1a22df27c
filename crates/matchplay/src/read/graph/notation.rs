//! Edges and neighbours as people and programs write them outside tables: `a -> b`, `(0, 0) (0, 1)` and `a: b c`.
//!
//! Each is rewritten with tabs between its names, so the readers of tables take it from there.

use super::edge_list::COMMENTS;
use crate::failure::Result;
use crate::read::account::Account;
use crate::read::text::{Line, Text, is_filler};
use crate::read::title::{self, Glimpse};

/// The longer ones come first, since they hold the shorter.
const ARROWS: [&str; 11] = ["<-->", "<->", "-->", "---", "->", "=>", " -- ", "↔", "→", " – ", " - "];

#[derive(Clone, Copy)]
enum Notation {
    /// The names in a row are set apart by this. `has_spaces` says whether they may hold spaces.
    Link { link: &'static str, has_spaces: bool },
    /// Names in brackets, as NetworkX writes tuples, or a whole edge in brackets.
    Brackets,
}

/// The text with tabs between its names, if it is in one of these notations.
pub(super) fn rewrite(text: &Text, account: &mut Account) -> Result<Option<Text>> {
    let top: Vec<Line> = text.top_lines_without(COMMENTS).collect();
    // A line without the notation is one cell.
    let glimpse = |line: &Line| {
        let is_data = line.text.starts_with(['(', '[']) || ARROWS.iter().any(|arrow| line.text.contains(arrow));
        Glimpse {
            line: line.number,
            width: 1 + usize::from(is_data),
            is_data,
        }
    };
    let (titles, rows) = top.split_at(title::count(top.iter().map(glimpse)));
    let lines: Vec<&str> = rows.iter().map(|line| line.text).collect();
    let notation = if has_brackets(&lines) {
        Some(Notation::Brackets)
    } else {
        ARROWS.into_iter().find_map(|arrow| linked_by(arrow, &lines))
    };
    // Rows of cells with a few odd ones at their end have no title.
    let is_title = titles.len() <= rows.len() && titles.iter().all(|title| !title.text.contains([',', ';', '\t']));
    let Some(notation) = notation.filter(|_| is_title) else {
        return Ok(None);
    };
    account.titles(titles.len(), rows[0].number);
    notation.apply(text, rows[0].number).map(Some)
}

/// The same for lists of neighbours, which may also have a colon after their vertex.
pub(super) fn rewrite_lists(text: &Text, account: &mut Account) -> Result<Option<Text>> {
    match linked_by(":", &top_of(text)) {
        Some(notation) => notation.apply(text, 1).map(Some),
        None => rewrite(text, account),
    }
}

/// Whether every row is a vertex, a colon and then a space or nothing.
pub(super) fn has_colons(text: &Text) -> bool {
    let top = top_of(text);
    let has_colon = |line: &&str| line.ends_with(':') || line.contains(": ") || line.contains(":\t");
    linked_by(":", &top).is_some() && top.len() > 1 && top.iter().all(|line| has_colon(line) && !line.contains('{'))
}

fn top_of(text: &Text) -> Vec<&str> {
    text.top_lines_without(COMMENTS).map(|line| line.text).collect()
}

fn has_brackets(top: &[&str]) -> bool {
    let opens_tuple = |line: &&str| {
        let inside = line
            .strip_prefix(['(', '['])
            .and_then(|rest| rest.split_once([')', ']']));
        inside.is_some_and(|(inside, after)| inside.contains(',') && !after.starts_with('"'))
    };
    !top.is_empty() && top.iter().all(opens_tuple)
}

/// A link must follow the first name of every row, before any separator. Otherwise it may be part of a name.
fn linked_by(link: &'static str, top: &[&str]) -> Option<Notation> {
    let rows: Option<Vec<(&str, &str)>> = top.iter().map(|line| line.split_once(link)).collect();
    let rows = rows.filter(|rows| !rows.is_empty())?;
    let is_name = |first: &str| !first.trim().is_empty() && !first.trim().contains([',', ';', '\t', '|']);
    let is_in_names = |rest: &str| {
        rest.split_once([',', ';', '\t', ' '])
            .is_some_and(|(_, next)| next.contains(link))
    };
    let is_dash = link.trim().chars().count() == 1 && link.starts_with(' ');
    let is_linked = |&(first, rest): &(&str, &str)| {
        is_name(first) && !(is_dash && rest.contains([',', ';', '\t'])) && !(link == ":" && is_in_names(rest))
    };
    let has_spaces = rows.iter().any(|(first, _)| first.trim().contains(' '));
    rows.iter()
        .all(is_linked)
        .then_some(Notation::Link { link, has_spaces })
}

impl Notation {
    /// The title above `first_line` is left out.
    fn apply(self, text: &Text, first_line: usize) -> Result<Text> {
        let rewritten = text.rewritten(|line, out| {
            let is_title = line.number < first_line;
            let line = line.text.trim();
            if line.starts_with(COMMENTS) {
                out.push_str(line);
                return Ok(());
            }
            if is_title {
                return Ok(());
            }
            let names = match self {
                Self::Link { link, has_spaces } => linked_names(line, link, has_spaces),
                Self::Brackets => bracketed_names(line),
            };
            out.push_str(&names.join("\t"));
            Ok(())
        });
        rewritten.map(Text::tabbed)
    }
}

fn linked_names<'a>(line: &'a str, link: &str, has_spaces: bool) -> Vec<&'a str> {
    let ends_name = |mark: char| is_filler(mark) && (mark != ' ' || !has_spaces);
    let pieces = line.split(link).flat_map(|side| {
        // Neighbours may stand in brackets, as a program prints a list.
        let side = side.trim_matches(is_filler);
        let list = side
            .strip_prefix(['[', '{'])
            .and_then(|rest| rest.strip_suffix([']', '}']));
        list.unwrap_or(side).split(ends_name)
    });
    pieces.map(str::trim).filter(|name| !name.is_empty()).collect()
}

fn bracketed_names(line: &str) -> Vec<&str> {
    let names = outside_brackets(line);
    match names[..] {
        [edge] if edge.starts_with(['(', '[']) && edge.ends_with([')', ']']) => {
            outside_brackets(&edge[1..edge.len() - 1])
        }
        _ => names,
    }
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
    let is_arrow = |piece: &str| ARROWS.iter().any(|arrow| arrow.trim() == piece);
    pieces.filter(|piece| !piece.is_empty() && !is_arrow(piece)).collect()
}
