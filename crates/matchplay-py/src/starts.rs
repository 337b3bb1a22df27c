//! The winning starts of an arena.

use std::sync::{Mutex, PoisonError};

use matchplay::ask::{Answer, Question, Starts, StartsAnswer};
use matchplay::unstable;
use numpy::IntoPyArray;
use pyo3::prelude::*;

use crate::arena::{Arena, Numbering};
use crate::convert::Numbers;
use crate::run::Limits;

/// The answer behind the starts, which is kept for its certificate.
#[pyclass(frozen, module = "matchplay._native")]
pub struct Solved {
    answer: Mutex<StartsAnswer>,
    /// That of its arena.
    size: usize,
}

/// The matching size, the winning starts, and the answer that they come from.
#[pyfunction]
pub fn solve<'py>(py: Python<'py>, arena: &Arena, limits: Limits) -> PyResult<(usize, Numbers<'py>, Solved)> {
    let size = arena.size();
    let (starts, answer) = limits.run_sized(py, size, |control| {
        let answer = Starts::new().ask(&arena.0, control)?;
        Ok((Numbering::of(&arena.0).numbers(answer.starts()), answer))
    })?;
    let matching_size = answer.matching_size();
    let answer = Mutex::new(answer);
    Ok((matching_size, starts.into_pyarray(py), Solved { answer, size }))
}

#[pymethods]
impl Solved {
    /// The JSON answer of `geography solve`, with a certificate.
    fn certificate(&self, py: Python, limits: Limits) -> PyResult<String> {
        limits.run_sized(py, self.size, |_| {
            let mut answer = self.answer.lock().unwrap_or_else(PoisonError::into_inner);
            unstable::certify(&mut answer)?;
            answer.to_json()
        })
    }
}
