//! The graph files of the METIS manual: `N M [fmt [ncon]]`, then a line of neighbours for each vertex.
//!
//! A blank line is an isolated vertex. Each edge is listed at both of its ends.

use matchplay_core::{MAX_EDGES, MAX_VERTICES};

use super::edges::{Edges, Room, fill_each};
use super::network::{Network, index};
use crate::failure::{Result, bail};
use crate::instance::Names;
use crate::message::quoted;
use crate::read::account::Account;
use crate::read::part::{Part, count_each, totals_before};
use crate::read::table;
use crate::read::title;

use crate::read::text::{Comma, Line, Text, count, is_whole, words};
use crate::reading::Format;

/// METIS itself knows only `%`, but ignores whatever follows the numbers of a header.
const COMMENTS: &[char] = &['%', '#'];

/// The limit on `ncon`, far above the few weights that a vertex has in practice.
const MOST_VERTEX_WEIGHTS: usize = 1 << 16;

/// How many lines past the last vertex detection looks at, to see that they are blank.
const LINES_PAST_END: usize = 1000;

struct Header {
    vertices: usize,
    edges: usize,
    /// How many numbers stand before a vertex's neighbours: its size and its weights.
    leading_numbers: usize,
    has_edge_weights: bool,
}

/// The first line that starts with two numbers and has no words but a comment, or else line 1.
fn header_line(text: &Text) -> usize {
    let is_header = |line: &Line| {
        let numbers = line.text.split(['%', '#', '/']).next().unwrap_or("");
        words(numbers).count() > 1 && words(numbers).all(is_whole)
    };
    let header = text.top_lines_without(COMMENTS).find(is_header);
    header.map_or(1, |line| line.number)
}

/// Those that are no comments, with the blank ones.
fn counted_lines(part: Part<'_>) -> impl Iterator<Item = Line<'_>> {
    part.lines().filter(|line| !line.text.trim_start().starts_with('%'))
}

/// The same from line number `first` on.
fn lines_from(text: &Text, first: usize) -> impl Iterator<Item = Line<'_>> {
    counted_lines(text.whole().below(first - 1))
}

/// Whether the first line could be a header and the number of lines suits it. An edge list may pass this too.
pub(in crate::read) fn is_plausible(text: &Text) -> bool {
    let mut lines = lines_from(text, header_line(text));
    let Some(header) = lines.next().and_then(|line| read_header(line.text).ok()) else {
        return false;
    };
    let mut line_count = 0;
    let mut last_filled = 0;
    for line in lines.take(header.vertices + LINES_PAST_END) {
        line_count += 1;
        if !line.is_blank() {
            last_filled = line_count;
        }
    }
    header.edges > 0 && last_filled <= header.vertices && are_enough(line_count, &header)
}

/// An editor may strip the blank line of a last, isolated vertex. If that vertex had edges, [`check_ends`] fails.
fn are_enough(lines: usize, header: &Header) -> bool {
    lines + 1 >= header.vertices
}

pub(in crate::read) fn read(text: Text, account: &mut Account) -> Result<Network> {
    let header_line = header_line(&text);
    title::above_header(&text, header_line, COMMENTS, account);
    let text = text.into_words(header_line, Comma::Separator)?;
    let Some(first) = lines_from(&text, header_line).next() else {
        bail!("the file is empty; expected the numbers of vertices and edges");
    };
    let header = first.parse(read_header)?;
    if header.leading_numbers > 0 || header.has_edge_weights {
        account.detail("weights are ignored");
    }
    let parts = text.whole().below(first.number).split();
    let line_counts = count_each(&parts, |part| counted_lines(part).count());
    let first_vertices = totals_before(&line_counts);
    let (mut edges, last_lines) = Edges::in_rooms(&count_each(&parts, count_words), |rooms| {
        fill_each(rooms, |index, room| {
            read_part(parts[index], first_vertices[index], &header, room)
        })
    })?;
    let vertices = line_counts.iter().sum();
    if !are_enough(vertices, &header) {
        let last_line = last_lines.into_iter().fold(first.number, usize::max);
        bail!(at last_line, "the file ends after {vertices} vertices, but the header declares {}", header.vertices);
    }
    check_ends(&edges, header.edges).map_err(|error| error.at(first.number))?;
    edges.list.retain(|[a, b]| a <= b);
    let names = Names::Counted(header.vertices);
    Ok(Network::undirected(Format::Metis, names, edges))
}

