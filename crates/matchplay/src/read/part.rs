//! A text cut at line ends into parts that threads can read side by side. The cuts depend on the text alone.

use rayon::prelude::*;

use super::line::Line;

/// Enough to be worth a thread, and little enough to stay in cache.
const BYTES_A_PART: usize = 1 << 17;

/// Some consecutive lines.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub text: &'a str,
    /// The number of the first.
    pub first_line: usize,
}

impl<'a> Part<'a> {
    /// Every line. This is `str::lines` with numbers, and with a faster search for the ends.
    pub fn lines(self) -> impl Iterator<Item = Line<'a>> + Clone {
        let last_end = self.lacks_last_end().then_some(self.text.len());
        let ends = memchr::memchr_iter(b'\n', self.text.as_bytes()).chain(last_end);
        let mut start = 0;
        (self.first_line..).zip(ends).map(move |(number, end)| {
            let text = &self.text[start..end];
            start = end + 1;
            Line { number, text }
        })
    }

    /// The lines that are not blank, trimmed.
    pub fn filled_lines(self) -> impl Iterator<Item = Line<'a>> + Clone {
        self.lines().map(Line::trimmed).filter(|line| !line.text.is_empty())
    }

    fn line_count(self) -> usize {
        memchr::memchr_iter(b'\n', self.text.as_bytes()).count() + usize::from(self.lacks_last_end())
    }

    fn lacks_last_end(self) -> bool {
        !self.text.is_empty() && !self.text.ends_with('\n')
    }

    /// The lines after the one of this number.
    pub fn below(self, line: usize) -> Self {
        let above = self.lines().take_while(|other| other.number <= line);
        let skipped: usize = above.map(|line| line.text.len() + 1).sum();
        Self {
            text: self.text.get(skipped..).unwrap_or(""),
            first_line: line + 1,
        }
    }

    /// Cuts it into parts of a size for one thread.
    pub fn split(self) -> Vec<Self> {
        let mut parts = Vec::new();
        let mut rest = self.text;
        while !rest.is_empty() {
            let beyond = rest.as_bytes().get(BYTES_A_PART..).unwrap_or_default();
            let end = memchr::memchr(b'\n', beyond).map_or(rest.len(), |gap| BYTES_A_PART + gap + 1);
            let (text, later) = rest.split_at(end);
            parts.push(Self { text, ..self });
            rest = later;
        }
        let lines_before = totals_before(&count_each(&parts, Self::line_count));
        for (part, before) in parts.iter_mut().zip(lines_before) {
            part.first_line += before;
        }
        parts
    }
}

/// How many lines each of some consecutive parts has. Their numbers show that for all but the last.
pub(super) fn line_counts(parts: &[Part]) -> Vec<usize> {
    let of_earlier = parts.windows(2).map(|pair| pair[1].first_line - pair[0].first_line);
    of_earlier.chain(parts.last().map(|last| last.line_count())).collect()
}

/// What `count` gives for each part, by all threads.
pub(super) fn count_each<'a>(parts: &[Part<'a>], count: impl Fn(Part<'a>) -> usize + Sync) -> Vec<usize> {
    parts.par_iter().map(|&part| count(part)).collect()
}

/// For each count, the sum of those before it.
pub(super) fn totals_before(counts: &[usize]) -> Vec<usize> {
    let add = |total: &mut usize, count: &usize| Some(std::mem::replace(total, *total + count));
    counts.iter().scan(0, add).collect()
}

/// Whether `holds` is true of some stretch of the bytes, by all threads. It must go by single bytes.
pub(super) fn anywhere(bytes: &[u8], holds: impl Fn(&[u8]) -> bool + Sync) -> bool {
    bytes.par_chunks(BYTES_A_PART).any(&holds)
}

/// The index of the first byte beyond ASCII, or else the length, by all threads.
pub(super) fn first_beyond_ascii(bytes: &[u8]) -> usize {
    let stretch = bytes.par_chunks(BYTES_A_PART).position_first(|bytes| !bytes.is_ascii());
    let start = stretch.map_or(bytes.len(), |index| index * BYTES_A_PART);
    start + bytes[start..].iter().take_while(|byte| byte.is_ascii()).count()
}
