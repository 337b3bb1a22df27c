//! Readers for boards.

mod header;
mod legend;
pub(super) mod marks;
pub(super) mod movingai;
#[cfg(feature = "png")]
pub(super) mod png;
mod rows;
