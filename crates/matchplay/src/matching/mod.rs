//! Maximum-cardinality matchings and their structure.

mod board;
mod decomposition;

pub use decomposition::{Class, Decomposition, decompose};
