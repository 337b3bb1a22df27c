//! A nearly maximum matching of a board, on bitboards, after Karp and Sipser, "Maximum matching in sparse random
//! graphs" (1981).
//!
//! Many regular boards are all but solved by taking their cells in row order, so that is tried first.
//!
//! A cell with one free neighbour is *forced*: it can take that neighbour without loss. Each round finds and matches
//! all such cells at once, a vector of cells a step. When few are left, rounds of *guesses* alternate with them, and a
//! last pass makes the matching maximal. Rounds are capped, so the time is O(cells / 64).
//!
//! Invariant: each open cell is free or in exactly one pair, and the pairs made before the first guess belong to a
//! maximum matching.
//!
//! All that a round calls is always inlined, so that it is compiled once for each level of vector instructions.

#![allow(
    clippy::needless_range_loop,
    reason = "over slices of one known length, a plain range lets the compiler drop the bounds checks"
)]

use fearless_simd::dispatch;

use super::dominoes::Dominoes;
use super::plane::Plane;
use crate::{Arena, Board, Control, Result};

/// A round reads the whole board, and a long corridor would ask for one for each of its pairs.
const MOST_FORCED_ROUNDS: usize = 64;
/// Later rounds of guesses find little left to match, and still read the whole board.
const MOST_GUESSES: usize = 6;
/// Guesses force further cells. Matching those before guessing again leaves fewer cells stranded.
const FORCED_ROUNDS_A_GUESS: usize = 3;
/// A round that matches less than one pair in this many words costs more than it saves.
const WORDS_A_PAIR: usize = 64;
/// Plain row order is kept if it strands no more than one cell in this many, which the rounds would hardly better. On
/// other boards it passes that within a few rows, and so costs next to nothing.
const CELLS_A_STRANDED_ONE: usize = 1 << 14;

/// A maximal matching of the board.
pub(super) fn match_greedily(board: &Board, control: &Control) -> Result<Dominoes> {
    let mut dominoes = Dominoes::none(board)?;
    let most_stranded = 1 + board.vertex_count() / CELLS_A_STRANDED_ONE;
    if dominoes.fit_in_row_order(board.stride(), most_stranded) {
        // No pair is known to be forced.
        dominoes.core.words_mut().copy_from_slice(board.words());
    } else {
        dominoes.undo_all(board);
        let mut rounds = Rounds {
            stride: board.stride() as isize,
            dominoes,
            choosers: Plane::empty(board)?,
            fresh: Plane::empty(board)?,
        };
        dispatch!(control.level(), _simd => rounds.run(control))?;
        dominoes = rounds.dominoes;
        dominoes.fit_in_row_order(board.stride(), usize::MAX);
    }
    debug_assert_eq!(dominoes.cell_count(), board.vertex_count());
    Ok(dominoes)
}

#[derive(Clone, Copy)]
enum Axis {
    Horizontal,
    Vertical,
}

struct Rounds {
    stride: isize,
    dominoes: Dominoes,
    /// The cells that take a neighbour in this round. Along each axis, each has at most one free neighbour.
    choosers: Plane,
    /// The first cells of the pairs being made.
    fresh: Plane,
}

impl Rounds {
    #[inline(always)]
    fn run(&mut self, control: &Control) -> Result<()> {
        let too_few_pairs = self.fresh.words().len() / WORDS_A_PAIR;
        for _ in 0..MOST_FORCED_ROUNDS {
            control.check()?;
            self.choose_forced();
            if self.pair_choosers() <= too_few_pairs {
                break;
            }
        }
        self.dominoes
            .core
            .words_mut()
            .copy_from_slice(self.dominoes.free.words());
        for _ in 0..MOST_GUESSES {
            control.check()?;
            self.choose_corners();
            let mut made = self.pair_choosers();
            for _ in 0..FORCED_ROUNDS_A_GUESS {
                self.choose_forced();
                made += self.pair_choosers();
            }
            if made <= too_few_pairs {
                break;
            }
        }
        Ok(())
    }

    /// The choosers become the free cells that have at most one free neighbour.
    #[inline(always)]
    fn choose_forced(&mut self) {
        let free = self.dominoes.free.words();
        let free_above = self.dominoes.free.shifted(-self.stride);
        let free_below = self.dominoes.free.shifted(self.stride);
        let free_left = self.dominoes.free.shifted(-1);
        let free_right = self.dominoes.free.shifted(1);
        let choosers = &mut self.choosers.words_mut()[..free.len()];
        for i in 0..free.len() {
            let above = free_above.word(i);
            let below = free_below.word(i);
            let left = free_left.word(i);
            let right = free_right.word(i);
            let at_least_two = (above & below) | (left & right) | ((above | below) & (left | right));
            choosers[i] = free[i] & !at_least_two;
        }
    }

    /// The choosers become the free cells that have no free neighbour above or to the left. These are the guesses.
    #[inline(always)]
    fn choose_corners(&mut self) {
        let free = self.dominoes.free.words();
        let free_above = self.dominoes.free.shifted(-self.stride);
        let free_left = self.dominoes.free.shifted(-1);
        let choosers = &mut self.choosers.words_mut()[..free.len()];
        for i in 0..free.len() {
            choosers[i] = free[i] & !free_above.word(i) & !free_left.word(i);
        }
    }

    /// Gives each chooser a free neighbour, beside it if it can. Returns the number of pairs made.
    #[inline(always)]
    fn pair_choosers(&mut self) -> usize {
        let horizontal = self.pair_along(Axis::Horizontal);
        let vertical = self.pair_along(Axis::Vertical);
        horizontal + vertical
    }

    /// Gives each chooser its free neighbour along one axis. Returns the number of pairs made.
    #[inline(always)]
    fn pair_along(&mut self, axis: Axis) -> usize {
        let step = match axis {
            Axis::Horizontal => 1,
            Axis::Vertical => self.stride,
        };
        let len = self.dominoes.free.words().len();
        self.find_fresh_pairs(step);
        let firsts = &self.fresh.words()[..len];
        let seconds = self.fresh.shifted(-step);

        let free = &mut self.dominoes.free.words_mut()[..len];
        for i in 0..len {
            debug_assert_eq!(firsts[i] & seconds.word(i), 0, "no cell is in two pairs");
            free[i] &= !(firsts[i] | seconds.word(i));
        }

        let halves = match axis {
            Axis::Horizontal => &mut self.dominoes.left_halves,
            Axis::Vertical => &mut self.dominoes.upper_halves,
        };
        let halves = &mut halves.words_mut()[..len];
        let mut made = 0;
        for i in 0..len {
            made += firsts[i].count_ones() as usize;
            halves[i] |= firsts[i];
        }
        made
    }

    /// Finds the free cells that pair with the one `step` slots on, because either of the two chooses. Where two
    /// choosers want the cell between them, the first gets it.
    #[inline(always)]
    fn find_fresh_pairs(&mut self, step: isize) {
        let free = self.dominoes.free.words();
        let next_is_free = self.dominoes.free.shifted(step);
        let chooses = &self.choosers.words()[..free.len()];
        let next_chooses = self.choosers.shifted(step);
        let previous_chooses = self.choosers.shifted(-step);
        let fresh = &mut self.fresh.words_mut()[..free.len()];
        for i in 0..free.len() {
            let chosen_by_next = next_chooses.word(i) & !previous_chooses.word(i);
            fresh[i] = free[i] & next_is_free.word(i) & (chooses[i] | chosen_by_next);
        }
    }
}
