//! For every team, a floor and a ceiling on its title chance in any legal draw. They keep the
//! [intervals](super::interval) of very weak and very strong teams narrow.
//!
//! The rules of [`bound`](super::bound) take O(n² log n) for all teams, but let a weak team meet only weak ones. In
//! truth the strong teams are somewhere, and likely to come through. So fields of up to 128 teams get three more rules,
//! in O(n³ log n). Each names teams of which one must be in a part that the favourite meets:
//!
//! - While no more parts are left than there are seeds, each holds one of the top seeds or pots.
//! - A team that is no seed shares the smallest such part with one.
//! - Any one opponent is in one of the parts.
//!
//! Invariant: every rule gives a valid bound by itself, so the tightest is valid too.

use rayon::prelude::*;

use super::Goal;
use super::bound::{Bounds, first_level, sort_for_goal};
use super::interval::ScoreRange;
use crate::draws::{Bye, Plan};
use crate::{Chances, Control, Result};

/// Up to here the cubic rules cost no more than about a thousand samples.
const MOST_TEAMS_FOR_CUBIC_RULES: usize = 128;

/// The range of each team's title chance. There must be 2 teams or more.
pub(super) fn title_ranges(chances: &Chances, plan: &Plan, control: &Control) -> Result<Vec<ScoreRange>> {
    let bounds = Bounds::new(chances);
    // With ratings, this order is every team's order of opponents too, so that their sorts take linear time.
    let strengths: Vec<f64> = (0..chances.teams())
        .map(|team| chances.row(team).iter().sum())
        .collect();
    let mut strongest_first: Vec<usize> = (0..chances.teams()).collect();
    strongest_first.sort_by(|&a, &b| strengths[b].total_cmp(&strengths[a]));

    let range_of = |team: usize| {
        control.check()?;
        let mut favourite = Favourite {
            bounds: &bounds,
            plan,
            team,
            goal: Goal::Worst,
            opponents: strongest_first.clone(),
        };
        favourite.opponents.retain(|&other| other != team);
        sort_for_goal(&mut favourite.opponents, chances.row(team), Goal::Worst);
        let floor = favourite.bound();
        favourite.goal = Goal::Best;
        favourite.opponents.reverse();
        let ceiling = favourite.bound();
        Ok(ScoreRange { floor, ceiling })
    };
    (0..chances.teams()).into_par_iter().map(range_of).collect()
}

/// One team, and the end of its range to be found.
struct Favourite<'a> {
    bounds: &'a Bounds<'a>,
    plan: &'a Plan,
    team: usize,
    goal: Goal,
    /// In the order of [`sort_for_goal`].
    opponents: Vec<usize>,
}

