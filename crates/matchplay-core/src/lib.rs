//! The nouns, solvers and checkers of matchplay. Nothing here knows a name, a file or a terminal.
//!
//! Depend on the `matchplay` crate, which re-exports all that is stable here. The examples use its paths.

mod bits;
mod control;
mod draws;
mod error;
mod graph;
mod lanes;
mod matcher;
mod memory;
#[cfg(test)]
mod seeded;
mod tournament;

pub mod bulk;
pub mod events;
pub mod exhaustive;
pub mod geography;
pub mod knockout;
pub mod matching;
pub mod odds;
pub mod proof;

pub use control::{Control, Progress, VectorLevel, watched};
pub use error::{Error, Result};
pub use graph::{Arena, Board, Cell, Graph, MAX_EDGES, MAX_VERTICES, Pattern};
pub use tournament::{Bracket, Breach, Chances, Draw, MAX_TEAMS, Match, Seeding, Tournament};
