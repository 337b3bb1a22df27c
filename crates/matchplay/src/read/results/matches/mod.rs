//! Match lists: a winner and a loser, or two teams and how their match ended.
//!
//! 1. The header, or the user, says which columns hold what ([`header`], [`names`], [`layout`]).
//! 2. A first pass shows how the results are written ([`survey`]).
//! 3. Each row gives a match, a bye, or nothing yet ([`list`], [`outcome`], [`verdict`]).
//! 4. Where each team of a match has a row, two rows make one match ([`mirror`](super::mirror), [`halves`]).

mod doubts;
mod halves;
mod header;
mod layout;
mod list;
mod names;
mod outcome;
mod sided;
mod survey;
mod verdict;

pub(super) use self::halves::Halves;
pub(super) use self::header::find;
pub(super) use self::list::read;
