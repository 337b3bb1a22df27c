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

    /// Every column whose name suits, as [`column_key`] gives it.
    pub fn whose_key(&self, suits: impl Fn(&str) -> bool) -> impl Iterator<Item = usize> {
        (0..self.row.width()).filter(move |&column| suits(&self.key(column)))
    }

    /// The column of the first of these names that the header has. A name that stands twice is an error.
    pub fn first(&self, names: &[&str]) -> Result<Option<usize>> {
        match names.iter().find(|name| !self.named(name).is_empty()) {
            Some(name) => table::column(&self.row.cells, name).map_err(|failure| failure.at(self.row.line)),
            None => Ok(None),
        }
    }

    /// The columns of the first pair of names that the header has.
    pub fn pair<'n>(&self, pairs: impl IntoIterator<Item = [&'n str; 2]>) -> Result<Option<[usize; 2]>> {
        let found = pairs
            .into_iter()
            .find(|pair| pair.iter().all(|name| !self.named(name).is_empty()));
        table::column_pair(&self.row.cells, found.as_slice()).map_err(|failure| failure.at(self.row.line))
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
