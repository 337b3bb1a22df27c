use std::collections::BTreeSet;

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use super::colours::{Colours, TRUNK_VERTICES};
use super::odd_piece::OddPiece;
use super::verdicts::{Verdict, Verdicts};
use super::{Occurrence, Structure};
use crate::graph::Slots;
use crate::matching::forest::CycleSearch;
use crate::matching::tests::{brute_force, random_graph};
use crate::matching::{Class, decompose, decompose_from};
use crate::seeded::cases;
use crate::{Arena, Board, Control, Error, Graph};

const OCCURRENCES: [Occurrence; 3] = [Occurrence::Always, Occurrence::Sometimes, Occurrence::Never];

fn structure_of<A: Arena>(arena: &A) -> Structure<'_, A> {
    let control = Control::new();
    decompose(arena, &control).unwrap().into_structure(&control).unwrap()
}

fn keeping(graph: &Graph, keep: impl Fn(usize, usize) -> bool) -> Graph {
    Graph::from_edges(graph.vertex_count(), graph.edges().filter(|&(a, b)| keep(a, b))).unwrap()
}

/// By the definition, from the sizes of the maximum matchings without the edge and without its ends.
fn occurrence_by_sizes(graph: &Graph, (a, b): (usize, usize), size: impl Fn(&Graph) -> usize) -> Occurrence {
    let whole = size(graph);
    if size(&keeping(graph, |x, y| (x, y) != (a, b))) < whole {
        Occurrence::Always
    } else if size(&keeping(graph, |x, y| ![a, b].contains(&x) && ![a, b].contains(&y))) + 1 == whole {
        Occurrence::Sometimes
    } else {
        Occurrence::Never
    }
}

fn solved_size(graph: &Graph) -> usize {
    decompose(graph, &Control::new()).unwrap().size()
}

fn assert_occurrences(graph: &Graph, size: impl Fn(&Graph) -> usize + Copy) {
    let structure = structure_of(graph);
    let wanted: Vec<_> = graph
        .edges()
        .map(|edge| (edge, occurrence_by_sizes(graph, edge, size)))
        .collect();
    for occurrence in OCCURRENCES {
        let edges = wanted.iter().filter(|(_, known)| *known == occurrence);
        let edges: Vec<_> = edges.map(|&(edge, _)| edge).collect();
        assert_eq!(structure.edges(occurrence).collect::<Vec<_>>(), edges, "{occurrence:?}");
        assert_eq!(structure.count(occurrence), edges.len(), "{occurrence:?}");
        assert!(
            edges
                .iter()
                .all(|&(a, b)| structure.occurrence(b, a) == Some(occurrence))
        );
    }
}

/// A sparse graph in which each vertex `v` is next to `v ^ 1`.
fn paired_graph(rng: &mut Pcg64, most_pairs: usize) -> Graph {
    let count = 2 * rng.random_range(1..=most_pairs);
    let reach = [3, 6, 12, count][rng.random_range(0..4)];
    let mut edges: Vec<_> = (0..count).map(|a| (a, a ^ 1)).collect();
    for _ in 0..rng.random_range(count / 2..=3 * count / 2) {
        let a = rng.random_range(0..count);
        edges.push((a, (a + rng.random_range(1..=reach)) % count));
    }
    Graph::from_edges(count, edges).unwrap()
}

fn open_verdicts(paired: &Graph) -> Verdicts {
    let targets: Vec<u32> = paired.slots().flat_map(|vertex| paired.adjacent(vertex)).collect();
    let mut starts = vec![0];
    for vertex in paired.slots() {
        starts.push(starts[vertex as usize] + paired.list(vertex).len() as u32);
    }
    Verdicts::new(starts, targets).unwrap()
}

fn is_possible(graph: &Graph, a: u32, b: u32) -> bool {
    let edge = (a.min(b) as usize, a.max(b) as usize);
    occurrence_by_sizes(graph, edge, solved_size) != Occurrence::Never
}

#[test]
fn edges_occur_as_brute_force_says() {
    cases(1000, |rng| {
        assert_occurrences(&random_graph(rng, 10), |graph| brute_force(graph, u32::MAX));
    });
}

#[test]
fn edges_of_larger_graphs_occur_as_the_sizes_of_matchings_say() {
    cases(100, |rng| {
        assert_occurrences(&random_graph(rng, 60), solved_size);
        let graph = paired_graph(rng, 60);
        let mut names: Vec<usize> = graph.vertices().collect();
        names.shuffle(rng);
        let edges = graph.edges().map(|(a, b)| (names[a], names[b]));
        assert_occurrences(&Graph::from_edges(names.len(), edges).unwrap(), solved_size);
    });
}

