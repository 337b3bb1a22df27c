//! Learning alone against brute force, and the checker against its proofs once they are corrupted.

use rand::seq::IndexedMutRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::{Pcg64, Pcg64Mcg};

use super::explorer::{End, Explorer};
use super::fork::{Effort, Finding, conclude, explore};
use super::vocabulary::Vocabulary;
use crate::draws::brute_force::{Depth, random_rules};
use crate::knockout::brute_force::Instance;
use crate::knockout::prices::{Market, Products};
use crate::knockout::question::Question;
use crate::knockout::steps::Rules;
use crate::proof::lemma::{Ground, Lemma};
use crate::proof::{Case, KnockoutCertificate, Lemmas, verify_win};
use crate::seeded::seeds;
use crate::{Control, Seeding, Tournament};

#[derive(Clone, Copy, Debug)]
enum Method {
    /// No price is ever swept.
    Clauses,
    Prices,
    /// Stretches so short that most of the search lies in forks and joins.
    Forks,
}

impl Method {
    fn search(self, explorer: &mut Explorer) -> Finding {
        let mut effort = Effort { workers: 5, sweeps: 0 };
        loop {
            let outcome: Result<(), End> = explorer.tidy().and_then(|()| match self {
                Self::Clauses => explorer.run_quickly(),
                Self::Prices => explorer.run_by_prices(u64::MAX, || false),
                Self::Forks => Ok(()),
            });
            if let Err(end) = outcome {
                return conclude(end, &explorer.learner).unwrap();
            }
            if let Self::Forks = self {
                effort.sweeps += 1;
                if let Some(finding) = explore(explorer, effort).unwrap() {
                    return finding;
                }
            }
        }
    }
}

#[derive(Debug, PartialEq)]
enum Outcome {
    Wins,
    /// By the bounds, so nothing was learned.
    Hopeless,
    Refuted(Vec<Lemma>),
}

fn accepts(tournament: &Tournament, seeding: &Seeding, team: usize, lemmas: &[Lemma]) -> bool {
    let leaf = Case::Learned(Lemmas(lemmas.to_vec()));
    KnockoutCertificate::new(vec![leaf])
        .verify(tournament, seeding, team)
        .is_ok()
}

/// The outcome of one method alone. The checker has accepted it.
fn decide(tournament: &Tournament, seeding: &Seeding, team: usize, method: Method) -> Outcome {
    let rules = Rules::new(tournament, seeding).unwrap();
    let control = Control::new();
    let Ok(question) = Question::new(&rules, team, &control) else {
        return Outcome::Hopeless;
    };
    let products = Products::new(&rules);
    let vocabulary = Vocabulary::new(&rules);
    let market = Market::new(&rules, &products, team, control.level());
    let random = Pcg64Mcg::seed_from_u64(0);
    match method.search(&mut Explorer::new(question, &vocabulary, market, random, true)) {
        Finding::Bracket(bracket) => {
            verify_win(tournament, seeding, team, &bracket).unwrap();
            Outcome::Wins
        }
        Finding::Refuted(lessons) => {
            let lemmas = lessons.lemmas.unwrap();
            assert!(accepts(tournament, seeding, team, &lemmas), "{method:?}: {lemmas:?}");
            Outcome::Refuted(lemmas)
        }
    }
}

#[test]
fn each_method_alone_agrees_with_brute_force() {
    let mut refuted = 0;
    for instance in seeds(1000).map(Instance::new) {
        for team in 0..instance.tournament.teams() {
            for method in [Method::Clauses, Method::Prices, Method::Forks] {
                let outcome = decide(&instance.tournament, &instance.seeding, team, method);
                assert_eq!(outcome == Outcome::Wins, instance.can_win(team), "{method:?}");
                if let Outcome::Refuted(_) = outcome {
                    refuted += 1;
                }
            }
        }
    }
    assert!(refuted > 100, "{refuted}");
}

