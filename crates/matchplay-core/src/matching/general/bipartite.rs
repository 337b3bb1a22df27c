//! Push-relabel on adjacency lists, along the edges that join two given sides.
//!
//! [`push_relabel`](crate::matching::push_relabel) gives the method, with its words, invariant, complexity and papers.
//! A height here has the sign of its vertex's side. Times the sign that a step is looking for, a vertex on the wrong
//! side has a height below zero, so the edges within a side are passed over at no cost.

use std::mem::swap;
use std::ops::Range;

use crate::graph::{NONE, Slots};
use crate::matching::allowance::Allowance;
use crate::matching::batch::{Apart, Jobs, Neighbours, prefetch_ahead};
use crate::matching::push_relabel::Budget;
use crate::{Control, Graph, Result, memory};

/// The height of a vertex that no search may enter and no token may take.
const OUT_OF_PLAY: i32 = 0;
/// The least height of a vertex in play.
const LOWEST: i32 = 1;
/// The height of a target.
const SUMMIT: i32 = i32::MAX;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Side {
    Left,
    Right,
    /// It takes no part.
    Neither,
    /// Nor does this, unless it gets a side.
    Unseen,
}

impl Side {
    #[inline]
    pub fn opposite(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

#[derive(Clone, Copy)]
struct State {
    mate: u32,
    /// [`SUMMIT`] less the number of pairs on an alternating path to a target, or [`OUT_OF_PLAY`]. On the right side,
    /// it is negated.
    height: i32,
}

/// Makes the matching between the two sides maximum, or gets as near as the allowance lets it. A pair within a side
/// stays as it is.
pub(super) fn improve(
    graph: &Graph,
    mates: &mut [u32],
    side: impl Fn(usize) -> Side + Sync,
    allowance: &mut Allowance,
    control: &Control,
) -> Result<()> {
    let mut targets = Vec::new();
    let mut tokens = Vec::new();
    for vertex in graph.slots().filter(|&vertex| mates[vertex as usize] == NONE) {
        match side(vertex as usize) {
            Side::Left => memory::push(&mut targets, vertex)?,
            Side::Right => memory::push(&mut tokens, vertex)?,
            Side::Neither | Side::Unseen => {}
        }
    }
    if targets.is_empty() || tokens.is_empty() {
        return Ok(());
    }
    // The first search starts on the left, so it may claim the vertices on the right that are matched with the left.
    let states = memory::from_fn(mates.len(), |vertex| {
        let mate = mates[vertex];
        let claimable = side(vertex) == Side::Right && mate != NONE && side(mate as usize) == Side::Left;
        let height = if claimable { -LOWEST } else { OUT_OF_PLAY };
        State { mate, height }
    })?;
    let mut solver = Solver {
        graph,
        states,
        sign: 1,
        queue: memory::reserved(mates.len())?,
        jobs: Jobs::new(graph),
        allowance,
        control,
    };
    solver.run_phases(targets, tokens)?;
    for (mate, state) in mates.iter_mut().zip(solver.states) {
        *mate = state.mate;
    }
    Ok(())
}

/// What a search may claim from a share of its level.
#[derive(Default)]
struct Fetched {
    claimable: Neighbours,
    steps: usize,
}

struct Solver<'a> {
    graph: &'a Graph,
    states: Vec<State>,
    /// The sign of the heights on the targets' side.
    sign: i32,
    /// All that the last search reached.
    queue: Vec<u32>,
    jobs: Jobs<Fetched>,
    allowance: &'a mut Allowance,
    control: &'a Control,
}

impl Solver<'_> {
    /// Searches and climbs until one side has no free vertex in play.
    fn run_phases(&mut self, mut targets: Vec<u32>, mut tokens: Vec<u32>) -> Result<()> {
        let most_paths = targets.len().min(tokens.len());
        let mut budget = Budget::new();
        while !targets.is_empty() && !tokens.is_empty() && !self.allowance.is_spent() {
            let paths_left = targets.len().min(tokens.len());
            self.control.report("matching", most_paths - paths_left, most_paths);
            let searched = self.search(&targets)?;
            self.climb(&mut tokens, budget.for_climb(searched))?;

            let targets_before = targets.len();
            targets.retain(|&target| self.states[target as usize].mate == NONE);
            budget.end_phase(targets_before - targets.len());
            // These are the next tokens. They have no mate for a search to go on to, so it must not claim them.
            for &target in &targets {
                self.states[target as usize].height = OUT_OF_PLAY;
            }
            swap(&mut targets, &mut tokens);
            self.sign = -self.sign;
        }
        Ok(())
    }

