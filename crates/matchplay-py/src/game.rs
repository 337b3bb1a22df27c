//! A game in progress.

use matchplay::{Board, Graph, geography};
use matchplay_io::answer::geography::name;
use matchplay_io::arena::Instance;
use numpy::IntoPyArray;
use pyo3::prelude::*;

use crate::arena::{Arena, Numbered, Numbers};
use crate::run::Limits;

enum Either {
    Board(Board, geography::Game<Board>),
    Graph(matchplay_io::graph::NamedGraph, geography::Game<Graph>),
}

macro_rules! with_game {
    ($either:expr, $input:ident, $game:ident => $body:expr) => {
        match $either {
            Either::Board($input, $game) => $body,
            Either::Graph($input, $game) => $body,
        }
    };
}

#[pyclass(module = "matchplay._native")]
pub struct Game(Either);

#[pymethods]
impl Game {
    #[new]
    fn new(py: Python, arena: &Arena) -> PyResult<Self> {
        Limits::default().run(py, |control| {
            Ok(Self(match arena.instance.clone() {
                Instance::Board(board) => Either::Board(board.clone(), geography::Game::new(board, control)?),
                Instance::Graph(graph) => Either::Graph(graph.clone(), geography::Game::new(graph.graph, control)?),
            }))
        })
    }

    /// Makes a move, or returns why it is illegal.
    fn play(&mut self, py: Python, vertex: i64) -> Option<String> {
        py.detach(|| with_game!(&mut self.0, input, game => game.play(input.numbered(vertex)).err().map(|reason| reason.to_string())))
    }

    fn undo(&mut self, py: Python) -> Option<i64> {
        py.detach(|| with_game!(&mut self.0, input, game => game.undo().map(|vertex| input.number(vertex))))
    }

    /// Who is to move, who wins, and a best move.
    fn outlook(&self) -> (&'static str, &'static str, Option<i64>) {
        with_game!(&self.0, input, game => (name(game.to_move()), name(game.winner()), game.best_move().map(|vertex| input.number(vertex))))
    }

    /// The winning moves, or else all legal ones.
    fn choices<'py>(&mut self, py: Python<'py>, winning: bool) -> PyResult<Numbers<'py>> {
        let numbers = Limits::default().run(py, |control| {
            with_game!(&mut self.0, input, game => {
                let moves = if winning { game.winning_moves(control)? } else { game.legal_moves().collect() };
                Ok(moves.into_iter().map(|vertex| input.number(vertex)).collect::<Vec<_>>())
            })
        })?;
        Ok(numbers.into_pyarray(py))
    }

    /// Each mistake's index and player, and a better move.
    fn mistakes(&self) -> Vec<(usize, &'static str, i64)> {
        with_game!(&self.0, input, game => game.mistakes().iter().map(|slip| (slip.index, name(slip.player), input.number(slip.better))).collect())
    }
}
