//! The names of a header's columns, for readers that try many names on it.

use std::collections::HashMap;

use crate::failure::Result;
use crate::read::table::{self, Row};
use crate::reading::column_key;

pub(super) struct Headings<'a> {
    pub row: &'a Row,
    by_key: HashMap<String, Vec<usize>>,
}

impl<'a> Headings<'a> {
    pub fn new(row: &'a Row) -> Self {
        let mut by_key: HashMap<String, Vec<usize>> = HashMap::new();
        for (column, name) in row.cells.iter().enumerate() {
            by_key.entry(column_key(name)).or_default().push(column);
        }
        by_key.remove("");
        Self { row, by_key }
    }

    /// Every column of this name.
    pub fn named(&self, name: &str) -> &[usize] {
        self.by_key.get(&column_key(name)).map_or(&[], Vec::as_slice)
    }

    /// Every column that has one of these names, in their order.
    pub fn all(&self, names: &[&str]) -> Vec<usize> {
        names.iter().flat_map(|name| self.named(name)).copied().collect()
    }

    /// The column of the first of these names that the header has. A name that stands twice is an error.
    pub fn first(&self, names: &[&str]) -> Result<Option<usize>> {
        match names.iter().find(|name| !self.named(name).is_empty()) {
            Some(name) => table::column(&self.row.cells, name).map_err(|failure| failure.at(self.row.line)),
            None => Ok(None),
        }
    }

    /// The columns of the first pair of names that the header has.
    pub fn pair<S: AsRef<str>>(&self, pairs: impl IntoIterator<Item = [S; 2]>) -> Result<Option<[usize; 2]>> {
        let is_there = |pair: &[S; 2]| pair.iter().all(|name| !self.named(name.as_ref()).is_empty());
        let Some([first, second]) = pairs.into_iter().find(is_there) else {
            return Ok(None);
        };
        Ok(self
            .first(&[first.as_ref()])?
            .zip(self.first(&[second.as_ref()])?)
            .map(Into::into))
    }

    /// The two columns of a name that stands twice. A data frame calls the second of them `name.1`.
    pub fn twice(&self, names: &[&str]) -> Option<[usize; 2]> {
        names.iter().find_map(|name| {
            [self.named(name), self.named(&format!("{name}1"))]
                .concat()
                .try_into()
                .ok()
                .filter(|_| !self.named(name).is_empty())
        })
    }

    /// A column's name as [`column_key`] gives it.
    pub fn key(&self, column: usize) -> String {
        column_key(self.row.cell_or_empty(column))
    }
}
