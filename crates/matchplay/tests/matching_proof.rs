//! The matching checker never accepts a false claim.

mod common;

use common::*;
use matchplay::proof::MatchingCertificate;
use matchplay::{Arena, Control, matching};

/// Damages a true certificate at random. Returns whether the checker still accepted it, which it may only for the
/// true answer.
fn survives_damage<A: Arena>(arena: &A, rng: &mut Rng) -> bool {
    let truth = matching::decompose(arena, &Control::new()).unwrap();
    let original = truth.certificate().unwrap();
    let mut damaged = MatchingCertificate::new(arena).unwrap();
    for (a, b) in truth.pairs().filter(|_| rng.random_bool(0.95)) {
        damaged.add_pair(a, b).unwrap();
    }
    for vertex in arena.vertices() {
        let choices: Vec<_> = damaged.mate(vertex).into_iter().flat_map(|mate| arena.neighbours(mate)).collect();
        let invented = choices.get(rng.random_range(0..=choices.len())).copied();
        if let Some(next) = if rng.random_bool(0.2) { invented } else { original.pointer(vertex) } {
            damaged.add_pointer(vertex, next).unwrap();
        }
    }
    let Ok(proven) = damaged.verify() else { return false };
    assert_eq!(proven.size(), truth.size());
    assert!(arena.vertices().filter(|&v| proven.is_missable(v)).eq(truth.members(matching::Class::Missable)));
    true
}

#[test]
fn damaged_board_certificates_prove_only_the_truth() {
    let mut outcomes = [0; 2];
    cases(3000, |rng| outcomes[usize::from(survives_damage(&random_board(rng, 3, 4), rng))] += 1);
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}
