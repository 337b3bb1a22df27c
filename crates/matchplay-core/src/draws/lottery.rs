//! Random legal draws.
//!
//! A [`Deck`] obeys the seeds and pots. To deal again until the groups are apart too is exactly uniform, and quick
//! unless that is very rare. Otherwise a search mends a random deal, and a random walk makes swaps that keep it legal
//! (Metropolis and others, "Equation of state calculations by fast computing machines", 1953). A long walk tends to be
//! uniform among the draws that it can reach, but tight rules may cut those off from others.

use num_bigint::BigUint;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::arrangement::Arrangement;
use super::deck::Deck;
use super::groups::Visits;
use super::obstacle::{Obstacle, crowded_group};
use super::parts::{MOST_NAMED, Parts};
use super::plan::Plan;
use crate::{Control, Draw, Error, Result, Seeding};

/// A trial deals until it has had so many legal draws, to see how rare they are.
const TRIAL_DRAWS: usize = 4;
/// It gives up after filling so many places, which takes about a quarter of a second.
const TRIAL_PLACES: usize = 1 << 25;
/// Where many draws are wanted, each may take so many deals.
const MOST_DEALS_A_SAMPLE: usize = 1000;
/// For each team, the swaps that are tried between two samples, and for a draw that is to be played.
const SAMPLE_SWAPS: usize = 64;
const DRAW_SWAPS: usize = 1024;
/// The swaps that a search for any legal draw tries: some for each team, and some more in a small field.
const SEARCH_SWAPS_A_TEAM: usize = 2048;
const SEARCH_SWAPS: usize = 1 << 20;
/// About how long it takes to fill a place, and to try a swap.
const NANOSECONDS_A_PLACE: usize = 8;
const NANOSECONDS_A_SWAP: usize = 128;

/// A random legal draw. It is uniform and takes O(n), unless groups are kept apart.
///
/// Groups cost a trial of up to a second. If they leave less than about one in 10⁷ / n of the draws, the result comes
/// from a random walk, which may favour some.
pub fn random_draw(teams: usize, seeding: &Seeding, seed: u64) -> Result<Draw> {
    let control = &Control::new();
    Lottery::new(teams, seeding, control)?.draw(seed, control)
}

/// Why there is no [`Lottery`].
#[derive(Clone, Debug)]
pub enum Refusal {
    /// The rules do not fit the field, or the [`Control`] ended the work.
    Failed(Error),
    /// The rules leave no draw.
    Blocked(Obstacle),
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Failed(error) => error,
            Refusal::Blocked(Obstacle::NotFound) => {
                Self::Invalid("no draw was found that keeps the groups apart".into())
            }
            Refusal::Blocked(_) => Self::Invalid("no draw keeps the groups apart".into()),
        }
    }
}

/// Rules that some draw obeys, ready to be drawn by.
#[derive(Clone, Debug)]
pub struct Lottery {
    pub(crate) plan: Plan,
    /// About how many deals it takes to get a legal one; `None` if too many.
    deals: Option<usize>,
    /// The places of one legal draw.
    pub(crate) example: Vec<Option<usize>>,
}

impl Lottery {
    /// Finds out whether there is a legal draw, and how rare they are. O(n) without groups, and else up to a second.
    pub fn new(teams: usize, seeding: &Seeding, control: &Control) -> Result<Self, Refusal> {
        if teams == 1 {
            let error = Error::Invalid("a knockout needs at least 2 teams".into());
            return Err(Refusal::Failed(error));
        }
        let plan = Plan::new(teams, seeding).map_err(Refusal::Failed)?;
        if let Some(obstacle) = crowded_group(&plan) {
            return Err(Refusal::Blocked(obstacle));
        }
        let random = &mut Pcg64Mcg::seed_from_u64(0);
        let mut deck = Deck::new(&plan);
        deck.deal(random);
        // A small field is left to the test of all draws sooner.
        let swaps = SEARCH_SWAPS_A_TEAM * teams + if teams > MOST_NAMED { SEARCH_SWAPS } else { 0 };
        let found = search(&plan, &deck.places, swaps, random, control).map_err(Refusal::Failed)?;
        let found = found.map(|found| found.places().to_vec());
        if found.is_none() && teams <= MOST_NAMED && !Parts::of_all(&plan).has_draw() {
            return Err(Refusal::Blocked(Obstacle::Impossible));
        }
        let deals = trial(&mut deck, &plan, random);
        let dealt = deals.map(|_| deck.places);
        let example = found.or(dealt).ok_or(Refusal::Blocked(Obstacle::NotFound))?;
        Ok(Self { plan, deals, example })
    }

    /// Whether [`draw`](Self::draw) makes all legal draws equally likely.
    pub fn is_uniform(&self) -> bool {
        self.deals.is_some()
    }

    /// The same for the samples behind an estimate, each of which must be quicker.
    pub fn has_uniform_samples(&self) -> bool {
        self.deals.is_some_and(|deals| deals <= MOST_DEALS_A_SAMPLE)
    }

