//! The guaranteed method: phases that each flip a maximal set of disjoint shortest augmenting paths.
//!
//! After such a phase the shortest path is longer than before, so there are O(√n) phases (Hopcroft and Karp, 1973). A
//! phase has three steps, each O(m log n):
//!
//! 1. Grow the forest by the [`lengths`] of its paths, until two trees meet.
//! 2. Keep the edges that a shortest path may use, and contract the blossoms that are complete. In this *tight* graph
//!    every augmenting path is a shortest one, so a depth-first search for [`disjoint`] paths will do.
//! 3. Lead each path through the blossoms that it crosses.
//!
//! The method is that of Gabow, "The weighted matching approach to maximum cardinality matching" (2017). Its bound is
//! that of Micali and Vazirani, but for the logarithm that union-find by path halving and sorted lists cost here.

mod disjoint;
mod lengths;

use self::lengths::Lengths;
use super::Forest;
use crate::graph::{NONE, Slots};
use crate::{Control, Graph, Result, memory};

impl Forest {
    /// Makes the matching maximum, in O(√n · m log n). It leaves no labels.
    pub(in crate::matching) fn augment_by_shortest_paths(&mut self, graph: &Graph, control: &Control) -> Result<()> {
        let mut last_length = 0;
        loop {
            self.clear();
            let Some(lengths) = Lengths::find(self, graph, control)? else {
                self.clear();
                return Ok(());
            };
            debug_assert!(
                lengths.of_shortest_path() > last_length,
                "each phase took a maximal set"
            );
            last_length = lengths.of_shortest_path();
            self.flip_shortest_paths(graph, &lengths, control)?;
        }
    }

    /// Steps 2 and 3. In the tight graph, a blossom goes by the number of its base.
    fn flip_shortest_paths(&mut self, graph: &Graph, lengths: &Lengths, control: &Control) -> Result<()> {
        let count = graph.slot_count();
        let mut edges = Vec::new();
        for (a, b) in graph.edges() {
            let edge = [a as u32, b as u32];
            if lengths.is_tight(self, edge) {
                memory::push(&mut edges, edge)?;
            }
        }
        let contract = |&[a, b]: &[u32; 2]| (lengths.blossom(a) as usize, lengths.blossom(b) as usize);
        let tight = Graph::from_edges(count, edges.iter().map(contract))?;
        // Any vertex but a base has no edge there, and its mate is in the same blossom.
        let is_base = |slot: u32| lengths.blossom(slot) == slot;
        let mut contracted = Forest::new(count, |slot| if is_base(slot) { self.mate(slot) } else { NONE })?;
        contracted.flip_disjoint_paths(&tight, control)?;

        // With the old pairs between the blossoms undone, a flip from within a blossom stops at its base.
        let mut is_waiting = memory::filled(count, false)?;
        for base in graph.slots().filter(|&slot| is_base(slot)) {
            if contracted.mate(base) != self.mate(base) {
                self.node_mut(base).mate = NONE;
                is_waiting[base as usize] = true;
            }
        }
        for [a, b] in edges {
            let blossom_of_a = lengths.blossom(a);
            let blossom_of_b = lengths.blossom(b);
            if is_waiting[blossom_of_a as usize] && contracted.mate(blossom_of_a) == blossom_of_b {
                is_waiting[blossom_of_a as usize] = false;
                is_waiting[blossom_of_b as usize] = false;
                self.flip(a, b);
            }
        }
        debug_assert!(!is_waiting.contains(&true));
        Ok(())
    }
}
