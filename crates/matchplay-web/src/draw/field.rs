//! The entries and the rules of a draw, and the ratings of its teams.

use matchplay::Setting;
use matchplay::league::{Apart, Event, League, Rules};
use matchplay::read::{self, Format};
use matchplay::unstable::page;
use serde::Deserialize;
use tsify::Tsify;

use crate::file::NamedFile;
use crate::input::Input;
use crate::sentence::{Fault, Result};
use crate::settings::Settings;

#[derive(Clone, PartialEq, Deserialize, Tsify)]
pub struct Field {
    entries: Input,
    apart: Vec<KeptApart>,
}

#[derive(Clone, PartialEq, Deserialize, Tsify)]
struct KeptApart {
    column: String,
    /// Without one, as many as each group's size allows.
    rounds: Option<usize>,
}

/// Where the strengths of the teams come from.
#[derive(Clone, PartialEq, Deserialize, Tsify)]
pub struct Ratings {
    /// Ratings or results. Without one, the entries may have a column of ratings.
    file: Option<NamedFile>,
    pub settings: Settings,
}

impl Field {
    fn rules(&self) -> Result<Rules> {
        let apart = self.apart.iter().map(|rule| match rule.rounds {
            Some(rounds) => Apart::for_rounds(&rule.column, rounds),
            None => Apart::for_longest(&rule.column),
        });
        Ok(apart.fold(self.entries.settings.rules()?, Rules::with_apart))
    }

    pub fn event(&self) -> Result<Event> {
        let entries = self.entries.entries()?;
        let is_offered = |rule: &KeptApart| page::grouping_columns(&entries).any(|column| column == rule.column);
        Event::new(&entries, &self.rules()?).map_err(|failure| {
            // A rule may outlast its column, and the message about that names no setting.
            if self.apart.iter().all(is_offered) {
                Fault::from(failure)
            } else {
                Fault::from(failure).of_setting(Setting::Apart)
            }
        })
    }

    /// The same teams under the same rules, with their strengths. `None` if there are no ratings.
    pub fn league(&self, ratings: &Ratings) -> Result<Option<League>> {
        let entries = self.entries.entries()?;
        let column = ratings.settings.text(Setting::RatingColumn);
        let results = match &ratings.file {
            Some(file) => read::results(file.source()?, &ratings.settings.options()?)?,
            // Unnamed numbers beside the entrants are as likely to be their seeds.
            None if column.is_none() && !page::has_ratings(&entries) => return Ok(None),
            None => {
                let mut options = self.entries.settings.options()?.with_format(Format::Ratings);
                if let Some(column) = column {
                    options = options.with_rating_column(column);
                }
                read::results(self.entries.file.source()?, &options)?
            }
        };
        let rules = self.rules()?.with_entries(entries);
        let rules = rules.with_default_rating(ratings.settings.default_rating()?);
        Ok(Some(League::new(&results, &rules)?))
    }
}
