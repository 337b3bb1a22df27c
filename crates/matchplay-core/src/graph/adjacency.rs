//! An undirected graph as sorted adjacency lists in one array.

use super::{Slots, build};
use crate::{Result, memory};

// Reaching a neighbour's state takes three loads that depend on each other. Each is prefetched this many entries ahead
// in a queue, spaced so that one has arrived when the next needs it.
const START_AHEAD: usize = 18;
const LIST_AHEAD: usize = 12;
const NEIGHBOURS_AHEAD: usize = 6;

/// A processor has only so many loads in flight, so prefetching more neighbours of one vertex gains nothing.
const MOST_NEIGHBOURS_PREFETCHED: usize = 16;

/// An undirected graph on the vertices `0..n`, without loops or repeated edges.
///
/// ```
/// # use matchplay_core as matchplay;
/// use matchplay::{Arena, Graph};
///
/// let path = Graph::from_edges(3, [(0, 1), (2, 1), (1, 0), (2, 2)])?;
/// assert_eq!((path.vertex_count(), path.edge_count()), (3, 2));
/// # Ok::<(), matchplay::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    /// The neighbours of `v` are `targets[starts[v]..starts[v + 1]]`.
    starts: Vec<u32>,
    targets: Vec<u32>,
}

impl Graph {
    /// The neighbours in one vector register.
    pub(crate) const COPIED_AT_ONCE: usize = 8;

    /// A graph of up to [`MAX_VERTICES`](crate::MAX_VERTICES) vertices and [`MAX_EDGES`](crate::MAX_EDGES) edges.
    /// Loops and repeats are dropped. O(n + m log Δ), for the largest degree Δ.
    pub fn from_edges(vertices: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Result<Self> {
        Self::from_checked_edges(vertices, build::checked_edges(vertices, edges.into_iter())?)
    }

    /// The same for edges whose ends are known to be vertices.
    pub(crate) fn from_checked_edges(vertices: usize, edges: Vec<build::Edge>) -> Result<Self> {
        let lists = build::lists(vertices, edges)?;
        Ok(Self::from_lists(lists.starts, lists.targets))
    }

    /// Takes lists that are symmetric and free of loops and repeats. They need not be sorted if the graph stays
    /// inside a solver.
    pub(crate) fn from_lists(starts: Vec<u32>, targets: Vec<u32>) -> Self {
        debug_assert_eq!(starts.first(), Some(&0));
        debug_assert_eq!(starts.last(), Some(&(targets.len() as u32)));
        debug_assert!(starts.is_sorted());
        Self { starts, targets }
    }

    /// The number of edges. O(1).
    pub fn edge_count(&self) -> usize {
        self.targets.len() / 2
    }

    /// Each edge once, with its lesser end first, in increasing order. O(n + m).
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.slot_count())
            .flat_map(|a| self.list(a as u32).iter().map(move |&b| (a, b as usize)))
            .filter(|(a, b)| a < b)
    }

    /// The neighbours of `vertex`.
    #[inline]
    pub(crate) fn list(&self, vertex: u32) -> &[u32] {
        let start = self.starts[vertex as usize] as usize;
        let end = self.starts[vertex as usize + 1] as usize;
        &self.targets[start..end]
    }

    /// Starts loading where the list of `vertex` is.
    #[inline(always)]
    pub(crate) fn prefetch_start(&self, vertex: u32) {
        memory::prefetch(&self.starts, vertex as usize);
    }

    /// Starts loading the `states` of the first few neighbours of `vertex`.
    #[inline(always)]
    pub(crate) fn prefetch_neighbours<T>(&self, vertex: u32, states: &[T]) {
        for &next in self.list(vertex).iter().take(MOST_NEIGHBOURS_PREFETCHED) {
            memory::prefetch(states, next as usize);
        }
    }

    /// Copies the list of `vertex` to the start of `out`, and returns its length. The length of a list cannot be
    /// predicted, so a short one is copied with what follows it, and `out` needs room for [`COPIED_AT_ONCE`].
    ///
    /// [`COPIED_AT_ONCE`]: Self::COPIED_AT_ONCE
    #[inline(always)]
    pub(crate) fn copy_list(&self, vertex: u32, out: &mut [u32]) -> usize {
        let list = self.list(vertex);
        let onwards = &self.targets[self.starts[vertex as usize] as usize..];
        match onwards.first_chunk::<{ Self::COPIED_AT_ONCE }>() {
            Some(padded) if list.len() <= padded.len() => out[..padded.len()].copy_from_slice(padded),
            _ => out[..list.len()].copy_from_slice(list),
        }
        list.len()
    }
}

impl Slots for Graph {
    fn slot_count(&self) -> usize {
        self.starts.len() - 1
    }

    fn slots(&self) -> impl Iterator<Item = u32> {
        0..self.slot_count() as u32
    }

    #[inline]
    fn adjacent(&self, slot: u32) -> impl Iterator<Item = u32> {
        self.list(slot).iter().copied()
    }

    fn has_neighbour(&self, slot: u32) -> bool {
        !self.list(slot).is_empty()
    }

    fn steps_a_pass(&self) -> usize {
        self.slot_count() + self.targets.len()
    }

    fn has_edge(&self, from: u32, to: u32) -> bool {
        self.list(from).binary_search(&to).is_ok()
    }

    #[inline(always)]
    fn look_ahead<T>(&self, queue: &[u32], states: &[T]) {
        if let Some(&vertex) = queue.get(START_AHEAD) {
            self.prefetch_start(vertex);
        }
        if let Some(&vertex) = queue.get(LIST_AHEAD) {
            memory::prefetch(&self.targets, self.starts[vertex as usize] as usize);
            memory::prefetch(states, vertex as usize);
        }
        if let Some(&vertex) = queue.get(NEIGHBOURS_AHEAD) {
            self.prefetch_neighbours(vertex, states);
        }
    }
}

#[cfg(feature = "petgraph")]
impl Graph {
    /// Copies any petgraph graph whose node indices have no gaps, and drops directions. Vertex `i` is the node of
    /// index `i`. O(n + m log Δ).
    ///
    /// ```
    /// # use matchplay_core as matchplay;
    /// let cycle = petgraph::graph::UnGraph::<(), ()>::from_edges([(0, 1), (1, 2), (2, 0)]);
    /// assert_eq!(matchplay::Graph::from_petgraph(&cycle)?.edge_count(), 3);
    /// # Ok::<(), matchplay::Error>(())
    /// ```
    pub fn from_petgraph<G>(graph: G) -> Result<Self>
    where
        G: petgraph::visit::IntoEdgeReferences + petgraph::visit::NodeCompactIndexable,
    {
        use petgraph::visit::EdgeRef;
        let ends = graph
            .edge_references()
            .map(|edge| (graph.to_index(edge.source()), graph.to_index(edge.target())));
        Self::from_edges(graph.node_bound(), ends)
    }
}
