//! The chance of each first-round match: exactly where that is quick, and otherwise from samples.

mod kinds;
mod sequential;
mod uniform;

use num_bigint::BigUint;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use self::kinds::{Kinds, Tally};
use self::sequential::TwoPots;
use super::lottery::Lottery;
use crate::error::require;
use crate::{Control, Error, Result};

/// More teams have too many pairs to list.
const MOST_TEAMS: usize = 1024;
/// The default number of samples is the largest power of ten that takes at most about this many nanoseconds.
const DEFAULT_NANOSECONDS: usize = 2_000_000_000;
const MOST_DEFAULT_SAMPLES: u64 = 1_000_000;
/// About how long it takes to deal and tally a team.
const NANOSECONDS_A_TEAM: usize = 16;

/// How a first round is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Procedure {
    /// All legal draws are equally likely.
    Uniform,
    /// A random team of the lower of two pots draws a random opponent, among those that leave a legal draw.
    Sequential,
}

/// The chances of a first round.
#[derive(Clone, Debug)]
pub struct FirstRound {
    /// How many first rounds are legal, unless that is too dear to count.
    pub count: Option<BigUint>,
    /// How many draws the chances rest on; `None` if they are exact.
    pub samples: Option<u64>,
    /// Whether those follow the procedure exactly.
    pub is_faithful: bool,
    /// False if the [`Control`] ended the sampling early.
    pub is_complete: bool,
    tally: Tally,
}

impl FirstRound {
    /// The chance that two different teams meet.
    pub fn chance(&self, a: usize, b: usize) -> f64 {
        self.tally.chance(a, Some(b))
    }

    /// The chance that a team has a bye.
    pub fn bye(&self, team: usize) -> f64 {
        self.tally.chance(team, None)
    }
}

/// With a number of `samples`, it is an estimate even where it could be exact.
pub fn first_round(
    lottery: &Lottery,
    procedure: Procedure,
    samples: Option<u64>,
    seed: u64,
    control: &Control,
) -> Result<FirstRound> {
    let plan = &lottery.plan;
    Error::check_limit(plan.teams as u128, MOST_TEAMS, "teams")?;
    require!(samples != Some(0), "there must be at least one sample");
    let two_pots = match procedure {
        Procedure::Uniform => None,
        Procedure::Sequential => Some(TwoPots::new(plan)?),
    };
    let kinds = Kinds::new(plan);
    let (count, uniform) = uniform::add_up(plan, &kinds, control)?.unzip();
    let exact = match &two_pots {
        _ if samples.is_some() => None,
        None => uniform,
        Some(pots) => pots.add_up(&kinds, control)?,
    };
    let mut answer = FirstRound {
        count,
        samples: None,
        is_faithful: true,
        is_complete: true,
        tally: Tally::new(&kinds),
    };
    if let Some(tally) = exact {
        return Ok(FirstRound { tally, ..answer });
    }

    let random = &mut Pcg64Mcg::seed_from_u64(seed);
    let one_deal = NANOSECONDS_A_TEAM * plan.teams;
    if let Some(pots) = two_pots {
        let wanted = samples.unwrap_or_else(|| default_samples(one_deal * plan.teams));
        answer.sample(wanted, control, |tally| {
            pots.draw(random, tally);
            Ok(())
        })?;
    } else {
        let wanted = samples.unwrap_or_else(|| default_samples(one_deal + lottery.extra_nanoseconds()));
        let mut dealer = lottery.sampler();
        answer.is_faithful = lottery.has_uniform_samples();
        answer.sample(wanted, control, |tally| {
            tally.add_draw(dealer.deal(random, control)?);
            Ok(())
        })?;
    }
    Ok(answer)
}

fn default_samples(nanoseconds: usize) -> u64 {
    let affordable = (DEFAULT_NANOSECONDS / nanoseconds).max(1);
    10u64.pow(affordable.ilog10()).min(MOST_DEFAULT_SAMPLES)
}

impl FirstRound {
    /// Takes the mean of some first rounds. It fails if `control` leaves no time for one.
    fn sample(
        &mut self,
        wanted: u64,
        control: &Control,
        mut add_one: impl FnMut(&mut Tally) -> Result<()>,
    ) -> Result<()> {
        const SAMPLES_A_REPORT: u64 = 256;
        let mut drawn = 0;
        while drawn < wanted {
            if drawn.is_multiple_of(SAMPLES_A_REPORT) {
                control.report("sampling", drawn as usize, wanted as usize);
            }
            match control.check().and_then(|()| add_one(&mut self.tally)) {
                Ok(()) => drawn += 1,
                Err(stop) if drawn == 0 => return Err(stop),
                Err(_) => break,
            }
        }
        self.tally.divide(drawn as f64);
        self.samples = Some(drawn);
        self.is_complete = drawn == wanted;
        Ok(())
    }
}
