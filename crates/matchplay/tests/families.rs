//! The engine on a spread of families, at sizes at which it renumbers them and uses threads.

mod common;

use common::*;
use matchplay::matching::decompose;
use matchplay::{Arena, Graph, generate};

const FAMILIES: usize = 15;

fn graph_of_family(family: usize, rng: &mut Rng) -> Result<Graph, matchplay::Failure> {
    let seed = rng.random();
    let vertices = rng.random_range(20_000..60_000usize);
    let side = vertices.isqrt();
    let blocked = [0.0, 0.02, 0.1, 0.3][rng.random_range(0..4)];
    let graph = match family {
        0 => generate::chorded(vertices, rng.random_bool(0.5).then_some(100), seed)?,
        1 => generate::hilo(vertices / 2, true, seed)?,
        2 => generate::manyg(vertices, seed)?,
        3 => generate::cubic(rng.random_range(28..38), blocked, rng.random(), seed)?,
        4 => generate::penrose(rng.random_range(60..90), blocked, seed)?,
        5 => generate::band(vertices, 100, 4.0, seed)?,
        6 => generate::dense(rng.random_range(500..700), rng.random_range(0.3..0.6), seed)?,
        7 => generate::triangular(side, blocked, seed)?,
        8 => generate::geometric(vertices, 6.0, seed)?,
        // Large enough to count as an expander, with levels wide enough to be sifted.
        9 => generate::gnm(4 * vertices, rng.random_range(2.5..6.0), seed)?,
        10 => generate::graph_of(&generate::aztec(side)?)?,
        11 => generate::graph_of(&generate::carpet(side)?)?,
        12 => generate::graph_of(&generate::halves(side, 0.01, seed)?)?,
        // An odd cycle is one blossom, and all its vertices become even at once.
        13 => Graph::from_edges(2 * vertices + 1, (0..=2 * vertices).map(|a| (a, (a + 1) % (2 * vertices + 1))))?,
        _ => generate::graph_of(&generate::random_board(side, side, blocked, seed)?)?,
    };
    let graph = generate::with_odd_chords(&graph, [0, 1, 100][rng.random_range(0..3)], seed)?;
    if rng.random() { generate::shuffled(&graph, seed) } else { Ok(graph) }
}

#[test]
fn each_family_gets_one_certified_matching_on_any_threads() {
    let mut families = (0..FAMILIES).cycle();
    cases(2 * FAMILIES as u64, |rng| {
        let graph = graph_of_family(families.next().unwrap(), rng).unwrap();
        somewhere(rng, |control| certified_starts(&graph, control));
        same_everywhere(rng, |control| decompose(&graph, control).unwrap().pairs().collect::<Vec<_>>());
    });
}

#[test]
fn regular_boards_are_certified() {
    cases(60, |rng| {
        let side = rng.random_range(1..300);
        let boards = [generate::aztec(side), generate::carpet(side), generate::halves(side, 0.0005, rng.random())];
        let board = boards[rng.random_range(0..boards.len())].as_ref().unwrap();
        somewhere(rng, |control| certified_starts(board, control));
    });
}

#[test]
fn many_edges_in_any_order_and_with_repeats_give_sorted_lists() {
    cases(6, |rng| {
        let vertices = [300, 40_000, 3_000_000][rng.random_range(0..3)];
        let mut edges: Vec<_> =
            (0..200_000).map(|_| (rng.random_range(0..vertices), rng.random_range(0..300))).collect();
        let graph = same_everywhere(rng, |_| Graph::from_edges(vertices, edges.iter().copied()).unwrap());
        edges = edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).filter(|(a, b)| a != b).collect();
        edges.sort_unstable();
        edges.dedup();
        assert!(graph.vertices().flat_map(|a| graph.neighbours(a).map(move |b| (a, b))).eq(edges));
    });
}
