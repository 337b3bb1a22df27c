//! What one cell of a table says.

use crate::failure::{Result, bail};
use crate::read::text::is_whole;
use crate::reading::column_key;

/// What spreadsheets put into a cell whose formula failed.
const FAILED_FORMULAS: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"];

/// Names of a row or column that sums up the others, as [`column_key`] gives them.
const TOTALS: [&str; 6] = ["total", "totals", "grandtotal", "sum", "average", "mean"];
/// None of those takes more bytes, even with punctuation. This spares making the key of a long cell.
const LONGEST_TOTAL: usize = 19;

/// Such a line starts with `#`, but is no comment.
pub(super) fn starts_with_failed_formula(line: &str) -> bool {
    FAILED_FORMULAS.iter().any(|failure| line.starts_with(failure))
}

/// Refuses a name that is the error of a spreadsheet: all such cells would become one vertex or team.
pub(in crate::read) fn check_name(name: &str) -> Result<()> {
    if name.starts_with('#') && FAILED_FORMULAS.contains(&name) {
        bail!("expected a name, found the spreadsheet error {name}");
    }
    Ok(())
}

/// Whether a cell repeats a heading, as where two files were joined. One letter in another case is likelier a name.
#[inline]
pub(in crate::read) fn repeats(cell: &str, heading: &str) -> bool {
    if cell.len() > 1 {
        cell.eq_ignore_ascii_case(heading)
    } else {
        cell == heading
    }
}

/// Whether a row or column of this name sums up the others.
pub(in crate::read) fn is_total(name: &str) -> bool {
    name.len() <= LONGEST_TOTAL && TOTALS.contains(&column_key(name).as_str())
}

/// A finite number, with a decimal point or a decimal comma, and perhaps a typographic minus.
pub(in crate::read) fn number(cell: &str) -> Option<f64> {
    let value: f64 = match cell.parse() {
        Ok(value) => value,
        Err(_) => cell.replacen(',', ".", 1).replacen('−', "-", 1).parse().ok()?,
    };
    value.is_finite().then_some(value)
}

/// The digits of a whole number that is written as a float, such as `2.0`. A data frame does so in a column with gaps.
pub(in crate::read) fn whole_float(cell: &str) -> Option<&str> {
    let (digits, decimals) = cell.split_once('.')?;
    (is_whole(digits) && !decimals.is_empty() && decimals.bytes().all(|digit| digit == b'0')).then_some(digits)
}

/// Whether a cell holds something other than a number.
pub(in crate::read) fn is_word(cell: &str) -> bool {
    !cell.is_empty() && number(cell).is_none()
}
