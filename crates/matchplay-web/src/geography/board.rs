//! Boards as the page paints them.

use matchplay::{Arena, Board, Cell, generate};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::sentence::{Fault, Result};

#[derive(PartialEq, Serialize, Deserialize, Tsify)]
pub struct Grid {
    rows: usize,
    columns: usize,
    /// Row by row: 1 for an open cell, and 0 for a blocked one.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    cells: Vec<u8>,
}

/// The arguments of `matchplay generate`.
#[derive(Deserialize, Tsify)]
pub struct Recipe {
    family: Family,
    rows: usize,
    columns: usize,
    /// On a random board, the chance of a blocked cell.
    blocked: f64,
    seed: u64,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
enum Family {
    Random,
    Maze,
    Rooms,
}

impl Grid {
    pub fn board(&self) -> Result<Board> {
        if self.rows.checked_mul(self.columns) != Some(self.cells.len()) {
            return Err(Fault::new("the cells do not fill the board"));
        }
        let is_open = |cell: Cell| self.cells[cell.row * self.columns + cell.column] != 0;
        Ok(Board::from_fn(self.rows, self.columns, is_open)?)
    }
}

impl Recipe {
    pub fn make(&self) -> Result<Grid> {
        let board = match self.family {
            Family::Random => generate::random_board(self.rows, self.columns, self.blocked, self.seed),
            Family::Maze => generate::maze(self.rows, self.columns, self.seed),
            Family::Rooms => generate::rooms(self.rows, self.columns, self.seed),
        }?;
        let columns = board.columns();
        let cells = (0..board.rows()).flat_map(|row| (0..columns).map(move |column| Cell::new(row, column)));
        Ok(Grid {
            rows: board.rows(),
            columns,
            cells: cells.map(|cell| u8::from(board.contains(cell))).collect(),
        })
    }
}
