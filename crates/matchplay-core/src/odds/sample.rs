//! Estimates from random legal draws. They are uniform, unless groups make legal draws too rare to deal.
//!
//! Each draw gives each team a score from 0 to 1, and the estimate is the mean score, with an
//! [interval](super::interval). The time is that of scoring a draw, times the number of draws.
//!
//! Invariant: the draws are cut into batches by the input alone. Each batch has its own random numbers, and the batches
//! are added up in order, so the estimates are the same on any number of threads.

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::exact::check_one_winner;
use super::given::{Replay, in_draw};
use super::interval::{Estimate, Moments, ScoreRange};
use super::range::title_ranges;
use crate::draws::{Dealer, Lottery};
use crate::error::require;
use crate::{Chances, Control, Draw, Result, Seeding, Tournament};

/// The default number of draws is the largest power of ten that takes at most about this many nanoseconds.
const DEFAULT_NANOSECONDS: u64 = 2_000_000_000;
/// This many draws give a chance to a tenth of a percentage point, so the default goes no higher.
const MOST_DEFAULT_SAMPLES: u64 = 1_000_000;
/// A batch takes about this many nanoseconds, which dwarfs the cost of handing it to a thread.
const BATCH_NANOSECONDS: u64 = 1_000_000;
/// The batches that run in parallel before they are added up.
const WAVE: u64 = 64;
/// 2⁶⁴ over the golden ratio. It moves nearby seeds far apart, so that they share no batch.
const SEED_SPREADER: u64 = 0x9e37_79b9_7f4a_7c15;
/// Title chances that differ by at most this share are equal but for rounding.
const TIE_TOLERANCE: f64 = 1e-12;

/// How to sample. The default is a fixed seed, and as many draws as take a few seconds at most.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Sampling {
    /// How many draws to make.
    pub samples: Option<u64>,
    /// The same seed gives the same estimates, on any number of threads.
    pub seed: u64,
}

impl Sampling {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes this many draws; `None` is the default number.
    #[must_use]
    pub fn with_samples(self, samples: impl Into<Option<u64>>) -> Self {
        Self {
            samples: samples.into(),
            ..self
        }
    }

    /// Draws by `seed`.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

/// An estimate for each team.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimates {
    /// By team.
    pub teams: Vec<Estimate>,
    /// How many draws were made.
    pub samples: u64,
    /// False if the [`Control`] ended the sampling early.
    pub complete: bool,
}

/// Each team's share of the legal draws that it wins, as in [`count`](super::count). O(n) a sample.
pub fn sample_wins(
    tournament: &Tournament,
    seeding: &Seeding,
    sampling: Sampling,
    control: &Control,
) -> Result<Estimates> {
    check_one_winner(tournament)?;
    let lottery = Lottery::new(tournament.teams(), seeding, control)?;
    let totals = sample(tournament, &lottery, sampling, control)?;
    Ok(totals.estimates(0, |_| ScoreRange::WIDEST))
}

/// Each team's chance of the title in a random legal draw. O(n²) a sample.
pub fn sample_titles(chances: &Chances, seeding: &Seeding, sampling: Sampling, control: &Control) -> Result<Estimates> {
    let lottery = Lottery::new(chances.teams(), seeding, control)?;
    let ranges = title_ranges(chances, &lottery.plan, control)?;
    let scores = |_, chance| [chance];
    let totals = sample(&ByTitleChance { chances, scores }, &lottery, sampling, control)?;
    Ok(totals.estimates(0, |team| ranges[team]))
}

/// For each team, the share of legal draws that give it a lower title chance than `draw` does, with equal ones
/// counting half. O(n²) a sample.
pub fn percentiles(
    chances: &Chances,
    seeding: &Seeding,
    draw: &Draw,
    sampling: Sampling,
    control: &Control,
) -> Result<Estimates> {
    let given = titles_in(chances, draw)?;
    let lottery = Lottery::new(chances.teams(), seeding, control)?;
    let scores = |team: usize, chance| [how_much_worse(chance, given[team])];
    let totals = sample(&ByTitleChance { chances, scores }, &lottery, sampling, control)?;
    Ok(totals.estimates(0, |_| ScoreRange::WIDEST))
}

