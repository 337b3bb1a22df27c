//! The legal draw that is best, or worst, for one team. This file chooses the method:
//!
//! 1. Up to 16 teams, [`arrangements`] tries every draw.
//! 2. If every chance is 0 or 1, the best draw is one that the team wins, and [`knockout::fix`] looks for that.
//! 3. Otherwise [`local_search`] finds a good draw, and [`bound`] says how much better one could be.

use super::given::Replay;
use super::local_search::{self, Search};
use super::{Goal, arrangements, bound};
use crate::draws::{Lottery, MOST_NAMED};
use crate::knockout::{self, Verdict};
use crate::tournament::check_team;
use crate::{Chances, Control, Draw, Result, Seeding, Tournament};

/// The outcome of [`best_draw`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BestDraw {
    /// A legal draw.
    pub draw: Draw,
    /// The team's title chance in it.
    pub chance: f64,
    /// No legal draw gives more than this or, for [`Goal::Worst`], less.
    pub bound: f64,
    /// Whether the draw is proven to be the extreme.
    pub optimal: bool,
    /// False if the [`Control`] ended the search early.
    pub complete: bool,
}

/// The legal draw with the highest or lowest title chance for `team`.
///
/// Exact up to 16 teams. Beyond, it is a local search of a few seconds that starts from `seed`, except that the best
/// draw for chances of only 0 and 1 is found exactly, by [`knockout::fix`].
pub fn best_draw(
    chances: &Chances,
    seeding: &Seeding,
    team: usize,
    goal: Goal,
    seed: u64,
    control: &Control,
) -> Result<BestDraw> {
    let teams = chances.teams();
    check_team(team, teams)?;
    let lottery = Lottery::new(teams, seeding, control)?;
    control.check()?;
    if teams <= MOST_NAMED {
        let places = arrangements::extreme_draw(chances, &lottery.plan, team, goal);
        return Ok(proven(chances, team, Draw::new(places)?));
    }

    let mut bound = bound::title_bound(chances, team, goal);
    if goal == Goal::Best && is_certain(chances) {
        match winning_draw(chances, seeding, team, seed, control)? {
            Verdict::Yes(bracket) => return Ok(proven(chances, team, bracket.draw())),
            Verdict::No(_) => bound = 0.0,
            Verdict::Unknown => {}
        }
    }

    let search = Search {
        chances,
        lottery: &lottery,
        favourite: team,
        goal,
        bound,
        control,
    };
    let found = local_search::anneal(&search, seed);
    let draw = Draw::new(found.places)?;
    let chance = title_chance(chances, team, &draw);
    let optimal = !goal.prefers(bound, chance);
    Ok(BestDraw {
        draw,
        chance,
        bound: if optimal { chance } else { bound },
        optimal,
        complete: found.complete,
    })
}

/// The outcome for a draw that is known to be the extreme.
fn proven(chances: &Chances, team: usize, draw: Draw) -> BestDraw {
    let chance = title_chance(chances, team, &draw);
    BestDraw {
        draw,
        chance,
        bound: chance,
        optimal: true,
        complete: true,
    }
}

fn title_chance(chances: &Chances, team: usize, draw: &Draw) -> f64 {
    Replay::default()
        .titles(chances, draw.places())
        .find(|survivor| survivor.team == team)
        .map_or(0.0, |survivor| survivor.chance)
}

/// Whether every chance is 0 or 1.
fn is_certain(chances: &Chances) -> bool {
    let mut all = (0..chances.teams()).flat_map(|team| chances.row(team));
    all.all(|&chance| chance == 0.0 || chance == 1.0)
}

/// Whether `team` wins some legal draw, when every chance is 0 or 1.
fn winning_draw(chances: &Chances, seeding: &Seeding, team: usize, seed: u64, control: &Control) -> Result<Verdict> {
    let tournament = Tournament::from_fn(chances.teams(), |a, b| chances.get(a, b) == 1.0)?;
    let options = knockout::Options {
        seeding: seeding.clone(),
        seed,
        ..knockout::Options::default()
    };
    knockout::fix(&tournament, team, &options, control)
}
