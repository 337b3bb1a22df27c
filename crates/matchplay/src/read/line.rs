//! A line of a text, with its number for messages.

use crate::failure::Result;

/// A line without its end.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub fn with_text(self, text: &'a str) -> Self {
        Self { text, ..self }
    }

    #[inline]
    pub fn trimmed(self) -> Self {
        self.with_text(self.text.trim())
    }

    /// Whether it holds nothing but fillers.
    pub fn is_blank(self) -> bool {
        self.text.chars().all(is_filler)
    }

    /// Runs a reader on this line, and names the line in its error.
    #[inline]
    pub fn parse<T>(self, reader: impl FnOnce(&'a str) -> Result<T>) -> Result<T> {
        reader(self.text).map_err(|error| error.at(self.number))
    }
}

/// What may stand between words or marks, as when a spreadsheet saved them.
pub(super) fn is_filler(mark: char) -> bool {
    mark.is_whitespace() || matches!(mark, ',' | ';' | '"')
}
