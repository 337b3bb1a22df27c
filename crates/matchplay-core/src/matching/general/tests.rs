//! Each step alone, and all of them under plans that force each hand-over.

use rand::RngExt;

use super::bipartite::Side;
use super::*;
use crate::graph::NONE;
use crate::matching::allowance::Allowance;
use crate::matching::tests::{assert_right, brute_force, proven_classes, random_graph, random_matching, size_of};
use crate::seeded::cases;
use crate::{Arena, bits};

/// Few enough vertices for brute force.
const TINY: usize = 12;
/// Enough for blossoms within blossoms, and for many phases.
const SMALL: usize = 150;

fn solved(graph: &Graph) -> Vec<u32> {
    GraphMatching::new(graph, None, &Control::new()).unwrap().mates
}

fn forest_of(mates: &[u32]) -> Forest {
    Forest::new(mates.len(), |vertex| mates[vertex as usize]).unwrap()
}

#[test]
fn any_plan_gives_a_certified_answer() {
    cases(3000, |rng| {
        let graph = random_graph(rng, SMALL);
        let plan = Plan {
            vertices_a_fold: [0, 0, 1000][rng.random_range(0..3)],
            short_trial: rng.random_range(0..3),
            long_trial: rng.random_range(0..3),
            allowance: Allowance::new(rng.random_range(0..3) * rng.random_range(0..=graph.steps_a_pass())),
        };
        let start = rng.random_bool(0.3).then(|| random_matching(rng, &graph));
        let solver = Solver {
            graph: &graph,
            order: [Order::Front, Order::Pieces, Order::Scattered][rng.random_range(0..3)],
            plan,
            control: &Control::new(),
        };
        assert_right(&graph, &solver.solve(start).unwrap());
    });
}

#[test]
fn the_switch_to_shortest_paths_may_come_at_any_point() {
    cases(3000, |rng| {
        let graph = random_graph(rng, SMALL);
        let allowance = Allowance::new(rng.random_range(0..=graph.steps_a_pass() / 4));
        let solver = Solver {
            graph: &graph,
            order: Order::Front,
            plan: Plan {
                allowance,
                ..Plan::for_graph(&graph)
            },
            control: &Control::new(),
        };
        assert_right(&graph, &solver.finish(random_matching(rng, &graph)).unwrap());
    });
}

#[test]
fn a_spent_allowance_stops_the_fast_methods() {
    let path = Graph::from_edges(4, [(0, 1), (1, 2), (2, 3)]).unwrap();
    let mut mates = vec![NONE, 2, 1, NONE];
    let allowance = &mut Allowance::new(0);
    let side = |vertex| [Side::Left, Side::Right][vertex % 2];
    bipartite::improve(&path, &mut mates, side, allowance, &Control::new()).unwrap();
    assert_eq!(size_of(&path, &mates), 1);
    let limits = Limits {
        allowance,
        most_regrown: usize::MAX,
    };
    assert!(
        !forest_of(&mates)
            .search_from_all(&path, limits, &Control::new())
            .unwrap()
    );
}

/// That each phase lengthens the shortest path, on which the bound rests, is asserted within.
#[test]
fn shortest_paths_alone_make_any_matching_maximum() {
    cases(3000, |rng| {
        let most_vertices = [TINY, SMALL][rng.random_range(0..2)];
        let graph = random_graph(rng, most_vertices);
        let mut forest = forest_of(&random_matching(rng, &graph));
        forest.augment_by_shortest_paths(&graph, &Control::new()).unwrap();
        let mates = forest.mates().unwrap();
        proven_classes(&graph, &mates);
        if most_vertices == TINY {
            assert_eq!(size_of(&graph, &mates), brute_force(&graph, u32::MAX));
        }
    });
}

#[test]
fn the_search_from_all_roots_alone_finds_the_sets() {
    cases(3000, |rng| {
        let graph = random_graph(rng, 4 * SMALL);
        let mut forest = forest_of(&random_matching(rng, &graph));
        forest.label_sets(&graph, &Control::new()).unwrap();
        assert_right(&graph, &forest.into_matching().unwrap());
    });
}

#[test]
fn a_hub_that_passes_through_many_trees_is_scanned_once() {
    // Each root takes the hub with its mate, and then meets the next root. The last one keeps it.
    let [hub, mate] = [0, 1];
    let roots = 2..1003;
    let pendants = roots.end..roots.end + 1000;
    let mut edges = vec![(hub, mate)];
    edges.extend(roots.clone().map(|root| (mate, root)));
    edges.extend(roots.clone().skip(1).step_by(2).map(|root| (root - 1, root)));
    edges.extend(
        pendants
            .clone()
            .step_by(2)
            .flat_map(|first| [(hub, first), (first, first + 1)]),
    );
    let graph = Graph::from_edges(pendants.end, edges).unwrap();
    let mates = graph.vertices().map(|vertex| match vertex {
        _ if roots.contains(&vertex) => NONE,
        _ if pendants.contains(&vertex) => (pendants.start + ((vertex - pendants.start) ^ 1)) as u32,
        _ => vertex as u32 ^ 1,
    });
    let limits = Limits {
        allowance: &mut Allowance::new(2 * graph.steps_a_pass()),
        most_regrown: usize::MAX,
    };
    let mut forest = forest_of(&mates.collect::<Vec<_>>());
    assert!(forest.search_from_all(&graph, limits, &Control::new()).unwrap());
}

