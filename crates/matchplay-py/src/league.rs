//! Results from files or from records, leagues, and the questions about them.

use matchplay::ask::{Best, Count, CountPart, Fix, Merge, Odds, Question, Upsets, Winners};
use matchplay::league::{self, Played, Record};
use matchplay::odds::Goal;
use matchplay::read::{self, Options};
use matchplay::show::Show;
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use crate::convert::{File, described, exception, keywords, notes, pass_on};
use crate::knockout::Answer;
use crate::rules::{List, Rules};
use crate::run::Limits;

#[pyclass(frozen, module = "matchplay._native")]
pub struct Results(pub league::Results);

/// A match as a tuple. One that is not yet played has `None` for its scores.
#[derive(FromPyObject)]
enum Match {
    Won(String, String),
    Scored(String, String, Option<(f64, f64)>),
}

impl From<Match> for Record {
    fn from(game: Match) -> Self {
        match game {
            Match::Won(winner, loser) => Self::win(winner, loser),
            Match::Scored(home, away, Some((own, other))) => Self::score(home, away, own, other),
            Match::Scored(home, away, None) => Self::unplayed(home, away),
        }
    }
}

#[pymethods]
impl Results {
    #[staticmethod]
    fn read(py: Python, file: File, options: &str, limits: Limits) -> PyResult<Self> {
        limits.run(py, |_| read::results(file.open()?, &keywords(options)?).map(Self))
    }

    #[staticmethod]
    fn from_matches(py: Python, matches: Vec<Match>) -> PyResult<Self> {
        let results = py.detach(|| league::Results::from_matches(matches.into_iter().map(Record::from)));
        results.map(Self).map_err(exception)
    }

    #[staticmethod]
    fn from_ratings(py: Python, ratings: Vec<(String, f64)>) -> PyResult<Self> {
        py.detach(|| league::Results::from_ratings(ratings))
            .map(Self)
            .map_err(exception)
    }

    /// A square array, with NaN where a chance is not known.
    #[staticmethod]
    fn from_chances(py: Python, names: Vec<String>, chances: PyReadonlyArray2<f64>) -> PyResult<Self> {
        let chances = chances.as_array();
        let known = |a, b| chances.get([a, b]).copied().filter(|chance| !chance.is_nan());
        py.detach(|| league::Results::from_chances(names, known))
            .map(Self)
            .map_err(exception)
    }

    fn notes(&self) -> Vec<String> {
        notes(self.0.notes())
    }

    fn reading(&self) -> Option<String> {
        described(self.0.reading())
    }
}

/// The matches of a draw so far.
#[derive(FromPyObject)]
enum PlayedList {
    Results(Py<Results>),
    File(File),
}

/// A league, and the `seed` and the limits with which it is asked.
#[pyclass(frozen, module = "matchplay._native")]
pub struct League {
    league: league::League,
    seed: u64,
    limits: Limits,
}

impl League {
    fn ask<Q>(&self, py: Python, question: Q) -> PyResult<Answer>
    where
        Q: Question<Subject = league::League, Answer: Show + 'static>,
    {
        let forecast = self
            .limits
            .run(py, |control| Ok(question.forecast(&self.league, control)))?;
        pass_on(py, forecast.as_slice())?;
        let answer = self.limits.run(py, |control| question.ask(&self.league, control))?;
        Ok(Answer::new(answer, self.limits))
    }
}

#[pymethods]
impl League {
    #[new]
    fn new(py: Python, results: &Results, rules: Rules, seed: u64, limits: Limits) -> PyResult<Self> {
        let results = &results.0;
        let league = limits.run(py, |_| {
            league::League::new(results, &rules.open(Some(results.teams()))?)
        })?;
        Ok(Self { league, seed, limits })
    }

    fn notes(&self) -> Vec<String> {
        notes(self.league.notes())
    }

    fn notes_on_scale(&self, scale: Option<f64>) -> Vec<String> {
        notes(self.league.note_on_scale(scale).as_slice())
    }

    fn fix(&self, py: Python, team: String, certificate: bool) -> PyResult<Answer> {
        self.ask(py, Fix::new(team).with_seed(self.seed).with_certificate(certificate))
    }

    fn winners(&self, py: Python, certificate: bool) -> PyResult<Answer> {
        self.ask(py, Winners::new().with_seed(self.seed).with_certificate(certificate))
    }

    fn count(&self, py: Python, samples: Option<u64>) -> PyResult<Answer> {
        self.ask(py, Count::new().with_seed(self.seed).with_samples(samples))
    }

    fn count_part(&self, py: Python, index: usize, parts: usize) -> PyResult<Answer> {
        self.ask(py, CountPart::new(index, parts))
    }

    fn merge(&self, py: Python, parts: Vec<String>) -> PyResult<Answer> {
        self.ask(py, Merge::new(parts))
    }

    fn odds(
        &self,
        py: Python,
        draw: Option<List>,
        played: Option<PlayedList>,
        scale: Option<f64>,
        samples: Option<u64>,
        exact: bool,
    ) -> PyResult<Answer> {
        let mut question = Odds::new()
            .with_seed(self.seed)
            .with_scale(scale)
            .with_samples(samples)
            .with_exact(exact);
        if let Some(draw) = draw {
            let draw = draw.open("draw", Some(self.league.teams()));
            question = question.with_draw(draw.map_err(exception)?);
        }
        if let Some(played) = played {
            let played = match played {
                PlayedList::Results(results) => Ok(Played::from(results.get().0.clone())),
                PlayedList::File(file) => file.open().and_then(|source| read::played(source, &Options::new())),
            };
            let played = played.map_err(exception)?;
            pass_on(py, played.notes())?;
            question = question.with_played(played);
        }
        self.ask(py, question)
    }

    fn upsets(&self, py: Python, team: Option<String>, draw: Option<List>, certificate: bool) -> PyResult<Answer> {
        let mut question = Upsets::new().with_certificate(certificate);
        if let Some(team) = team {
            question = question.with_team(team);
        }
        if let Some(draw) = draw {
            let draw = draw.open("draw", Some(self.league.teams()));
            question = question.with_draw(draw.map_err(exception)?);
        }
        self.ask(py, question)
    }

    fn best(&self, py: Python, team: String, worst: bool, scale: Option<f64>) -> PyResult<Answer> {
        let goal = if worst { Goal::Worst } else { Goal::Best };
        self.ask(
            py,
            Best::new(team).with_seed(self.seed).with_goal(goal).with_scale(scale),
        )
    }
}
