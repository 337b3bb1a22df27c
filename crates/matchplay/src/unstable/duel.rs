//! A person against perfect play, whatever shows it.

use std::collections::VecDeque;

use matchplay_core::Control;
use matchplay_core::geography::{IllegalMove, Player};

use crate::ask::Game;
use crate::failure::Result;
use crate::instance::{Place, neighbours};
use crate::show::text::geography::mistake_lines;

/// How many winning moves a hint names.
const MOST_NAMED: usize = 6;

/// Between calls it is the person's turn, or the game is over.
pub struct Duel {
    /// The position.
    pub game: Game,
    /// The side that the person plays.
    pub human: Player,
}

impl Duel {
    /// The computer moves at once, if it is its turn.
    pub fn new(game: Game, human: Player) -> Self {
        let mut duel = Self { game, human };
        duel.reply();
        duel
    }

    fn reply(&mut self) {
        if self.game.to_move() != self.human
            && let Some(place) = self.game.best_move()
        {
            let played = self.game.play(place);
            debug_assert!(played.is_ok(), "a best move is legal");
        }
    }

    /// What a place is called.
    pub fn name(&self, place: Place) -> String {
        self.game.instance().name(place).unwrap_or_default()
    }

    /// Makes the person's move, and the reply.
    pub fn play(&mut self, place: Place) -> Result<(), IllegalMove> {
        self.game.play(place)?;
        self.reply();
        Ok(())
    }

    /// Takes back the person's last move and the reply, and says so.
    pub fn undo(&mut self) -> &'static str {
        let count = if self.game.to_move() == self.human { 2 } else { 1 };
        if self.game.moves().len() < count {
            return "There is no move of yours to undo.";
        }
        for _ in 0..count {
            self.game.undo();
        }
        "Your last move is undone."
    }

    /// The winning moves, and a sentence on them.
    pub fn hint(&mut self) -> Result<(Vec<Place>, String)> {
        let wins = self.game.winning_moves(&Control::new())?;
        let names: Vec<String> = wins.iter().take(MOST_NAMED).map(|&place| self.name(place)).collect();
        let sentence = match wins.len() {
            0 => "No move wins against perfect play.".into(),
            1..=MOST_NAMED => format!("Winning: {}", names.join("  ")),
            _ => format!("Winning: {}  …", names.join("  ")),
        };
        Ok((wins, sentence))
    }

    /// Whose the pairing of [`Game::partner`] is, and how it wins.
    pub fn pairing(&self) -> String {
        let Some(best) = self.game.best_move() else {
            return "No move is left.".into();
        };
        if self.game.winner() != self.human {
            return "The computer wins by answering each of your moves with its partner.".into();
        }
        let verb = if self.game.token().is_some() {
            "Go to"
        } else {
            "Start at"
        };
        format!(
            "{verb} {}, and then answer each move with its partner.",
            self.name(best)
        )
    }

    /// The first pairs that a game can reach in which the winner follows the pairing, each with the loser's move
    /// before the answer. There are at most `most`.
    pub fn nearest_pairs(&self, most: usize) -> Vec<[Place; 2]> {
        let game = &self.game;
        let mut moves: VecDeque<Place> = match game.best_move() {
            Some(best) if game.winner() == self.human => neighbours(game.instance(), best).into(),
            _ => game.legal_moves().collect(),
        };
        let mut pairs: Vec<[Place; 2]> = Vec::new();
        while pairs.len() < most
            && let Some(place) = moves.pop_front()
        {
            let is_new = !game.is_visited(place) && !pairs.as_flattened().contains(&place);
            if is_new && let Some(answer) = game.partner(place).filter(|&answer| !game.is_visited(answer)) {
                pairs.push([place, answer]);
                moves.extend(neighbours(game.instance(), answer));
            }
        }
        pairs
    }

    /// Where the token is, and what comes next.
    pub fn prompt(&self) -> String {
        let is_over = self.game.is_over();
        if is_over && self.game.winner() == self.human {
            return "The computer cannot move: you win.".into();
        }
        match self.game.token().map(|place| self.name(place)) {
            Some(token) if is_over => format!("The computer went to {token}, and you cannot move: it wins."),
            Some(token) => format!("The computer went to {token}. Your move."),
            None if is_over => "There is nowhere to put the token: the computer wins.".into(),
            None => "Put the token down.".into(),
        }
    }

    /// A line for each move that threw away a win, or one to say that none did.
    pub fn review(&self) -> Vec<String> {
        let lines: Vec<String> = mistake_lines(&self.game).collect();
        if lines.is_empty() {
            vec!["No move threw away a win.".into()]
        } else {
            lines
        }
    }
}
