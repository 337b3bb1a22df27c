//! Tells the numbers that give a contest's size from an edge, and from a title.
//!
//! | Above the edges | It is the size if |
//! |---|---|
//! | `N M`, on one line or two | exactly M edges follow, with no end above N |
//! | `L R M` | exactly M edges follow, from 1…L to 1…R, and the user says that there are two sides |
//! | `N` | no end is above N |
//!
//! Where it nearly is, or could be something else as well, the user must say.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::declared::{Declared, Numbering, Spans};
use super::namer;
use crate::failure::{Failure, Result, bail};
use crate::instance::plain_number;
use crate::message::{Setting, counted, message};
use crate::read::graph::edges::Edges;
use crate::read::table::Row;
use crate::reading::Format;

/// A lone number among these may well be a title.
const YEARS: RangeInclusive<u32> = 1900..=2100;

/// Fewer weighted edges suit three numbers above them too often by chance.
const FEWEST_TELLING_EDGES: u32 = 3;

/// The edges below the numbers. Their ends are still provisional codes.
pub(super) struct Rest<'a> {
    pub edges: &'a Edges,
    pub spans: &'a Spans,
}

/// Numbers above the edges, with the meaning that they have if they are a size.
#[derive(Clone, Copy)]
pub(super) struct SizeLine {
    line: usize,
    shape: Shape,
}

#[derive(Clone, Copy)]
enum Shape {
    Vertices(u32),
    Graph { vertices: u32, edges: u32 },
    Sides { left: u32, right: u32, edges: u32 },
}

impl SizeLine {
    /// Two or three numbers in the first of some rows. Three are a weighted edge, unless the rows below suit them.
    pub fn in_first(rows: &[Row], has_two_sides: bool) -> Option<Self> {
        let (first, below) = rows.split_first()?;
        let shape = match numbers(first)?[..] {
            [vertices, edges] => Shape::Graph { vertices, edges },
            [left, right, edges] => {
                let fits =
                    |row: &Row, column, count| plain_number(row.cell_or_empty(column)).is_some_and(|end| end <= count);
                let is_narrower = below.first().is_none_or(|next| next.used_width() == 2);
                let suits =
                    below.len() <= edges as usize && below.iter().all(|row| fits(row, 0, left) && fits(row, 1, right));
                let is_telling = has_two_sides || edges >= FEWEST_TELLING_EDGES;
                (is_narrower || suits && is_telling).then_some(Shape::Sides { left, right, edges })?
            }
            _ => return None,
        };
        Some(Self {
            line: first.line,
            shape,
        })
    }

    /// A lone number in the last of the `titles`, or one in each of the last two.
    pub fn among(titles: &[Row]) -> Option<Self> {
        let lone = |row: &Row| {
            numbers(row)
                .filter(|numbers| numbers.len() == 1)
                .map(|numbers| numbers[0])
        };
        let (last, above) = titles.split_last()?;
        let count = lone(last)?;
        Some(match above.last().and_then(|row| Some((row.line, lone(row)?))) {
            Some((line, vertices)) => Self {
                line,
                shape: Shape::Graph { vertices, edges: count },
            },
            None => Self {
                line: last.line,
                shape: Shape::Vertices(count),
            },
        })
    }

    pub fn width(self) -> usize {
        match self.shape {
            Shape::Vertices(_) => 1,
            Shape::Graph { .. } => 2,
            Shape::Sides { .. } => 3,
        }
    }

    /// The vertices that it declares, if it is the size of the `rest`. If it `must_be_size`, anything else is an error.
    pub fn declares(self, rest: &Rest, must_be_size: bool) -> Result<Option<Declared>> {
        let (counts, is_size) = match self.shape {
            Shape::Vertices(vertices) => (vec![vertices], self.counts_vertices(vertices, rest, must_be_size)?),
            Shape::Graph { vertices, edges } => (
                vec![vertices],
                self.sizes_graph(vertices, edges, rest.edges, must_be_size)?,
            ),
            Shape::Sides { left, right, edges } => (
                vec![left, right],
                self.sizes_sides([left, right], edges, rest, must_be_size)?,
            ),
        };
        Ok(is_size.then(|| self.declared(counts)))
    }

    /// Refuses a count of graphs, above the size of the `first` and the `rest` of all their rows.
    pub fn refuse_several_graphs(self, first: Self, rest: &Edges) -> Result<()> {
        let (Shape::Vertices(graphs @ 2..), Shape::Graph { edges, .. }) = (self.shape, first.shape) else {
            return Ok(());
        };
        let skip_graph = |rows: &[[u32; 2]], edges: u32| rows.get(edges as usize..).map(<[_]>::len);
        let mut rows_left = skip_graph(&rest.list, edges);
        for _ in 1..graphs {
            let Some([[_, edges], rows @ ..]) = rows_left.map(|left| &rest.list[rest.len() - left..]) else {
                return Ok(());
            };
            rows_left = skip_graph(rows, *edges);
        }
        if rows_left == Some(0) {
            let fact = format!("this seems to count {graphs} graphs, each below its size; ");
            let advice = "give each a file of its own, or if every pair is an edge, say ";
            bail!(at self.line, [fact, advice, Setting::Format.to(Format::Edges)]);
        }
        Ok(())
    }

