//! Readers for graphs and sparse matrices. Each gives a [`Network`], which becomes a graph or a pattern.

pub(super) mod dimacs;
pub(super) mod edge_list;
mod edges;
pub(super) mod graph6;
pub(super) mod matrix_market;
pub(super) mod metis;

use matchplay_core::{Pattern, bulk};

use self::edges::Edges;
use crate::failure::{Result, bail};
use crate::instance::{Instance, Matrix, MatrixParts, NamedGraph, Names, Shape};
use crate::message::{Message, quoted};
use crate::reading::{Format, Reading};

/// Edges as a file gives them.
pub(super) struct Network {
    /// The format that reads the file in this way, whatever it is called.
    pub format: Format,
    names: Names,
    edges: Edges,
    directed: bool,
    /// What the reader decided or dropped, for the user to know.
    notes: Vec<Message>,
}

impl Network {
    fn undirected(format: Format, names: Names, edges: Edges) -> Self {
        Self {
            format,
            names,
            edges,
            directed: false,
            notes: Vec::new(),
        }
    }

    pub fn into_instance(mut self, reading: Reading) -> Result<Instance> {
        if self.directed {
            self.notes.push("the direction of edges is dropped".into());
        }
        let graph = bulk::graph(self.names.count(), self.edges.list)?;
        let named = NamedGraph {
            graph,
            names: self.names,
        };
        Ok(Instance::new(Shape::Graph(named), Some(reading), self.notes))
    }

    /// Two sides become the rows and the columns. Any other network becomes its adjacency matrix.
    pub fn into_matrix(self, reading: Reading) -> Result<Matrix> {
        let pattern = self.pattern()?;
        let is_network = self.directed && !matches!(self.names, Names::Sides(_));
        let [rows, columns] = match self.names {
            Names::Sides(sides) => sides.map(|side| side.names),
            names => [names.clone(), names],
        };
        Ok(Matrix::new(MatrixParts {
            pattern,
            is_network,
            rows,
            columns,
            reading: Some(reading),
            notes: self.notes,
        }))
    }

    fn pattern(&self) -> Result<Pattern> {
        if let Names::Sides(sides) = &self.names {
            let [rows, columns] = sides.each_ref().map(|side| side.names.count());
            let entries = self.edges.pairs().map(|(row, vertex)| (row, vertex - rows));
            return Ok(Pattern::from_entries(rows, columns, entries)?);
        }
        let size = self.names.count();
        let pattern = if self.directed {
            Pattern::from_entries(size, size, self.edges.pairs())?
        } else {
            let mirrored = self.edges.pairs().map(|(a, b)| (b, a));
            Pattern::from_entries(size, size, self.edges.pairs().chain(mirrored))?
        };
        Ok(pattern)
    }
}

/// A number from 1 to `count`, as an index from 0. `word` is `None` at the end of the line.
#[inline]
fn index(word: Option<&str>, what: &str, count: usize) -> Result<usize> {
    let Some(word) = word else {
        bail!("expected a {what} from 1 to {count}, found the end of the line");
    };
    match word.parse::<usize>() {
        Ok(number) if (1..=count).contains(&number) => Ok(number - 1),
        _ => bail!("expected a {what} from 1 to {count}, found {}", quoted(word)),
    }
}
