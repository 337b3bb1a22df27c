//! Where the edges of an edge list start, and which columns hold their ends.
//!
//! A header with known names settles both. Without one, the ends are in the first two columns that are in use, and the
//! first row below any title is an edge, unless something shows it to be a header.

use super::headings;
use crate::failure::{Result, bail};
use crate::message::{Setting, message, quoted};
use crate::read::account::{Account, column_name};
use crate::read::table::{self, Row, Table};
use crate::read::title;
use crate::reading::column_key;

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
            let [from, to] = self.columns.map(|column| quoted(&column_name(names, column)));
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
        let first_filled = |row: &Row| row.cells.iter().position(|cell| !cell.is_empty());
        // An index, as a data frame writes it, has no heading. So the first row has the first columns in use.
        let first_column = rows.first().and_then(first_filled).unwrap_or(0);
        let has_index =
            first_column > 0 && rows.len() > 1 && rows[1..].iter().all(|row| first_filled(row) < Some(first_column));
        let columns = given.unwrap_or([first_column, first_column + 1]);
        let bare = Self {
            rows_above: start,
            columns,
            header: None,
        };
        let Some(first) = rows.first() else { return Ok(bare) };
        if first.width() == 2 && first.cells.iter().any(|cell| column_key(cell) == "weight") {
            bail!(at first.line, "this header has only one column besides the weight; an edge needs two ends");
        }
        let line = first.line;
        if headings::name_kinds(rows, columns) {
            if !is_header(rows) {
                account.note(format!(
                    "line {line} is read as a header; if it is an edge, put source and target above it"
                ));
            }
            return Ok(Self::below(top, start, columns));
        }
        if has_index && first.filled().count() > 1 || is_header(rows) {
            if given.is_none() && first.filled().count() > 2 {
                let doubt = format!(
                    "cannot tell which two of the columns {} hold the ends; ",
                    quoted(&first.cells.join(","))
                );
                bail!(at line, [doubt, "name them with ", Setting::Columns]);
            }
            if !has_index {
                account.note(format!("line {line} is read as a header"));
            }
            return Ok(Self::below(top, start, columns));
        }
        if columns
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
        let leftmost = rows.iter().filter_map(first_filled).min().unwrap_or(0);
        Ok(Self {
            columns: given.unwrap_or([leftmost, leftmost + 1]),
            ..bare
        })
    }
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
    match &top[..first] {
        above @ [.., last] if is_as_wide(last) && !is_like_edge(last) && !above.iter().all(is_as_wide) => first - 1,
        above @ [.., last] if is_as_wide(last) && !above.iter().any(is_like_edge) => first - 1,
        _ => title::count(top.iter().map(|row| row.glimpse(starts_with_two_integers(row)))),
    }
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
