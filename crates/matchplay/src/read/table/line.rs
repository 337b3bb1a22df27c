//! Which lines of a text are rows at all.

use super::cell::starts_with_failed_formula;
use crate::failure::{Result, bail};
use crate::read::text::{Line, is_filler};

/// The limit on the length of a row, which bounds the memory that its cells take.
pub(super) const MOST_BYTES: usize = 1 << 22;

/// Which lines are comments.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::read) enum Comments {
    None,
    /// Those that start with one of these marks.
    Marked(&'static [char]),
    /// The same, unless the mark starts a name in a row of several cells, as in a network of hashtags.
    UnlessTag(&'static [char]),
}

impl Comments {
    /// Whether a line is a comment, or a row without content.
    #[inline]
    pub fn skips(self, line: &str, separator: u8) -> bool {
        let starts_with_name = line.as_bytes().first().is_some_and(u8::is_ascii_alphanumeric);
        !starts_with_name && self.skips_trimmed(line.trim_start(), separator)
    }

    fn skips_trimmed(self, line: &str, separator: u8) -> bool {
        self.covers(line, separator) || line.chars().all(|mark| is_filler(mark) && mark != '"')
    }

    #[inline]
    fn covers(self, line: &str, separator: u8) -> bool {
        let is_marked = |marks: &[char]| line.starts_with(marks) && !starts_with_failed_formula(line);
        match self {
            Self::None => false,
            Self::Marked(marks) => is_marked(marks),
            Self::UnlessTag(marks) => {
                let has_cells = || line.trim_end().contains([char::from(separator), '\t']);
                is_marked(marks) && !(is_tag(line, marks) && has_cells())
            }
        }
    }
}

/// Whether a text starts with one of the `marks`, and goes on as a name does.
pub(in crate::read) fn is_tag(text: &str, marks: &[char]) -> bool {
    let name = text.strip_prefix(marks).unwrap_or("");
    name.starts_with(|mark: char| mark.is_alphanumeric() || mark == '_')
}

#[inline]
pub(super) fn check_length(line: Line) -> Result<()> {
    let length = line.text.len();
    if length > MOST_BYTES {
        bail!(at line.number, "this row has {length} bytes, more than the limit of {MOST_BYTES}");
    }
    Ok(())
}
