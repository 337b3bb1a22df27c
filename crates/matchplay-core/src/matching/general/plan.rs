//! When each method gets its turn on a graph. No plan gives a wrong answer, so tests try others.

use super::reduce::Kernel;
use crate::Graph;
use crate::graph::Slots;
use crate::matching::allowance::Allowance;

/// A smaller graph is solved before another thread could wake.
const FEWEST_STEPS_FOR_THREADS: usize = 1 << 16;
/// A short trial of the blossom search may regrow one pair for this many vertices. Those families that suit it need
/// fewer.
const VERTICES_A_REGROWN_PAIR: usize = 4;
/// A long trial may regrow this many pairs for each vertex, which takes about as long as push-relabel on the cover.
const REGROWN_PAIRS_A_VERTEX: usize = 3;
/// Folding pays if one vertex of the kernel in this many has degree 2. With fewer, it removes too little.
const VERTICES_A_FOLD: usize = 7;

#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    /// Folding is worth it if one vertex of the kernel in this many has degree 2. With 0, it never is.
    pub vertices_a_fold: usize,
    /// The pairs that the blossom search may regrow before a dearer method is tried.
    pub short_trial: usize,
    /// The same before the double cover.
    pub long_trial: usize,
    /// What push-relabel and the blossom search may spend in all.
    pub allowance: Allowance,
}

impl Plan {
    pub fn for_graph(graph: &Graph) -> Self {
        let count = graph.slot_count();
        Self {
            vertices_a_fold: VERTICES_A_FOLD,
            short_trial: count / VERTICES_A_REGROWN_PAIR,
            long_trial: count.saturating_mul(REGROWN_PAIRS_A_VERTEX),
            allowance: Allowance::for_fast_methods(graph),
        }
    }

    /// The plan for what folding has left, which has nothing more to fold.
    pub fn after_folding(self, folded: &Graph) -> Self {
        Self {
            vertices_a_fold: 0,
            allowance: self.allowance,
            ..Self::for_graph(folded)
        }
    }

    pub fn is_worth_threads(graph: &Graph) -> bool {
        graph.steps_a_pass() >= FEWEST_STEPS_FOR_THREADS
    }

    pub fn is_worth_folding(&self, kernel: &Kernel) -> bool {
        self.vertices_a_fold.saturating_mul(kernel.of_degree_two) > kernel.size
    }
}
