//! Carries matchings between a graph's old numbers and its new ones. O(n).

use crate::graph::NONE;
use crate::matching::GraphMatching;
use crate::{Graph, Result, memory};

/// A graph with new vertex numbers, and the way back.
pub(in crate::matching::general) struct Renumbered {
    pub graph: Graph,
    /// The old number of each new one.
    pub(super) old: Vec<u32>,
    /// The new number of each old one.
    pub(super) new: Vec<u32>,
}

impl Renumbered {
    /// Mates in the old numbering as mates in the new.
    pub fn carry_in(&self, mates: &[u32]) -> Result<Vec<u32>> {
        let old_mate = |vertex: usize| mates[self.old[vertex] as usize];
        memory::from_fn(mates.len(), |vertex| translate(old_mate(vertex), &self.new))
    }

    /// An answer in the new numbering as one in the old.
    pub fn carry_out(self, mut found: GraphMatching) -> Result<GraphMatching> {
        let Self { graph, old, new } = self;
        // This makes room for the answer.
        drop(graph);
        // In two steps, since the first reads `old` nearly in order, and the second then has one cache miss a vertex.
        memory::update(&mut found.mates, |_, mate| translate(mate, &old));
        let mut mates = old;
        memory::update(&mut mates, |vertex, _| found.mates[new[vertex] as usize]);
        let classes = memory::from_fn(new.len(), |vertex| found.classes[new[vertex] as usize])?;
        Ok(GraphMatching { mates, classes })
    }
}

/// A mate under other `numbers`. `NONE` lies beyond them, and stays `NONE`.
#[inline]
fn translate(mate: u32, numbers: &[u32]) -> u32 {
    numbers.get(mate as usize).copied().unwrap_or(NONE)
}
