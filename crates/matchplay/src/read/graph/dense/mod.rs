//! A matrix with every cell written out, with or without labels along its top and down its side.
//!
//! It is a graph's adjacency matrix if both have the same labels or, without labels, if it is symmetric. Any other is
//! its rows against its columns. The options may say otherwise.

mod evidence;
mod grid;

pub(in crate::read) use self::evidence::{Claim, claim};
use self::grid::{Grid, is_entry};
use super::edge_list::COMMENTS;
use super::edges::Edges;
use super::network::{Network, ROWS_AND_COLUMNS};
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
    let Entries {
        edges,
        rows,
        row_labels,
    } = read_entries(&table, &grid, account)?;
    grid.check_size(rows)?;
    let columns = grid.columns.len();
    if options.adjacency && rows != columns {
        bail!([
            Setting::Adjacency,
            format!(" needs a square matrix, and this is {rows}×{columns}")
        ]);
    }
    let column_labels = labels_of(&grid.headings)?;
    let names = |labels: Words, count| {
        if labels.is_empty() {
            Names::Counted(count)
        } else {
            Names::Words(labels)
        }
    };
    let rows_of_columns: Option<Vec<usize>> = grid.headings.iter().map(|label| row_labels.find(label)).collect();
    let has_same_labels =
        rows == columns && !row_labels.is_empty() && !column_labels.is_empty() && rows_of_columns.is_some();
    let has_two_sets = !row_labels.is_empty() && !column_labels.is_empty() && !has_same_labels;
    if options.adjacency && has_two_sets {
        bail!([
            Setting::Adjacency,
            " needs the same labels along the top and down the side"
        ]);
    }
    let is_symmetric = || rows == columns && row_labels.is_empty() && edges.is_symmetric();
    if options.bipartite || !(options.adjacency || has_same_labels || is_symmetric()) {
        let sides = [names(row_labels, rows), names(column_labels, columns)];
        return Ok(Network::of_sides(Format::Dense, sides, ROWS_AND_COLUMNS, edges));
    }
    account.detail("it is a graph's adjacency matrix");
    let mut edges = edges;
    if let Some(rows_of_columns) = rows_of_columns.filter(|_| has_same_labels) {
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
        if let Some(label) = grid.label_column.map(|column| cells[column]) {
            if table::is_total(label) {
                account.note(format!("the row {} is skipped", quoted(label)));
                return Ok(());
            }
            add_label(&mut entries.row_labels, label)?;
        }
        for (index, column) in grid.columns.clone().enumerate() {
            let cell = table::cell_or_empty(cells, column);
            match is_entry(cell) {
                Some(true) => entries.edges.push(entries.rows, index)?,
                Some(false) => {}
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
