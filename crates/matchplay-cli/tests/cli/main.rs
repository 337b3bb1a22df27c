//! The command, run as a user runs it.

mod boards;
mod graphs;
mod judge;
mod knockout;
mod odds;
mod pictures;
mod tool;
