//! The picture of a board or a graph as a byte for each place, for a front end that pans and zooms it.

use matchplay_core::matching::Class;
use matchplay_core::{Arena, Board, Cell};

use super::canvas::Canvas;
use super::marking::{Marking, Sets, Shared, Strategy, THICK_COLOUR, THIN_COLOUR, Trail};
use super::raster::{COLOURS, Layers, Square, index_of};
use super::{Picture, Scene, board};
use crate::ask::Game;
use crate::instance::{Instance, Place, Shape};
use crate::show::palette::{INK, PALE};

/// The bits of a square for the lines that leave it.
const THICK_RIGHT: u8 = 0x10;
const THICK_DOWN: u8 = 0x20;
const THIN_RIGHT: u8 = 0x40;
const THIN_DOWN: u8 = 0x80;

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
        Some(match picture.0 {
            Scene::Decomposition(solved) => Self::of_sets(&Sets { solved, canvas }),
            Scene::Structure(solved, structure) => Self::new(solved.instance(), &Shared::new(solved, structure)),
            Scene::Explanation(answer) => Self::new(answer.instance(), &Strategy::new(answer)),
            Scene::BlockForm(_) | Scene::Bracket(_) | Scene::Pairings(_) => return None,
        })
    }

    /// That of a game so far. The `hinted` moves, in increasing order, stand out.
    pub fn of_game(game: &Game, hinted: &[Place]) -> Self {
        Self::new(game.instance(), &Trail::new(game, hinted))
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

    fn new(instance: &Instance, marking: &impl Marking) -> Self {
        let squares = match instance.shape() {
            Shape::Board(board) => of_cells(board, |cell| {
                packed(board::square(board, cell, marking, Layers::SquaresAndLinks))
            }),
            Shape::Graph(named) => {
                let square = |vertex| Square::plain(marking.fill(Place::Vertex(vertex)));
                (0..named.graph.vertex_count()).map(square).map(packed).collect()
            }
        };
        Self::with_legend(squares, marking)
    }

    /// What [`new`](Self::new) would give, with lines only for dominoes. It is redrawn at each stroke of paint, and to
    /// go set by set spares the branches that would make it slower than the solve.
    fn of_sets(sets: &Sets) -> Self {
        let instance = sets.solved.instance();
        let Some(board) = instance.board() else {
            return Self::new(instance, sets);
        };
        let grounds = [Self::blocked(), Self::plain()];
        let mut squares = of_cells(board, |cell| grounds[usize::from(board.contains(cell))]);
        let index = |cell: Cell| cell.row * board.columns() + cell.column;
        for class in [Class::Missable, Class::Barrier, Class::Rest] {
            let square = packed(Square::plain(sets.colour_of(class)));
            if square != Self::plain() {
                let cells = sets.solved.members(class).filter_map(Place::cell);
                cells.for_each(|cell| squares[index(cell)] = square);
            }
        }
        if sets.canvas.dominoes {
            for (first, second) in sets.solved.pairs().filter_map(|(a, b)| a.cell().zip(b.cell())) {
                squares[index(first)] |= if first.row == second.row {
                    THICK_RIGHT
                } else {
                    THICK_DOWN
                };
            }
        }
        Self::with_legend(squares, sets)
    }

    fn with_legend(squares: Vec<u8>, marking: &impl Marking) -> Self {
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

fn of_cells(board: &Board, square: impl Fn(Cell) -> u8) -> Vec<u8> {
    let mut squares = Vec::with_capacity(board.rows() * board.columns());
    for row in 0..board.rows() {
        squares.extend((0..board.columns()).map(|column| square(Cell::new(row, column))));
    }
    squares
}

#[inline]
fn packed(square: Square) -> u8 {
    const { assert!(COLOURS.len() <= THICK_RIGHT as usize) };
    let bit = |is_drawn: bool, bit: u8| if is_drawn { bit } else { 0 };
    let thick = bit(square.thick.right, THICK_RIGHT) | bit(square.thick.down, THICK_DOWN);
    let thin = bit(square.thin.right, THIN_RIGHT) | bit(square.thin.down, THIN_DOWN);
    index_of(square.colour) as u8 | thick | thin
}

#[cfg(test)]
mod tests {
    use matchplay_core::Control;

    use super::{Canvas, Colouring, Sets};
    use crate::ask::{Question, Starts};
    use crate::{Instance, generate};

    #[test]
    fn set_by_set_gives_the_same_squares_as_cell_by_cell() {
        for seed in 0..20 {
            let board = Instance::from(generate::random_board(9, 70, 0.25, seed).unwrap());
            let answer = Starts::new().ask(&board, &Control::new()).unwrap();
            let sets = Sets {
                solved: &answer.0,
                canvas: &Canvas::svg().with_dominoes(true).with_regions(seed % 2 == 0),
            };
            assert_eq!(Colouring::of_sets(&sets).squares, Colouring::new(&board, &sets).squares);
        }
    }
}
