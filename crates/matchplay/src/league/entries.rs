//! An entry list: who takes part, with seeds and whatever else is known of each.

use std::collections::HashSet;
use std::sync::Arc;

use super::teams::{Teams, key, suggestion};
use crate::failure::{Failure, Result};
use crate::message::{Message, quoted, some_of};
use crate::reading::column_key;

/// The entrants of an event, in order, with their seeds and other columns. Clones share them, and cost O(1).
///
/// `read::entries` makes one from a file or from cells, and [`from_names`](Self::from_names) from a bare list.
#[derive(Clone, Debug)]
pub struct Entries(pub(super) Arc<EntryTable>);

#[derive(Debug, Default)]
pub(crate) struct EntryTable {
    pub file: Option<String>,
    pub teams: Teams,
    /// A bare list has none.
    pub header: Vec<String>,
    /// Which of those were read as what, as a clause.
    pub columns_used: Option<String>,
    /// One for each team.
    pub rows: Vec<Entrant>,
    pub notes: Vec<Message>,
}

#[derive(Debug, Default)]
pub(crate) struct Entrant {
    pub line: Option<usize>,
    /// The number in its `seed` column.
    pub seed: Option<usize>,
    pub cells: Vec<String>,
}

impl Entries {
    /// Entrants with no seeds or columns. O(n).
    pub fn from_names(names: impl IntoIterator<Item: AsRef<str>>) -> Result<Self> {
        let mut table = EntryTable::default();
        for name in names {
            table.teams.add_new(name.as_ref())?;
            table.rows.push(Entrant::default());
        }
        Ok(table.into())
    }

    /// The entrants.
    pub fn teams(&self) -> &Teams {
        &self.0.teams
    }

    /// The names of the columns. A bare list has none.
    pub(crate) fn header(&self) -> &[String] {
        &self.0.header
    }

    /// Those of the columns in which two entrants share a value, and so could be kept apart.
    pub(crate) fn grouping_columns(&self) -> impl Iterator<Item = &str> {
        let is_shared = |column: usize| {
            let cells = self.0.rows.iter().filter_map(|row| row.cells.get(column));
            let mut values = cells.filter(|cell| names_a_group(cell)).map(|cell| key(cell));
            let mut seen = HashSet::new();
            values.any(|value| !seen.insert(value))
        };
        let columns = self.header().iter().enumerate();
        columns.filter_map(move |(column, name)| (!name.is_empty() && is_shared(column)).then_some(name.as_str()))
    }

    pub(super) fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// Each entrant's index among `teams`.
    pub(super) fn find_among(&self, teams: &Teams) -> Result<Vec<usize>> {
        (0..self.0.rows.len()).map(|row| self.find_row(row, teams)).collect()
    }

    pub(super) fn find_row(&self, row: usize, teams: &Teams) -> Result<usize> {
        let name = &self.0.teams[row];
        let found = teams.refuse_twins(&[name]).and_then(|()| teams.find(name));
        found.map_err(|failure| failure.placed(self.file(), self.0.rows[row].line))
    }

    /// The column of this name, or at this position from 1.
    pub(super) fn column(&self, name: &str) -> Result<usize> {
        let header = &self.0.header;
        let key = column_key(name);
        let mut named = (0..header.len()).filter(|&column| !key.is_empty() && column_key(&header[column]) == key);
        let position = name.parse::<usize>().ok().filter(|at| (1..=header.len()).contains(at));
        let fault = match (named.next(), named.next(), position) {
            (Some(column), None, _) => return Ok(column),
            (None, _, Some(position)) => return Ok(position - 1),
            (Some(_), Some(_), _) => format!(
                "two columns are named {}; give the position of one, from 1",
                quoted(name)
            ),
            (None, _, None) if header.is_empty() => {
                format!(
                    "there is no column {}: the entries are a bare list of names",
                    quoted(name)
                )
            }
            (None, _, None) => format!(
                "there is no column {} among {}{}",
                quoted(name),
                some_of(header.iter().map(|heading| quoted(heading))),
                suggestion(name, header.iter().map(String::as_str))
            ),
        };
        Err(Failure::new(fault).placed(self.file(), None))
    }
}

/// A dash does not, nor a word for "none".
pub(super) fn names_a_group(cell: &str) -> bool {
    const NO_GROUP: [&str; 3] = ["n/a", "none", "unattached"];
    cell.contains(char::is_alphanumeric) && !NO_GROUP.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

impl From<EntryTable> for Entries {
    fn from(mut table: EntryTable) -> Self {
        table.notes.extend(table.teams.notes().into_iter().map(Message::from));
        Self(Arc::new(table))
    }
}
