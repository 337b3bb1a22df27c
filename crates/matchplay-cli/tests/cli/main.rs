//! The command, run as a user runs it.

mod boards;
mod events;
mod forms;
mod graphs;
mod judge;
mod knockout;
#[cfg(target_os = "linux")]
mod limits;
mod odds;
mod outputs;
mod pictures;
mod readings;
mod saved;
#[cfg(target_os = "linux")]
mod stops;
mod structure;
mod tool;
mod verify;
