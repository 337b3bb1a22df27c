//! The blossom search from all free vertices at once.
//!
//! All trees grow breadth-first together, a *level* at a time. Two that meet give an augmenting path and are spent.
//! Their labels are left where they are, and count as unseen. Only their *contested* vertices, to which another tree
//! had come, are looked at again: these *orphans* are offered to the trees that remain. So a path costs what its two
//! trees touched, and a tree that never meets another is built just once. For bipartite graphs, that is the tree
//! grafting of Azad, Buluç and Pothen, "Computing maximum cardinality matchings in parallel on bipartite graphs via
//! tree-grafting" (2017).
//!
//! Invariant: an edge from an even vertex that may tell something new has that end in the queue, or its other end is
//! contested or an orphan. So once there is neither a queue nor an orphan, the labels are the Gallai-Edmonds sets.
//!
//! A level takes O(m log n) at most, and so does the whole search if it finds no path.

use std::mem::{replace, swap, take};

use super::Forest;
use super::sift::{Sifted, Survivor};
use crate::graph::Slots;
use crate::matching::allowance::Allowance;
use crate::matching::batch::{Apart, Jobs};
use crate::{Control, Result, bits, memory};

/// In a narrower level, most edges lead to vertices that its own scans label, so sifting would drop too few.
const WIDE_LEVEL: usize = 1 << 14;

/// What a search may spend before it gives up.
pub(in crate::matching) struct Limits<'a> {
    pub allowance: &'a mut Allowance,
    /// The most pairs that may pass from a spent tree to another. That measures the work done in vain.
    pub most_regrown: usize,
}

/// The state of a search between its levels.
struct Search {
    /// The even vertices that are being scanned.
    level: Vec<u32>,
    orphans: Vec<u32>,
    scans: usize,
    paths: usize,
}

impl Forest {
    /// Labels the Gallai-Edmonds sets afresh, making the matching maximum if it is not.
    pub fn label_sets(&mut self, arena: &impl Slots, control: &Control) -> Result<()> {
        self.clear();
        let limits = Limits {
            allowance: &mut { Allowance::UNLIMITED },
            most_regrown: usize::MAX,
        };
        let has_finished = self.search_from_all(arena, limits, control)?;
        debug_assert!(has_finished);
        Ok(())
    }

    /// Makes the matching maximum and labels the Gallai-Edmonds sets, or gets nearer to that. Returns whether it
    /// finished. If not, it may be called again to go on.
    pub(in crate::matching) fn search_from_all(
        &mut self,
        arena: &impl Slots,
        limits: Limits,
        control: &Control,
    ) -> Result<bool> {
        self.regrown = 0;
        self.plant_all(arena)?;
        let roots = self.contested.len() - 1;
        let mut search = Search {
            level: memory::reserved(self.nodes.len())?,
            orphans: Vec::new(),
            scans: 0,
            paths: 0,
        };
        let mut jobs = Jobs::new(arena);
        let mut marks = memory::zeroed(self.nodes.len().div_ceil(64))?;
        while !self.queue.is_empty() {
            if limits.allowance.is_spent() || self.regrown > limits.most_regrown {
                return Ok(false);
            }
            let regrown_before = self.regrown;
            swap(&mut search.level, &mut self.queue);
            self.queue.clear();
            let steps = if search.level.len() < WIDE_LEVEL {
                self.scan_level(arena, &mut search, control)?
            } else {
                self.sift_and_scan_level(arena, &mut jobs, &mut search, control)?
            };
            limits.allowance.spend(steps);
            if !search.orphans.is_empty() {
                control.report("matching", 2 * search.paths, roots);
                drop_repeats(&mut search.orphans, &mut marks);
                limits.allowance.spend(self.offer(arena, &search.orphans));
                search.orphans.clear();
            }
            if self.regrown > regrown_before {
                drop_repeats(&mut self.queue, &mut marks);
            }
        }
        Ok(true)
    }

