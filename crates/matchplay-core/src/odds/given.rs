//! The chances in one given draw, round by round. O(n²), since each pair of places can meet in just one round.
//!
//! A team survives a round if it survived those before, and beats whoever comes through the part that it meets.
//! Invariant: after each round, the chances of the teams in each part of that size add up to 1.

use std::ops::Range;

use crate::error::require;
use crate::{Chances, Draw, Result};

/// One team's sum waits for each of its additions. So many side by side keep the processor busy, and each is still
/// added up in the same order.
const TEAMS_AT_ONCE: usize = 8;

/// For each team, its chance to survive each round. The last is its chance of the title. O(n²).
pub fn in_draw(chances: &Chances, draw: &Draw) -> Result<Vec<Vec<f64>>> {
    require!(
        draw.teams() == chances.teams(),
        "the draw has {} teams, not {}",
        draw.teams(),
        chances.teams()
    );
    let mut by_team = vec![Vec::new(); chances.teams()];
    let mut replay = Replay::default();
    replay.start(draw.places());
    for level in 0..draw.round_count() {
        replay.play(chances, 1 << level);
        for survivor in replay.survivors() {
            by_team[survivor.team].push(survivor.chance);
        }
    }
    Ok(by_team)
}

/// A team and its chance to come through a part of the bracket.
#[derive(Clone, Copy)]
pub(super) struct Survivor {
    pub team: usize,
    pub chance: f64,
}

/// The chance that each team of a draw is still in. Kept between draws for its memory.
#[derive(Default)]
pub(super) struct Replay {
    /// In the order of their places, without the byes.
    teams: Vec<usize>,
    /// For each place, and for the end, how many teams come before it.
    teams_before: Vec<usize>,
    /// Beside `teams`.
    alive: Vec<f64>,
    next: Vec<f64>,
}

impl Replay {
    /// Each team in `places`, a power of two of them, and its chance to come through.
    pub fn titles(&mut self, chances: &Chances, places: &[Option<usize>]) -> impl Iterator<Item = Survivor> {
        debug_assert!(places.len().is_power_of_two());
        self.start(places);
        for level in 0..places.len().ilog2() {
            self.play(chances, 1 << level);
        }
        self.survivors()
    }

    fn start(&mut self, places: &[Option<usize>]) {
        self.teams.clear();
        self.teams_before.clear();
        for place in places {
            self.teams_before.push(self.teams.len());
            self.teams.extend(place);
        }
        self.teams_before.push(self.teams.len());
        self.alive.clear();
        self.alive.resize(self.teams.len(), 1.0);
    }

    /// Plays the round in which parts of `width` places meet.
    fn play(&mut self, chances: &Chances, width: usize) {
        self.next.clone_from(&self.alive);
        let places = self.teams_before.len() - 1;
        for first in (0..places).step_by(2 * width) {
            let [start, middle, end] = [first, first + width, first + 2 * width].map(|place| self.teams_before[place]);
            let is_bye = start == middle || middle == end;
            if !is_bye {
                self.meet(chances, start..middle, middle..end);
                self.meet(chances, middle..end, start..middle);
            }
        }
        std::mem::swap(&mut self.alive, &mut self.next);
    }

    /// Multiplies the next chance of each team in `own` by that against whoever comes through `opposed`.
    fn meet(&mut self, chances: &Chances, own: Range<usize>, opposed: Range<usize>) {
        let opponents = Opponents {
            teams: &self.teams[opposed.clone()],
            alive: &self.alive[opposed],
        };
        let (teams, last_teams) = self.teams[own.clone()].as_chunks::<TEAMS_AT_ONCE>();
        let (next, last_next) = self.next[own].as_chunks_mut::<TEAMS_AT_ONCE>();
        for (teams, next) in teams.iter().zip(next) {
            for (next, factor) in next.iter_mut().zip(opponents.beaten_by(chances, *teams)) {
                *next *= factor;
            }
        }
        for (&team, next) in last_teams.iter().zip(last_next) {
            let [factor] = opponents.beaten_by(chances, [team]);
            *next *= factor;
        }
    }

    fn survivors(&self) -> impl Iterator<Item = Survivor> {
        let teams = self.teams.iter().zip(&self.alive);
        teams.map(|(&team, &chance)| Survivor { team, chance })
    }
}

/// The teams of a part, each with its chance to come through it.
struct Opponents<'a> {
    teams: &'a [usize],
    alive: &'a [f64],
}

impl Opponents<'_> {
    /// For each of `teams`, the chance to beat whoever comes through.
    #[inline]
    fn beaten_by<const N: usize>(&self, chances: &Chances, teams: [usize; N]) -> [f64; N] {
        let rows = teams.map(|team| chances.row(team));
        let mut sums = [0.0; N];
        for (&opponent, alive) in self.teams.iter().zip(self.alive) {
            for (sum, row) in sums.iter_mut().zip(rows) {
                *sum += alive * row[opponent];
            }
        }
        sums
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::Seeding;
    use crate::odds::random_draw;
    use crate::seeded::cases;

    /// Each team's chance to come through `places`, over every pair that could meet in their last match.
    fn by_finals(chances: &Chances, places: &[Option<usize>]) -> Vec<f64> {
        let mut through = vec![0.0; chances.teams()];
        if let [Some(team)] | [Some(team), None] | [None, Some(team)] = *places {
            through[team] = 1.0;
            return through;
        }
        let (upper, lower) = places.split_at(places.len() / 2);
        let [in_upper, in_lower] = [upper, lower].map(|half| by_finals(chances, half));
        for &a in upper.iter().flatten() {
            for &b in lower.iter().flatten() {
                let meet = in_upper[a] * in_lower[b];
                through[a] += meet * chances.get(a, b);
                through[b] += meet * chances.get(b, a);
            }
        }
        through
    }

    #[test]
    fn parts_of_any_size_give_the_chances_of_all_possible_finals() {
        cases(100, |random| {
            let teams = random.random_range(2..=12 * TEAMS_AT_ONCE);
            let chances = Chances::from_fn(teams, |_, _| random.random()).unwrap();
            let draw = random_draw(teams, &Seeding::default(), random.random()).unwrap();
            let wanted = by_finals(&chances, draw.places());
            for (rounds, wanted) in in_draw(&chances, &draw).unwrap().iter().zip(wanted) {
                assert!((rounds.last().unwrap() - wanted).abs() <= 1e-12 * wanted);
            }
        });
    }
}
