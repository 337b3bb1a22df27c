//! Maximum matching and the Gallai-Edmonds sets of any graph.
//!
//! Each step leaves the next one less to do, and the last is exact by itself:
//!
//! 1. [`renumber`] the vertices, if that brings neighbours together in memory.
//! 2. [`reduce`]: match what is forced, which leaves the *kernel*, then match the kernel greedily.
//! 3. Finish the kernel's [`bipartite`] components by push-relabel.
//! 4. Finish the rest by a blossom search from all free vertices, whose last forest is the decomposition.

mod bipartite;
mod reduce;
mod renumber;

use super::Class;
use super::forest::Forest;
use crate::graph::{NONE, Slots};
use crate::{Control, Graph, Result, memory};

#[derive(Clone, Debug)]
pub(super) struct GraphMatching {
    pub mates: Vec<u32>,
    pub classes: Vec<Class>,
}

impl GraphMatching {
    /// `start` gives each vertex's mate in a matching to begin with.
    pub fn new(graph: &Graph, start: Option<Vec<u32>>, control: &Control) -> Result<Self> {
        let Some(local) = renumber::for_locality(graph, control)? else { return Self::solve(graph, start, control) };
        let start = start.map(|mates| carry_over(&mates, &local.old, &local.new)).transpose()?;
        let found = Self::solve(&local.graph, start, control)?;
        let mut classes = memory::reserved(local.new.len())?;
        classes.extend(local.new.iter().map(|&vertex| found.classes[vertex as usize]));
        Ok(Self { mates: carry_over(&found.mates, &local.new, &local.old)?, classes })
    }

    fn solve(graph: &Graph, start: Option<Vec<u32>>, control: &Control) -> Result<Self> {
        let (mut mates, kernel) = reduce::match_greedily(graph, start, control)?;
        bipartite::finish_components(graph, &mut mates, &kernel, control)?;
        let mut forest = Forest::new(graph.slot_count(), |vertex| mates[vertex as usize])?;
        forest.search_from_all(graph, control)?;
        let mut classes = memory::reserved(mates.len())?;
        classes.extend(graph.slots().map(|vertex| forest.class(vertex)));
        mates.iter_mut().zip(0..).for_each(|(mate, vertex)| *mate = forest.mate(vertex));
        Ok(Self { mates, classes })
    }
}

/// The same matching in another numbering. `from` maps the other numbering to the present one, and `to` the reverse.
fn carry_over(mates: &[u32], from: &[u32], to: &[u32]) -> Result<Vec<u32>> {
    let mut carried = memory::reserved(mates.len())?;
    carried.extend(from.iter().map(|&vertex| mates[vertex as usize]));
    carried.iter_mut().filter(|mate| **mate != NONE).for_each(|mate| *mate = to[*mate as usize]);
    Ok(carried)
}
