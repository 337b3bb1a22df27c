//! Sorts the entries of some consecutive vertices into their lists. O(entries · log Δ + vertices).

use std::mem::take;

use crate::{Result, memory};

/// Edges as seen from one end, their *owner*.
pub(super) struct Entries<'a> {
    /// By their numbers within the bucket.
    owners: &'a mut [u16],
    targets: &'a mut [u32],
}

impl<'a> Entries<'a> {
    pub fn new(owners: &'a mut [u16], targets: &'a mut [u32]) -> Self {
        debug_assert_eq!(owners.len(), targets.len());
        Self { owners, targets }
    }

    /// Splits off the first `len`.
    #[inline(always)]
    pub fn take_front(&mut self, len: usize) -> Self {
        let (owners, later_owners) = take(&mut self.owners).split_at_mut(len);
        let (targets, later_targets) = take(&mut self.targets).split_at_mut(len);
        *self = Self::new(later_owners, later_targets);
        Self::new(owners, targets)
    }

    /// Writes the first, and leaves the others.
    #[inline(always)]
    pub fn fill_front(&mut self, owner: u16, target: u32) {
        let first = self.take_front(1);
        first.owners[0] = owner;
        first.targets[0] = target;
    }
}

pub(super) struct Bucket<'a> {
    pub entries: Entries<'a>,
    /// Where the list of each of its vertices is to end, in the whole graph. They begin as zeros.
    pub ends: &'a mut [u32],
    /// Where its entries begin there.
    pub offset: u32,
}

/// A copy of a bucket's targets.
#[derive(Default)]
pub(super) struct Scratch(Vec<u32>);

impl Bucket<'_> {
    /// Returns how many entries are left at the front, once the repeats are dropped.
    pub fn sort(mut self, scratch: &mut Scratch) -> Result<usize> {
        self.group_by_owner(&mut scratch.0)?;
        let kept = if self.all_lists_increase() {
            self.entries.targets.len()
        } else {
            self.sort_lists()
        };
        for end in self.ends {
            *end += self.offset;
        }
        Ok(kept)
    }

    /// A counting sort. Each entry of `ends` runs from the start of its list to the end.
    fn group_by_owner(&mut self, copy: &mut Vec<u32>) -> Result<()> {
        let Entries { owners, targets } = &mut self.entries;
        for &owner in owners.iter() {
            self.ends[usize::from(owner)] += 1;
        }
        let mut total = 0;
        for cursor in self.ends.iter_mut() {
            let count = *cursor;
            *cursor = total;
            total += count;
        }
        memory::lengthen(copy, targets.len())?;
        copy[..targets.len()].copy_from_slice(targets);
        for (&owner, &target) in owners.iter().zip(copy.iter()) {
            let cursor = &mut self.ends[usize::from(owner)];
            targets[*cursor as usize] = target;
            *cursor += 1;
        }
        Ok(())
    }

    /// Whether each list is sorted and free of repeats, as it is if the edges came sorted. Then the targets fail to
    /// rise only where a list begins. Counting those places needs no branch on the length of a list, which cannot be
    /// predicted.
    fn all_lists_increase(&self) -> bool {
        let targets = &*self.entries.targets;
        let falls = targets.windows(2).filter(|pair| pair[0] >= pair[1]).count();
        let mut falls_between_lists = 0;
        for list in self.ends.windows(2) {
            let start = list[0] as usize;
            if 0 < start && start < targets.len() {
                falls_between_lists += usize::from((targets[start - 1] >= targets[start]) & (list[0] < list[1]));
            }
        }
        falls == falls_between_lists
    }

    /// Keeps the first of each run of equal neighbours, and returns how many that leaves.
    fn sort_lists(&mut self) -> usize {
        let targets = &mut *self.entries.targets;
        let mut start = 0;
        let mut kept = 0;
        for end in self.ends.iter_mut() {
            let list = start..*end as usize;
            start = list.end;
            targets[list.clone()].sort_unstable();
            let mut previous = None;
            for index in list {
                let target = targets[index];
                targets[kept] = target;
                kept += usize::from(previous != Some(target));
                previous = Some(target);
            }
            *end = kept as u32;
        }
        kept
    }
}
