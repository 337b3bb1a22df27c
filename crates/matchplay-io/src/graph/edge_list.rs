//! An edge a line: SNAP, KONECT, CSV, or a contest's list below `N M`. Only the names that occur are vertices.

use super::names::{Namer, plain_number};
use super::{Edges, Names, Network};
use crate::error::quoted;
use crate::table::{self, Row, Table};
use crate::{Result, Text, bail};

/// The usual names of the two columns, as [`table::key`] gives them.
const HEADINGS: [[&str; 2]; 20] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["src", "dest"],
    ["source", "destination"],
    ["origin", "destination"],
    ["sourceid", "targetid"],
    ["sourcenode", "targetnode"],
    ["fromid", "toid"],
    ["fromnode", "tonode"],
    ["fromnodeid", "tonodeid"],
    ["startid", "endid"],
    ["node1", "node2"],
    ["nodea", "nodeb"],
    ["vertex1", "vertex2"],
    ["id1", "id2"],
    ["sender", "receiver"],
    ["parent", "child"],
    ["tail", "head"],
    ["start", "end"],
];

/// What to make of a first line of two numbers, and of the counts in comments.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Counts {
    Detect,
    /// The first line is `N M`.
    Contest,
    /// Every line is an edge.
    Ignore,
}

struct Layout {
    /// Rows above the first edge.
    skipped: usize,
    columns: [usize; 2],
    /// Whether a header names the columns.
    named: bool,
}

pub(crate) fn read(text: &Text, counts: Counts, columns: &[String]) -> Result<Network> {
    let preamble = Preamble::read(text);
    let table = Table::new(text, &['#', '%']);
    let top = table.top()?;
    let mut notes = Vec::new();
    let layout = layout(&top, columns, &mut notes)?;
    let first = top.get(layout.skipped);
    let size_line =
        first.filter(|_| !layout.named && counts != Counts::Ignore && !preamble.konect).and_then(|(line, cells)| {
            let numbers = cells.iter().filter(|cell| !cell.is_empty()).map(|cell| plain_number(cell));
            Some((*line, <[u32; 2]>::try_from(numbers.collect::<Option<Vec<_>>>()?).ok()?))
        });

    let (mut namers, mut edges) = ([Namer::default(), Namer::default()], Edges::default());
    let (mut skipped, mut width) = (0, None);
    table.scan(|line, cells| {
        if skipped < layout.skipped || size_line.is_some_and(|(first, _)| first == line) {
            skipped += 1;
            return Ok(true);
        }
        let [Some(a), Some(b)] = layout.columns.map(|at| cells.get(at).copied().filter(|cell| !cell.is_empty())) else {
            bail!("expected the two ends of an edge, found {}", quoted(&cells.join(" ")));
        };
        if layout.named && layout.columns.map(|at| &top[layout.skipped - 1].1[at]) == [a, b] {
            return Ok(true);
        }
        // Rows of varying length are adjacency lists, or names with separators in them: both would be misread.
        let free_form =
            preamble.konect || counts == Counts::Ignore || cells.get(2).is_some_and(|cell| cell.starts_with('{'));
        let wanted = *width.get_or_insert(if layout.named { top[layout.skipped - 1].1.len() } else { cells.len() });
        if !free_form
            && cells.len() != wanted
            && (!layout.named || cells.iter().skip(wanted).any(|cell| !cell.is_empty()))
        {
            bail!(
                "this row has {} cells, and those above have {wanted}; if each row is one edge, say --format edges",
                cells.len()
            );
        }
        edges.push(namers[0].code(a)?, namers[usize::from(preamble.bipartite)].code(b)?)?;
        Ok(true)
    })?;

    let mut directed = !preamble.undirected;
    match size_line {
        Some((line, size)) if is_size_line(size, &edges, width, counts).map_err(|error| error.at(line))? => {
            directed = false;
            notes.push(format!(
                "line {line} is read as the numbers of vertices and edges; --format edges reads it as an edge"
            ));
        }
        Some((_, [a, b])) => edges.push(namers[0].code(&a.to_string())?, namers[0].code(&b.to_string())?)?,
        None if counts == Counts::Contest => bail!("expected a first line with the numbers of vertices and edges"),
        None => {}
    }
    if let Some((line, declared)) = preamble.edges.filter(|_| counts != Counts::Ignore)
        && edges.len() < declared
        && 2 * edges.len() != declared
    {
        bail!(at line, "this declares {declared} edges, but the file ends after {}; --format edges takes it as it is", edges.len());
    }
    if edges.len() == 0 {
        bail!("the file is empty but for comments and headers; expected a board or a graph");
    }

    let [left, right] = namers;
    let names = if preamble.bipartite {
        let sides = [('L', left.finish(&mut edges.0, &[0])?), ('R', right.finish(&mut edges.0, &[1])?)];
        edges.0.iter_mut().for_each(|pair| pair[1] += sides[0].1.count() as u32);
        Names::Sides(Box::new(sides))
    } else {
        left.finish(&mut edges.0, &[0, 1])?
    };
    if let Some((line, [vertices, _])) = size_line.filter(|&(_, size)| !directed && names.count() < size[0] as usize) {
        notes.push(format!(
            "line {line} counts {vertices} vertices; only the {} that edges name are in the graph",
            names.count()
        ));
    }
    Ok(Network { names, edges, directed, notes })
}

