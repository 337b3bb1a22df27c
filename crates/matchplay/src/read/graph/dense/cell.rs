//! What one cell of a dense matrix says.

use crate::read::table;

/// A table of distances has infinity where there is no edge.
const NO_ENTRY: [&str; 12] = [
    "", "-", ".", "false", "n", "no", "na", "n/a", "nan", "inf", "infinity", "∞",
];
const ENTRY: [&str; 6] = ["x", "*", "✓", "true", "y", "yes"];

/// Its number, where a mark is 1 or 0. `None` if it can be no cell of a matrix.
#[inline]
pub(super) fn value(cell: &str) -> Option<f64> {
    let is_among = |marks: &[&str]| marks.iter().any(|mark| cell.eq_ignore_ascii_case(mark));
    match cell {
        "0" => Some(0.0),
        "1" => Some(1.0),
        _ if is_among(&NO_ENTRY) => Some(0.0),
        _ if is_among(&ENTRY) => Some(1.0),
        _ => table::number(cell),
    }
}

/// Whether it can only be a label.
pub(super) fn is_label(cell: &str) -> bool {
    value(cell).is_none()
}
