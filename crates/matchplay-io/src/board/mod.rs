//! Readers for boards.

pub(crate) mod marks;
pub(crate) mod movingai;
pub(crate) mod png;
mod rows;

pub(crate) use rows::check_size;
