//! CodeChef HAMILG: for each graph, the number of winning starts.

use std::io::Write;

use matchplay::read::Source;
use matchplay::{Arena, Control, Graph, MAX_VERTICES, geography, unstable};

use super::components::Components;
use super::edges::{Numbering, pair_count};
use super::limit::Limit;
use super::material::Material;
use super::output::write_pair;
use super::picker::Picker;
use super::strict::Lines;
use super::words::Words;
use crate::Result;
use crate::messages::{bail, unwritable};

const FIRST_NUMBER: usize = 1;
const CASES: Limit = Limit::new("the number of cases", 1..=100);
const VERTICES: Limit = Limit::new("the number of vertices", 1..=2000);
const ALL_EDGES: Limit = Limit::new("the number of edges in all cases", 0..=1_000_000);

/// The statement's subtasks, as testlib's groups. The last has no limit of its own.
pub(super) fn vertex_limit_in(group: &str) -> Option<Limit> {
    match group {
        "1" => Some(Limit::new("the number of vertices in subtask 1", 1..=18)),
        "2" => Some(Limit::new("the number of vertices in subtask 2", 1..=40)),
        "3" => Some(Limit::new("the number of vertices in subtask 3", 1..=200)),
        "4" => Some(VERTICES),
        _ => None,
    }
}

pub(super) fn solve(input: Source, out: &mut impl Write, control: &Control) -> Result<()> {
    let text = unstable::text(input)?;
    let mut words = Words::new(&text);
    let cases = words.number(CASES.what, 0..=usize::MAX)?;
    for case in 1..=cases {
        let vertices = words.number(VERTICES.what, 0..=MAX_VERTICES)?;
        let graph = Numbering::plain(vertices, FIRST_NUMBER).read(&mut words)?;
        // Words after the last case suggest that it was misread, so it gets no answer.
        if case == cases {
            words.finish()?;
        }
        let solution = geography::solve(&graph, control)?;
        writeln!(out, "{}", solution.winning_start_count()).map_err(unwritable)?;
        out.flush()?;
    }
    words.finish()
}

pub(super) fn validate(lines: &mut Lines, group: Option<&str>) -> Result<()> {
    let vertex_limit = group.and_then(vertex_limit_in).unwrap_or(VERTICES);
    let [cases] = lines.numbers([&CASES])?;
    let mut all_edges = 0;
    for case in 1..=cases {
        let mut line = lines.line()?;
        let heading = line.number;
        let vertices = line.integer(&vertex_limit)?;
        let edges = line.integer(&Limit::new("the number of edges", vertices - 1..=pair_count(vertices)))?;
        line.finish()?;
        all_edges = ALL_EDGES
            .check(all_edges + edges)
            .map_err(|failure| failure.at(heading))?;
        let graph = Numbering::plain(vertices, FIRST_NUMBER).read_strictly(edges, lines)?;
        if let Some(second) = Components::new(&graph).members.get(1) {
            let stranded = second[0] + FIRST_NUMBER;
            bail!(at heading, "graph {case} is not connected: no path joins vertices 1 and {stranded}");
        }
    }
    Ok(())
}

pub(super) fn compose(
    cases: impl ExactSizeIterator<Item = Result<Material>>,
    picker: &mut Picker,
    out: &mut Vec<u8>,
) -> Result<()> {
    writeln!(out, "{}", CASES.check(cases.len())?)?;
    let mut all_edges = 0;
    for material in cases {
        let graph = material?.into_graph("hamilg")?;
        let vertices = VERTICES.check(graph.vertex_count())?;
        let graph = connected(&graph, picker)?;
        all_edges = ALL_EDGES.check(all_edges + graph.edge_count())?;
        write_pair(out, vertices, graph.edge_count())?;
        Numbering::plain(vertices, FIRST_NUMBER).write(graph.edges(), out)?;
    }
    Ok(())
}

/// Joins each component to those before it by one random edge.
fn connected(graph: &Graph, picker: &mut Picker) -> Result<Graph> {
    let mut joined = Vec::new();
    let mut bridges = Vec::new();
    for component in Components::new(graph).members {
        if !joined.is_empty() {
            bridges.push((picker.pick(&joined), picker.pick(&component)));
        }
        joined.extend(component);
    }
    Ok(Graph::from_edges(graph.vertex_count(), graph.edges().chain(bridges))?)
}
