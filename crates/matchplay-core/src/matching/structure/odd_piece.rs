//! Which edges of an *odd piece* lie in a perfect matching of it. An odd piece is a strong component of C that is its
//! own mirror, so that a cycle of its arcs may cross itself, and prove nothing.
//!
//! Three methods settle edges:
//!
//! - A [`CycleSearch`] for one edge. On a lattice it looks at a few dozen vertices.
//! - One search of the whole piece for all the edges of a vertex, once they have cost a pass. That gives the bound of
//!   O(nm log n), for a piece of n vertices and m edges. It also rules out all the edges inside a barrier, so it is run
//!   too whenever searches that found no cycle have cost a pass.
//! - A [round of two colours](super::colours), which takes a pass. Where no cycle is short, as in a random graph, it
//!   settles half of all edges. Rounds are held as long as they settle more for their work than the searches do.

use super::colours::{Colours, TRUNK_VERTICES};
use super::verdicts::{Verdict, Verdicts};
use crate::matching::Decomposition;
use crate::matching::forest::CycleSearch;
use crate::{Arena, Control, Result, memory};

/// The searches go on for at least this many steps before a round is tried, so that a small piece has none.
const LEAST_STEPS_A_TRIAL: usize = 1 << 10;

/// The number in a piece of a slot that is in none yet.
pub(super) const UNNUMBERED: u32 = 0;

/// An odd piece as a graph of its own.
pub(super) struct OddPiece {
    /// The slot of each vertex. They are in breadth-first order, pair by pair.
    pub slots: Vec<u32>,
    pub edges: Verdicts,
}

impl OddPiece {
    /// Copies the component that holds `start`. For each of its slots, `numbers` gets one more than its vertex.
    pub fn copy<A: Arena>(
        matching: &Decomposition<A>,
        labels: &[u32],
        start: u32,
        numbers: &mut [u32],
        control: &Control,
    ) -> Result<Self> {
        let mut slots = Vec::new();
        let mut vertex_of = |slot: u32, slots: &mut Vec<u32>| -> Result<u32> {
            if numbers[slot as usize] == UNNUMBERED {
                for end in [slot, matching.mate_of(slot)] {
                    memory::push(slots, end)?;
                    numbers[end as usize] = slots.len() as u32;
                }
            }
            Ok(numbers[slot as usize] - 1)
        };
        vertex_of(start, &mut slots)?;

        let mut starts = vec![0];
        let mut targets = Vec::new();
        while let Some(&slot) = slots.get(starts.len() - 1) {
            control.check_now_and_then(starts.len())?;
            let first = targets.len();
            for next in matching.arena().adjacent(slot) {
                if labels[next as usize] == labels[start as usize] {
                    memory::push(&mut targets, vertex_of(next, &mut slots)?)?;
                }
            }
            targets[first..].sort_unstable();
            memory::push(&mut starts, targets.len() as u32)?;
        }
        let edges = Verdicts::new(starts, targets)?;
        Ok(Self { slots, edges })
    }

    /// Gives every edge its verdict.
    pub fn settle(&mut self, control: &Control) -> Result<()> {
        let edges = &mut self.edges;
        let mut search = CycleSearch::new(edges.vertex_count())?;
        let mut rounds = Rounds::new(edges);
        let mut unchecked = 0;
        let mut steps_in_vain = 0;
        for vertex in 0..edges.vertex_count() as u32 {
            let steps_before = search.steps;
            for arc in edges.arcs_of(vertex) {
                if edges.verdict(arc) != Verdict::Open {
                    continue;
                }
                let steps_before_edge = search.steps;
                settle_edge(edges, &mut search, [vertex, edges.target(arc)]);
                if edges.verdict(arc) == Verdict::Impossible {
                    steps_in_vain += search.steps - steps_before_edge;
                }
                if steps_in_vain.max(search.steps - steps_before) > edges.steps_a_pass() {
                    settle_vertex(edges, &mut search, vertex);
                    steps_in_vain = 0;
                }
                control.check_after(&mut unchecked, search.steps - steps_before_edge)?;
                rounds.hold_if_due(edges, search.steps, control)?;
            }
        }
        debug_assert_eq!(edges.open_count(), 0);
        Ok(())
    }
}

fn settle_edge(edges: &mut Verdicts, search: &mut CycleSearch, [a, b]: [u32; 2]) {
    let Some(others) = search.cycle_through([a, b], |vertex| edges.neighbours(vertex)) else {
        return edges.settle(a, b, Verdict::Impossible);
    };
    edges.settle(a, b, Verdict::Possible);
    for &(a, b) in others {
        edges.settle(a, b, Verdict::Possible);
    }
}

fn settle_vertex(edges: &mut Verdicts, search: &mut CycleSearch, vertex: u32) {
    for (a, b) in search.impossible_edges(vertex, |vertex| edges.neighbours(vertex)) {
        edges.settle(a, b, Verdict::Impossible);
    }
    for arc in edges.arcs_of(vertex) {
        if edges.verdict(arc) == Verdict::Open {
            edges.settle(vertex, edges.target(arc), Verdict::Possible);
        }
    }
}

/// When to hold rounds of two colours.
struct Rounds {
    colours: Colours,
    /// The steps that the searches get before the next trial. They double each time that a round does not pay.
    interval: usize,
    /// The searches' steps, and the open edges, when the last trial ended.
    steps_then: usize,
    open_then: usize,
}

impl Rounds {
    fn new(edges: &Verdicts) -> Self {
        Self {
            colours: Colours::new(TRUNK_VERTICES),
            interval: edges.steps_a_pass().max(LEAST_STEPS_A_TRIAL),
            steps_then: 0,
            open_then: edges.open_count(),
        }
    }

    fn hold_if_due(&mut self, edges: &mut Verdicts, steps: usize, control: &Control) -> Result<()> {
        let spent = steps - self.steps_then;
        if spent < self.interval {
            return Ok(());
        }
        let searched_a_pass = (self.open_then - edges.open_count()) / (spent / edges.steps_a_pass());
        // A round that pays also settles an average vertex's share of the edges, so there are O(n) of them.
        let par = searched_a_pass.max(edges.steps_a_pass() / edges.vertex_count());
        let mut has_paid = false;
        while edges.open_count() > par && self.colours.hold_round(edges, control)? > par {
            has_paid = true;
        }
        if !has_paid {
            self.interval *= 2;
        }
        self.steps_then = steps;
        self.open_then = edges.open_count();
        Ok(())
    }
}
