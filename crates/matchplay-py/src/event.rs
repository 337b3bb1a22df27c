//! An entry list under its rules, and the questions that need no results.

use matchplay::ask::{Pairings, Question, RandomDraw};
use matchplay::league;
use pyo3::prelude::*;

use crate::convert::{exception, keywords, notes};
use crate::knockout::Answer;
use crate::rules::{EntryList, Rules};
use crate::run::Limits;

/// An event, and the limits with which it is asked.
#[pyclass(frozen, module = "matchplay._native")]
pub struct Event {
    event: league::Event,
    limits: Limits,
}

#[pymethods]
impl Event {
    #[new]
    fn new(py: Python, entries: EntryList, reading: &str, rules: Rules, limits: Limits) -> PyResult<Self> {
        let event = limits.run(py, |_| {
            let entries = entries.open(&keywords(reading)?)?;
            league::Event::new(&entries, &rules.open(Some(entries.teams()))?)
        })?;
        Ok(Self { event, limits })
    }

    fn notes(&self) -> Vec<String> {
        notes(self.event.notes())
    }

    fn draw(&self, py: Python, seed: u64) -> PyResult<Answer> {
        let question = RandomDraw::new(seed);
        let answer = self.limits.run(py, |control| question.ask(&self.event, control))?;
        Ok(Answer::new(answer, self.limits))
    }

    fn pairings(&self, py: Python, procedure: &str, samples: Option<u64>, seed: u64) -> PyResult<Answer> {
        let question = Pairings::new()
            .with_procedure(procedure.parse().map_err(exception)?)
            .with_samples(samples)
            .with_seed(seed);
        let answer = self.limits.run(py, |control| question.ask(&self.event, control))?;
        Ok(Answer::new(answer, self.limits))
    }
}
