//! How solvers see a board or a graph, and how large either may be.

/// The most vertices in a graph, or cells on a board: 2³⁰.
pub const MAX_VERTICES: usize = 1 << 30;

/// The most edges in a graph, or entries in a matrix: 2³¹ − 1.
pub const MAX_EDGES: usize = (1 << 31) - 1;

/// In place of a slot: no vertex. It is greater than every slot.
pub(crate) const NONE: u32 = u32::MAX;

/// An arena as the algorithms see it: each vertex has a *slot*, its index in their arrays. Some slots may be unused.
///
/// Other crates cannot name this trait, which seals [`Arena`](super::Arena).
pub trait Slots: Sync {
    /// The length of an array with a place for every slot.
    #[doc(hidden)]
    fn slot_count(&self) -> usize;

    /// The slots in use, in increasing order.
    #[doc(hidden)]
    fn slots(&self) -> impl Iterator<Item = u32>;

    /// The neighbours of a slot that is in use.
    #[doc(hidden)]
    fn adjacent(&self, slot: u32) -> impl Iterator<Item = u32>;

    /// Whether a slot is in use and has a neighbour.
    #[doc(hidden)]
    fn has_neighbour(&self, slot: u32) -> bool;

    /// The work of one search through all of it, about: a step for each vertex, and one for each end of an edge.
    #[doc(hidden)]
    fn steps_a_pass(&self) -> usize;

    /// Whether `to` is a neighbour of `from`, a slot that is in use.
    #[doc(hidden)]
    fn has_edge(&self, from: u32, to: u32) -> bool;

    /// Prefetches for a loop that is at `queue[0]` and reads the `states` of each entry's neighbours.
    #[doc(hidden)]
    fn look_ahead<T>(&self, queue: &[u32], states: &[T]);
}
