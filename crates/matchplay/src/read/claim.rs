//! Which format claims the text of a board, a graph or a matrix. Each needs positive evidence, and the stronger goes
//! first:
//!
//! 1. The options, where only one format has a use for them, and a header that names the ends of edges.
//! 2. A [`signature`].
//! 3. The ending of the file's name.
//! 4. The shape of the first rows. Where two formats suit it, the file is refused with the option for each.

use super::board::look;
use super::graph::dense::{self, Claim, Goal};
use super::graph::{edge_list, graph6, lists, metis};
use super::signature;
use super::text::{Text, words};
use crate::failure::{Failure, Result, bail};
use crate::message::{Message, Setting, message, quoted};
use crate::reading::{Format, Options};

pub(super) enum Verdict {
    Sure(Format),
    /// An edge list, which may have its size above it.
    Edges,
    /// Only the whole file can show that it is METIS.
    MetisOrEdges,
}

pub(super) fn decide(text: &Text, options: &Options, goal: Goal) -> Result<Verdict> {
    if !options.columns.is_empty() || edge_list::has_header(text) {
        return Ok(Verdict::Edges);
    }
    if options.has_marks() && goal == Goal::Instance {
        return Ok(Verdict::Sure(
            signature::find(text).ok().flatten().unwrap_or(Format::Board),
        ));
    }
    if let Some(format) = signature::find(text)?.or_else(|| by_extension(text)) {
        return Ok(Verdict::Sure(format));
    }
    by_shape(text, options, goal)
}

fn by_extension(text: &Text) -> Option<Format> {
    match text.extension().as_str() {
        "graph" | "mgraph" | "metis" => Some(Format::Metis),
        "col" | "clq" | "dimacs" => Some(Format::Dimacs),
        "g6" | "s6" => Some(Format::Graph6),
        "mtx" => Some(Format::Mtx),
        "gml" => Some(Format::Gml),
        "graphml" => Some(Format::Graphml),
        "adjlist" => Some(Format::Lists),
        _ => None,
    }
}

fn by_shape(text: &Text, options: &Options, goal: Goal) -> Result<Verdict> {
    if look::has_usual_marks(text) {
        return Ok(Verdict::Sure(Format::Board));
    }
    if graph6::detect(text) {
        return Ok(Verdict::Sure(Format::Graph6));
    }
    if lists::detect(text) {
        return Ok(Verdict::Sure(Format::Lists));
    }
    // Two sides in two columns are an edge list.
    if let Some(claim) =
        dense::claim(text, goal)?.filter(|claim| !(options.bipartite && claim.may_be_edges && claim.width == 2))
    {
        check_matrix(claim, options, goal)?;
        return Ok(Verdict::Sure(Format::Dense));
    }
    if options.adjacency {
        return Ok(Verdict::Sure(Format::Dense));
    }
    if !options.bipartite && metis::is_plausible(text) {
        return Ok(Verdict::MetisOrEdges);
    }
    let is_pair = |line: &str| words(line).nth(1).is_some() || line.contains(['|', '>', '→', '↔']);
    let has_pairs = text
        .top_lines_without(edge_list::COMMENTS)
        .any(|line| is_pair(line.text));
    if let Some(grid) = look::other_marks(text) {
        let mut doubt = message![
            format!(
                "this looks like a board in the marks {}; name the open ones with ",
                quoted(&grid.marks)
            ),
            Setting::Open
        ];
        if grid.may_be_edges {
            doubt = message![
                doubt,
                "; if each row is an edge, say ",
                Setting::Format.to(Format::Edges)
            ];
        }
        bail!(at grid.line, [doubt]);
    }
    match text.top_lines_without(edge_list::COMMENTS).next() {
        Some(first) if !has_pairs => bail!(
            at first.number,
            "no format suits this file; expected a board, a matrix, or a graph with two names in a row, found {}",
            quoted(first.text)
        ),
        _ => Ok(Verdict::Edges),
    }
}

/// Refuses rows of numbers that could as well be something else than the matrix that the caller would get.
fn check_matrix(claim: Claim, options: &Options, goal: Goal) -> Result<()> {
    let is_explained = goal == Goal::Matrix || claim.explains_itself || options.bipartite;
    if options.adjacency || options.bipartite && claim.is_binary || is_explained && !claim.may_be_edges {
        return Ok(());
    }
    let mut readings: Vec<Message> = Vec::new();
    if is_explained {
        readings.push(message![Setting::Format.to(Format::Dense), " for a matrix"]);
    } else {
        if claim.may_be_board {
            readings.push(message![Setting::Open, " with its open marks for a board"]);
        }
        if claim.is_square {
            readings.push(message![Setting::Adjacency, " for a graph's adjacency matrix"]);
        }
        let format = if claim.may_be_edges {
            message![Setting::Format.to(Format::Dense), " "]
        } else {
            Message::default()
        };
        readings.push(message![format, Setting::Bipartite, " for rows against columns"]);
    }
    if claim.may_be_edges {
        readings.push(message![Setting::Format.to(Format::Edges), " for an edge a row"]);
    }
    let listed = readings
        .into_iter()
        .reduce(|earlier, next| message![earlier, ", or ", next]);
    Err(Failure::new(message![
        "these numbers can be read in several ways; say ",
        listed.unwrap_or_default()
    ])
    .at(claim.line))
}
