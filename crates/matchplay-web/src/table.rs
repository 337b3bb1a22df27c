//! An answer about all teams, as a table. It is that of the command's HTML report.

use matchplay::unstable::page::{self, Page};
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
pub struct Table {
    findings: Vec<String>,
    /// What the answer rests on, and what the marks in it mean.
    basis: Vec<String>,
    headings: Vec<String>,
    rows: Vec<Row>,
}

#[derive(Serialize, Tsify)]
struct Row {
    team: usize,
    name: String,
    seed: Option<usize>,
    cells: Vec<Cell>,
    detail: String,
}

#[derive(Serialize, Tsify)]
struct Cell {
    text: String,
    /// What its column sorts by, the highest first.
    key: f64,
    style: &'static str,
    /// How much of a bar or a shade it has, in percent.
    length: f64,
}

impl From<Page> for Table {
    fn from(page: Page) -> Self {
        let row = |(team, row): (usize, page::Row)| Row {
            team,
            name: row.name,
            seed: row.seed,
            cells: row.cells.into_iter().map(Cell::from).collect(),
            detail: row.detail,
        };
        Self {
            findings: page.findings,
            basis: [page.basis, page.footnotes].concat(),
            headings: page.headings,
            rows: page.rows.into_iter().enumerate().map(row).collect(),
        }
    }
}

impl From<page::Cell> for Cell {
    fn from(cell: page::Cell) -> Self {
        Self {
            text: cell.text,
            key: cell.key,
            style: cell.class,
            length: cell.length,
        }
    }
}
