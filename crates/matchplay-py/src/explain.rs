//! Why a start of geography wins or loses, as arrays.

use matchplay::ask::{Explain, Question};
use matchplay::show::Canvas;
use matchplay::unstable::player_name;
use numpy::IntoPyArray;
use pyo3::prelude::*;

use crate::arena::{Arena, Numbering};
use crate::convert::{Numbers, exception};
use crate::run::Limits;

/// The winner, the pairs end to end, and the path that frees the start.
#[pyfunction]
pub fn explain<'py>(
    py: Python<'py>,
    arena: &Arena,
    start: i64,
    limits: Limits,
) -> PyResult<(&'static str, Numbers<'py>, Numbers<'py>)> {
    let numbering = Numbering::of(&arena.0);
    let (winner, pairs, path) = limits.run_sized(py, arena.size(), |control| {
        let answer = Explain::new(numbering.place(start)).ask(&arena.0, control)?;
        let pairs = numbering.ends(answer.pairs());
        Ok((answer.winner(), pairs, numbering.numbers(answer.path())))
    })?;
    Ok((player_name(winner), pairs.into_pyarray(py), path.into_pyarray(py)))
}

/// A picture in the format that `name` ends in, with `labels` for a graph's vertices.
#[pyfunction]
pub fn draw_explanation(
    py: Python,
    arena: &Arena,
    start: i64,
    name: &str,
    labels: Vec<String>,
    limits: Limits,
) -> PyResult<Vec<u8>> {
    let canvas = Canvas::for_file(name).map_err(exception)?;
    let question = Explain::new(Numbering::of(&arena.0).place(start));
    arena.draw(py, &question, canvas, labels, limits)
}
