//! Families of graphs. Their edges are iterators, so that only the graph's builder stores them.

use std::io::{self, Write};

use matchplay_core::{Arena, Cell, Graph};

use super::boards::random_board;
use super::dice::Dice;
use super::limits::{check_chance, check_degree, check_graph_size, check_range, reserved};
use crate::failure::{Result, bail};

/// With more, the pairs would pass the limit on edges.
const MOST_DENSE_VERTICES: usize = 1 << 16;

/// The two ends of an edge, as [`Graph::from_edges`] takes them.
type Edge = (usize, usize);

/// A graph of `vertices × degree / 2` uniformly random edges, less the loops and repeats among them.
///
/// It takes 1 to [`MAX_VERTICES`](crate::MAX_VERTICES) vertices, and a mean degree of at least 0 that asks for at most
/// [`MAX_EDGES`](crate::MAX_EDGES) edges. O(n + m log m) time and O(n + m) memory.
pub fn gnm(vertices: usize, degree: f64, seed: u64) -> Result<Graph> {
    check_degree(degree)?;
    let edge_count = vertices as f64 * degree / 2.0;
    check_graph_size(vertices, edge_count)?;
    let mut dice = Dice::new(seed);
    let edges = (0..edge_count as usize).map(|_| (dice.below(vertices), dice.below(vertices)));
    Ok(Graph::from_edges(vertices, edges)?)
}

/// A graph of `side × degree` uniformly random edges between the first `side` vertices and the next `side`, less the
/// repeats among them.
///
/// The limits and the cost are those of [`gnm`] with `2 × side` vertices.
pub fn bipartite(side: usize, degree: f64, seed: u64) -> Result<Graph> {
    check_degree(degree)?;
    let vertices = side.saturating_mul(2);
    let edge_count = side as f64 * degree;
    check_graph_size(vertices, edge_count)?;
    let mut dice = Dice::new(seed);
    let edges = (0..edge_count as usize).map(|_| (dice.below(side), side + dice.below(side)));
    Ok(Graph::from_edges(vertices, edges)?)
}

/// A graph of `vertices × degree / 2` random edges, each from a vertex to one of the next `width`, round a ring; less
/// the loops and repeats among them.
///
/// It takes a width of at least 1. The other limits and the cost are those of [`gnm`].
pub fn band(vertices: usize, width: usize, degree: f64, seed: u64) -> Result<Graph> {
    check_degree(degree)?;
    let edge_count = vertices as f64 * degree / 2.0;
    check_graph_size(vertices, edge_count)?;
    if width == 0 {
        bail!("the width must be at least 1");
    }
    let mut dice = Dice::new(seed);
    let edges = (0..edge_count as usize).map(|_| {
        let from = dice.below(vertices);
        (from, (from + 1 + dice.below(width.min(vertices))) % vertices)
    });
    Ok(Graph::from_edges(vertices, edges)?)
}

/// A graph in which each two vertices are joined with this chance, from 0 to 1.
///
/// It takes 1 to 65,536 vertices, so that all pairs are within [`MAX_EDGES`](crate::MAX_EDGES). O(n²) time and O(n + m)
/// memory.
pub fn dense(vertices: usize, chance: f64, seed: u64) -> Result<Graph> {
    check_chance(chance, "an edge")?;
    check_range(vertices, 1..=MOST_DENSE_VERTICES, "vertices")?;
    let mut dice = Dice::new(seed);
    let pairs = (0..vertices).flat_map(|a| (a + 1..vertices).map(move |b| (a, b)));
    Ok(Graph::from_edges(vertices, pairs.filter(|_| dice.unit() < chance))?)
}

/// A triangular lattice of `side × side` sites, each removed with the chance `blocked`, from 0 to 1.
///
/// It takes 1 to [`MAX_VERTICES`](crate::MAX_VERTICES) sites, between which at most [`MAX_EDGES`](crate::MAX_EDGES)
/// edges may remain. O(n log n) time and O(n) memory, for n sites.
pub fn triangular(side: usize, blocked: f64, seed: u64) -> Result<Graph> {
    let sites = remaining_sites(side, blocked, seed)?;
    debug_assert!(sites.is_sorted());
    let edges_from = |vertex: usize| {
        let Cell { row, column } = sites[vertex];
        let right = Cell::new(row, column + 1);
        let below = Cell::new(row + 1, column);
        let diagonal = Cell::new(row + 1, column + 1);
        [right, below, diagonal]
            .into_iter()
            .filter_map(|site| sites.binary_search(&site).ok())
            .map(move |neighbour| (vertex, neighbour))
    };
    Ok(Graph::from_edges(sites.len(), (0..sites.len()).flat_map(edges_from))?)
}

