//! A round of two colours: one pass that finds alternating cycles through many edges at once. O(n + m).
//!
//! The two ends of a pair each get a colour, and spread it at the same pace along alternating paths: from a vertex to
//! the mate of a neighbour. So each colour makes a tree.
//!
//! Invariant: the path from a coloured vertex back to its start holds no pair twice, so it is simple.
//!
//! An edge between the two colours then lies on an alternating cycle. Follow the path back from one end until it first
//! shares a pair with the path from the other, as it does at the start at the latest. The two crossed that pair in
//! opposite directions, so it closes the cycle.
//!
//! The invariant would hold if no pair had one colour at both ends. But that stops half of all steps, and in a sparse
//! graph it seldom lets a colour reach the end of a thin chain. So a tree is cut into a *trunk*, its first vertices, and
//! *branches*. A path back keeps to one branch and the trunk, so a step is refused only if one of those two has passed
//! its pair.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::verdicts::{Verdict, Verdicts};
use crate::{Control, Result, memory};

/// Enough for dozens of branches to leave a trunk, even in a graph that hardly spreads.
pub(super) const TRUNK_VERTICES: usize = 256;

/// A vertex's colour, 0 or 1, in the lowest bit, and above it the number of its branch.
#[derive(Clone, Copy, PartialEq)]
struct Paint(u8);

impl Paint {
    const BLANK: Self = Self(u8::MAX);
    /// The trunk has the number 0, and the highest is left for [`Self::BLANK`].
    const BRANCHES: usize = (u8::MAX / 2 - 1) as usize;

    fn trunk(colour: u8) -> Self {
        Self(colour)
    }

    /// Branches may share a number, which only stops a few more steps.
    fn branch(colour: u8, index: usize) -> Self {
        let number = 1 + (index % Self::BRANCHES) as u8;
        Self(2 * number + colour)
    }

    fn clashes_with(self, other: Self) -> bool {
        self != Self::BLANK && other != Self::BLANK && self.0 % 2 != other.0 % 2
    }
}

pub(super) struct Colours {
    /// Picks the pair to start from. Its seed is fixed, so the work is the same in every run.
    rng: Pcg64,
    trunk_vertices: usize,
}

impl Colours {
    pub fn new(trunk_vertices: usize) -> Self {
        Self {
            rng: Pcg64::seed_from_u64(0),
            trunk_vertices,
        }
    }

    /// Returns how many edges it settled.
    pub fn hold_round(&mut self, edges: &mut Verdicts, control: &Control) -> Result<usize> {
        let start = self.rng.random_range(0..edges.vertex_count() as u32);
        let paints = self.spread(edges, start, control)?;
        let open_before = edges.open_count();
        for (vertex, &paint) in (0..).zip(&paints) {
            control.check_now_and_then(vertex as usize)?;
            for arc in edges.arcs_of(vertex) {
                if edges.verdict(arc) == Verdict::Open && paint.clashes_with(paints[edges.target(arc) as usize]) {
                    edges.settle_arc(arc, Verdict::Possible);
                }
            }
        }
        Ok(open_before - edges.open_count())
    }

    /// The paint of each vertex. The two colours take turns to scan a vertex, so that each gets about half.
    fn spread(&self, edges: &Verdicts, start: u32, control: &Control) -> Result<Vec<Paint>> {
        let mut paints = memory::filled(edges.vertex_count(), Paint::BLANK)?;
        let mut queues = [vec![start], vec![start ^ 1]];
        paints[start as usize] = Paint::trunk(0);
        paints[start as usize ^ 1] = Paint::trunk(1);
        let mut head = 0;
        while queues.iter().any(|queue| head < queue.len()) {
            control.check_now_and_then(head)?;
            for (colour, queue) in (0..).zip(&mut queues) {
                let Some(&vertex) = queue.get(head) else { continue };
                edges.prefetch_ahead(&queue[head..]);
                let trunk = Paint::trunk(colour);
                let paint = paints[vertex as usize];
                for next in edges.neighbours(vertex) {
                    let mate = next ^ 1;
                    let may_be_on_path = [trunk, paint].contains(&paints[next as usize]);
                    if paints[mate as usize] != Paint::BLANK || may_be_on_path {
                        continue;
                    }
                    let starts_branch = paint == trunk && queue.len() >= self.trunk_vertices;
                    paints[mate as usize] = if starts_branch {
                        Paint::branch(colour, queue.len())
                    } else {
                        paint
                    };
                    memory::push(queue, mate)?;
                }
            }
            head += 1;
        }
        Ok(paints)
    }
}
