//! CodeChef HAMILG: for each graph, the number of winning starts.

use std::io::Write;

use matchplay::{Control, Graph, MAX_EDGES, MAX_VERTICES, geography};

use super::words::Words;
use crate::graph::Edges;
use crate::{Error, Result, Text};

pub(super) fn solve(input: &Text, out: &mut impl Write, control: &Control) -> Result<()> {
    let mut words = Words::new(input);
    let cases = words.number("the number of cases", 0..=usize::MAX)?;
    for case in 1..=cases {
        let vertices = words.number("the number of vertices", 0..=MAX_VERTICES)?;
        let count = words.number("the number of edges", 0..=MAX_EDGES)?;
        let mut end = || words.number("a vertex", 1..=vertices).map(|number| number - 1);
        let mut edges = Edges::default();
        (0..count).try_for_each(|_| edges.push(end()?, end()?))?;
        if case == cases {
            words.finish()?;
        }
        let graph = Graph::from_edges(vertices, edges.pairs())?;
        writeln!(out, "{}", geography::solve(&graph, control)?.winning_start_count()).map_err(Error::unwritable)?;
    }
    words.finish()
}
