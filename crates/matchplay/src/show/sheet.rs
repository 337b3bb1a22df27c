//! Answers as tables for a spreadsheet.

use std::io;

use matchplay_core::Draw;

use super::marks::Marks;
use super::words::{gist, round_headings, upsets_listed};
use crate::ask::{OddsAnswer, StartsAnswer, TeamOdds, TeamUpsets, UpsetsAnswer, WinnersAnswer, Word};
use crate::failure::Result;
use crate::instance::Place;
use crate::league::Event;

/// A row for each winning start: its row and column from 1, or its name.
pub(super) fn of_starts(answer: &StartsAnswer) -> Result<String> {
    let instance = answer.instance();
    let header: &[&str] = if instance.board().is_some() {
        &["row", "column"]
    } else {
        &["vertex"]
    };
    let row = |start| match start {
        Place::Cell(cell) => vec![(cell.row + 1).to_string(), (cell.column + 1).to_string()],
        Place::Vertex(_) => vec![as_text(&instance.label(start).to_string())],
    };
    table(header, answer.starts().map(row))
}

/// A row for each place: its number, that of its first-round match, the team or `bye`, and the team's seed.
pub(super) fn of_draw(event: &Event, draw: &Draw) -> Result<String> {
    let row = |(place, &team): (usize, &Option<usize>)| {
        vec![
            (place + 1).to_string(),
            (place / 2 + 1).to_string(),
            team.map_or("bye".into(), |team| as_text(&event.teams()[team])),
            or_blank(team.and_then(|team| event.seed_of(team))),
        ]
    };
    table(
        &["place", "match", "team", "seed"],
        draw.places().iter().enumerate().map(row),
    )
}

/// A row for each team: whether it can win, and how or why not.
pub(super) fn of_winners(answer: &WinnersAnswer) -> Result<String> {
    let league = answer.league();
    let mut marks = Marks::new(league);
    let row = |(team, verdict)| {
        vec![
            as_text(&league.teams()[team]),
            Word::of(verdict).name().into(),
            as_text(&gist(league, team, verdict, &mut marks)),
        ]
    };
    let rows = answer.verdicts().iter().enumerate().map(row);
    table(&["team", "can win", "how, or why not"], rows)
}

/// A row for each team: its fewest upsets if they are known, the number that no fewer will do, and which they are.
pub(super) fn of_upsets(answer: &UpsetsAnswer) -> Result<String> {
    let row = |entry: &TeamUpsets| {
        vec![
            as_text(&answer.league().teams()[entry.team()]),
            or_blank(entry.upsets()),
            or_blank(entry.at_least()),
            as_text(&upsets_listed(answer, entry)),
        ]
    };
    table(&["team", "upsets", "at least", "which"], answer.teams().iter().map(row))
}

/// A row for each team: its chances, from 0 to 1, to reach each round of a given draw and to win, and the interval of
/// an estimate.
pub(super) fn of_odds(answer: &OddsAnswer) -> Result<String> {
    let rounds = round_headings(answer);
    let mut header = vec!["team"];
    header.extend(rounds.iter().map(String::as_str));
    header.push("title");
    if answer.samples().is_some() {
        header.extend(["low", "high"]);
    }
    let row = |team: &TeamOdds| {
        // Everyone reaches the first round.
        let reach = team.reach.iter().skip(1).copied();
        let bounds = team.interval.iter().flat_map(|interval| [interval.low, interval.high]);
        let chances = reach.chain([team.title]).chain(bounds);
        let mut cells = vec![as_text(&team.team)];
        cells.extend(chances.map(|chance| chance.to_string()));
        cells
    };
    table(&header, answer.teams().iter().map(row))
}

fn table(header: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Result<String> {
    super::buffer::to_string(|out| {
        let mut table = csv::Writer::from_writer(out);
        table.write_record(header).map_err(io::Error::from)?;
        for row in rows {
            table.write_record(row).map_err(io::Error::from)?;
        }
        Ok(table.flush()?)
    })
}

fn or_blank(number: Option<usize>) -> String {
    number.map_or(String::new(), |number| number.to_string())
}

/// A spreadsheet would run a cell that starts like a formula, unless an apostrophe comes first.
fn as_text(name: &str) -> String {
    let guard = if name.starts_with(['=', '+', '-', '@']) {
        "'"
    } else {
        ""
    };
    format!("{guard}{name}")
}