#[test]
fn each_search_alone_finds_the_possible_edges() {
    cases(100, |rng| {
        let graph = paired_graph(rng, 25);
        let neighbours = |vertex| graph.adjacent(vertex);
        let mut search = CycleSearch::new(graph.vertex_count()).unwrap();
        for a in graph.slots() {
            let possible: Vec<u32> = neighbours(a).filter(|&b| is_possible(&graph, a, b)).collect();
            let impossible = search.impossible_edges(a, neighbours);
            assert!(impossible.iter().all(|&(x, y)| !is_possible(&graph, x, y)));
            let left = neighbours(a).filter(|&b| !impossible.contains(&(a, b)));
            assert_eq!(left.collect::<Vec<_>>(), possible);
            for b in neighbours(a).filter(|&b| b != a ^ 1) {
                let others = search.cycle_through([a, b], neighbours);
                assert_eq!(others.is_some(), possible.contains(&b));
                let Some(others) = others else { continue };
                // The new pairs are edges, and cover whole old pairs once each.
                assert!(others.iter().all(|&(x, y)| graph.has_edge(x, y)));
                let ends: BTreeSet<u32> = others.iter().flat_map(|&(x, y)| [x, y]).chain([a, b]).collect();
                assert_eq!(ends.len(), 2 * others.len() + 2);
                assert!(ends.iter().all(|end| ends.contains(&(end ^ 1))));
            }
        }
    });
}

#[test]
fn a_round_of_colours_settles_only_possible_edges() {
    let mut settled = 0;
    cases(200, |rng| {
        let graph = paired_graph(rng, 25);
        let mut edges = open_verdicts(&graph);
        let mut colours = Colours::new(rng.random_range(1..8));
        for _ in 0..5 {
            settled += colours.hold_round(&mut edges, &Control::new()).unwrap();
        }
        for a in graph.slots() {
            let mut arcs = edges.arcs_of(a).filter(|&arc| edges.verdict(arc) != Verdict::Open);
            assert!(arcs.all(|arc| is_possible(&graph, a, edges.target(arc))));
        }
    });
    assert!(settled > 0);
}

#[test]
fn regions_are_the_components_that_their_definition_gives() {
    cases(300, |rng| {
        let graph = random_graph(rng, 40);
        let structure = structure_of(&graph);
        let class = |vertex| structure.decomposition().class(vertex).unwrap();
        let joins = |a, b| [class(a), class(b)].contains(&Class::Missable) || [class(a), class(b)] == [Class::Rest; 2];
        let mut least: Vec<usize> = graph.vertices().collect();
        for _ in graph.vertices() {
            for (a, b) in graph.edges().filter(|&(a, b)| joins(a, b)) {
                least[a] = least[a].min(least[b]);
                least[b] = least[a];
            }
        }
        let sizes = [structure.monomer_regions(), structure.perfect_regions()];
        assert!(sizes.iter().all(|sizes| sizes.iter().rev().is_sorted()));
        assert_eq!(sizes.concat().len(), least.iter().collect::<BTreeSet<_>>().len());
        for vertex in graph.vertices() {
            let region = structure.region(vertex).unwrap();
            assert_eq!(region < sizes[0].len(), class(vertex) != Class::Rest);
            let members: Vec<_> = graph
                .vertices()
                .filter(|&other| least[other] == least[vertex])
                .collect();
            assert_eq!(sizes.concat()[region], members.len());
            assert!(members.iter().all(|&other| structure.region(other) == Some(region)));
        }
    });
}

fn assert_least_covers<A: Arena>(arena: &A) {
    let structure = structure_of(arena);
    let size = structure.decomposition().size();
    let joined: BTreeSet<_> = arena
        .vertices()
        .filter(|&vertex| arena.neighbours(vertex).next().is_some())
        .collect();
    let cover: Vec<_> = structure.edge_cover().collect();
    assert!(cover.iter().all(|&(a, b)| structure.occurrence(a, b).is_some()));
    assert_eq!(cover.iter().flat_map(|&(a, b)| [a, b]).collect::<BTreeSet<_>>(), joined);
    assert_eq!(cover.len(), joined.len() - size);

    let Some(cover) = structure.vertex_cover() else { return };
    let cover: BTreeSet<_> = cover.collect();
    assert_eq!(cover.len(), size);
    let others: Vec<_> = structure.independent_set().unwrap().collect();
    assert!(
        arena
            .vertices()
            .filter(|vertex| !cover.contains(vertex))
            .eq(others.clone())
    );
    let mut neighbours = others.iter().flat_map(|&vertex| arena.neighbours(vertex));
    assert!(neighbours.all(|next| cover.contains(&next)));
}

