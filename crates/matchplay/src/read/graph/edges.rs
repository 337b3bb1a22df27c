//! A list of edges that refuses to pass the limit, or the memory that can be had. Threads may fill it together.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use matchplay_core::{MAX_EDGES, bulk};
use rayon::prelude::*;

use crate::failure::{Result, bail, push};

/// Fewer are not worth a thread.
const EDGES_A_JOB: usize = 1 << 15;

type Edge = [u32; 2];

#[derive(Default)]
pub(super) struct Edges {
    pub list: Vec<Edge>,
}

/// The place in the list for the edges of one part of a text.
pub(super) struct Room<'a> {
    places: &'a mut [Edge],
    len: usize,
}

impl Room<'_> {
    #[inline]
    pub fn push(&mut self, a: usize, b: usize) {
        debug_assert!(u32::try_from(a.max(b)).is_ok(), "each reader limits its vertices");
        self.places[self.len] = [a as u32, b as u32];
        self.len += 1;
    }

    pub fn filled(&mut self) -> &mut [Edge] {
        &mut self.places[..self.len]
    }
}

/// Calls `read` with the index of each room, by all threads. It fails with the first failure in the order of the rooms.
pub(super) fn fill_each<T: Send>(
    rooms: &mut [Room],
    read: impl Fn(usize, &mut Room) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let read_apart = |(index, room): (usize, &mut Room)| {
        // The rooms lie side by side, so a thread that counted in place would slow its neighbours.
        let mut own = Room {
            places: room.places,
            len: 0,
        };
        let outcome = read(index, &mut own);
        room.len = own.len;
        outcome
    };
    let outcomes: Vec<Result<T>> = rooms.par_iter_mut().enumerate().map(read_apart).collect();
    outcomes.into_iter().collect()
}

impl Edges {
    /// Lets `fill` put edges into rooms of these sizes, and joins them. Returns what `fill` does too.
    pub fn in_rooms<T>(sizes: &[usize], fill: impl FnOnce(&mut [Room]) -> Result<T>) -> Result<(Self, T)> {
        let mut list = bulk::zeroed(sizes.iter().sum())?;
        let mut rest = &mut list[..];
        let mut rooms = Vec::new();
        for &size in sizes {
            let (places, later) = rest.split_at_mut(size);
            rooms.push(Room { places, len: 0 });
            rest = later;
        }
        let outcome = fill(&mut rooms)?;

        let lens: Vec<usize> = rooms.iter().map(|room| room.len).collect();
        let mut read = 0;
        let mut written = 0;
        for (size, len) in sizes.iter().zip(lens) {
            if written < read {
                list.copy_within(read..read + len, written);
            }
            read += size;
            written += len;
        }
        check_count(written)?;
        list.truncate(written);
        Ok((Self { list }, outcome))
    }

    #[inline]
    pub fn push(&mut self, a: usize, b: usize) -> Result<()> {
        debug_assert!(u32::try_from(a.max(b)).is_ok(), "each reader limits its vertices");
        check_count(self.len() + 1)?;
        push(&mut self.list, [a as u32, b as u32], "edges")
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.list.iter().map(|&[a, b]| (a as usize, b as usize))
    }

    /// For all threads to go through.
    pub fn shared(&mut self) -> impl ParallelIterator<Item = &mut Edge> {
        self.list.par_iter_mut().with_min_len(EDGES_A_JOB)
    }

    /// Numbers the second ends after so many vertices of a first side.
    pub fn move_second_ends(&mut self, first_side: usize) {
        self.shared().for_each(|[_, second]| *second += first_side as u32);
    }

    /// Whether each edge stands as often in one direction as in the other, by a sum of hashes that would cancel.
    pub fn is_symmetric(&self) -> bool {
        let hash = |from: u32, to: u32| FixedState::default().hash_one((u64::from(from) << 32) | u64::from(to));
        let edges = self.list.par_iter().with_min_len(EDGES_A_JOB);
        let balances = edges.map(|&[a, b]| hash(a, b).wrapping_sub(hash(b, a)));
        balances.reduce(|| 0, u64::wrapping_add) == 0
    }
}

#[inline]
fn check_count(edges: usize) -> Result<()> {
    if edges > MAX_EDGES {
        bail!("there are more edges than the limit of {MAX_EDGES}");
    }
    Ok(())
}
