//! A nearly maximum matching, after Karp and Sipser, "Maximum matching in sparse random graphs" (1981). O(n + m).
//!
//! A *leaf*, a vertex with one free neighbour, can take it without loss. When there are few leaves, other vertices
//! *guess*: each takes its neighbour of least degree. What is free before the first guess is the *kernel*, and the
//! pairs outside it belong to a maximum matching.
//!
//! In a *round* some vertices choose, the pairs are made, and these are withdrawn from their neighbours' degrees. The
//! first and the last step fetch in parallel, as [`batch`](crate::matching::batch) describes.
//!
//! Invariant: between rounds, a free vertex's degree is the number of its free neighbours.

mod degrees;
mod kernel;

use std::mem::take;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use self::degrees::{Degrees, Loss};
pub(super) use self::kernel::Kernel;
use crate::graph::{NONE, Slots};
use crate::matching::batch::{Apart, Jobs, Neighbours, prefetch_ahead};
use crate::{Control, Graph, Result, memory};

/// The guesses of a round do not see each other's effect, so more leave more for the exact search. This many are enough
/// for their cache misses to overlap.
const FEWEST_GUESSES: usize = 16;
/// In an expander they seldom come near each other. So a round has one for this many vertices, and is worth threads.
const VERTICES_A_GUESS: usize = 1 << 11;

/// Fewer choosers, as along a path, have too few cache misses to pay for fetching.
const FEWEST_FETCHED: usize = 8;

/// The matching in the making.
pub(super) struct Reducer<'a> {
    graph: &'a Graph,
    degrees: Degrees,
    /// Atomic only so that threads may write to different entries.
    mates: Vec<AtomicU32>,
    /// The vertices that are to choose in the next round.
    choosers: Vec<u32>,
    /// Scratch space: the choosers of this round.
    round: Vec<u32>,
    /// Scratch space: both vertices of each new pair, chooser first.
    pairs: Vec<u32>,
    choosing: Jobs<Choices>,
    withdrawing: Jobs<Losses>,
}

/// What a share of the choosers chose.
#[derive(Default)]
struct Choices {
    neighbours: Neighbours,
    /// A neighbour for each chooser. It is not free if none was.
    chosen: Vec<u32>,
}

/// What came of withdrawing a share of the new pairs.
#[derive(Default)]
struct Losses {
    leaves: Neighbours,
    /// Once for each neighbour that they are still to lose.
    hubs: Vec<u32>,
}

impl<'a> Reducer<'a> {
    pub fn new(graph: &'a Graph) -> Result<Self> {
        let count = graph.slot_count();
        let degrees = Degrees::new(graph)?;
        let mut choosers = memory::reserved(count)?;
        choosers.extend(memory::indices(count, |vertex| degrees.of(vertex) == 1)?);
        Ok(Self {
            graph,
            degrees,
            mates: memory::from_fn(count, |_| AtomicU32::new(NONE))?,
            choosers,
            round: memory::reserved(count)?,
            pairs: Vec::new(),
            choosing: Jobs::new(graph),
            withdrawing: Jobs::new(graph),
        })
    }

    /// Matches leaves until there are none.
    pub fn match_forced(&mut self, control: &Control) -> Result<Kernel> {
        let mut unchecked = 0;
        while !self.choosers.is_empty() {
            self.play_round(&mut unchecked, control)?;
        }
        Kernel::of(&self.degrees)
    }

    /// Guesses, and matches the leaves that this makes, until the matching is maximal. Returns each vertex's mate.
    pub fn match_by_guessing(mut self, is_expander: bool, control: &Control) -> Result<Vec<u32>> {
        let count = self.graph.slot_count();
        let for_threads = if is_expander { count / VERTICES_A_GUESS } else { 0 };
        let round_size = for_threads.max(FEWEST_GUESSES);
        let mut guessers = self.graph.slots();
        let mut unchecked = 0;
        loop {
            // Leaves come first, so guesses only fill what room they leave.
            let room = round_size.saturating_sub(self.choosers.len());
            let undecided = guessers.by_ref().filter(|&vertex| self.degrees.is_undecided(vertex));
            self.choosers.extend(undecided.take(room));
            if self.choosers.is_empty() {
                return Ok(self.mates.into_iter().map(AtomicU32::into_inner).collect());
            }
            self.play_round(&mut unchecked, control)?;
        }
    }

