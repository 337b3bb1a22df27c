//! Answers for people to look at.
//!
//! This crate serves the `matchplay` command and the Python package. Its API may change in any release; the stable
//! Rust API is the `matchplay` crate.

pub mod palette;
pub mod picture;
pub mod report;
pub mod text;
