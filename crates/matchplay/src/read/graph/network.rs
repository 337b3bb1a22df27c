//! Edges as a file gives them, and the graph or the matrix that they make.

use matchplay_core::{Pattern, bulk};

use super::edges::Edges;
use crate::failure::{Result, bail};
use crate::instance::{Instance, Matrix, MatrixParts, NamedGraph, Names, Shape};
use crate::message::{Message, Setting, message, quoted};
use crate::reading::{Format, Reading};

/// What the rows and the columns of a matrix are called as vertices, before their numbers.
pub(super) const ROWS_AND_COLUMNS: [&str; 2] = ["r", "c"];
/// The same for the two sides of a list.
pub(super) const LEFT_AND_RIGHT: [&str; 2] = ["L", "R"];

pub(in crate::read) struct Network {
    /// The format that reads the file in this way, whatever it is called.
    pub format: Format,
    pub(super) names: Names,
    pub(super) edges: Edges,
    pub(super) direction: Direction,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    Undirected,
    Directed,
    /// It is for the question to say: a graph loses nothing without directions, and a matrix keeps them.
    Unstated,
}

impl Network {
    pub(super) fn undirected(format: Format, names: Names, edges: Edges) -> Self {
        Self {
            format,
            names,
            edges,
            direction: Direction::Undirected,
        }
    }

    /// Entries `(u, v)` of an adjacency matrix, or the like. They are undirected if each has its opposite.
    pub(super) fn of_arcs(format: Format, names: Names, edges: Edges) -> Self {
        let direction = if edges.is_symmetric() {
            Direction::Undirected
        } else {
            Direction::Directed
        };
        Self {
            format,
            names,
            edges,
            direction,
        }
    }

    /// Edges from the first of two sides to the second, with each end counted within its side.
    pub(super) fn of_sides(format: Format, sides: [Names; 2], prefixes: [&'static str; 2], mut edges: Edges) -> Self {
        edges.move_second_ends(sides[0].count());
        Self::undirected(format, Names::sides_apart(sides, prefixes), edges)
    }

    pub fn into_instance(self, mut reading: Reading, mut notes: Vec<Message>) -> Result<Instance> {
        match (self.format, &self.names) {
            (Format::Mtx | Format::Dense, Names::Sides(sides)) => {
                reading
                    .findings
                    .details
                    .push("its rows and its columns are two sides".into());
                // SciPy writes a symmetric matrix of 100 rows or more as a general one.
                let may_be_adjacency = sides[0].names.count() == sides[1].names.count() && !sides[0].prefix.is_empty();
                if may_be_adjacency && !reading.options.bipartite {
                    let fact = "this square matrix is read as its rows against its columns; if it is a graph's, say ";
                    notes.push(message![fact, Setting::Adjacency]);
                }
            }
            (Format::Mtx | Format::Dense, _) => {
                reading.findings.details.push("it is a graph's adjacency matrix".into())
            }
            _ => {}
        }
        if self.direction == Direction::Directed {
            notes.push("the direction of edges is dropped".into());
        }
        let graph = bulk::graph(self.names.count(), self.edges.list)?;
        let named = NamedGraph {
            graph,
            names: self.names,
        };
        Ok(Instance::new(Shape::Graph(named), Some(reading), notes))
    }

    /// Two sides become the rows and the columns. Any other network becomes its adjacency matrix.
    pub fn into_matrix(self, reading: Reading, notes: Vec<Message>) -> Result<Matrix> {
        let pattern = self.pattern()?;
        let is_network = self.direction != Direction::Undirected && !matches!(self.names, Names::Sides(_));
        let [rows, columns] = match self.names {
            Names::Sides(sides) => sides.map(|side| side.names),
            names => [names.clone(), names],
        };
        Ok(Matrix::new(MatrixParts {
            pattern,
            is_network,
            rows,
            columns,
            reading: Some(reading),
            notes,
        }))
    }

    fn pattern(&self) -> Result<Pattern> {
        if let Names::Sides(sides) = &self.names {
            let [rows, columns] = sides.each_ref().map(|side| side.names.count());
            let entries = self.edges.pairs().map(|(row, vertex)| (row, vertex - rows));
            return Ok(Pattern::from_entries(rows, columns, entries)?);
        }
        let size = self.names.count();
        let pattern = if self.direction == Direction::Undirected {
            let mirrored = self.edges.pairs().map(|(a, b)| (b, a));
            Pattern::from_entries(size, size, self.edges.pairs().chain(mirrored))?
        } else {
            Pattern::from_entries(size, size, self.edges.pairs())?
        };
        Ok(pattern)
    }
}

/// Arcs and undirected edges, as a format that may mix them gives them.
#[derive(Default)]
pub(super) struct Links {
    pub arcs: Edges,
    pub edges: Edges,
}

impl Links {
    pub fn push(&mut self, is_arc: bool, from: usize, to: usize) -> Result<()> {
        let list = if is_arc { &mut self.arcs } else { &mut self.edges };
        list.push(from, to)
    }

    /// Beside arcs, an edge is an arc in each direction.
    pub fn into_network(mut self, format: Format, names: Names) -> Result<Network> {
        if self.arcs.is_empty() {
            return Ok(Network::undirected(format, names, self.edges));
        }
        for (a, b) in self.edges.pairs() {
            self.arcs.push(a, b)?;
            self.arcs.push(b, a)?;
        }
        Ok(Network {
            direction: Direction::Directed,
            ..Network::undirected(format, names, self.arcs)
        })
    }
}

/// For a matrix that the user says is a graph's.
pub(super) fn check_square(rows: usize, columns: usize) -> Result<()> {
    if rows != columns {
        bail!([
            Setting::Adjacency,
            format!(" needs a square matrix, and this is {rows}×{columns}")
        ]);
    }
    Ok(())
}

/// A number from 1 to `count`, as an index from 0. `word` is `None` at the end of the line.
#[inline]
pub(super) fn index(word: Option<&str>, what: &str, count: usize) -> Result<usize> {
    let Some(word) = word else {
        bail!("expected a {what} from 1 to {count}, found the end of the line");
    };
    match word.parse::<usize>() {
        Ok(number) if (1..=count).contains(&number) => Ok(number - 1),
        _ => bail!("expected a {what} from 1 to {count}, found {}", quoted(word)),
    }
}
