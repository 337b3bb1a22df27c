//! Places, and their names in text and JSON.

use std::fmt::{self, Display};

use matchplay_core::{Arena, Board, Cell};
use serde::{Deserialize, Serialize};

use super::ahead::Spelt;
use super::names::Name;
use super::words::Words;

/// Where the token can be: a cell of a board, or a vertex of a graph. Both count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Place {
    /// On a board.
    Cell(Cell),
    /// On a graph.
    Vertex(usize),
}

impl Place {
    /// The cell, if it is one.
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::Cell(cell) => Some(cell),
            Self::Vertex(_) => None,
        }
    }

    /// The vertex, if it is one.
    pub fn vertex(self) -> Option<usize> {
        match self {
            Self::Cell(_) => None,
            Self::Vertex(vertex) => Some(vertex),
        }
    }

    /// The two ends of an edge.
    pub(crate) fn both<V: Into<Self>>((a, b): (V, V)) -> (Self, Self) {
        (a.into(), b.into())
    }
}

impl From<Cell> for Place {
    fn from(cell: Cell) -> Self {
        Self::Cell(cell)
    }
}

impl From<usize> for Place {
    fn from(vertex: usize) -> Self {
        Self::Vertex(vertex)
    }
}

/// The name of a [`Place`], for text and JSON.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Label<'a> {
    Cell(CellLabel),
    Vertex(Name<'a>),
}

impl Spelt for Label<'_> {
    #[inline]
    fn word(&self) -> Option<(&Words, usize)> {
        match self {
            Self::Cell(_) => None,
            Self::Vertex(name) => name.word(),
        }
    }
}

impl Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(cell) => cell.fmt(f),
            Self::Vertex(name) => name.fmt(f),
        }
    }
}

/// A cell's row and column, counted from 1. It is a tuple because JSON has it as a pair.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct CellLabel(pub u32, pub u32);

impl CellLabel {
    /// The cell, if it is an open one of `board`.
    pub fn find_on(self, board: &Board) -> Option<Cell> {
        let Self(row, column) = self;
        let cell = Cell::new(row.checked_sub(1)? as usize, column.checked_sub(1)? as usize);
        board.contains(cell).then_some(cell)
    }
}

impl From<Cell> for CellLabel {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self((cell.row as u32).wrapping_add(1), (cell.column as u32).wrapping_add(1))
    }
}

impl Display for CellLabel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(row, column) = self;
        write!(f, "{row},{column}")
    }
}
