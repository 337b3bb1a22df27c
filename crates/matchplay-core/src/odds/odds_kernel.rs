//! One unit of the [sign sum](super::sign_sum) for a matrix of chances, in floats. O(n²) a term.
//!
//! The first round is nearly free, since a block shares most of its signs. Each of the other four is a dense matrix
//! product, and those are nearly all of the work.
//!
//! Invariant: the order of the float operations is fixed, so the sums are the same at every vector level. All that runs
//! under `dispatch!` must be inlined, closures included: a call would leave the chosen instruction set.

use std::array::from_fn;

use fearless_simd::{Level, dispatch};

use super::sign_sum::{BLOCK, PLACES, Unit, parity, sign};
use crate::Chances;
use crate::lanes::{LANES, Lanes, multiply_add};

/// The vectors that a block fills.
const VECTORS: usize = BLOCK / LANES;
/// The teams whose signs vary within a block. They come first.
const VARYING: usize = BLOCK.ilog2() as usize;
/// Rows that share each load. With this many, the sums fill half of AVX-512's registers.
const ROWS: usize = 4;

/// A value for each term of a block.
type Terms = [Lanes; VECTORS];
/// A value for each team and term.
type Field = [Terms; PLACES];
/// Each team's chance against one opponent.
type Column = [f64; PLACES];

const ZEROS: Terms = [Lanes::ZERO; VECTORS];

/// Each team's sum over the unit.
pub(super) fn sum(chances: &Chances, unit: Unit, level: Level) -> [f64; PLACES] {
    dispatch!(level, _simd => sum_in_lanes(chances, unit))
}

#[inline(always)]
fn sum_in_lanes(chances: &Chances, unit: Unit) -> [f64; PLACES] {
    let columns: [Column; PLACES] = from_fn(|opponent| from_fn(|team| chances.get(team, opponent)));
    let columns = &columns[..chances.teams()];
    let signs: Field = from_fn(|team| terms(|bits| sign(bits, team).into()));
    let varying: Field = from_fn(|team| terms(|bits| against_varying_teams(columns, team, bits)));
    let parities = terms(|bits| parity(bits).into());

    // The values after an odd and after an even number of rounds.
    let mut odd = [ZEROS; PLACES];
    let mut even = [ZEROS; PLACES];
    let mut totals = [Lanes::ZERO; PLACES];
    for bits in unit.blocks() {
        let fixed = against_fixed_teams(columns, bits, unit.bye_signs);
        for team in 0..columns.len() {
            let own = Lanes::splat(sign(bits, team).into());
            let fixed = Lanes::splat(fixed[team]);
            for vector in 0..VECTORS {
                odd[team][vector] = signs[team][vector] * own * (varying[team][vector] + fixed);
            }
        }
        // Rounds two and three, then four and five.
        for _ in 0..2 {
            play_round(columns, &odd, &mut even);
            play_round(columns, &even, &mut odd);
        }
        let block_parity = Lanes::splat(parity(bits).into());
        for (total, title) in totals.iter_mut().zip(&odd) {
            *total += block_parity * weighted_sum(title, &parities);
        }
    }
    totals.map(Lanes::sum)
}

/// Asks for the value of each term of the first block, by its sign bits.
fn terms(value: impl Fn(u32) -> f64) -> Terms {
    from_fn(|vector| Lanes(from_fn(|lane| value((LANES * vector + lane) as u32))))
}

/// One team's sum of chance times sign, over the opponents whose signs vary within a block.
fn against_varying_teams(columns: &[Column], team: usize, bits: u32) -> f64 {
    (0..VARYING)
        .map(|opponent| columns[opponent][team] * f64::from(sign(bits, opponent)))
        .sum()
}

/// Each team's sum of chance times sign, over the byes and the opponents whose signs are fixed within a block.
#[inline(always)]
fn against_fixed_teams(columns: &[Column], bits: u32, bye_signs: i16) -> [f64; PLACES] {
    let mut sums = [f64::from(bye_signs); PLACES];
    for (opponent, column) in columns.iter().enumerate().skip(VARYING) {
        let sign = f64::from(sign(bits, opponent));
        for (sum, chance) in sums.iter_mut().zip(column) {
            *sum += chance * sign;
        }
    }
    sums
}

