//! Tells a dense matrix from an edge list, whose rows are numbers too, and from a maze of digits.

use std::collections::HashSet;

use super::cell::{self, is_label};
use super::grid::Grid;
use crate::failure::Result;
use crate::read::digits;
use crate::read::graph::edge_list::COMMENTS;
use crate::read::table::{self, Comments, Row, Table};
use crate::read::text::Text;

/// The two ends, a weight and a time.
const WIDEST_EDGE: usize = 4;

/// What the caller will make of a file.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::read) enum Goal {
    Instance,
    Matrix,
}

/// What the first rows of a text show, if they suit a matrix.
#[derive(Clone, Copy)]
pub(in crate::read) struct Claim {
    pub line: usize,
    pub width: usize,
    pub is_square: bool,
    pub is_binary: bool,
    /// Whether labels, or its values, say what its rows and columns stand for.
    pub explains_itself: bool,
    pub may_be_edges: bool,
    pub may_be_board: bool,
}

/// The first rows of a matrix, as numbers.
struct Sample {
    rows: Vec<Vec<f64>>,
    width: usize,
    /// Whether the whole is.
    is_square: bool,
}

pub(in crate::read) fn claim(text: &Text, goal: Goal) -> Result<Option<Claim>> {
    let spaced = digits::spaced_out(text)?;
    let table = Table::new(spaced.as_ref().unwrap_or(text), Comments::Marked(COMMENTS));
    // A text that is no table is no matrix, and its own reader will say what is wrong with it.
    let top = table.top().unwrap_or_default();
    let Some(grid) = Grid::find(&top).filter(|grid| grid.columns.len() > 1) else {
        return Ok(None);
    };
    let rows = grid.rows_in(&top);
    let sample = Sample::new(&table, &grid, rows)?;
    let labelled = Claim {
        line: grid.first_line,
        width: sample.width,
        is_square: sample.is_square,
        is_binary: sample.is_binary(),
        explains_itself: true,
        may_be_edges: false,
        may_be_board: false,
    };
    if !grid.headings.is_empty() || grid.label_column.is_some() {
        return Ok(is_labelled_matrix(&grid, rows, &sample).then_some(labelled));
    }
    let is_packed = spaced.is_some();
    let is_rectangle = rows.iter().all(|row| row.width() == rows[0].width());
    let is_matrix = is_packed || is_rectangle && sample.is_like_matrix(goal);
    Ok(is_matrix.then(|| Claim {
        explains_itself: !sample.is_binary() && sample.is_symmetric(),
        may_be_edges: !is_packed && sample.may_be_edges(goal),
        may_be_board: sample
            .values()
            .all(|value| (0.0..10.0).contains(&value) && value.fract() == 0.0),
        ..labelled
    }))
}

/// An edge list may have a header too, and an index down its side.
fn is_labelled_matrix(grid: &Grid, rows: &[Row], sample: &Sample) -> bool {
    let Some(column) = grid.label_column else {
        return sample.width > 2 && (sample.is_binary() || sample.is_symmetric());
    };
    if grid.headings.is_empty() {
        return sample.width > 2 && sample.is_binary() && rows.len() > 1;
    }
    let side = rows
        .iter()
        .map(|row| row.cell_or_empty(column))
        .filter(|label| !table::is_total(label));
    let labels: HashSet<&str> = side.clone().collect();
    if labels.is_empty() || labels.len() < side.count() {
        return false;
    }
    let headings: HashSet<&str> = grid.headings.iter().map(String::as_str).collect();
    let has_same_labels = labels.is_subset(&headings);
    if labels.iter().any(|label| is_label(label)) {
        return grid.has_bare_corner || has_same_labels && labels.len() > 1 || sample.is_binary();
    }
    if has_same_labels && sample.is_square {
        return sample.is_binary() || sample.width > 2 && (sample.has_zero_diagonal() || !sample.is_like_edges());
    }
    grid.has_bare_corner && sample.width > 2 && sample.is_like_matrix(Goal::Instance)
}

