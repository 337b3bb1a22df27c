//! graph6 and sparse6, as Brendan McKay's `formats.txt` in nauty defines them: a graph a line, six bits a character.

use std::ops::RangeInclusive;

use matchplay_core::MAX_VERTICES;

use super::edges::Edges;
use super::network::Network;
use crate::failure::{Result, bail};
use crate::instance::Names;
use crate::read::text::Text;
use crate::reading::Format;

/// What may stand in front of the first graph.
const HEADERS: [&str; 3] = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];

/// The characters for the values 0 to 63.
const DIGITS: RangeInclusive<char> = '?'..='~';
const BITS_PER_DIGIT: usize = 6;

/// The first character of a line says which format it is in, unless that is graph6.
const SPARSE6: char = ':';
const DIGRAPH6: char = '&';
const INCREMENTAL_SPARSE6: char = ';';

/// Whether the text has a header, or starts with nothing but graphs. A board may be in the same letters, so the first
/// graph must have the length that it declares.
pub(in crate::read) fn detect(text: &Text) -> bool {
    let has_header = |line: &str| without_header(line) != line;
    let is_graph = |line: &str| {
        let digits = line.trim_start_matches([SPARSE6, DIGRAPH6]);
        digits.chars().all(|mark| DIGITS.contains(&mark))
    };
    let top: Vec<&str> = text.top_lines().map(|line| line.text).collect();
    let starts_well = || text.filled_lines().next().is_some_and(|line| has_its_length(line.text));
    top.iter().any(|line| has_header(line)) || (top.iter().all(|line| is_graph(line)) && starts_well())
}

fn has_its_length(line: &str) -> bool {
    if line.starts_with([SPARSE6, DIGRAPH6]) {
        return true;
    }
    let mut digits = line.as_bytes();
    line.chars().all(|mark| DIGITS.contains(&mark))
        && take_vertex_count(&mut digits).is_ok_and(|vertices| digits_for(vertices) == digits.len() as u64)
}

/// How many digits graph6 takes for the edges of so many vertices.
fn digits_for(vertices: usize) -> u64 {
    let pairs = vertices as u64 * vertices.saturating_sub(1) as u64 / 2;
    pairs.div_ceil(BITS_PER_DIGIT as u64)
}

/// The graphs of a file, one at a time.
pub(in crate::read) fn read(text: &Text) -> impl Iterator<Item = Result<Network>> {
    text.filled_lines()
        .map(|line| line.with_text(without_header(line.text)))
        .filter(|line| !line.text.is_empty())
        .map(|line| line.parse(read_graph))
}

fn without_header(line: &str) -> &str {
    let rest = HEADERS.iter().find_map(|header| line.strip_prefix(header));
    rest.unwrap_or(line)
}

fn read_graph(line: &str) -> Result<Network> {
    if line.starts_with([DIGRAPH6, INCREMENTAL_SPARSE6]) {
        bail!("digraph6 and incremental sparse6 are not read; convert the file with nauty's underlyingg or copyg");
    }
    let digits = line.strip_prefix(SPARSE6).unwrap_or(line);
    if let Some(stray) = digits.chars().find(|mark| !DIGITS.contains(mark)) {
        bail!("{stray:?} is no character of graph6 or sparse6");
    }
    let mut digits = digits.as_bytes();
    let vertices = take_vertex_count(&mut digits)?;
    let edges = if line.starts_with(SPARSE6) {
        sparse6_edges(digits, vertices)?
    } else {
        graph6_edges(digits, vertices)?
    };
    Ok(Network::undirected(Format::Graph6, Names::Counted(vertices), edges))
}

fn value_of(digit: u8) -> u8 {
    debug_assert!(DIGITS.contains(&char::from(digit)));
    digit - *DIGITS.start() as u8
}

/// The bits of some digits, the highest first, each as 0 or 1.
fn bits(digits: &[u8]) -> impl Iterator<Item = usize> {
    digits.iter().flat_map(|&digit| {
        let value = usize::from(value_of(digit));
        (0..BITS_PER_DIGIT).rev().map(move |place| (value >> place) & 1)
    })
}

/// Takes the number of vertices off the front. It has one digit, three behind a `~`, or six behind `~~`.
fn take_vertex_count(digits: &mut &[u8]) -> Result<usize> {
    let parts = match *digits {
        [b'~', b'~', rest @ ..] => rest.split_at_checked(6),
        [b'~', rest @ ..] => rest.split_at_checked(3),
        all => all.split_at_checked(1),
    };
    let Some((count, rest)) = parts else {
        bail!("the number of vertices is cut off");
    };
    let mut vertices = 0;
    for &digit in count {
        vertices = (vertices << BITS_PER_DIGIT) | u64::from(value_of(digit));
    }
    if vertices > MAX_VERTICES as u64 {
        bail!("{vertices} vertices is more than the limit of {MAX_VERTICES}");
    }
    *digits = rest;
    Ok(vertices as usize)
}

/// A bit for each pair of vertices: the upper triangle of the adjacency matrix, column by column.
fn graph6_edges(digits: &[u8], vertices: usize) -> Result<Edges> {
    let needed = digits_for(vertices);
    let found = digits.len() as u64;
    if found != needed {
        bail!("graph6 needs {needed} characters for the edges of {vertices} vertices, and the line has {found}");
    }
    let mut edges = Edges::default();
    let mut bits = bits(digits);
    for column in 0..vertices {
        for row in 0..column {
            if bits.next() == Some(1) {
                edges.push(row, column)?;
            }
        }
    }
    Ok(edges)
}

/// Each item is a bit, which is added to the current vertex, and then another vertex. A higher one becomes the current
/// vertex, and any other is joined to it.
fn sparse6_edges(digits: &[u8], vertices: usize) -> Result<Edges> {
    let bits_per_vertex = vertices.next_power_of_two().ilog2().max(1);
    let mut edges = Edges::default();
    let mut bits = bits(digits);
    let mut current = 0;
    while let Some(step) = bits.next()
        && let Some(other) = take_number(&mut bits, bits_per_vertex)
    {
        current += step;
        if other > current {
            current = other;
        } else if current < vertices {
            edges.push(other, current)?;
        }
        // Only the padding of the last character may name a vertex past the end.
        if current >= vertices && bits.nth(BITS_PER_DIGIT - 1).is_some() {
            bail!("an edge ends outside the {vertices} vertices");
        }
    }
    Ok(edges)
}

/// The number that the next `width` bits make, if there are so many.
fn take_number(bits: &mut impl Iterator<Item = usize>, width: u32) -> Option<usize> {
    let mut number = 0;
    for _ in 0..width {
        number = (number << 1) | bits.next()?;
    }
    Some(number)
}
