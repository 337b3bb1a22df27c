//! Push-relabel for bipartite matching: the method that the board solver and the graph solver share, and its budget.
//! Each solver has its own inner loops.
//!
//! In a phase, the free vertices of one side are the *targets*, and those of the other side are the *tokens*.
//!
//! 1. A breadth-first *search* from the targets gives a *height* to each vertex of their side that has an alternating
//!    path to one: the shorter the path, the higher. A vertex without a height is *out of play*.
//! 2. The tokens *climb*. In a *push*, a token takes its highest neighbour, which sinks to just below the second
//!    highest, and that neighbour's old mate becomes the token. A token ends when it takes a target, which makes the
//!    matching larger, or when it has no neighbour in play.
//! 3. The sides swap roles, until one has no free vertex left in play.
//!
//! Invariant: no augmenting path passes through a vertex that a search missed, then or later. So a search enters only
//! what the one before it reached, and the region in play shrinks from both sides at no cost.
//!
//! A phase takes time linear in that region, unless its [`Budget`] has grown. There may be a phase for each augmenting
//! path, so each solver stops when its [`Allowance`](super::allowance::Allowance) is spent.
//!
//! The method is that of Goldberg and Tarjan, "A new approach to the maximum-flow problem" (1988), with the double
//! pushes and periodic global relabelling of Kaya, Langguth, Manne and Uçar, "Push-relabel based algorithms for the
//! maximum transversal problem" (2013).

/// A search does this many times the work of the climb after it. With longer climbs, the tokens would wander on stale
/// heights. With shorter ones, the searches would take most of the time.
const SEARCH_TO_CLIMB: usize = 4;

/// How long the tokens may climb before the next search.
pub(super) struct Budget {
    /// Doubles with each phase in a row in which no token reached a target. Some token always does in the end, so
    /// this guarantees progress.
    patience: usize,
}

impl Budget {
    pub fn new() -> Self {
        Self { patience: 1 }
    }

    /// The work allowed after a search that did so much, in the same unit.
    pub fn for_climb(&self, searched: usize) -> usize {
        searched.div_ceil(SEARCH_TO_CLIMB).saturating_mul(self.patience)
    }

    /// Takes note of how many targets the tokens reached.
    pub fn end_phase(&mut self, targets_reached: usize) {
        if targets_reached > 0 {
            self.patience = 1;
        } else {
            self.patience = self.patience.saturating_mul(2);
        }
    }
}
