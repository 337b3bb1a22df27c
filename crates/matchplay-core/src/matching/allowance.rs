//! Counted work. It decides when one method hands over to the next, so that this is the same on every machine.

use crate::graph::Slots;

/// How many more *steps* a method may take. A step is a look at a vertex, or along an edge.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    steps: usize,
}

/// The fast methods get this many passes over any graph. That is several times what the families of the benchmark need.
const LEAST_PASSES: usize = 128;
/// On a large graph they get √n passes divided by this, which is a small part of the bound of the method behind them.
const ROOTS_A_PASS: usize = 8;

impl Allowance {
    pub const UNLIMITED: Self = Self::new(usize::MAX);

    pub const fn new(steps: usize) -> Self {
        Self { steps }
    }

    /// What the fast methods may spend before the guaranteed one takes over: O(√n) passes.
    pub fn for_fast_methods(arena: &impl Slots) -> Self {
        let passes = LEAST_PASSES + arena.slot_count().isqrt() / ROOTS_A_PASS;
        Self::new(passes.saturating_mul(arena.steps_a_pass()))
    }

    #[inline]
    pub fn earn(&mut self, steps: usize) {
        self.steps = self.steps.saturating_add(steps);
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) {
        self.steps = self.steps.saturating_sub(steps);
    }

    pub fn left(self) -> usize {
        self.steps
    }

    #[inline]
    pub fn is_spent(self) -> bool {
        self.steps == 0
    }
}
