//! Breaches, counts of draws, obstacles, samplers and pairings, against enumeration.

use std::collections::{BTreeSet, HashMap};

use rand::{RngExt, SeedableRng};
use rand_pcg::{Pcg64, Pcg64Mcg};

use super::brute_force::{Depth, all_draws, allows, canonical, legal_draws, random_rules};
use super::lottery::walk;
use super::{Arrangement, Lottery, Obstacle, Plan, Procedure, Refusal, first_round};
use crate::seeded::seeds;
use crate::{Control, Draw, Seeding};

/// Fields of 2 to `most` teams in turn, with random rules and the draws that obey them.
fn events(count: u64, most: usize) -> impl Iterator<Item = (usize, Seeding, Vec<Draw>)> {
    seeds(count).map(move |seed| {
        let teams = 2 + seed as usize % (most - 1);
        let rules = random_rules(teams, Depth::Any, &mut Pcg64::seed_from_u64(seed));
        let draws = legal_draws(teams, &rules);
        (teams, rules, draws)
    })
}

#[test]
fn just_the_illegal_draws_have_a_breach() {
    for (teams, rules, _) in events(240, 9) {
        let plan = Plan::new(teams, &rules).unwrap();
        for draw in all_draws(teams) {
            assert_eq!(
                plan.breach(draw.places()).is_none(),
                allows(&rules, &draw),
                "{rules:?} {draw:?}"
            );
        }
    }
}

#[test]
fn a_lottery_exists_just_where_a_draw_does_and_knows_their_number() {
    let (mut crowded, mut impossible, mut counted) = (0, 0, 0);
    for (teams, rules, draws) in events(700, 8) {
        match Lottery::new(teams, &rules, &Control::new()) {
            Ok(lottery) => {
                assert!(allows(&rules, &lottery.draw(1, &Control::new()).unwrap()), "{rules:?}");
                if let Some(count) = lottery.count() {
                    assert_eq!(count, draws.len().into(), "{teams} teams, {rules:?}");
                    counted += 1;
                }
            }
            Err(refusal) => {
                assert!(draws.is_empty(), "{teams} teams, {rules:?}");
                match refusal {
                    Refusal::Blocked(Obstacle::Crowded { teams, open_parts, .. }) => {
                        assert!(open_parts < teams.len());
                        crowded += 1;
                    }
                    Refusal::Blocked(Obstacle::Impossible) => impossible += 1,
                    other => panic!("{other:?}"),
                }
            }
        }
    }
    assert!(
        crowded > 20 && impossible > 5 && counted > 100,
        "{crowded}, {impossible}, {counted}"
    );
}

/// Pearson's test, at about one false alarm in a million.
fn is_uniform(draws: &[Draw], mut next: impl FnMut() -> Vec<Option<usize>>) -> bool {
    const EACH: usize = 40;
    let mut seen: HashMap<_, f64> = draws.iter().map(|draw| (canonical(draw.places()), 0.0)).collect();
    for _ in 0..EACH * draws.len() {
        *seen.get_mut(&canonical(&next())).expect("a legal draw") += 1.0;
    }
    let kinds = draws.len() as f64;
    let chi_squared: f64 = seen
        .values()
        .map(|count| (count - EACH as f64).powi(2) / EACH as f64)
        .sum();
    chi_squared < kinds + 6.0 * (2.0 * kinds).sqrt() + 10.0
}

#[test]
fn deals_are_uniform() {
    let random = &mut Pcg64Mcg::seed_from_u64(0);
    for (teams, rules, draws) in events(210, 8) {
        if let Ok(lottery) = Lottery::new(teams, &rules, &Control::new()) {
            let mut dealer = lottery.sampler();
            assert!(
                lottery.is_uniform() && is_uniform(&draws, || dealer.deal(random, &Control::new()).unwrap().to_vec()),
                "{rules:?}"
            );
        }
    }
}

/// Tight rules may leave draws that no swap leads to.
#[test]
fn walks_stay_legal_and_are_mostly_uniform() {
    let random = &mut Pcg64Mcg::seed_from_u64(0);
    let (mut uniform, mut all) = (0, 0);
    for (teams, rules, draws) in
        events(140, 8).filter(|(teams, _, draws)| *teams > 4 && (2..100).contains(&draws.len()))
    {
        let plan = Plan::new(teams, &rules).unwrap();
        let mut arrangement = Arrangement::new(&plan, draws[0].places());
        all += 1;
        uniform += usize::from(is_uniform(&draws, || {
            walk(&mut arrangement, 16 * teams, random, &Control::new()).unwrap();
            arrangement.places().to_vec()
        }));
    }
    assert!(all > 20 && 10 * uniform >= 9 * all, "{uniform} of {all}");
}

