//! Counts, odds, samples and best draws against enumeration.

mod common;

use std::collections::{BTreeSet, HashMap};

use common::knockouts::*;
use common::*;
use matchplay::odds::{self, Goal, Sampling};
use matchplay::{Chances, Control, Draw, Seeding, Tournament};

type Places = Vec<Option<usize>>;

/// The same draw with the lesser side of each match first.
fn canonical(places: &[Option<usize>]) -> Places {
    if places.len() == 1 {
        return places.to_vec();
    }
    let mut halves: Vec<_> = places.chunks(places.len() / 2).map(canonical).collect();
    halves.sort();
    halves.concat()
}

/// Every legal draw of up to 8 teams, by putting the teams in one at a time.
fn all_draws(teams: usize, seeding: &Seeding) -> Vec<Draw> {
    let mut draws = BTreeSet::from([vec![None; teams.next_power_of_two()]]);
    for team in 0..teams {
        let put = |places: &Places, at: usize| canonical(&[&places[..at], &[Some(team)], &places[at + 1..]].concat());
        draws = draws
            .iter()
            .flat_map(|places| (0..places.len()).filter(|&at| places[at].is_none()).map(move |at| put(places, at)))
            .collect();
    }
    draws
        .into_iter()
        .filter_map(|places| Draw::new(places).ok())
        .filter(|draw| seeding.breach(draw).unwrap().is_none())
        .collect()
}

/// A team's chance to come through these places, straight from the definition.
fn through(chances: &Chances, places: &[Option<usize>], team: usize) -> f64 {
    if places.len() == 1 || !places.contains(&Some(team)) {
        return f64::from(places[0] == Some(team));
    }
    let (mut own, mut other) = places.split_at(places.len() / 2);
    if other.contains(&Some(team)) {
        std::mem::swap(&mut own, &mut other);
    }
    let against: f64 =
        other.iter().flatten().map(|&rival| through(chances, other, rival) * chances.get(team, rival)).sum();
    through(chances, own, team) * if other == [None] { 1.0 } else { against }
}

fn random_chances(rng: &mut Rng, teams: usize) -> Chances {
    Chances::from_fn(teams, |_, _| rng.random()).unwrap()
}

fn one_winner(rng: &mut Rng, teams: usize) -> Tournament {
    let loose = random_tournament(rng, teams);
    Tournament::from_fn(teams, |a, b| loose.beats(a, b) && !loose.beats(b, a)).unwrap()
}

#[test]
fn odds_and_best_draws_agree_with_enumeration() {
    cases(100, |rng| {
        let teams = rng.random_range(2..=8);
        let (chances, seeding, team) =
            (random_chances(rng, teams), random_seeding(rng, teams), rng.random_range(0..teams));
        let draws = all_draws(teams, &seeding);
        let titles: Vec<f64> = draws.iter().map(|draw| through(&chances, draw.places(), team)).collect();
        let close = |a: f64, b: f64| assert!((a - b).abs() < 1e-12, "{a} against {b}");
        close(*odds::in_draw(&chances, &draws[0]).unwrap()[team].last().unwrap(), titles[0]);
        close(
            somewhere(rng, |control| odds::title_chances(&chances, &seeding, control)).unwrap()[team],
            titles.iter().sum::<f64>() / draws.len() as f64,
        );
        for (goal, extreme) in [(Goal::Best, f64::max as fn(_, _) -> _), (Goal::Worst, f64::min)] {
            let best = odds::best_draw(&chances, &seeding, team, goal, 0, &Control::new()).unwrap();
            close(best.chance, titles.iter().copied().reduce(extreme).unwrap());
            close(best.chance, through(&chances, best.draw.places(), team));
            assert!(best.optimal && seeding.breach(&best.draw).unwrap().is_none());
        }
    });
}

#[test]
fn counts_agree_with_brute_force() {
    cases(600, |rng| {
        let teams = small_field(rng);
        let (tournament, seeding) = (one_winner(rng, teams), random_seeding(rng, teams));
        let wanted = title_weights(teams, |a, b| f64::from(tournament.beats(a, b)), &seeding);
        assert!(
            somewhere(rng, |control| odds::count(&tournament, &seeding, control))
                .unwrap()
                .into_iter()
                .map(|wins| wins as f64)
                .eq(wanted)
        );
    });
}