fn count_words(part: Part) -> usize {
    let bytes = part.text.as_bytes();
    let later_starts = bytes
        .windows(2)
        .filter(|pair| pair[0].is_ascii_whitespace() & !pair[1].is_ascii_whitespace());
    1 + later_starts.count()
}

/// Returns the number of the last line that was a vertex's, or 0.
fn read_part(part: Part, first_vertex: usize, header: &Header, room: &mut Room) -> Result<usize> {
    let mut last_line = 0;
    for (vertex, line) in (first_vertex..).zip(counted_lines(part)) {
        if vertex < header.vertices {
            line.parse(|text| read_vertex(text, vertex, header, room))?;
            last_line = line.number;
        } else if !line.text.trim().is_empty() {
            let vertices = header.vertices;
            bail!(
                at line.number,
                "the header declares {vertices} vertices, and this line is one more; a blank line counts as a vertex"
            );
        }
    }
    Ok(last_line)
}

fn read_header(line: &str) -> Result<Header> {
    let malformed = || bail!("expected a METIS header \"N M [fmt [ncon]]\", found {}", quoted(line));
    let is_comment = |word: &str| word.starts_with(|mark: char| mark.is_alphabetic() || mark == '/');
    let numbers = line.split(COMMENTS).next().unwrap_or("");
    let mut words = words(numbers).take_while(|word| !is_comment(word));
    let Some(vertices) = words.next() else {
        return malformed();
    };
    let Some(edges) = words.next() else { return malformed() };
    let fmt = words.next().unwrap_or("0");
    let ncon = words.next().unwrap_or("1");
    if words.next().is_some() || fmt.len() > 3 || fmt.contains(|digit| !matches!(digit, '0' | '1')) {
        return malformed();
    }
    // `fmt` is three binary digits, whose leading zeros may be left out.
    let mut flags = fmt.bytes().rev().map(|digit| digit == b'1');
    let has_edge_weights = flags.next().unwrap_or(false);
    let has_vertex_weights = flags.next().unwrap_or(false);
    let has_vertex_size = flags.next().unwrap_or(false);

    // METIS reads an `ncon` of 0 as one that is left out.
    let vertex_weights = count(ncon, "vertex weights", MOST_VERTEX_WEIGHTS)?.max(1);
    let mut leading_numbers = 0;
    if has_vertex_size {
        leading_numbers += 1;
    }
    if has_vertex_weights {
        leading_numbers += vertex_weights;
    }
    Ok(Header {
        vertices: count(vertices, "vertices", MAX_VERTICES)?,
        edges: count(edges, "edges", MAX_EDGES)?,
        leading_numbers,
        has_edge_weights,
    })
}

fn read_vertex(line: &str, vertex: usize, header: &Header, room: &mut Room) -> Result<()> {
    let mut words = line.split_ascii_whitespace();
    for _ in 0..header.leading_numbers {
        check_weight(words.next())?;
    }
    while let Some(word) = words.next() {
        let neighbour = index(Some(word), "vertex", header.vertices)?;
        room.push(vertex, neighbour);
        if header.has_edge_weights {
            check_weight(words.next())?;
        }
    }
    Ok(())
}

/// A weight is not used, but it must be there.
fn check_weight(word: Option<&str>) -> Result<()> {
    let found = match word {
        Some(word) if table::number(word).is_some() => return Ok(()),
        Some(word) => quoted(word),
        None => "the end of the line".to_owned(),
    };
    bail!("expected a weight, as the header's fmt says, found {found}")
}

/// Checks that the lists hold each of the declared edges at both of its ends.
fn check_ends(listed: &Edges, declared: usize) -> Result<()> {
    let ends = listed.len();
    if ends != 2 * declared {
        bail!("the header declares {declared} edges, but the lists hold {ends} ends, not twice that");
    }
    if !listed.is_symmetric() {
        bail!("some edge is listed at only one of its ends; METIS lists each at both");
    }
    Ok(())
}
