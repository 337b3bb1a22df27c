//! Finds columns by their names, whatever the case, spaces and punctuation.

use super::cell::{is_word, number};
use super::row::Row;
use crate::failure::{Result, bail};
use crate::message::{Setting, quoted};
use crate::read::text::is_whole;
use crate::reading::column_key;

/// The index of the column with this name. A name that stands twice is an error.
pub(in crate::read) fn column(header: &[String], name: &str) -> Result<Option<usize>> {
    let wanted = column_key(name);
    if wanted.is_empty() {
        return Ok(None);
    }
    let mut columns = (0..header.len()).filter(|&column| column_key(&header[column]) == wanted);
    let Some(first) = columns.next() else {
        return Ok(None);
    };
    if columns.next().is_some() {
        let fact = format!("two columns are named {}; ", quoted(&header[first]));
        bail!([fact, Setting::Columns, " takes positions too, from 1"]);
    }
    Ok(Some(first))
}

/// The column of the first of these names that the header has.
pub(in crate::read) fn first_column(header: &[String], names: &[&str]) -> Result<Option<usize>> {
    for name in names {
        if let Some(found) = column(header, name)? {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

/// The columns of the first pair of names that the header has. A name may stand twice if its partner is missing.
pub(in crate::read) fn column_pair(header: &[String], pairs: &[[&str; 2]]) -> Result<Option<[usize; 2]>> {
    for pair in pairs {
        if let [Some(first), Some(second)] = pair.map(|name| column(header, name).transpose()) {
            return Ok(Some([first?, second?]));
        }
    }
    Ok(None)
}

/// Where the columns are that a user gave.
pub(in crate::read) struct Given {
    pub columns: Vec<usize>,
    /// The index of the row that names them. If all are positions there is none, and the table may have no header.
    pub header: Option<usize>,
}

/// Finds columns that are `given` by name, or by position from 1, in the `top` rows of a table.
pub(in crate::read) fn given_columns(top: &[Row], given: &[String]) -> Result<Option<Given>> {
    let are_numbers = given.iter().all(|name| is_whole(name.trim()));
    for (index, row) in top.iter().enumerate() {
        if are_numbers && !has_numbers_as_names(top, index) {
            continue;
        }
        let mut columns = Vec::new();
        for name in given {
            let named = column(&row.cells, name).map_err(|failure| failure.at(row.line))?;
            columns.extend(named.or(position(name).filter(|&column| !are_numbers && column < row.width())));
        }
        if columns.len() == given.len() {
            let header = Some(index);
            return Ok(Some(Given { columns, header }));
        }
    }
    let Some(columns) = given.iter().map(|name| position(name)).collect::<Option<Vec<usize>>>() else {
        return Ok(None);
    };
    let width = top.iter().map(Row::width).max().unwrap_or(0);
    if let Some(beyond) = columns.iter().find(|&&column| column >= width) {
        bail!("there is no column {}; the table has {width}", beyond + 1);
    }
    Ok(Some(Given { columns, header: None }))
}

/// Whether the numbers in a row are names of columns. It must be the first full row, and either count 0, 1, 2, … as a
/// data frame does when nobody names its columns, or have a word above a number.
fn has_numbers_as_names(top: &[Row], index: usize) -> bool {
    let row = &top[index];
    let is_first_full = top.iter().position(|row| row.filled().count() > 1) == Some(index);
    is_first_full && (row.counts_from_zero() || has_word_above_numbers(&top[index..]))
}

/// Whether the first of some rows has a word in a column where all the others have a number, as only a header does.
pub(in crate::read) fn has_word_above_numbers(rows: &[Row]) -> bool {
    let [first, below @ ..] = rows else { return false };
    let is_word = |cell: &str| cell.contains(char::is_alphabetic) && is_word(cell);
    let holds_numbers = |column| below.iter().all(|row| number(row.cell_or_empty(column)).is_some());
    !below.is_empty() && (0..first.width()).any(|column| is_word(&first.cells[column]) && holds_numbers(column))
}

/// The column that a user gave by its name or, if no column has that name, by its position from 1.
pub(in crate::read) fn given_column(header: &Row, given: &str) -> Result<Option<usize>> {
    let named = column(&header.cells, given).map_err(|failure| failure.at(header.line))?;
    Ok(named.or(position(given).filter(|&column| column < header.width())))
}

/// The index of the column at this position, from 1.
pub(in crate::read) fn position(given: &str) -> Option<usize> {
    given.trim().parse::<usize>().ok()?.checked_sub(1)
}
