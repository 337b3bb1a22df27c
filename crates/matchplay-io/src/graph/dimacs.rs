//! DIMACS: `p edge N M`, then a line `e U V` for each edge, or `a U V` for each arc.

use matchplay::{MAX_EDGES, MAX_VERTICES};

use super::{Edges, Names, Network, index};
use crate::error::quoted;
use crate::text::count;
use crate::{Result, Text, bail};

fn is_comment(line: &str) -> bool {
    line.starts_with(['c', 'C', '#', '%'])
}

pub(crate) fn detect(text: &Text) -> bool {
    text.filled_lines().find(|(_, line)| !is_comment(line)).is_some_and(|(_, line)| {
        let words: Vec<_> = line.split_whitespace().take(5).collect();
        matches!(words[..], ["p" | "P", kind, _, _] if kind.starts_with(char::is_alphabetic))
    })
}

pub(crate) fn read(text: &Text) -> Result<Network> {
    let mut lines = text.filled_lines().filter(|(_, line)| !is_comment(line));
    let Some((first, header)) = lines.next() else { bail!("the file is empty; expected \"p edge N M\"") };
    let (vertices, declared, bare) = read_header(header).map_err(|error| error.at(first))?;
    let (mut edges, mut directed) = (Edges::default(), false);
    for (number, line) in lines {
        let mut words = line.split_ascii_whitespace();
        match if bare { Some("e") } else { words.next() } {
            Some("e" | "E") => {}
            Some("a" | "A") => directed = true,
            Some("n" | "N" | "v" | "V" | "x" | "X" | "d" | "D") => continue,
            _ => bail!(at number, "expected an edge as \"e U V\", found {}", quoted(line)),
        }
        let mut end = || index(words.next(), "vertex", vertices).map_err(|error| error.at(number));
        edges.push(end()?, end()?)?;
    }
    // Some published files list each edge in both directions and count it once.
    let found = edges.len();
    let mut network = Network { names: Names::Counted(vertices), edges, directed, notes: Vec::new() };
    if found != declared && !(found == 2 * declared && network.edges.is_symmetric()) {
        bail!(at first, "the header declares {declared} edges, but the file has {found}");
    }
    network.directed &= found == declared;
    Ok(network)
}

/// The numbers of vertices and edges, and whether edges come without a letter, as in the PACE challenges.
fn read_header(line: &str) -> Result<(usize, usize, bool)> {
    let lower = line.to_ascii_lowercase();
    match lower.split_whitespace().take(5).collect::<Vec<_>>()[..] {
        ["p", kind, vertices, edges] if kind != "cnf" => {
            let bare = matches!(kind, "tw" | "td" | "tdp" | "ds" | "cep" | "tww" | "ocr");
            Ok((count(vertices, "vertices", MAX_VERTICES)?, count(edges, "edges", MAX_EDGES)?, bare))
        }
        _ => bail!("expected \"p edge N M\", found {}", quoted(line)),
    }
}
