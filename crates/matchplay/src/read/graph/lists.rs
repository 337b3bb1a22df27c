//! A vertex and its neighbours a row, as in NetworkX's adjacency lists and Gephi's CSV.

use std::collections::HashMap;

use super::edge_list::{comments_of, has_numbered_pair};
use super::edges::Edges;
use super::network::{LEFT_AND_RIGHT, Network};
use super::notation;
use crate::failure::{Result, bail};
use crate::instance::{Names, Words, plain_number};
use crate::message::quoted;
use crate::read::account::Account;
use crate::read::table::{self, Row, Table};
use crate::read::text::{Text, is_whole, words};
use crate::read::title;
use crate::reading::{Format, Options, column_key};

/// What the second cell of a header says, as [`column_key`] gives it.
const HEADINGS: [&str; 9] = [
    "neighbours",
    "neighbors",
    "neighbour1",
    "neighbor1",
    "adjacent",
    "adjacency",
    "targets",
    "friends",
    "connections",
];

/// Rows of several cells are edges as well, so lists need a colon after each vertex, or a header.
pub(in crate::read) fn detect(text: &Text) -> bool {
    let has_header = text
        .top_lines()
        .next()
        .and_then(|line| words(line.text).nth(1))
        .is_some_and(is_heading);
    has_header || notation::has_colons(text)
}

fn is_heading(cell: &str) -> bool {
    HEADINGS.contains(&column_key(cell).as_str())
}

pub(in crate::read) fn read(text: &Text, options: &Options, account: &mut Account) -> Result<Network> {
    let rewritten = notation::rewrite_lists(text, account)?;
    let text = rewritten.as_ref().map_or(text, |rewritten| &rewritten.text);
    let table = table_of(text);
    let top = table.top()?;
    let header = find_header(&top);
    let titles = header.unwrap_or_else(|| count_titles(&top));
    let has_size = header.is_none() && starts_with_size(&table, &top[titles..])?;
    let Some(first) = top.get(titles + usize::from(header.is_some() || has_size)) else {
        bail!("the file is empty but for comments and headers; expected a vertex and its neighbours a row");
    };
    account.titles(titles, top[titles].line);
    if has_size {
        account.detail(format!("line {} is its size", top[titles].line));
    }
    if header.is_none() && rewritten.is_none() && may_be_header(first, &top) {
        account.note(format!(
            "line {} is read as a vertex's; if it is a header, start it with #",
            first.line
        ));
    }
    let scan = |visit: &mut dyn FnMut(&str, &[&str]) -> Result<()>| {
        table.scan(|line, cells| match cells.iter().position(|cell| !cell.is_empty()) {
            Some(start) if line >= first.line => visit(cells[start], &cells[start + 1..]),
            _ => Ok(()),
        })
    };

    // The vertices that have rows come first, in the order of those.
    let mut heads = Words::default();
    scan(&mut |vertex, _| insert(&mut heads, vertex).map(drop))?;
    let mut neighbours = if options.bipartite {
        Words::default()
    } else {
        heads.clone()
    };
    let mut edges = Edges::default();
    scan(&mut |vertex, cells| {
        let from = insert(&mut heads, vertex)?;
        for cell in cells {
            let words = if header.is_some() {
                list_in(cell, &heads)
            } else {
                vec![*cell]
            };
            for word in words {
                if let Some(name) = neighbour_in(word, &heads)? {
                    edges.push(from, insert(&mut neighbours, name)?)?;
                }
            }
        }
        Ok(())
    })?;
    if options.bipartite {
        return Ok(Network::of_sides(
            Format::Lists,
            [heads, neighbours].map(Names::Words),
            LEFT_AND_RIGHT,
            edges,
        ));
    }
    let names = in_order(neighbours, &mut edges);
    Ok(Network::of_arcs(Format::Lists, names, edges))
}

/// Only the first row of several cells can be one.
fn find_header(top: &[Row]) -> Option<usize> {
    let first = top.iter().position(|row| row.filled().count() > 1)?;
    (is_heading(top[first].cell_or_empty(1)) || has_numbered_pair(&top[first])).then_some(first)
}

/// Whether a row starts with two words that start no row below it.
fn may_be_header(first: &Row, top: &[Row]) -> bool {
    let below = || top.iter().filter(|row| row.line > first.line);
    let occurs_below = |name: &str| below().any(|row| row.filled().take(2).any(|other| other == name));
    first
        .filled()
        .take(2)
        .all(|name| table::is_word(name) && !occurs_below(name))
}

