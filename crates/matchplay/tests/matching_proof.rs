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

#[test]
fn damaged_graph_certificates_prove_only_the_truth() {
    let mut outcomes = [0; 2];
    cases(10_000, |rng| {
        let vertices = rng.random_range(4..10);
        outcomes[usize::from(survives_damage(&random_graph(rng, vertices), rng))] += 1;
    });
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}

#[test]
fn a_walk_that_returns_down_a_blossoms_stem_is_no_path() {
    // 0 - 1 = 2, and the triangle 2, 3 = 4. Vertex 1 is in every maximum matching.
    let graph = matchplay::Graph::from_edges(5, [(0, 1), (1, 2), (2, 3), (3, 4), (4, 2)]).unwrap();
    let mut certificate = MatchingCertificate::new(&graph).unwrap();
    [(1, 2), (3, 4)].into_iter().for_each(|(a, b)| certificate.add_pair(a, b).unwrap());
    [(2, 0), (3, 2), (4, 2)].into_iter().for_each(|(a, b)| certificate.add_pointer(a, b).unwrap());
    assert_eq!(certificate.verify().unwrap().missable_count(), 4);
    certificate.add_pointer(1, 3).unwrap();
    assert!(certificate.verify().unwrap_err().to_string().contains("twice"));
}
