//! Each pruning rule and each way to find a bracket, alone, against enumeration of all brackets.

use std::collections::HashSet;

use rand::{RngExt, SeedableRng};
use rand_pcg::{Pcg64, Pcg64Mcg};

use super::bounds::{RULES, Rule, narrow};
use super::brute_force::Instance;
use super::prices::{Market, Products, refutes};
use super::question::Question;
use super::states::has;
use super::steps::{Domain, Rules};
use super::top_down::{Guide, dive, draw};
use super::walk::shuffle;
use super::{Options, Reason, Verdict, winners};
use crate::draws::brute_force::Depth;
use crate::proof::{Prices, verify_win};
use crate::seeded::seeds;
use crate::{Bracket, Control, Match};

/// Whether `domains` allow each win and exit of `bracket`.
fn allows(rules: &Rules, domains: &[Domain], bracket: &Bracket) -> bool {
    let mut states = rules.starts.clone();
    let state_after =
        |from: usize, over: usize| rules.steps_from(from).iter().find(|step| step.over == over).unwrap().to;
    for (level, matches) in bracket.rounds().iter().enumerate() {
        for &Match { winner, loser } in matches {
            if !has(domains[winner].wins, states[loser]) || !has(domains[loser].exits, states[loser]) {
                return false;
            }
            states[winner] = state_after(states[winner], states[loser]);
        }
        let has_bye = |team: &usize| level == 0 && matches.iter().all(|game| ![game.winner, game.loser].contains(team));
        for team in (0..rules.teams).filter(has_bye) {
            states[team] = state_after(states[team], rules.bye());
        }
    }
    true
}

fn narrowed(rules: &Rules, active: &[Rule], favourite: usize) -> Vec<Domain> {
    let mut domains = rules.domains(favourite);
    narrow(rules, active, favourite, &mut domains).unwrap();
    domains
}

#[test]
fn no_bound_removes_what_a_bracket_uses() {
    let mut strikes = [0; RULES.len()];
    for instance in (0..300).map(Instance::new) {
        let rules = instance.rules();
        for bracket in &instance.brackets {
            let plain = narrowed(&rules, &[], bracket.champion());
            for (index, rule) in RULES.into_iter().enumerate() {
                let domains = narrowed(&rules, &[rule], bracket.champion());
                assert!(allows(&rules, &domains, bracket), "rule {index}");
                if domains != plain {
                    strikes[index] += 1;
                }
            }
        }
    }
    assert!(strikes.iter().all(|&count| count > 100), "{strikes:?}");
}

fn random_prices(rules: &Rules, random: &mut Pcg64) -> Prices {
    let mut wins = vec![vec![0; rules.states]; rules.teams];
    for price in wins.iter_mut().flatten() {
        *price = random.random_range(-2..=2);
    }
    let bye = random.random_range(-2..=2);
    Prices { wins, bye }
}

#[test]
fn no_prices_refute_a_team_that_can_win() {
    let mut random = Pcg64::seed_from_u64(1);
    let mut refuted = 0;
    for instance in (0..300).map(Instance::new) {
        let rules = instance.rules();
        let products = Products::new(&rules);
        for favourite in 0..rules.teams {
            let domains = rules.domains(favourite);
            let mut market = Market::new(&rules, &products, favourite, Control::new().level());
            market.restrict(&domains);
            let found = market.advance(50, &domains, favourite);
            let guess = random_prices(&rules, &mut random);
            if found.is_some() || refutes(&rules, &guess, &domains, favourite) {
                assert!(!instance.can_win(favourite));
                refuted += 1;
            }
        }
    }
    assert!(refuted > 100);
}

#[test]
fn any_guide_leads_to_a_legal_bracket_or_to_none() {
    let control = Control::new();
    let random = &mut Pcg64Mcg::seed_from_u64(2);
    let mut found = [0; 4];
    for instance in (0..300).map(Instance::new) {
        let rules = instance.rules();
        let products = Products::new(&rules);
        let Some(any_bracket) = instance.brackets.first() else {
            continue;
        };
        for favourite in 0..rules.teams {
            let Ok(question) = Question::new(&rules, favourite, &control) else {
                continue;
            };
            let mut market = Market::new(&rules, &products, favourite, control.level());
            market.restrict(&question.domains);
            market.advance(4, &question.domains, favourite);
            let tries = [
                draw(&question, &Guide::by_strength(&rules)),
                draw(&question, &Guide::by_bracket(&rules, any_bracket)),
                draw(&question, &Guide::by_prices(&rules, &market, &question.domains)),
                dive(&question, market, 5.0, random),
            ];
            for (count, bracket) in found.iter_mut().zip(tries) {
                if let Some(bracket) = bracket.unwrap() {
                    verify_win(&instance.tournament, &instance.seeding, favourite, &bracket).unwrap();
                    *count += 1;
                }
            }
        }
    }
    assert!(found.iter().all(|&count| count > 300), "{found:?}");
}

/// The same for all orders of the matches in a round.
fn matches_of(bracket: &Bracket) -> Vec<[usize; 3]> {
    let mut matches = Vec::new();
    for (round, games) in bracket.rounds().iter().enumerate() {
        matches.extend(games.iter().map(|game| [round, game.winner, game.loser]));
    }
    matches.sort_unstable();
    matches
}

#[test]
fn seeds_pick_many_of_the_brackets_that_a_team_wins() {
    const SEEDS: usize = 12;
    let mut picked = 0;
    let mut possible = 0;
    for instance in (0..200).map(Instance::new) {
        let rules = instance.rules();
        let Some(start) = instance.brackets.last() else {
            continue;
        };
        let won = instance
            .brackets
            .iter()
            .filter(|other| other.champion() == start.champion());
        let won: HashSet<_> = won.map(matches_of).collect();
        let pick = |seed: usize| matches_of(&shuffle(&rules, start.clone(), seed as u64).unwrap());
        let picks: HashSet<_> = (1..=SEEDS).map(pick).collect();
        assert!(picks.is_subset(&won));
        assert_eq!(pick(0), matches_of(start));
        picked += picks.len();
        possible += won.len().min(SEEDS);
    }
    assert!(4 * picked > 3 * possible, "{picked} of {possible}");
}

#[test]
fn verdicts_under_all_rules_agree_with_enumeration() {
    let mut by_groups = 0;
    for seed in seeds(1500) {
        let Instance {
            tournament,
            seeding,
            brackets,
        } = Instance::with_groups(seed, Depth::Any);
        let options = Options::new()
            .with_seeding(seeding.clone())
            .with_certificates(true)
            .with_seed(seed % 3);
        for (team, verdict) in winners(&tournament, &options, &Control::new())
            .unwrap()
            .into_iter()
            .enumerate()
        {
            let can_win = brackets.iter().any(|bracket| bracket.champion() == team);
            match verdict {
                Verdict::Yes(bracket) => {
                    assert_eq!(seeding.breach(&bracket.draw()), Ok(None), "seed {seed}");
                    assert_eq!(verify_win(&tournament, &seeding, team, &bracket), Ok(()), "seed {seed}");
                }
                Verdict::No(refutation) => {
                    assert!(!can_win, "seed {seed}");
                    let certificate = refutation.certificate.unwrap();
                    assert_eq!(certificate.verify(&tournament, &seeding, team), Ok(()), "seed {seed}");
                    by_groups += usize::from(matches!(refutation.reason, Reason::Groups { .. }));
                }
                Verdict::Unknown => panic!("seed {seed}"),
            }
        }
    }
    assert!(by_groups > 10, "{by_groups}");
}
