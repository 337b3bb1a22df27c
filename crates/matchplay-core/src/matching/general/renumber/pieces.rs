//! Sorts out the *pieces* that a breadth-first search from several seeds has interleaved. O(n + m).
//!
//! A piece is all that one seed reached. Its vertices become consecutive, and keep their order.

use super::numbers::Renumbered;
use crate::graph::Slots;
use crate::{Graph, Result, memory};

/// `seeds` are in increasing order. What was reached before the first of them is one piece.
///
/// Fresh pages cost as much as the work, so each array is used again once it is spent.
pub(super) fn gather(interleaved: Renumbered, seeds: &[u32]) -> Result<Renumbered> {
    let Renumbered { graph, old, mut new } = interleaved;
    let mut cursors = memory::zeroed(seeds.len() + 1)?;
    let places = sorted_places(piece_of_each(&graph, seeds)?, &mut cursors);
    memory::update(&mut new, |_, number| places[number as usize]);
    let mut sorted_old = memory::zeroed(old.len())?;
    for (&place, &original) in places.iter().zip(&old) {
        sorted_old[place as usize] = original;
    }
    Ok(Renumbered {
        graph: permuted(&graph, &places, old)?,
        old: sorted_old,
        new,
    })
}

/// Any vertex but a seed was reached from its least neighbour.
fn piece_of_each(graph: &Graph, seeds: &[u32]) -> Result<Vec<u32>> {
    let mut pieces = memory::zeroed(graph.slot_count())?;
    for (piece, &seed) in (1..).zip(seeds) {
        pieces[seed as usize] = piece;
    }
    for vertex in graph.slots().skip(seeds.first().map_or(0, |&first| first as usize)) {
        if pieces[vertex as usize] == 0
            && let Some(parent) = graph.adjacent(vertex).min()
        {
            pieces[vertex as usize] = pieces[parent as usize];
        }
    }
    Ok(pieces)
}

/// Replaces each key by its place in a stable counting sort. `cursors` has a zero for every key.
fn sorted_places(mut keys: Vec<u32>, cursors: &mut [u32]) -> Vec<u32> {
    for &key in &keys {
        cursors[key as usize] += 1;
    }
    let mut total = 0;
    for cursor in cursors.iter_mut() {
        let count = *cursor;
        *cursor = total;
        total += count;
    }
    for key in &mut keys {
        let cursor = &mut cursors[*key as usize];
        *key = *cursor;
        *cursor += 1;
    }
    keys
}

/// The graph with each vertex moved to its entry in `places`. Only the memory of `spare` is used.
fn permuted(graph: &Graph, places: &[u32], spare: Vec<u32>) -> Result<Graph> {
    let mut starts = spare;
    starts.resize(places.len() + 1, 0);
    starts[0] = 0;
    for (vertex, &place) in graph.slots().zip(places) {
        starts[place as usize + 1] = graph.list(vertex).len() as u32;
    }
    let mut total = 0;
    for start in &mut starts {
        total += *start;
        *start = total;
    }

    let mut targets = memory::zeroed(2 * graph.edge_count())?;
    for (vertex, &place) in graph.slots().zip(places) {
        let list = &mut targets[starts[place as usize] as usize..];
        for (target, &next) in list.iter_mut().zip(graph.list(vertex)) {
            *target = places[next as usize];
        }
    }
    Ok(Graph::from_lists(starts, targets))
}
