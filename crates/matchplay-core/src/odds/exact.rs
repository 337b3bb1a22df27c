//! Exact counts and chances over all legal draws: by [`subsets`] up to 16 teams, and up to 32 by the [`sign_sum`] or
//! its form under rules.

use std::hint::black_box;

use web_time::Instant;

use super::ruled::{self, Circuit};
use super::sign_sum::{PLACES, Part, SignSum, for_each_unit};
use super::{count_kernel, odds_kernel, subsets};
use crate::draws::{MOST_NAMED, Plan};
use crate::error::require;
use crate::{Chances, Control, Error, Result, Seeding, Tournament, bits};

enum Method {
    Subsets,
    Open(SignSum),
    Ruled(Circuit),
}

impl Method {
    /// With the plan that it follows.
    fn choose(teams: usize, seeding: &Seeding) -> Result<(Self, Plan)> {
        check_size(teams)?;
        let plan = Plan::new(teams, seeding)?;
        let method = if teams <= MOST_NAMED {
            Self::Subsets
        } else if plan.is_open() {
            Self::Open(SignSum::new(teams))
        } else {
            let too_dear = "too many teams are kept apart beyond the first round for an exact sum";
            Self::Ruled(Circuit::new(&plan).ok_or_else(|| Error::Invalid(too_dear.into()))?)
        };
        Ok((method, plan))
    }
}

/// Whether [`count`] and [`title_chances`] take this field: up to 32 teams. Above 16, only about 8 may be in groups
/// that go beyond the first round. It takes a few milliseconds at most.
pub fn is_exact_possible(teams: usize, seeding: &Seeding) -> bool {
    Method::choose(teams, seeding).is_ok()
}

fn check_size(teams: usize) -> Result<()> {
    require!(
        (2..=PLACES).contains(&teams),
        "exact sums take 2 to 32 teams, and there are {teams}"
    );
    Ok(())
}

pub(super) fn check_one_winner(tournament: &Tournament) -> Result<()> {
    for team in 0..tournament.teams() {
        let mut either_way = bits::common(tournament.victims(team), tournament.conquerors(team));
        require!(
            either_way.next().is_none(),
            "draws cannot be counted if both teams of a pair may win"
        );
    }
    Ok(())
}

/// For each team, the number of legal draws that it wins.
///
/// No pair may have two winners. A draw in which a pair with no winner would meet is won by nobody. Above 16 teams the
/// time is O((byes + 1) · 2ⁿ · n²), and the memory is constant. Seeds make it less.
pub fn count(tournament: &Tournament, seeding: &Seeding, control: &Control) -> Result<Vec<u128>> {
    let only_part = count_part(tournament, seeding, 0, 1, control)?;
    merge_parts(tournament.teams(), [only_part])
}

/// Part `index`, from 0, of `parts` equal parts of a [`count`]. Each can run anywhere, at its share of the cost.
///
/// Up to 16 teams there is too little to share, and part 0 holds it all.
pub fn count_part(
    tournament: &Tournament,
    seeding: &Seeding,
    index: usize,
    parts: usize,
    control: &Control,
) -> Result<Vec<i128>> {
    let teams = tournament.teams();
    let (method, plan) = Method::choose(teams, seeding)?;
    require!(index < parts, "there is no part {index} among {parts}, counted from 0");
    check_one_winner(tournament)?;
    control.check()?;

    // The sums may wrap around, since only the total of all parts has to fit.
    let mut totals = vec![0i128; teams];
    let mut add = |sums: [i128; PLACES], weight: i128| {
        for (total, sum) in totals.iter_mut().zip(sums) {
            *total = total.wrapping_add(sum.wrapping_mul(weight));
        }
    };
    let part = Part { index, count: parts };
    match method {
        Method::Subsets if index > 0 => {}
        Method::Subsets => {
            // These counts are below 2⁵³, so floats hold them exactly.
            let wins = subsets::title_weights(&plan, |a, b| f64::from(tournament.beats(a, b)));
            return Ok(wins.into_iter().map(|wins| wins as i128).collect());
        }
        Method::Open(sum) => {
            let kernel = count_kernel::Kernel::new(tournament);
            let evaluate = |number| kernel.sum(sum.unit(number), control.level());
            for_each_unit(sum.units(), part, control, evaluate, |number, sums| {
                add(sums, sum.weight(number).into());
            })?;
        }
        Method::Ruled(circuit) => {
            let kernel = ruled::counts::Kernel::new(&circuit, &plan, tournament)?;
            // Parts are merged without their rules, so each draw must count as often as in an open field.
            let weight = SignSum::new(teams).divisor() / i128::from(circuit.terms());
            let evaluate = |number| kernel.sum(number, control.level());
            for_each_unit(circuit.units(), part, control, evaluate, |_, sums| add(sums, weight))?;
        }
    }
    Ok(totals)
}