/// The results of [`sample_titles`] and of [`percentiles`], from one pass over the draws.
pub fn titles_and_percentiles(
    chances: &Chances,
    lottery: &Lottery,
    draw: &Draw,
    sampling: Sampling,
    control: &Control,
) -> Result<(Estimates, Estimates)> {
    let given = titles_in(chances, draw)?;
    let ranges = title_ranges(chances, &lottery.plan, control)?;
    let scores = |team: usize, chance| [chance, how_much_worse(chance, given[team])];
    let totals = sample(&ByTitleChance { chances, scores }, lottery, sampling, control)?;
    let titles = totals.estimates(0, |team| ranges[team]);
    let percentiles = totals.estimates(1, |_| ScoreRange::WIDEST);
    Ok((titles, percentiles))
}

fn titles_in(chances: &Chances, draw: &Draw) -> Result<Vec<f64>> {
    let by_team = in_draw(chances, draw)?;
    Ok(by_team.iter().filter_map(|rounds| rounds.last().copied()).collect())
}

/// 1 if `chance` is lower than `given`, 0 if it is higher, and a half for a tie.
fn how_much_worse(chance: f64, given: f64) -> f64 {
    if (chance - given).abs() <= TIE_TOLERANCE * given {
        0.5
    } else if chance < given {
        1.0
    } else {
        0.0
    }
}

/// A way to give each team `N` scores from 0 to 1 in a draw.
trait Scorer<const N: usize>: Sync {
    /// Memory that is kept from one draw to the next.
    type Scratch: Default;

    fn teams(&self) -> usize;

    /// About how long it takes to deal and score a draw. It sets the batches, so a change to it changes the estimates.
    fn nanoseconds(&self) -> usize;

    /// Adds each team's scores to its `moments`. A score of 0 may be left out.
    fn score(&self, places: &[Option<usize>], scratch: &mut Self::Scratch, moments: &mut [[Moments; N]]);
}

/// The champion scores 1.
impl Scorer<1> for Tournament {
    type Scratch = Vec<Option<usize>>;

    fn teams(&self) -> usize {
        Tournament::teams(self)
    }

    fn nanoseconds(&self) -> usize {
        16 * self.teams()
    }

    fn score(&self, places: &[Option<usize>], still_in: &mut Self::Scratch, moments: &mut [[Moments; 1]]) {
        still_in.clear();
        still_in.extend_from_slice(places);
        if let Some(team) = champion(self, still_in) {
            let [wins] = &mut moments[team];
            wins.add(1.0);
        }
    }
}

/// Plays out a draw in place. There is no champion if a pair with no winner would meet.
fn champion(tournament: &Tournament, still_in: &mut [Option<usize>]) -> Option<usize> {
    let mut matches = still_in.len() / 2;
    while matches > 0 {
        for game in 0..matches {
            still_in[game] = match (still_in[2 * game], still_in[2 * game + 1]) {
                (Some(a), Some(b)) if !tournament.beats(a, b) && !tournament.beats(b, a) => return None,
                (Some(a), Some(b)) => Some(if tournament.beats(a, b) { a } else { b }),
                (a, b) => a.or(b),
            };
        }
        matches /= 2;
    }
    still_in[0]
}

/// Each team gets `scores(team, its title chance in the draw)`.
struct ByTitleChance<'a, F> {
    chances: &'a Chances,
    scores: F,
}

impl<const N: usize, F: Fn(usize, f64) -> [f64; N] + Sync> Scorer<N> for ByTitleChance<'_, F> {
    type Scratch = Replay;

    fn teams(&self) -> usize {
        self.chances.teams()
    }

    fn nanoseconds(&self) -> usize {
        self.teams() * (self.teams() + 32)
    }

    fn score(&self, places: &[Option<usize>], replay: &mut Replay, moments: &mut [[Moments; N]]) {
        for survivor in replay.titles(self.chances, places) {
            let scores = (self.scores)(survivor.team, survivor.chance);
            for (moments, score) in moments[survivor.team].iter_mut().zip(scores) {
                moments.add(score);
            }
        }
    }
}

/// The scores of some draws, added up.
struct Totals<const N: usize> {
    /// By team.
    moments: Vec<[Moments; N]>,
    samples: u64,
    /// How many draws there were to be.
    wanted: u64,
}

