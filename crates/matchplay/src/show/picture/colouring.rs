//! The picture of a board or a graph as a byte for each place, for a front end that pans and zooms it.

use matchplay_core::{Arena, Cell};

use super::canvas::Canvas;
use super::marking::{Marking, Sets, Shared, Strategy, THICK_COLOUR, THIN_COLOUR, Trail};
use super::raster::{COLOURS, Layers, Square, index_of};
use super::{Picture, Scene, board};
use crate::ask::Game;
use crate::instance::{Instance, Place, Shape};
use crate::show::palette::{INK, PALE};

/// The colours and lines of a picture.
#[derive(Debug)]
pub struct Colouring {
    /// One for each cell, row by row, or for each vertex. The low four bits are a place in [`palette`](Self::palette).
    /// The bits above them, from the lowest, are a thick line to the right and one down, and the same for thin lines.
    pub squares: Vec<u8>,
    /// What the colours mean.
    pub legend: Vec<Swatch>,
}

/// An entry of a legend.
#[derive(Debug)]
pub struct Swatch {
    /// As in CSS.
    pub colour: String,
    /// If it is empty, the colour shares the label of the next entry.
    pub label: String,
}

impl Colouring {
    /// That of a picture on this canvas, if it shows a board or a graph.
    pub fn of_picture(picture: &Picture, canvas: &Canvas) -> Option<Self> {
        let lines = Layers::SquaresAndLinks;
        Some(match picture.0 {
            Scene::Decomposition(solved) => Self::new(solved.instance(), &Sets { solved, canvas }, Layers::on(canvas)),
            Scene::Structure(solved, structure) => Self::new(solved.instance(), &Shared::new(solved, structure), lines),
            Scene::Explanation(answer) => Self::new(answer.instance(), &Strategy::new(answer), lines),
            Scene::BlockForm(_) | Scene::Bracket(_) | Scene::Pairings(_) => return None,
        })
    }

    /// That of a game so far. The `hinted` moves, in increasing order, stand out.
    pub fn of_game(game: &Game, hinted: &[Place]) -> Self {
        Self::new(game.instance(), &Trail::new(game, hinted), Layers::SquaresAndLinks)
    }

    /// Every colour that a square may have, as in CSS.
    pub fn palette() -> Vec<String> {
        COLOURS.iter().map(ToString::to_string).collect()
    }

    /// The square of a blocked cell.
    pub fn blocked() -> u8 {
        packed(Square::plain(INK))
    }

    /// That of an open cell with nothing to show.
    pub fn plain() -> u8 {
        packed(Square::plain(PALE))
    }

    /// The colour of thick lines, as in CSS.
    pub fn thick_colour() -> String {
        THICK_COLOUR.to_string()
    }

    /// That of thin ones.
    pub fn thin_colour() -> String {
        THIN_COLOUR.to_string()
    }

    fn new(instance: &Instance, marking: &impl Marking, layers: Layers) -> Self {
        let mut squares = Vec::new();
        match instance.shape() {
            Shape::Board(board) => {
                squares.reserve_exact(board.rows() * board.columns());
                for row in 0..board.rows() {
                    let square = |column| board::square(board, Cell::new(row, column), marking, layers);
                    squares.extend((0..board.columns()).map(square).map(packed));
                }
            }
            Shape::Graph(named) => {
                let square = |vertex| Square::plain(marking.fill(Place::Vertex(vertex)));
                squares.extend((0..named.graph.vertex_count()).map(square).map(packed));
            }
        }
        let legend = marking.legend().entries.into_iter().map(|entry| Swatch {
            colour: entry.colour.to_string(),
            label: entry.label,
        });
        Self {
            squares,
            legend: legend.collect(),
        }
    }
}

#[inline]
fn packed(square: Square) -> u8 {
    const COLOUR_BITS: usize = 4;
    const { assert!(COLOURS.len() <= 1 << COLOUR_BITS) };
    let lines = [
        square.thick.right,
        square.thick.down,
        square.thin.right,
        square.thin.down,
    ];
    let mut byte = index_of(square.colour) as u8;
    for (is_drawn, bit) in lines.into_iter().zip(COLOUR_BITS..) {
        byte |= u8::from(is_drawn) << bit;
    }
    byte
}
