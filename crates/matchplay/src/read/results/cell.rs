//! What a cell says about a match: nothing yet, two scores, or a result or chance.

use crate::read::table;
use crate::read::text::is_digit;
use crate::reading::column_key;

/// What stands for no result, as [`column_key`] gives it. The key of a dash, or of any other punctuation, is empty.
const BLANKS: [&str; 12] = ["", "na", "nan", "null", "none", "x", "v", "vs", "p", "pp", "tbd", "tba"];

/// What says that a match did not take place, or has not yet.
const CALLED_OFF: [&str; 14] = [
    "postponed",
    "postp",
    "ppd",
    "cancelled",
    "canceled",
    "canc",
    "scheduled",
    "upcoming",
    "notplayed",
    "notstarted",
    "unplayed",
    "noresult",
    "nr",
    "nocontest",
];

/// Whether a cell says that there is no result.
pub(super) fn is_blank(cell: &str) -> bool {
    !cell.contains(is_digit) && (BLANKS.contains(&column_key(cell).as_str()) || is_called_off(cell))
}

/// What says that a match does not count, whatever its score.
const ANNULLED: [&str; 4] = ["abandoned", "suspended", "void", "annulled"];

pub(super) fn is_called_off(cell: &str) -> bool {
    CALLED_OFF.contains(&column_key(cell).trim_start_matches("match")) || is_annulled(cell)
}

pub(super) fn is_annulled(cell: &str) -> bool {
    let key = column_key(cell);
    key == "abd"
        || ANNULLED
            .iter()
            .any(|word| key.trim_start_matches("match").starts_with(word))
}

/// Whether a cell is a word for a draw, perhaps with more after it.
pub(super) fn is_draw(cell: &str) -> bool {
    let mut words = cell.split(' ').skip_while(|word| word.eq_ignore_ascii_case("match"));
    words
        .next()
        .is_some_and(|word| word.starts_with(char::is_alphabetic) && chance(word) == Some(0.5))
}

/// A footer or a subheading has only one cell with words in it.
pub(super) fn is_caption(cells: &[&str]) -> bool {
    cells.iter().filter(|cell| cell.contains(char::is_alphanumeric)).count() <= 1
}

/// The first score less the second in "2-1", "2:1" or "½–½".
pub(super) fn joined_margin(cell: &str) -> Option<f64> {
    let (first, second) = cell.split_once(['-', '–', '—', ':'])?;
    // The dash in "1e-3" is the sign of an exponent.
    if first.ends_with(['e', 'E']) {
        return None;
    }
    margin(first, second)
}

/// One score less another.
pub(super) fn margin(first: &str, second: &str) -> Option<f64> {
    Some(score(first)? - score(second)?).filter(|margin| margin.is_finite())
}

/// A number of goals or points, with halves as chess has them.
pub(super) fn score(text: &str) -> Option<f64> {
    let text = text.trim();
    match text.strip_suffix('½') {
        _ if text == "1/2" => Some(0.5),
        Some("") => Some(0.5),
        Some(whole) => Some(f64::from(whole.trim().parse::<u32>().ok()?) + 0.5),
        None => table::number(text),
    }
}

/// A number, a percentage, or a word for a result, where a win is 1. It may lie outside 0 to 1.
pub(super) fn chance(cell: &str) -> Option<f64> {
    if let Some(number) = table::number(cell) {
        return Some(number);
    }
    if let Some(percentage) = cell.strip_suffix('%') {
        return Some(table::number(percentage.trim())? / 100.0);
    }
    match cell.to_lowercase().as_str() {
        "w" | "win" | "won" | "true" | "+" => Some(1.0),
        "l" | "loss" | "lost" | "lose" | "false" => Some(0.0),
        "d" | "draw" | "drew" | "drawn" | "t" | "tie" | "tied" | "=" | "½" | "1/2" => Some(0.5),
        _ => None,
    }
}
