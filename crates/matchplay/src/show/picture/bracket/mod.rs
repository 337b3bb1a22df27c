//! A bracket, from the draw to the champion. This file says who is shown on each line, `layout` says where, and
//! `drawing` how.

mod drawing;
mod layout;

use matchplay_core::{Bracket, Draw, Match};

use super::canvas::{Canvas, Format};
use super::caption::Caption;
use super::png;
use crate::failure::{Result, bail};
use crate::league::{Event, League};
use crate::show::marks::Marks;
use crate::show::words::percent;

/// More teams than this make too many pixels.
const MOST_IN_PNG: usize = 1024;

/// A draw, and who comes through each part of it.
#[derive(Debug)]
pub(in crate::show) struct BracketPicture<'a> {
    pub(super) event: &'a Event,
    caption: Caption,
    draw: Draw,
    /// After each number of rounds, for each part of the draw. The first are the places, where a bye has nobody.
    columns: Vec<Vec<Option<Occupant>>>,
    /// The team whose path is highlighted.
    favourite: Option<usize>,
}

/// The team that stands on a line of the bracket.
#[derive(Clone, Debug)]
struct Occupant {
    team: usize,
    /// What stands at the end of the line, such as its chance to be there.
    remark: String,
    /// Whether it has got there by an upset.
    is_upset: bool,
}

pub(super) fn check(event: &Event, canvas: &Canvas) -> Result<()> {
    if canvas.format == Format::Png {
        let teams = event.teams().count();
        if teams > MOST_IN_PNG {
            bail!("{teams} teams is more than the limit of {MOST_IN_PNG} for a .png; use .svg");
        }
        if !png::has_fonts() {
            bail!("this system has no fonts to set the names in a .png; use .svg");
        }
    }
    canvas.require_image()
}

impl Occupant {
    fn new(team: usize, remark: impl Into<String>) -> Self {
        Self {
            team,
            remark: remark.into(),
            is_upset: false,
        }
    }
}

impl<'a> BracketPicture<'a> {
    /// A draw before play.
    pub fn unplayed(event: &'a Event, draw: &Draw, title: impl Into<String>) -> Self {
        let places = draw.places();
        let in_place = |place: usize| {
            let remark = if places[place ^ 1].is_none() { "bye" } else { "" };
            places[place].map(|team| Occupant::new(team, remark))
        };
        let mut columns = vec![(0..places.len()).map(in_place).collect()];
        columns.extend((1..=draw.round_count()).map(|round| vec![None; places.len() >> round]));
        Self {
            event,
            caption: Caption {
                title: title.into(),
                findings: Vec::new(),
                notes: Vec::new(),
            },
            draw: draw.clone(),
            columns,
            favourite: None,
        }
    }

    /// A `bracket` played out in one of its draws. Some of its matches may be `upsets`.
    pub fn played(league: &'a League, draw: &Draw, bracket: &Bracket, upsets: &[Match], title: String) -> Self {
        let mut picture = Self::unplayed(league.event(), draw, title);
        let mut marks = Marks::new(league);
        for (matches, round) in bracket.rounds().iter().zip(1..) {
            let mut won = vec![None; bracket.teams()];
            for &game in matches {
                won[game.winner] = Some(game);
            }
            let comes_through = |halves: &[Option<Occupant>]| {
                let mut teams = halves.iter().flatten().map(|occupant| occupant.team);
                let Some(game) = teams.clone().find_map(|team| won[team]) else {
                    return teams.next().map(|team| Occupant::new(team, ""));
                };
                let is_upset = upsets.contains(&game);
                let remark = format!("{}{}", if is_upset { "upset" } else { "" }, marks.of(game));
                Some(Occupant {
                    is_upset,
                    ..Occupant::new(game.winner, remark)
                })
            };
            picture.columns[round] = picture.columns[round - 1].chunks(2).map(comes_through).collect();
        }
        picture.favourite = Some(bracket.champion());
        picture.with_findings(marks.share_of(bracket)).with_notes(marks.key())
    }

    /// A draw with each team's chance to survive each round. A line shows the `favourite` in its own part, and the
    /// likeliest team in any other.
    pub fn with_chances(event: &'a Event, draw: &Draw, survival: &[Vec<f64>], favourite: usize, title: String) -> Self {
        let mut picture = Self::unplayed(event, draw, title);
        for round in 1..=draw.round_count() {
            let chance_of = |team: usize| survival[team][round - 1];
            let shown = |part: &[Option<usize>]| {
                let teams = part.iter().flatten().copied();
                let likeliest = teams.max_by(|&a, &b| chance_of(a).total_cmp(&chance_of(b)))?;
                let team = if part.contains(&Some(favourite)) {
                    favourite
                } else {
                    likeliest
                };
                Some(Occupant::new(team, percent(chance_of(team))))
            };
            picture.columns[round] = draw.places().chunks(1 << round).map(shown).collect();
        }
        picture.favourite = Some(favourite);
        picture.with_notes([
            "Off the marked path, each line shows the likeliest name and the chance of getting there.".into(),
        ])
    }

    /// Writes in the teams that have come through the parts of the draw, round by round.
    pub fn with_winners(mut self, winners: &[Vec<Option<usize>>]) -> Self {
        for (column, teams) in self.columns.iter_mut().skip(1).zip(winners) {
            for (line, team) in column.iter_mut().zip(teams) {
                *line = team.map(|team| Occupant::new(team, ""));
            }
        }
        self
    }

    /// Adds lines below the title.
    pub fn with_findings(mut self, lines: impl IntoIterator<Item = String>) -> Self {
        self.caption.findings.extend(lines);
        self
    }

    /// Adds lines below the bracket.
    pub fn with_notes(mut self, lines: impl IntoIterator<Item = String>) -> Self {
        self.caption.notes.extend(lines);
        self
    }
}
