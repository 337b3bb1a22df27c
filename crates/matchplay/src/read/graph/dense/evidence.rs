//! Tells a dense matrix from an edge list, whose rows are numbers too, and from a maze of digits.

use std::collections::HashSet;

use super::grid::{Grid, is_entry};
use crate::failure::Result;
use crate::read::digits;
use crate::read::graph::edge_list::COMMENTS;
use crate::read::table::{self, Comments, Row, Table};
use crate::read::text::Text;

/// The two ends, a weight and a time.
const WIDEST_EDGE: usize = 4;

/// What the first rows of a text show, if they suit a matrix.
#[derive(Clone, Copy)]
pub(in crate::read) struct Claim {
    pub line: usize,
    pub is_square: bool,
    /// Whether labels, or its values, say what its rows and columns stand for.
    pub explains_itself: bool,
    pub may_be_edges: bool,
    pub may_be_board: bool,
}

/// The first cells of a matrix, as numbers.
struct Corner {
    rows: Vec<Vec<f64>>,
    width: usize,
    is_square: bool,
}

pub(in crate::read) fn claim(text: &Text) -> Result<Option<Claim>> {
    let spaced = digits::spaced_out(text)?;
    let table = Table::new(spaced.as_ref().unwrap_or(text), Comments::Marked(COMMENTS));
    // A text that is no table is no matrix, and its own reader will say what is wrong with it.
    let top = table.top().unwrap_or_default();
    let Some(grid) = Grid::find(&top) else { return Ok(None) };
    let width = grid.columns.len();
    let value = |cell: &str| table::number(cell).unwrap_or(f64::from(is_entry(cell) == Some(true)));
    let corner = Corner {
        rows: grid
            .first_rows(&top)
            .iter()
            .map(|row| row.iter().map(|cell| value(cell)).collect())
            .collect(),
        width,
        is_square: table.count_below(grid.first_line - 1, width + 1)? == width,
    };
    let claim = Claim {
        line: grid.first_line,
        is_square: corner.is_square,
        explains_itself: true,
        may_be_edges: false,
        may_be_board: false,
    };
    if !grid.headings.is_empty() {
        return Ok(is_labelled_matrix(&grid, &top, &corner).then_some(claim));
    }
    if grid.label_column.is_some() {
        return Ok((width > 2 && corner.is_binary() && corner.rows.len() > 1).then_some(claim));
    }
    let is_ragged = top
        .iter()
        .any(|row| row.line > grid.first_line && row.used_width() != grid.columns.end);
    let is_matrix = spaced.is_some() || !is_ragged && corner.is_like_matrix();
    let may_be_board = corner
        .values()
        .all(|value| (0.0..10.0).contains(&value) && value.fract() == 0.0);
    Ok(is_matrix.then(|| Claim {
        explains_itself: !corner.is_binary() && corner.is_square && corner.is_symmetric(),
        may_be_edges: spaced.is_none() && corner.is_like_edges(),
        may_be_board,
        ..claim
    }))
}

/// An edge list may have a header too, and an index down its side.
fn is_labelled_matrix(grid: &Grid, top: &[Row], corner: &Corner) -> bool {
    let Some(column) = grid.label_column else {
        return corner.width > 2 && (corner.is_binary() || corner.is_square && corner.is_symmetric());
    };
    let body = top.iter().filter(|row| row.line >= grid.first_line);
    let labels: HashSet<&str> = body
        .map(|row| row.cell_or_empty(column))
        .filter(|label| !table::is_total(label))
        .collect();
    let has_same_labels = labels
        .iter()
        .all(|label| grid.headings.iter().any(|heading| heading == label));
    let has_words = labels.iter().any(|label| table::number(label).is_none());
    if labels.len() + 1 < corner.rows.len() || labels.is_empty() {
        return false;
    }
    match (has_words, grid.has_bare_corner) {
        (true, true) => true,
        (true, false) => has_same_labels && labels.len() > 1 || corner.is_binary() && labels.len() == corner.rows.len(),
        (false, _) if corner.width == 2 => has_same_labels && corner.is_square && corner.is_binary(),
        (false, _) => has_same_labels && corner.is_square || grid.has_bare_corner && corner.is_like_matrix(),
    }
}

impl Corner {
    fn values(&self) -> impl Iterator<Item = f64> {
        self.rows.iter().flatten().copied()
    }

    fn is_binary(&self) -> bool {
        self.values().all(|value| value == 0.0 || value == 1.0)
    }

    /// As far as the first rows show.
    fn is_symmetric(&self) -> bool {
        let size = self.rows.len().min(self.width);
        (0..size).all(|row| (0..row).all(|column| self.rows[row][column] == self.rows[column][row]))
    }

    fn has_whole_ends(&self) -> bool {
        self.rows
            .iter()
            .all(|row| row.iter().take(2).all(|end| end.fract() == 0.0 && *end >= 0.0))
    }

    /// Only a list of more than two vertices that seldom repeats a pair, and has no loop at 0, is like edges.
    fn is_like_edges(&self) -> bool {
        if self.width == 2 {
            return true;
        }
        let pairs: HashSet<[u64; 2]> = self
            .rows
            .iter()
            .map(|row| [row[0].to_bits(), row[1].to_bits()])
            .collect();
        let has_third_vertex = self.rows.iter().any(|row| row[0].max(row[1]) > 1.0);
        let has_loop_at_zero = pairs.contains(&[0, 0]);
        self.has_whole_ends() && has_third_vertex && !has_loop_at_zero && 2 * pairs.len() > self.rows.len()
    }

    fn is_like_matrix(&self) -> bool {
        let height = self.rows.len();
        if self.width <= 2 {
            // Two vertices have only two edges between them.
            return self.width == 2 && height > 2 && self.is_binary() && self.rows.iter().any(|row| row[0] == row[1]);
        }
        if self.is_binary() {
            return height > 1 || self.width > WIDEST_EDGE;
        }
        let zeros = self.values().filter(|&value| value == 0.0).count();
        let has_zero_end = self.rows.iter().any(|row| row[..2].contains(&0.0));
        if !self.is_square {
            let is_sparse = 2 * zeros >= height * self.width && !self.is_like_edges();
            return height > 1 && (is_sparse || !self.has_whole_ends() && has_zero_end);
        }
        let has_zero_diagonal = (0..height.min(self.width)).all(|index| self.rows[index][index] == 0.0);
        let has_many_zeros =
            zeros >= height && (!self.is_like_edges() || self.rows.iter().any(|row| row[2..].contains(&0.0)));
        self.width > WIDEST_EDGE || self.is_symmetric() || has_zero_diagonal || has_many_zeros || !self.has_whole_ends()
    }
}
