//! Replaces the numbers at the ends of edges by their ranks, by all threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use crate::read::graph::edges::Edges;

/// The numbers in a block of a [`NumberSet`].
const BLOCK: u32 = u64::BITS;

/// Some ends of each edge.
#[derive(Clone, Copy)]
pub(super) enum Ends {
    Both,
    First,
    Second,
}

impl Ends {
    pub fn of(self, edge: &mut [u32; 2]) -> &mut [u32] {
        match self {
            Self::Both => edge,
            Self::First => &mut edge[..1],
            Self::Second => &mut edge[1..],
        }
    }

    /// Calls `visit` with each, by all threads.
    pub fn visit(self, edges: &mut Edges, visit: impl Fn(&mut u32) + Sync) {
        edges
            .shared()
            .for_each(|edge| self.of(edge).iter_mut().for_each(&visit));
    }
}

/// Returns the numbers in order.
pub(super) fn rank(highest: u32, edges: &mut Edges, ends: Ends) -> Vec<u32> {
    // A bit for each number is used where it takes about as much memory as the edges, or less.
    let numbers = if block_of(highest) <= edges.len() {
        rank_by_bits(highest, edges, ends)
    } else {
        rank_by_sorting(edges, ends)
    };
    debug_assert!(numbers.is_sorted() && numbers.last() == Some(&highest));
    numbers
}

/// O(m log m).
fn rank_by_sorting(edges: &mut Edges, ends: Ends) -> Vec<u32> {
    let mut numbers = Vec::new();
    for edge in &mut edges.list {
        numbers.extend_from_slice(ends.of(edge));
    }
    numbers.par_sort_unstable();
    numbers.dedup();
    ends.visit(edges, |end| {
        *end = numbers.partition_point(|number| number < end) as u32
    });
    numbers
}

/// O(m + `highest`).
fn rank_by_bits(highest: u32, edges: &mut Edges, ends: Ends) -> Vec<u32> {
    let used = NumberSet::new(highest, edges, ends);
    ends.visit(edges, |end| *end = used.count_below(*end));
    (0..=highest).filter(|&number| used.contains(number)).collect()
}

/// A bit set with running counts, which ranks a number in constant time.
struct NumberSet {
    blocks: Vec<u64>,
    /// For each block, how many numbers the blocks before it hold.
    counts_before: Vec<u32>,
}

impl NumberSet {
    fn new(highest: u32, edges: &mut Edges, ends: Ends) -> Self {
        let blocks: Vec<AtomicU64> = (0..=block_of(highest)).map(|_| AtomicU64::new(0)).collect();
        ends.visit(edges, |&mut number| {
            let block = &blocks[block_of(number)];
            // Most are there already, and a look does not take the cache line from other threads.
            if block.load(Relaxed) & bit_of(number) == 0 {
                block.fetch_or(bit_of(number), Relaxed);
            }
        });
        let blocks: Vec<u64> = blocks.into_iter().map(AtomicU64::into_inner).collect();
        let mut counts_before = Vec::with_capacity(blocks.len());
        let mut count = 0;
        for block in &blocks {
            counts_before.push(count);
            count += block.count_ones();
        }
        Self { blocks, counts_before }
    }

    fn contains(&self, number: u32) -> bool {
        self.blocks[block_of(number)] & bit_of(number) != 0
    }

    fn count_below(&self, number: u32) -> u32 {
        let block = block_of(number);
        let lower_bits = self.blocks[block] & (bit_of(number) - 1);
        self.counts_before[block] + lower_bits.count_ones()
    }
}

fn block_of(number: u32) -> usize {
    (number / BLOCK) as usize
}

fn bit_of(number: u32) -> u64 {
    1 << (number % BLOCK)
}
