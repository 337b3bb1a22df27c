//! Exact solvers for games that are won by matchings, with proofs that an independent checker accepts.
//!
//! ```
//! use matchplay::{Board, Cell, Control, geography};
//!
//! let board = Board::from_rows([
//!     ".##",
//!     "...",
//!     "#.#",
//! ])?;
//! let solution = geography::solve(&board, &Control::new())?;
//! assert_eq!(solution.winning_starts().collect::<Vec<_>>(), [Cell::new(1, 2), Cell::new(2, 1)]);
//! assert!(solution.certificate()?.verify().is_ok());
//! # Ok::<(), matchplay::Error>(())
//! ```
//!
//! Every index is 0-based. Parallel work runs on the current [rayon](https://docs.rs/rayon) pool, and no result
//! depends on its size. Nothing here reads a file or writes to a terminal.

mod bits;
mod control;
mod error;
mod graph;
mod lanes;
mod memory;
mod tournament;

pub mod geography;
pub mod knockout;
pub mod matching;
pub mod odds;
pub mod proof;

pub use control::{Control, Progress, VectorLevel};
pub use error::{Error, Result};
pub use graph::{Arena, Board, Cell, Graph, MAX_EDGES, MAX_VERTICES, Pattern};
pub use tournament::{Bracket, Breach, Chances, Draw, MAX_TEAMS, Match, Seeding, Tournament};
