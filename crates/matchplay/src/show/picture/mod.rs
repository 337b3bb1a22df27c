//! Pictures of answers: SVG or PNG, and Graphviz DOT for graphs.
//!
//! A `board` and a `matrix` each become a `raster` of coloured squares, a `bracket` and `pairings` are laid out as SVG,
//! and `dot` leaves a graph's layout to Graphviz. A `marking` colours a board or a graph, and a `colouring` has those
//! colours for a front end that draws them itself.
//! All that needs the feature "png" is in `png`.

mod board;
mod bracket;
mod canvas;
mod caption;
pub(crate) mod colouring;
mod dot;
mod legend;
mod marking;
mod matrix;
mod pairings;
#[cfg_attr(any(not(feature = "png"), target_family = "wasm"), path = "without_png.rs")]
mod png;
mod raster;
mod svg;

use std::io::{self, Write};

pub(super) use self::bracket::BracketPicture;
pub use self::canvas::Canvas;
use self::canvas::Format;
use self::marking::{Marking, Sets, Shared, Strategy};
pub use self::png::svg_to_png;
use crate::ask::solved::Solved;
use crate::ask::{DmpermAnswer, ExplainAnswer, PairingsAnswer, Structure};
use crate::failure::Result;
use crate::instance::{Instance, Matrix, Shape};
use crate::league::{Event, League};

/// What an answer looks like. Nothing is drawn until it is written.
#[derive(Debug)]
pub struct Picture<'a>(pub(super) Scene<'a>);

#[derive(Debug)]
pub(super) enum Scene<'a> {
    Decomposition(&'a Solved),
    Structure(&'a Solved, Structure<'a>),
    Explanation(&'a ExplainAnswer),
    BlockForm(&'a DmpermAnswer),
    Bracket(BracketPicture<'a>),
    Pairings(&'a PairingsAnswer),
}

impl<'a> From<BracketPicture<'a>> for Picture<'a> {
    fn from(bracket: BracketPicture<'a>) -> Self {
        Self(Scene::Bracket(bracket))
    }
}

impl Picture<'_> {
    /// Writes the picture. If the canvas does not [suit](Drawable::check) it, nothing is written.
    pub fn write(&self, canvas: &Canvas, out: &mut dyn Write) -> Result<()> {
        // Some pictures say nothing without their lines.
        let with_lines = || canvas.clone().with_dominoes(true);
        match &self.0 {
            Scene::Decomposition(solved) => draw_marked(solved.instance(), &Sets { solved, canvas }, canvas, out)?,
            &Scene::Structure(solved, structure) => {
                draw_marked(solved.instance(), &Shared::new(solved, structure), &with_lines(), out)?;
            }
            Scene::Explanation(answer) => draw_marked(answer.instance(), &Strategy::new(answer), &with_lines(), out)?,
            Scene::BlockForm(answer) => {
                answer.matrix().check(canvas)?;
                matrix::draw(answer.matrix().pattern(), answer.form(), canvas.format, out)?;
            }
            Scene::Bracket(bracket) => {
                bracket.event.check(canvas)?;
                by_way_of_svg(|svg| bracket.write_svg(canvas, svg), canvas, out)?;
            }
            Scene::Pairings(answer) => {
                answer.event().check(canvas)?;
                pairings::check(answer)?;
                by_way_of_svg(|svg| pairings::write_svg(answer, canvas, svg), canvas, out)?;
            }
        }
        Ok(())
    }

    /// The same as the bytes of a file.
    pub fn render(&self, canvas: &Canvas) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.write(canvas, &mut bytes)?;
        Ok(bytes)
    }
}

/// Draws a board or a graph.
fn draw_marked(instance: &Instance, marking: &impl Marking, canvas: &Canvas, out: &mut dyn Write) -> Result<()> {
    instance.check(canvas)?;
    match instance.shape() {
        Shape::Board(board) => board::draw(board, marking, canvas, out)?,
        Shape::Graph(named) => dot::draw(&named.graph, &named.names, marking, canvas, out)?,
    }
    Ok(())
}

/// Writes a picture as the SVG that it is, or as a PNG of that.
fn by_way_of_svg(
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    canvas: &Canvas,
    out: &mut dyn Write,
) -> io::Result<()> {
    if canvas.format != Format::Png {
        return write(out);
    }
    let mut svg = Vec::new();
    write(&mut svg)?;
    png::svg_to_png(&svg, out)
}

/// Other crates cannot name this.
pub trait Sealed {}

/// Something whose answers have pictures. This trait is sealed.
pub trait Drawable: Sealed {
    /// Refuses a picture that cannot be made, so that a user can hear of it before the solve. O(1).
    fn check(&self, canvas: &Canvas) -> Result<()>;
}

impl Sealed for Instance {}
impl Drawable for Instance {
    fn check(&self, canvas: &Canvas) -> Result<()> {
        match self.shape() {
            Shape::Board(board) => board::check(board, canvas),
            Shape::Graph(_) => dot::check(canvas),
        }
    }
}

impl Sealed for Matrix {}
impl Drawable for Matrix {
    fn check(&self, canvas: &Canvas) -> Result<()> {
        canvas.require_image()
    }
}

impl Sealed for League {}
impl Drawable for League {
    fn check(&self, canvas: &Canvas) -> Result<()> {
        self.event().check(canvas)
    }
}

impl Sealed for Event {}
impl Drawable for Event {
    fn check(&self, canvas: &Canvas) -> Result<()> {
        bracket::check(self, canvas)
    }
}
