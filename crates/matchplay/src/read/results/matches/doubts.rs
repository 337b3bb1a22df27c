//! The rows of a match list that its user should hear of: those that are skipped, or read as a draw in doubt.

use crate::message::quoted;
use crate::read::account::Account;

#[derive(Default)]
pub(super) struct Doubts {
    pub captions: Tally,
    pub scheduled: Tally,
    pub unscored: Tally,
    pub without_winner: Tally,
    pub draws: Tally,
}

/// Rows of one kind.
#[derive(Default)]
pub(super) struct Tally {
    count: usize,
    /// The line of the first, and what marks it, in quotes.
    pub first: Option<(usize, String)>,
}

impl Tally {
    pub fn add(&mut self, line: usize, mark: &str) {
        self.count += 1;
        self.first.get_or_insert_with(|| (line, quoted(mark)));
    }
}

impl Doubts {
    pub fn note(&self, account: &mut Account) {
        for (tally, fact) in [
            (&self.captions, "is skipped as a caption"),
            (
                &self.scheduled,
                "is read as a time, of a match that is not yet played; a score needs a dash",
            ),
            (
                &self.unscored,
                "has no score as the others do, and is skipped as not yet played",
            ),
            (
                &self.without_winner,
                "is skipped, as a walkover or retirement whose winner no column names",
            ),
            (
                &self.draws,
                "is read as a draw, though its row may mean that one of them won",
            ),
        ] {
            match (&tally.first, tally.count) {
                (None, _) => {}
                (Some((line, mark)), 1) => account.note(format!("line {line}: {mark} {fact}")),
                (Some((line, mark)), count) => {
                    account.note(format!("line {line}: {mark} {fact} (and {} more like it)", count - 1))
                }
            }
        }
    }
}
