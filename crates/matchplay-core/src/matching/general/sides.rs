//! Splits the kernel into two sides, so that nearly every edge joins one to the other. O(n + m).
//!
//! A breadth-first search gives each vertex the side opposite the one that it came from. An edge within a side is a
//! *clash*. One odd edge could turn the sides round for all that lies behind it, so a vertex with a clash is
//! *doubtful*: it passes nothing on until the search has gone all other ways, and then it sides against most of its
//! neighbours.
//!
//! Invariant: a bipartite component has no doubtful vertex. The search gives up as soon as many are, so a graph that
//! is far from bipartite costs next to nothing.

use super::bipartite::Side;
use crate::graph::{NONE, Slots};
use crate::{Control, Graph, Result, bits, memory};

/// This many doubtful vertices are never too many, since the search may have begun at an odd spot.
const FEW_DOUBTS: usize = 256;
/// Beyond those, one vertex in this many may be doubtful in a graph that is near to bipartite.
const VERTICES_A_DOUBT: usize = 16;
/// More than one in this many lie along a *seam*, where sides that are right in each place do not fit together, as on a
/// torus of odd width.
const VERTICES_A_LONE_DOUBT: usize = 512;
/// A glance takes in one vertex in this many, which costs little beside a pass.
const VERTICES_A_GLANCED_ONE: usize = 32;

pub(super) struct Sides {
    pub of_vertex: Vec<Side>,
    /// If so, many augmenting paths may need edges that clash.
    pub has_seam: bool,
}

/// The sides in those components of `kernel`, a bit set, that have a free vertex. `None` if they are far from
/// bipartite.
pub(super) fn find(graph: &Graph, mates: &[u32], kernel: &[u64], control: &Control) -> Result<Option<Sides>> {
    let mut search = Search::new(graph, |vertex| bits::get(kernel, vertex))?;
    let starts = graph.slots().filter(|&vertex| mates[vertex as usize] == NONE);
    if !search.run(starts, usize::MAX, control)? {
        return Ok(None);
    }
    Ok(Some(Sides {
        has_seam: search.doubtful.len() > FEW_DOUBTS + search.queue.len() / VERTICES_A_LONE_DOUBT,
        of_vertex: search.sides,
    }))
}

/// Whether a glance at the graph shows it to be far from bipartite.
pub(super) fn is_plainly_far(graph: &Graph, control: &Control) -> Result<bool> {
    let glance = graph.slot_count() / VERTICES_A_GLANCED_ONE;
    Ok(!Search::new(graph, |_| true)?.run(graph.slots(), glance, control)?)
}

struct Search<'a> {
    graph: &'a Graph,
    sides: Vec<Side>,
    queue: Vec<u32>,
    doubtful: Vec<u32>,
}

impl<'a> Search<'a> {
    fn new(graph: &'a Graph, takes_part: impl Fn(usize) -> bool + Sync) -> Result<Self> {
        let side = |vertex| {
            if takes_part(vertex) {
                Side::Unseen
            } else {
                Side::Neither
            }
        };
        Ok(Self {
            graph,
            sides: memory::from_fn(graph.slot_count(), side)?,
            queue: memory::reserved(graph.slot_count())?,
            doubtful: Vec::new(),
        })
    }

    /// Gives sides to the components of `starts`, until it has visited the `most` vertices. Returns false if it gave
    /// up.
    fn run(&mut self, mut starts: impl Iterator<Item = u32>, most: usize, control: &Control) -> Result<bool> {
        let mut head = 0;
        let mut resolved = 0;
        while head < most {
            if let Some(&vertex) = self.queue.get(head) {
                control.check_now_and_then(head)?;
                self.graph.look_ahead(&self.queue[head..], &self.sides);
                head += 1;
                self.pass_on_unless_doubtful(vertex)?;
                if self.doubtful.len() > FEW_DOUBTS + head / VERTICES_A_DOUBT {
                    return Ok(false);
                }
            } else if let Some(&vertex) = self.doubtful.get(resolved) {
                resolved += 1;
                self.side_with_the_fewer(vertex);
                self.pass_on(vertex);
            } else if let Some(start) = starts.find(|&vertex| self.sides[vertex as usize] == Side::Unseen) {
                self.sides[start as usize] = Side::Left;
                self.queue.push(start);
            } else {
                break;
            }
        }
        Ok(true)
    }

    /// Gives the unseen neighbours the opposite side. Returns whether there is a clash.
    #[inline]
    fn pass_on(&mut self, vertex: u32) -> bool {
        let own = self.sides[vertex as usize];
        let mut clashes = false;
        for next in self.graph.adjacent(vertex) {
            let side = &mut self.sides[next as usize];
            clashes |= *side == own;
            if *side == Side::Unseen {
                *side = own.opposite();
                self.queue.push(next);
            }
        }
        clashes
    }

    #[inline]
    fn pass_on_unless_doubtful(&mut self, vertex: u32) -> Result<()> {
        let first_new = self.queue.len();
        if self.pass_on(vertex) {
            for next in self.queue.drain(first_new..) {
                self.sides[next as usize] = Side::Unseen;
            }
            memory::push(&mut self.doubtful, vertex)?;
        }
        Ok(())
    }

    fn side_with_the_fewer(&mut self, vertex: u32) {
        let own = self.sides[vertex as usize];
        let count = |side| {
            let neighbours = self.graph.adjacent(vertex);
            neighbours.filter(|&next| self.sides[next as usize] == side).count()
        };
        if count(own) > count(own.opposite()) {
            self.sides[vertex as usize] = own.opposite();
        }
    }
}