#[test]
fn covers_are_least_and_only_a_bipartite_graph_has_one_of_vertices() {
    cases(300, |rng| {
        let graph = random_graph(rng, 10);
        assert_least_covers(&graph);
        let splits = |side: u32| graph.edges().all(|(a, b)| (side >> a ^ side >> b) & 1 == 1);
        let is_bipartite = (0..1 << graph.vertex_count()).any(splits);
        assert_eq!(structure_of(&graph).vertex_cover().is_some(), is_bipartite);
    });
}

fn assert_same_as_graph(board: &Board, structure: &Structure<Board>) {
    let cells: Vec<_> = board.vertices().collect();
    let number = |cell| cells.binary_search(&cell).unwrap();
    let edges = cells
        .iter()
        .flat_map(|&cell| board.neighbours(cell).map(move |next| (number(cell), number(next))));
    let graph = Graph::from_edges(cells.len(), edges).unwrap();
    let wanted = structure_of(&graph);
    for occurrence in OCCURRENCES {
        let edges = structure.edges(occurrence).map(|(a, b)| (number(a), number(b)));
        assert!(edges.eq(wanted.edges(occurrence)));
        assert_eq!(structure.count(occurrence), wanted.count(occurrence));
    }
    assert_eq!(structure.monomer_regions(), wanted.monomer_regions());
    assert_eq!(structure.perfect_regions(), wanted.perfect_regions());
    assert!(
        cells
            .iter()
            .all(|&cell| structure.region(cell) == wanted.region(number(cell)))
    );
}

#[test]
fn a_board_has_the_structure_of_its_graph() {
    cases(300, |rng| {
        let blocked = [0.0, 0.02, 0.1, 0.4][rng.random_range(0..4)];
        let rows = rng.random_range(1..20);
        let columns = rng.random_range(1..140);
        let board = Board::from_fn(rows, columns, |_| !rng.random_bool(blocked)).unwrap();
        assert_same_as_graph(&board, &structure_of(&board));
        assert_least_covers(&board);
        let control = Control::new();
        let by_graph_solver = decompose_from(&board, [], &control).unwrap();
        assert_same_as_graph(&board, &by_graph_solver.into_structure(&control).unwrap());
    });
}

#[test]
fn so_does_one_that_dominoes_tile() {
    cases(300, |rng| {
        let blocked = [0.002, 0.02, 0.1][rng.random_range(0..3)];
        let rows = rng.random_range(1..30);
        let columns = rng.random_range(1..140);
        let diluted = Board::from_fn(rows, columns, |_| !rng.random_bool(blocked)).unwrap();
        let matching = decompose(&diluted, &Control::new()).unwrap();
        let tiled = Board::from_fn(rows, columns, |cell| matching.mate(cell).is_some()).unwrap();
        assert_same_as_graph(&tiled, &structure_of(&tiled));
    });
}

#[test]
fn any_number_of_threads_gives_the_same_structure() {
    cases(2, |rng| {
        let board = Board::from_fn(300, 300, |_| !rng.random_bool(0.05)).unwrap();
        for threads in [1, 2, 5] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            assert_same_as_graph(&board, &pool.install(|| structure_of(&board)));
        }
    });
}

#[test]
fn a_cancelled_control_stops_it() {
    let graph = Graph::from_edges(2, [(0, 1)]).unwrap();
    let control = Control::new();
    let matching = decompose(&graph, &control).unwrap();
    control.cancel();
    assert!(matches!(matching.into_structure(&control), Err(Error::Cancelled)));
}

#[test]
fn a_cancelled_control_stops_the_searches_and_the_rounds_of_an_odd_piece() {
    let count = 1 << 16;
    let steps = |vertex| [1, 2].map(|step| (vertex, (vertex + step) % count));
    let ring = Graph::from_edges(count, (0..count).flat_map(steps)).unwrap();
    let control = Control::new();
    control.cancel();

    let mut piece = OddPiece {
        slots: ring.slots().collect(),
        edges: open_verdicts(&ring),
    };
    let round = Colours::new(TRUNK_VERTICES).hold_round(&mut piece.edges, &control);
    assert!(matches!(round, Err(Error::Cancelled)));
    assert!(matches!(piece.settle(&control), Err(Error::Cancelled)));
    assert!(piece.edges.open_count() > count / 2);
}
