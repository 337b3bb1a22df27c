//! The chance that one team beats another, from whatever the results have.

use std::cmp::Ordering;

use matchplay_core::{Chances, Control, odds};
use serde::Serialize;

use super::cross_table::CrossTable;
use super::evidence::{Evidence, Game};
use super::field::League;
use crate::failure::{Result, bail};
use crate::message::{Message, Setting, counted, message, quoted};

/// Elo's usual scale: a lead of this many points means odds of ten to one.
const ELO_SCALE: f64 = 400.0;

/// Ratings that span less than this part of the scale give the best team under 57% against the worst.
const LEAST_SPREAD: f64 = 1.0 / 8.0;

/// Where chances come from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Origin {
    /// The kind of evidence.
    pub source: ChanceSource,
    /// The same in a sentence.
    pub description: String,
}

/// The kinds of evidence that give chances.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ChanceSource {
    /// A table of results or chances.
    Table,
    /// Ratings, by Elo's rule.
    Ratings,
    /// A Bradley-Terry fit to a list of matches.
    BradleyTerry,
}

impl League {
    /// A note for whoever asks for chances on this `scale`, if the ratings of the field seem to be on another. O(n).
    pub fn note_on_scale(&self, scale: Option<f64>) -> Option<Message> {
        let Evidence::Ratings { ratings, .. } = self.results().evidence() else {
            return None;
        };
        let scale = scale.unwrap_or(ELO_SCALE);
        let of_field = || self.members().iter().map(|&team| ratings[team]);
        let lowest = of_field().reduce(f64::min)?;
        let highest = of_field().reduce(f64::max)?;
        (lowest < highest && highest - lowest < LEAST_SPREAD * scale).then(|| {
            let fact = format!(
                "the ratings run only from {lowest} to {highest}, so on a scale of {scale} every match is nearly even; "
            );
            message![
                fact,
                "give the lead that means odds of ten to one with ",
                Setting::Scale
            ]
        })
    }

    /// The chances of the field, and where they come from. `scale` is the lead in rating that means odds of ten to one.
    /// O(n²), and a fit for a match list.
    pub(crate) fn chances(&self, scale: Option<f64>, control: &Control) -> Result<(Chances, Origin)> {
        let members = self.members();
        let origin = |source, description: &str| Origin {
            source,
            description: description.to_owned(),
        };
        match self.results().evidence() {
            Evidence::Ratings { ratings, column } => {
                let scale = scale.unwrap_or(ELO_SCALE);
                let column = quoted(column);
                let description =
                    format!("Chances from the ratings in {column}: a lead of {scale} means odds of ten to one.");
                let chances = self.chances_by_rating(ratings, scale)?;
                Ok((chances, origin(ChanceSource::Ratings, &description)))
            }
            _ if scale.is_some() => bail!([Setting::Scale, " needs a rating list"]),
            Evidence::Table(table) => {
                let chances = Chances::from_fn(members.len(), |a, b| {
                    share_of(
                        table
                            .beats(members[a], members[b])
                            .cmp(&table.beats(members[b], members[a])),
                    )
                })?;
                Ok((
                    chances,
                    origin(ChanceSource::Table, "The table's results are taken as certain."),
                ))
            }
            Evidence::Cross(table) => {
                let chances = self.chances_by_table(table)?;
                Ok((chances, origin(ChanceSource::Table, "Chances from the cross table.")))
            }
            Evidence::Games { games, unplayed } => {
                let mut ratings = fit(self.results().teams().count(), games, control)?;
                if let Some(newcomers) = self.newcomers() {
                    let rating = newcomers.rating_among(&ratings);
                    ratings[newcomers.first..].fill(rating);
                }
                let description = format!(
                    "Chances from a regularised Bradley-Terry fit to {}, with a draw as half a win; \
                     {unplayed} unplayed skipped.",
                    counted(games.len(), "match", "matches")
                );
                let chances = self.chances_by_rating(&ratings, ELO_SCALE)?;
                Ok((chances, origin(ChanceSource::BradleyTerry, &description)))
            }
        }
    }

    /// `ratings` are those of all teams of the results.
    fn chances_by_rating(&self, ratings: &[f64], scale: f64) -> Result<Chances> {
        let of_field: Vec<f64> = self.members().iter().map(|&team| ratings[team]).collect();
        Ok(Chances::from_ratings(&of_field, scale)?)
    }

    fn chances_by_table(&self, table: &CrossTable) -> Result<Chances> {
        let members = self.members();
        let mut first_gap = None;
        let chances = Chances::from_fn(members.len(), |a, b| {
            table.get(members[a], members[b]).unwrap_or_else(|| {
                first_gap.get_or_insert([a, b]);
                f64::NAN
            })
        });
        if let Some(pair) = first_gap {
            let [a, b] = pair.map(|team| quoted(&self.teams()[team]));
            bail!("the cells for {a} and {b} are empty or both 0; they must add up to 1");
        }
        Ok(chances?)
    }
}

/// What a result is worth to its first team, where a win is 1.
fn share_of(result: Ordering) -> f64 {
    match result {
        Ordering::Greater => 1.0,
        Ordering::Equal => 0.5,
        Ordering::Less => 0.0,
    }
}

fn fit(teams: usize, games: &[Game], control: &Control) -> Result<Vec<f64>> {
    let results = games.iter().map(|game| {
        let [first, second] = game.teams;
        (first, second, share_of(game.result))
    });
    Ok(odds::fit_ratings(teams, results, control)?)
}
