//! Lists that have a row for each team of a match, with its opponent: the second row of a match is dropped.

use std::cmp::Ordering;
use std::collections::HashMap;

use crate::league::Game;
use crate::message::counted;
use crate::read::account::Account;

/// What the two rows of a match share, once one is turned round.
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

/// Each game has an `occasion`: its id or date, or nothing. Without those, a mirror image may be a return match, so
/// only a list in which every row has one is of this kind.
pub(super) fn drop_second_rows(games: &mut Vec<Game>, occasions: &[String], account: &mut Account) -> bool {
    let mut waiting: HashMap<Key, usize> = HashMap::new();
    let mut is_second = Vec::new();
    for (game, occasion) in games.iter().zip(occasions) {
        let mirrors = waiting.entry(Key::of(&game.reversed(), occasion)).or_default();
        is_second.push(*mirrors > 0);
        if *mirrors > 0 {
            *mirrors -= 1;
        } else {
            *waiting.entry(Key::of(game, occasion)).or_default() += 1;
        }
    }
    let seconds = is_second.iter().filter(|&&is_second| is_second).count();
    let matches = counted(seconds, "match has", "matches have");
    if seconds == 0 {
        return false;
    }
    if 2 * seconds < games.len() && occasions.iter().all(String::is_empty) {
        account.note(format!(
            "{matches} a mirror image in another row, and both count; a column of dates would show whether they are one"
        ));
        return false;
    }
    account.detail(format!("{matches} a row for each team, and only one counts"));
    let mut is_second = is_second.into_iter();
    games.retain(|_| is_second.next() == Some(false));
    true
}
