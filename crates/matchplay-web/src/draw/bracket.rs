//! A draw as the page lays it out, with a button for each team in each match.

use matchplay::ask::OddsAnswer;
use matchplay::league::Event;
use matchplay::unstable::page;
use serde::Serialize;
use tsify::Tsify;

use super::progress::Progress;
use crate::sentence::shown;

/// The teams in one round, or the champion.
#[derive(Serialize, Tsify)]
pub struct Column {
    heading: String,
    /// Two for each match. There is none for a bye, or while the match before has no winner.
    lines: Vec<Option<Line>>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Line {
    /// The name to send back in a pick.
    key: String,
    name: String,
    seed: Option<usize>,
    has_won: bool,
    /// Its chance of the title, in the last round that it has reached, while it is still in.
    chance: Option<String>,
}

pub fn columns(event: &Event, progress: &Progress, odds: Option<&OddsAnswer>) -> Vec<Column> {
    let rounds = progress.columns.len() - 1;
    let title_chance = |name: &str| {
        let odds = odds?;
        let team = odds.league().teams().get(name)?;
        Some(page::percent(odds.teams()[team].title))
    };
    let column = |(played, teams): (usize, &Vec<Option<usize>>)| {
        let line = |(part, &team): (usize, &Option<usize>)| {
            let name = &event.teams()[team?];
            let winner = progress.columns.get(played + 1).and_then(|next| next[part / 2]);
            Some(Line {
                key: name.to_owned(),
                name: shown(name),
                seed: page::seed_of(event, team?),
                has_won: winner == team,
                chance: title_chance(name).filter(|_| winner.is_none() && played < rounds),
            })
        };
        Column {
            heading: if played < rounds {
                page::round_name(played + 1, rounds)
            } else {
                "champion".into()
            },
            lines: teams.iter().enumerate().map(line).collect(),
        }
    };
    progress.columns.iter().enumerate().map(column).collect()
}
