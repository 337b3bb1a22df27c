//! Renumbers a graph in breadth-first order, so that neighbours are close in memory and the numbers cross the graph
//! as a front does. O(n + m).
//!
//! Invariant: the new graph is the old one under a permutation. Its lists keep their order, so they are not sorted.

mod new_graph;
mod numbers;
mod pieces;
mod search;

use self::new_graph::Searched;
use self::numbers::Renumbered;
use crate::graph::Slots;
use crate::{Control, Graph, Result};

/// A graph this small stays in cache as it is.
const CACHED: usize = 1 << 14;

/// How many stretches of vertices [`is_local`] looks at: enough to judge by, and nothing beside the cost of solving.
const SAMPLES: usize = 32;
/// The vertices in each.
const STRETCH: usize = 128;
/// How many neighbours of each.
const NEIGHBOURS_SAMPLED: usize = 8;
/// The vertex numbers in a cache line.
const LINE: u32 = 16;
/// A numbering that uses each cache line this often within a stretch would gain less than renumbering costs.
const USES_A_LINE: usize = 3;

/// How the numbers of a graph's vertices lie on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Order {
    /// Neighbours have numbers near each other, and as far as is known the numbers cross the graph as a front does.
    Front,
    /// The same within each of many pieces.
    Pieces,
    /// The graph expands so fast that no numbers are local.
    Scattered,
}

/// The best order that can be had, and the graph in that order unless it stays as it is.
pub(super) fn for_locality(graph: &Graph, control: &Control) -> Result<(Order, Option<Renumbered>)> {
    if graph.slot_count() <= CACHED || is_local(graph) {
        return Ok((Order::Front, None));
    }
    Ok(match search::breadth_first(graph, control)? {
        Some(Searched { renumbered, seeds }) if seeds.is_empty() => (Order::Front, Some(renumbered)),
        Some(Searched { renumbered, seeds }) => (Order::Pieces, Some(pieces::gather(renumbered, &seeds)?)),
        None => (Order::Scattered, None),
    })
}

/// Whether, in a sample, the neighbours of consecutive vertices lie in few cache lines.
fn is_local(graph: &Graph) -> bool {
    let mut uses = 0;
    let mut lines_used = 0;
    let mut lines = Vec::new();
    for sample in 0..SAMPLES {
        let first = sample * (graph.slot_count() / SAMPLES);
        lines.clear();
        for vertex in first..first + STRETCH {
            let neighbours = graph.adjacent(vertex as u32).take(NEIGHBOURS_SAMPLED);
            lines.extend(neighbours.map(|next| next / LINE));
        }
        uses += lines.len();
        lines.sort_unstable();
        lines.dedup();
        lines_used += lines.len();
    }
    uses >= USES_A_LINE * lines_used
}