/// Multiplies each team's value by the sum of the others' values, weighted by its chances against them.
///
/// Each `% PLACES` changes nothing, but shows the compiler that no bounds check is needed.
#[inline(always)]
fn play_round(columns: &[Column], before: &Field, after: &mut Field) {
    for first in (0..columns.len().min(PLACES)).step_by(ROWS) {
        let mut sums = [ZEROS; ROWS];
        for (column, values) in columns.iter().zip(before) {
            for (row, sums) in sums.iter_mut().enumerate() {
                add_multiple(sums, values, column[(first + row) % PLACES]);
            }
        }
        for (row, sums) in sums.iter().enumerate() {
            let team = (first + row) % PLACES;
            for (vector, sum) in sums.iter().enumerate() {
                after[team][vector] = before[team][vector] * *sum;
            }
        }
    }
}

/// Adds `values` times `factor` to `sums`.
#[inline(always)]
fn add_multiple(sums: &mut Terms, values: &Terms, factor: f64) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum = sum.zip(
            *value,
            #[inline(always)]
            |sum, value| multiply_add(value, factor, sum),
        );
    }
}

/// The sum of value times weight over the vectors of a block.
#[inline(always)]
fn weighted_sum(values: &Terms, weights: &Terms) -> Lanes {
    const { assert!(VECTORS == 4) };
    let first_half = values[0] * weights[0] + values[1] * weights[1];
    let second_half = values[2] * weights[2] + values[3] * weights[3];
    first_half + second_half
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::odds::sign_sum::SignSum;
    use crate::seeded::cases;
    use crate::{Control, VectorLevel};

    /// One term for every team, straight from the definition. A bye is a team that always loses.
    fn plain_term(chances: &Chances, bits: u32, bye_signs: i16) -> Vec<f64> {
        let teams = 0..chances.teams();
        let mut values: Vec<f64> = teams.clone().map(|team| sign(bits, team).into()).collect();
        let mut byes = f64::from(bye_signs);
        for _ in 0..PLACES.ilog2() {
            let beaten = |team| -> f64 {
                teams
                    .clone()
                    .map(|other| chances.get(team, other) * values[other])
                    .sum()
            };
            values = teams.clone().map(|team| values[team] * (beaten(team) + byes)).collect();
            byes = 0.0;
        }
        values.iter().map(|value| value * f64::from(parity(bits))).collect()
    }

    /// Chances of 0 and 1 would hide any difference in rounding.
    #[test]
    fn real_chances_give_the_same_bits_at_every_level_and_agree_with_the_definition() {
        cases(4, |random| {
            let teams = random.random_range(17..=PLACES);
            let ratings: Vec<f64> = (0..teams).map(|_| random.random_range(1200.0..2200.0)).collect();
            let chances = Chances::from_ratings(&ratings, 400.0).unwrap();
            let whole = SignSum::new(teams);
            let unit = whole.unit(random.random_range(0..whole.units()));

            let at = |level| sum(&chances, unit, Control::new().with_vector_level(level).level());
            let plain = at(VectorLevel::Baseline);
            for level in [VectorLevel::Sse4, VectorLevel::Avx2, VectorLevel::Best] {
                assert_eq!(at(level).map(f64::to_bits), plain.map(f64::to_bits), "{level:?}");
            }

            let mut wanted = vec![0.0; teams];
            let mut magnitudes = vec![0.0; teams];
            for bits in unit
                .blocks()
                .flat_map(|first| (0..BLOCK as u32).map(move |term| first + term))
            {
                for (team, term) in plain_term(&chances, bits, unit.bye_signs).into_iter().enumerate() {
                    wanted[team] += term;
                    magnitudes[team] += term.abs();
                }
            }
            for team in 0..teams {
                assert!(
                    (plain[team] - wanted[team]).abs() <= 1e-11 * magnitudes[team],
                    "team {team}"
                );
            }
        });
    }
}
