//! A forest that is given an edge at a time, and its maximum matching. O(n).
//!
//! Invariant: each vertex knows its degree and the XOR of its neighbours, so a leaf knows its neighbour without a list.

use crate::graph::NONE;
use crate::{Result, memory};

/// How many leaves ahead to prefetch: the steps are short, so a cache miss lasts many.
const AHEAD: usize = 16;

#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Ends {
    degree: u32,
    neighbours: u32,
}

pub(super) struct Chosen(Vec<Ends>);

impl Chosen {
    pub fn new(vertices: usize) -> Result<Self> {
        Ok(Self(memory::zeroed(vertices)?))
    }

    /// Adds an edge that closes no cycle.
    #[inline]
    pub fn add(&mut self, a: u32, b: u32) {
        for (end, other) in [(a, b), (b, a)] {
            let ends = &mut self.0[end as usize];
            ends.degree += 1;
            ends.neighbours ^= other;
        }
    }

    /// Takes the forest apart from its leaves, and pairs each with its neighbour if both are free. `mates` starts with
    /// no pairs, and `leaves` is scratch space.
    pub fn match_leaves(mut self, mates: &mut [u32], mut leaves: Vec<u32>) {
        leaves.extend((0..mates.len() as u32).filter(|&vertex| self.0[vertex as usize].degree == 1));
        let mut head = 0;
        while let Some(&leaf) = leaves.get(head) {
            if let Some(&ahead) = leaves.get(head + AHEAD) {
                let parent = self.0[ahead as usize].neighbours as usize;
                memory::prefetch(&self.0, parent);
                memory::prefetch(mates, parent);
            }
            head += 1;
            // The last vertex of a tree has lost its edge to the last but one.
            if self.0[leaf as usize].degree == 0 {
                continue;
            }
            let parent = self.0[leaf as usize].neighbours;
            self.0[leaf as usize].degree = 0;
            let above = &mut self.0[parent as usize];
            above.degree -= 1;
            above.neighbours ^= leaf;
            if above.degree == 1 {
                leaves.push(parent);
            }
            if mates[leaf as usize] == NONE && mates[parent as usize] == NONE {
                mates[leaf as usize] = parent;
                mates[parent as usize] = leaf;
            }
        }
        debug_assert!(self.0.iter().all(|ends| ends.degree == 0), "there was no cycle");
    }
}
