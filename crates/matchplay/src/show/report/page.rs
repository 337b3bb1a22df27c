//! What the template of a report shows.

use askama::Template;

use crate::league::League;
use crate::message::printable;
use crate::show::words::{event_rules, percent};

/// A table with a row for each team, and the sentences around it.
#[derive(Template)]
#[template(path = "report.html")]
pub struct Page {
    pub(super) title: String,
    pub(super) source: Option<String>,
    /// Above the table.
    pub findings: Vec<String>,
    /// Below it.
    pub footnotes: Vec<String>,
    /// What the answer rests on.
    pub basis: Vec<String>,
    /// Of the columns after the names.
    pub headings: Vec<String>,
    /// In the order of the teams.
    pub rows: Vec<Row>,
    /// SVG, in which all names are escaped.
    pub(super) bracket: Option<String>,
}

/// One team.
#[derive(Default)]
pub struct Row {
    /// What it is called.
    pub name: String,
    /// The number that it is seeded with.
    pub seed: Option<usize>,
    /// One for each heading.
    pub cells: Vec<Cell>,
    /// The sentence that a click shows.
    pub detail: String,
    /// The bracket that it shows, if any: team numbers with winners first, and blanks for byes.
    pub(super) draw: String,
    /// For each place of that, the mark on the match in which its team goes out.
    pub(super) marks: String,
}

/// What one column says of one team.
pub struct Cell {
    /// As it is shown.
    pub text: String,
    /// What its column sorts by, the highest first.
    pub key: f64,
    /// Its style: none, `words`, `bar`, `shade`, or the word of a verdict.
    pub class: &'static str,
    /// How much of a bar or a shade it has, in percent.
    pub length: f64,
}

impl Page {
    /// With a row for each team, and no columns yet.
    pub(super) fn new(title: &str, league: &League, findings: &[String], basis: Vec<String>) -> Self {
        let mut all_basis = event_rules(league.event());
        all_basis.extend(basis);
        all_basis.extend(league.newcomers_in_words().map(|clause| clause + "."));
        let row = |(team, name)| Row {
            name: safe(name),
            seed: league.event().seed_of(team),
            ..Row::default()
        };
        Self {
            title: title.into(),
            source: None,
            findings: findings.iter().map(|line| safe(line)).collect(),
            footnotes: Vec::new(),
            basis: all_basis.iter().map(|line| safe(line)).collect(),
            headings: Vec::new(),
            rows: league.teams().names().enumerate().map(row).collect(),
            bracket: None,
        }
    }

    /// Adds a column, with a cell for each team. The table is sorted by the first.
    pub(super) fn add(&mut self, heading: impl Into<String>, cells: impl IntoIterator<Item = Cell>) {
        self.headings.push(heading.into());
        for (row, cell) in self.rows.iter_mut().zip(cells) {
            row.cells.push(cell);
        }
    }

    /// Adds a column of shares with bars, of which the highest has the full length.
    pub(super) fn add_bars(&mut self, heading: &str, shares: &[f64]) {
        let highest = shares.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        let cell = |&share: &f64| Cell {
            class: "bar",
            length: (100.0 * share / highest).round(),
            ..Cell::number(percent(share), share)
        };
        self.add(heading, shares.iter().map(cell));
    }
}

impl Cell {
    pub(super) fn number(text: impl Into<String>, key: f64) -> Self {
        Self {
            text: text.into(),
            key,
            class: "",
            length: 0.0,
        }
    }

    /// A chance, on a ground that is darker the higher it is.
    pub(super) fn shaded(chance: f64) -> Self {
        Self {
            class: "shade",
            length: (100.0 * chance).round(),
            ..Self::number(percent(chance), chance)
        }
    }

    /// A word that stands out, in the style of this name.
    pub(super) fn badge(word: &'static str, key: f64) -> Self {
        Self {
            class: word,
            ..Self::number(word, key)
        }
    }

    /// Words that may wrap.
    pub(super) fn words(text: &str, key: f64) -> Self {
        Self {
            class: "words",
            ..Self::number(safe(text), key)
        }
    }
}

/// The template escapes markup, and this the characters that would reorder or hide text.
pub(super) fn safe(text: &str) -> String {
    printable(text).into_owned()
}
