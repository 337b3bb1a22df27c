//! Gives the names in an edge list their vertices.
//!
//! While the list is read, each name gets a provisional code: a number is its own code, and a word is its index among
//! the words, with the bit [`WORD`] set. At the end, the codes are replaced by vertices from 0. If all names are
//! numbers, the vertices are in their order, and otherwise in the order of first use.

use std::ops::{Range, RangeInclusive};

use matchplay_core::bulk;

use super::odd_names::OddNames;
use super::ranks::{self, Ends};
use crate::failure::Result;
use crate::instance::{Hash, NUMBER_LIMIT, Names, Words, plain_number};
use crate::read::graph::edges::Edges;
use crate::read::table;

/// Marks a code that is the index of a word, and not a number.
const WORD: u32 = NUMBER_LIMIT;

/// Gives the names of one side, or of all vertices, their provisional codes. Numbers, the usual case, need no look-up.
#[derive(Default)]
struct Namer {
    words: Words,
    numbers: Numbers,
}

/// What is known of the names that were numbers.
#[derive(Clone, Copy)]
struct Numbers {
    lowest: u32,
    highest: u32,
    /// How often a name was one.
    count: usize,
}

/// One [`Namer`] for all ends, or in a bipartite graph one for the first ends and one for the second.
pub(super) struct Namers(Vec<Namer>);

/// The names of some consecutive edges, as one thread has seen them.
#[derive(Default)]
pub(super) struct Batch {
    ends: usize,
    /// For the first ends, and for the second.
    numbers: [Numbers; 2],
    /// The words that have no code yet, in order.
    waiting: Vec<Waiting>,
    text: String,
}

struct Waiting {
    /// Its index among the ends of the batch.
    end: usize,
    hash: Hash,
    /// Where it is in the batch's text.
    spelling: Range<usize>,
}

/// The number that a code stands for, unless it stands for a word.
pub(super) fn number_in(code: u32) -> Option<u32> {
    (code < WORD).then_some(code)
}

/// The index of the word that a code stands for.
fn word_in(code: u32) -> u32 {
    debug_assert!(number_in(code).is_none());
    code & !WORD
}

impl Batch {
    /// The codes of the next edge. That of a word is filled in later.
    #[inline]
    pub fn note(&mut self, namers: &Namers, [from, to]: [&str; 2]) -> Result<[u32; 2]> {
        Ok([self.note_end(namers, from)?, self.note_end(namers, to)?])
    }

    #[inline(always)]
    fn note_end(&mut self, namers: &Namers, name: &str) -> Result<u32> {
        let end = self.ends;
        self.ends += 1;
        if let Some(number) = plain_number(name) {
            self.numbers[end % 2].add(Numbers::of(number));
            return Ok(number);
        }
        table::check_name(name)?;
        let spelling = self.text.len()..self.text.len() + name.len();
        self.text.push_str(name);
        let hash = namers.words_at(end).hash(name);
        self.waiting.push(Waiting { end, hash, spelling });
        Ok(WORD)
    }

    /// Fills in the codes of the words that are known already.
    pub fn look_up(&mut self, namers: &Namers, edges: &mut [[u32; 2]]) {
        let codes = edges.as_flattened_mut();
        let mut still_waiting = 0;
        for index in 0..self.waiting.len() {
            self.prefetch(namers, index);
            let Waiting { end, hash, spelling } = &self.waiting[index];
            match namers.words_at(*end).find_hashed(&self.text[spelling.clone()], *hash) {
                Some(word) => codes[*end] = word as u32 | WORD,
                None => {
                    self.waiting.swap(still_waiting, index);
                    still_waiting += 1;
                }
            }
        }
        self.waiting.truncate(still_waiting);
    }

    /// For a loop that is at this index of the waiting words. Now and then it loads what the next few will need.
    #[inline]
    fn prefetch(&self, namers: &Namers, index: usize) {
        if !index.is_multiple_of(Words::AT_ONCE) {
            return;
        }
        for (side, namer) in namers.0.iter().enumerate() {
            let next_few = self.waiting[index..].iter().take(Words::AT_ONCE);
            let on_side = next_few.filter(|word| namers.side_of(word.end) == side);
            namer.words.prefetch(on_side.map(|word| word.hash));
        }
    }
}

impl Default for Numbers {
    fn default() -> Self {
        Self {
            lowest: u32::MAX,
            highest: 0,
            count: 0,
        }
    }
}

impl Numbers {
    #[inline]
    fn of(number: u32) -> Self {
        Self {
            lowest: number,
            highest: number,
            count: 1,
        }
    }

    #[inline]
    fn add(&mut self, other: Self) {
        self.lowest = self.lowest.min(other.lowest);
        self.highest = self.highest.max(other.highest);
        self.count += other.count;
    }
}

impl Namers {
    pub fn new(is_bipartite: bool) -> Self {
        let sides = if is_bipartite { 2 } else { 1 };
        Self((0..sides).map(|_| Namer::default()).collect())
    }

    /// The index of the namer for an end, where those of each edge are counted in turn.
    #[inline]
    fn side_of(&self, end: usize) -> usize {
        (end % 2).min(self.0.len() - 1)
    }

