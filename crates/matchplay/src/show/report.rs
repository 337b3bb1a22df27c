//! One self-contained HTML page for an answer about all teams.

use std::io::Write;
use std::path::Path;

use askama::Template;
use matchplay_core::Control;
use matchplay_core::knockout::Verdict;

use super::words::{
    count_heading, field, gist, grouped, how_decided, how_rated, luck_cells, odds_heading, percent, range, read_as,
    round_headings, title_headings, winners_heading,
};
use crate::ask::{CountAnswer, OddsAnswer, Question, TeamOdds, Winners, WinnersAnswer, Word};
use crate::failure::Result;
use crate::league::League;
use crate::message::{Message, Setting, Spelling, printable};

/// Up to this many teams, the search for each team's bracket or reason is short beside the count.
const MOST_EXPLAINED: usize = 48;
/// A smaller chance is not given as "1 in so many".
const LEAST_AS_ODDS: f64 = 1e-12;

/// A page with a sortable table of teams. It needs no network.
#[derive(Clone, Debug)]
pub struct Report<'a> {
    topic: Topic<'a>,
    /// For a count, who can win and how.
    reasons: Option<WinnersAnswer>,
    spelling: Spelling,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Topic<'a> {
    Winners(&'a WinnersAnswer),
    Count(&'a CountAnswer),
    Odds(&'a OddsAnswer),
}

impl<'a> Report<'a> {
    pub(super) fn new(topic: Topic<'a>) -> Self {
        Self {
            topic,
            reasons: None,
            spelling: Spelling::default(),
        }
    }

    /// Gives the page of a count of up to 48 teams a bracket or a reason for each, at the cost of asking [`Winners`].
    /// Other pages have them already, or have no place for them.
    pub fn with_reasons(mut self, control: &Control) -> Result<Self> {
        if let Topic::Count(count) = self.topic
            && count.teams().len() <= MOST_EXPLAINED
        {
            self.reasons = Some(Winners::new().ask(count.league(), control)?);
        }
        Ok(self)
    }

    /// Spells the settings that the page points to as `spell` does for [`Message::spelt`].
    #[must_use]
    pub fn with_spelling(self, spell: impl Fn(Setting, Option<&str>) -> String + Send + Sync + 'static) -> Self {
        let spelling = Spelling::new(spell);
        Self { spelling, ..self }
    }

    /// Writes the page.
    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        let page = match self.topic {
            Topic::Winners(answer) => self.winners(answer),
            Topic::Count(answer) => self.count(answer),
            Topic::Odds(answer) => self.odds(answer),
        };
        Ok(page.write_into(out)?)
    }

    /// The page as a string.
    pub fn to_html(&self) -> Result<String> {
        super::buffer::to_string(|out| self.write(out))
    }

    /// A page with a row for each team, and no cells yet.
    fn page(&self, title: &'static str, league: &League, findings: &[String], basis: &[Message]) -> Page {
        let file = league.results().file().and_then(|file| Path::new(file).file_name());
        let mut reading = Vec::from_iter(league.results().reading().map(|reading| safe(&read_as(reading))));
        reading.push(field(league));
        reading.extend(basis.iter().map(|line| safe(&self.spelling.of(line))));
        let rows = league.teams().names().map(|name| Row {
            name: safe(name),
            ..Row::default()
        });
        Page {
            title,
            file: file.map_or("the input".into(), |name| safe(&name.to_string_lossy())),
            findings: findings.iter().map(|line| safe(line)).collect(),
            reading,
            headings: Vec::new(),
            rows: rows.collect(),
        }
    }

    fn winners(&self, answer: &WinnersAnswer) -> Page {
        let findings = [winners_heading(answer)];
        let mut page = self.page("Who can win", answer.league(), &findings, &how_decided(answer.pairs()));
        page.headings = vec!["can win".into()];
        for (row, verdict) in page.rows.iter_mut().zip(answer.verdicts()) {
            let word = Word::of(verdict);
            row.cells.push(match word {
                Word::Yes => Cell::new(word.name(), 2.0).with_bar(1.0),
                Word::Unknown => Cell::new(word.name(), 1.0),
                Word::No => Cell::new(word.name(), 0.0),
            });
        }
        page.explain(answer);
        page
    }

    fn count(&self, answer: &CountAnswer) -> Page {
        let title = "How many draws each team wins";
        let mut page = self.page(
            title,
            answer.league(),
            &[count_heading(answer)],
            &how_decided(answer.pairs()),
        );
        let is_estimate = answer.samples().is_some();
        page.headings = vec![
            "share".into(),
            if is_estimate { "interval" } else { "draws won" }.into(),
        ];
        let draws = if is_estimate { "sampled" } else { "legal" };
        let largest = answer.teams().iter().map(|team| team.share).fold(0.0, f64::max);
        for (row, team) in page.rows.iter_mut().zip(answer.teams()) {
            let second = team.interval.map_or_else(|| grouped(&team.brackets), range);
            row.cells = vec![Cell::share(team.share, largest), Cell::new(second, team.share)];
            row.detail = format!("It wins {} of the {draws} draws.", percent(team.share));
        }
        if let Some(reasons) = &self.reasons {
            page.explain(reasons);
        }
        page
    }

    fn odds(&self, answer: &OddsAnswer) -> Page {
        let basis = [how_rated(answer.origin())];
        let mut page = self.page("Title chances", answer.league(), &odds_heading(answer), &basis);
        page.headings = title_headings(answer);
        let largest = answer.teams().iter().map(|team| team.title).fold(0.0, f64::max);
        let rounds = round_headings(answer);
        for (row, team) in page.rows.iter_mut().zip(answer.teams()) {
            row.cells.push(Cell::share(team.title, largest));
            if let Some(interval) = team.interval {
                row.cells.push(Cell::new(range(interval), team.title));
            }
            if let Some(luck) = &team.luck {
                let [random, difference, percentile] = luck_cells(luck);
                row.cells.push(Cell::new(random, luck.random_title));
                row.cells.push(Cell::new(difference, luck.difference));
                row.cells.push(Cell::new(percentile, luck.percentile));
            }
            row.detail = chances_in_words(team, &rounds);
        }
        page
    }
}

fn chances_in_words(team: &TeamOdds, rounds: &[String]) -> String {
    let mut sentence = "Chances: ".to_owned();
    for (round, &chance) in rounds.iter().zip(team.reach.iter().skip(1)) {
        sentence += &format!("{round} {}, ", percent(chance));
    }
    sentence += &format!("title {}", percent(team.title));
    if team.title > LEAST_AS_ODDS {
        sentence += &format!(" (1 in {:.1})", 1.0 / team.title);
    }
    sentence + "."
}

/// The template escapes markup, and this the characters that would reorder or hide text.
fn safe(text: &str) -> String {
    printable(text).into_owned()
}

#[derive(Template)]
#[template(path = "report.html")]
struct Page {
    title: &'static str,
    file: String,
    findings: Vec<String>,
    reading: Vec<String>,
    headings: Vec<String>,
    rows: Vec<Row>,
}

#[derive(Default)]
struct Row {
    name: String,
    cells: Vec<Cell>,
    /// The sentence that a click shows.
    detail: String,
    /// The bracket that it shows, if any: team numbers with winners first, and blanks for byes.
    draw: String,
}

struct Cell {
    text: String,
    /// What its column sorts by.
    key: f64,
    /// The length of its bar in percent, if it has one.
    bar: Option<f64>,
}

impl Cell {
    fn new(text: impl Into<String>, key: f64) -> Self {
        let text = text.into();
        Self { text, key, bar: None }
    }

    /// Adds a bar of this `length`, from 0 to 1.
    fn with_bar(self, length: f64) -> Self {
        let bar = Some((100.0 * length).round());
        Self { bar, ..self }
    }

    fn share(share: f64, largest: f64) -> Self {
        let length = if largest > 0.0 { share / largest } else { 0.0 };
        Self::new(percent(share), share).with_bar(length)
    }
}

impl Page {
    fn explain(&mut self, answer: &WinnersAnswer) {
        for (team, (row, verdict)) in self.rows.iter_mut().zip(answer.verdicts()).enumerate() {
            let lead = match verdict {
                Verdict::Yes(_) => "In this bracket it",
                Verdict::No(_) => "It cannot win:",
                Verdict::Unknown => "Unknown:",
            };
            row.detail = safe(&format!("{lead} {}.", gist(answer.league().teams(), team, verdict)));
            if let Verdict::Yes(bracket) = verdict {
                let number = |place: &Option<usize>| place.map_or(String::new(), |team| team.to_string());
                let places: Vec<String> = bracket.draw().places().iter().map(number).collect();
                row.draw = places.join(",");
            }
        }
    }
}
