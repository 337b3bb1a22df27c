//! Exact solvers for games that are won by matchings, with proofs that an independent checker accepts.
//!
//! # From a file to a proof and a picture
//!
//! Data goes one way: a file is [`read`] into a named instance, which you [`ask`] a question. The answer can be saved
//! as JSON, verified later, and shown by [`show`].
//!
//! ```
//! use matchplay::Control;
//! use matchplay::ask::{Answer, Fix, Question, Saved, Verify};
//! use matchplay::league::{League, Rules};
//! use matchplay::read::{self, Options, Source};
//! use matchplay::show::{Canvas, Show};
//!
//! # let folder = tempfile::tempdir()?;
//! # std::env::set_current_dir(&folder)?;
//! std::fs::write("cup.csv", "\
//! winner,loser
//! Ash,Beech
//! Ash,Cedar
//! Beech,Cedar
//! Beech,Deal
//! Cedar,Deal
//! Deal,Ash
//! ")?;
//!
//! // Read, and choose the field and the seeds.
//! let results = read::results(Source::open("cup.csv")?, &Options::new())?;
//! let league = League::new(&results, &Rules::new().with_seeds(["Ash", "Beech"]))?;
//!
//! // Solve.
//! let answer = Fix::new("Beech").with_certificate(true).ask(&league, &Control::new())?;
//! let bracket = answer.bracket().expect("Deal beats Ash, and Beech beats the rest");
//! assert_eq!(&league.teams()[bracket.champion()], "Beech");
//!
//! // Save, as the command would.
//! std::fs::write("answer.json", answer.to_json()?)?;
//!
//! // Verify, from the two files alone.
//! let saved = Saved::read(Source::open("answer.json")?)?;
//! let rulings = Verify::new().check(Source::open("cup.csv")?, &saved)?;
//! assert!(rulings[0].is_accepted());
//! assert_eq!(rulings[0].question(), ["read as a match list", r#"seeds: "Ash", "Beech""#]);
//!
//! // Draw.
//! let picture = answer.picture().expect("a bracket has a picture");
//! std::fs::write("bracket.svg", picture.render(&Canvas::svg())?)?;
//! # assert!(std::fs::read_to_string("bracket.svg")?.contains("A bracket that Beech would win"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Boards and graphs go the same way, from a file or from memory:
//!
//! ```
//! use matchplay::Control;
//! use matchplay::ask::{Answer, Question, Starts, Verify};
//! use matchplay::read::{self, Options, Source};
//! use matchplay::show::{Canvas, Show};
//!
//! let board = read::instance(Source::new("yard.txt", ".##\n...\n#.#\n")?, &Options::new())?;
//! let answer = Starts::new().with_certificate(true).ask(&board, &Control::new())?;
//! let starts: Vec<_> = answer.starts().filter_map(|start| board.name(start)).collect();
//! assert_eq!(starts, ["2,3", "3,2"]);
//!
//! let rulings = Verify::new().check(&board, &answer.to_json()?.into())?;
//! assert!(rulings[0].is_accepted());
//!
//! let svg = answer.picture().unwrap().render(&Canvas::svg().with_dominoes(true))?;
//! assert!(svg.starts_with(b"<svg"));
//! # Ok::<(), matchplay::Failure>(())
//! ```
//!
//! # The solvers alone
//!
//! Below the names are [`geography`], [`matching`], [`knockout`] and [`odds`], which work on indices, and the checkers
//! in [`proof`]. They fail with an [`Error`], and everything above them with a [`Failure`].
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
//! depends on its size. Nothing here writes a file or prints.
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `read` | Yes | The [`read`] module |
//! | `show` | Yes | The [`show`] module |
//! | `png` | No | PNG images, as boards to read and as pictures |
//! | `workbook` | No | `.xlsx`, `.xls` and `.ods`, wherever a table is read |
//! | `petgraph` | No | `Graph::from_petgraph` |

// Some of what lies below `read` and `show` serves only them.
#![cfg_attr(not(all(feature = "read", feature = "show")), allow(dead_code, unused_imports))]

mod failure;
mod instance;
mod message;
mod reading;

pub mod ask;
pub mod generate;
pub mod league;
#[cfg(feature = "read")]
pub mod read;
#[cfg(feature = "show")]
pub mod show;
#[cfg(all(feature = "read", feature = "show"))]
#[doc(hidden)]
pub mod unstable;

#[doc(inline)]
pub use matchplay_core::{
    Arena, Board, Bracket, Breach, Cell, Chances, Control, Draw, Error, Graph, MAX_EDGES, MAX_TEAMS, MAX_VERTICES,
    Match, Pattern, Progress, Result, Seeding, Tournament, VectorLevel, geography, knockout, matching, odds, proof,
};

pub use self::failure::{Failure, FailureKind};
pub use self::instance::{Instance, Matrix, Moves, Place};
pub use self::message::{Message, Setting, printable};