    #[inline]
    fn words_at(&self, end: usize) -> &Words {
        &self.0[self.side_of(end)].words
    }

    /// Takes in a batch, and fills in the codes that its `edges` still lack.
    pub fn add(&mut self, batch: Batch, edges: &mut [[u32; 2]]) -> Result<()> {
        for (end, numbers) in batch.numbers.into_iter().enumerate() {
            let side = self.side_of(end);
            self.0[side].numbers.add(numbers);
        }
        let codes = edges.as_flattened_mut();
        for (index, Waiting { end, hash, spelling }) in batch.waiting.iter().enumerate() {
            batch.prefetch(self, index);
            let side = self.side_of(*end);
            let word = self.0[side].words.insert_hashed(&batch.text[spelling.clone()], *hash)?;
            codes[*end] = word as u32 | WORD;
        }
        Ok(())
    }

    /// Whether a word was among the names, or among those of the first side.
    pub fn has_words(&self) -> bool {
        !self.0[0].words.is_empty()
    }

    /// The names of each side, to look for slips among.
    pub fn odd_names(&self) -> impl Iterator<Item = OddNames<'_>> {
        self.0.iter().map(|namer| OddNames {
            words: &namer.words,
            numbers: namer.numbers.count,
        })
    }

    /// For each side, its lowest and highest number, which is an empty range where it has none. `None` if it has words.
    pub fn spans(&self) -> Vec<Option<RangeInclusive<u32>>> {
        let span = |namer: &Namer| {
            namer
                .words
                .is_empty()
                .then_some(namer.numbers.lowest..=namer.numbers.highest)
        };
        self.0.iter().map(span).collect()
    }

    /// Makes `2.0` the number 2, where numbers stand beside such words and no others. Returns the first such word.
    pub fn merge_floats(&mut self, edges: &mut Edges) -> Option<String> {
        let mut first_word = None;
        let ends_of_sides = self.ends_of_sides();
        for (namer, &ends) in self.0.iter_mut().zip(ends_of_sides) {
            let number_of = |word| plain_number(table::whole_float(word)?);
            let numbers: Option<Vec<u32>> = namer.words.iter().map(number_of).collect();
            let Some(numbers) = numbers.filter(|numbers| !numbers.is_empty() && namer.numbers.count > 0) else {
                continue;
            };
            ends.visit(edges, |end| {
                *end = number_in(*end).unwrap_or_else(|| numbers[word_in(*end) as usize])
            });
            for number in numbers {
                namer.numbers.add(Numbers::of(number));
            }
            first_word.get_or_insert_with(|| namer.words[0].to_owned());
            namer.words = Words::default();
        }
        first_word
    }

    fn ends_of_sides(&self) -> &'static [Ends] {
        if self.0.len() == 1 {
            &[Ends::Both]
        } else {
            &[Ends::First, Ends::Second]
        }
    }

    /// Turns the codes into vertices, each counted within its side, and returns the names of each side. Where the
    /// numbers of the sides are `declared`, they all are vertices.
    pub fn finish(self, edges: &mut Edges, declared: Option<&[Range<u32>]>) -> Result<Vec<Names>> {
        let ends_of_sides = self.ends_of_sides();
        let finish_side = |(side, namer): (usize, Namer)| match declared {
            Some(ranges) => name_all_in(ranges[side].clone(), edges, ends_of_sides[side]),
            None => namer.finish(edges, ends_of_sides[side]),
        };
        self.0.into_iter().enumerate().map(finish_side).collect()
    }
}

fn name_all_in(range: Range<u32>, edges: &mut Edges, ends: Ends) -> Result<Names> {
    ends.visit(edges, |end| *end -= range.start);
    let mut numbers = bulk::reserved(range.len())?;
    numbers.extend(range);
    Ok(Names::Numbers(numbers))
}

impl Namer {
    /// Replaces the code at these `ends` of each edge by its vertex, and returns the names of the vertices.
    fn finish(self, edges: &mut Edges, ends: Ends) -> Result<Names> {
        if self.numbers.count == 0 {
            ends.visit(edges, |end| *end = word_in(*end));
            Ok(Names::Words(self.words))
        } else if self.words.is_empty() {
            Ok(Names::Numbers(ranks::rank(self.numbers.highest, edges, ends)))
        } else {
            Ok(Names::Words(name_all_as_words(&self.words, edges, ends)?))
        }
    }
}

/// Where numbers and `words` are mixed, each number becomes a word too. Returns all names in the order of first use.
fn name_all_as_words(words: &Words, edges: &mut Edges, ends: Ends) -> Result<Words> {
    let mut names = Words::default();
    let mut vertex_of_word = vec![None; words.len()];
    for end in edges.list.iter_mut().flat_map(|edge| ends.of(edge)) {
        if let Some(number) = number_in(*end) {
            *end = names.insert(itoa::Buffer::new().format(number))? as u32;
            continue;
        }
        let word = word_in(*end) as usize;
        *end = match vertex_of_word[word] {
            Some(vertex) => vertex,
            None => names.insert(&words[word])? as u32,
        };
        vertex_of_word[word] = Some(*end);
    }
    Ok(names)
}