#[test]
fn rules_that_few_draws_obey_still_get_different_legal_ones() {
    let mut rules = Seeding::new(0..16).unwrap().with_pots([1, 1, 2, 4, 4, 4]).unwrap();
    for club in 0..15 {
        rules = rules.with_apart((club..60).step_by(15), 4).unwrap();
    }
    let lottery = Lottery::new(60, &rules, &Control::new()).unwrap();
    assert!(!lottery.is_uniform());
    let draws = [1, 2].map(|seed| lottery.draw(seed, &Control::new()).unwrap());
    assert!(draws.iter().all(|draw| allows(&rules, draw)));
    assert_ne!(canonical(draws[0].places()), canonical(draws[1].places()));
}

/// Rows, columns and diagonals of a square of 16 leave legal draws that no swap joins.
#[test]
fn a_walk_does_not_always_start_from_the_same_draw() {
    let mut rules = Seeding::default();
    let lines: [fn(usize) -> usize; 3] = [|team| team / 4, |team| team % 4, |team| (team / 4) ^ (team % 4)];
    for (line_of, line) in lines
        .into_iter()
        .flat_map(|line_of| (0..4).map(move |line| (line_of, line)))
    {
        rules = rules
            .with_apart((0..16).filter(|&team| line_of(team) == line), 2)
            .unwrap();
    }
    let lottery = Lottery::new(16, &rules, &Control::new()).unwrap();
    let opponent_of_first = |seed| {
        let draw = lottery.draw(seed, &Control::new()).unwrap();
        let place = draw.places().iter().position(|&team| team == Some(0)).unwrap();
        draw.places()[place ^ 1]
    };
    assert_eq!(BTreeSet::from_iter((0..40).map(opponent_of_first)).len(), 6);
}

#[test]
fn pairings_agree_with_enumeration() {
    for (teams, rules, draws) in events(400, 9) {
        let Ok(lottery) = Lottery::new(teams, &rules, &Control::new()) else {
            continue;
        };
        let pairs = |draw: &Draw| BTreeSet::from_iter(draw.places().chunks(2).map(canonical));
        let rounds: Vec<_> = draws.iter().map(pairs).collect();
        let share = |pair: [Option<usize>; 2]| {
            rounds.iter().filter(|round| round.contains(&canonical(&pair))).count() as f64 / draws.len() as f64
        };
        let found = first_round(&lottery, Procedure::Uniform, None, 0, &Control::new()).unwrap();
        assert_eq!(
            found.count,
            Some(BTreeSet::from_iter(&rounds).len().into()),
            "{rules:?}"
        );
        let sampled = first_round(&lottery, Procedure::Uniform, Some(2000), 0, &Control::new()).unwrap();
        for a in 0..teams {
            assert!((found.bye(a) - share([Some(a), None])).abs() < 1e-12, "{rules:?}");
            for b in 0..a {
                assert!(
                    (found.chance(a, b) - share([Some(a), Some(b)])).abs() < 1e-12,
                    "{rules:?}"
                );
                assert!((found.chance(a, b) - sampled.chance(b, a)).abs() < 0.06, "{rules:?}");
            }
        }
    }
}

/// The group winners are 0 to 7, and the runners-up 8 to 15. Bayern are 2, and Liverpool 8.
fn last_16_of_2022() -> Seeding {
    let countries: [&[usize]; 4] = [&[0, 10, 12], &[1, 7], &[2, 11, 13, 14], &[3, 4, 6, 8]];
    let mut rules = Seeding::new(0..16).unwrap().with_pots([8, 8]).unwrap();
    for teams in (0..8)
        .map(|group| vec![group, group + 8])
        .chain(countries.map(<[_]>::to_vec))
    {
        rules = rules.with_apart(teams, 1).unwrap();
    }
    rules
}

/// The figure for UEFA's procedure is Julien Guyon's.
#[test]
fn the_last_16_has_its_published_chances() {
    let lottery = Lottery::new(16, &last_16_of_2022(), &Control::new()).unwrap();
    let ask = |procedure, samples| first_round(&lottery, procedure, samples, 0, &Control::new()).unwrap();
    let sequential = ask(Procedure::Sequential, None);
    assert_eq!(sequential.count, Some(3876u32.into()));
    assert!((sequential.chance(2, 8) - 0.3712).abs() < 5e-5);
    assert!((ask(Procedure::Uniform, None).chance(2, 8) - 0.3986).abs() < 5e-5);

    let sampled = ask(Procedure::Sequential, Some(50_000));
    let random = &mut Pcg64::seed_from_u64(0);
    for (a, b) in (0..20)
        .map(|_| (random.random_range(0..8), random.random_range(8..16)))
        .chain([(2, 8)])
    {
        assert!(
            (sampled.chance(a, b) - sequential.chance(a, b)).abs() < 0.01,
            "{a}, {b}"
        );
    }
}
