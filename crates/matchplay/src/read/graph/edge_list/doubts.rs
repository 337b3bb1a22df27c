//! Rows that have no header, and that another reading suits as well as an edge list does.

use std::collections::{HashMap, HashSet};

use crate::failure::{Result, bail};
use crate::instance::Names;
use crate::message::{Setting, quoted};
use crate::read::graph::notation::is_cut_from_brackets;
use crate::read::table::{Row, is_word};
use crate::reading::Format;

/// The first rows of a list, and what the whole has been read as.
pub(super) struct Sample<'a> {
    pub rows: &'a [Row],
    pub edges: usize,
    pub names: &'a Names,
    /// Whether they were written with arrows, of which each row may have several heads.
    pub has_arrows: bool,
}

impl Sample<'_> {
    pub fn check(&self) -> Result<()> {
        let Some(first) = self.rows.first() else { return Ok(()) };
        if let Some(row) = self
            .rows
            .iter()
            .find(|row| row.filled().filter(|cell| is_cut_from_brackets(cell)).count() > 1)
        {
            let cells: Vec<String> = row.filled().take(2).map(quoted).collect();
            let cells = cells.join(" and ");
            bail!(at row.line, "the cells {cells} look like pieces of a name in brackets; put such names in quotes");
        }
        if super::rows::own_cells(&first.as_strs()).len() < 3 || first.cells[0].is_empty() {
            return Ok(());
        }
        let other_ends = if self.has_tag_before_ends() {
            Some("2,3")
        } else {
            self.has_link_between_ends().then_some("1,3")
        };
        if let Some(columns) = other_ends {
            let [other, usual] = [columns, "1,2"].map(|columns| Setting::Columns.to(columns));
            bail!(at first.line, ["the third column may hold an end too; say ", other, " or ", usual]);
        }
        if self.rows.len() == 1 && first.filled().skip(2).any(is_word) && !self.has_arrows {
            bail!(at first.line, "this row holds more than an edge; write an edge a line");
        }
        if self.may_be_lists() {
            bail!(at first.line, [
                "the cells beyond the second may name vertices too; if each row is a vertex and its neighbours, say ",
                Setting::Format.to(Format::Lists),
                ", and if only the first two cells matter, ",
                Setting::Format.to(Format::Edges),
            ]);
        }
        Ok(())
    }

    fn column(&self, column: usize) -> HashSet<&str> {
        self.rows.iter().map(|row| row.cell_or_empty(column)).collect()
    }

    /// As in DIMACS's `e 1 2` without its header, or in `7 Ann Bob`, where each row has a number of its own.
    fn has_tag_before_ends(&self) -> bool {
        let [first, second, third] = [0, 1, 2].map(|column| self.column(column));
        let are_words = |cells: &HashSet<&str>| cells.iter().all(|cell| is_word(cell));
        let are_numbers = |cells: &HashSet<&str>| !cells.iter().any(|cell| is_word(cell));
        let has_letter = first.iter().all(|&cell| cell == "e") && are_numbers(&second) && are_numbers(&third);
        let has_index =
            are_numbers(&first) && first.len() == self.rows.len() && are_words(&second) && are_words(&third);
        has_letter || has_index && self.rows.len() > 1
    }

    /// As in `Ann knows Bob`: the middle words occur nowhere else. And they are signs or all one, or the outer columns
    /// share a name.
    fn has_link_between_ends(&self) -> bool {
        let [first, second, third] = [0, 1, 2].map(|column| self.column(column));
        let stands_apart =
            second.iter().all(|cell| is_word(cell)) && second.is_disjoint(&first) && second.is_disjoint(&third);
        let kinds: HashSet<bool> = first.union(&third).map(|cell| is_word(cell)).collect();
        let are_signs = second.iter().all(|cell| !cell.contains(char::is_alphanumeric));
        let is_one_link = second.len() == 1 && third.len() > 1;
        let shares_words = first.intersection(&third).any(|cell| is_word(cell));
        stands_apart && kinds.len() == 1 && (are_signs || is_one_link || shares_words)
    }

    /// No vertex may start two rows. Beyond that, a word that is a vertex, or follows an arrow, is evidence enough.
    /// Numbers may be weights, so they must list a whole undirected graph.
    fn may_be_lists(&self) -> bool {
        let lists: HashMap<&str, HashSet<&str>> = self
            .rows
            .iter()
            .map(|row| (row.cell_or_empty(0), row.filled().skip(1).collect()))
            .collect();
        let is_list = |row: &Row| row.filled().collect::<HashSet<_>>().len() == row.filled().count();
        if lists.len() < self.rows.len() || !self.rows.iter().all(is_list) {
            return false;
        }
        let is_vertex = |cell: &str| self.names.find(cell).is_some();
        let mut beyond = self.rows.iter().flat_map(|row| row.filled().skip(2));
        if beyond
            .clone()
            .any(|cell| is_word(cell) && (self.has_arrows || is_vertex(cell)))
        {
            return true;
        }
        let is_listed_back = |vertex: &str, other: &str| lists.get(other).is_none_or(|back| back.contains(vertex));
        let is_mutual = lists
            .iter()
            .all(|(vertex, list)| list.iter().all(|other| is_listed_back(vertex, other)));
        self.edges == self.names.count() && beyond.all(is_vertex) && is_mutual
    }
}
