//! A graph in which each vertex `v` is paired with `v ^ 1`, and what is known so far of each of its edges.

use std::ops::Range;

use crate::{Result, memory};

/// How many vertices a loop gets through while memory answers.
const AHEAD: usize = 8;

/// Whether some perfect matching holds an edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verdict {
    Open,
    Possible,
    Impossible,
}

/// An edge is two *arcs*, one in the list of each end, and both have its verdict.
pub(super) struct Verdicts {
    /// The arcs of `v` are `starts[v]..starts[v + 1]`, in increasing order of their targets.
    starts: Vec<u32>,
    targets: Vec<u32>,
    verdicts: Vec<Verdict>,
    open_arcs: usize,
}

impl Verdicts {
    /// The pairs are possible, and all other edges are open.
    pub fn new(starts: Vec<u32>, targets: Vec<u32>) -> Result<Self> {
        let mut edges = Self {
            verdicts: memory::filled(targets.len(), Verdict::Open)?,
            open_arcs: targets.len(),
            starts,
            targets,
        };
        for vertex in (0..edges.vertex_count() as u32).step_by(2) {
            edges.settle(vertex, vertex ^ 1, Verdict::Possible);
        }
        Ok(edges)
    }

    pub fn vertex_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn open_count(&self) -> usize {
        self.open_arcs / 2
    }

    pub fn steps_a_pass(&self) -> usize {
        self.vertex_count() + self.targets.len()
    }

    #[inline]
    pub fn arcs_of(&self, vertex: u32) -> Range<usize> {
        self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize
    }

    #[inline]
    pub fn target(&self, arc: usize) -> u32 {
        self.targets[arc]
    }

    #[inline]
    pub fn verdict(&self, arc: usize) -> Verdict {
        self.verdicts[arc]
    }

    /// Leaves out the impossible edges, which no search needs.
    #[inline]
    pub fn neighbours(&self, vertex: u32) -> impl Iterator<Item = u32> {
        let arcs = self.arcs_of(vertex);
        let all = self.targets[arcs.clone()].iter().zip(&self.verdicts[arcs]);
        all.filter(|&(_, &verdict)| verdict != Verdict::Impossible)
            .map(|(&target, _)| target)
    }

    /// For a loop that takes the [`neighbours`](Self::neighbours) of each of the `coming` vertices in turn.
    #[inline]
    pub fn prefetch_ahead(&self, coming: &[u32]) {
        // The arcs are found by their start, so that is loaded first.
        if let Some(&vertex) = coming.get(2 * AHEAD) {
            memory::prefetch(&self.starts, vertex as usize);
        }
        if let Some(&vertex) = coming.get(AHEAD) {
            let arc = self.starts[vertex as usize] as usize;
            memory::prefetch(&self.targets, arc);
            memory::prefetch(&self.verdicts, arc);
        }
    }

    /// Records the verdict of an edge, unless it has it already. O(log degree).
    pub fn settle(&mut self, a: u32, b: u32, verdict: Verdict) {
        let arc = self.arc_between(a, b);
        if self.verdicts[arc] == Verdict::Open {
            self.settle_arc(arc, verdict);
            self.settle_arc(self.arc_between(b, a), verdict);
        }
        debug_assert_eq!(self.verdicts[arc], verdict);
    }

    /// The same for one open arc. The caller sees to the other.
    #[inline]
    pub fn settle_arc(&mut self, arc: usize, verdict: Verdict) {
        debug_assert_eq!(self.verdicts[arc], Verdict::Open);
        self.verdicts[arc] = verdict;
        self.open_arcs -= 1;
    }

    fn arc_between(&self, from: u32, to: u32) -> usize {
        let arcs = self.arcs_of(from);
        let arc = arcs.start + self.targets[arcs].partition_point(|&target| target < to);
        debug_assert_eq!(self.targets[arc], to);
        arc
    }
}
