//! The graph engine and positions against brute force and the checker.

mod common;

use common::*;
use matchplay::geography::{Game, IllegalMove};
use matchplay::matching::{Class, decompose, decompose_from, dulmage_mendelsohn};
use matchplay::{Arena, Control, Graph, Pattern};

/// The size of a maximum matching among the vertices in `left`.
fn matching_number(graph: &Graph, left: u32) -> usize {
    let Some(first) = graph.vertices().find(|v| left >> v & 1 != 0) else { return 0 };
    let rest = left ^ 1 << first;
    let with =
        graph.neighbours(first).filter(|v| rest >> v & 1 != 0).map(|v| 1 + matching_number(graph, rest ^ 1 << v));
    with.fold(matching_number(graph, rest), usize::max)
}

#[test]
fn small_graphs_agree_with_brute_force() {
    cases(1000, |rng| {
        let vertices = rng.random_range(0..=11);
        let graph = random_graph(rng, vertices);
        let starts = somewhere(rng, |control| certified_starts(&graph, control));
        assert_eq!(starts, GameTree::new(&graph).winning_moves(&[]));
        let found = decompose(&graph, &Control::new()).unwrap();
        assert_eq!(found.size(), matching_number(&graph, u32::MAX));
        let barrier =
            graph.vertices().filter(|&v| !starts.contains(&v) && graph.neighbours(v).any(|w| starts.contains(&w)));
        assert!(found.members(Class::Barrier).eq(barrier));
        let components = found.components().unwrap().count();
        assert_eq!(components - found.members(Class::Barrier).count(), vertices - 2 * found.size());
    });
}

fn check_with_a_poor_start<A: Arena>(arena: &A, rng: &mut Rng) {
    let mut taken = std::collections::HashSet::new();
    let mut start = Vec::new();
    for a in arena.vertices() {
        if let Some(b) = arena.neighbours(a).find(|b| !taken.contains(&a) && !taken.contains(b) && rng.random_bool(0.5))
        {
            taken.extend([a, b]);
            start.push((a, b));
        }
    }
    let found = decompose_from(arena, start, &Control::new()).unwrap();
    assert_eq!(found.certificate().unwrap().verify().unwrap().size(), found.size());
    assert!(found.members(Class::Missable).eq(certified_starts(arena, &Control::new())));
}

#[test]
fn any_starting_matching_gives_the_same_certified_sets() {
    cases(3000, |rng| {
        let vertices = rng.random_range(10..200);
        check_with_a_poor_start(&random_graph(rng, vertices), rng);
    });
    cases(50, |rng| check_with_a_poor_start(&random_board(rng, 20, 30), rng));
}

#[test]
fn large_graphs_get_one_certified_answer_at_every_level_and_thread_count() {
    cases(8, |rng| {
        let vertices = rng.random_range(20_000..70_000);
        let graph = random_graph(rng, vertices);
        check_with_a_poor_start(&graph, rng);
        same_everywhere(rng, |control| certified_starts(&Graph::from_edges(vertices, graph.edges()).unwrap(), control));
    });
}

#[test]
fn deeply_nested_blossoms_need_no_deep_stack() {
    let ears = (1..100_000usize).step_by(2).flat_map(|v| [(v, v + 1), (v, v.saturating_sub(2)), (v + 1, v - 1)]);
    assert_eq!(certified_starts(&Graph::from_edges(100_001, ears).unwrap(), &Control::new()).len(), 100_001);
}

#[test]
fn bad_edges_and_starts_are_refused() {
    assert!(Graph::from_edges(2, [(0, 2)]).unwrap_err().to_string().contains("(0, 2)"));
    assert!(Pattern::from_entries(2, 2, [(2, 0)]).unwrap_err().to_string().contains("(2, 0)"));
    let path = Graph::from_edges(3, [(0, 1), (1, 2)]).unwrap();
    let refusal = |start: &[_]| decompose_from(&path, start.iter().copied(), &Control::new()).unwrap_err().to_string();
    assert!(refusal(&[(0, 2)]).contains("not an edge") && refusal(&[(0, 1), (1, 2)]).contains("shares"));
}

