//! Files that are long enough to be read in many parts, on any number of threads.
#![cfg(feature = "read")]

mod common;

use std::collections::{BTreeSet, HashSet};

use common::*;
use matchplay::read::{self, Options, Source};
use matchplay::{Arena, Failure, Graph, Instance, Place, generate};

const VERTICES: usize = 30_000;

fn graph(rng: &mut Rng) -> Graph {
    generate::gnm(VERTICES, 6.0, rng.random()).unwrap()
}

fn read_text(file: &str, text: &str) -> Result<Instance, Failure> {
    read::instance(Source::new(file, text)?, &Options::new())
}

/// The names of the vertices in order, and the graph.
fn read_everywhere(rng: &mut Rng, file: &str, text: &str) -> (Vec<String>, Graph) {
    same_everywhere(rng, |_| {
        let instance = read_text(file, text).unwrap();
        let graph = instance.graph().unwrap();
        let names = graph.vertices().map(|vertex| instance.name(Place::Vertex(vertex)).unwrap());
        (names.collect(), graph.clone())
    })
}

/// A line for each edge, with its ends from 1, and with a line of `filler` here and there.
fn lines(rng: &mut Rng, graph: &Graph, filler: &str, line: impl Fn(usize, usize) -> String) -> String {
    let mut text = String::new();
    for (a, b) in graph.edges() {
        text += &line(a + 1, b + 1);
        text += "\n";
        if rng.random_bool(0.001) {
            text += filler;
        }
    }
    text
}

#[test]
fn numbered_formats_give_the_graph_that_was_written() {
    cases(1, |rng| {
        let graph = graph(rng);
        let edges = graph.edge_count();
        let dimacs = lines(rng, &graph, "c a remark\n\n", |a, b| format!("e {a} {b}"));
        let entries = lines(rng, &graph, "% a remark\n", |a, b| format!("{b} {a} 1.5"));
        let banner = "%%MatrixMarket matrix coordinate real symmetric";
        let list = |vertex| graph.neighbours(vertex).map(|next| format!("{} ", next + 1)).collect::<String>() + "\n";
        let lists: String = graph.vertices().map(list).collect();
        for (file, text) in [
            ("a.col", format!("p edge {VERTICES} {edges}\n{dimacs}")),
            ("a.mtx", format!("{banner}\n{VERTICES} {VERTICES} {edges}\n{entries}")),
            ("a.graph", format!("{VERTICES} {edges}\n{lists}")),
        ] {
            assert!(read_everywhere(rng, file, &text).1 == graph, "{file}");
        }
    });
}

#[test]
fn a_dense_array_keeps_its_positions_across_parts() {
    cases(1, |rng| {
        let side = 600;
        let graph = generate::dense(side, 0.1, rng.random()).unwrap();
        let edges: HashSet<_> = graph.edges().collect();
        let positions = (0..side).flat_map(|column| (column..side).map(move |row| (column, row)));
        let values: String = positions.map(|at| if edges.contains(&at) { "2.5\n" } else { "0.0\n" }).collect();
        let text = format!("%%MatrixMarket matrix array real symmetric\n{side} {side}\n{values}");
        assert!(read_everywhere(rng, "a.mtx", &text).1 == graph);
    });
}

#[test]
fn an_edge_list_names_its_vertices_as_one_reader_would() {
    let spellings: [fn(usize) -> String; 5] = [
        |vertex| (7 * vertex).to_string(),
        |vertex| format!("user {vertex}"),
        |vertex| if vertex % 2 == 0 { vertex.to_string() } else { format!("v{vertex}") },
        |vertex| format!("Lee, {vertex}"),
        |vertex| if vertex % 8 == 0 { format!("two\nlines_{vertex}") } else { format!("v{vertex}") },
    ];
    cases(1, |rng| {
        // More than one wave of parts.
        let graph = generate::gnm(3 * VERTICES, 5.0, rng.random()).unwrap();
        for (kind, name) in spellings.into_iter().enumerate() {
            let cell = |vertex| if kind < 3 { name(vertex) } else { format!("\"{}\"", name(vertex)) };
            let rows = lines(rng, &graph, "# a remark\n", |a, b| format!("{},{}", cell(a), cell(b)));
            let (names, read) = read_everywhere(rng, "a.csv", &format!("source,target\n{rows}"));

            let mut seen = HashSet::new();
            let ends = graph.edges().flat_map(|(a, b)| [a + 1, b + 1]);
            let mut order: Vec<usize> = ends.filter(|&end| seen.insert(end)).collect();
            if kind == 0 {
                order.sort_unstable();
            }
            assert!(order.iter().map(|&vertex| name(vertex)).eq(names));
            let edges = read.edges().map(|(a, b)| (order[a].min(order[b]) - 1, order[a].max(order[b]) - 1));
            assert!(edges.collect::<BTreeSet<_>>().into_iter().eq(graph.edges()));
        }
    });
}

#[test]
fn the_first_bad_line_is_the_one_that_is_named() {
    cases(3, |rng| {
        let graph = graph(rng);
        let edges = graph.edge_count();
        let size = format!("%%MatrixMarket matrix coordinate pattern general\n{VERTICES} {VERTICES} {edges}");
        for (head, before, between) in [
            (format!("p edge {VERTICES} {edges}"), "e ", " "),
            (size, "", " "),
            ("source,target".to_owned(), "\"v\"", ",v"),
        ] {
            let text = head + "\n" + &lines(rng, &graph, "\n", |a, b| format!("{before}{a}{between}{b}"));
            let mut lines: Vec<&str> = text.lines().collect();
            let first_bad = rng.random_range(100..edges / 2);
            lines[first_bad] = "oops";
            lines[edges - 1] = "oops";
            let text = lines.join("\n");
            assert_eq!(same_everywhere(rng, |_| read_text("a", &text).unwrap_err().line()), Some(first_bad + 1));
        }
    });
}
