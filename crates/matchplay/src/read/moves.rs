//! Lists of vertices that users type or save: the moves of a game, or the pairs of a matching.

use matchplay_core::geography::IllegalMove;

use super::Source;
use super::table::{self, Comments, Row, SPACES, Table};
use super::text::{Line, ListedName, Text, is_digit, is_filler, words};
use super::title;
use crate::failure::{Result, bail, push};
use crate::instance::{CellLabel, Instance, Moves, Names, Place, Shape};
use crate::message::quoted;
use crate::reading::column_key;

/// Headings of a column of vertices, the surest first.
const HEADINGS: [&str; 7] = ["vertex", "vertices", "node", "nodes", "name", "move", "moves"];

const COMMENTS: Comments = Comments::Marked(&['#']);

/// What may stand between the numbers of cells, besides white space.
const PUNCTUATION: &str = ",;()[]\"/>→";

/// A name in a list, and what it names.
struct ListedPlace {
    line: usize,
    name: String,
    /// `None` if the instance has no such place.
    place: Option<Place>,
}

impl ListedPlace {
    fn existing(&self) -> Result<Place> {
        match self.place {
            Some(place) => Ok(place),
            None => bail!(at self.line, "{} is blocked or does not exist", quoted(&self.name)),
        }
    }
}

struct ListedCell {
    line: usize,
    label: CellLabel,
}

/// Which of the two numbers of a cell comes first.
#[derive(Clone, Copy)]
enum Order {
    RowFirst,
    ColumnFirst,
}

/// Reads the moves of a game on `instance`, the start first: cells as `ROW,COLUMN` from 1, or names of vertices.
///
/// Each must be a place of the instance. Whether they make a legal game shows when they are played.
pub fn moves(source: Source, instance: &Instance) -> Result<Moves> {
    source.into_text()?.parse(|text| read_moves(text, instance))
}

/// Reads places of `instance` two by two, such as the pairs of a matching.
pub fn pairs(source: Source, instance: &Instance) -> Result<Vec<(Place, Place)>> {
    source.into_text()?.parse(|text| read_pairs(text, instance))
}

fn read_moves(text: &Text, instance: &Instance) -> Result<Moves> {
    let mut moves = Moves::in_file(text.name());
    for listed in read_places(text, instance)? {
        let Some(place) = listed.place else {
            let mut failure = moves.refuse(moves.places().len(), &listed.name, IllegalMove::NoSuchVertex);
            let may_be_title = moves.places().is_empty() && text.filled_lines().nth(1).is_some();
            if may_be_title {
                failure = failure.advising(title::ADVICE);
            }
            return Err(failure.at(listed.line));
        };
        moves.push(place, listed.line);
    }
    Ok(moves)
}

fn read_pairs(text: &Text, instance: &Instance) -> Result<Vec<(Place, Place)>> {
    let mut pairs = Vec::new();
    for pair in read_places(text, instance)?.chunks(2) {
        let [first, second] = pair else {
            bail!(at pair[0].line, "the last pair has only one vertex");
        };
        pairs.push((first.existing()?, second.existing()?));
    }
    Ok(pairs)
}

fn read_places(text: &Text, instance: &Instance) -> Result<Vec<ListedPlace>> {
    let mut list = Vec::new();
    match instance.shape() {
        Shape::Board(board) => {
            for ListedCell { line, label } in read_cells(text)? {
                let name = label.to_string();
                let place = label.find_on(board).map(Place::Cell);
                push(&mut list, ListedPlace { line, name, place }, "cells")?;
            }
        }
        Shape::Graph(graph) => {
            for ListedName { line, name } in read_names(text, &graph.names)? {
                let place = graph.names.find(&name).map(Place::Vertex);
                push(&mut list, ListedPlace { line, name, place }, "names")?;
            }
        }
    }
    Ok(list)
}

/// Rows and columns in turn, with any punctuation between them. A line of words above them is a header, which may give
/// their order, and what stands above that is a title.
fn read_cells(text: &Text) -> Result<Vec<ListedCell>> {
    let is_content = |line: &Line| !COMMENTS.skips(line.text, SPACES);
    let mut lines = text.filled_lines().filter(is_content).peekable();
    let mut order_in_header = None;
    while let Some(header) = lines.next_if(|line| is_header(line.text)) {
        order_in_header = Some(header.parse(order_under)?);
    }
    let cells = pair_numbers(text, lines, order_in_header.unwrap_or(Order::RowFirst))?;
    if cells.is_empty() && order_in_header.is_some() {
        bail!("expected cells as ROW,COLUMN, found {}", quoted(text.as_str().trim()));
    }
    Ok(cells)
}

