//! Match lists: a winner and a loser, or two teams and how their match ended.
//!
//! 1. The header, or the user, says which columns hold what ([`layout`], [`names`]).
//! 2. A first pass shows how the results are written ([`survey`]).
//! 3. Each row gives a match, a bye, or nothing yet ([`list`], [`outcome`]).
//! 4. Where each team of a match has a row, two rows make one match ([`mirror`], [`halves`]).

mod halves;
mod layout;
mod list;
mod mirror;
mod names;
mod outcome;
mod survey;

pub(super) use self::halves::Halves;
pub(super) use self::layout::Layout;
pub(super) use self::list::read;