    /// Gives heights to all that the targets reach. A neighbour that has a height from the phase before is *claimed* by
    /// taking it away, and its mate joins the next level.
    fn search(&mut self, targets: &[u32]) -> Result<usize> {
        self.queue.clear();
        self.queue.extend(targets);
        let mut level = 0..self.queue.len();
        let mut height = SUMMIT;
        let mut steps = 0;
        let mut unchecked = 0;
        while !level.is_empty() {
            for first in level.clone().step_by(self.jobs.largest_batch()) {
                let batch = first..level.end.min(first + self.jobs.largest_batch());
                self.control.check_after(&mut unchecked, batch.len())?;
                steps += self.spread(batch, height)?;
            }
            level = level.end..self.queue.len();
            height -= 1;
        }
        self.allowance.spend(steps);
        Ok(steps)
    }

    /// Gives this height to a batch of the queue, and claims its neighbours. Returns the steps that it took.
    fn spread(&mut self, batch: Range<usize>, height: i32) -> Result<usize> {
        let sign = self.sign;
        let is_claimable = move |state: State| sign * state.height < OUT_OF_PLAY;
        let vertices = &self.queue[batch];
        let outputs = self.jobs.run(vertices.len(), |share, fetched| {
            fetched.claimable.fetch(self.graph, &vertices[share.clone()])?;
            fetched.steps = share.len() + fetched.claimable.as_slice().len();
            fetched
                .claimable
                .keep(&self.states, |next| is_claimable(self.states[next as usize]));
            Ok(())
        })?;
        for (index, &vertex) in vertices.iter().enumerate() {
            prefetch_ahead(&self.states, vertices, index);
            self.states[vertex as usize].height = sign * height;
        }
        let mut steps = 0;
        for Apart(fetched) in outputs {
            // Whether an earlier one has claimed a neighbour cannot be predicted. So each mate is written over the
            // neighbours that are done, and counted only if none has.
            let neighbours = fetched.claimable.as_mut_slice();
            let mut claimed = 0;
            for index in 0..neighbours.len() {
                prefetch_ahead(&self.states, neighbours, index);
                let state = &mut self.states[neighbours[index] as usize];
                debug_assert_ne!(state.mate, NONE, "a token has no height");
                neighbours[claimed] = state.mate;
                claimed += usize::from(is_claimable(*state));
                state.height = OUT_OF_PLAY;
            }
            self.queue.extend(&neighbours[..claimed]);
            steps += fetched.steps;
        }
        Ok(steps)
    }

    /// Pushes each token in turn, again and again, until none is left or `budget` steps are spent.
    fn climb(&mut self, tokens: &mut Vec<u32>, mut budget: usize) -> Result<()> {
        for generation in 0.. {
            self.control.check_now_and_then(generation)?;
            let mut kept = 0;
            let mut steps = 0;
            for index in 0..tokens.len() {
                self.graph.look_ahead(&tokens[index..], &self.states);
                let token = tokens[index];
                steps += 1 + self.graph.list(token).len();

                if let Some(evicted) = self.push(token) {
                    tokens[kept] = evicted;
                    kept += 1;
                }
            }
            tokens.truncate(kept);
            budget = budget.saturating_sub(steps);
            self.allowance.spend(steps);
            if tokens.is_empty() || budget == 0 || self.allowance.is_spent() {
                break;
            }
        }
        Ok(())
    }

    /// The token takes its highest neighbour, which sinks to just below the second highest. Returns that neighbour's
    /// old mate, which is the token from now on; `None` if the token ends.
    #[inline]
    fn push(&mut self, token: u32) -> Option<u32> {
        let states = &mut self.states[..];
        debug_assert_eq!(states[token as usize].mate, NONE, "a token is free");
        let mut best = Rank::LEAST;
        let mut second = Rank::LEAST;
        for next in self.graph.adjacent(token) {
            let rank = Rank::new(self.sign * states[next as usize].height, next);
            second = Rank::higher(second, Rank::lower(best, rank));
            best = Rank::higher(best, rank);
        }
        if best.height() == OUT_OF_PLAY {
            return None;
        }
        let taken = best.vertex();
        let evicted = states[taken as usize].mate;
        states[taken as usize] = State {
            mate: token,
            height: self.sign * just_below(second.height()),
        };
        states[token as usize].mate = taken;
        if evicted == NONE {
            return None;
        }
        states[evicted as usize].mate = NONE;
        Some(evicted)
    }
}

/// The height below this one. A vertex in play stays in play.
#[inline]
fn just_below(height: i32) -> i32 {
    if height > LOWEST { height - 1 } else { height }
}

/// A neighbour, ordered by its height and then by its number. Both are in one word, so that finding the two highest
/// takes no branches, which could not be predicted.
#[derive(Clone, Copy)]
struct Rank(i64);

impl Rank {
    const LEAST: Self = Self(0);

    fn new(height: i32, vertex: u32) -> Self {
        Self((i64::from(height) << u32::BITS) | i64::from(vertex))
    }

    fn higher(a: Self, b: Self) -> Self {
        Self(a.0.max(b.0))
    }

    fn lower(a: Self, b: Self) -> Self {
        Self(a.0.min(b.0))
    }

    fn height(self) -> i32 {
        (self.0 >> u32::BITS) as i32
    }

    fn vertex(self) -> u32 {
        self.0 as u32
    }
}
