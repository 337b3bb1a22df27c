//! Renumbers a graph in breadth-first order, so that neighbours are close in memory. O(n + m).
//!
//! The search takes a new seed whenever its queue runs short. On a long path a single search would wait for one cache
//! miss after another, while many searches overlap theirs. Then the piece that each seed reached is put together.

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
    // The seed that each vertex was reached from, by its new number.
    let mut pieces = memory::reserved(count)?;
    starts.push(0);
    for head in 0..count {
        while old.len() < head + SHORTEST_QUEUE
            && let Some(seed) = seeds.next()
        {
            let piece = number(seed, &mut new, &mut old);
            pieces.resize(old.len(), piece);
        }
        if old.len() - head > CACHED.max(count / 32) {
            return Ok(None);
        }
        control.check_now_and_then(head)?;
        graph.look_ahead(&old[head..], &new);
        targets.extend(graph.adjacent(old[head]).map(|next| number(next, &mut new, &mut old)));
        starts.push(targets.len() as u32);
        pieces.resize(old.len(), pieces[head]);
    }
    gather(&Graph::from_lists(starts, targets), pieces, &old, new).map(Some)
}

/// Sorts the vertices of an interleaved graph by piece. `new` is only reused for its memory.
fn gather(graph: &Graph, mut pieces: Vec<u32>, originals: &[u32], mut new: Vec<u32>) -> Result<Renumbered> {
    let count = pieces.len();
    let mut starts = memory::zeroed::<u32>(count + 1)?;
    pieces.iter().for_each(|&piece| starts[piece as usize + 1] += 1);
    (1..=count).for_each(|index| starts[index] += starts[index - 1]);
    for piece in &mut pieces {
        let cursor = &mut starts[*piece as usize];
        *piece = std::mem::replace(cursor, *cursor + 1);
    }
    let (places, mut old) = (pieces, memory::zeroed(count)?);
    starts[0] = 0;
    for ((vertex, &place), &original) in graph.slots().zip(&places).zip(originals) {
        (old[place as usize], new[original as usize]) = (original, place);
        starts[place as usize + 1] = graph.list(vertex).len() as u32;
    }
    (1..=count).for_each(|index| starts[index] += starts[index - 1]);
    let mut targets = memory::zeroed(2 * graph.edge_count())?;
    for (vertex, &place) in graph.slots().zip(&places) {
        let list = targets[starts[place as usize] as usize..].iter_mut();
        list.zip(graph.list(vertex)).for_each(|(target, &next)| *target = places[next as usize]);
    }
    Ok(Renumbered { graph: Graph::from_lists(starts, targets), old, new })
}

/// Whether, in a sample, consecutive vertices mostly have their first neighbours close together.
fn is_local(graph: &Graph) -> bool {
    let sample = (1..graph.slot_count() as u32).step_by(graph.slot_count() / 1024);
    let gaps = sample.filter_map(|vertex| Some(graph.list(vertex).first()?.abs_diff(*graph.list(vertex - 1).first()?)));
    let (near, far): (Vec<_>, Vec<_>) = gaps.partition(|&gap| (gap as usize) < CACHED / 8);
    near.len() >= 4 * far.len()
}