impl<const N: usize> Totals<N> {
    fn new(teams: usize, wanted: u64) -> Self {
        Self {
            moments: vec![[Moments::default(); N]; teams],
            samples: 0,
            wanted,
        }
    }

    fn merge(&mut self, batch: &Self) {
        self.samples += batch.samples;
        let all_moments = self.moments.as_flattened_mut();
        for (moments, more) in all_moments.iter_mut().zip(batch.moments.as_flattened()) {
            moments.merge(more);
        }
    }

    /// The estimates of one of the `N` scores. `range_of` gives its limits for each team.
    fn estimates(&self, score: usize, range_of: impl Fn(usize) -> ScoreRange) -> Estimates {
        let estimate = |team: usize| self.moments[team][score].estimate(self.samples, range_of(team));
        Estimates {
            teams: (0..self.moments.len()).map(estimate).collect(),
            samples: self.samples,
            complete: self.samples == self.wanted,
        }
    }
}

/// Scores random draws, wave by wave. It fails if `control` leaves no time for a single batch.
fn sample<const N: usize>(
    scorer: &impl Scorer<N>,
    lottery: &Lottery,
    sampling: Sampling,
    control: &Control,
) -> Result<Totals<N>> {
    let nanoseconds = (scorer.nanoseconds() + lottery.extra_nanoseconds()) as u64;
    let wanted = sampling.samples.unwrap_or_else(|| default_samples(nanoseconds));
    require!(wanted > 0, "there must be at least one sample");
    let dealer = lottery.sampler();
    let batch_size = (BATCH_NANOSECONDS / nanoseconds).max(1);
    let batches = wanted.div_ceil(batch_size);
    let run_batch = |number: u64| {
        control.check()?;
        let seed = sampling.seed.wrapping_mul(SEED_SPREADER) ^ number;
        let draws = batch_size.min(wanted - number * batch_size);
        sample_batch(scorer, dealer.clone(), seed, draws, control)
    };

    let mut totals = Totals::new(scorer.teams(), wanted);
    for first in (0..batches).step_by(WAVE as usize) {
        control.report("sampling", totals.samples as usize, wanted as usize);
        let numbers = first..batches.min(first + WAVE);
        let wave: Vec<Result<Totals<N>>> = numbers.into_par_iter().map(run_batch).collect();
        for batch in wave.iter().flatten() {
            totals.merge(batch);
        }
        match wave.into_iter().find_map(Result::err) {
            Some(stop) if totals.samples == 0 => return Err(stop),
            Some(_) => break,
            None => {}
        }
    }
    Ok(totals)
}

fn default_samples(nanoseconds: u64) -> u64 {
    let affordable = DEFAULT_NANOSECONDS / nanoseconds;
    10u64.pow(affordable.ilog10()).min(MOST_DEFAULT_SAMPLES)
}

fn sample_batch<const N: usize, S: Scorer<N>>(
    scorer: &S,
    mut dealer: Dealer,
    seed: u64,
    draws: u64,
    control: &Control,
) -> Result<Totals<N>> {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let mut scratch = S::Scratch::default();
    let mut totals = Totals::new(scorer.teams(), draws);
    for _ in 0..draws {
        scorer.score(dealer.deal(&mut random, control)?, &mut scratch, &mut totals.moments);
    }
    totals.samples = draws;
    Ok(totals)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_pass_gives_what_two_do() {
        let ratings: Vec<f64> = (0..40).map(|team| f64::from(1500 + 13 * team)).collect();
        let chances = Chances::from_ratings(&ratings, 400.0).unwrap();
        let seeding = Seeding::new([39, 38]).unwrap().with_apart(0..4, 2).unwrap();
        let sampling = Sampling::new().with_samples(2000).with_seed(3);
        let control = &Control::new();
        let lottery = Lottery::new(40, &seeding, control).unwrap();
        let draw = lottery.draw(1, control).unwrap();
        let apart = (
            sample_titles(&chances, &seeding, sampling, control).unwrap(),
            percentiles(&chances, &seeding, &draw, sampling, control).unwrap(),
        );
        assert_eq!(
            titles_and_percentiles(&chances, &lottery, &draw, sampling, control),
            Ok(apart)
        );
    }
}
