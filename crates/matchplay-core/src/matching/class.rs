//! What the solvers find out about each vertex.

use crate::graph::NONE;

/// A vertex's set in the Gallai-Edmonds decomposition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    /// D: some maximum matching misses it.
    Missable,
    /// A: outside D, and next to it. Every maximum matching pairs it with a vertex of D.
    Barrier,
    /// C: every maximum matching pairs it with another vertex of C.
    Rest,
}

/// A maximum matching of a graph, and the Gallai-Edmonds sets.
#[derive(Clone, Debug)]
pub(super) struct GraphMatching {
    /// The mate of each vertex, or `NONE`.
    pub mates: Vec<u32>,
    /// The set of each vertex.
    pub classes: Vec<Class>,
}

/// How many vertices have no mate.
pub(super) fn count_free(mates: &[u32]) -> usize {
    mates.iter().filter(|&&mate| mate == NONE).count()
}