    /// Leaves the new leaves as the next choosers. `unchecked` counts the choosers since the clock was read.
    fn play_round(&mut self, unchecked: &mut usize, control: &Control) -> Result<()> {
        let round = std::mem::replace(&mut self.choosers, take(&mut self.round));
        for batch in round.chunks(self.choosing.largest_batch()) {
            control.check_after(unchecked, batch.len())?;
            if batch.len() < FEWEST_FETCHED {
                batch.iter().for_each(|&chooser| self.pair_and_withdraw(chooser));
            } else {
                self.pair(batch)?;
                self.withdraw()?;
            }
        }
        self.round = round;
        self.round.clear();
        Ok(())
    }

    /// Both steps for one chooser, without fetching.
    fn pair_and_withdraw(&mut self, chooser: u32) {
        if !self.degrees.is_undecided(chooser) {
            return;
        }
        let mate = self.degrees.loneliest(self.graph.list(chooser));
        self.degrees.mark_matched(chooser);
        self.degrees.mark_matched(mate);
        for (vertex, other) in [(chooser, mate), (mate, chooser)] {
            *self.mates[vertex as usize].get_mut() = other;
            for next in self.graph.adjacent(vertex) {
                if self.degrees.is_free(next) && self.degrees.lose_alone(next) {
                    self.choosers.push(next);
                }
            }
        }
    }

    /// Pairs each chooser that is still free with its free neighbour of least degree, if it has one.
    fn pair(&mut self, choosers: &[u32]) -> Result<()> {
        let choose = |share, choices: &mut Choices| choices.fill(self.graph, &choosers[share], &self.degrees);
        let outputs = self.choosing.run(choosers.len(), choose)?;
        let mut choosers = choosers.iter();
        self.pairs.clear();
        for Apart(Choices { chosen, .. }) in outputs {
            for (index, (&first_choice, &chooser)) in chosen.iter().zip(&mut choosers).enumerate() {
                prefetch_ahead(&self.degrees.entries, chosen, index);
                if !self.degrees.is_undecided(chooser) {
                    continue;
                }
                let mut mate = first_choice;
                if !self.degrees.is_free(mate) {
                    mate = self.degrees.loneliest(self.graph.list(chooser));
                }
                if self.degrees.is_free(mate) {
                    self.degrees.mark_matched(chooser);
                    self.degrees.mark_matched(mate);
                    self.pairs.extend([chooser, mate]);
                }
            }
        }
        Ok(())
    }

    /// Records the new pairs, and takes them off their free neighbours' degrees.
    fn withdraw(&mut self) -> Result<()> {
        let outputs = self.withdrawing.run(self.pairs.len(), |share, losses| {
            for index in share.clone() {
                self.mates[self.pairs[index] as usize].store(self.pairs[index ^ 1], Relaxed);
            }
            losses.fill(self.graph, &self.pairs[share], &self.degrees)
        })?;
        let first_new = self.choosers.len();
        for Apart(losses) in outputs {
            self.choosers.extend(losses.leaves.as_slice());
            let hubs = losses.hubs.drain(..);
            self.choosers.extend(hubs.filter(|&hub| self.degrees.lose_alone(hub)));
        }
        // Which thread made a leaf is a matter of chance, so their order must not stay.
        self.choosers[first_new..].sort_unstable();
        Ok(())
    }
}

impl Choices {
    fn fill(&mut self, graph: &Graph, choosers: &[u32], degrees: &Degrees) -> Result<()> {
        self.neighbours.fetch(graph, choosers)?;
        let mut rest = self.neighbours.as_slice();
        for &next in rest {
            memory::prefetch(&degrees.entries, next as usize);
        }
        self.chosen.clear();
        for &chooser in choosers {
            let (list, later) = rest.split_at(graph.list(chooser).len());
            self.chosen.push(degrees.loneliest(list));
            rest = later;
        }
        Ok(())
    }
}

impl Losses {
    fn fill(&mut self, graph: &Graph, matched: &[u32], degrees: &Degrees) -> Result<()> {
        let neighbours = &mut self.leaves;
        neighbours.fetch(graph, matched)?;
        neighbours.keep(&degrees.entries, |next| degrees.is_free(next));
        neighbours.keep(&degrees.entries, |next| {
            let loss = degrees.lose(next);
            if loss == Loss::Hub {
                self.hubs.push(next);
            }
            loss == Loss::MadeLeaf
        });
        Ok(())
    }
}