fn play_at_random<A: Arena>(arena: A, rng: &mut Rng) {
    let mut tree = GameTree::new(&arena);
    let mut game = Game::new(arena, &Control::new()).unwrap();
    for _ in 0..25 {
        let wins = tree.winning_moves(game.moves());
        assert_eq!(game.winner() == game.to_move(), !wins.is_empty());
        assert!(wins.is_empty() || wins.contains(&game.best_move().unwrap()));
        if rng.random_bool(0.5) {
            assert_eq!(game.winning_moves(&Control::new()).unwrap(), wins);
        }
        let legal: Vec<_> = game.legal_moves().collect();
        match legal.get(rng.random_range(0..=legal.len())) {
            Some(&vertex) => game.play(vertex).unwrap(),
            None => assert_eq!(game.moves().last().copied(), game.undo()),
        }
    }
    let blunders = (0..game.moves().len()).filter(|&index| {
        let wins = tree.winning_moves(&game.moves()[..index]);
        !wins.is_empty() && !wins.contains(&game.moves()[index])
    });
    assert!(game.mistakes().iter().map(|mistake| mistake.index).eq(blunders));
}

#[test]
fn positions_agree_with_the_game_tree() {
    cases(1000, |rng| {
        let vertices = rng.random_range(0..=11);
        play_at_random(random_graph(rng, vertices), rng);
        play_at_random(random_board(rng, 3, 4), rng);
    });
}

#[test]
fn an_illegal_move_has_its_reason() {
    let mut game = Game::new(Graph::from_edges(3, [(0, 1), (1, 2)]).unwrap(), &Control::new()).unwrap();
    game.play(0).unwrap();
    let reasons = [3, 0, 2].map(|vertex| game.play(vertex).unwrap_err());
    assert_eq!(reasons, [IllegalMove::NoSuchVertex, IllegalMove::Visited, IllegalMove::NotAdjacent]);
    assert_eq!(game.moves(), [0]);
}

#[test]
fn block_forms_are_triangular_and_cannot_be_split() {
    cases(1000, |rng| {
        let (rows, columns) = (rng.random_range(0..8), rng.random_range(0..8));
        let entries: Vec<_> =
            (0..rows * columns).filter(|_| rng.random_bool(0.3)).map(|i| (i / columns, i % columns)).collect();
        let pattern = Pattern::from_entries(rows, columns, entries.iter().copied()).unwrap();
        let form = dulmage_mendelsohn(&pattern, &Control::new()).unwrap();
        let rank_without = |gone: u32| matching_number(pattern.graph(), !gone);
        let rank = form.structural_rank();
        assert_eq!(rank, rank_without(0));
        assert!((0..rank).all(|k| entries.contains(&(form.rows()[k], form.columns()[columns - rank + k]))));
        let place = |order: &[usize], index| order.iter().position(|&other| other == index).unwrap();
        for row in 0..rows {
            assert_eq!(form.over_determined().rows.contains(&place(form.rows(), row)), rank_without(1 << row) == rank);
        }
        for column in 0..columns {
            let under = form.under_determined().columns.contains(&place(form.columns(), column));
            assert_eq!(under, rank_without(1 << (rows + column)) == rank);
        }
        // An entry lies in a diagonal block exactly when some maximum matching uses it.
        for &(row, column) in &entries {
            let above = form.blocks().position(|block| block.rows.contains(&place(form.rows(), row))).unwrap();
            let left = form.blocks().position(|block| block.columns.contains(&place(form.columns(), column))).unwrap();
            assert!(above <= left);
            assert_eq!(above == left, rank_without(1 << row | 1 << (rows + column)) == rank - 1);
        }
    });
}

#[test]
fn edges_in_any_order_and_with_repeats_give_sorted_lists() {
    cases(2000, |rng| {
        let mut edges: Vec<_> =
            (0..rng.random_range(0..6)).map(|_| (rng.random_range(0..5), rng.random_range(0..5))).collect();
        let graph = Graph::from_edges(5, edges.iter().copied()).unwrap();
        edges = edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).filter(|(a, b)| a != b).collect();
        edges.sort_unstable();
        edges.dedup();
        assert!(graph.vertices().flat_map(|a| graph.neighbours(a).map(move |b| (a, b))).eq(edges));
    });
}
