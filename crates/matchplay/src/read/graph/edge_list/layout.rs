//! Where the edges of an edge list start, and which columns hold their ends.
//!
//! A header with known names settles both. Without one, the ends are in the first two columns that are in use, and the
//! first row below any title is an edge, unless something shows it to be a header.

use super::headings;
use crate::failure::{Result, bail};
use crate::message::{Setting, message, quoted};
use crate::read::account::{Account, column_of};
use crate::read::table::{self, Row, Table};
use crate::read::title;
use crate::reading::{Format, column_key};

/// So many rows of numbers are enough to show that any number of rows of words above them are no edges.
const ENOUGH_ROWS: usize = 3;

pub(super) struct Layout<'a> {
    /// How many rows stand above the first edge.
    pub rows_above: usize,
    /// The columns of the two ends.
    pub columns: [usize; 2],
    /// The row that names those columns, if one does.
    pub header: Option<&'a Row>,
}

impl<'a> Layout<'a> {
    /// Finds the layout in the `top` rows of a table. `given` are the columns, if the user gave them.
    pub fn find(table: &Table, top: &'a [Row], given: &[String], account: &mut Account) -> Result<Self> {
        let [from, to] = given else {
            if !given.is_empty() {
                bail!([Setting::Columns, " takes two columns for an edge list"]);
            }
            return match Self::by_usual_names(table, top)? {
                Some(layout) => Ok(layout),
                None => Self::without_names(top, None, account),
            };
        };
        let Some(found) = table::given_columns(top, given)? else {
            bail!("no header has the columns {} and {}", quoted(from), quoted(to));
        };
        let columns = [found.columns[0], found.columns[1]];
        if columns[0] == columns[1] {
            bail!([Setting::Columns, " names one column twice"]);
        }
        let header = found.header.map(|index| &top[index]);
        if let Some(header) = header.filter(|header| starts_with_two_integers(header)) {
            account.note(format!("line {} is read as the names of the columns", header.line));
        }
        match found.header {
            Some(index) => Ok(Self::below(top, index, columns)),
            None => match Self::by_usual_names(table, top)? {
                Some(layout) => Ok(Self { columns, ..layout }),
                None => Self::without_names(top, Some(columns), account),
            },
        }
    }

    /// Whether these ends repeat the header, as where two files were joined. Single letters are likelier vertices.
    #[inline]
    pub fn repeats_header(&self, from: &str, to: &str) -> bool {
        let Some(header) = self.header else {
            return false;
        };
        let repeats = |end: &str, column: usize| end.len() > 1 && table::repeats(end, header.cell_or_empty(column));
        repeats(from, self.columns[0]) && repeats(to, self.columns[1])
    }

    /// Says which columns are used, among so many.
    pub fn describe(&self, width: usize, account: &mut Account) {
        let names = self.header.map(|header| &header.cells[..]);
        if names.is_some() || self.columns != [0, 1] {
            let [from, to] = self.columns.map(|column| column_of(names, column));
            account.detail(format!("ends from {from} and {to}"));
        }
        account.use_only(&self.columns, names, width);
    }

    fn below(top: &'a [Row], index: usize, columns: [usize; 2]) -> Self {
        Self {
            rows_above: index + 1,
            columns,
            header: Some(&top[index]),
        }
    }

    fn by_usual_names(table: &Table, top: &'a [Row]) -> Result<Option<Self>> {
        for (index, row) in top.iter().enumerate() {
            // A title has fewer cells than a header, so a row like all of several above it is no header.
            let filled = row.filled().count();
            if index > 1 && top[..index].iter().all(|above| above.filled().count() == filled) {
                break;
            }
            let columns = table::column_pair(&row.cells, &headings::USUAL).map_err(|error| error.at(row.line))?;
            let Some(columns) = columns else { continue };
            // "Roads from Oslo to Bern" is a title, unless the row below is just as wide.
            let differs_from_next = top.get(index + 1).is_some_and(|next| next.width() != row.width());
            let is_title = table.is_spaced() && columns != [0, 1] && differs_from_next;
            if !is_title && !headings::is_first_of_series(&top[index..], columns) {
                return Ok(Some(Self::below(top, index, columns)));
            }
        }
        Ok(None)
    }

