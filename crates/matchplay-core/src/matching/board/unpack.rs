//! Turns the greedy matching, which is held as bitboards, into what push-relabel starts from. O(cells).

use std::ops::Range;

use fearless_simd::dispatch;
use rayon::prelude::*;

use super::bands::Bands;
use super::dominoes::Dominoes;
use super::grid::{FORWARD_BIT, FREE, MATCHED_BIT, UNSEEN, VERTICAL_BIT};
use crate::graph::Slots;
use crate::{Board, Control, Result, bits, memory};

/// Bitboard words that one thread unpacks at a time. Their cells fill a huge page.
const WORDS_A_JOB: usize = 1 << 13;

/// A colour of the chessboard: the parity of a slot.
#[derive(Clone, Copy)]
pub(super) enum Colour {
    Even,
    Odd,
}

/// A word for each slot. The first search starts from even slots, so it may claim the core's odd ones.
pub(super) fn cells(board: &Board, dominoes: &Dominoes, control: &Control) -> Result<Vec<u32>> {
    let mut cells = memory::zeroed(64 * board.words().len())?;
    let level = control.level();
    cells
        .par_chunks_mut(64 * WORDS_A_JOB)
        .enumerate()
        .for_each(|(job, cells)| dispatch!(level, _simd => unpack_words(board, dominoes, job * WORDS_A_JOB, cells)));
    cells.truncate(board.slot_count());
    Ok(cells)
}

/// Fills `cells` from the bitboards, starting at their word `first`.
#[inline(always)]
fn unpack_words(board: &Board, dominoes: &Dominoes, first: usize, cells: &mut [u32]) {
    // A free cell's link is that one bit, so it can share a plane with the cells whose mate lies forward.
    const _: () = assert!(FREE == FORWARD_BIT);
    let lower_halves = dominoes.upper_halves.shifted(-(board.stride() as isize));
    for (i, block) in (first..).zip(cells.chunks_exact_mut(64)) {
        let free = dominoes.free.words()[i];
        let upper_halves = dominoes.upper_halves.words()[i];
        // A plane for each of a word's four lowest bits.
        let forward = free | dominoes.left_halves.words()[i] | upper_halves;
        let vertical = upper_halves | lower_halves.word(i);
        let matched = board.words()[i] & !free;
        let unseen = dominoes.core.words()[i] & !free & bits::ODD;
        // By halves, so that a plane is as wide as a cell's word and the inner loop becomes vector code.
        for (half, block) in block.chunks_exact_mut(32).enumerate() {
            for (bit, word) in block.iter_mut().enumerate() {
                let if_in = |plane: u64, value: u32| {
                    let half_plane = (plane >> (32 * half)) as u32;
                    if half_plane & (1 << bit) != 0 { value } else { 0 }
                };
                *word = if_in(forward, FORWARD_BIT)
                    | if_in(vertical, VERTICAL_BIT)
                    | if_in(matched, MATCHED_BIT)
                    | if_in(unseen, UNSEEN);
            }
        }
    }
}

/// The free cells of one colour that have a neighbour in the core. No augmenting path starts at any other.
pub(super) fn contenders(board: &Board, dominoes: &Dominoes, colour: Colour, cells: &mut [u32]) -> Bands {
    let mut contenders = Bands::new(board.slot_count(), board.stride());
    contenders.refill(cells, |first, cells, slots| {
        list_contenders(board, dominoes, colour, first..first + cells.len(), slots);
    });
    contenders
}

/// Appends the contenders within a range of slots.
fn list_contenders(board: &Board, dominoes: &Dominoes, colour: Colour, range: Range<usize>, slots: &mut Vec<u32>) {
    let of_colour = match colour {
        Colour::Even => bits::EVEN,
        Colour::Odd => bits::ODD,
    };
    let stride = board.stride() as isize;
    let core_above = dominoes.core.shifted(-stride);
    let core_below = dominoes.core.shifted(stride);
    let core_left = dominoes.core.shifted(-1);
    let core_right = dominoes.core.shifted(1);
    let free = dominoes.free.words();
    let words = range.start / 64..range.end.div_ceil(64);
    for i in words {
        let touches_core = core_above.word(i) | core_below.word(i) | core_left.word(i) | core_right.word(i);
        for slot in bits::ones_from(64 * i, free[i] & of_colour & touches_core) {
            // The first and the last word may reach into other bands.
            if range.contains(&slot) {
                slots.push(slot as u32);
            }
        }
    }
}
