//! A maximal set of disjoint augmenting paths, by one depth-first search from each free vertex. O(m log n).
//!
//! Invariant: each even vertex with edges still to follow lies on the path of the one in hand. So when that path is
//! flipped, all that stays of its tree has been searched in vain, and no later search need enter it. To keep this, a
//! blossom is shrunk only from its upper end, and its odd vertices are searched from the top down.
//!
//! The method is that of Gabow and Tarjan, "Faster scaling algorithms for general graph-matching problems" (1991).

use super::Forest;
use crate::graph::{NONE, Slots};
use crate::matching::forest::LONE_TREE;
use crate::matching::forest::node::Label;
use crate::{Control, Graph, Result, memory};

/// An even vertex, and how many of its edges have been followed.
struct Visit {
    slot: u32,
    followed: u32,
}

struct Search<'a> {
    graph: &'a Graph,
    /// For each even vertex, how many became even before it.
    times: Vec<u32>,
    now: u32,
    stack: Vec<Visit>,
}

impl Forest {
    /// Flips the paths. The forest must be new, and is of no use afterwards but for its matching.
    pub(super) fn flip_disjoint_paths(&mut self, graph: &Graph, control: &Control) -> Result<()> {
        let mut search = Search {
            graph,
            times: memory::zeroed(graph.slot_count())?,
            now: 0,
            stack: memory::reserved(graph.slot_count())?,
        };
        for root in graph.slots() {
            control.check_now_and_then(root as usize)?;
            if self.mate(root) == NONE && self.node(root).label() == Label::Unseen {
                self.search_depth_first(root, &mut search);
            }
        }
        Ok(())
    }

    fn search_depth_first(&mut self, root: u32, search: &mut Search) {
        self.label_even(root, LONE_TREE, 0);
        search.stack.clear();
        loop {
            // A blossom lists its odd vertices from the bottom up, so the topmost is visited first.
            for slot in self.queue.drain(..) {
                search.times[slot as usize] = search.now;
                search.now += 1;
                search.stack.push(Visit { slot, followed: 0 });
            }
            let Some(visit) = search.stack.last_mut() else { return };
            let slot = visit.slot;
            let Some(&next) = search.graph.list(slot).get(visit.followed as usize) else {
                search.stack.pop();
                continue;
            };
            visit.followed += 1;

            let base = self.base(slot);
            match self.node(next).label() {
                Label::Unseen if self.mate(next) == NONE => {
                    self.node_mut(next).make_odd(LONE_TREE, slot);
                    self.flip(slot, next);
                    return;
                }
                Label::Unseen => self.grow(slot, base, next),
                Label::Odd => {}
                Label::Even | Label::Bridged => {
                    let lies_below = search.times[self.base(next) as usize] > search.times[base as usize];
                    if lies_below {
                        self.shrink(slot, base, next);
                    }
                }
            }
        }
    }
}
