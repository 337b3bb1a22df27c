//! Renumbers a graph in breadth-first order, so that neighbours are close in memory. O(n + m).
//!
//! The search takes a new seed whenever its queue runs short. On a long path a single search would wait for one cache
//! miss after another, while many searches overlap theirs.

use crate::graph::{NONE, Slots};
use crate::{Control, Graph, Result, memory};

/// A graph, or a stretch of vertex numbers, this small stays in cache as it is.
const CACHED: usize = 1 << 14;
const SHORTEST_QUEUE: usize = 32;

pub(super) struct Renumbered {
    pub graph: Graph,
    /// The old number of each new one, and the reverse.
    pub old: Vec<u32>,
    pub new: Vec<u32>,
}

/// `None` if the numbering is good already, or if the graph expands so fast that none is.
pub(super) fn for_locality(graph: &Graph, control: &Control) -> Result<Option<Renumbered>> {
    let count = graph.slot_count();
    if count <= CACHED || is_local(graph) {
        return Ok(None);
    }
    let (mut new, mut old) = (memory::filled(count, NONE)?, memory::reserved(count)?);
    let (mut starts, mut targets) = (memory::reserved(count + 1)?, memory::reserved(2 * graph.edge_count())?);
    let mut seeds = graph.slots();
    let number = |vertex: u32, new: &mut [u32], old: &mut Vec<u32>| {
        if new[vertex as usize] == NONE {
            new[vertex as usize] = old.len() as u32;
            old.push(vertex);
        }
        new[vertex as usize]
    };
    starts.push(0);
    for head in 0..count {
        while old.len() < head + SHORTEST_QUEUE
            && let Some(seed) = seeds.next()
        {
            number(seed, &mut new, &mut old);
        }
        if old.len() - head > CACHED.max(count / 32) {
            return Ok(None);
        }
        control.check_now_and_then(head)?;
        graph.look_ahead(&old[head..], &new);
        targets.extend(graph.adjacent(old[head]).map(|next| number(next, &mut new, &mut old)));
        starts.push(targets.len() as u32);
    }
    Ok(Some(Renumbered { graph: Graph::from_lists(starts, targets), old, new }))
}

/// Whether, in a sample, consecutive vertices mostly have their first neighbours close together.
fn is_local(graph: &Graph) -> bool {
    let sample = (1..graph.slot_count() as u32).step_by(graph.slot_count() / 1024);
    let gaps = sample.filter_map(|vertex| Some(graph.list(vertex).first()?.abs_diff(*graph.list(vertex - 1).first()?)));
    let (near, far): (Vec<_>, Vec<_>) = gaps.partition(|&gap| (gap as usize) < CACHED / 8);
    near.len() >= 4 * far.len()
}
