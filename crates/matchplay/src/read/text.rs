//! A decoded file as lines and words.

use super::account::Account;
use super::decode::to_unicode;
pub(super) use super::line::{Line, is_filler};
use super::part::{Part, anywhere};
use crate::failure::{Failure, Result, bail};
use crate::message::quoted;

/// How far down a header may stand below titles.
pub(super) const TOP_ROWS: usize = 30;

/// Detection looks at no more lines than this, and no more bytes of each, so a huge file does not slow it.
const GLANCE: usize = 1 << 16;

/// A decoded text file. Its lines end with LF.
#[derive(Clone, Debug)]
pub(crate) struct Text {
    name: String,
    content: String,
    /// Whether tabs are known to separate its cells, because a reader put them there.
    is_tabbed: bool,
}

/// A name in a list, and the line that it stands on.
pub(super) struct ListedName {
    pub line: usize,
    pub name: String,
}

/// What a comma outside quotes means.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Comma {
    Separator,
    DecimalMark,
}

impl Text {
    pub(super) fn decode(name: String, bytes: Vec<u8>, encoding: Option<&str>, account: &mut Account) -> Result<Self> {
        Ok(Self::new(name, to_unicode(bytes, encoding, account)?))
    }

    pub(super) fn new(name: String, content: String) -> Self {
        Self {
            name,
            content,
            is_tabbed: false,
        }
    }

    /// The same text, whose cells are known to have tabs between them.
    pub(super) fn tabbed(self) -> Self {
        Self {
            is_tabbed: true,
            ..self
        }
    }

    pub(super) fn is_tabbed(&self) -> bool {
        self.is_tabbed
    }

    /// Another text, for which `rewrite` appends what is to stand in place of each line. Lines keep their numbers.
    pub(super) fn rewritten(&self, mut rewrite: impl FnMut(Line, &mut String) -> Result<()>) -> Result<Self> {
        let mut content = String::new();
        for line in self.lines() {
            // No caller makes a line more than twice as long, but by padding it.
            if content.try_reserve(2 * line.text.len() + 1).is_err() {
                return Err(Failure::out_of_memory("for a copy of the text"));
            }
            rewrite(line, &mut content).map_err(|failure| failure.at(line.number))?;
            content.push('\n');
        }
        Ok(Self::new(self.name.clone(), content))
    }

    /// The end of its name in lower case, as in `csv`, before any `.gz`.
    pub(super) fn extension(&self) -> String {
        let name = self.name.to_ascii_lowercase();
        let parts = name.trim_end_matches(".gz").rsplit_once('.');
        parts.map_or("", |(_, extension)| extension).to_owned()
    }

    /// Runs a reader on this text, and names the file in its error.
    pub fn parse<'a, T>(&'a self, reader: impl FnOnce(&'a Self) -> Result<T>) -> Result<T> {
        reader(self).map_err(|error| error.in_file(&self.name))
    }

    /// The name for messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The whole text.
    pub fn as_str(&self) -> &str {
        &self.content
    }

    pub fn into_string(self) -> String {
        self.content
    }

    /// All of it, as one part.
    pub(super) fn whole(&self) -> Part<'_> {
        Part {
            text: &self.content,
            first_line: 1,
        }
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = Line<'_>> + Clone {
        self.whole().lines()
    }

    /// The lines that are not blank, trimmed.
    pub(super) fn filled_lines(&self) -> impl Iterator<Item = Line<'_>> + Clone {
        self.whole().filled_lines()
    }

    /// The lines among which to look for a header: the first that hold more than fillers, cut to a glance and trimmed.
    pub(super) fn top_lines(&self) -> impl Iterator<Item = Line<'_>> + Clone {
        self.top_lines_without(&[])
    }

    /// The same, where lines that start with one of `comments` do not count.
    pub(super) fn top_lines_without(&self, comments: &[char]) -> impl Iterator<Item = Line<'_>> + Clone {
        self.lines()
            .take(GLANCE)
            .map(|line| line.with_text(glance(line.text).trim_matches(is_filler)))
            .filter(move |line| !line.text.is_empty() && !line.text.starts_with(comments))
            .take(TOP_ROWS)
    }

    /// Leaves words between ASCII spaces, for the formats that are made of those. It blanks the titles above line
    /// `header`, and the separators and quotes that a spreadsheet adds. Every line keeps its number.
    pub(super) fn into_words(self, header: usize, comma: Comma) -> Result<Self> {
        let titles = self.lines().take_while(|line| line.number < header);
        let title_bytes: usize = titles.map(|line| line.text.len() + 1).sum();
        let has_others = |bytes: &[u8]| !bytes.is_ascii() || memchr::memchr3(b',', b';', b'"', bytes).is_some();
        if title_bytes == 0 && !anywhere(self.content.as_bytes(), has_others) {
            return Ok(self);
        }
        let mut bytes = self.content.into_bytes();
        for byte in bytes.iter_mut().take(title_bytes) {
            if *byte != b'\n' {
                *byte = b' ';
            }
        }
        blank_separators(&mut bytes, comma);
        let mut content = String::from_utf8(bytes).map_err(|error| Failure::new(error.to_string()))?;
        if !content.is_ascii() {
            content = content.replace(|mark: char| mark.is_whitespace() && !mark.is_ascii(), " ");
        }
        Ok(Self { content, ..self })
    }
}

impl ListedName {
    pub fn new(line: usize, name: impl Into<String>) -> Self {
        let name = name.into();
        Self { line, name }
    }
}

/// Turns quotes, semicolons and separating commas into spaces. A comma in quotes stays, and quotes end with their line.
fn blank_separators(bytes: &mut [u8], comma: Comma) {
    let mut start = 0;
    let mut in_quotes = false;
    while let Some(gap) = memchr::memchr3(b',', b';', b'"', &bytes[start..]) {
        let at = start + gap;
        if in_quotes && bytes[start..at].contains(&b'\n') {
            in_quotes = false;
        }
        if bytes[at] == b'"' {
            in_quotes = !in_quotes;
        }
        let stays = bytes[at] == b',' && (in_quotes || comma == Comma::DecimalMark);
        if !stays {
            bytes[at] = b' ';
        }
        start = at + 1;
    }
}

/// As much of a line as detection looks at.
pub(super) fn glance(line: &str) -> &str {
    let mut end = line.len().min(GLANCE);
    while !line.is_char_boundary(end) {
        end -= 1;
    }
    &line[..end]
}

pub(super) fn is_digit(mark: char) -> bool {
    mark.is_ascii_digit()
}

/// The pieces of a line between fillers.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_filler).filter(|word| !word.is_empty())
}

/// All the `words`, if there are exactly `N`.
pub(super) fn exactly<'a, const N: usize>(mut words: impl Iterator<Item = &'a str>) -> Option<[&'a str; N]> {
    let mut found = [""; N];
    for word in &mut found {
        *word = words.next()?;
    }
    words.next().is_none().then_some(found)
}

/// Whether a word is nothing but digits.
pub(super) fn is_whole(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// A count in a header, such as a number of rows. `what` is its name in the plural.
pub(super) fn count(word: &str, what: &str, limit: usize) -> Result<usize> {
    if !is_whole(word) {
        bail!("expected the number of {what}, found {}", quoted(word));
    }
    match word.parse() {
        Ok(number) if number <= limit => Ok(number),
        _ => {
            let shortened = quoted(word);
            let digits = shortened.trim_matches('"');
            bail!("{digits} {what} is more than the limit of {limit}")
        }
    }
}
