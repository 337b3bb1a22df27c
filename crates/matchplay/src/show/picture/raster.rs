//! A grid of coloured squares with a legend. Both formats are written a row at a time, so a picture of any size takes
//! next to no memory.

use std::io::{self, Write};

use matchplay_core::Cell;

use super::canvas::Format;
use super::legend::{self, Legend};
use super::marking::{THICK_COLOUR, THIN_COLOUR};
use super::png;
use super::svg::{self, Size};
use crate::show::palette::{BLUE, Colour, HUES, INK, ORANGE, PALE, PAPER, PLUM, SKY};

/// Every colour that a raster may have.
pub(super) const COLOURS: [Colour; 14] = [
    PAPER,
    INK,
    ORANGE,
    BLUE,
    PALE,
    SKY,
    PLUM,
    HUES[0].tint,
    HUES[1].full,
    HUES[1].tint,
    HUES[2].full,
    HUES[2].tint,
    HUES[3].full,
    HUES[3].tint,
];

/// Pixels along the longer side of a picture, where there is a choice.
const PREFERRED_SIDE: usize = 1000;
/// The least pixels along a square that leave room for links.
const LEAST_SCALE_FOR_LINKS: usize = 5;
/// The most pixels along a square.
const LARGEST_SCALE: usize = 30;
/// The widths of links in SVG, as fractions of a square.
const THICK_WIDTH: &str = ".24";
const THIN_WIDTH: &str = ".09";

pub(super) struct Raster<F> {
    pub rows: usize,
    pub columns: usize,
    pub layers: Layers,
    pub legend: Legend,
    pub square_at: F,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layers {
    Squares,
    SquaresAndLinks,
}

#[derive(Clone, Copy)]
pub(super) struct Square {
    /// One of [`COLOURS`].
    pub colour: Colour,
    pub thick: Links,
    pub thin: Links,
}

impl Square {
    pub fn plain(colour: Colour) -> Self {
        Self {
            colour,
            thick: Links::NONE,
            thin: Links::NONE,
        }
    }
}

/// The neighbours to which a bar joins a square. Both squares of a pair know of their bar.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Links {
    pub up: bool,
    pub down: bool,
    pub left: bool,
    pub right: bool,
}

impl Links {
    pub const NONE: Self = Self {
        up: false,
        down: false,
        left: false,
        right: false,
    };
}

/// A colour's place in [`COLOURS`].
pub(super) fn index_of(colour: Colour) -> usize {
    debug_assert!(COLOURS.contains(&colour));
    COLOURS.iter().position(|&known| known == colour).unwrap_or(0)
}

impl<F: Fn(Cell) -> Square> Raster<F> {
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        debug_assert_ne!(format, Format::Dot, "the check of the canvas refuses it");
        match format {
            Format::Png => png::write_raster(self, out),
            Format::Svg | Format::Dot => self.write_svg(out),
        }
    }

    /// The pixels along a square.
    pub fn scale(&self) -> usize {
        let least = match self.layers {
            Layers::Squares => 1,
            Layers::SquaresAndLinks => LEAST_SCALE_FOR_LINKS,
        };
        let longer_side = self.rows.max(self.columns);
        (PREFERRED_SIDE / longer_side).clamp(least, LARGEST_SCALE)
    }

    /// The size with the legend.
    pub fn size(&self) -> Size {
        Size {
            width: (self.scale() * self.columns).max(self.legend.width()),
            height: self.scale() * self.rows + legend::HEIGHT,
        }
    }

    pub fn squares_of(&self, row: usize) -> Vec<Square> {
        (0..self.columns)
            .map(|column| (self.square_at)(Cell::new(row, column)))
            .collect()
    }

    fn write_svg(&self, out: &mut dyn Write) -> io::Result<()> {
        let scale = self.scale();
        svg::open(self.size(), out)?;
        // Inside this group, the unit of length is the square.
        writeln!(out, r#"<g transform="scale({scale})" shape-rendering="crispEdges">"#)?;
        for row in 0..self.rows {
            write_squares(row, &self.squares_of(row), out)?;
        }
        if self.layers == Layers::SquaresAndLinks {
            for row in 0..self.rows {
                let squares = self.squares_of(row);
                write_links(
                    row,
                    squares.iter().map(|square| square.thin),
                    THIN_COLOUR,
                    THIN_WIDTH,
                    out,
                )?;
                write_links(
                    row,
                    squares.iter().map(|square| square.thick),
                    THICK_COLOUR,
                    THICK_WIDTH,
                    out,
                )?;
            }
        }
        writeln!(out, "</g>")?;
        self.legend.write_svg(scale * self.rows, out)?;
        svg::close(out)
    }
}

/// Writes a path for each colour in a row, with a rectangle for each run of squares. The background needs none.
fn write_squares(row: usize, squares: &[Square], out: &mut dyn Write) -> io::Result<()> {
    let mut paths = [const { String::new() }; COLOURS.len()];
    let mut column = 0;
    for run in squares.chunk_by(|a, b| a.colour == b.colour) {
        let length = run.len();
        paths[index_of(run[0].colour)] += &format!("M{column} {row}h{length}v1h-{length}z");
        column += length;
    }
    for (colour, path) in COLOURS.into_iter().zip(paths) {
        if colour != PAPER && !path.is_empty() {
            writeln!(out, r#"<path fill="{colour}" d="{path}"/>"#)?;
        }
    }
    Ok(())
}

/// Writes one path with the bars that begin in a row, if any do. Each runs right or down, from centre to centre.
fn write_links(
    row: usize,
    of_squares: impl Iterator<Item = Links>,
    colour: Colour,
    width: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut path = String::new();
    for (column, links) in of_squares.enumerate() {
        if links.right {
            path += &format!("M{column}.5 {row}.5h1");
        }
        if links.down {
            path += &format!("M{column}.5 {row}.5v1");
        }
    }
    if path.is_empty() {
        return Ok(());
    }
    writeln!(
        out,
        r#"<path stroke="{colour}" stroke-width="{width}" stroke-linecap="square" d="{path}"/>"#
    )
}
