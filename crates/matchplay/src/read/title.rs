//! The one rule for titles.
//!
//! A format recognises the line on which its content starts, and what stands above that line is a title. Where the
//! line is a header, that is all. Where it is bare data, a line above could be data with a fault. So it is a title only
//! if it has another width than the data, or if an empty row sets it off from two rows that have none between them.

use super::account::Account;
use super::text::{Line, Text};

/// For a list whose first entry is unknown.
pub(super) const ADVICE: &str = " (if this line is a title, start it with #)";

/// What the rule needs to know of a line that is not empty.
#[derive(Clone, Copy)]
pub(super) struct Glimpse {
    pub line: usize,
    /// Its cells or marks.
    pub width: usize,
    /// Whether the format recognises it as data.
    pub is_data: bool,
}

/// How many of the `top` lines of a file without a header are a title.
pub(super) fn count(top: impl IntoIterator<Item = Glimpse>) -> usize {
    let top: Vec<Glimpse> = top.into_iter().collect();
    let Some(start) = top.iter().position(|line| line.is_data) else {
        return 0;
    };
    let are_adjacent = |above: usize| top.get(above + 1).map(|below| below.line == top[above].line + 1);
    let ends_title = |&last: &usize| are_adjacent(last) == Some(false) && are_adjacent(last + 1) == Some(true);
    let set_off = (0..start).rfind(ends_title).map_or(0, |last| last + 1);
    let differs = |line: &&Glimpse| line.width != top[start].width;
    set_off + top[set_off..start].iter().take_while(differs).count()
}

/// The line below the title of a list of names, if it has one. A line of such a list may hold any number of names, so
/// no width marks a title.
pub(super) fn line_below(text: &Text, is_data: impl Fn(&str) -> bool) -> Option<usize> {
    let glimpse = |line: Line| Glimpse {
        line: line.number,
        width: 1,
        is_data: is_data(line.text),
    };
    let top: Vec<Glimpse> = text.top_lines().map(glimpse).collect();
    let titles = count(top.iter().copied());
    (titles > 0).then(|| top[titles].line)
}

/// Records the title above a header, which is every line there that does not start with one of `comments`.
pub(super) fn above_header(text: &Text, header_line: usize, comments: &[char], account: &mut Account) {
    let titles = text
        .top_lines_without(comments)
        .take_while(|line| line.number < header_line);
    account.titles(titles.count(), header_line);
}

/// The indices of the lines that may be a header. One that is as wide as a line above it is a row below that line.
pub(super) fn possible_headers(top: impl IntoIterator<Item = Glimpse>) -> impl Iterator<Item = usize> {
    let mut widths = std::collections::HashSet::new();
    top.into_iter()
        .enumerate()
        .filter(move |(_, line)| widths.insert(line.width))
        .map(|(index, _)| index)
}
