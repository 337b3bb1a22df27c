//! Copies a graph in the order of a breadth-first search. O(n + m).
//!
//! The queue is taken in [`batch`](crate::matching::batch)es. Threads fetch the lists of a batch, and translate the
//! neighbours that have a number already. One thread then numbers the others in order, while the rest fetch the next
//! batch. So the result is that of a plain search, on any number of threads.
//!
//! On a long path the queue is short, and a single search would wait for one cache miss after another. Once that has
//! gone on for long, the search takes new *seeds* to keep its queue filled. That interleaves the
//! [`pieces`](super::pieces) that the seeds reach, so they are sorted out afterwards.

use super::new_graph::{Fetched, NewGraph, Searched};
use crate::graph::Slots;
use crate::matching::batch::{Apart, Jobs};
use crate::{Control, Graph, Result};

/// A queue shorter than this has too little to prefetch.
const SHORT_QUEUE: usize = 64;
/// Extra seeds keep it this long, so that the waits at the start of a batch count for little.
const FILLED_QUEUE: usize = 256;
/// The search takes extra seeds once one vertex in this many has been in a short queue.
const VERTICES_A_SLOW_ONE: usize = 64;
/// A queue with more than one vertex in this many is the mark of an expander, which has no local numbering.
const VERTICES_A_QUEUE_ENTRY: usize = 32;
/// A queue up to this length is never taken for that mark, however small the graph.
const HARMLESS_QUEUE: usize = 1 << 14;

/// `None` if the graph turns out to be an expander.
pub(super) fn breadth_first(graph: &Graph, control: &Control) -> Result<Option<Searched>> {
    let count = graph.slot_count();
    let longest_queue = HARMLESS_QUEUE.max(count / VERTICES_A_QUEUE_ENTRY);

    let mut copy = NewGraph::new(graph)?;
    let mut pipeline = Pipeline::new(graph);
    let mut seeds = graph.slots();
    let mut slow_vertices = 0;
    let mut unchecked = 0;
    while copy.done < count {
        let is_impatient = slow_vertices > count / VERTICES_A_SLOW_ONE;
        let fewest_waiting = if is_impatient { FILLED_QUEUE } else { 1 };
        while copy.waiting() < fewest_waiting
            && let Some(seed) = seeds.next()
        {
            copy.plant(seed, is_impatient);
        }
        if copy.waiting() > longest_queue {
            return Ok(None);
        }
        if copy.waiting() < SHORT_QUEUE {
            slow_vertices += pipeline.batch.len();
        }
        control.check_after(&mut unchecked, pipeline.batch.len())?;
        pipeline.advance(graph, &mut copy)?;
    }
    Ok(Some(copy.finish()))
}

/// Two batches in turn.
struct Pipeline {
    /// The first vertices of the queue, whose lists are `fetched`.
    batch: Vec<u32>,
    fetched: Jobs<Fetched>,
    fetching: Jobs<Fetched>,
}

impl Pipeline {
    fn new(graph: &Graph) -> Self {
        Self {
            batch: Vec::new(),
            fetched: Jobs::new(graph),
            fetching: Jobs::new(graph),
        }
    }

    /// Appends the batch that is fetched, and fetches the next. That is half of the queue at most, so that there is
    /// another to fetch while it is appended.
    fn advance(&mut self, graph: &Graph, copy: &mut NewGraph) -> Result<()> {
        let outputs = self
            .fetched
            .run(self.batch.len(), |_, fetched| fetched.translate(&copy.new))?;
        let unfetched = &copy.old[copy.done + self.batch.len()..copy.met];
        let most = copy.waiting().div_ceil(2).min(self.fetching.largest_batch());
        self.batch.clear();
        self.batch.extend(unfetched.iter().take(most));

        let batch = &self.batch;
        let is_worth_threads = self.fetching.is_worth_threads(batch.len());
        let mut append = || outputs.iter_mut().for_each(|Apart(fetched)| copy.append(fetched));
        let mut fetch = || {
            let fetch_share = |share, fetched: &mut Fetched| fetched.fetch(graph, &batch[share]);
            self.fetching.run(batch.len(), fetch_share).map(drop)
        };
        if is_worth_threads {
            let ((), fetched) = rayon::join(append, fetch);
            fetched?;
        } else {
            fetch()?;
            append();
        }
        std::mem::swap(&mut self.fetched, &mut self.fetching);
        Ok(())
    }
}
