//! The format of the DIMACS challenges: `p edge N M`, then a line `e U V` for each edge, or `a U V` for each arc.

use matchplay_core::{MAX_EDGES, MAX_VERTICES};

use super::edges::{Edges, Room, fill_each};
use super::network::{Direction, Network, index};
use crate::failure::{Result, bail};
use crate::instance::{Names, leading_number};
use crate::message::quoted;
use crate::read::account::Account;
use crate::read::part::{Part, line_counts};
use crate::read::text::{Comma, Text, count, exactly, words};
use crate::read::title;
use crate::reading::Format;

const COMMENTS: &[char] = &['c', 'C', '#', '%'];

/// The kinds of problem that mark a header even below a title.
const USUAL_KINDS: [&str; 5] = ["edge", "edges", "col", "sp", "tw"];
/// The kinds of the PACE challenges, whose edges are `U V` without a letter.
const PACE_KINDS: [&str; 7] = ["tw", "td", "tdp", "ds", "cep", "tww", "ocr"];

struct Header {
    vertices: usize,
    edges: usize,
    /// Whether each line below starts with a letter that says what it is.
    has_letters: bool,
}

/// The line `p KIND N M`. Below a title the kind must be a usual one, lest a row of an edge list be taken for it.
pub(in crate::read) fn find_header(text: &Text) -> Option<usize> {
    for (titles, line) in text.top_lines_without(COMMENTS).enumerate() {
        let Some(["p" | "P", kind, vertices, _]) = exactly(words(line.text)) else {
            continue;
        };
        let has_the_form = kind.starts_with(char::is_alphabetic) && !vertices.starts_with(char::is_alphabetic);
        if is_among(kind, &USUAL_KINDS) || (titles == 0 && has_the_form) {
            return Some(line.number);
        }
    }
    None
}

fn is_among(kind: &str, kinds: &[&str]) -> bool {
    kinds.iter().any(|other| kind.eq_ignore_ascii_case(other))
}

pub(in crate::read) fn read(text: Text, account: &mut Account) -> Result<Network> {
    let header_line = find_header(&text).unwrap_or(1);
    title::above_header(&text, header_line, COMMENTS, account);
    let text = text.into_words(header_line, Comma::Separator)?;
    let Some(first) = text.filled_lines().find(|line| !line.text.starts_with(COMMENTS)) else {
        bail!("the file is empty; expected \"p edge N M\"");
    };
    let header = first.parse(read_header)?;
    let parts = text.whole().below(first.number).split();
    let (edges, have_arcs) = Edges::in_rooms(&line_counts(&parts), |rooms| {
        fill_each(rooms, |index, room| read_part(parts[index], &header, room))
    })?;
    let mut network = Network::undirected(Format::Dimacs, Names::Counted(header.vertices), edges);
    if have_arcs.contains(&true) {
        network.direction = Direction::Directed;
    }
    settle_count(&mut network, header.edges, account).map_err(|error| error.at(first.number))?;
    Ok(network)
}

/// Returns whether there was an arc.
fn read_part(part: Part, header: &Header, room: &mut Room) -> Result<bool> {
    let mut has_arcs = false;
    for line in part.lines() {
        if header.has_letters
            && let Some([from, to]) = usual_edge(line.text, header.vertices)
        {
            room.push(from, to);
            continue;
        }
        let line = line.trimmed();
        if line.text.is_empty() || line.text.starts_with(COMMENTS) {
            continue;
        }
        let mut words = line.text.split_ascii_whitespace();
        if header.has_letters {
            match words.next() {
                Some("e" | "E") => {}
                Some("a" | "A") => has_arcs = true,
                // Weights, coordinates and other facts that add no edge.
                Some("n" | "N" | "v" | "V" | "x" | "X" | "d" | "D") => continue,
                _ => bail!(at line.number, "expected an edge as \"e U V\", found {}", quoted(line.text)),
            }
        }
        let mut next_end = || index(words.next(), "vertex", header.vertices).map_err(|error| error.at(line.number));
        let from = next_end()?;
        let to = next_end()?;
        room.push(from, to);
    }
    Ok(has_arcs)
}

/// The ends of a line that is just `e U V`, as nearly all are. This is several times as quick as going by words.
#[inline]
fn usual_edge(line: &str, vertices: usize) -> Option<[usize; 2]> {
    let (from, rest) = leading_number(line.as_bytes().strip_prefix(b"e ")?)?;
    let (to, rest) = leading_number(rest.strip_prefix(b" ")?)?;
    let ends = [from, to].map(|number| (number as usize).wrapping_sub(1));
    (rest.is_empty() && ends[0].max(ends[1]) < vertices).then_some(ends)
}

fn read_header(line: &str) -> Result<Header> {
    match exactly(words(line)) {
        // A formula for a SAT solver has a header of the same form.
        Some(["p" | "P", kind, vertices, edges]) if !kind.eq_ignore_ascii_case("cnf") => Ok(Header {
            vertices: count(vertices, "vertices", MAX_VERTICES)?,
            edges: count(edges, "edges", MAX_EDGES)?,
            has_letters: !is_among(kind, &PACE_KINDS),
        }),
        _ => bail!("expected \"p edge N M\", found {}", quoted(line)),
    }
}

/// Checks the number of edges. Some published files list each edge once and count it in both directions. Others list it
/// in both and count it once: those are undirected, even if they call their edges arcs.
fn settle_count(network: &mut Network, declared: usize, account: &mut Account) -> Result<()> {
    let found = network.edges.len();
    if found == declared {
        return Ok(());
    }
    if 2 * found == declared && network.direction == Direction::Undirected {
        account.note(format!(
            "the header's {declared} is taken to count each of the {found} edges twice; otherwise the file is cut off"
        ));
        return Ok(());
    }
    if found != 2 * declared || !network.edges.is_symmetric() {
        bail!("the header declares {declared} edges, but the file has {found}");
    }
    network.direction = Direction::Undirected;
    Ok(())
}
