//! Whether a line that starts with `#` or `%` is a comment, or an edge from a name such as a hashtag.

use std::ops::Range;

use rayon::prelude::*;

use super::layout::Layout;
use super::preamble::COMMENTS;
use crate::message::Message;
use crate::read::table::{self, Comments, Row, Table};
use crate::read::text::{Text, words};

/// Such marks start names if the second name of a row has one too.
pub(in crate::read) fn comments_of(text: &Text) -> Comments {
    let has_second_tag = |line: &str| {
        let is_comment = line.starts_with(COMMENTS) && !table::is_tag(line, COMMENTS);
        let is_word_tag =
            |word: &str| table::is_tag(word, COMMENTS) && !word[1..].starts_with(|mark: char| mark.is_ascii_digit());
        let mut names = words(line);
        !is_comment && names.nth(1).is_some_and(is_word_tag) && names.all(|rest| table::number(rest).is_some())
    };
    // The counts above a list, as in `#nodes #edges`, are no row of it.
    let is_numbers = |line: &str| words(line).all(|word| table::number(word).is_some());
    let top = || text.top_lines().map(|line| line.text);
    if top().any(has_second_tag) && !top().filter(|line| !line.starts_with(COMMENTS)).any(is_numbers) {
        Comments::UnlessTag(COMMENTS)
    } else {
        Comments::Marked(COMMENTS)
    }
}

/// They also do below the header of a CSV file of words, since that format has no comments.
pub(super) fn are_names_below(layout: &Layout, table: &Table, first_edge: Option<&Row>) -> bool {
    let has_word = |row: &Row| {
        layout
            .columns
            .iter()
            .any(|&column| table::number(row.cell_or_empty(column)).is_none())
    };
    layout.header.is_some() && !table.is_spaced() && first_edge.is_none_or(has_word)
}

/// A note on the first such line among named edges, whichever it is read as. They are below the start of `among_edges`.
pub(super) fn note(table: &Table, among_edges: Range<usize>) -> Option<Message> {
    let is_among_edges = |number| among_edges.start < number && number <= among_edges.end;
    let marked = table.parts().par_iter().find_map_first(|part| {
        part.lines()
            .find(|line| line.text.starts_with(COMMENTS) && is_among_edges(line.number))
    })?;
    let line = marked.number;
    Some(if table.skips(marked.text) {
        format!("line {line} is skipped as a comment; a name that starts with # or % needs quotes").into()
    } else {
        format!("line {line} is read as an edge; a comment needs a space after its # or %").into()
    })
}
