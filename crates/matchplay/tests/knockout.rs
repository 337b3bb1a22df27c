//! Knockout verdicts against a programme over subsets, and the checker against damaged certificates.

mod common;

use common::knockouts::*;
use common::*;
use matchplay::knockout::{Options, Verdict, fix, winners};
use matchplay::proof::{Case, KnockoutCertificate, verify_win};
use matchplay::{Control, Seeding, Tournament};

fn certified(tournament: &Tournament, seeding: &Seeding, control: &Control) -> Vec<Verdict> {
    let mut options = Options::default();
    (options.seeding, options.certificates) = (seeding.clone(), true);
    let verdicts = winners(tournament, &options, control).unwrap();
    for (team, verdict) in verdicts.iter().enumerate() {
        match verdict {
            Verdict::Yes(bracket) => verify_win(tournament, seeding, team, bracket).unwrap(),
            Verdict::No(refutation) => {
                refutation.certificate.as_ref().unwrap().verify(tournament, seeding, team).unwrap()
            }
            Verdict::Unknown => panic!("no limit was set"),
        }
    }
    verdicts
}

#[test]
fn small_tournaments_agree_with_brute_force() {
    cases(1500, |rng| {
        let teams = small_field(rng);
        let (tournament, seeding) = (random_tournament(rng, teams), random_seeding(rng, teams));
        let can_win = title_weights(teams, |a, b| f64::from(tournament.beats(a, b)), &seeding)
            .into_iter()
            .map(|weight| weight > 0.0);
        assert!(
            somewhere(rng, |control| certified(&tournament, &seeding, control))
                .iter()
                .map(|verdict| matches!(verdict, Verdict::Yes(_)))
                .eq(can_win)
        );
    });
}

#[test]
fn larger_ones_get_one_certified_answer_at_every_level_and_thread_count() {
    cases(4, |rng| {
        let teams = rng.random_range(17..=36);
        let (tournament, seeding) = (random_tournament(rng, teams), random_seeding(rng, teams));
        same_everywhere(rng, |control| certified(&tournament, &seeding, control));
    });
}

#[test]
fn no_certificate_however_damaged_refutes_a_winner() {
    let mut rejected = 0;
    cases(300, |rng| {
        let teams = rng.random_range(5..=16);
        let (tournament, seeding) = (random_tournament(rng, teams), random_seeding(rng, teams));
        let verdicts = certified(&tournament, &seeding, &Control::new());
        let Some(winner) = verdicts.iter().rposition(|verdict| matches!(verdict, Verdict::Yes(_))) else { return };
        for verdict in &verdicts {
            let Verdict::No(refutation) = verdict else { continue };
            let mut cases = refutation.certificate.as_ref().unwrap().cases().to_vec();
            for _ in 0..6 {
                assert!(KnockoutCertificate::new(cases.clone()).verify(&tournament, &seeding, winner).is_err());
                rejected += 1;
                let (at, team, number) =
                    (rng.random_range(0..cases.len()), rng.random_range(0..=teams), rng.random_range(0..6));
                match (rng.random_range(0..4), &mut cases[at]) {
                    (0, Case::Prices(prices)) => prices.wins[team % teams][0] = [i32::MIN, i32::MAX, 0][number % 3],
                    (1, _) => drop(cases.splice(at..at, [Case::Survives { team, rounds: number }, Case::Bounds])),
                    (2, _) => drop(cases.splice(at..at, [Case::WinsOver { team, state: number }, Case::Bounds])),
                    _ => cases.insert(at, cases[at].clone()),
                }
            }
        }
    });
    assert!(rejected > 1000);
}

#[test]
fn a_stopped_search_says_unknown() {
    let (tournament, control) = (Tournament::from_fn(5, |a, b| a < b).unwrap(), Control::new());
    control.cancel();
    assert_eq!(fix(&tournament, 0, &Options::default(), &control), Ok(Verdict::Unknown));
}

#[test]
fn large_fields_with_byes_and_many_upsets_are_certified() {
    cases(3, |rng| {
        let teams = rng.random_range(130..250);
        let upsets: Vec<bool> = (0..teams * teams).map(|_| rng.random_bool(0.3)).collect();
        let tournament = Tournament::from_fn(teams, |a, b| upsets[teams * a.min(b) + a.max(b)] == (a > b)).unwrap();
        let verdicts = certified(&tournament, &Seeding::default(), &Control::new());
        assert!(verdicts.iter().all(|verdict| matches!(verdict, Verdict::Yes(_))));
    });
}