impl Sample {
    fn new(table: &Table, grid: &Grid, rows: &[Row]) -> Result<Self> {
        let width = grid.columns.len();
        let values = |row: &Row| {
            grid.columns
                .clone()
                .map(|column| cell::value(row.cell_or_empty(column)).unwrap_or(0.0))
                .collect()
        };
        Ok(Self {
            rows: rows.iter().map(values).collect(),
            width,
            is_square: table.count_below(grid.first_line - 1, width + 1)? == width,
        })
    }

    fn is_like_matrix(&self, goal: Goal) -> bool {
        match goal {
            _ if self.width == 2 => self.is_like_narrow_matrix(goal),
            _ if self.is_binary() => self.rows.len() > 1 || self.width > WIDEST_EDGE,
            _ if self.rows.len() == 1 => false,
            // Whoever asks for a matrix has likely brought one, so less evidence makes that reading plausible.
            Goal::Matrix => self.is_square || !self.has_whole_ends() || self.has_zeros_in_one_of(4),
            Goal::Instance if self.is_like_edges() => self.has_zero_diagonal(),
            Goal::Instance if self.is_square => {
                self.width > WIDEST_EDGE || !self.has_whole_ends() || self.has_zeros_in_one_of(self.width)
            }
            Goal::Instance => self.has_zeros_in_one_of(2) || !self.has_whole_ends() && self.has_end_at_zero(),
        }
    }

    /// Two columns are edges, unless they hold only 0 and 1, with a loop. A network may too, but repeats no row.
    fn is_like_narrow_matrix(&self, goal: Goal) -> bool {
        let has_loop = self.rows.iter().any(|row| row[0] == row[1]);
        let is_like_network = goal == Goal::Matrix && !self.is_square && self.different_ends() == self.rows.len();
        self.is_binary() && has_loop && self.rows.len() > 1 && !is_like_network
    }

    fn may_be_edges(&self, goal: Goal) -> bool {
        let joins_zero_and_one =
            self.rows.iter().all(|row| row[0] != row[1]) && self.is_binary() && goal == Goal::Instance;
        self.width == 2 || self.is_like_edges() || joins_zero_and_one
    }

    /// A list of edges has a third vertex, seldom repeats a pair, and has no loop at 0.
    fn is_like_edges(&self) -> bool {
        let has_third_vertex = self.rows.iter().any(|row| row[0].max(row[1]) > 1.0);
        let has_loop_at_zero = self.rows.iter().any(|row| row[..2] == [0.0, 0.0]);
        self.has_whole_ends() && has_third_vertex && !has_loop_at_zero && 2 * self.different_ends() > self.rows.len()
    }

    fn values(&self) -> impl Iterator<Item = f64> {
        self.rows.iter().flatten().copied()
    }

    fn is_binary(&self) -> bool {
        self.values().all(|value| value == 0.0 || value == 1.0)
    }

    /// Whether at least one in so many cells is a zero.
    fn has_zeros_in_one_of(&self, cells: usize) -> bool {
        cells * self.values().filter(|&value| value == 0.0).count() >= self.rows.len() * self.width
    }

    /// As far as the first rows show.
    fn is_symmetric(&self) -> bool {
        let mirrors = |row: usize| (0..row).all(|column| self.rows[row][column] == self.rows[column][row]);
        self.is_square && (0..self.rows.len()).all(mirrors)
    }

    fn has_zero_diagonal(&self) -> bool {
        self.is_square && (0..self.rows.len()).all(|index| self.rows[index][index] == 0.0)
    }

    fn has_whole_ends(&self) -> bool {
        self.rows
            .iter()
            .flat_map(|row| &row[..2])
            .all(|end| end.fract() == 0.0 && *end >= 0.0)
    }

    fn has_end_at_zero(&self) -> bool {
        self.rows.iter().any(|row| row[..2].contains(&0.0))
    }

    fn different_ends(&self) -> usize {
        let pairs = self.rows.iter().map(|row| [row[0].to_bits(), row[1].to_bits()]);
        pairs.collect::<HashSet<_>>().len()
    }
}
