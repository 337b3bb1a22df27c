//! Names in an edge list that may well be slips.

use unicode_normalization::UnicodeNormalization;

use crate::failure::{Result, bail};
use crate::instance::Words;
use crate::message::{Message, quoted};
use crate::read::table;

/// What programs write for a number that is missing.
const MISSING: [&str; 6] = ["nan", "na", "<na>", "n/a", "null", "none"];

/// A footer, such as a row of totals, brings no more new words than this.
const FOOTER_WORDS: usize = 4;

/// The names of one side, or of all vertices.
pub(super) struct OddNames<'a> {
    pub words: &'a Words,
    /// How often a name was a number.
    pub numbers: usize,
}

impl OddNames<'_> {
    /// Refuses a word for a missing value, where all other names are numbers.
    pub fn refuse_missing_numbers(&self) -> Result<()> {
        let is_missing = |word: &&str| MISSING.iter().any(|missing| word.eq_ignore_ascii_case(missing));
        let mut words = self.words.iter().filter(|word| table::is_word(word));
        if let Some(word) = words.next().filter(is_missing)
            && words.next().is_none()
            && (self.numbers > 0 || self.words.len() > 1)
        {
            bail!(
                "an edge ends at {}, among vertices that are numbers; remove the rows that lack an end",
                quoted(word)
            );
        }
        Ok(())
    }

    /// For a list of so many `edges`.
    pub fn notes(&self, edges: usize) -> Vec<Message> {
        let mut doubts = Vec::new();
        if let Some(name) = self.word_among_numbers(edges).map(quoted) {
            doubts.push(format!("{name} is read as a vertex, though most are numbers").into());
        } else if let Some(name) = self.total_in_footer().map(quoted) {
            doubts.push(format!("{name} is read as a vertex, though it may be a row of totals").into());
        }
        if let Some(name) = self.word_with_two_spellings().map(quoted) {
            let doubt =
                format!("{name} is also spelt with other spaces or Unicode forms, and each spelling is a vertex");
            doubts.push(doubt.into());
        }
        doubts
    }

    /// The first of a few words, if more than half of all ends are numbers.
    fn word_among_numbers(&self, edges: usize) -> Option<&str> {
        let first = self.words.iter().next()?;
        let words = self.words.len();
        (words <= FOOTER_WORDS && self.numbers > edges.max(words)).then_some(first)
    }

    fn total_in_footer(&self) -> Option<&str> {
        let mut last_words = self.words.iter().rev().take(FOOTER_WORDS);
        last_words.find(|word| table::is_total(word))
    }

    /// A word that another becomes with single spaces and in Unicode's composed form, NFC.
    fn word_with_two_spellings(&self) -> Option<&str> {
        for word in self.words.iter() {
            if word.is_ascii() && !word.contains("  ") {
                continue;
            }
            let pieces: Vec<&str> = word.split_whitespace().collect();
            let tidy: String = pieces.join(" ").nfc().collect();
            if let Some(other) = self.words.find(&tidy).map(|index| &self.words[index])
                && other != word
            {
                return Some(other);
            }
        }
        None
    }
}
