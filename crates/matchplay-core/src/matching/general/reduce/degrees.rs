//! How many free neighbours each free vertex has, in a byte a vertex, so that the table stays in cache.
//!
//! The entries are atomic so that threads can count down together. The outcome does not depend on their order.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::graph::Slots;
use crate::{Graph, Result, memory};

/// The entry of a matched vertex. As the greatest, it is never chosen before a free one.
const MATCHED: u8 = u8::MAX;
/// The entry of a *hub*: a vertex with this many free neighbours or more.
const MANY: u8 = MATCHED - 1;

pub(super) struct Degrees {
    pub entries: Vec<AtomicU8>,
    /// How many more than [`MANY`] each has. It is empty if there are no hubs.
    surplus: Vec<u32>,
}

/// What taking a neighbour off a vertex came to.
#[derive(PartialEq)]
pub(super) enum Loss {
    Counted,
    MadeLeaf,
    /// Nothing is changed: it takes [`Degrees::lose_alone`].
    Hub,
}

impl Degrees {
    /// With all vertices free.
    pub fn new(graph: &Graph) -> Result<Self> {
        let count = graph.slot_count();
        let degree = |vertex: usize| graph.list(vertex as u32).len();
        let entries = memory::from_fn(count, |vertex| degree(vertex).min(MANY.into()) as u8)?;
        let mut surplus = Vec::new();
        if entries.contains(&MANY) {
            surplus = memory::from_fn(count, |vertex| degree(vertex).saturating_sub(MANY.into()) as u32)?;
        }
        let entries = entries.into_iter().map(AtomicU8::new).collect();
        Ok(Self { entries, surplus })
    }

    /// Exact for a free vertex that is no hub.
    #[inline(always)]
    pub fn of(&self, vertex: u32) -> u8 {
        self.entries[vertex as usize].load(Relaxed)
    }

    #[inline(always)]
    pub fn is_free(&self, vertex: u32) -> bool {
        self.of(vertex) != MATCHED
    }

    /// Whether it is free, and may have a free neighbour.
    #[inline(always)]
    pub fn is_undecided(&self, vertex: u32) -> bool {
        (1..MATCHED).contains(&self.of(vertex))
    }

    /// The neighbour of least degree, in a list that is not empty. It is matched only if all are.
    #[inline]
    pub fn loneliest(&self, list: &[u32]) -> u32 {
        // Both numbers are in one word, so that it takes no branches.
        let rank = |&next: &u32| (u64::from(self.of(next)) << u32::BITS) | u64::from(next);
        list.iter().map(rank).fold(u64::MAX, u64::min) as u32
    }

    #[inline]
    pub fn mark_matched(&mut self, vertex: u32) {
        *self.entries[vertex as usize].get_mut() = MATCHED;
    }

    /// Takes one neighbour off a free vertex, while other threads may do the same.
    #[inline(always)]
    pub fn lose(&self, vertex: u32) -> Loss {
        debug_assert!(self.is_undecided(vertex), "it still counts this edge");
        if self.of(vertex) == MANY {
            return Loss::Hub;
        }
        match self.entries[vertex as usize].fetch_sub(1, Relaxed) {
            2 => Loss::MadeLeaf,
            _ => Loss::Counted,
        }
    }

    /// The same for any free vertex, with no other thread at work. Returns whether that makes it a leaf.
    #[inline]
    pub fn lose_alone(&mut self, vertex: u32) -> bool {
        let entry = self.entries[vertex as usize].get_mut();
        if *entry == MANY && self.surplus[vertex as usize] > 0 {
            self.surplus[vertex as usize] -= 1;
            return false;
        }
        *entry -= 1;
        *entry == 1
    }
}
