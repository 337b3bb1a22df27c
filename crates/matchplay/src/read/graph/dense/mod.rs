//! A matrix with every cell written out, with or without labels along its top and down its side.
//!
//! It is a graph's adjacency matrix if both have the same labels or, without labels, if it is symmetric. Any other is
//! its rows against its columns. The options may say otherwise.

mod cell;
mod evidence;
mod grid;

use std::collections::HashSet;

pub(in crate::read) use self::evidence::{Claim, Goal, claim};
use self::grid::Grid;
use super::edge_list::COMMENTS;
use super::edges::Edges;
use super::network::{Network, ROWS_AND_COLUMNS, check_square};
use crate::failure::{Result, bail};
use crate::instance::{Names, Words};
use crate::message::{Setting, quoted};
use crate::read::account::Account;
use crate::read::digits;
use crate::read::table::{self, Comments, Table};
use crate::read::text::Text;
use crate::reading::{Format, Options};

/// The entries of a matrix, and what it says of its rows and columns.
struct Entries {
    edges: Edges,
    rows: usize,
    /// Empty if it has no labels.
    row_labels: Words,
}

pub(in crate::read) fn read(text: &Text, options: &Options, account: &mut Account) -> Result<Network> {
    let spaced = digits::spaced_out(text)?;
    let table = Table::new(spaced.as_ref().unwrap_or(text), Comments::Marked(COMMENTS));
    let top = table.top()?;
    let Some(grid) = Grid::find(&top) else {
        bail!("expected rows of numbers, with or without labels along the top and down the side");
    };
    account.titles(grid.titles, top[grid.titles].line);
    let entries = read_entries(&table, &grid, account)?;
    grid.check_size(entries.rows)?;
    let column_labels = labels_of(&grid.headings)?;
    let columns = grid.columns.len();
    if options.adjacency {
        check_square(entries.rows, columns)?;
    }
    let rows_of_columns = same_labels(&entries.row_labels, &column_labels, options)?;
    // With labels down its side alone, a symmetric matrix that has loops is as likely one of incidence.
    let has_no_loop = || entries.edges.pairs().all(|(row, column)| row != column);
    let may_be_graph = || entries.row_labels.is_empty() || column_labels.is_empty() && has_no_loop();
    let is_bare_and_symmetric = || entries.rows == columns && may_be_graph() && entries.edges.is_symmetric();
    let is_adjacency =
        !options.bipartite && (options.adjacency || rows_of_columns.is_some() || is_bare_and_symmetric());
    let Entries {
        mut edges,
        rows,
        row_labels,
    } = entries;
    if !is_adjacency {
        let sides = [names(row_labels, rows), names(column_labels, columns)];
        return Ok(Network::of_sides(Format::Dense, sides, ROWS_AND_COLUMNS, edges));
    }
    if let Some(rows_of_columns) = rows_of_columns {
        for [_, column] in &mut edges.list {
            *column = rows_of_columns[*column as usize] as u32;
        }
    }
    let labels = if row_labels.is_empty() {
        column_labels
    } else {
        row_labels
    };
    Ok(Network::of_arcs(Format::Dense, names(labels, rows), edges))
}

fn names(labels: Words, count: usize) -> Names {
    if labels.is_empty() {
        Names::Counted(count)
    } else {
        Names::Words(labels)
    }
}

/// The row of each column, if both have the same labels. Where only some are the same, the others may be misspelt.
fn same_labels(rows: &Words, columns: &Words, options: &Options) -> Result<Option<Vec<usize>>> {
    if rows.is_empty() || columns.is_empty() || options.bipartite {
        return Ok(None);
    }

    let rows_of_columns: Option<Vec<usize>> = columns.iter().map(|label| rows.find(label)).collect();
    if rows_of_columns.is_some() && rows.len() == columns.len() {
        return Ok(rows_of_columns);
    }
    let fault = "the labels along the top and down the side are not the same";
    let keys: HashSet<String> = rows.iter().map(str::to_lowercase).collect();
    let shared = columns
        .iter()
        .filter(|label| cell::is_label(label) && keys.contains(&label.to_lowercase()));
    if options.adjacency {
        bail!([fault, ", as ", Setting::Adjacency, " needs"]);
    }
    if 2 * shared.count() >= columns.len() {
        bail!([
            fault,
            ", though many are; mend them, or for rows against columns say ",
            Setting::Bipartite
        ]);
    }
    Ok(None)
}

fn read_entries(table: &Table, grid: &Grid, account: &mut Account) -> Result<Entries> {
    let mut entries = Entries {
        edges: Edges::default(),
        rows: 0,
        row_labels: Words::default(),
    };
    table.scan(|line, cells| {
        if line < grid.first_line {
            return Ok(());
        }
        // Below labels, a row may leave out the empty cells at its end.
        let is_short = cells.len() < grid.columns.end && (grid.headings.is_empty() || table.is_spaced());
        if is_short || table::overflows(cells, grid.columns.end) && !grid.has_total_column {
            bail!(
                "this row has {} cells, and those above have {}",
                cells.len(),
                grid.columns.end
            );
        }
        if let Some(label) = grid.label_column.map(|column| table::cell_or_empty(cells, column)) {
            if table::is_total(label) {
                account.note(format!("the row {} is skipped", quoted(label)));
                return Ok(());
            }
            add_label(&mut entries.row_labels, label)?;
        }
        for (index, column) in grid.columns.clone().enumerate() {
            let cell = table::cell_or_empty(cells, column);
            match cell::value(cell) {
                Some(0.0) => {}
                Some(_) => entries.edges.push(entries.rows, index)?,
                None => bail!("expected a number, found {}", quoted(cell)),
            }
        }
        entries.rows += 1;
        Ok(())
    })?;
    if grid.has_total_column {
        account.note("the last column is skipped as one of totals");
    }
    Ok(entries)
}

fn labels_of(headings: &[String]) -> Result<Words> {
    let mut labels = Words::default();
    headings
        .iter()
        .try_for_each(|heading| add_label(&mut labels, heading))?;
    Ok(labels)
}

fn add_label(labels: &mut Words, label: &str) -> Result<()> {
    table::check_name(label)?;
    if label.is_empty() {
        bail!("a row or a column has no label");
    }
    if labels.len() > labels.insert(label)? {
        bail!("two rows, or two columns, have the label {}", quoted(label));
    }
    Ok(())
}
