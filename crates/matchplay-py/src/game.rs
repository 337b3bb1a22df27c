//! A game in progress.

use matchplay::ask;
use matchplay::unstable::player_name;
use numpy::IntoPyArray;
use pyo3::prelude::*;

use crate::arena::{Arena, Numbering};
use crate::convert::Numbers;
use crate::run::Limits;

/// The package lets only one thread use it at a time.
#[pyclass(module = "matchplay._native")]
pub struct Game {
    game: ask::Game,
    numbering: Numbering,
    /// That of its arena.
    size: usize,
}

#[pymethods]
impl Game {
    #[new]
    fn new(py: Python, arena: &Arena, limits: Limits) -> PyResult<Self> {
        Ok(Self {
            game: limits.run_sized(py, arena.size(), |control| ask::Game::new(&arena.0, control))?,
            numbering: Numbering::of(&arena.0),
            size: arena.size(),
        })
    }

    /// Makes a move, or returns why it is illegal.
    fn play(&mut self, py: Python, vertex: i64) -> Option<String> {
        let played = py.detach(|| self.game.play(self.numbering.place(vertex)));
        played.err().map(|reason| reason.to_string())
    }

    fn undo(&mut self, py: Python) -> Option<i64> {
        py.detach(|| self.game.undo()).map(|place| self.numbering.number(place))
    }

    fn to_move(&self) -> &'static str {
        player_name(self.game.to_move())
    }

    fn winner(&self) -> &'static str {
        player_name(self.game.winner())
    }

    fn best_move(&self) -> Option<i64> {
        self.game.best_move().map(|place| self.numbering.number(place))
    }

    fn partner(&self, vertex: i64) -> Option<i64> {
        let partner = self.game.partner(self.numbering.place(vertex));
        partner.map(|place| self.numbering.number(place))
    }

    fn legal_moves<'py>(&self, py: Python<'py>) -> Numbers<'py> {
        py.detach(|| self.numbering.numbers(self.game.legal_moves()))
            .into_pyarray(py)
    }

    fn winning_moves<'py>(&mut self, py: Python<'py>, limits: Limits) -> PyResult<Numbers<'py>> {
        let moves = limits.run_sized(py, self.size, |control| self.game.winning_moves(control))?;
        Ok(self.numbering.numbers(moves).into_pyarray(py))
    }

    /// Each mistake's index and player, and a better move.
    fn mistakes(&self) -> Vec<(usize, &'static str, i64)> {
        let describe = |slip: ask::Mistake| (slip.index, player_name(slip.player), self.numbering.number(slip.better));
        self.game.mistakes().map(describe).collect()
    }
}
