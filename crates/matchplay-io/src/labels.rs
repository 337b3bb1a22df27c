//! What vertices are called in files, answers and messages.

use std::fmt::{self, Display};

use matchplay::{Arena, Board, Cell, Graph};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::graph::NamedGraph;

/// The vertices of a labelled arena.
pub type Vertex<L> = <<L as Labelled>::Arena as Arena>::Vertex;

/// An arena whose vertices have names.
pub trait Labelled: Sync {
    /// The arena itself.
    type Arena: Arena + Clone + Send;
    /// A name as it is stored in JSON.
    type Label: DeserializeOwned + Display;

    /// The arena.
    fn arena(&self) -> &Self::Arena;

    /// The name of a vertex.
    fn label(&self, vertex: Vertex<Self>) -> impl Serialize + Display;

    /// The vertex of a name, if there is one.
    fn find(&self, label: &Self::Label) -> Option<Vertex<Self>>;
}

/// A cell's row and column, counted from 1.
#[derive(Serialize, Deserialize)]
pub struct CellLabel(pub(crate) u32, pub(crate) u32);

impl Display for CellLabel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0, self.1)
    }
}

impl Labelled for Board {
    type Arena = Self;
    type Label = CellLabel;

    fn arena(&self) -> &Self {
        self
    }

    fn label(&self, cell: Cell) -> impl Serialize + Display {
        CellLabel(cell.row as u32 + 1, cell.column as u32 + 1)
    }

    fn find(&self, label: &CellLabel) -> Option<Cell> {
        let cell = Cell::new(label.0.checked_sub(1)? as usize, label.1.checked_sub(1)? as usize);
        self.contains(cell).then_some(cell)
    }
}

impl Labelled for NamedGraph {
    type Arena = Graph;
    type Label = String;

    fn arena(&self) -> &Graph {
        &self.graph
    }

    fn label(&self, vertex: usize) -> impl Serialize + Display {
        self.names.name(vertex)
    }

    fn find(&self, label: &String) -> Option<usize> {
        self.names.find(label)
    }
}