/// The open cells of a random square board, row by row.
fn remaining_sites(side: usize, blocked: f64, seed: u64) -> Result<Vec<Cell>> {
    let board = random_board(side, side, blocked, seed)?;
    let mut sites = reserved(board.vertex_count(), "the lattice")?;
    sites.extend(board.vertices());
    Ok(sites)
}

/// A bipartite trap for depth-first search: a dead end with 2^layers routes, beside one long augmenting path.
///
/// It takes at least one layer, and has `6 × layers + 5` vertices, at most [`MAX_VERTICES`](crate::MAX_VERTICES).
/// O(layers) time and memory.
pub fn ladder(layers: usize) -> Result<Graph> {
    // The leading terms suffice to rule out overflow below. The builder checks the exact size.
    check_graph_size(layers.saturating_mul(6), 8.0 * layers as f64)?;

    // The graph is that of a matrix. Its rows are those of the dead end, those of the way out, and the entrance.
    let rungs = 2 * layers;
    let rows = 3 * layers + 3;
    let columns = rows - 1;
    let entrance = rows - 1;
    let last_of_way_out = entrance - 1;

    // A layer has two rungs, and each leads to both rungs of the next layer.
    let dead_end = (0..rungs).flat_map(|row| {
        let next_layer = 2 * (row / 2 + 1);
        [(row, row), (row, next_layer), (row, next_layer + 1)]
    });
    let dead_end = dead_end.filter(|&(_, column)| column < rungs);
    let way_out = (rungs..last_of_way_out).flat_map(|row| [(row, row), (row, row + 1)]);
    let joints = [(last_of_way_out, rungs), (entrance, 0), (entrance, 1)];

    let entries = dead_end.chain(way_out).chain(joints);
    let edges = entries.map(|(row, column)| (row, rows + column));
    Ok(Graph::from_edges(rows + columns, edges)?)
}

/// A path with shuffled vertex numbers.
///
/// It takes 1 to [`MAX_VERTICES`](crate::MAX_VERTICES) vertices. O(n log n) time and O(n) memory.
pub fn path(vertices: usize, seed: u64) -> Result<Graph> {
    let edges = (1..vertices).map(|vertex| (vertex - 1, vertex));
    in_random_order(vertices, edges, seed)
}

/// Odd cycles nested n/2 deep, with shuffled vertex numbers.
///
/// It takes 1 to [`MAX_VERTICES`](crate::MAX_VERTICES) vertices. O(n log n) time and O(n) memory.
pub fn blossoms(vertices: usize, seed: u64) -> Result<Graph> {
    // An ear is two joined vertices, each tied to its like in the ear before. The first ear is tied to vertex 0.
    let ears = (2..vertices).step_by(2).flat_map(|even| {
        let odd = even - 1;
        [(odd, even), (odd, odd.saturating_sub(2)), (even, even - 2)]
    });
    in_random_order(vertices, ears, seed)
}

fn in_random_order(vertices: usize, edges: impl Iterator<Item = Edge>, seed: u64) -> Result<Graph> {
    // These families are sparse, so the limit on vertices is the one that they meet.
    check_graph_size(vertices, 0.0)?;
    let names = Dice::new(seed).permutation(vertices)?;
    Ok(Graph::from_edges(vertices, edges.map(|(a, b)| (names[a], names[b])))?)
}

/// Writes a graph in the DIMACS format, which numbers vertices from 1.
///
/// O(n + m) time and O(1) memory. It writes a number at a time, so give it a buffered writer.
pub fn write_graph(graph: &Graph, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "p edge {} {}", graph.vertex_count(), graph.edge_count())?;
    for (a, b) in graph.edges() {
        writeln!(out, "e {} {}", a + 1, b + 1)?;
    }
    Ok(())
}