    /// Scans those vertices of the level that are still even. Returns the steps that it took.
    fn scan_level(&mut self, arena: &impl Slots, search: &mut Search, control: &Control) -> Result<usize> {
        let mut steps = 0;
        for index in 0..search.level.len() {
            control.check_now_and_then(search.scans)?;
            search.scans += 1;
            arena.look_ahead(&search.level[index..], &self.nodes);
            let slot = search.level[index];
            if !self.is_live_and_even(slot) {
                continue;
            }
            // If this vertex closes a blossom, its mate is the first to record the bridge.
            memory::prefetch(&self.bridges, self.mate(slot) as usize);
            let scan = self.scan(slot, arena.adjacent(slot));
            steps += scan.steps;
            if let Some(other) = scan.meeting {
                self.augment(slot, other, search);
            }
        }
        Ok(steps)
    }

    /// The same for a wide level.
    fn sift_and_scan_level(
        &mut self,
        arena: &impl Slots,
        jobs: &mut Jobs<Sifted>,
        search: &mut Search,
        control: &Control,
    ) -> Result<usize> {
        let level = take(&mut search.level);
        let mut steps = 0;
        for batch in level.chunks(jobs.largest_batch()) {
            control.check()?;
            for Apart(sifted) in jobs.run(batch.len(), |share, sifted| self.sift(arena, &batch[share], sifted))? {
                steps += sifted.dropped + self.scan_sifted(sifted, search);
            }
        }
        search.level = level;
        Ok(steps)
    }

    fn scan_sifted(&mut self, sifted: &Sifted, search: &mut Search) -> usize {
        let mut steps = 0;
        let mut start = 0;
        for (index, &Survivor { slot, tree, end }) in sifted.vertices.iter().enumerate() {
            self.prefetch_sifted(sifted, index);
            let neighbours = &sifted.neighbours[replace(&mut start, end as usize)..end as usize];
            // If it has joined another tree since, it is in the queue again.
            if self.node(slot).tree() != tree || !self.is_live_and_even(slot) {
                continue;
            }
            let scan = self.scan(slot, neighbours.iter().copied());
            steps += scan.steps;
            if let Some(other) = scan.meeting {
                self.augment(slot, other, search);
            }
        }
        steps
    }

    /// Flips the path through an edge between two trees, which spends both.
    fn augment(&mut self, a: u32, b: u32, search: &mut Search) {
        for end in [a, b] {
            debug_assert!(self.is_live_and_even(end));
            let tree = self.node(end).tree() as usize;
            bits::set(&mut self.spent, tree);
            search.orphans.extend(take(&mut self.contested[tree]));
        }
        self.flip(a, b);
        search.paths += 1;
    }

    /// Hangs each orphan below an even neighbour, if it has one. Returns the steps that it took.
    fn offer(&mut self, arena: &impl Slots, orphans: &[u32]) -> usize {
        // Choose all parents before growing, so that the trees go on advancing side by side.
        let mut grafts = Vec::new();
        let mut steps = 0;
        for (index, &slot) in orphans.iter().enumerate() {
            arena.look_ahead(&orphans[index..], &self.nodes);
            let mut neighbours = arena.adjacent(slot).inspect(|_| steps += 1);
            if let Some(parent) = neighbours.find(|&next| self.is_live_and_even(next)) {
                grafts.push(Graft { slot, parent });
            }
        }
        for Graft { slot, parent } in grafts {
            if !self.is_in_live_tree(self.node(slot)) {
                let base = self.base(parent);
                self.grow(parent, base, slot);
            }
            // More trees than one may be waiting for it, and its own may be spent before an even vertex is scanned.
            let node = self.node(slot);
            if node.is_even() {
                let tree = node.tree() as usize;
                self.contested[tree].push(slot);
            } else {
                self.contest(slot);
            }
        }
        steps
    }
}

/// A vertex may pass through many trees within one level, and is listed for each. Without this, one of high degree
/// could make a level quadratic. `marks` is an empty bit set, and is left so.
fn drop_repeats(slots: &mut Vec<u32>, marks: &mut [u64]) {
    slots.retain(|&slot| {
        let is_first = !bits::get(marks, slot as usize);
        bits::set(marks, slot as usize);
        is_first
    });
    for &slot in slots.iter() {
        bits::clear(marks, slot as usize);
    }
}

/// An orphan, and the even neighbour that it is to hang below.
struct Graft {
    slot: u32,
    parent: u32,
}
