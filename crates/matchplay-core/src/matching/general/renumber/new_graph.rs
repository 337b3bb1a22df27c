//! The copy of a graph that a breadth-first search builds, a batch at a time.

use std::hint::select_unpredictable;

use super::numbers::Renumbered;
use crate::graph::{NONE, Slots};
use crate::matching::batch::{AHEAD, Neighbours, prefetch_ahead};
use crate::{Graph, Result, memory};

/// Pieces are sorted out if they hold one vertex in this many. Fewer do little harm where they are.
const VERTICES_AN_INTERLEAVED_ONE: usize = 8;

pub(super) struct Searched {
    pub renumbered: Renumbered,
    /// The new numbers of the seeds whose pieces are interleaved, in order. Empty if that is too little to matter.
    pub seeds: Vec<u32>,
}

/// The lists of some consecutive vertices of the queue.
#[derive(Default)]
pub(super) struct Fetched {
    /// New numbers, but for the old ones that `unnumbered` points to.
    targets: Neighbours,
    /// Where each list ends among them.
    ends: Vec<u32>,
    unnumbered: Vec<u32>,
}

impl Fetched {
    pub fn fetch(&mut self, graph: &Graph, vertices: &[u32]) -> Result<()> {
        self.targets.fetch(graph, vertices)?;
        let mut end = 0;
        self.ends.clear();
        self.ends.extend(vertices.iter().map(|&vertex| {
            end += graph.list(vertex).len() as u32;
            end
        }));
        Ok(())
    }

    pub fn translate(&mut self, new: &[u32]) -> Result<()> {
        // Whether a neighbour has a number cannot be predicted. So each is listed, and counted only if it has none.
        let targets = self.targets.as_mut_slice();
        memory::lengthen(&mut self.unnumbered, targets.len())?;
        let mut unnumbered = 0;
        for index in 0..targets.len() {
            prefetch_ahead(new, targets, index);
            let number = new[targets[index] as usize];
            targets[index] = select_unpredictable(number == NONE, targets[index], number);
            self.unnumbered[unnumbered] = index as u32;
            unnumbered += usize::from(number == NONE);
        }
        self.unnumbered.truncate(unnumbered);
        Ok(())
    }
}

/// The graph under its new numbers, as far as it is known.
pub(super) struct NewGraph {
    /// The new number of each old one, or `NONE` until it is met.
    pub new: Vec<u32>,
    /// The old number of each new one. This is also the queue.
    pub old: Vec<u32>,
    /// How many vertices have been met.
    pub met: usize,
    /// How many of them have their lists copied.
    pub done: usize,
    starts: Vec<u32>,
    targets: Vec<u32>,
    /// The new numbers of the seeds that were taken to fill the queue.
    extra_seeds: Vec<u32>,
}

impl NewGraph {
    pub fn new(graph: &Graph) -> Result<Self> {
        let count = graph.slot_count();
        Ok(Self {
            new: memory::from_fn(count, |_| NONE)?,
            // `meet` writes one entry ahead.
            old: memory::zeroed(count + 1)?,
            met: 0,
            done: 0,
            starts: memory::zeroed(count + 1)?,
            targets: memory::zeroed(2 * graph.edge_count())?,
            extra_seeds: memory::reserved(count)?,
        })
    }

    pub fn waiting(&self) -> usize {
        self.met - self.done
    }

    /// The new number of `vertex`. If it has none yet, it gets the next one, and so joins the queue.
    #[inline(always)]
    fn meet(&mut self, vertex: u32) -> u32 {
        let number = &mut self.new[vertex as usize];
        self.old[self.met] = vertex;
        // `NONE` is greater than any number.
        let is_new = *number == NONE;
        *number = (*number).min(self.met as u32);
        self.met += usize::from(is_new);
        *number
    }

    pub fn plant(&mut self, seed: u32, is_extra: bool) {
        if self.new[seed as usize] == NONE {
            let number = self.meet(seed);
            if is_extra {
                self.extra_seeds.push(number);
            }
        }
    }

    pub fn append(&mut self, fetched: &mut Fetched) {
        let targets = fetched.targets.as_mut_slice();
        for (index, &place) in fetched.unnumbered.iter().enumerate() {
            if let Some(&ahead) = fetched.unnumbered.get(index + AHEAD) {
                memory::prefetch(&self.new, targets[ahead as usize] as usize);
            }
            let target = &mut targets[place as usize];
            *target = self.meet(*target);
        }
        let offset = self.starts[self.done];
        self.targets[offset as usize..][..targets.len()].copy_from_slice(targets);
        for (start, end) in self.starts[self.done + 1..].iter_mut().zip(&fetched.ends) {
            *start = offset + end;
        }
        self.done += fetched.ends.len();
    }

    pub fn finish(mut self) -> Searched {
        let count = self.new.len();
        self.old.truncate(count);
        let interleaved = self.extra_seeds.first().map_or(0, |&first| count - first as usize);
        if interleaved < count / VERTICES_AN_INTERLEAVED_ONE {
            self.extra_seeds = Vec::new();
        }
        Searched {
            renumbered: Renumbered {
                graph: Graph::from_lists(self.starts, self.targets),
                old: self.old,
                new: self.new,
            },
            seeds: self.extra_seeds,
        }
    }
}
