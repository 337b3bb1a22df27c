//! How searches use threads, and still give one answer on any number of them.
//!
//! A search takes its vertices in *batches*. Threads *fetch*: each reads the lists of a share of the batch, and keeps
//! what may matter. That is where the cache misses are, and they change nothing that depends on their order. Then one
//! thread acts on what they kept, in order. The shares depend on the input alone.

use std::ops::Range;

use rayon::prelude::*;

use crate::graph::Slots;
use crate::{Graph, Result, memory};

/// The steps of one job, as far as the mean degree tells: enough to be worth a thread, and few enough to stay in cache.
const STEPS_A_JOB: usize = 1 << 11;
/// Enough for the threads of a large machine. With more, what they fetch would not stay in cache.
const MOST_JOBS: usize = 64;
/// How many entries ahead to prefetch: the steps are short, so a cache miss lasts many.
pub(super) const AHEAD: usize = 32;

/// The jobs of a batch, each with its own output, which is kept for its memory.
pub(super) struct Jobs<Output> {
    outputs: Vec<Apart<Output>>,
    vertices_a_job: usize,
}

/// On cache lines of its own, which no other thread writes to.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Apart<T>(pub T);

impl<Output: Default + Send> Jobs<Output> {
    pub fn new(arena: &impl Slots) -> Self {
        let steps_a_vertex = (arena.steps_a_pass() / arena.slot_count().max(1)).max(1);
        Self {
            outputs: Vec::new(),
            vertices_a_job: STEPS_A_JOB.div_ceil(steps_a_vertex),
        }
    }

    /// The most vertices that a batch should have.
    pub fn largest_batch(&self) -> usize {
        MOST_JOBS * self.vertices_a_job
    }

    #[inline]
    pub fn is_worth_threads(&self, len: usize) -> bool {
        len >= 2 * self.vertices_a_job
    }

    /// Cuts a batch of this length into shares, runs `fetch` on each, and gives the outputs in order.
    #[inline]
    pub fn run(
        &mut self,
        len: usize,
        fetch: impl Fn(Range<usize>, &mut Output) -> Result<()> + Sync,
    ) -> Result<&mut [Apart<Output>]> {
        let count = if self.is_worth_threads(len) {
            len / self.vertices_a_job
        } else {
            1
        };
        if self.outputs.len() < count {
            self.outputs.resize_with(count, Apart::default);
        }
        let outputs = &mut self.outputs[..count];
        if let [Apart(only)] = outputs {
            fetch(0..len, only)?;
        } else {
            let share = |index: usize| index * len / count..(index + 1) * len / count;
            let jobs = outputs.par_iter_mut().enumerate();
            jobs.try_for_each(|(index, Apart(output))| fetch(share(index), output))?;
        }
        Ok(outputs)
    }
}

/// The lists of some vertices, one after another.
#[derive(Default)]
pub(super) struct Neighbours {
    /// It never shrinks, so that it is seldom filled with zeros.
    buffer: Vec<u32>,
    len: usize,
}

impl Neighbours {
    /// Becomes the lists of `vertices`. It works in short loops that each do one kind of load, so that their cache
    /// misses overlap.
    #[inline]
    pub fn fetch(&mut self, graph: &Graph, vertices: &[u32]) -> Result<()> {
        for &vertex in vertices {
            graph.prefetch_start(vertex);
        }
        self.len = 0;
        for &vertex in vertices {
            let list = graph.list(vertex);
            memory::prefetch(list, 0);
            memory::prefetch(list, list.len().max(Graph::COPIED_AT_ONCE) - 1);
            self.len += list.len();
        }
        memory::lengthen(&mut self.buffer, self.len + Graph::COPIED_AT_ONCE)?;
        let mut copied = 0;
        for &vertex in vertices {
            copied += graph.copy_list(vertex, &mut self.buffer[copied..]);
        }
        Ok(())
    }

    /// Keeps those that are `wanted`, which looks at their entry in `states`. That cannot be predicted, so each is
    /// written, and counted only if it is.
    #[inline]
    pub fn keep<T>(&mut self, states: &[T], mut wanted: impl FnMut(u32) -> bool) {
        let all = &mut self.buffer[..self.len];
        let mut kept = 0;
        for index in 0..all.len() {
            prefetch_ahead(states, all, index);
            let vertex = all[index];
            all[kept] = vertex;
            kept += usize::from(wanted(vertex));
        }
        self.len = kept;
    }

    #[inline]
    pub fn as_slice(&self) -> &[u32] {
        &self.buffer[..self.len]
    }

    #[inline]
    pub fn as_mut_slice(&mut self) -> &mut [u32] {
        &mut self.buffer[..self.len]
    }
}

/// For a loop that is at `vertices[index]`, and reads the `states` of each.
#[inline(always)]
pub(super) fn prefetch_ahead<T>(states: &[T], vertices: &[u32], index: usize) {
    if let Some(&ahead) = vertices.get(index + AHEAD) {
        memory::prefetch(states, ahead as usize);
    }
}
