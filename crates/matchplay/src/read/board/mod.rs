//! Readers for boards.

mod cells;
mod header;
pub(super) mod look;
pub(super) mod marks;
pub(super) mod movingai;
mod named;
#[cfg(feature = "png")]
pub(super) mod png;
mod rows;
mod spaces;
