//! Fixing a knockout: finding a bracket that a given team wins.

mod king;

pub use king::{King, king};
