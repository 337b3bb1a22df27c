//! The sign sum, which adds up all draws of 17 to 32 teams where there are no rules, and how its terms are numbered.
//!
//! Let f₀(v) = x_v and f_{r+1}(v) = f_r(v) · Σ_u P(v, u) · f_r(u). In f₅(v), the coefficient of the product of all x is
//! v's title chance summed over all draws. It is extracted as the mean of f₅(v) · Πx over all signs x, with the last
//! team's fixed at +1, as in Glynn's formula ("The permanent of a square matrix", 2010). Byes lose to everyone, so only
//! the sum of their signs matters. With b byes there are (b + 1) · 2ⁿ⁻¹ terms, at O(n²) each and in constant memory.
//!
//! Invariant: term k · 2ⁿ⁻¹ + m has k byes at −1, and team i at −1 if bit i of m is set. Saved parts depend on this
//! numbering.
//!
//! Terms are grouped into blocks, blocks into units, and units into parts. A unit is summed by
//! [`count_kernel`](super::count_kernel) or [`odds_kernel`](super::odds_kernel).

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use crate::{Control, Result};

/// The places in a bracket of five rounds.
pub(super) const PLACES: usize = 32;
/// The terms in a block differ in the signs of the first five teams, and go through a kernel side by side.
pub(super) const BLOCK: usize = 32;
/// The terms in a unit, which is the grain of threads and of parts.
const UNIT: usize = 1 << 16;
pub(super) const BLOCKS_A_UNIT: usize = UNIT / BLOCK;
/// The units that are evaluated side by side: enough to keep many threads busy, and few enough to hold their sums.
const WAVE: usize = 1024;

/// The sum for one size of field.
pub(super) struct SignSum {
    teams: usize,
    byes: u32,
}

/// A run of terms with the same byes' signs.
#[derive(Clone, Copy)]
pub(super) struct Unit {
    /// The sign bits of the first term.
    pub first: u32,
    /// The sum of the byes' signs.
    pub bye_signs: i16,
}

impl Unit {
    /// The sign bits of the first term of each block.
    pub fn blocks(self) -> impl Iterator<Item = u32> {
        (0..UNIT as u32).step_by(BLOCK).map(move |offset| self.first + offset)
    }
}

/// One of `count` equal runs of units, numbered from 0.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub index: usize,
    pub count: usize,
}

impl Part {
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// This part's share of the numbers below `units`.
    fn among(self, units: usize) -> std::ops::Range<usize> {
        debug_assert!(self.index < self.count);
        let start_of = |index: usize| (index as u128 * units as u128 / self.count as u128) as usize;
        start_of(self.index)..start_of(self.index + 1)
    }
}

/// Evaluates one part of so many `units` in parallel, and hands `take` the number and the sums of each, in order.
pub(super) fn for_each_unit<T: Send>(
    units: usize,
    part: Part,
    control: &Control,
    evaluate: impl Fn(usize) -> T + Sync,
    mut take: impl FnMut(usize, T),
) -> Result<()> {
    let numbers = part.among(units);
    let begun = AtomicUsize::new(0);
    let evaluate_number = |number: usize| {
        control.report("adding up", begun.fetch_add(1, Relaxed), numbers.len());
        control.check()?;
        Ok(evaluate(number))
    };
    for start in numbers.clone().step_by(WAVE) {
        let wave = start..numbers.end.min(start + WAVE);
        let results: Result<Vec<T>> = wave.clone().into_par_iter().map(evaluate_number).collect();
        for (number, sums) in wave.zip(results?) {
            take(number, sums);
        }
    }
    Ok(())
}

/// The sign of `team` in the term with these bits. It is arithmetic so that the kernels do not branch.
#[inline(always)]
pub(super) fn sign(bits: u32, team: usize) -> i16 {
    1 - 2 * (bits >> team & 1) as i16
}

/// The product of all the teams' signs.
#[inline(always)]
pub(super) fn parity(bits: u32) -> i16 {
    sign(bits.count_ones(), 0)
}

/// The binomial coefficient.
fn choose(n: u32, k: u32) -> u32 {
    let mut ways = 1;
    for chosen in 0..k {
        ways = ways * (n - chosen) / (chosen + 1);
    }
    ways
}

impl SignSum {
    /// For 17 to 32 teams.
    pub fn new(teams: usize) -> Self {
        debug_assert!(PLACES / 2 < teams && teams <= PLACES);
        Self {
            teams,
            byes: (PLACES - teams) as u32,
        }
    }

    /// The sum counts each draw this often: once for each choice of signs, and each order of the byes.
    pub fn divisor(&self) -> i128 {
        let bye_orders: i128 = (1..=i128::from(self.byes)).product();
        bye_orders << (PLACES - 1)
    }

    /// The number of draws: the ways to fill the places, over the ways to swap the sides of matches.
    pub fn draws(&self) -> f64 {
        let team_orders: f64 = (1..=self.teams).map(|factor| factor as f64).product();
        let bye_places = choose(PLACES as u32 / 2, self.byes) << self.byes;
        let swaps = 1u32 << (PLACES - 1);
        team_orders * f64::from(bye_places) / f64::from(swaps)
    }

    pub fn units(&self) -> usize {
        self.units_a_bye_sum() * (self.byes as usize + 1)
    }

    /// How many units it takes to go through all the teams' signs once.
    fn units_a_bye_sum(&self) -> usize {
        1 << (self.teams - 1 - UNIT.ilog2() as usize)
    }

    /// How many byes are at −1 in the unit with this number.
    fn negative_byes(&self, number: usize) -> u32 {
        (number / self.units_a_bye_sum()) as u32
    }

    pub fn unit(&self, number: usize) -> Unit {
        Unit {
            first: (number % self.units_a_bye_sum() * UNIT) as u32,
            bye_signs: self.byes as i16 - 2 * self.negative_byes(number) as i16,
        }
    }

    /// The choices of the byes' signs that a unit stands for, times the product of those signs.
    pub fn weight(&self, number: usize) -> i32 {
        let negative = self.negative_byes(number);
        let choices = choose(self.byes, negative) as i32;
        if negative.is_multiple_of(2) { choices } else { -choices }
    }
}
