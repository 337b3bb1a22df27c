//! Finds the separator of a table from its first lines.
//!
//! 1. A first line such as `sep=;` settles it.
//! 2. Otherwise the likeliest mark is the one that splits the most lines into equally many cells.
//!    Failing that, it is one that most lines hold, and more of them than hold a space.
//! 3. White space wins if there is no such mark, or if the rows are plainly numbers between spaces.

use super::cell::number;
use crate::read::text::{is_filler, is_whole};

/// As a separator, a space stands for any run of white space.
pub(in crate::read) const SPACES: u8 = b' ';

/// How Excel's line that names the separator starts.
pub(super) const DECLARATION: &str = "sep=";

/// On a tie the last wins: a comma may be a decimal mark, and the others can hardly be anything but separators.
const MARKS: [u8; 4] = [b',', b'|', b';', b'\t'];

/// Every separator.
pub(super) const CANDIDATES: [u8; 5] = [SPACES, MARKS[0], MARKS[1], MARKS[2], MARKS[3]];

/// How many words of a line are looked at to see whether spaces separate them.
const SAMPLE_WORDS: usize = 8;

/// So many spaced rows are enough below any number of titles.
const ENOUGH_ROWS: usize = 2;

pub(super) fn find(sample: &[&str]) -> u8 {
    if let Some(separator) = sample.first().and_then(|line| declared_in(line)) {
        return separator;
    }
    let lines: Vec<String> = rows_of(sample).iter().map(|row| mask(row)).collect();
    match likeliest_mark(&lines).or_else(|| commonest_mark(&lines)) {
        Some(mark) if !is_spaced_despite(mark, &lines) => mark,
        _ => SPACES,
    }
}

fn declared_in(line: &str) -> Option<u8> {
    match line.trim_matches(['"', ' ']).strip_prefix(DECLARATION)?.as_bytes() {
        [mark] if MARKS.contains(mark) => Some(*mark),
        _ => None,
    }
}

/// Joins the lines of a cell in quotes, if the sample holds its end. After a letter or digit, a quote opens none.
fn rows_of(mut sample: &[&str]) -> Vec<String> {
    let has_odd_quotes = |line: &&str| !line.matches('"').count().is_multiple_of(2);
    let mut rows = Vec::new();
    while let [first, below @ ..] = sample {
        let may_open = first
            .rsplit_once('"')
            .is_some_and(|(before, _)| !before.ends_with(char::is_alphanumeric));
        let closing = below
            .iter()
            .position(has_odd_quotes)
            .filter(|_| may_open && has_odd_quotes(first));
        let (row, rest) = sample.split_at(closing.map_or(1, |below| below + 2));
        rows.push(row.concat());
        sample = rest;
    }
    rows
}

/// Puts a letter in place of each stretch in quotes, since the marks in it separate nothing. Nor do those among the
/// attributes that NetworkX writes in braces.
fn mask(row: &str) -> String {
    let outside_quotes: Vec<&str> = row.trim_end().split('"').step_by(2).collect();
    let masked = outside_quotes.join("q");
    match masked.split_once('{') {
        Some((before, _)) if masked.ends_with('}') => format!("{before}q"),
        _ => masked,
    }
}

/// The mark on which the most lines agree, if at least half of them do.
fn likeliest_mark(lines: &[String]) -> Option<u8> {
    let best = MARKS.into_iter().max_by_key(|&mark| agreement(mark, lines))?;
    (2 * agreement(best, lines) >= lines.len()).then_some(best)
}

/// For rows that differ in length.
fn commonest_mark(lines: &[String]) -> Option<u8> {
    let lines_with = |mark: u8| {
        lines
            .iter()
            .filter(|line| line.trim().contains(char::from(mark)))
            .count()
    };
    let best = MARKS.into_iter().max_by_key(|&mark| lines_with(mark))?;
    (2 * lines_with(best) > lines.len() && lines_with(best) > lines_with(SPACES)).then_some(best)
}

/// The most lines that hold `mark` equally often, and at least once.
fn agreement(mark: u8, lines: &[String]) -> usize {
    let counts: Vec<usize> = lines
        .iter()
        .map(|line| line.matches(char::from(mark)).count())
        .filter(|&count| count > 0)
        .collect();
    let lines_with = |count: &usize| counts.iter().filter(|&other| other == count).count();
    counts.iter().map(lines_with).max().unwrap_or(0)
}

/// Whether spaces separate every row below the titles, though the rows also hold `mark`.
fn is_spaced_despite(mark: u8, lines: &[String]) -> bool {
    let is_title = |line: &str| !is_spaced_row(line, mark) && !line.contains(char::from(mark));
    // A header without its corner starts with a tab, and the rows below it do not.
    let is_indented = |line: &String| line.starts_with('\t');
    if mark == b'\t' && lines.first().is_some_and(is_indented) && !lines.iter().all(is_indented) {
        return false;
    }
    let titles = lines.iter().take_while(|line| is_title(line)).count();
    let rows = &lines[titles..];
    rows.len() >= titles.min(ENOUGH_ROWS) && rows.iter().all(|row| is_spaced_row(row, mark))
}

/// Whether a line starts with two whole numbers, or is like `a b 0,5`, whose commas are all decimal marks.
fn is_spaced_row(line: &str, mark: u8) -> bool {
    let line = line.trim_end_matches(is_filler);
    let words: Vec<&str> = line.split_whitespace().take(SAMPLE_WORDS).collect();
    let [first, second, rest @ ..] = &words[..] else {
        return false;
    };
    if is_whole(first) && is_whole(second) {
        return true;
    }
    let ends_in_numbers = !rest.is_empty() && rest.iter().all(|word| number(word).is_some());
    mark == b',' && ends_in_numbers && !first.contains(',') && !second.contains(',')
}
