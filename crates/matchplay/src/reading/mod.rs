//! How a file is to be read, and how one was. Instances carry this, so it lies below the readers that export it.

mod format;
mod options;

use std::fmt::{self, Display};

pub use self::format::Format;
pub use self::options::Options;
use crate::message::{quoted, some_of};

/// A column's name without case, spaces or punctuation: two names with one key mean the same column.
pub(crate) fn column_key(name: &str) -> String {
    let letters = name.chars().filter(|mark| mark.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

/// How a file was read. It prints as a line such as `a match list; teams from "Home" and "Away"; …`, which says what
/// the reader used and what it passed over.
///
/// That line quotes a user's file, so pass it through [`printable`](crate::printable) on the way to a terminal.
#[derive(Clone, Debug)]
pub struct Reading {
    pub(crate) file: String,
    pub(crate) format: Format,
    pub(crate) options: Options,
    pub(crate) findings: Findings,
}

/// What a reader found in a file, beside its content.
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    pub encoding: Option<&'static str>,
    /// Clauses on what means what, and on the lines that are passed over.
    pub details: Vec<String>,
    pub ignored_columns: Vec<Column>,
}

/// A column of a table. It prints as its name in quotes, or else as its position.
#[derive(Clone, Debug)]
pub(crate) struct Column {
    /// From 0.
    pub index: usize,
    pub name: Option<String>,
}

impl Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => f.write_str(&quoted(name)),
            None => write!(f, "column {}", self.index + 1),
        }
    }
}

impl Reading {
    /// The name of the file.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The format that was given, or detected.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The encoding of its text, such as `UTF-8`. An image, a workbook or a table in cells has none.
    pub fn encoding(&self) -> Option<&str> {
        self.findings.encoding
    }

    /// The columns of a table that played no part: the index of each, from 0, and its name if it has one.
    pub fn ignored_columns(&self) -> impl Iterator<Item = (usize, Option<&str>)> {
        let columns = self.findings.ignored_columns.iter();
        columns.map(|column| (column.index, column.name.as_deref()))
    }
}

impl Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.format.in_words())?;
        if let Some(encoding) = self.encoding().filter(|&name| name != "UTF-8") {
            write!(f, " in {encoding}")?;
        }
        for detail in &self.findings.details {
            write!(f, "; {detail}")?;
        }
        match &self.findings.ignored_columns[..] {
            [] => Ok(()),
            [one] => write!(f, "; {one} is ignored"),
            several => write!(f, "; {} are ignored", some_of(several.iter())),
        }
    }
}