    /// What it is read as, in words.
    pub fn meaning(self) -> String {
        let what = match self.shape {
            Shape::Vertices(_) => "the number of vertices",
            Shape::Graph { .. } => "the numbers of vertices and edges",
            Shape::Sides { .. } => "the sizes of two sides and the number of edges",
        };
        format!("line {} is read as {what}", self.line)
    }

    fn declared(self, counts: Vec<u32>) -> Declared {
        Declared::new(self.line, counts, Numbering::FromZeroOrOne)
    }

    fn counts_vertices(self, vertices: u32, rest: &Rest, must_be_size: bool) -> Result<bool> {
        let ends = rest.edges.list.as_flattened();
        let named = different_among(ends);
        let is_too_high = |&end: &u32| namer::number_in(end).is_some_and(|number| number > vertices);
        let has_room = named <= vertices as usize && !ends.iter().any(is_too_high);
        if must_be_size && !has_room {
            bail!(at self.line, "this declares {vertices} vertices, and the edges do not fit among them");
        }
        let may_count_edges = rest.edges.len() == vertices as usize;
        let may_be_year = YEARS.contains(&vertices) && 2 * named < vertices as usize;
        if !must_be_size && has_room && named < vertices as usize && (may_count_edges || may_be_year) {
            bail!(at self.line, [
                format!("if {vertices} is the number of vertices, say "),
                Setting::Format.to(Format::Contest),
                "; if it counts the edges or is a title, ",
                Setting::Format.to(Format::Edges),
            ]);
        }
        Ok(has_room)
    }

    fn sizes_graph(self, vertices: u32, edges: u32, rest: &Edges, must_be_size: bool) -> Result<bool> {
        if rest.is_empty() && !must_be_size {
            return Ok(edges == 0 && vertices > 0);
        }
        let ends = rest.list.as_flattened();
        // The code of a word is above every number.
        let stray_end = ends.iter().copied().find(|&end| end > vertices);
        if rest.len() != edges as usize {
            if must_be_size || (stray_end.is_none() && could_be_miscount(vertices, edges, rest)) {
                return Err(self.mismatch(format!("this declares {edges} edges, but {} follow", rest.len())));
            }
            return Ok(false);
        }
        let Some(stray_end) = stray_end else {
            return Ok(true);
        };
        let has_room = different_among(ends) <= vertices as usize;
        match namer::number_in(stray_end) {
            Some(stray) if must_be_size || has_room => Err(self.mismatch(format!(
                "this declares {vertices} vertices, but an edge ends at {stray}"
            ))),
            None if must_be_size && !has_room => {
                Err(self.mismatch(format!("this declares {vertices} vertices, but the edges name more")))
            }
            Some(_) => Ok(false),
            None => Ok(has_room),
        }
    }

    fn sizes_sides(self, sides: [u32; 2], edges: u32, rest: &Rest, must_be_size: bool) -> Result<bool> {
        let has_two_sides = rest.spans.len() == 2;
        let has_its_edges = rest.edges.len() == edges as usize;
        if has_two_sides && has_its_edges && self.declared(sides.into()).ranges(rest.spans)?.is_some() {
            return Ok(true);
        }
        let [left, right] = sides;
        let fits = |[first, second]: &[u32; 2]| *first <= left && *second <= right;
        let fits_numbered_on = |[first, second]: &[u32; 2]| *first <= left && (left..=left + right).contains(second);
        let suits = has_its_edges
            && (rest.edges.list.iter().all(fits) || must_be_size && rest.edges.list.iter().all(fits_numbered_on));
        let two_sides = message![
            "if this gives the sizes of two sides and the number of edges, say ",
            Setting::Bipartite
        ];
        match (must_be_size, suits && !has_two_sides) {
            (true, true) => bail!(at self.line, [two_sides]),
            (false, true) => {
                bail!(at self.line, [two_sides, "; if it is an edge, ", Setting::Format.to(Format::Edges)])
            }
            (true, false) => {
                let below = counted(rest.edges.len(), "edge", "edges");
                let fault = format!("this is no edge, and as \"L R M\" it does not suit the {below} below it; ");
                let advice = "for a vertex and its neighbours a row, say ";
                bail!(at self.line, [fault, advice, Setting::Format.to(Format::Lists)])
            }
            (false, false) => Ok(false),
        }
    }

    fn mismatch(self, fact: String) -> Failure {
        let reason = message![
            fact,
            "; if this line is no size, say ",
            Setting::Format.to(Format::Edges)
        ];
        Failure::new(reason).at(self.line)
    }
}

/// The cells of a row, if they are a few numbers.
fn numbers(row: &Row) -> Option<Vec<u32>> {
    row.filled().map(plain_number).collect()
}

fn different_among(ends: &[u32]) -> usize {
    ends.iter().collect::<HashSet<_, foldhash::fast::RandomState>>().len()
}

/// A second number that suits so many vertices, and that is no end of any edge, looks more like a count.
fn could_be_miscount(vertices: u32, edges: u32, rest: &Edges) -> bool {
    let edges_of_tree = u64::from(vertices).saturating_sub(1);
    let arcs_of_complete_graph = u64::from(vertices) * edges_of_tree;
    let suits_vertices = (edges_of_tree..=arcs_of_complete_graph).contains(&u64::from(edges));
    let is_too_high_for_vertex = edges > vertices;
    let may_be_cut_off = rest.len() < edges as usize;
    suits_vertices && (is_too_high_for_vertex || may_be_cut_off) && !rest.list.as_flattened().contains(&edges)
}