impl Favourite<'_> {
    fn bound(&self) -> f64 {
        let first_level = first_level(self.goal, self.plan.form.byes[self.team] != Bye::Never);
        // For each level, a bound on the chance against whoever comes through the part that the favourite meets.
        let mut factors = vec![1.0; self.bounds.rounds];
        for (level, factor) in factors.iter_mut().enumerate().skip(first_level) {
            *factor = self.bounds.by_mixture(self.team, &self.opponents, level);
        }
        let by_factors = if self.bounds.chances.teams() <= MOST_TEAMS_FOR_CUBIC_RULES {
            self.by_known_members(factors)
        } else {
            factors.iter().product()
        };
        let distinct = self
            .bounds
            .by_distinct_opponents(self.team, &self.opponents, first_level);
        self.goal.tighter(distinct, by_factors)
    }

    /// The product of the `factors`, tightened by the three rules at the top of this file.
    fn by_known_members(&self, mut factors: Vec<f64>) -> f64 {
        let rounds = self.bounds.rounds;
        let holding = self.factors_by_member();

        // From this level on, every part holds a top seed.
        let seeds = &self.plan.seeds;
        let seeded_level = rounds - seeds.len().checked_ilog2().unwrap_or(0) as usize;
        for level in seeded_level..rounds {
            let top_seeds = self.plan.leaders(level).expect("there are no more parts than seeds");
            let others = top_seeds.iter().filter(|&&seed| seed != self.team);
            let with_seed = self.loosest(others.map(|&seed| holding[level][seed]));
            factors[level] = self.goal.tighter(factors[level], with_seed);
        }

        // The bound on the title chance if `member` is in the part of one of the first so many `levels`.
        let with_member = |member: usize, levels: usize| {
            self.loosest((0..levels).map(|level| self.product_with(&factors, level, holding[level][member])))
        };
        let mut bound = factors.iter().product();
        if !seeds.is_empty() && !seeds.contains(&self.team) {
            let with_seed = self.loosest(seeds.iter().map(|&seed| with_member(seed, seeded_level)));
            bound = self.goal.tighter(bound, with_seed);
        }
        for &opponent in &self.opponents {
            bound = self.goal.tighter(bound, with_member(opponent, rounds));
        }
        bound
    }

    /// By level and team, a bound on the favourite's factor for a part of that level that holds the team.
    ///
    /// The team has a bye, or plays whoever suits the goal. The winner then has one round fewer to go.
    fn factors_by_member(&self) -> Vec<Vec<f64>> {
        let chances = self.bounds.chances;
        let columns = columns_with_byes(chances);
        let mut by_level = vec![chances.row(self.team).to_vec()];
        for level in 1..self.bounds.rounds {
            let shorter = &by_level[level - 1];
            let mut longer = shorter.clone();
            for &other in &self.opponents {
                // All members at once, so that the loop is vectorised. The favourite's own entry is never used.
                let if_beaten = shorter[other];
                let outcomes = columns[other].iter().zip(chances.row(other));
                for ((bound, if_through), (wins, loses)) in longer.iter_mut().zip(shorter).zip(outcomes) {
                    *bound = self.goal.looser(*bound, wins * if_through + loses * if_beaten);
                }
            }
            by_level.push(longer);
        }
        by_level
    }

    /// The product of the `factors`, with a second bound on the one at `level`.
    fn product_with(&self, factors: &[f64], level: usize, second_bound: f64) -> f64 {
        let before: f64 = factors[..level].iter().product();
        let after: f64 = factors[level + 1..].iter().product();
        before * self.goal.tighter(factors[level], second_bound) * after
    }

    /// Of the bounds for some cases, the one that holds in all of them.
    fn loosest(&self, bounds: impl Iterator<Item = f64>) -> f64 {
        let loosest = bounds.reduce(|a, b| self.goal.looser(a, b));
        loosest.expect("there is at least one case")
    }
}

/// By opponent, each team's chance against it. A team is sure to beat itself, which stands for a bye.
fn columns_with_byes(chances: &Chances) -> Vec<Vec<f64>> {
    let mut columns = Vec::new();
    for opponent in 0..chances.teams() {
        let mut column: Vec<f64> = (0..chances.teams()).map(|team| chances.row(team)[opponent]).collect();
        column[opponent] = 1.0;
        columns.push(column);
    }
    columns
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;
    use crate::draws::brute_force::{Depth, random_rules};
    use crate::odds::best_draw;

    fn random_chances(random: &mut Pcg64, teams: usize) -> Chances {
        let ratings: Vec<f64> = (0..teams).map(|_| random.random_range(0.0..1500.0)).collect();
        let chances = match random.random_range(0..3) {
            0 => Chances::from_ratings(&ratings, 400.0),
            1 => Chances::from_fn(teams, |_, _| random.random()),
            _ => Chances::from_fn(teams, |_, _| [0.0, 0.001, 0.5, 1.0][random.random_range(0..4)]),
        };
        chances.unwrap()
    }

    #[test]
    fn no_legal_draw_leaves_the_range() {
        let mut random = Pcg64::seed_from_u64(1);
        for case in 0..900 {
            let teams = 2 + case % 9;
            let chances = random_chances(&mut random, teams);
            let seeding = random_rules(teams, Depth::None, &mut random);
            let team = random.random_range(0..teams);
            let extreme = |goal| {
                best_draw(&chances, &seeding, team, goal, 0, &Control::new())
                    .unwrap()
                    .chance
            };
            let plan = Plan::new(teams, &seeding).unwrap();
            let range = title_ranges(&chances, &plan, &Control::new()).unwrap()[team];
            assert!(range.floor <= extreme(Goal::Worst) * (1.0 + 1e-12), "case {case}");
            assert!(extreme(Goal::Best) <= range.ceiling * (1.0 + 1e-12), "case {case}");
        }
    }
}
