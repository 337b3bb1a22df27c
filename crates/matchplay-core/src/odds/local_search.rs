//! A good or bad legal draw for one team, in fields too large for the exact programme, by simulated annealing
//! (Kirkpatrick, Gelatt and Vecchi, "Optimization by simulated annealing", 1983).
//!
//! A move swaps two teams or two equal parts of the bracket, and costs O(n²). A few runs go in parallel.
//!
//! Invariant: the present draw is legal, since a move that breaks a rule is dropped.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::Goal;
use super::bound::sort_for_goal;
use super::given::Replay;
use crate::draws::{Arrangement, Lottery, Swap};
use crate::{Chances, Control};

/// The runs are as many on any number of threads, so that the answer is the same.
const RUNS: u64 = 4;
/// A run's budget, in pairs of teams looked at. It takes a few seconds.
const WORK: u64 = 1_500_000_000;
/// Caps a run in a small field, which would otherwise spend the budget on millions of moves.
const MOST_MOVES: u64 = 300_000;
/// The temperature is a relative change of the chance. It falls from one that lets most moves pass to one that lets
/// hardly any.
const FIRST_HEAT: f64 = 2e-2;
const LAST_HEAT: f64 = 1e-5;
/// The temperatures are for this many places. A move changes less in a larger bracket, which is cooler in proportion.
const HEAT_PLACES: f64 = 32.0;
/// A report takes a lock, so not every move makes one.
const MOVES_A_REPORT: usize = 64;

type Places = Vec<Option<usize>>;

/// What to look for.
pub(super) struct Search<'a> {
    pub chances: &'a Chances,
    pub lottery: &'a Lottery,
    pub favourite: usize,
    pub goal: Goal,
    /// No draw is nearer the goal than this, so a run that gets there ends.
    pub bound: f64,
    pub control: &'a Control,
}

/// The draw nearest the goal so far.
pub(super) struct Found {
    pub places: Places,
    chance: f64,
    /// False if the [`Control`] ended the search early.
    pub complete: bool,
}

/// The best of all runs, and of equal ones the first.
pub(super) fn anneal(search: &Search, seed: u64) -> Found {
    let mut runs: Vec<Found> = (0..RUNS)
        .into_par_iter()
        .map(|number| search.run(seed.wrapping_mul(RUNS).wrapping_add(number)))
        .collect();
    let complete = runs.iter().all(|run| run.complete);
    let mut best = runs.remove(0);
    for run in runs {
        if search.goal.prefers(run.chance, best.chance) {
            best = run;
        }
    }
    Found { complete, ..best }
}

impl Search<'_> {
    fn run(&self, seed: u64) -> Found {
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let mut replay = Replay::default();
        let places = self.first_draw(&mut random);
        let mut arrangement = Arrangement::new(&self.lottery.plan, &places);
        let mut present = self.title_chance(&places, &mut replay);
        let mut best = Found {
            places: places.clone(),
            chance: present,
            complete: true,
        };
        let size = places.len();
        // The parts that the favourite meets hold about size² / 3 pairs.
        let moves = (3 * WORK / (size * size) as u64).min(MOST_MOVES) as usize;
        // Half of the runs report, so that progress shows whichever of them a thread takes up.
        let reports = seed.is_multiple_of(2);
        for step in 0..moves {
            if !self.goal.prefers(self.bound, best.chance) {
                break;
            }
            if self.control.check().is_err() {
                best.complete = false;
                break;
            }
            if reports && step.is_multiple_of(MOVES_A_REPORT) {
                self.control.report("searching", step, moves);
            }
            let swap = random_swap(size, &mut random);
            arrangement.swap(swap);
            if !arrangement.obeys_seeds() || arrangement.clashes() > 0 {
                arrangement.swap(swap);
                continue;
            }
            let chance = self.title_chance(arrangement.places(), &mut replay);
            let heat = heat(size, step as f64 / moves as f64);
            if !self.accepts(present, chance, heat, &mut random) {
                arrangement.swap(swap);
                continue;
            }
            present = chance;
            if self.goal.prefers(chance, best.chance) {
                best.chance = chance;
                best.places.copy_from_slice(arrangement.places());
            }
        }
        best
    }

    /// A good start: a random draw, with the opponents that suit the goal moved nearest to the favourite, as far as
    /// they have no seed or group.
    fn first_draw(&self, random: &mut Pcg64Mcg) -> Places {
        let plan = &self.lottery.plan;
        let mut dealer = self.lottery.sampler();
        // A run that is stopped this early still needs a legal draw.
        let mut places = dealer
            .deal(random, self.control)
            .unwrap_or(&self.lottery.example)
            .to_vec();
        let home = self.home(&places);
        let mut nearest_first = Vec::new();
        let mut opponents = Vec::new();
        for distance in 1..places.len() {
            let place = home ^ distance;
            if let Some(team) = places[place]
                && plan.ranks[team].is_none()
                && plan.groups.of(team).is_empty()
            {
                nearest_first.push(place);
                opponents.push(team);
            }
        }
        sort_for_goal(&mut opponents, self.chances.row(self.favourite), self.goal);
        for (place, team) in nearest_first.into_iter().zip(opponents) {
            places[place] = Some(team);
        }
        places
    }

    /// The favourite's place.
    fn home(&self, places: &[Option<usize>]) -> usize {
        let home = places.iter().position(|&place| place == Some(self.favourite));
        home.expect("a draw holds every team")
    }

    /// The product, over the parts that the favourite meets, of its chance against whoever comes through.
    fn title_chance(&self, places: &[Option<usize>], replay: &mut Replay) -> f64 {
        let home = self.home(places);
        let row = self.chances.row(self.favourite);
        let mut chance = 1.0;
        for level in 0..places.len().ilog2() {
            let first_opponent = ((home >> level) ^ 1) << level;
            let part = &places[first_opponent..][..1 << level];
            if part != [None] {
                let opponents = replay.titles(self.chances, part);
                chance *= opponents.map(|other| other.chance * row[other.team]).sum::<f64>();
            }
        }
        chance
    }

    /// Metropolis's rule, on the logarithm of the chance: a loss passes with the probability e^(−loss / heat).
    fn accepts(&self, present: f64, proposed: f64, heat: f64, random: &mut Pcg64Mcg) -> bool {
        if !self.goal.prefers(present, proposed) {
            return true;
        }
        let loss = (proposed / present).ln().abs();
        loss < -heat * random.random::<f64>().ln()
    }
}

/// The temperature in a bracket of `size` places, when `progress`, from 0 to 1, of the moves are made.
fn heat(size: usize, progress: f64) -> f64 {
    FIRST_HEAT / size as f64 * HEAT_PLACES * (LAST_HEAT / FIRST_HEAT).powf(progress)
}

/// Two parts of one level, among `size` places. Each level is half as likely as the one below, up to a quarter of the
/// bracket: swapping the halves would change nothing.
fn random_swap(size: usize, random: &mut Pcg64Mcg) -> Swap {
    let quarter_level = size.ilog2() - 2;
    let level = random.random::<u32>().trailing_zeros().min(quarter_level) as usize;
    let parts = size >> level;
    let entries = [(); 2].map(|()| parts + random.random_range(0..parts));
    Swap { level, entries }
}
