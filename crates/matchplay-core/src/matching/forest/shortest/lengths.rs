//! Grows the forest so that each even vertex is reached by a shortest even alternating path. O(m log n).
//!
//! This is Edmonds' weighted search with weight 2 on the pairs and 0 on other edges. Each vertex has a *dual* that
//! starts at 1. In each *round* the duals of even vertices fall by one and those of odd ones rise by one, and an edge
//! is followed in the round in which it becomes *tight*: when the duals of its ends add up to 0.
//!
//! Invariant: in round r, no augmenting path has fewer than 2r − 1 edges.

use super::Forest;
use crate::graph::Slots;
use crate::matching::forest::node::Label;
use crate::{Control, Graph, Result, memory};

/// An edge from an even vertex.
#[derive(Clone, Copy)]
struct Step {
    even: u32,
    next: u32,
}

/// What becomes tight in one round.
#[derive(Default)]
struct Round {
    /// Even vertices, whose edges to unseen ones do.
    growing: Vec<u32>,
    /// Edges between two even vertices.
    bridges: Vec<Step>,
}

/// The state of the search in the round in which two trees first meet.
pub(super) struct Lengths {
    round: usize,
    /// For each labelled vertex, the edges on a shortest alternating path to it of its own parity.
    lengths: Vec<u32>,
    /// Union-find links to the bases of the blossoms of earlier rounds.
    blossoms: Vec<u32>,
}

impl Lengths {
    /// Grows a forest that has no labels. `None` if its matching is maximum.
    pub fn find(forest: &mut Forest, graph: &Graph, control: &Control) -> Result<Option<Self>> {
        let count = graph.slot_count();
        forest.plant_all(graph)?;
        let mut search = Search {
            found: Self {
                round: 0,
                lengths: memory::zeroed(count)?,
                blossoms: memory::from_fn(count, |slot| slot as u32)?,
            },
            forest,
            graph,
            rounds: Vec::new(),
            scheduled: 0,
        };
        search.schedule_new_even_vertices()?;
        while search.found.round < search.rounds.len() {
            control.check()?;
            search.grow()?;
            if search.shrink_or_meet()? {
                search.found.shorten_links();
                return Ok(Some(search.found));
            }
            search.found.round += 1;
        }
        Ok(None)
    }

    /// The edges on a shortest augmenting path.
    pub fn of_shortest_path(&self) -> usize {
        2 * self.round - 1
    }

    /// The base of the blossom that held a vertex before the last round, or the vertex itself.
    pub fn blossom(&self, slot: u32) -> u32 {
        self.blossoms[slot as usize]
    }

    /// Whether an edge that is no pair is tight, and joins two blossoms.
    pub fn is_tight(&self, forest: &Forest, [a, b]: [u32; 2]) -> bool {
        self.dual(forest, a) + self.dual(forest, b) == 0 && self.blossom(a) != self.blossom(b)
    }

    fn dual(&self, forest: &Forest, slot: u32) -> i64 {
        let round = self.round as i64;
        let length = i64::from(self.lengths[slot as usize]);
        match forest.node(slot).label() {
            Label::Unseen => 1,
            Label::Odd => round - length,
            Label::Even | Label::Bridged => length + 1 - round,
        }
    }

    /// Makes each link lead straight to its base.
    fn shorten_links(&mut self) {
        for start in 0..self.blossoms.len() as u32 {
            let mut base = start;
            while self.blossom(base) != base {
                base = self.blossom(base);
            }
            let mut slot = start;
            while slot != base {
                slot = std::mem::replace(&mut self.blossoms[slot as usize], base);
            }
        }
    }
}

struct Search<'a> {
    found: Lengths,
    forest: &'a mut Forest,
    graph: &'a Graph,
    /// What is due in each round.
    rounds: Vec<Round>,
    /// How many vertices of the forest's queue have had their edges put in `rounds`.
    scheduled: usize,
}

impl Search<'_> {
    fn length(&self, slot: u32) -> usize {
        self.found.lengths[slot as usize] as usize
    }

    fn due_in(&mut self, round: usize) -> &mut Round {
        debug_assert!(round >= self.found.round);
        if self.rounds.len() <= round {
            self.rounds.resize_with(round + 1, Round::default);
        }
        &mut self.rounds[round]
    }

    /// Notes when the edges of the vertices that have just become even will be tight.
    fn schedule_new_even_vertices(&mut self) -> Result<()> {
        while let Some(&even) = self.forest.queue.get(self.scheduled) {
            memory::push(&mut self.due_in(self.length(even) + 2).growing, even)?;
            for next in self.graph.adjacent(even) {
                if self.forest.node(next).is_even() && self.forest.base(next) != self.forest.base(even) {
                    let round = (self.length(even) + self.length(next)) / 2 + 1;
                    memory::push(&mut self.due_in(round).bridges, Step { even, next })?;
                }
            }
            self.scheduled += 1;
        }
        Ok(())
    }

    /// Follows this round's edges to unseen vertices.
    fn grow(&mut self) -> Result<()> {
        let round = self.found.round;
        for even in std::mem::take(&mut self.rounds[round].growing) {
            let base = self.forest.base(even);
            for next in self.graph.adjacent(even) {
                if self.forest.node(next).label() == Label::Unseen {
                    self.forest.grow(even, base, next);
                    self.found.lengths[next as usize] = round as u32 - 1;
                    self.found.lengths[self.forest.mate(next) as usize] = round as u32;
                }
            }
        }
        self.schedule_new_even_vertices()
    }

    /// Follows this round's edges between even vertices. Returns whether one of them joins two trees.
    fn shrink_or_meet(&mut self) -> Result<bool> {
        let round = self.found.round;
        let first_bridged = self.forest.queue.len();
        while let Some(Step { even, next }) = self.rounds[round].bridges.pop() {
            if self.forest.node(even).tree() != self.forest.node(next).tree() {
                return Ok(true);
            }
            let base = self.forest.base(even);
            self.forest.shrink(even, base, next);
            // The way round the blossom is the whole closed walk over the bridge, less the odd way.
            for &bridged in &self.forest.queue[self.scheduled..] {
                let length = &mut self.found.lengths[bridged as usize];
                *length = (2 * round - 1) as u32 - *length;
            }
            self.schedule_new_even_vertices()?;
        }
        self.rounds[round] = Round::default();
        // No trees have met, so this round's blossoms are complete. Each took in odd vertices, and the bases below
        // them.
        for index in first_bridged..self.forest.queue.len() {
            let bridged = self.forest.queue[index];
            let base = self.forest.base(bridged);
            self.found.blossoms[bridged as usize] = base;
            self.found.blossoms[self.forest.mate(bridged) as usize] = base;
        }
        Ok(false)
    }
}
