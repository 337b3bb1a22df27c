//! Families of boards.

use std::io::{self, Write};
use std::ops::Range;

use matchplay_core::{Arena, Board, Cell};

use super::dice::Dice;
use super::limits::{check_chance, filled, push};
use crate::failure::Result;
use crate::instance::check_size;

/// The chance that a wall between two junctions of a maze is removed.
const WALL_REMOVAL: f64 = 0.05;
/// Open ground has one obstacle for so many cells.
const CELLS_AN_OBSTACLE: usize = 1500;
/// The distances from an obstacle's centre to its corners.
const OBSTACLE_RADII: Range<usize> = 2..24;
/// A longer row is written in pieces, so that the writer's memory does not grow with the board.
const MARKS_A_WRITE: usize = 1 << 13;

/// A board on which each cell is blocked with the chance `blocked`, from 0 to 1.
///
/// It has 1 to [`MAX_VERTICES`](crate::MAX_VERTICES) cells. O(cells) time, and no memory beyond the board.
pub fn random_board(rows: usize, columns: usize, blocked: f64, seed: u64) -> Result<Board> {
    check_chance(blocked, "a blocked cell")?;
    let mut dice = Dice::new(seed);
    Ok(Board::from_fn(rows, columns, |_| dice.unit() >= blocked)?)
}

/// A depth-first maze of corridors one cell wide, with one wall in twenty then removed.
///
/// It has 1 to [`MAX_VERTICES`](crate::MAX_VERTICES) cells. O(cells) time, and up to 3 bytes a cell beyond the board.
pub fn maze(rows: usize, columns: usize, seed: u64) -> Result<Board> {
    check_size(rows, columns)?;
    let mut dice = Dice::new(seed);
    let is_dug = dig_corridors(rows, columns, &mut dice)?;
    let board = Board::from_fn(rows, columns, |Cell { row, column }| {
        let is_between_junctions = (row + column) % 2 == 1;
        let is_removed = is_between_junctions && dice.unit() < WALL_REMOVAL;
        is_removed || is_dug[row * columns + column]
    })?;
    Ok(board)
}

/// Joins the junctions, which are the cells in even rows and even columns, by a random depth-first search from the top
/// left. Returns whether each cell was dug, row by row.
fn dig_corridors(rows: usize, columns: usize, dice: &mut Dice) -> Result<Vec<bool>> {
    let mut is_dug = filled(rows * columns, false, "the maze")?;
    is_dug[0] = true;
    let mut trail = vec![0u32];
    let mut choices = Vec::new();
    while let Some(&here) = trail.last() {
        let here = here as usize;
        choices.clear();
        visit_next_junctions(here, rows, columns, |next| {
            if !is_dug[next] {
                choices.push(next);
            }
        });
        if choices.is_empty() {
            trail.pop();
            continue;
        }
        let next = choices[dice.below(choices.len())];
        is_dug[here.midpoint(next)] = true;
        is_dug[next] = true;
        push(&mut trail, next as u32, "the maze")?;
    }
    Ok(is_dug)
}

/// Visits the junctions below, above, to the right and to the left of `here`, as far as the board has them.
fn visit_next_junctions(here: usize, rows: usize, columns: usize, mut visit: impl FnMut(usize)) {
    let row = here / columns;
    let column = here % columns;
    debug_assert!(row.is_multiple_of(2) && column.is_multiple_of(2));
    if row + 2 < rows {
        visit(here + 2 * columns);
    }
    if row >= 2 {
        visit(here - 2 * columns);
    }
    if column + 2 < columns {
        visit(here + 2);
    }
    if column >= 2 {
        visit(here - 2);
    }
}

/// Open ground with diamond-shaped obstacles, which makes augmenting paths long.
///
/// It has 1 to [`MAX_VERTICES`](crate::MAX_VERTICES) cells. O(cells) time, and a byte a cell beyond the board.
pub fn rooms(rows: usize, columns: usize, seed: u64) -> Result<Board> {
    check_size(rows, columns)?;
    let mut dice = Dice::new(seed);
    let mut is_open = filled(rows * columns, true, "the rooms")?;
    for _ in 0..rows * columns / CELLS_AN_OBSTACLE {
        let centre = Cell::new(dice.below(rows), dice.below(columns));
        let radius = OBSTACLE_RADII.start + dice.below(OBSTACLE_RADII.len());
        for row in within(radius, centre.row, rows) {
            let reach = radius - row.abs_diff(centre.row);
            let cells_of_row = &mut is_open[row * columns..];
            cells_of_row[within(reach, centre.column, columns)].fill(false);
        }
    }
    let board = Board::from_fn(rows, columns, |cell| is_open[cell.row * columns + cell.column])?;
    Ok(board)
}

/// The numbers in `0..end` that are within `reach` of `centre`.
fn within(reach: usize, centre: usize, end: usize) -> Range<usize> {
    centre.saturating_sub(reach)..end.min(centre + reach + 1)
}

/// The Aztec diamond that fits a square. With an even side it has a tiling, in which four corners are frozen.
///
/// It has 1 to [`MAX_VERTICES`](crate::MAX_VERTICES) cells. O(cells) time, and no memory beyond the board.
pub fn aztec(side: usize) -> Result<Board> {
    // In half cells, so that it is whole.
    let from_centre = |index: usize| (2 * index + 1).abs_diff(side);
    let is_open = |cell: Cell| from_centre(cell.row) + from_centre(cell.column) <= side;
    Ok(Board::from_fn(side, side, is_open)?)
}

/// Sierpinski's carpet, cut to a square: a cell is blocked if its row and column both have a 1 at some place in base 3.
///
/// It has 1 to [`MAX_VERTICES`](crate::MAX_VERTICES) cells. O(cells log side) time, and no memory beyond the board.
pub fn carpet(side: usize) -> Result<Board> {
    let is_open = |Cell { mut row, mut column }| {
        while row > 0 && (row % 3 != 1 || column % 3 != 1) {
            row /= 3;
            column /= 3;
        }
        row == 0
    };
    Ok(Board::from_fn(side, side, is_open)?)
}

/// A square in whose left half each cell of one colour is blocked with the chance `blocked`, from 0 to 1, and in whose
/// right half each of the other. So the augmenting paths cross the middle.
///
/// It has 1 to [`MAX_VERTICES`](crate::MAX_VERTICES) cells. O(cells) time, and no memory beyond the board.
pub fn halves(side: usize, blocked: f64, seed: u64) -> Result<Board> {
    check_chance(blocked, "a blocked cell")?;
    let mut dice = Dice::new(seed);
    let is_open = |Cell { row, column }| {
        let is_on_right = 2 * column >= side;
        let is_odd = (row + column) % 2 == 1;
        is_odd != is_on_right || dice.unit() >= blocked
    };
    Ok(Board::from_fn(side, side, is_open)?)
}

/// Writes a board in the JSOI2009 format: its size, then rows of `.` (open) and `#` (blocked).
///
/// O(cells) time and O(1) memory. It writes a row at a time, so give it a buffered writer.
pub fn write_board(board: &Board, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{} {}", board.rows(), board.columns())?;
    let mark = |cell| if board.contains(cell) { b'.' } else { b'#' };
    let mut marks = Vec::new();
    for row in 0..board.rows() {
        for first in (0..board.columns()).step_by(MARKS_A_WRITE) {
            let end = board.columns().min(first + MARKS_A_WRITE);
            marks.clear();
            marks.extend((first..end).map(|column| mark(Cell::new(row, column))));
            out.write_all(&marks)?;
        }
        out.write_all(b"\n")?;
    }
    Ok(())
}
