//! The fewest upsets against enumeration of all draws and outcomes, and their proofs against the checker.

use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::{Outcome, fewest_upsets, fewest_upsets_in_draw};
use crate::draws::brute_force::{Depth, legal_draws, random_rules};
use crate::knockout::Options;
use crate::knockout::brute_force::random_tournament;
use crate::proof::Case;
use crate::proof::knockout::upsets::{count_upsets, verify_draw, verify_too_few};
use crate::seeded::seeds;
use crate::{Control, Tournament};

/// Every way to play out some places, as the team that comes through and the upsets on the way.
fn outcomes(results: &Tournament, places: &[Option<usize>]) -> Vec<(usize, usize)> {
    if let [Some(team)] | [Some(team), None] | [None, Some(team)] = *places {
        return vec![(team, 0)];
    }
    let (upper, lower) = places.split_at(places.len() / 2);
    let mut all = Vec::new();
    for (a, own) in outcomes(results, upper) {
        for (b, other) in outcomes(results, lower) {
            if results.beats(a, b) || results.beats(b, a) {
                all.push((a, own + other + usize::from(!results.beats(a, b))));
                all.push((b, own + other + usize::from(!results.beats(b, a))));
            }
        }
    }
    all
}

fn fewest_in(outcomes: &[(usize, usize)], team: usize) -> Option<usize> {
    outcomes
        .iter()
        .filter(|outcome| outcome.0 == team)
        .map(|outcome| outcome.1)
        .min()
}

#[test]
fn the_fewest_upsets_agree_with_enumeration_and_are_proven() {
    let (mut with_tolls, mut never) = (0, 0);
    for seed in seeds(150) {
        let random = &mut Pcg64::seed_from_u64(seed);
        let results = random_tournament(random);
        let seeding = random_rules(results.teams(), Depth::Any, random);
        let draws = legal_draws(results.teams(), &seeding);
        let all: Vec<_> = draws
            .iter()
            .flat_map(|draw| outcomes(&results, draw.places()))
            .collect();
        let teams: Vec<usize> = (0..results.teams()).collect();
        let options = Options::new().with_seeding(seeding.clone()).with_certificates(true);
        for (team, found) in fewest_upsets(&results, &teams, &options, &Control::new())
            .unwrap()
            .iter()
            .enumerate()
        {
            match &found.outcome {
                Outcome::Wins(bracket) => {
                    assert_eq!(Some(found.at_least), fewest_in(&all, team), "seed {seed}");
                    assert_eq!(count_upsets(&results, &seeding, team, bracket), Ok(found.at_least));
                }
                Outcome::Never => {
                    assert_eq!(fewest_in(&all, team), None, "seed {seed}");
                    never += 1;
                }
                Outcome::Unknown => panic!("seed {seed}"),
            }
            assert_eq!(found.certificate.is_some(), found.at_least > 0);
            let Some(proof) = &found.certificate else { continue };
            assert_eq!(
                verify_too_few(proof, &results, &seeding, team, found.at_least - 1),
                Ok(()),
                "seed {seed}"
            );
            if found.outcome != Outcome::Never {
                assert!(
                    verify_too_few(proof, &results, &seeding, team, found.at_least).is_err(),
                    "seed {seed}"
                );
            }
            with_tolls += proof
                .cases()
                .iter()
                .filter(|case| matches!(case, Case::PricesWithUpsets { .. }))
                .count();
        }
    }
    assert!(with_tolls > 30 && never > 3, "{with_tolls}, {never}");
}

#[test]
fn those_in_a_given_draw_agree_with_enumeration() {
    for seed in seeds(300) {
        let results = random_tournament(&mut Pcg64::seed_from_u64(seed));
        let draws = legal_draws(results.teams(), &Default::default());
        let draw = &draws[seed as usize % draws.len()];
        let all = outcomes(&results, draw.places());
        let teams: Vec<usize> = (0..results.teams()).collect();
        let checked = verify_draw(&results, draw).unwrap();
        for (team, found) in fewest_upsets_in_draw(&results, draw, &teams)
            .unwrap()
            .iter()
            .enumerate()
        {
            assert_eq!(checked[team], fewest_in(&all, team));
            match &found.outcome {
                Outcome::Wins(bracket) => {
                    assert_eq!(Some(found.at_least), fewest_in(&all, team));
                    assert_eq!(
                        count_upsets(&results, &Default::default(), team, bracket),
                        Ok(found.at_least)
                    );
                }
                Outcome::Never | Outcome::Unknown => assert_eq!(fewest_in(&all, team), None),
            }
        }
    }
}