#[test]
fn folding_leaves_no_low_degree_and_unfolds_to_a_maximum_matching() {
    cases(3000, |rng| {
        let most_vertices = [TINY, SMALL][rng.random_range(0..2)];
        let graph = random_graph(rng, most_vertices);
        let folded = Folded::new(&graph, &Control::new()).unwrap();
        assert!(folded.graph.slots().all(|vertex| folded.graph.list(vertex).len() >= 3));
        let smaller = solved(&folded.graph);
        let mates = folded.unfold(&graph, smaller).unwrap();
        proven_classes(&graph, &mates);
        if most_vertices == TINY {
            assert_eq!(size_of(&graph, &mates), brute_force(&graph, u32::MAX));
        }
    });
}

#[test]
fn forced_pairs_lose_nothing_and_guesses_leave_no_free_edge() {
    cases(3000, |rng| {
        let graph = random_graph(rng, TINY);
        let mut reducer = Reducer::new(&graph).unwrap();
        let kernel = reducer.match_forced(&Control::new()).unwrap();
        let mates = reducer.match_by_guessing(rng.random(), &Control::new()).unwrap();
        size_of(&graph, &mates);
        assert!(graph.edges().all(|(a, b)| mates[a] != NONE || mates[b] != NONE));
        let is_forced = |&vertex: &usize| mates[vertex] != NONE && !bits::get(&kernel.members, vertex);
        let forced = graph.vertices().filter(is_forced).count() / 2;
        let in_kernel = brute_force(&graph, kernel.members[0] as u32);
        assert_eq!(forced + in_kernel, brute_force(&graph, u32::MAX));
    });
}

#[test]
fn the_leaf_rule_counts_degrees_beyond_a_byte() {
    // A triangular matrix: each pair is forced once the one before is made.
    let side = 700;
    let entries = (0..side).flat_map(|row| (0..=row).map(move |column| (row, side + column)));
    let graph = Graph::from_edges(2 * side, entries).unwrap();
    let mut reducer = Reducer::new(&graph).unwrap();
    assert_eq!(reducer.match_forced(&Control::new()).unwrap().size, 0);
    let mates = reducer.match_by_guessing(false, &Control::new()).unwrap();
    assert_eq!(size_of(&graph, &mates), side);
}

#[test]
fn push_relabel_is_exact_between_any_sides() {
    cases(3000, |rng| {
        let graph = random_graph(rng, SMALL);
        let sides: Vec<Side> = graph
            .slots()
            .map(|_| [Side::Left, Side::Right][rng.random_range(0..2)])
            .collect();
        let crossing = graph.edges().filter(|&(a, b)| sides[a] != sides[b]);
        let between = Graph::from_edges(sides.len(), crossing).unwrap();
        let mut mates = random_matching(rng, &between);
        let allowance = &mut { Allowance::UNLIMITED };
        bipartite::improve(&graph, &mut mates, |vertex| sides[vertex], allowance, &Control::new()).unwrap();
        proven_classes(&between, &mates);
    });
}

#[test]
fn the_cover_misses_one_pair_at_most_for_two_odd_edges() {
    cases(3000, |rng| {
        let any = random_graph(rng, SMALL);
        let odd_edges = rng.random_range(0..4);
        let crossing = any.edges().filter(|(a, b)| (a + b) % 2 == 1);
        let odd = any.edges().filter(|(a, b)| (a + b) % 2 == 0).take(odd_edges);
        let graph = Graph::from_edges(any.vertex_count(), crossing.chain(odd)).unwrap();
        let mut mates = random_matching(rng, &graph);
        cover::improve(&graph, &mut mates, &mut { Allowance::UNLIMITED }, &Control::new()).unwrap();
        assert!(size_of(&graph, &mates) + odd_edges / 2 >= size_of(&graph, &solved(&graph)));
    });
}

#[test]
fn a_chord_that_closes_a_triangle_turns_no_side_round() {
    let width = 40;
    let across = (0..width * width)
        .filter(|cell| cell % width > 0)
        .map(|cell| (cell - 1, cell));
    let down = (width..width * width).map(|cell| (cell - width, cell));
    let middle = width * width / 2 + width / 2;
    let graph = Graph::from_edges(width * width, across.chain(down).chain([(middle, middle + width + 1)])).unwrap();
    let kernel = Kernel::whole(&graph).unwrap();
    let mates = vec![NONE; width * width];
    let sides = sides::find(&graph, &mates, &kernel.members, &Control::new())
        .unwrap()
        .unwrap();
    let clashes = graph.edges().filter(|&(a, b)| sides.of_vertex[a] == sides.of_vertex[b]);
    assert!(clashes.eq([(middle, middle + width + 1)]));
}
