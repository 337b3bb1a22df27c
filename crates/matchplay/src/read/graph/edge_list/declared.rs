//! A declared number of vertices. Those that no edge names are vertices too, wherever their names can be known.

use std::ops::{Range, RangeInclusive};

use matchplay_core::MAX_VERTICES;

use crate::failure::{Result, bail};
use crate::message::Message;

/// What the ends of each side span, as [`Namers::spans`](super::namer::Namers::spans) gives it.
pub(super) type Spans = [Option<RangeInclusive<u32>>];

/// How a format numbers its vertices.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Numbering {
    FromOne,
    /// From 0 if an edge ends at 0, and otherwise from 1. A second side may go on where the first ends.
    FromZeroOrOne,
    /// With any numbers.
    Free,
}

#[derive(Clone)]
pub(super) struct Declared {
    pub line: usize,
    /// For all vertices, or for each of two sides.
    counts: Vec<u32>,
    numbering: Numbering,
}

impl Declared {
    pub fn new(line: usize, counts: Vec<u32>, numbering: Numbering) -> Self {
        Self {
            line,
            counts,
            numbering,
        }
    }

    pub fn total(&self) -> usize {
        self.counts.iter().map(|&count| count as usize).sum()
    }

    /// The numbers of the vertices of each side, if the ends lie among them.
    pub fn ranges(&self, spans: &Spans) -> Result<Option<Vec<Range<u32>>>> {
        if self.numbering == Numbering::Free || spans.len() != self.counts.len() {
            return Ok(None);
        }
        if self.total() > MAX_VERTICES {
            bail!(at self.line, "{} vertices is more than the limit of {MAX_VERTICES}", self.total());
        }
        let has_zero = spans.iter().flatten().any(|span| span.contains(&0));
        let first = u32::from(!has_zero || self.numbering == Numbering::FromOne);
        let mut ranges: Vec<Range<u32>> = Vec::new();
        for (span, &count) in spans.iter().zip(&self.counts) {
            let Some(span) = span else { return Ok(None) };
            let holds =
                |range: &Range<u32>| span.is_empty() || range.contains(span.start()) && range.contains(span.end());
            let after_first_side = ranges.last().filter(|_| self.numbering == Numbering::FromZeroOrOne);
            let starts = [first].into_iter().chain(after_first_side.map(|range| range.end));
            let Some(range) = starts.map(|start| start..start + count).find(holds) else {
                return Ok(None);
            };
            ranges.push(range);
        }
        Ok(Some(ranges))
    }

    /// What to tell the user if the edges name only so many vertices, and the others could not be added.
    pub fn note_on_missing(&self, named: usize) -> Option<Message> {
        let line = self.line;
        let total = self.total();
        if named >= total {
            return None;
        }
        let note = format!(
            "line {line} declares {total} vertices, and the edges name {named}; the rest have no edge and so are \
             winning starts, but they are left out, since their names cannot be known"
        );
        Some(note.into())
    }
}
