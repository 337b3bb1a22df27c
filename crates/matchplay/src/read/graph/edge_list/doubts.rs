//! Rows that have no header, and that another reading suits as well as an edge list does.

use std::collections::{HashMap, HashSet};

use crate::failure::{Result, bail};
use crate::instance::Names;
use crate::message::{Setting, quoted};
use crate::read::table::{self, Row};
use crate::reading::Format;

/// Checks the first `rows` of a list of so many `edges` between these `names`.
pub(super) fn check(rows: &[Row], edges: usize, names: &Names) -> Result<()> {
    let Some(first) = rows.first() else { return Ok(()) };
    let is_cut = |cell: &str| {
        [['(', ')'], ['[', ']']]
            .iter()
            .any(|pair| cell.contains(pair[0]) != cell.contains(pair[1]))
    };
    if let Some(row) = rows
        .iter()
        .find(|row| row.filled().filter(|cell| is_cut(cell)).count() > 1)
    {
        let cells: Vec<String> = row.filled().take(2).map(quoted).collect();
        bail!(at row.line, "the cells {} look like pieces of a name in brackets; put such names in quotes", cells.join(" and "));
    }
    if first.used_width() < 3 || first.cells[0].is_empty() || first.cells[2].starts_with('{') {
        return Ok(());
    }
    if may_have_link_between_ends(rows) {
        bail!(at first.line, [
            "the second column may say how the first and the third are linked; say ",
            Setting::Columns.to("1,3"),
            " if so, and otherwise ",
            Setting::Columns.to("1,2"),
        ]);
    }
    if may_be_lists(rows, edges, names) {
        bail!(at first.line, [
            "the cells beyond the second name vertices too; if each row is a vertex and its neighbours, say ",
            Setting::Format.to(Format::Lists),
            ", and if only the first two cells matter, ",
            Setting::Format.to(Format::Edges),
        ]);
    }
    Ok(())
}

fn is_word(cell: &str) -> bool {
    !cell.is_empty() && table::number(cell).is_none()
}

/// As in `Ann knows Bob`: the middle words occur nowhere else, and they are few, or the outer columns share a name.
fn may_have_link_between_ends(rows: &[Row]) -> bool {
    let [first, second, third] =
        [0, 1, 2].map(|column| rows.iter().map(|row| row.cell_or_empty(column)).collect::<HashSet<_>>());
    let stands_apart =
        second.iter().all(|cell| is_word(cell)) && second.is_disjoint(&first) && second.is_disjoint(&third);
    let are_alike =
        first.iter().chain(&third).all(|cell| is_word(cell)) || !first.iter().chain(&third).any(|cell| is_word(cell));
    let is_sign = |cell: &&str| !cell.contains(char::is_alphanumeric);
    let shares_words = first.intersection(&third).any(|cell| is_word(cell));
    stands_apart && are_alike && (shares_words || second.iter().all(is_sign) || second.len() == 1 && third.len() > 1)
}

/// No vertex may start two rows. Beyond that, a word that is a vertex is evidence enough. Numbers may be weights, so
/// they must list a whole undirected graph.
fn may_be_lists(rows: &[Row], edges: usize, names: &Names) -> bool {
    let lists: HashMap<&str, HashSet<&str>> = rows
        .iter()
        .map(|row| (row.cell_or_empty(0), row.filled().skip(1).collect()))
        .collect();
    let is_list = |row: &Row| row.filled().collect::<HashSet<_>>().len() == row.filled().count();
    if lists.len() < rows.len() || !rows.iter().all(is_list) {
        return false;
    }
    let mut beyond = rows.iter().flat_map(|row| row.filled().skip(2));
    if beyond.clone().any(|cell| is_word(cell) && names.find(cell).is_some()) {
        return true;
    }
    let is_mutual = |(vertex, list): (&&str, &HashSet<&str>)| {
        list.iter()
            .filter_map(|other| lists.get(other))
            .all(|back| back.contains(vertex))
    };
    edges == names.count() && beyond.all(|cell| names.find(cell).is_some()) && lists.iter().all(is_mutual)
}
