//! A game against perfect play. It is replayed from the person's moves, to which the replies are always the same.

use matchplay::ask::Game;
use matchplay::geography::Player;
use matchplay::unstable::Duel;
use matchplay::{Control, Instance, Place};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::figure::{number_of, place_of};
use crate::sentence::{Result, shown};

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Play {
    /// Whether the person puts the token down.
    is_placer: bool,
    /// Each place that the person has chosen. Those that were no legal move are passed over.
    choices: Vec<usize>,
    wants_hint: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Position {
    token: Option<usize>,
    is_over: bool,
    /// The index of the last choice that was a move. To undo it, the page drops the choices from there on.
    last_move: Option<usize>,
    /// The moves that threw away a win.
    review: Vec<String>,
}

pub struct Replay {
    pub duel: Duel,
    pub position: Position,
    /// Why the last choice was no move, and the hint, as far as there are any.
    pub remarks: Vec<String>,
    pub hinted: Vec<Place>,
}

impl Play {
    pub fn replay(&self, instance: &Instance, control: &Control) -> Result<Replay> {
        let human = if self.is_placer { Player::Placer } else { Player::Mover };
        let mut duel = Duel::new(Game::new(instance, control)?, human);
        let mut last_move = None;
        let mut refusal = None;
        for (index, &choice) in self.choices.iter().enumerate() {
            control.check()?;
            refusal = duel.play(place_of(instance, choice)).err();
            if refusal.is_none() {
                last_move = Some(index);
            }
        }
        let is_over = duel.game.is_over();
        let refusal = refusal.filter(|_| !is_over);
        let mut remarks = Vec::from_iter(refusal.map(|reason| format!("You cannot go there: {reason}.")));
        let mut hinted = Vec::new();
        if self.wants_hint && !is_over {
            let (moves, sentence) = duel.hint()?;
            hinted = moves;
            remarks.push(shown(sentence));
        }
        let position = Position {
            token: duel.game.token().map(|place| number_of(instance, place)),
            is_over,
            last_move,
            review: duel.review(),
        };
        Ok(Replay {
            duel,
            position,
            remarks,
            hinted,
        })
    }
}
