//! Tables in the format of UVa 1609, "Foul Play": n, then n rows of n binary digits.
//!
//! The reader streams through a small buffer and turns 64 digits into a word a step, since a contest's input can
//! run to hundreds of megabytes. What leads to that step is inlined, so that it is compiled for each instruction set.

mod detect;
mod stream;

use std::io::Read;

use fearless_simd::{Level, dispatch, prelude::*, u8x64};
use matchplay_core::{MAX_TEAMS, Tournament};

pub(super) use self::detect::find_header;
use self::stream::{DIGITS_PER_WORD, Stream, is_line_end};
use crate::failure::{Result, bail};
use crate::read::text::count;

/// A table, and the line that it starts on.
pub struct Table {
    /// Who beats whom.
    pub tournament: Tournament,
    /// From 1.
    pub line: usize,
}

/// The tables of a stream, one at a time.
pub struct Tables<'a> {
    stream: Stream<'a>,
    level: Level,
}

impl<'a> Tables<'a> {
    /// Streams plain ASCII, and takes anything else through the decoding layer.
    pub fn new(name: &str, input: impl Read + 'a) -> Result<Self> {
        Ok(Self {
            stream: Stream::new(name, input)?,
            level: Level::new(),
        })
    }

    /// Whether only white space is left.
    pub fn is_empty(&mut self) -> Result<bool> {
        Ok(self.stream.skip_space()?.is_none())
    }

    /// The next table, or `None` at the end of the input or at a size of 0.
    pub fn next_table(&mut self) -> Result<Option<Table>> {
        let level = self.level;
        let table = dispatch!(level, simd => self.read_table(simd));
        table.map_err(|error| error.at(self.stream.line()).in_file(self.stream.name()))
    }

    #[inline(always)]
    fn read_table(&mut self, simd: impl Simd) -> Result<Option<Table>> {
        if self.is_empty()? {
            return Ok(None);
        }
        let line = self.stream.line();
        let teams = self.read_size()?;
        if teams == 0 {
            if !self.is_empty()? {
                bail!("the input goes on after the 0 that ends it");
            }
            return Ok(None);
        }
        let tournament = self.read_rows(simd, teams)?;
        Ok(Some(Table { tournament, line }))
    }

    fn read_size(&mut self) -> Result<usize> {
        let word = self.stream.word();
        let teams = count(&String::from_utf8_lossy(word), "teams", MAX_TEAMS)?;
        self.stream.advance(word.len());
        Ok(teams)
    }

    #[inline(always)]
    fn read_rows(&mut self, simd: impl Simd, teams: usize) -> Result<Tournament> {
        let words_per_row = teams.div_ceil(DIGITS_PER_WORD);
        let mut rows = vec![0; teams * words_per_row];
        let mut line_of_row = Vec::with_capacity(teams);
        for (team, row) in rows.chunks_mut(words_per_row).enumerate() {
            let last_line = self.stream.line();
            if self.is_empty()? {
                bail!(at last_line, "the file ends after {team} rows of a table of {teams} teams");
            }
            line_of_row.push(self.stream.line());
            if self.peek_plain_row(simd, teams, row) {
                self.stream.advance(teams);
            } else {
                self.read_loose_row(team + 1, teams, row)?;
            }
            if row[team / DIGITS_PER_WORD] & (1 << (team % DIGITS_PER_WORD)) != 0 {
                bail!("team {} beats itself", team + 1);
            }
        }
        let tournament = Tournament::from_bit_rows(teams, rows)?;
        check_pairs(&tournament, &line_of_row)?;
        Ok(tournament)
    }

    /// Whether the line is just `teams` binary digits. If so, `row` holds them, and otherwise anything.
    #[inline(always)]
    fn peek_plain_row(&self, simd: impl Simd, teams: usize, row: &mut [u64]) -> bool {
        if !self.stream.unread().get(teams).is_some_and(|&byte| is_line_end(byte)) {
            return false;
        }
        let vectors = self.stream.unread_with_padding().chunks_exact(DIGITS_PER_WORD);
        debug_assert!(vectors.len() >= row.len());
        let mut strays = 0;
        for (index, (word, digits)) in row.iter_mut().zip(vectors).enumerate() {
            let digits = u8x64::from_slice(simd, digits);
            let ones = digits.simd_eq(b'1').to_bitmask();
            let zeros = digits.simd_eq(b'0').to_bitmask();
            let past_row = (DIGITS_PER_WORD * (index + 1)).saturating_sub(teams);
            let in_row = u64::MAX >> past_row;
            *word = ones & in_row;
            strays |= !(ones | zeros) & in_row;
        }
        strays == 0
    }

    /// Reads a row with separators between its digits, or says what is wrong with it. `number` is from 1.
    fn read_loose_row(&mut self, number: usize, teams: usize, row: &mut [u64]) -> Result<()> {
        row.fill(0);
        let mut found = 0;
        while let Some(byte) = self.stream.skip_space_in_line()? {
            if !matches!(byte, b'0' | b'1') {
                let rest = String::from_utf8_lossy(self.stream.unread());
                let stray = rest.chars().next().unwrap_or_default();
                bail!("row {number} holds {stray:?}; expected '0' or '1'");
            }
            if found < teams {
                row[found / DIGITS_PER_WORD] |= u64::from(byte - b'0') << (found % DIGITS_PER_WORD);
            }
            found += 1;
            self.stream.advance(1);
        }
        if found != teams {
            bail!("row {number} has {found} digits; expected {teams}");
        }
        Ok(())
    }
}

/// Checks that exactly one team of each pair beats the other.
fn check_pairs(tournament: &Tournament, line_of_row: &[usize]) -> Result<()> {
    let Some((a, b)) = tournament.undecided_pair() else {
        return Ok(());
    };
    if tournament.beats(a, b) {
        bail!(at line_of_row[a], "teams {} and {} beat each other", b + 1, a + 1);
    }
    bail!(at line_of_row[a], "neither of teams {} and {} beats the other", b + 1, a + 1)
}
