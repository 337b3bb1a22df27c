//! Bipartite graphs whose augmenting paths are long. The two sides are the first half of the vertices and the second.
//!
//! [`hilo`] and [`manyg`] follow the descriptions of Cherkassky, Goldberg, Martin, Setubal and Stolfi, "Augment or
//! push: a computational study of bipartite matching and unit-capacity flow algorithms" (1998).

use matchplay_core::{Arena, Graph};

use super::dice::Dice;
use super::limits::check_graph_size;
use crate::failure::{Result, bail};

const HILO_GROUPS: usize = 128;
/// How far back a vertex of [`hilo`] sees.
const HILO_REACH: usize = 10;
const MANYG_GROUPS: usize = 256;
const MANYG_DEGREE: usize = 5;

/// A cycle through all vertices, and from each vertex of the first side a random chord backwards, over fewer than
/// `reach` vertices of the other side if that is given. Degree-2 folding solves it, and little else is quick.
///
/// It takes 2 to [`MAX_VERTICES`](crate::MAX_VERTICES) vertices, rounded down to an even number. O(n) time and memory.
pub fn chorded(vertices: usize, reach: Option<usize>, seed: u64) -> Result<Graph> {
    let side = group_size(vertices, 1, 1.5)?;
    let mut dice = Dice::new(seed);
    let edges = (0..side).flat_map(|left| {
        let longest = left.min(reach.unwrap_or(left));
        let back = (dice.unit() * longest as f64) as usize;
        [left, (left + 1) % side, left - back].map(|right| (left, side + right))
    });
    Ok(Graph::from_edges(2 * side, edges)?)
}

/// A row of 128 groups a side, in which vertex i sees the vertices i − 10 to i of its own group and of the next. It has
/// just one perfect matching. With `tied`, each leaf gets one more edge at random, so that no pair is plainly forced.
///
/// It takes 256 vertices or more, rounded down to a multiple of that, and has about 11 edges for each, at most
/// [`MAX_EDGES`](crate::MAX_EDGES). O(n) time and memory.
pub fn hilo(vertices: usize, tied: bool, seed: u64) -> Result<Graph> {
    let size = group_size(vertices, HILO_GROUPS, (HILO_REACH + 1) as f64)?;
    let side = HILO_GROUPS * size;
    let edges = (0..side).flat_map(|left| {
        let seen = left - (left % size).min(HILO_REACH)..=left;
        let in_both_groups = seen.flat_map(move |right| [right, right + size]);
        in_both_groups
            .filter(move |&right| right < side)
            .map(move |right| (left, side + right))
    });
    let graph = Graph::from_edges(2 * side, edges)?;
    if !tied {
        return Ok(graph);
    }
    let mut dice = Dice::new(seed);
    let leaves = graph.vertices().filter(|&vertex| graph.neighbours(vertex).count() == 1);
    let ties = leaves.map(|leaf| {
        let other_side = if leaf < side { side } else { 0 };
        (leaf, other_side + dice.below(side))
    });
    Ok(Graph::from_edges(2 * side, graph.edges().chain(ties))?)
}

/// A ring of 256 groups a side, with random edges from each group to its own and the two beside it, 5 a vertex on
/// average.
///
/// It takes 512 vertices or more, rounded down to a multiple of that, with at most [`MAX_EDGES`](crate::MAX_EDGES)
/// edges. O(n) time and memory.
pub fn manyg(vertices: usize, seed: u64) -> Result<Graph> {
    let size = group_size(vertices, MANYG_GROUPS, MANYG_DEGREE as f64 / 2.0)?;
    let side = MANYG_GROUPS * size;
    let mut dice = Dice::new(seed);
    let edges = (0..MANYG_DEGREE * side).map(|_| {
        let left = dice.below(side);
        let group_before = left / size + MANYG_GROUPS - 1;
        let group = (group_before + dice.below(3)) % MANYG_GROUPS;
        (left, side + group * size + dice.below(size))
    });
    Ok(Graph::from_edges(2 * side, edges)?)
}

/// The vertices in each of so many groups a side.
fn group_size(vertices: usize, groups: usize, edges_a_vertex: f64) -> Result<usize> {
    check_graph_size(vertices, vertices as f64 * edges_a_vertex)?;
    let fewest = 2 * groups;
    if vertices < fewest {
        bail!("this family needs at least {fewest} vertices, and {vertices} are too few");
    }
    Ok(vertices / fewest)
}
