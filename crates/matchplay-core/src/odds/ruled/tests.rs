//! The sum under rules against the programme over subsets, which takes the same rules in smaller fields.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::circuit::{Circuit, classes};
use super::{chances, counts};
use crate::draws::Plan;
use crate::draws::brute_force::{Depth, random_rules};
use crate::odds::subsets::title_weights;
use crate::seeded::seeds;
use crate::{Chances, Control, Seeding, Tournament, VectorLevel};

#[test]
fn any_choice_of_named_teams_gives_the_sums_over_subsets() {
    let level = Control::new().level();
    let mut with_signs = 0;
    for seed in seeds(300) {
        let random = &mut Pcg64::seed_from_u64(seed);
        let teams = random.random_range(3..=13);
        let plan = Plan::new(teams, &random_rules(teams, Depth::Any, random)).unwrap();
        let named = (0..teams).filter(|&team| plan.groups.is_deep(team) || random.random_bool(0.15));
        let Some(circuit) = Circuit::naming(&plan, &classes(&plan), named.map(|team| 1 << team).sum()) else {
            continue;
        };
        with_signs += usize::from(circuit.free_signs > 5);
        let terms = circuit.terms();

        let chances = Chances::from_fn(teams, |_, _| random.random()).unwrap();
        let sums = chances::Kernel::new(&circuit, &plan, &chances).sum(0, level);
        let wanted = title_weights(&plan, |a, b| chances.get(a, b));
        let all: f64 = wanted.iter().sum();
        for (sum, wanted) in sums.iter().zip(wanted) {
            assert!(
                (sum / terms as f64 - wanted).abs() <= 1e-9 * all.max(1.0),
                "seed {seed}"
            );
        }

        let tournament = Tournament::from_fn(teams, |a, b| chances.get(a, b) > 0.55).unwrap();
        let sums = counts::Kernel::new(&circuit, &plan, &tournament).unwrap().sum(0, level);
        let wanted = title_weights(&plan, |a, b| f64::from(tournament.beats(a, b)));
        assert!(
            sums.iter()
                .zip(wanted)
                .all(|(&sum, wanted)| sum == wanted as i128 * i128::from(terms)),
            "seed {seed}"
        );
    }
    assert!(with_signs > 30, "{with_signs}");
}

/// The first unit holds the largest terms of all.
#[test]
fn floats_agree_with_wide_integers_at_every_level() {
    let tournament = Tournament::from_fn(32, |a, b| (a < b) != ((a * b + a + b) % 5 == 0)).unwrap();
    let chances = Chances::from_fn(32, |a, b| (1 + a) as f64 / (2 + a + b) as f64).unwrap();
    let plan = Plan::new(32, &Seeding::new([3, 9]).unwrap().with_apart([0, 1, 9], 1).unwrap()).unwrap();
    let circuit = Circuit::new(&plan).unwrap();
    let counts = counts::Kernel::new(&circuit, &plan, &tournament).unwrap();
    let chances = chances::Kernel::new(&circuit, &plan, &chances);
    let mut wanted = [0i128; 32];
    for term in circuit.blocks(0).flat_map(|first| first..first + 32) {
        for (sum, value) in wanted.iter_mut().zip(counts.wide_term(term)) {
            *sum = sum.wrapping_add(value);
        }
    }
    let [plain, wide @ ..] = [
        VectorLevel::Baseline,
        VectorLevel::Sse4,
        VectorLevel::Avx2,
        VectorLevel::Best,
    ]
    .map(|level| Control::new().with_vector_level(level).level())
    .map(|level| (counts.sum(0, level), chances.sum(0, level)));
    assert_eq!(plain.0, wanted);
    assert!(wide.iter().all(|sums| *sums == plain));
}

#[test]
fn all_seeds_and_pots_have_an_exact_sum() {
    for seed in seeds(100) {
        let random = &mut Pcg64::seed_from_u64(seed);
        let teams = random.random_range(17..=32);
        let plan = Plan::new(teams, &random_rules(teams, Depth::FirstRound, random)).unwrap();
        assert!(Circuit::new(&plan).is_some(), "seed {seed}");
    }
}
