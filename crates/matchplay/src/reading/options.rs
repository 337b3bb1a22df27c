//! What a user says about how to read a file.

use serde::{Deserialize, Serialize};

use super::format::Format;

/// How to read a file. By default its format and its columns are detected.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) format: Option<Format>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) columns: Vec<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) keep_zeros: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) team_column: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) rating_column: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) encoding: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) sheet: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) open: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) blocked_marks: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) bipartite: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) adjacency: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) since: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) until: Option<String>,
    /// Columns, and the values that they must hold.
    #[serde(rename = "where", skip_serializing_if = "Vec::is_empty")]
    pub(crate) selections: Vec<[String; 2]>,
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the file in this format; `None` detects it.
    #[must_use]
    pub fn with_format(mut self, format: impl Into<Option<Format>>) -> Self {
        self.format = format.into();
        self
    }

    /// Names an edge list's two ends, or a match list's winner and loser, its two teams and their result, or its two
    /// teams and their two scores. A number that names no column is a position, from 1.
    #[must_use]
    pub fn with_columns(mut self, columns: impl IntoIterator<Item: Into<String>>) -> Self {
        self.columns = columns.into_iter().map(Into::into).collect();
        self
    }

    /// Says whether a matrix's stored zeros are entries.
    #[must_use]
    pub fn with_keep_zeros(mut self, keep_zeros: bool) -> Self {
        self.keep_zeros = keep_zeros;
        self
    }

    /// Names a rating list's column of teams.
    #[must_use]
    pub fn with_team_column(mut self, name: impl Into<String>) -> Self {
        self.team_column = Some(name.into());
        self
    }

    /// Names a rating list's column of ratings.
    #[must_use]
    pub fn with_rating_column(mut self, name: impl Into<String>) -> Self {
        self.rating_column = Some(name.into());
        self
    }

    /// Names the encoding of a text that has no byte order mark, by any label of the Encoding Standard.
    #[must_use]
    pub fn with_encoding(mut self, label: impl Into<String>) -> Self {
        self.encoding = Some(label.into());
        self
    }

    /// Names the sheet of a workbook.
    #[must_use]
    pub fn with_sheet(mut self, name: impl Into<String>) -> Self {
        self.sheet = Some(name.into());
        self
    }

    /// Reads a board whose open cells have these marks. Any others are blocked, unless those are named too.
    #[must_use]
    pub fn with_open(mut self, marks: impl Into<String>) -> Self {
        self.open = Some(marks.into());
        self
    }

    /// Reads a board whose blocked cells have these marks. Any others are open, unless those are named too.
    #[must_use]
    pub fn with_blocked_marks(mut self, marks: impl Into<String>) -> Self {
        self.blocked_marks = Some(marks.into());
        self
    }

    /// Says whether an edge list's two columns, or a matrix's rows and columns, are two sides.
    #[must_use]
    pub fn with_bipartite(mut self, bipartite: bool) -> Self {
        self.bipartite = bipartite;
        self
    }

    /// Says whether a square matrix is a graph's adjacency matrix.
    #[must_use]
    pub fn with_adjacency(mut self, adjacency: bool) -> Self {
        self.adjacency = adjacency;
        self
    }

    /// Keeps the rows of results from this day, month or year on: `2024-03-31`, `2024-03` or `2024`.
    #[must_use]
    pub fn with_since(mut self, date: impl Into<String>) -> Self {
        self.since = Some(date.into());
        self
    }

    /// Keeps those up to the end of this day, month or year.
    #[must_use]
    pub fn with_until(mut self, date: impl Into<String>) -> Self {
        self.until = Some(date.into());
        self
    }

    /// Keeps the rows of results that hold this value in this column. Several values of one column are alternatives.
    #[must_use]
    pub fn with_where(mut self, column: impl Into<String>, value: impl Into<String>) -> Self {
        self.selections.push([column.into(), value.into()]);
        self
    }

    /// Whether marks are named, so that the file is a board.
    #[cfg(feature = "read")]
    pub(crate) fn has_marks(&self) -> bool {
        self.open.is_some() || self.blocked_marks.is_some()
    }

    /// Whether some column is given by a number.
    #[cfg(feature = "workbook")]
    pub(crate) fn has_positions(&self) -> bool {
        let selected = self.selections.iter().map(|[column, _]| column);
        let mut given = self
            .columns
            .iter()
            .chain(&self.team_column)
            .chain(&self.rating_column)
            .chain(selected);
        given.any(|column| column.parse::<usize>().is_ok())
    }

    /// Refuses a setting that a format has no use for. To pass over it would answer another question than was asked.
    #[cfg(feature = "read")]
    pub(crate) fn check_for(&self, format: Format) -> crate::failure::Result<()> {
        use Format::{Board, Contest, Dense, Edges, Lists, Matches, Mtx, Pgn, Ratings};

        use crate::failure::bail;
        use crate::message::Setting;

        let of_rows: &[Format] = &[Matches, Ratings, Pgn];
        let uses: [(Setting, bool, &[Format]); 7] = [
            (Setting::Open, self.open.is_some(), &[Board]),
            (Setting::BlockedMarks, self.blocked_marks.is_some(), &[Board]),
            (Setting::Bipartite, self.bipartite, &[Edges, Contest, Lists, Dense, Mtx]),
            (Setting::Adjacency, self.adjacency, &[Dense, Mtx]),
            (Setting::Since, self.since.is_some(), of_rows),
            (Setting::Until, self.until.is_some(), of_rows),
            (Setting::Where, !self.selections.is_empty(), of_rows),
        ];
        for (setting, is_set, formats) in uses {
            if is_set && !formats.contains(&format) {
                bail!([setting, " does not apply to ", format.in_words()]);
            }
        }
        if self.bipartite && self.adjacency {
            bail!([
                Setting::Bipartite,
                " and ",
                Setting::Adjacency,
                " are two readings; choose one"
            ]);
        }
        Ok(())
    }
}
