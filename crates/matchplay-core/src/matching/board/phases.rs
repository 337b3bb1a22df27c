//! Push-relabel on the grid: the searches and climbs of each phase, run in bands.
//!
//! [`push_relabel`](crate::matching::push_relabel) gives the method, with its words, invariant, complexity and papers.
//! The two sides are the colours of a chessboard.

use std::mem::swap;
use std::ops::Range;

use fearless_simd::dispatch;

use super::bands::{Band, Bands};
use super::grid::{FREE, LINK, NEIGHBOURS, STEP, SUMMIT, UNSEEN, Window};
use crate::matching::allowance::Allowance;
use crate::matching::push_relabel::Budget;
use crate::{Control, Result, bits};

/// The fewest steps that the bands take at a time: one step would not pay for handing out the work.
const FEWEST_STEPS: usize = 2;
/// Even bands run ahead of odd ones, which makes paths look longer by up to the steps taken at a time. To keep that in
/// proportion, a search takes one step at a time for each this many levels behind it.
const LEVELS_A_STEP: usize = 4;

pub(super) struct Solver<'a> {
    cells: &'a mut [u32],
    /// The cells that the search has reached, and not yet given a height.
    frontier: Bands,
    control: &'a Control,
}

impl<'a> Solver<'a> {
    pub fn new(cells: &'a mut [u32], stride: usize, control: &'a Control) -> Self {
        Self {
            frontier: Bands::new(cells.len(), stride),
            cells,
            control,
        }
    }

    /// Makes the matching maximum, given the free cells of each colour. Returns false if the allowance ran out first.
    pub fn augment(&mut self, mut targets: Bands, mut tokens: Bands, mut allowance: Allowance) -> Result<bool> {
        let most_paths = targets.len().min(tokens.len());
        let mut budget = Budget::new();
        while !targets.is_empty() && !tokens.is_empty() {
            if allowance.is_spent() {
                return Ok(false);
            }
            let paths_left = targets.len().min(tokens.len());
            self.control.report("matching", most_paths - paths_left, most_paths);
            self.frontier.copy_from(&targets);
            let reached = self.search()?;
            let pushes = self.climb(&mut tokens, budget.for_climb(reached).min(allowance.left()))?;
            allowance.spend((reached + pushes).saturating_mul(1 + NEIGHBOURS));

            let targets_before = targets.len();
            targets.refill(self.cells, keep_free_targets);
            budget.end_phase(targets_before - targets.len());
            swap(&mut targets, &mut tokens);
        }
        Ok(true)
    }

    /// Makes all free cells the frontier, and lets a search claim every matched cell. Returns how many are free.
    pub fn restart_from_free_cells(&mut self) -> usize {
        debug_assert!(self.frontier.is_empty());
        let level = self.control.level();
        self.frontier.refill(
            self.cells,
            |first, cells, slots| dispatch!(level, _simd => reset_and_list_free(first, cells, slots)),
        );
        self.frontier.len()
    }

    /// Gives heights to all that the frontier reaches, and returns how many cells that is.
    pub fn search(&mut self) -> Result<usize> {
        let mut depth = 0;
        let mut reached = 0;
        while !self.frontier.is_empty() {
            self.control.check()?;
            let steps = (depth / LEVELS_A_STEP).clamp(FEWEST_STEPS, self.frontier.most_steps());
            reached += self.frontier.advance(self.cells, steps, |window, band| {
                search_band(window, band, depth..depth + steps)
            });
            depth += steps;
        }
        Ok(reached)
    }

    /// Pushes tokens until none is left or about `budget` pushes are made. Returns how many it made.
    fn climb(&mut self, tokens: &mut Bands, budget: usize) -> Result<usize> {
        let mut pushes = 0;
        while !tokens.is_empty() {
            self.control.check()?;
            let affordable_steps = (budget - pushes) / tokens.len();
            let steps = affordable_steps.clamp(FEWEST_STEPS, tokens.most_steps());
            pushes += tokens.advance(self.cells, steps, |window, band| climb_band(window, band, steps));
            if pushes >= budget {
                break;
            }
        }
        Ok(pushes)
    }
}

/// Takes one band's part of the frontier through the levels at these depths. Returns how many cells got a height.
fn search_band(window: &mut Window, band: &mut Band, depths: Range<usize>) -> usize {
    let mut len = band.slots.len();
    prefix(&mut band.level, len).copy_from_slice(&band.slots);
    let mut visited = 0;
    for depth in depths {
        visited += len;
        let height = SUMMIT.saturating_sub((depth as u32).saturating_mul(STEP));
        let room = prefix(&mut band.next_level, NEIGHBOURS * len);
        len = window.spread(&band.level[..len], height, room);
        swap(&mut band.level, &mut band.next_level);
    }
    band.slots.clear();
    band.slots.extend_from_slice(&band.level[..len]);
    visited
}

/// The first `len` items of a buffer that never shrinks, so that it is seldom filled with zeros.
fn prefix(buffer: &mut Vec<u32>, len: usize) -> &mut [u32] {
    if buffer.len() < len {
        buffer.resize(len, 0);
    }
    &mut buffer[..len]
}

/// Pushes each of one band's tokens `steps` times, or until it ends. Returns the number of pushes.
fn climb_band(window: &mut Window, band: &mut Band, steps: usize) -> usize {
    let mut pushes = 0;
    for _ in 0..steps {
        pushes += band.slots.len();
        window.push(&mut band.slots);
    }
    pushes
}

/// Keeps the targets that no token reached, among `cells`, which start at slot `first`. They are the next tokens and
/// have no mate for a search to go on to, so they lose their height.
fn keep_free_targets(first: usize, cells: &mut [u32], targets: &mut Vec<u32>) {
    targets.retain(|&slot| {
        let word = &mut cells[slot as usize - first];
        let still_free = *word & LINK == FREE;
        if still_free {
            *word = FREE;
        }
        still_free
    });
}

/// Makes the matched `cells` unseen, takes the height from the others, and lists the free ones in `slots`. The cells
/// start at slot `first`.
#[inline(always)]
fn reset_and_list_free(first: usize, cells: &mut [u32], slots: &mut Vec<u32>) {
    // The free cells of a block are collected in a mask without branches, so that the inner loop becomes vector code.
    const BLOCK: usize = u32::BITS as usize;
    for (index, block) in cells.chunks_mut(BLOCK).enumerate() {
        let mut free = 0u32;
        for (bit, word) in block.iter_mut().enumerate() {
            let link = *word & LINK;
            let is_matched = link > FREE;
            free |= u32::from(link == FREE) << bit;
            *word = if is_matched { UNSEEN | link } else { link };
        }
        for slot in bits::ones_from(first + BLOCK * index, u64::from(free)) {
            slots.push(slot as u32);
        }
    }
}
