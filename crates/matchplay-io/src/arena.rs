//! Detects the format of a board, and reads it.

use matchplay::Board;

use crate::board::{marks, movingai, png};
use crate::{Result, Source};

/// The formats of boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Format {
    /// Rows of `.` and `#`.
    Board,
    /// Moving AI.
    Map,
    /// An image.
    Png,
}

/// Reads a board in the given format, or in the one that its content suggests.
pub fn read(source: Source, format: Option<Format>) -> Result<Board> {
    if format.map_or(png::detect(&source.bytes), |format| format == Format::Png) {
        return png::read(&source.bytes).map_err(|error| error.in_file(&source.name));
    }
    let text = source.into_text()?;
    let is_map = format.map_or_else(|| movingai::detect(&text), |format| format == Format::Map);
    text.parse(if is_map { movingai::read } else { marks::read })
}
