//! One unit of the sum for a matrix of chances, in floats.

use std::array::from_fn;

use fearless_simd::{Level, dispatch};

use super::circuit::Circuit;
use super::rounds::{Matrix, Rounds, ZEROS};
use crate::Chances;
use crate::draws::{Plan, TeamSet, members};
use crate::lanes::multiply_add;
use crate::odds::sign_sum::PLACES;
use crate::odds::terms::{Field, Terms};

/// Rows that share each load. With this many, the sums fill half of AVX-512's registers.
const ROWS: usize = 4;

struct Dense {
    teams: usize,
    /// For each opponent, each team's chance against it.
    columns: [[f64; PLACES]; PLACES],
}

impl Matrix for Dense {
    /// Each `% PLACES` changes nothing, but shows the compiler that no bounds check is needed.
    #[inline(always)]
    fn multiply(&self, values: &Field<f64>, teams: TeamSet, against: &mut Field<f64>) {
        for first in (0..self.teams).step_by(ROWS) {
            let mut sums = [ZEROS; ROWS];
            for opponent in members(teams) {
                for (row, sum) in sums.iter_mut().enumerate() {
                    let chance = self.columns[opponent % PLACES][(first + row) % PLACES];
                    *sum = sum.zip(
                        &values[opponent % PLACES],
                        #[inline(always)]
                        |sum, value| multiply_add(value, chance, sum),
                    );
                }
            }
            against[first..][..ROWS].copy_from_slice(&sums);
        }
    }
}

/// Chances, prepared for summing units.
pub(in crate::odds) struct Kernel<'a> {
    circuit: &'a Circuit,
    matrices: [Dense; 2],
}

impl<'a> Kernel<'a> {
    pub fn new(circuit: &'a Circuit, plan: &Plan, chances: &Chances) -> Self {
        let teams = plan.teams;
        let dense = |is_first_round: bool| {
            let may_meet = |a: usize, b: usize| a.max(b) < teams && (!is_first_round || plan.groups.let_meet(a, b));
            let chance = |team, opponent| {
                if may_meet(team, opponent) {
                    chances.get(team, opponent)
                } else {
                    0.0
                }
            };
            Dense {
                teams,
                columns: from_fn(|opponent| from_fn(|team| chance(team, opponent))),
            }
        };
        Self {
            circuit,
            matrices: [true, false].map(dense),
        }
    }

    /// Each team's sum over a unit.
    pub fn sum(&self, unit: usize, level: Level) -> [f64; PLACES] {
        dispatch!(level, _simd => self.sum_in_lanes(unit))
    }

    #[inline(always)]
    fn sum_in_lanes(&self, unit: usize) -> [f64; PLACES] {
        let circuit = self.circuit;
        let mut rounds = Rounds::new(circuit, &self.matrices);
        let mut totals = [ZEROS; PLACES];
        for first in circuit.blocks(unit) {
            rounds.play(first);
            let parity = circuit.parity(first);
            for way in rounds.finals() {
                for team in members(way.teams) {
                    let title = way.through[team].zip(&way.against[team], std::ops::Mul::mul);
                    totals[team] = totals[team].zip(
                        &title,
                        #[inline(always)]
                        |total, title| total + parity * title,
                    );
                }
            }
        }
        let weighted = |Terms(lanes): Terms<f64>| {
            lanes
                .iter()
                .zip(0..)
                .map(|(sum, lane)| sum * circuit.parity(lane))
                .sum()
        };
        totals.map(weighted)
    }
}
