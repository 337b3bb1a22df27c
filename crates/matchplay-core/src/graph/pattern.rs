//! Where a sparse matrix has entries.

use std::sync::Arc;

use super::Graph;
use crate::{Arena, Error, Result};

/// The pattern of a sparse matrix, which may be rectangular. Clones share it, and cost O(1).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    rows: usize,
    graph: Arc<Graph>,
}

impl Pattern {
    /// A pattern from `(row, column)` entries in any order, with the limits and cost of [`Graph::from_edges`].
    pub fn from_entries(
        rows: usize,
        columns: usize,
        entries: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self> {
        // The entries stream into the graph, so an entry out of range is noted, and becomes a loop for it to drop.
        let mut first_stray = None;
        let edges = entries.into_iter().map(|(row, column)| {
            if row < rows && column < columns {
                return (row, rows + column);
            }
            first_stray.get_or_insert((row, column));
            (0, 0)
        });
        let graph = Graph::from_edges(rows.saturating_add(columns), edges);
        if let Some((row, column)) = first_stray {
            return Err(Error::Invalid(format!(
                "the entry ({row}, {column}) is outside a matrix of {rows}×{columns}"
            )));
        }
        let graph = Arc::new(graph?);
        Ok(Self { rows, graph })
    }

    /// The number of rows. O(1).
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns. O(1).
    pub fn columns(&self) -> usize {
        self.graph.vertex_count() - self.rows
    }

    /// Each `(row, column)` once, row by row. O(rows + columns + entries).
    pub fn entries(&self) -> impl Iterator<Item = (usize, usize)> {
        self.graph.edges().map(|(row, column)| (row, column - self.rows))
    }

    /// The bipartite graph in which row `i` is vertex `i` and column `j` is vertex `rows + j`. O(1).
    pub fn graph(&self) -> &Graph {
        &self.graph
    }
}