/// Too large to enumerate, and with upsets so rare that many teams are on the border.
fn borderline_field(seed: u64) -> (Tournament, Seeding) {
    let random = &mut Pcg64::seed_from_u64(seed);
    let teams = random.random_range(13..=28);
    let chance = 2.0 / teams as f64;
    let upsets: Vec<bool> = (0..teams * teams).map(|_| random.random_bool(chance)).collect();
    let beats = |a: usize, b: usize| (a < b) != upsets[teams * a.min(b) + a.max(b)];
    (
        Tournament::from_fn(teams, beats).unwrap(),
        random_rules(teams, Depth::None, random),
    )
}

#[test]
fn the_methods_agree_on_larger_fields_and_use_every_ground() {
    let mut grounds = [0; 4];
    for (tournament, seeding) in seeds(90).map(borderline_field) {
        for team in 0..tournament.teams() {
            let methods = [Method::Clauses, Method::Prices, Method::Forks];
            let outcomes = methods.map(|method| decide(&tournament, &seeding, team, method));
            for outcome in &outcomes {
                assert_eq!(*outcome == Outcome::Wins, outcomes[0] == Outcome::Wins);
                let Outcome::Refuted(lemmas) = outcome else { continue };
                for lemma in lemmas {
                    grounds[match lemma.ground {
                        Ground::Lemmas(_) => 0,
                        Ground::TooFewVictims => 1,
                        Ground::TooFewConquerors => 2,
                        Ground::Prices(_) => 3,
                    }] += 1;
                }
            }
        }
    }
    assert!(grounds.iter().all(|&count| count > 5), "{grounds:?}");
}

/// Changes one thing in one lemma.
fn corrupt(lemmas: &mut [Lemma], random: &mut Pcg64) {
    let lemma = lemmas.choose_mut(random).unwrap();
    match (random.random_range(0..5), lemma.facts.choose_mut(random)) {
        (0, Some(fact)) => *fact = !*fact,
        (1, Some(fact)) => fact.team /= 2,
        (2, Some(_)) => drop(lemma.facts.pop()),
        (3, _) => lemma.ground = Ground::TooFewVictims,
        _ => match &mut lemma.ground {
            Ground::Lemmas(cited) => cited.truncate(cited.len() / 2),
            Ground::Prices(prices) => prices.wins.reverse(),
            Ground::TooFewVictims => lemma.ground = Ground::TooFewConquerors,
            Ground::TooFewConquerors => lemma.ground = Ground::Lemmas(Vec::new()),
        },
    }
}

/// The tournament with random wins added, one at a time, until `team` can win.
fn with_upsets_for(team: usize, tournament: &Tournament, seeding: &Seeding, random: &mut Pcg64) -> Tournament {
    let teams = tournament.teams();
    let mut added = Vec::new();
    loop {
        added.push([(); 2].map(|()| random.random_range(0..teams)));
        let fixed = Tournament::from_fn(teams, |a, b| added.contains(&[a, b]) || tournament.beats(a, b)).unwrap();
        if decide(&fixed, seeding, team, Method::Prices) == Outcome::Wins {
            return fixed;
        }
    }
}

/// A corrupted proof of a true "no" may still be a proof. One for a field in which the team wins never is.
#[test]
fn the_checker_rejects_corrupted_lemmas() {
    let random = &mut Pcg64::seed_from_u64(1);
    let mut corrupted = 0;
    let mut rejected = 0;
    for (tournament, seeding) in seeds(60).map(borderline_field) {
        let teams = tournament.teams();
        for (team, method) in (0..teams).flat_map(|team| [(team, Method::Clauses), (team, Method::Prices)]) {
            let Outcome::Refuted(lemmas) = decide(&tournament, &seeding, team, method) else {
                continue;
            };
            let fixed = with_upsets_for(team, &tournament, &seeding, random);
            assert!(!accepts(&fixed, &seeding, team, &lemmas));
            for _ in 0..4 {
                let mut lemmas = lemmas.clone();
                corrupt(&mut lemmas, random);
                corrupted += 1;
                rejected += usize::from(!accepts(&tournament, &seeding, team, &lemmas));
                assert!(!accepts(&fixed, &seeding, team, &lemmas));
            }
        }
    }
    assert!(corrupted > 200, "{corrupted}");
    assert!(3 * rejected > corrupted, "{rejected} of {corrupted}");
}
