//! The command, run as a user runs it.

mod boards;
mod judge;
mod tool;
