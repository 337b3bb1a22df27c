//! Whether the spaces in a board's rows are cells or stand between them, and where such rows begin and end.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::header::marks;
use super::rows::{Header, Size};
use crate::failure::{Result, bail};
use crate::instance::check_size;
use crate::read::text::{Line, Text, words};

/// The lines below a header.
pub(super) struct Rows<'a> {
    lines: Vec<Line<'a>>,
    size: Option<Size>,
    /// The marks that occur.
    pub kinds: BTreeSet<char>,
}

/// The rectangle of a board whose spaces are cells.
pub(super) struct Frame {
    lines: RangeInclusive<usize>,
    width: usize,
}

pub(super) fn is_space(mark: char) -> bool {
    matches!(mark, ' ' | '\u{a0}')
}

fn length(row: &str) -> usize {
    row.chars().count()
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a Text, header: &Header) -> Self {
        let lines: Vec<Line> = text.whole().below(header.lines).lines().collect();
        Self {
            kinds: lines.iter().flat_map(|line| marks(line.text)).collect(),
            size: header.size,
            lines,
        }
    }

    fn filled(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.lines.iter().filter(|line| !line.is_blank()).map(|line| line.text)
    }

    /// Whether all rows with marks have one of this measure.
    fn agree_in(&self, measure: impl Fn(&str) -> usize) -> bool {
        let mut measures = self.filled().map(measure);
        let first = measures.next();
        measures.all(|other| Some(other) == first)
    }

    pub fn have_spaces_as_cells(&self) -> bool {
        let has_inner_spaces = self.filled().any(|row| row.trim().contains(is_space));
        let is_rectangle = self.agree_in(|row| marks(row).count());
        if self.kinds.len() < 2 {
            // One mark alone makes no board worth solving, so any sign of spaces counts.
            let is_indented_alike = self.agree_in(|row| row.len() - row.trim_start().len());
            let lacks_rows = self.size.is_some_and(|size| size.rows > self.filled().count());
            return has_inner_spaces || lacks_rows || !is_rectangle || !is_indented_alike;
        }
        let stand_alone = self.filled().flat_map(words).all(|word| marks(word).count() <= 1);
        let are_stray = is_rectangle && !self.agree_in(|row| length(row.trim_end()));
        let are_indents = !is_rectangle && self.filled().any(|row| row.starts_with(is_space));
        (has_inner_spaces || are_indents) && !stand_alone && !are_stray
    }

    /// `None` if there are no rows.
    pub fn frame(&self) -> Result<Option<Frame>> {
        let width = self.size.and_then(|size| size.columns).unwrap_or_else(|| self.width());
        let is_row = |line: &&Line| !line.is_blank() || line.text.matches(is_space).count() >= width.max(2);
        let mut rows = self.lines.iter().filter(is_row).map(|line| line.number);
        let Some(first) = rows.next() else { return Ok(None) };
        let last = rows.next_back().unwrap_or(first);
        let height = last - first + 1;
        let is_declared = self.size.is_some_and(|size| size.rows == height);
        let gap = self
            .lines
            .iter()
            .find(|line| (first..last).contains(&line.number) && !is_row(line));
        if let Some(gap) = gap.filter(|_| !is_declared) {
            bail!(at gap.number, "this empty line may be a row of spaces or no row; fill it with spaces, or remove it");
        }
        check_size(height, width)?;
        Ok(Some(Frame {
            lines: first..=last,
            width,
        }))
    }

    /// Spaces at the ends of rows are cells where they square them off, and otherwise stray.
    fn width(&self) -> usize {
        let square_off = self.agree_in(length) && !self.agree_in(|row| length(row.trim_end()));
        let lengths = self
            .filled()
            .map(|row| length(if square_off { row } else { row.trim_end() }));
        lengths.max().unwrap_or(0)
    }
}

impl Frame {
    /// An editor may have stripped the spaces at the end of a row, so they are put back.
    pub fn cells(&self, line: Line) -> impl Iterator<Item = char> {
        let filled = line.text.trim_end();
        let width = if self.lines.contains(&line.number) {
            self.width
        } else {
            0
        };
        filled
            .chars()
            .chain(std::iter::repeat_n(' ', width.saturating_sub(length(filled))))
    }
}
