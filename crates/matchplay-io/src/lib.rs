//! The file formats of matchplay: inputs, saved answers, contest problems and generated instances.
//!
//! This crate serves the `matchplay` command and the Python package. Its API may change in any release; the stable
//! Rust API is the `matchplay` crate.

pub mod answer;
pub mod arena;
mod board;
mod decode;
mod error;
pub mod generate;
pub mod graph;
pub mod judge;
mod labels;
pub mod league;
pub mod moves;
pub mod odds;
pub mod output;
mod source;
mod table;
mod text;
mod uva;

pub use error::{Error, Result, printable};
pub use labels::{Labelled, Vertex};
pub use source::{Source, only};
pub use text::Text;
