//! Degree-2 folding, the second rule of Karp and Sipser, "Maximum matching in sparse random graphs" (1981).
//!
//! Some maximum matching pairs a vertex of degree 2 with one of its neighbours. To *fold* it is to delete it and merge
//! those two, which puts off the choice: a maximum matching of what is left is just one pair smaller. Folds make leaves
//! and further folds, and often leave nothing of a graph whose augmenting paths are very long.
//!
//! 1. [`groups`] applies both rules until each group of merged vertices has three neighbours or more.
//! 2. Those groups are the vertices of the folded graph, which the caller solves.
//! 3. The edges that the rules and that matching used form a forest, in which [`chosen`] finds the whole matching.
//!
//! O(n + m log n), since a merge reads the lists of the smaller group only. Unfolding by a forest is due to Kaya,
//! Langguth, Panagiotas and Uçar, "Karp-Sipser based kernels for bipartite graph matching" (2020).

mod chosen;
mod groups;

use self::chosen::Chosen;
use self::groups::Groups;
use crate::graph::{NONE, Slots};
use crate::{Control, Graph, Result, memory};

/// What is left of a graph, and the way back.
pub(super) struct Folded {
    pub graph: Graph,
    /// For each old vertex, the new one that it is part of, or `NONE`.
    numbers: Vec<u32>,
    chosen: Chosen,
}

impl Folded {
    pub fn new(graph: &Graph, control: &Control) -> Result<Self> {
        let mut groups = Groups::new(graph)?;
        groups.reduce(control)?;
        let (numbers, count) = groups.number()?;
        let chosen = groups.into_chosen();
        let survivors = graph.slots().filter(|&vertex| numbers[vertex as usize] != NONE);
        let edges = survivors.flat_map(|a| {
            let numbers = &numbers;
            let later = graph.adjacent(a).filter(move |&b| a < b && numbers[b as usize] != NONE);
            later.map(move |b| (numbers[a as usize] as usize, numbers[b as usize] as usize))
        });
        Ok(Self {
            graph: Graph::from_edges(count, edges)?,
            numbers,
            chosen,
        })
    }

    /// Turns a matching of the folded graph into one of the `whole`. It is maximum if that one is.
    pub fn unfold(self, whole: &Graph, mut mates: Vec<u32>) -> Result<Vec<u32>> {
        let Self {
            numbers, mut chosen, ..
        } = self;
        for a in whole.slots() {
            let group = numbers[a as usize];
            if group == NONE || mates[group as usize] == NONE {
                continue;
            }
            let mate = mates[group as usize];
            if let Some(b) = whole.adjacent(a).find(|&b| numbers[b as usize] == mate) {
                chosen.add(a, b);
                // One edge for each pair, or there would be cycles.
                mates[group as usize] = NONE;
                mates[mate as usize] = NONE;
            }
        }
        debug_assert!(mates.iter().all(|&mate| mate == NONE));
        let mut unfolded = numbers;
        unfolded.fill(NONE);
        chosen.match_leaves(&mut unfolded, memory::reserved(whole.slot_count())?);
        Ok(unfolded)
    }
}
