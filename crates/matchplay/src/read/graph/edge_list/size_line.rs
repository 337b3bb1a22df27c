//! Tells a contest's first line `N M` from an edge between the vertices N and M.
//!
//! It is the size if exactly M edges follow, with no end above N. Where it nearly is, the user must say.

use std::collections::HashSet;

use super::namer;
use crate::failure::{Failure, Result};
use crate::instance::plain_number;
use crate::message::{Message, Setting, message};
use crate::read::graph::edges::Edges;
use crate::read::table::Row;
use crate::read::text::exactly;
use crate::reading::Format;

/// A first row of two numbers, with the meaning that they have if they are a size.
#[derive(Clone, Copy)]
pub(super) struct SizeLine {
    line: usize,
    vertices: u32,
    edges: u32,
}

/// What the row can be, before its numbers are looked at.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Expectation {
    Size,
    SizeOrEdge,
}

impl SizeLine {
    pub fn of(row: &Row) -> Option<Self> {
        let [vertices, edges] = exactly(row.filled())?;
        Some(Self {
            line: row.line,
            vertices: plain_number(vertices)?,
            edges: plain_number(edges)?,
        })
    }

    /// Whether this row gives the size of the `rest`, whose ends are still provisional codes.
    pub fn is_size_of(self, rest: &Edges, expectation: Expectation) -> Result<bool> {
        let must_be_size = expectation == Expectation::Size;
        if rest.is_empty() && !must_be_size {
            return Ok(false);
        }
        let ends = rest.list.as_flattened();
        // The code of a word is above every number.
        let stray_end = ends.iter().copied().find(|&end| end > self.vertices);
        if rest.len() != self.edges as usize {
            if must_be_size || (stray_end.is_none() && self.could_be_miscount_of(rest)) {
                return Err(self.mismatch(format!("this declares {} edges, but {} follow", self.edges, rest.len())));
            }
            return Ok(false);
        }
        let Some(stray_end) = stray_end else {
            return Ok(true);
        };
        let stray = match namer::number_in(stray_end) {
            Some(number) if must_be_size || self.has_room_for(ends) => number.to_string(),
            None if must_be_size => "a name".to_owned(),
            _ => return Ok(false),
        };
        Err(self.mismatch(format!(
            "this declares {} vertices, but an edge ends at {stray}",
            self.vertices
        )))
    }

    /// A second number that suits so many vertices, and that is no end of any edge, looks more like a count.
    fn could_be_miscount_of(self, rest: &Edges) -> bool {
        let vertices = u64::from(self.vertices);
        let edges_of_tree = vertices.saturating_sub(1);
        let arcs_of_complete_graph = vertices * edges_of_tree;
        let suits_vertices = (edges_of_tree..=arcs_of_complete_graph).contains(&u64::from(self.edges));
        let is_too_high_for_vertex = self.edges > self.vertices;
        let may_be_cut_off = rest.len() < self.edges as usize;
        suits_vertices && (is_too_high_for_vertex || may_be_cut_off) && !rest.list.as_flattened().contains(&self.edges)
    }

    /// Whether the edges have no more different ends than this declares vertices.
    fn has_room_for(self, ends: &[u32]) -> bool {
        let different: HashSet<&u32> = ends.iter().collect();
        different.len() <= self.vertices as usize
    }

    fn mismatch(self, fact: String) -> Failure {
        let reason = message![
            fact,
            "; if this line is an edge, say ",
            Setting::Format.to(Format::Edges)
        ];
        Failure::new(reason).at(self.line)
    }

    /// What to tell the user once the row is taken as the size, and the edges have `named` so many vertices.
    pub fn notes(self, named: usize) -> Vec<Message> {
        let Self { line, vertices, .. } = self;
        let mut notes = vec![message![
            format!("line {line} is read as the numbers of vertices and edges; "),
            Setting::Format.to(Format::Edges),
            " reads it as an edge"
        ]];
        if named < vertices as usize {
            let note =
                format!("line {line} counts {vertices} vertices; only the {named} that edges name are in the graph");
            notes.push(note.into());
        }
        notes
    }
}