/// Finds the header, if there is one, below any title rows.
fn layout(top: &[Row], wanted: &[String], notes: &mut Vec<String>) -> Result<Layout> {
    let headings = match wanted {
        [] => HEADINGS.to_vec(),
        [a, b] => vec![[&a[..], &b[..]]],
        _ => bail!("--columns takes the names of two columns for an edge list"),
    };
    let numeric = |cells: &[String]| cells.len() >= 2 && cells[..2].iter().all(|cell| cell.parse::<i128>().is_ok());
    for (index, (line, cells)) in top.iter().enumerate() {
        // A title has fewer cells than a header, so a row like the one above it is no header.
        let filled = |cells: &[String]| cells.iter().filter(|cell| !cell.is_empty()).count();
        if wanted.is_empty() && index > 1 && top[..index].iter().all(|(_, above)| filled(above) == filled(cells)) {
            break;
        }
        if let Some(columns) = table::column_pair(cells, &headings).map_err(|error| error.at(*line))? {
            return Ok(Layout { skipped: index + 1, columns, named: true });
        }
    }
    if let [a, b] = wanted {
        bail!("no header has the columns {} and {}", quoted(a), quoted(b));
    }

    // Rows of words above rows of numbers are titles and headers. Among rows of names, only a lone cell is a title.
    let has_number = |cells: &[String]| cells.iter().any(|cell| table::number(cell).is_some());
    let words = top.iter().take_while(|(_, cells)| !numeric(cells)).count();
    let headed = words < top.len()
        && top[words..].iter().all(|(_, cells)| numeric(cells))
        && top.len() - words >= words.min(3)
        && top[..words].iter().all(|(_, cells)| cells.len() != top[words].1.len() || !has_number(&cells[..2]));
    let titles = top.iter().take_while(|(_, cells)| cells.iter().filter(|cell| !cell.is_empty()).count() < 2).count();
    let skipped = if headed {
        words
    } else if titles < top.len() {
        titles
    } else {
        0
    };
    let blank_columns = top[skipped..]
        .iter()
        .filter_map(|(_, cells)| cells.iter().position(|cell| !cell.is_empty()))
        .min()
        .unwrap_or(0);
    let header = match &top[skipped..] {
        _ if headed => top[..words].last().filter(|(_, cells)| cells.len() == top[words].1.len()),
        [first, second, ..]
            if first.1.len() > 2 && !has_number(&first.1) && has_number(second.1.get(2..).unwrap_or_default()) =>
        {
            Some(first)
        }
        _ => None,
    };
    match (header, top.get(skipped)) {
        (Some((line, cells)), _) if cells.iter().filter(|cell| !cell.is_empty()).count() > 2 => {
            bail!(
                at * line,
                "cannot tell which two of the columns {} hold the ends; name them with --columns",
                quoted(&cells.join(","))
            );
        }
        (_, Some((line, cells))) if cells.iter().any(|cell| table::key(cell) == "weight") && cells.len() == 2 => {
            bail!(at * line, "this header has only one column besides the weight; an edge needs two ends");
        }
        (_, Some((line, _))) if skipped > 0 => notes.push(format!("the edges are read from line {line} on")),
        (_, Some((line, cells))) if !numeric(cells) => {
            notes.push(format!("line {line} is read as an edge; if it is a header, name its columns with --columns"));
        }
        _ => {}
    }
    Ok(Layout { skipped, columns: [blank_columns, blank_columns + 1], named: false })
}

/// Whether a first line of two numbers gives the size of the rest. Where it nearly does, the user must say.
fn is_size_line([vertices, declared]: [u32; 2], rest: &Edges, width: Option<usize>, counts: Counts) -> Result<bool> {
    let ends = rest.0.as_flattened();
    let stray = ends.iter().find(|&&end| end > vertices);
    let hint = "if this line is an edge, say --format edges";
    let sure = counts == Counts::Contest || width.is_some_and(|width| width > 2);
    // A second number that is no end of any edge, and that suits so many vertices, looks more like a count.
    let suits =
        u64::from(declared) <= u64::from(vertices) * u64::from(vertices.saturating_sub(1)) && declared + 1 >= vertices;
    let could_be_cut_off =
        suits && !ends.contains(&declared) && (declared > vertices || rest.len() < declared as usize);
    if rest.len() == declared as usize && (sure || !ends.is_empty()) {
        let Some(&stray) = stray else { return Ok(true) };
        let few = || ends.iter().collect::<std::collections::HashSet<_>>().len() <= vertices as usize;
        if sure || plain_number(&stray.to_string()).is_some() && few() {
            let end = plain_number(&stray.to_string()).map_or("a name".into(), |number| number.to_string());
            bail!("this declares {vertices} vertices, but an edge ends at {end}; {hint}");
        }
    } else if sure || stray.is_none() && !ends.is_empty() && could_be_cut_off {
        bail!("this declares {declared} edges, but {} follow; {hint}", rest.len());
    }
    Ok(false)
}

/// What the comments at the top of a SNAP or KONECT file say.
#[derive(Default)]
struct Preamble {
    konect: bool,
    bipartite: bool,
    undirected: bool,
    /// The line that gives a number of edges, and the number.
    edges: Option<(usize, usize)>,
}

impl Preamble {
    fn read(text: &Text) -> Self {
        let mut found = Self::default();
        for (line, comment) in text.filled_lines().take_while(|(_, line)| line.starts_with(['#', '%'])) {
            let lower = comment[1..].to_lowercase();
            let words: Vec<&str> = lower.split_whitespace().take(8).collect();
            match words[..] {
                [kind @ ("sym" | "asym" | "bip"), ..] if comment.starts_with('%') => {
                    (found.konect, found.bipartite, found.undirected) = (true, kind == "bip", kind != "asym");
                }
                ["nodes:", _, "edges:", count, ..] => found.edges = count.parse().ok().map(|count| (line, count)),
                [count, _, _] if found.konect && found.edges.is_none() => {
                    found.edges = count.parse().ok().map(|count| (line, count))
                }
                ["undirected", ..] => found.undirected = true,
                _ => {}
            }
        }
        found
    }
}
