//! A board, a square a cell.

use std::io::{self, Write};

use matchplay_core::{Arena, Board, Cell};

use super::canvas::{Canvas, Format};
use super::marking::{Line, Marking};
use super::raster::{Layers, Links, Raster, Square};
use crate::failure::{Result, bail};
use crate::show::palette::INK;

/// Beyond this many cells no viewer opens an SVG, or a PNG that is enlarged for dominoes.
const MOST_IN_DETAIL: usize = 1 << 24;
/// The longest side that common PNG readers take.
const LONGEST_SIDE: usize = 1_000_000;

pub(super) fn check(board: &Board, canvas: &Canvas) -> Result<()> {
    let rows = board.rows();
    let columns = board.columns();
    let cells = rows * columns;
    let is_detailed = canvas.format == Format::Svg || canvas.dominoes;
    if is_detailed && cells > MOST_IN_DETAIL {
        bail!("{cells} cells is more than the limit of {MOST_IN_DETAIL} for SVG or dominoes; draw a plain .png");
    }
    if rows.max(columns) > LONGEST_SIDE {
        bail!("a board of {rows}×{columns} is longer than the limit of {LONGEST_SIDE} for pictures");
    }
    canvas.require_image()
}

pub(super) fn draw(board: &Board, marking: &impl Marking, canvas: &Canvas, out: &mut dyn Write) -> io::Result<()> {
    let mut legend = marking.legend();
    legend.add(INK, "blocked");
    let layers = if canvas.dominoes {
        Layers::SquaresAndLinks
    } else {
        Layers::Squares
    };
    let raster = Raster {
        rows: board.rows(),
        columns: board.columns(),
        layers,
        legend,
        square_at: |cell| square(board, cell, marking, layers),
    };
    raster.write(canvas.format, out)
}

#[inline]
pub(super) fn square(board: &Board, cell: Cell, marking: &impl Marking, layers: Layers) -> Square {
    if !board.contains(cell) {
        return Square::plain(INK);
    }
    let mut square = Square::plain(marking.fill(cell.into()));
    if layers == Layers::SquaresAndLinks {
        for next in board.neighbours(cell) {
            match marking.line(cell.into(), next.into()) {
                Line::Plain => {}
                Line::Thin => link(&mut square.thin, cell, next),
                Line::Thick => link(&mut square.thick, cell, next),
            }
        }
    }
    square
}

fn link(links: &mut Links, cell: Cell, next: Cell) {
    links.up |= next.row < cell.row;
    links.down |= next.row > cell.row;
    links.left |= next.column < cell.column;
    links.right |= next.column > cell.column;
}
