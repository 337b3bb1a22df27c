//! Sifts the edges of a wide level in parallel, as [`batch`](crate::matching::batch) describes, so that one thread
//! follows only those that may tell something new.
//!
//! Invariant: an edge that is dropped would have been passed over by a scan at the start of the batch. If its other end
//! becomes even later on, the scan of that end finds it, and if it becomes an orphan, it is offered.

use super::Forest;

use crate::graph::Slots;
use crate::{Result, bits, memory};

// Each load is prefetched this many vertices ahead, spaced so that one has arrived when the next needs it.
const ENDS_AHEAD: usize = 12;
const MATES_AHEAD: usize = 6;
/// A processor has only so many loads in flight, so prefetching more neighbours of one vertex gains nothing.
const MOST_PREFETCHED: usize = 8;

/// Sifting cannot shorten the links to a base, and a long odd cycle leaves a long chain of them. So it follows only
/// this many, which mostly get there. Any vertex on the way is in the same blossom, and merely lets fewer edges be
/// dropped.
const LINKS_FOLLOWED: usize = 3;

/// The edges that are left of some consecutive vertices of a level.
#[derive(Default)]
pub(super) struct Sifted {
    /// Those of them that have any.
    pub vertices: Vec<Survivor>,
    /// The other ends of their edges, one vertex after another. Beyond those it holds scraps.
    pub neighbours: Vec<u32>,
    /// The edges that were dropped.
    pub dropped: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Survivor {
    pub slot: u32,
    /// Its tree when it was sifted.
    pub tree: u32,
    /// Where its neighbours end.
    pub end: u32,
}

impl Forest {
    pub(super) fn sift(&self, arena: &impl Slots, level: &[u32], sifted: &mut Sifted) -> Result<()> {
        sifted.vertices.clear();
        let mut seen = 0;
        let mut kept = 0;
        for (index, &slot) in level.iter().enumerate() {
            arena.look_ahead(&level[index..], &self.nodes);
            if !self.is_live_and_even(slot) {
                continue;
            }
            let tree = self.node(slot).tree();
            let base = (0..LINKS_FOLLOWED).fold(slot, |link, _| self.node(link).base);
            let neighbours = arena.adjacent(slot);
            let most = neighbours.size_hint().1.unwrap_or(self.nodes.len());
            memory::lengthen(&mut sifted.neighbours, kept + most)?;
            let kept_before = kept;
            for next in neighbours {
                // Each is written, and counted only if it is wanted, since that cannot be predicted.
                sifted.neighbours[kept] = next;
                let other = self.node(next);
                let is_waited_for = other.is_contested() & !bits::get(&self.spent, other.tree() as usize);
                kept += usize::from(!(other.is_known_to(tree, base) | is_waited_for));
                seen += 1;
            }
            if kept > kept_before {
                let end = kept as u32;
                sifted.vertices.push(Survivor { slot, tree, end });
            }
        }
        sifted.dropped = seen - kept;
        Ok(())
    }

    /// For a loop that is about to scan the survivor at `index`. It starts loading the ends of later edges, and then
    /// what growing or shrinking at those ends reads first.
    #[inline(always)]
    pub(super) fn prefetch_sifted(&self, sifted: &Sifted, index: usize) {
        if let Some((slot, neighbours)) = sifted.first_edges(index + ENDS_AHEAD) {
            memory::prefetch(&self.nodes, slot as usize);
            for &next in neighbours {
                memory::prefetch(&self.nodes, next as usize);
            }
        }
        if let Some((slot, neighbours)) = sifted.first_edges(index + MATES_AHEAD) {
            for &next in neighbours {
                memory::prefetch(&self.nodes, self.mate(next) as usize);
            }
            let may_shrink = neighbours.iter().any(|&next| self.node(next).is_even());
            if may_shrink {
                memory::prefetch(&self.nodes, self.mate(slot) as usize);
                memory::prefetch(&self.bridges, self.mate(slot) as usize);
            }
        }
    }
}

impl Sifted {
    /// The survivor at an index above 0, and its first few neighbours.
    #[inline(always)]
    fn first_edges(&self, index: usize) -> Option<(u32, &[u32])> {
        let Survivor { slot, end, .. } = *self.vertices.get(index)?;
        let start = self.vertices[index - 1].end as usize;
        Some((
            slot,
            &self.neighbours[start..(end as usize).min(start + MOST_PREFETCHED)],
        ))
    }
}
