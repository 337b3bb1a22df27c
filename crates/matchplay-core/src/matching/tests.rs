//! Random graphs and a judge for the tests of this module's parts, and the board solver's hand-over.

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use super::allowance::Allowance;
use super::decomposition::decompose_board;
use super::{Class, Forest, GraphMatching, decompose};
use crate::graph::{NONE, Slots};
use crate::proof::MatchingCertificate;
use crate::seeded::cases;
use crate::{Arena, Board, Control, Graph};

/// A shuffled graph of up to so many vertices, with long or short edges. It may be bipartite or nearly so, and may be
/// built round triangles.
pub(super) fn random_graph(rng: &mut Pcg64, most_vertices: usize) -> Graph {
    let count = rng.random_range(1..=most_vertices);
    let reach = [2, 3, 8, count][rng.random_range(0..4)];
    let odd_share = [0.0, 0.02, 1.0, 1.0][rng.random_range(0..4)];
    let mut edges = Vec::new();
    for _ in 0..rng.random_range(count / 2..=3 * count) {
        let a = rng.random_range(0..count);
        let b = (a + rng.random_range(1..=reach)) % count;
        if (a + b) % 2 == 1 || rng.random_bool(odd_share) {
            edges.push((a, b));
        }
    }
    if rng.random_bool(0.2) {
        edges.truncate(count / 2);
        edges.extend((0..count / 3 * 3).map(|a| (a, a / 3 * 3 + (a + 1) % 3)));
    }
    let mut names: Vec<usize> = (0..count).collect();
    names.shuffle(rng);
    Graph::from_edges(count, edges.into_iter().map(|(a, b)| (names[a], names[b]))).unwrap()
}

/// Anything from the empty matching to a maximal one.
pub(super) fn random_matching(rng: &mut Pcg64, graph: &Graph) -> Vec<u32> {
    let share = [0.0, 0.5, 1.0, 1.0][rng.random_range(0..4)];
    let mut edges: Vec<_> = graph.edges().collect();
    edges.shuffle(rng);
    let mut mates = vec![NONE; graph.vertex_count()];
    for (a, b) in edges {
        if mates[a] == NONE && mates[b] == NONE && rng.random_bool(share) {
            mates[a] = b as u32;
            mates[b] = a as u32;
        }
    }
    mates
}

/// Checks that `mates` is a matching, and returns its size.
pub(super) fn size_of(graph: &Graph, mates: &[u32]) -> usize {
    assert_eq!(mates.len(), graph.vertex_count());
    let matched = graph.slots().filter(|&vertex| mates[vertex as usize] != NONE);
    let check = |&vertex: &u32| {
        let mate = mates[vertex as usize];
        assert!(graph.has_edge(vertex, mate) && mates[mate as usize] == vertex);
    };
    matched.inspect(check).count() / 2
}

/// The size of a maximum matching of the vertices in `left`, by trying all.
pub(super) fn brute_force(graph: &Graph, left: u32) -> usize {
    let is_left = |&vertex: &u32| left >> vertex & 1 != 0;
    let Some(first) = graph.slots().find(is_left) else {
        return 0;
    };
    let rest = left ^ 1 << first;
    let with = graph.adjacent(first).filter(is_left);
    let sizes = with.map(|mate| 1 + brute_force(graph, rest ^ 1 << mate));
    sizes.fold(brute_force(graph, rest), usize::max)
}

/// Has the checker prove that `mates` is a maximum matching, and returns each vertex's set by that proof.
pub(super) fn proven_classes(graph: &Graph, mates: &[u32]) -> Vec<Class> {
    size_of(graph, mates);
    let mut certificate = MatchingCertificate::new(graph).unwrap();
    certificate.mates = mates.to_vec();
    let forest = Forest::new(mates.len(), |vertex| mates[vertex as usize]).unwrap();
    forest.write_pointers(graph, &mut certificate.pointers).unwrap();
    let proven = certificate.verify().unwrap();
    let class = |vertex| {
        if proven.is_missable(vertex) {
            Class::Missable
        } else if graph.neighbours(vertex).any(|next| proven.is_missable(next)) {
            Class::Barrier
        } else {
            Class::Rest
        }
    };
    graph.vertices().map(class).collect()
}

pub(super) fn assert_right(graph: &Graph, found: &GraphMatching) {
    assert_eq!(found.classes, proven_classes(graph, &found.mates));
}

#[test]
fn a_board_that_runs_out_of_allowance_gets_the_same_certified_sets() {
    cases(300, |rng| {
        let rows = rng.random_range(1..30);
        let columns = rng.random_range(1..30);
        let blocked = rng.random_range(0.0..0.3);
        let board = Board::from_fn(rows, columns, |_| !rng.random_bool(blocked)).unwrap();
        let allowance = Allowance::new(rng.random_range(0..=board.steps_a_pass()));
        let found = decompose_board(&board, &board, allowance, &Control::new()).unwrap();
        let usual = decompose(&board, &Control::new()).unwrap();
        assert!(board.vertices().all(|cell| found.class(cell) == usual.class(cell)));
        assert_eq!(found.missable_count(), usual.missable_count());
        assert_eq!(found.certificate().unwrap().verify().unwrap().size(), found.size());
    });
}