/// With 17 teams one pair plays off, and what is left is a field of 16, which the programme over subsets counts.
#[test]
fn the_sign_sum_agrees_with_the_programme_over_subsets() {
    let (rng, none) = (&mut <Rng as rand::SeedableRng>::seed_from_u64(1), Seeding::default());
    let chances = Chances::from_fn(17, |_, _| f64::from(rng.random_bool(0.7))).unwrap();
    let beats = |a: usize, b: usize| chances.get(a, b) == 1.0;
    let mut wanted = vec![0; 17];
    for out in 0..17 {
        let team = |index: usize| index + usize::from(index >= out);
        let rest =
            odds::count(&Tournament::from_fn(16, |a, b| beats(team(a), team(b))).unwrap(), &none, &Control::new())
                .unwrap();
        let conquerors = (0..17).filter(|&other| beats(other, out)).count() as u128;
        rest.iter().enumerate().for_each(|(index, wins)| wanted[team(index)] += conquerors * wins);
    }
    let tournament = Tournament::from_fn(17, beats).unwrap();
    assert_eq!(odds::count(&tournament, &none, &Control::new()).unwrap(), wanted);
    let parts = (0..5).map(|index| odds::count_part(&tournament, &none, index, 5, &Control::new()).unwrap());
    assert_eq!(odds::merge_parts(17, parts).unwrap(), wanted);
    let total = wanted.iter().sum::<u128>() as f64;
    let titles = odds::title_chances(&chances, &none, &Control::new()).unwrap();
    assert!(titles.iter().zip(&wanted).all(|(title, &wins)| (title - wins as f64 / total).abs() < 1e-10));
}

#[test]
fn sums_and_samples_are_the_same_at_every_level_and_thread_count() {
    cases(1, |rng| {
        let (tournament, none) = (one_winner(rng, 32), Seeding::default());
        let mut sampling = Sampling::default();
        sampling.samples = Some(20_000);
        same_everywhere(rng, |control| {
            (
                odds::count_part(&tournament, &none, 0, 10_000, control).unwrap(),
                odds::sample_wins(&tournament, &none, sampling, control).unwrap(),
            )
        });
    });
}

#[test]
fn the_sampler_is_uniform() {
    for (teams, seeds) in [(5, 0), (6, 0), (7, 2), (5, 2), (6, 4), (8, 4), (8, 8)] {
        let seeding = Seeding::new(0..seeds).unwrap();
        let mut seen: HashMap<_, f64> =
            all_draws(teams, &seeding).iter().map(|draw| (draw.places().to_vec(), 0.0)).collect();
        let kinds = seen.len() as f64;
        for seed in 0..200 * seen.len() as u64 {
            *seen
                .get_mut(&canonical(odds::random_draw(teams, &seeding, seed).unwrap().places()))
                .expect("a legal draw") += 1.0;
        }
        let chi_squared: f64 = seen.values().map(|count| (count - 200.0).powi(2) / 200.0).sum();
        assert!(chi_squared < kinds + 5.0 * (2.0 * kinds).sqrt(), "{teams} teams, {seeds} seeds: {chi_squared}");
    }
}

#[test]
fn intervals_cover_the_exact_values() {
    let (mut covered, mut all) = (0, 0);
    cases(40, |rng| {
        let (chances, seeding, control) = (random_chances(rng, 10), random_seeding(rng, 10), Control::new());
        let mut sampling = Sampling::default();
        (sampling.samples, sampling.seed) = (Some(2000), rng.random());
        let estimates = odds::sample_titles(&chances, &seeding, sampling, &control).unwrap().teams;
        for (estimate, exact) in estimates.iter().zip(odds::title_chances(&chances, &seeding, &control).unwrap()) {
            assert!(estimate.high - estimate.low < 0.03);
            (covered, all) = (covered + usize::from((estimate.low..=estimate.high).contains(&exact)), all + 1);
        }
    });
    assert!(covered * 100 >= all * 92, "{covered} of {all}");
}

#[test]
fn local_search_beats_random_draws_and_stays_within_its_bound() {
    let ratings: Vec<f64> = (0..19).map(|team| -25.0 * f64::from(team)).collect();
    let (chances, seeding) = (Chances::from_ratings(&ratings, 400.0).unwrap(), Seeding::new(0..4).unwrap());
    for (goal, sign) in [(Goal::Best, 1.0), (Goal::Worst, -1.0)] {
        let found = odds::best_draw(&chances, &seeding, 6, goal, 0, &Control::new()).unwrap();
        assert!(
            !found.optimal
                && sign * found.bound > sign * found.chance
                && seeding.breach(&found.draw).unwrap().is_none()
        );
        let random = |seed| through(&chances, odds::random_draw(19, &seeding, seed).unwrap().places(), 6);
        assert!((0..300).all(|seed| sign * random(seed) <= sign * found.chance));
    }
}

#[test]
fn the_fit_makes_expected_wins_equal_real_ones() {
    let matches = [(0, 1, 1.0), (0, 1, 1.0), (1, 2, 0.5), (2, 0, 0.0), (3, 2, 1.0)];
    let ratings = odds::fit_ratings(4, matches, &Control::new()).unwrap();
    let chance = |lead: f64| 1.0 / (1.0 + 10f64.powf(-lead / 400.0));
    for team in 0..4 {
        let surplus = matches.iter().map(|&(a, b, result)| {
            (result - chance(ratings[a] - ratings[b])) * (f64::from(a == team) - f64::from(b == team))
        });
        assert!((surplus.sum::<f64>() + 1.0 - 2.0 * chance(ratings[team])).abs() < 1e-8);
    }
}
