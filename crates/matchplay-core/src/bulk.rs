//! What reading and verifying need to work on large arrays. It is no part of the stable API.

pub use bytemuck::Zeroable;

use crate::{Graph, Result, memory};

/// An empty vector with room for `capacity` items, in huge pages.
pub fn reserved<T>(capacity: usize) -> Result<Vec<T>> {
    memory::reserved(capacity)
}

/// `len` zeros, in huge pages that are not touched yet, so that the threads that fill them share the page faults.
pub fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>> {
    memory::zeroed(len)
}

/// Starts loading `items[index]` into the cache; any index will do.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    memory::prefetch(items, index);
}

/// [`Graph::from_edges`] without a copy of the edges. Each end must be less than `vertices`.
pub fn graph(vertices: usize, edges: Vec<[u32; 2]>) -> Result<Graph> {
    debug_assert!(edges.as_flattened().iter().all(|&end| (end as usize) < vertices));
    Graph::from_checked_edges(vertices, edges)
}
