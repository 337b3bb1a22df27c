//! The fields of a form become options for reading and rules, as the command's flags do.

use std::collections::BTreeMap;
use std::str::FromStr;

use matchplay::league::{DefaultRating, Pots, Rules, TeamList, Undecided};
use matchplay::read::{self, Format, Options, Source};
use matchplay::unstable::quoted;
use matchplay::{Failure, Setting};
use serde::Deserialize;
use tsify::Tsify;

use crate::sentence::{Fault, Result};

/// What is typed in each field, by the name of its setting. A ticked box holds any text.
#[derive(Clone, Default, PartialEq, Deserialize, Tsify)]
#[tsify(hashmap_as_object)]
pub struct Settings(BTreeMap<String, String>);

/// The builder of a setting that takes any text.
type Setter = fn(Options, String) -> Options;

impl Settings {
    /// As typed, if anything is.
    fn verbatim(&self, setting: Setting) -> Option<&str> {
        self.0
            .get(setting.name())
            .map(String::as_str)
            .filter(|text| !text.is_empty())
    }

    /// Without the spaces around it, if anything is left.
    pub fn text(&self, setting: Setting) -> Option<&str> {
        self.verbatim(setting).map(str::trim).filter(|text| !text.is_empty())
    }

    fn parsed<T: FromStr<Err = Failure>>(&self, setting: Setting) -> Result<Option<T>> {
        let value = self.text(setting).map(str::parse).transpose();
        value.map_err(|failure: Failure| Fault::from(failure).of_setting(setting))
    }

    /// `kind` says which numbers `T` takes, as in "a whole number".
    fn number<T: FromStr>(&self, setting: Setting, kind: &str) -> Result<Option<T>> {
        let refusal = |text| Fault::new(format!("expected {kind}, found {}", quoted(text))).of_setting(setting);
        let parse = |text| str::parse(text).map_err(|_| refusal(text));
        self.text(setting).map(parse).transpose()
    }

    /// `name` stands for the list in messages, as that of a file would.
    fn team_list(&self, setting: Setting, name: &str) -> Result<Option<TeamList>> {
        let read = |text| Source::new(name, text).and_then(read::team_list);
        Ok(self.text(setting).map(read).transpose()?)
    }

    pub fn scale(&self) -> Result<Option<f64>> {
        self.number(Setting::Scale, "a number")
    }

    pub fn default_rating(&self) -> Result<Option<DefaultRating>> {
        self.parsed(Setting::DefaultRating)
    }

    pub fn options(&self) -> Result<Options> {
        let columns = self.text(Setting::Columns).into_iter().flat_map(|list| list.split(','));
        let mut options = Options::new()
            .with_format(self.parsed::<Format>(Setting::Format)?)
            .with_columns(columns.map(str::trim))
            .with_bipartite(self.text(Setting::Bipartite).is_some())
            .with_adjacency(self.text(Setting::Adjacency).is_some())
            .with_keep_zeros(self.text(Setting::KeepZeros).is_some());
        let texts: [(Option<&str>, Setter); 8] = [
            (self.text(Setting::TeamColumn), Options::with_team_column),
            (self.text(Setting::RatingColumn), Options::with_rating_column),
            (self.text(Setting::Encoding), Options::with_encoding),
            (self.text(Setting::Sheet), Options::with_sheet),
            (self.text(Setting::Since), Options::with_since),
            (self.text(Setting::Until), Options::with_until),
            // A space may be a mark.
            (self.verbatim(Setting::Open), Options::with_open),
            (self.verbatim(Setting::BlockedMarks), Options::with_blocked_marks),
        ];
        for (text, set) in texts {
            if let Some(text) = text {
                options = set(options, text.to_owned());
            }
        }
        let selections = self.text(Setting::Where).unwrap_or_default().lines();
        for line in selections.filter(|line| !line.trim().is_empty()) {
            let Some((column, value)) = line.split_once('=') else {
                let reason = format!("expected a line such as Season=2024, found {}", quoted(line));
                return Err(Fault::new(reason).of_setting(Setting::Where));
            };
            options = options.with_where(column.trim(), value.trim());
        }
        Ok(options)
    }

    pub fn rules(&self) -> Result<Rules> {
        let mut rules = Rules::new()
            .with_top(self.number::<usize>(Setting::Top, "a whole number")?)
            .with_min_matches(self.number::<usize>(Setting::MinMatches, "a whole number")?)
            .with_pots(self.parsed::<Pots>(Setting::Pots)?)
            .with_undecided(self.parsed::<Undecided>(Setting::Undecided)?)
            .with_default_rating(self.default_rating()?);
        if let Some(teams) = self.team_list(Setting::Teams, "The list of teams")? {
            rules = rules.with_teams(teams);
        }
        if let Some(seeds) = self.team_list(Setting::Seeds, "The list of seeds")? {
            rules = rules.with_seeds(seeds);
        }
        Ok(rules)
    }
}