    /// The same seed gives the same draw, on any machine.
    pub fn draw(&self, seed: u64, control: &Control) -> Result<Draw> {
        let mut dealer = self.dealer(self.is_uniform(), DRAW_SWAPS);
        let places = dealer.deal(&mut Pcg64Mcg::seed_from_u64(seed), control)?;
        Ok(Draw::from_valid(places.to_vec()))
    }

    /// The number of legal draws, unless groups make that as dear as a count of wins. O(n²).
    pub fn count(&self) -> Option<BigUint> {
        let plan = &self.plan;
        plan.groups.ask_nothing().then(|| plan.draws_without_groups())
    }

    /// For many draws.
    pub(crate) fn sampler(&self) -> Dealer<'_> {
        self.dealer(self.has_uniform_samples(), SAMPLE_SWAPS)
    }

    /// About how much longer a sample takes than a single deal.
    pub(crate) fn extra_nanoseconds(&self) -> usize {
        match self.deals {
            Some(deals) if self.has_uniform_samples() => (deals - 1) * self.plan.size() * NANOSECONDS_A_PLACE,
            Some(_) | None => SAMPLE_SWAPS * self.plan.teams * NANOSECONDS_A_SWAP,
        }
    }

    fn dealer(&self, is_uniform: bool, swaps_a_team: usize) -> Dealer<'_> {
        let plan = &self.plan;
        let method = if is_uniform {
            Method::Deal(Visits::default())
        } else {
            Method::Walk(Arrangement::new(plan, &self.example), swaps_a_team * plan.teams)
        };
        let deck = Deck::new(plan);
        Dealer { plan, deck, method }
    }
}

/// Swaps away the clashes of a deal, if so many tries can.
fn search<'a>(
    plan: &'a Plan,
    deal: &[Option<usize>],
    swaps: usize,
    random: &mut Pcg64Mcg,
    control: &Control,
) -> Result<Option<Arrangement<'a>>> {
    let mut arrangement = Arrangement::new(plan, deal);
    for step in 0..swaps {
        let before = arrangement.clashes();
        if before == 0 || plan.rounds == 1 {
            break;
        }
        control.check_now_and_then(step)?;
        let swap = arrangement.propose(arrangement.pick_team(true, random), random);
        arrangement.swap(swap);
        if !arrangement.is_worth_keeping(before, random) {
            arrangement.swap(swap);
        }
    }
    Ok((arrangement.clashes() == 0).then_some(arrangement))
}

/// The deals that a legal draw takes on average, unless they are too many. In the first case the deck holds one.
fn trial(deck: &mut Deck, plan: &Plan, random: &mut Pcg64Mcg) -> Option<usize> {
    let visits = &mut Visits::default();
    let mut legal = 0;
    for deals in 1..=TRIAL_PLACES / plan.size() {
        deck.deal(random);
        legal += usize::from(plan.groups.clash(&deck.place_of, visits).is_none());
        if legal == TRIAL_DRAWS {
            return Some(deals / TRIAL_DRAWS);
        }
    }
    None
}

/// Makes one legal draw after another, without allocating.
#[derive(Clone)]
pub(crate) struct Dealer<'a> {
    plan: &'a Plan,
    deck: Deck<'a>,
    method: Method<'a>,
}

#[derive(Clone)]
enum Method<'a> {
    Deal(Visits),
    /// With the swaps that are tried for each draw.
    Walk(Arrangement<'a>, usize),
}

impl Dealer<'_> {
    /// The places of the next draw. Only a walk is long enough to look at `control`.
    pub fn deal(&mut self, random: &mut Pcg64Mcg, control: &Control) -> Result<&[Option<usize>]> {
        let groups = &self.plan.groups;
        let deck = &mut self.deck;
        deck.deal(random);
        match &mut self.method {
            Method::Deal(visits) => {
                while !groups.ask_nothing() && groups.clash(&deck.place_of, visits).is_some() {
                    deck.deal(random);
                }
                Ok(&deck.places)
            }
            Method::Walk(arrangement, swaps) => {
                // A fresh start gets to draws that no walk from the last one could.
                if let Some(fresh) = search(self.plan, &deck.places, *swaps, random, control)? {
                    *arrangement = fresh;
                }
                walk(arrangement, *swaps, random, control)?;
                Ok(arrangement.places())
            }
        }
    }
}

/// Tries so many random swaps, and keeps those that leave the draw legal.
pub(super) fn walk(
    arrangement: &mut Arrangement,
    swaps: usize,
    random: &mut Pcg64Mcg,
    control: &Control,
) -> Result<()> {
    for step in 0..swaps {
        control.check_now_and_then(step)?;
        let swap = arrangement.propose(arrangement.pick_team(false, random), random);
        arrangement.swap(swap);
        if arrangement.clashes() > 0 || !arrangement.obeys_seeds() {
            arrangement.swap(swap);
        }
    }
    Ok(())
}
