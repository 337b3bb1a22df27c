//! Turns the labels of a finished search into the pointers of a certificate, in linear time.
//!
//! The pointers come from an ear decomposition. Pairs are *placed* in the order that the search reached them. A pair
//! inside a blossom is placed together with its label's path, up to the first vertex that is placed already: an
//! alternating path, or *ear*, with both ends in the placed part. Each vertex records its other edge on its ear, and
//! its mate's record is its pointer.
//!
//! Invariant: the pointers of a placed vertex give a simple path. From each vertex of a new ear, starting with the
//! matched edge and following the ear leads into the placed part without repeating a vertex, so it holds by induction.

use super::{Forest, Label};
use crate::graph::{NONE, Slots};
use crate::{Result, memory};

impl Forest {
    /// Fills in the pointer of each matched vertex of D. The forest must be new, and its matching maximum.
    pub fn write_pointers(mut self, arena: &impl Slots, pointers: &mut [u32]) -> Result<()> {
        self.plant_all(arena)?;
        // The queue is kept whole, since it tells the order in which the pairs were reached.
        let mut head = 0;
        while let Some(&slot) = self.queue.get(head) {
            arena.look_ahead(&self.queue[head..], &self.nodes);
            let scan = self.scan(slot, arena.adjacent(slot));
            debug_assert_eq!(scan.meeting, None, "the matching is maximum");
            head += 1;
        }

        let mut ears = Ears {
            forest: &self,
            placed: memory::filled(self.nodes.len(), false)?,
            along: memory::filled(self.nodes.len(), NONE)?,
            pending: Vec::new(),
        };
        for &even in &self.queue {
            // Each pair of a tree has one vertex that was even from the start, and one that was odd at first.
            let node = self.node(even);
            if node.label() == Label::Even && node.mate != NONE && !ears.placed[even as usize] {
                ears.place_from(node.mate);
            }
        }
        for &even in &self.queue {
            let mate = self.mate(even);
            if mate != NONE {
                debug_assert_ne!(ears.along[mate as usize], NONE);
                pointers[even as usize] = ears.along[mate as usize];
            }
        }
        Ok(())
    }
}

/// An edge of an ear that is no pair. Going along the ear, `near` comes first.
struct Step {
    near: u32,
    far: u32,
}

/// An ear decomposition in the making.
struct Ears<'a> {
    forest: &'a Forest,
    placed: Vec<bool>,
    /// Each placed vertex's neighbour on its ear, other than its mate.
    along: Vec<u32>,
    /// Even vertices from which the ear in hand goes on towards the root.
    pending: Vec<u32>,
}

impl Ears<'_> {
    /// Places the pair of `first`, an `Odd` or `Bridged` vertex, and in a blossom the rest of its ear.
    #[inline(always)]
    fn place_from(&mut self, first: u32) {
        let node = self.forest.node(first);
        self.record(first, node.parent());
        if node.label() == Label::Odd {
            self.place_pair(first, node.mate);
            return;
        }
        self.pending.push(first);
        while let Some(slot) = self.pending.pop() {
            let mate = self.forest.mate(slot);
            if mate == NONE || self.placed[slot as usize] {
                continue;
            }
            self.place_pair(slot, mate);
            let Step { near, far } = match self.forest.node(slot).label() {
                Label::Even => Step {
                    near: mate,
                    far: self.forest.node(mate).parent(),
                },
                _ => self.end_of_way_down(slot),
            };
            self.record(near, far);
            self.pending.extend([far, near]);
        }
    }

    fn place_pair(&mut self, a: u32, b: u32) {
        self.placed[a as usize] = true;
        self.placed[b as usize] = true;
    }

    /// Records an edge at both its ends. An end that lies on an earlier ear keeps its record from that one.
    fn record(&mut self, a: u32, b: u32) {
        for (end, other) in [(a, b), (b, a)] {
            if self.along[end as usize] == NONE {
                self.along[end as usize] = other;
            }
        }
    }

    /// Where the path of a bridged vertex stops going down the tree: at its bridge, or at a placed vertex before it.
    fn end_of_way_down(&self, bridged: u32) -> Step {
        debug_assert_eq!(self.forest.node(bridged).label(), Label::Bridged);
        let bridge = self.forest.bridges[bridged as usize];
        let mut below = bridge.below;
        while below != NONE {
            if self.placed[below as usize] {
                return Step {
                    near: self.forest.node(below).parent(),
                    far: below,
                };
            }
            below = self.forest.bridges[below as usize].below;
        }
        Step {
            near: bridge.near,
            far: bridge.far,
        }
    }
}