fn is_header(line: &str) -> bool {
    line.trim_start_matches(is_filler).starts_with(char::is_alphabetic) && !line.contains(is_digit)
}

/// The order of the numbers below a title or header.
fn order_under(title: &str) -> Result<Order> {
    // A third word is enough to tell a longer title from a header of two.
    let keys: Vec<String> = words(title).take(3).map(column_key).collect();
    match keys.join(" ").as_str() {
        "x y" => bail!("cannot tell which of x and y is the row; name them row and column"),
        "column row" | "col row" => Ok(Order::ColumnFirst),
        _ => Ok(Order::RowFirst),
    }
}

/// Makes a cell of every two numbers in `lines`, which are part of `text`.
fn pair_numbers<'a>(text: &Text, lines: impl Iterator<Item = Line<'a>>, order: Order) -> Result<Vec<ListedCell>> {
    let is_json = text.as_str().contains('[');
    let is_between_numbers = |mark: char| mark.is_whitespace() || PUNCTUATION.contains(mark);
    let mut cells = Vec::new();
    let mut unpaired = None;
    for Line { number: line, text } in lines {
        for word in text.split(is_between_numbers).filter(|word| !word.is_empty()) {
            let Ok(number) = word.parse() else {
                bail!(at line, "expected a row or a column, found {}", quoted(word));
            };
            let Some(first) = unpaired.take() else {
                unpaired = Some(number);
                continue;
            };
            let label = match order {
                Order::RowFirst => CellLabel(first, number),
                Order::ColumnFirst => CellLabel(number, first),
            };
            push(&mut cells, ListedCell { line, label }, "cells")?;
        }
        // A cell may go on in the next line only in JSON, or where a line is just one number.
        if let Some(row) = unpaired
            && !is_json
            && !text.chars().all(is_digit)
        {
            bail!(at line, "row {row} has no column; write cells as ROW,COLUMN");
        }
    }
    if let Some(row) = unpaired {
        bail!("row {row} has no column; write cells as ROW,COLUMN");
    }
    Ok(cells)
}

/// A name a line, names in a row, or a JSON list. A name that holds a separator needs its own line or quotes.
fn read_names(text: &Text, vertices: &Names) -> Result<Vec<ListedName>> {
    if let Some(names) = json_names(text.as_str()) {
        return Ok(names.into_iter().map(|name| ListedName::new(1, name)).collect());
    }
    if text.filled_lines().all(|line| vertices.find(line.text).is_some()) {
        let names = text.filled_lines().map(|line| ListedName::new(line.number, line.text));
        return Ok(names.collect());
    }
    names_in_table(text, vertices)
}

/// The names in a JSON list of names, or of pairs of them.
fn json_names(text: &str) -> Option<Vec<String>> {
    if let Ok(names) = serde_json::from_str(text) {
        return Some(names);
    }
    let pairs: Vec<[String; 2]> = serde_json::from_str(text).ok()?;
    Some(pairs.into_flattened())
}

/// The names in every cell or, below a header of several columns, in the column of vertices.
fn names_in_table(text: &Text, vertices: &Names) -> Result<Vec<ListedName>> {
    let mut table = Table::new(text, COMMENTS);
    if !text.as_str().contains('"') {
        table = table.keeping_spaces();
    }
    let mut names = Vec::new();
    let mut only_column = None;
    let has_vertex =
        |line: &str| vertices.find(line).is_some() || words(line).any(|word| vertices.find(word).is_some());
    let first_line = title::line_below(text, has_vertex).unwrap_or(1);
    table.scan(|line, cells| {
        if line < first_line {
            return Ok(());
        }
        let may_be_header = names.is_empty() && cells.iter().all(|cell| vertices.find(cell).is_none());
        if may_be_header && let Some(column) = table::first_column(&Row::new(line, cells).cells, &HEADINGS)? {
            only_column = if cells.len() > 1 { Some(column) } else { None };
            return Ok(());
        }
        for (column, cell) in cells.iter().enumerate() {
            if cell.is_empty() || only_column.is_some_and(|only| only != column) {
                continue;
            }
            for name in names_in_cell(cell, vertices) {
                push(&mut names, ListedName::new(line, name), "names")?;
            }
        }
        Ok(())
    })?;
    Ok(names)
}

/// A cell is one name, unless it is no vertex and some piece of it is one.
fn names_in_cell<'a>(cell: &'a str, vertices: &Names) -> Vec<&'a str> {
    let is_vertex = |name: &str| vertices.find(name).is_some();
    let pieces = cell.split([' ', ',', ';']).filter(|piece| !piece.is_empty());
    if !is_vertex(cell) && pieces.clone().any(is_vertex) {
        pieces.collect()
    } else {
        vec![cell]
    }
}