/// Adds up all the results of [`count_part`] for one tournament of `teams` teams. O(n · parts).
///
/// The caller must see to it that each part is there once: a sum that cannot be a count is refused, but not every
/// wrong sum is of that kind.
pub fn merge_parts(teams: usize, parts: impl IntoIterator<Item = Vec<i128>>) -> Result<Vec<u128>> {
    check_size(teams)?;
    let mut totals = vec![0i128; teams];
    for part in parts {
        require!(
            part.len() == teams,
            "a part has {} sums, and there are {teams} teams",
            part.len()
        );
        for (total, sum) in totals.iter_mut().zip(part) {
            *total = total.wrapping_add(sum);
        }
    }
    let divisor = if teams <= MOST_NAMED {
        1
    } else {
        SignSum::new(teams).divisor()
    };
    require!(
        totals.iter().all(|total| *total >= 0 && total % divisor == 0),
        "the parts do not add up to a count"
    );
    Ok(totals.into_iter().map(|total| (total / divisor) as u128).collect())
}

/// Each team's chance of the title in a random legal draw, with an error below 10⁻⁹. The cost is as for [`count`].
pub fn title_chances(chances: &Chances, seeding: &Seeding, control: &Control) -> Result<Vec<f64>> {
    let (method, plan) = Method::choose(chances.teams(), seeding)?;
    control.check()?;
    // Terms cancel to about a millionth of their size, so a plain sum would lose too many digits.
    let mut totals = vec![CompensatedSum::default(); plan.teams];
    let mut add = |sums: &[f64], weight: f64| {
        for (total, sum) in totals.iter_mut().zip(sums) {
            total.add(sum * weight);
        }
    };
    let mut known_total = None;
    match method {
        Method::Subsets => add(&subsets::title_weights(&plan, |a, b| chances.get(a, b)), 1.0),
        Method::Open(sum) => {
            let evaluate = |number| odds_kernel::sum(chances, sum.unit(number), control.level());
            for_each_unit(sum.units(), Part::WHOLE, control, evaluate, |number, sums| {
                add(&sums, sum.weight(number).into());
            })?;
            known_total = Some(sum.divisor() as f64 * sum.draws());
        }
        Method::Ruled(circuit) => {
            let kernel = ruled::chances::Kernel::new(&circuit, &plan, chances);
            let evaluate = |number| kernel.sum(number, control.level());
            let weight = 1.0 / circuit.terms() as f64;
            for_each_unit(circuit.units(), Part::WHOLE, control, evaluate, |_, sums| {
                add(&sums, weight)
            })?;
        }
    }
    // The title chances in each draw add up to 1.
    let all = known_total.unwrap_or_else(|| totals.iter().map(|total| total.value()).sum());
    require!(all > 0.5, "no draw keeps the groups apart");
    let chance = |total: &CompensatedSum| (total.value() / all).clamp(0.0, 1.0);
    Ok(totals.iter().map(chance).collect())
}

/// What an exact sum adds up.
#[derive(Clone, Copy, Debug)]
pub enum ExactSum<'a> {
    /// As in [`count`].
    Wins(&'a Tournament),
    /// As in [`title_chances`].
    Chances(&'a Chances),
}

/// About how long an exact sum will take on the present pool of threads, from the time of one unit. `None` if it is
/// quick, or not possible.
pub fn seconds_for(sum: ExactSum, seeding: &Seeding, control: &Control) -> Option<f64> {
    let teams = match sum {
        ExactSum::Wins(tournament) => tournament.teams(),
        ExactSum::Chances(chances) => chances.teams(),
    };
    let (method, plan) = Method::choose(teams, seeding).ok()?;
    let units = match &method {
        Method::Subsets => return None,
        Method::Open(open) => open.units(),
        Method::Ruled(circuit) => circuit.units(),
    };
    // The first units have the largest terms, which are slow. This one has as many signs of each kind.
    let number = units / 3;
    let level = control.level();
    let start = Instant::now();
    match (&method, sum) {
        (Method::Subsets, _) => {}
        (Method::Open(open), ExactSum::Wins(tournament)) => {
            black_box(count_kernel::Kernel::new(tournament).sum(open.unit(number), level));
        }
        (Method::Open(open), ExactSum::Chances(chances)) => {
            black_box(odds_kernel::sum(chances, open.unit(number), level));
        }
        (Method::Ruled(circuit), ExactSum::Wins(tournament)) => {
            black_box(
                ruled::counts::Kernel::new(circuit, &plan, tournament)
                    .ok()?
                    .sum(number, level),
            );
        }
        (Method::Ruled(circuit), ExactSum::Chances(chances)) => {
            black_box(ruled::chances::Kernel::new(circuit, &plan, chances).sum(number, level));
        }
    }
    Some(start.elapsed().as_secs_f64() * units.div_ceil(rayon::current_num_threads()) as f64)
}

/// A sum that carries its rounding errors along: Neumaier's form (1974) of Kahan's summation.
#[derive(Clone, Copy, Default)]
struct CompensatedSum {
    rounded: f64,
    error: f64,
}

impl CompensatedSum {
    fn add(&mut self, term: f64) {
        let next = self.rounded + term;
        // The digits that were lost belong to the smaller of the two.
        if self.rounded.abs() >= term.abs() {
            self.error += (self.rounded - next) + term;
        } else {
            self.error += (term - next) + self.rounded;
        }
        self.rounded = next;
    }

    fn value(self) -> f64 {
        self.rounded + self.error
    }
}