    fn without_names(top: &'a [Row], given: Option<[usize; 2]>, account: &mut Account) -> Result<Self> {
        let start = first_below_titles(top);
        let rows = &top[start..];
        let columns_from = |first: Option<usize>| given.unwrap_or([first.unwrap_or(0), first.unwrap_or(0) + 1]);
        let bare = Self {
            rows_above: start,
            columns: columns_from(rows.iter().filter_map(Row::first_filled).min()),
            header: None,
        };
        let Some(first) = rows.first() else { return Ok(bare) };
        let line = first.line;
        if first.width() == 2 && first.cells.iter().any(|cell| column_key(cell) == "weight") {
            bail!(at line, "this header has only one column besides the weight; an edge needs two ends");
        }
        if given.is_none() && headings::has_numbered_pair(first) {
            if !["", "id", "index", "no"].contains(&column_key(&first.cells[0]).as_str()) {
                let lists = message![
                    "for a vertex and its neighbours a row, say ",
                    Setting::Format.to(Format::Lists)
                ];
                bail!(at line, [lists, "; if the numbered columns hold the ends, ", Setting::Columns.to("2,3")]);
            }
            return Ok(Self::below(top, start, [1, 2]));
        }
        let named_columns = columns_from(first.first_filled());
        if headings::name_kinds(rows, named_columns) {
            if !is_header(rows) {
                account.note(format!(
                    "line {line} is read as a header; if it is an edge, put source and target above it"
                ));
            }
            return Ok(Self::below(top, start, named_columns));
        }
        if has_unnamed_column(rows) || is_header(rows) {
            if given.is_none() {
                refuse_unclear_header(rows)?;
            }
            account.note(format!("line {line} is read as a header"));
            return Ok(Self::below(top, start, named_columns));
        }
        if bare
            .columns
            .iter()
            .any(|&column| first.cell_or_empty(column).contains(char::is_alphabetic))
        {
            let doubt = format!("line {line} is read as an edge; if it is a header, name its columns with ");
            account.note(message![doubt, Setting::Columns]);
        }
        // A number up there may be a size, which gets a note of its own.
        if top[..start].iter().any(|title| !has_number(&title.cells)) {
            account.note(format!("the edges are read from line {line} on"));
        }
        Ok(bare)
    }
}

/// Whether the first row is a header that leaves out its first column, as a data frame does for its index.
fn has_unnamed_column(rows: &[Row]) -> bool {
    let [header, below @ ..] = rows else { return false };
    header.filled().count() > 1
        && !below.is_empty()
        && below.iter().all(|row| row.first_filled() < header.first_filled())
}

/// Unknown names say nothing of which columns are the ends, unless there are just two, beside an index of numbers.
fn refuse_unclear_header(rows: &[Row]) -> Result<()> {
    let header = &rows[0];
    let has_unnamed_words = has_unnamed_column(rows)
        && rows[1..]
            .iter()
            .any(|row| row.filled().next().is_some_and(table::is_word));
    if header.filled().count() <= 2 && !has_unnamed_words {
        return Ok(());
    }
    let doubt = format!(
        "cannot tell which two of the columns {} hold the ends; ",
        quoted(&header.cells.join(","))
    );
    let mut advice = message![doubt, "name them with ", Setting::Columns];
    if !rows[1..].iter().any(|row| row.filled().skip(1).any(table::is_word)) {
        advice = message![advice, ", or for a matrix say ", Setting::Format.to(Format::Dense)];
    }
    bail!(at header.line, [advice])
}

fn starts_with_two_integers(row: &Row) -> bool {
    let is_integer = |cell: &str| cell.parse::<i128>().is_ok();
    matches!(&row.cells[..], [first, second, ..] if is_integer(first) && is_integer(second))
}

fn has_number(cells: &[String]) -> bool {
    cells.iter().any(|cell| table::number(cell).is_some())
}

/// The index of the header or the first edge. Where the edges are numbers, only numbers are data.
fn first_below_titles(top: &[Row]) -> usize {
    let of_names = || title::count(top.iter().map(|row| row.glimpse(row.filled().count() >= 2)));
    let Some(first) = top.iter().position(starts_with_two_integers) else {
        return of_names();
    };
    let numbers = &top[first..];
    if numbers.len() < first.min(ENOUGH_ROWS) || !numbers.iter().all(starts_with_two_integers) {
        return of_names();
    }
    // A row of words as wide as the numbers is their header, and has only titles above it.
    let lacks_index = |row: &Row| row.filled().count() > 1 && row.used_width() == numbers[0].used_width();
    let is_as_wide = |row: &Row| row.filled().count() == numbers[0].filled().count() || lacks_index(row);
    let is_like_edge = |row: &Row| is_as_wide(row) && !row.cells[0].is_empty() && has_number(&row.cells[..2]);
    let above = &top[..first];
    let may_be_header = |row: &Row| is_as_wide(row) && !is_like_edge(row) && !row.cells[0].starts_with("//");
    let is_among_edges = above.iter().all(is_as_wide) && above.iter().any(is_like_edge);
    if above.last().is_some_and(may_be_header) && !is_among_edges {
        return first - 1;
    }
    // A comment of C is one cell, however many words it has.
    let glimpse = |row: &Row| match row.glimpse(starts_with_two_integers(row)) {
        glimpse if row.cells[0].starts_with("//") => title::Glimpse { width: 1, ..glimpse },
        glimpse => glimpse,
    };
    title::count(top.iter().map(glimpse))
}

/// A first row without numbers is a header if the rows below have them where it does not.
fn is_header(rows: &[Row]) -> bool {
    let [first, second, ..] = rows else { return false };
    let has_weight = has_number(second.cells.get(2..).unwrap_or_default()) && first.filled().count() > 2;
    // One edge from a word to a number is too little to go by.
    let has_numbers = starts_with_two_integers(second)
        || rows.len() >= ENOUGH_ROWS && (rows.len() > ENOUGH_ROWS || first.filled().count() > 2);
    !has_number(&first.cells) && (has_weight || has_numbers && table::has_word_above_numbers(rows))
}