/// Below a header, one cell may hold the whole list. A space may be part of a name, so it separates only vertices that
/// have rows.
fn list_in<'a>(cell: &'a str, heads: &Words) -> Vec<&'a str> {
    if heads.find(cell).is_some() {
        return vec![cell];
    }
    let is_spaced = !cell.contains([',', ';', '|']) && cell.split(' ').any(|word| heads.find(word).is_some());
    let ends_name = |mark| ",;|[]".contains(mark) || is_spaced && mark == ' ';
    cell.split(ends_name).map(str::trim).collect()
}

/// Rows differ in length, so no mark need split most of them alike. The separator is the one that most rows hold.
fn table_of(text: &Text) -> Table<'_> {
    let table = Table::new(text, comments_of(text));
    let rows_with = |mark: &u8| {
        text.top_lines()
            .filter(|line| !table.skips(line.text) && line.text.contains(char::from(*mark)))
            .count()
    };
    let separator = [b',', b';', b'\t'].into_iter().max_by_key(rows_with);
    match separator.filter(|mark| table.is_spaced() && rows_with(mark) > 0) {
        Some(separator) => table.with_separator(separator),
        None => table,
    }
}

/// A row is data if it is numbers, or shares a name with another row. Lists have every width, so the only mark of a
/// title is that it is words above numbers.
fn count_titles(top: &[Row]) -> usize {
    let is_numbers = |row: &Row| row.filled().all(|cell| plain_number(cell).is_some());
    let are_numbers = top.iter().skip_while(|row| !is_numbers(row)).all(is_numbers);
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for name in top.iter().flat_map(Row::filled) {
        *uses.entry(name).or_default() += 1;
    }
    title::count(top.iter().map(|row| title::Glimpse {
        line: row.line,
        width: usize::from(are_numbers && is_numbers(row)),
        is_data: is_numbers(row) || row.filled().any(|name| uses[name] > 1),
    }))
}

/// The name in a word, without the quotes that a program prints. `None` if it only links two, or ends the list.
fn neighbour_in<'a>(word: &'a str, heads: &Words) -> Result<Option<&'a str>> {
    if heads.find(word).is_some() {
        return Ok(Some(word));
    }
    if ["", "NULL", "None", "null"].contains(&word) || notation::is_arrow(word) {
        return Ok(None);
    }
    let are_numbers = word.contains(' ') && word.split(' ').all(is_whole);
    if are_numbers
        || notation::is_cut_from_brackets(word)
        || word.starts_with(['{', '#']) && !table::is_tag(word, &['#'])
    {
        bail!(
            "expected the name of a neighbour, found {}; a list has no weights or comments",
            quoted(word)
        );
    }
    Ok(Some(
        word.strip_prefix('\'')
            .and_then(|rest| rest.strip_suffix('\''))
            .unwrap_or(word),
    ))
}

/// Whether the first of these rows is `N` or `N M`, above a row for each of N vertices that are numbered in order.
fn starts_with_size(table: &Table, rows: &[Row]) -> Result<bool> {
    let head = |row: &Row| row.filled().next().and_then(plain_number);
    let [size, below @ ..] = rows else { return Ok(false) };
    let Some(vertices) = head(size).filter(|_| size.filled().count() <= 2) else {
        return Ok(false);
    };
    let counts_from = |first: u32| below.iter().zip(first..).all(|(row, number)| head(row) == Some(number));
    let has_its_rows = table.count_below(size.line, vertices as usize + 1)? == vertices as usize;
    Ok(vertices > 0 && has_its_rows && (counts_from(0) || counts_from(1)))
}

fn insert(names: &mut Words, name: &str) -> Result<usize> {
    table::check_name(name)?;
    names.insert(name)
}

/// As in an edge list, vertices that are all numbers are in the order of those.
fn in_order(names: Words, edges: &mut Edges) -> Names {
    let numbers: Option<Vec<u32>> = names.iter().map(plain_number).collect();
    let Some(numbers) = numbers else {
        return Names::Words(names);
    };
    let mut sorted = numbers.clone();
    sorted.sort_unstable();
    let ranks: Vec<usize> = numbers
        .iter()
        .map(|number| sorted.partition_point(|other| other < number))
        .collect();
    for end in edges.list.as_flattened_mut() {
        *end = ranks[*end as usize] as u32;
    }
    Names::Numbers(sorted)
}
