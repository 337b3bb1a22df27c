//! Games that are listed twice, once as each of their teams sees them.

use std::cmp::Ordering;
use std::collections::HashMap;

use crate::league::Game;

/// What the two listings of a game share, once one is turned round.
#[derive(PartialEq, Eq, Hash)]
struct Key<'a> {
    teams: [usize; 2],
    result: Ordering,
    margin: u64,
    occasion: &'a str,
}

impl<'a> Key<'a> {
    fn of(game: &Game, occasion: &'a str) -> Self {
        Self {
            teams: game.teams,
            result: game.result,
            // Adding zero turns −0 into 0.
            margin: (game.margin + 0.0).to_bits(),
            occasion,
        }
    }
}

/// For each game of a list, whether it is the mirror image of an earlier one.
pub(super) struct Mirrors(Vec<bool>);

impl Mirrors {
    /// Two games that have different occasions, such as dates, are no such pair.
    pub fn among<'a>(games: &[Game], occasion_of: impl Fn(usize) -> &'a str) -> Self {
        let mut waiting: HashMap<Key, usize> = HashMap::new();
        let is_mirror = |(index, game): (usize, &Game)| {
            let earlier = waiting
                .entry(Key::of(&game.reversed(), occasion_of(index)))
                .or_default();
            if *earlier > 0 {
                *earlier -= 1;
                return true;
            }
            *waiting.entry(Key::of(game, occasion_of(index))).or_default() += 1;
            false
        };
        Self(games.iter().enumerate().map(is_mirror).collect())
    }

    pub fn count(&self) -> usize {
        self.0.iter().filter(|&&is_mirror| is_mirror).count()
    }

    /// Whether every game is listed twice.
    pub fn are_half(&self) -> bool {
        2 * self.count() == self.0.len()
    }

    pub fn drop_from(self, games: &mut Vec<Game>) {
        let mut is_mirror = self.0.into_iter();
        games.retain(|_| is_mirror.next() == Some(false));
    }
}
