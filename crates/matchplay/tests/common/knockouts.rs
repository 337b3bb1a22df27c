//! Seeded tournaments, and a programme over subsets.

use std::collections::HashMap;

use matchplay::{Seeding, Tournament};
use rand::seq::SliceRandom;

use super::{Rng, RngExt};

/// Ranked teams with upsets; sometimes with pairs that both or neither may win.
pub fn random_tournament(rng: &mut Rng, teams: usize) -> Tournament {
    let (upset, loose) = (rng.random_range(0.03..0.5), rng.random_bool(0.3));
    let upsets: Vec<bool> = (0..teams * teams).map(|_| rng.random_bool(upset)).collect();
    let beats =
        |a: usize, b: usize| (upsets[teams * a.min(b) + a.max(b)] == (a > b)) != (loose && rng.random_bool(0.15));
    Tournament::from_fn(teams, beats).unwrap()
}

pub fn random_seeding(rng: &mut Rng, teams: usize) -> Seeding {
    let mut order: Vec<usize> = (0..teams).collect();
    order.shuffle(rng);
    Seeding::new(order.into_iter().take((1 << rng.random_range(0..=teams.ilog2())) & !1)).unwrap()
}

/// For each team, the sum over legal draws of the product of `weight(winner, loser)` over the matches of its wins.
pub fn title_weights(teams: usize, weight: impl Fn(usize, usize) -> f64, seeding: &Seeding) -> Vec<f64> {
    let (size, seeds) = (teams.next_power_of_two(), seeding.seeds());
    let rank = |team: usize| seeds.iter().position(|&seed| seed == team);
    let alone = |team: usize| (1u32 << team, (0..teams).map(|other| f64::from(other == team)).collect::<Vec<_>>());
    let due_bye = |team: usize| rank(team).map(|rank| rank < size - teams);
    let mut parts: HashMap<u32, Vec<f64>> = (0..teams).filter(|&team| due_bye(team) != Some(true)).map(alone).collect();
    for round in 1..=size.ilog2() {
        let kept_apart: u32 = seeds.iter().take(size >> round).map(|seed| 1 << seed).sum();
        let mut next: HashMap<_, _> =
            (0..teams).filter(|&team| round == 1 && due_bye(team) != Some(false)).map(alone).collect();
        let listed: Vec<_> = parts.into_iter().collect();
        for (right, theirs) in &listed {
            let against = |a| (0..teams).filter(|&b| theirs[b] > 0.0).map(|b| theirs[b] * weight(a, b)).sum();
            let against: Vec<f64> = (0..teams).map(against).collect();
            for (left, ours) in listed.iter().filter(|(left, _)| left & right == 0) {
                // The other teams must fill the other places, one or two to a pair.
                let outside = teams - (left | right).count_ones() as usize;
                let fits = (outside..=2 * outside).contains(&(size - (1 << round)));
                if fits && ((left | right) & kept_apart).count_ones() < 2 {
                    let sums = next.entry(left | right).or_insert_with(|| vec![0.0; teams]);
                    (0..teams).for_each(|a| sums[a] += ours[a] * against[a]);
                }
            }
        }
        parts = next;
    }
    parts.remove(&((1 << teams) - 1)).unwrap_or_else(|| vec![0.0; teams])
}

/// A number of teams that brute force can take. Past 8 that is slow, so those are rarer.
pub fn small_field(rng: &mut Rng) -> usize {
    if rng.random_bool(0.1) { rng.random_range(9..=11) } else { rng.random_range(2..=8) }
}
