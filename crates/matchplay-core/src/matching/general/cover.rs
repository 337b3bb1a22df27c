//! Push-relabel for a graph without usable sides, on its *double cover*.
//!
//! The cover has a left and a right copy of each vertex, and joins each copy to the opposite copies of the vertex's
//! neighbours. So it is bipartite. A matching of it lets each vertex *point* to the one that its left copy takes. The
//! pointers form paths and cycles, and every other edge along them is a matching of the graph.
//!
//! Invariant: that matching has at least half as many pairs as the cover's, less half a pair for each odd cycle. A
//! maximum matching of the cover has at least twice as many pairs as any of the graph. So the exact search is left with
//! one path at most for each two disjoint odd cycles. See Lovász and Plummer, "Matching theory" (1986), on 2-matchings.
//!
//! Beside push-relabel on twice the graph, it takes O(n + m).

use std::mem::replace;

use super::bipartite::{self, Side};
use crate::graph::{NONE, Slots};
use crate::matching::allowance::Allowance;
use crate::matching::count_free;
use crate::{Control, Graph, MAX_EDGES, Result, memory};

/// Makes the matching no smaller, and nearly maximum if the graph has few disjoint odd cycles. It does nothing if the
/// cover would have too many edges.
pub(super) fn improve(graph: &Graph, mates: &mut Vec<u32>, allowance: &mut Allowance, control: &Control) -> Result<()> {
    if 2 * graph.edge_count() > MAX_EDGES {
        return Ok(());
    }
    let count = graph.slot_count();
    let mut copies = memory::from_fn(2 * count, |copy| match mates[copy % count] {
        NONE => NONE,
        mate if copy < count => mate + count as u32,
        mate => mate,
    })?;
    let side = |copy| if copy < count { Side::Left } else { Side::Right };
    bipartite::improve(&cover_of(graph)?, &mut copies, side, allowance, control)?;

    let rounded = pair_along_pointers(&copies)?;

    if count_free(&rounded) < count_free(mates) {
        *mates = rounded;
    }
    Ok(())
}

/// The left copy of vertex v is v, and the right one is n + v.
fn cover_of(graph: &Graph) -> Result<Graph> {
    let count = graph.slot_count();
    let mut starts = memory::reserved(2 * count + 1)?;
    let mut targets = memory::reserved(4 * graph.edge_count())?;
    starts.push(0);
    for first_opposite in [count as u32, 0] {
        for vertex in graph.slots() {
            targets.extend(graph.adjacent(vertex).map(|next| first_opposite + next));
            starts.push(targets.len() as u32);
        }
    }
    Ok(Graph::from_lists(starts, targets))
}

/// The matching of the graph that a matching of its cover gives.
fn pair_along_pointers(copies: &[u32]) -> Result<Vec<u32>> {
    let count = copies.len() / 2;
    let (left, right) = copies.split_at(count);
    let mut mates = memory::filled(count, NONE)?;
    let mut is_passed = memory::filled(count, false)?;
    let path_starts = (0..count).filter(|&vertex| right[vertex] == NONE);
    // What the paths leave lies on cycles, where any vertex will do as a start.
    for mut vertex in path_starts.chain(0..count) {
        let mut single = None;
        while !replace(&mut is_passed[vertex], true) {
            match single.take() {
                None => single = Some(vertex),
                Some(previous) => {
                    mates[previous] = vertex as u32;
                    mates[vertex] = previous as u32;
                }
            }
            match left[vertex] {
                NONE => break,
                copy => vertex = copy as usize - count,
            }
        }
    }
    Ok(mates)
}
