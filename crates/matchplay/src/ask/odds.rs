//! Title chances in a random draw, or in a given one with its audit.

use std::collections::HashSet;
use std::io::Write;

use matchplay_core::events::{ExactSum, seconds_for, titles_and_percentiles};
use matchplay_core::odds::{self, Estimates, Sampling};
use matchplay_core::{Chances, Control, Draw, Match};
use serde::Serialize;

use super::answer::{Answer, Kind, Question, Sealed, Style};
use super::count::Interval;
use super::forecast::{self, QUICK_TEAMS};
use super::reasons::breach_in_words;
use super::stored::knockout::named_matches;
use crate::failure::{FailureKind, Result, bail};
use crate::league::{League, Origin, Played, TeamList};
use crate::message::{Message, Setting};

/// What is each team's chance of the title?
///
/// In a random legal draw the chances are exact where [`odds::is_exact_possible`], and otherwise estimates. In a given
/// draw they are exact, and an [`Audit`] compares the two.
#[derive(Clone, Debug, Default)]
pub struct Odds {
    draw: Option<TeamList>,
    played: Option<Played>,
    scale: Option<f64>,
    sampling: Sampling,
    exact: bool,
    skips_luck: bool,
}

/// Each team's chances.
#[derive(Clone, Debug)]
pub struct OddsAnswer {
    league: League,
    origin: Origin,
    titles: Titles,
    given: Option<Given>,
}

#[derive(Clone, Debug)]
struct Titles {
    teams: Vec<TeamOdds>,
    /// `None` if the title chances are exact.
    samples: Option<u64>,
    is_complete: bool,
}

#[derive(Clone, Debug)]
struct Given {
    draw: Draw,
    /// From the first round on, if any were asked for.
    played: Option<Vec<Match>>,
    audit: Audit,
}

/// One team's part of an [`OddsAnswer`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TeamOdds {
    /// Its name.
    pub team: String,
    /// Its chance of the title.
    pub title: f64,
    /// For an estimate, the interval of that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interval: Option<Interval>,
    /// In a given draw, its chance to reach each round, from the first to the final.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reach: Vec<f64>,
    /// Where matches of that draw have been played, its chance of the title before them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title_before: Option<f64>,
    /// How a given draw, before play, compares with a random one, unless a limit came first.
    #[serde(flatten)]
    pub luck: Option<Luck>,
}

impl TeamOdds {
    fn new(name: &str, title: f64) -> Self {
        Self {
            team: name.into(),
            title,
            interval: None,
            reach: Vec::new(),
            title_before: None,
            luck: None,
        }
    }
}

/// How a given draw treats a team.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Luck {
    /// Its title chance in a random legal draw.
    pub random_title: f64,
    /// The interval of that, if it is an estimate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub random_interval: Option<Interval>,
    /// The title chance in this draw before play, less that.
    pub difference: f64,
    /// The percentage of legal draws that are worse for it, with equal ones counting half; an estimate.
    pub percentile: f64,
}

/// What holds for a given draw as a whole.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// Whether it obeys the rules.
    pub legal: bool,
    /// If not, how it breaks them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub breach: Option<String>,
    /// Whether the chances in a random draw are exact.
    pub exact: bool,
    /// How many draws the percentiles rest on; 0 if a limit came first.
    pub samples: u64,
}

impl Odds {
    /// The question for a random legal draw, exact where it can be, with a fixed seed.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks about this draw: the teams in bracket order, with its byes.
    #[must_use]
    pub fn with_draw(mut self, draw: impl Into<TeamList>) -> Self {
        self.draw = Some(draw.into());
        self
    }

    /// Asks for the chances once these matches of the given draw are played. The audit stays that of the draw itself.
    #[must_use]
    pub fn with_played(mut self, played: impl Into<Played>) -> Self {
        self.played = Some(played.into());
        self
    }

    /// Sets the lead in rating that means odds of ten to one; `None` is Elo's 400.
    #[must_use]
    pub fn with_scale(mut self, scale: impl Into<Option<f64>>) -> Self {
        self.scale = scale.into();
        self
    }

    /// Estimates from this many random draws, even where an exact answer is possible.
    #[must_use]
    pub fn with_samples(mut self, samples: impl Into<Option<u64>>) -> Self {
        self.sampling.samples = samples.into();
        self
    }

    /// Samples by `seed`.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.sampling.seed = seed;
        self
    }

    /// Says whether an audit's random-draw chances are exact for 25 to 32 teams too, which takes minutes.
    #[must_use]
    pub fn with_exact(mut self, exact: bool) -> Self {
        self.exact = exact;
        self
    }

    /// Leaves out how a given draw compares with random ones, which is nearly all of the work.
    pub(crate) fn without_luck(mut self) -> Self {
        self.skips_luck = true;
        self
    }

    /// About how long its exact sum will take, if it has one that is worth timing.
    pub(crate) fn seconds_of_sum(&self, league: &League, control: &Control) -> Option<f64> {
        let is_exact = if self.draw.is_some() {
            self.exact
        } else {
            self.sampling.samples.is_none()
        };
        if !is_exact || !odds::is_exact_possible(league.teams().count(), league.seeding()) {
            return None;
        }
        let (chances, _) = league.chances(self.scale, control).ok()?;
        seconds_for(ExactSum::Chances(&chances), league.seeding(), control)
    }
}

impl Sealed for Odds {}
impl Question for Odds {
    type Subject = League;
    type Answer = OddsAnswer;

    fn ask(&self, league: &League, control: &Control) -> Result<OddsAnswer> {
        let draw = self
            .draw
            .as_ref()
            .map(|list| list.to_draw(league.teams()))
            .transpose()?;
        let played = match (&self.played, &draw) {
            (Some(played), Some(draw)) => Some(played.in_draw(league.teams(), draw)?.concat()),
            (Some(_), None) => bail!(["matches that have been played need their draw; give ", Setting::Draw]),
            (None, _) => None,
        };
        let (chances, origin) = league.chances(self.scale, control)?;
        let work = Work {
            question: self,
            league,
            chances,
            control,
        };
        let league = league.clone();
        let Some(draw) = draw else {
            let titles = work.in_random_draw()?;
            return Ok(OddsAnswer {
                league,
                origin,
                titles,
                given: None,
            });
        };
        let (mut titles, audit) = work.in_draw(&draw)?;
        if let Some(played) = &played {
            work.play(&draw, played, &mut titles.teams)?;
        }
        Ok(OddsAnswer {
            league,
            origin,
            titles,
            given: Some(Given { draw, played, audit }),
        })
    }

    fn forecast(&self, league: &League, control: &Control) -> Option<Message> {
        if league.teams().count() <= QUICK_TEAMS {
            return None;
        }
        forecast::of_seconds(self.seconds_of_sum(league, control)?)
    }
}

struct Work<'a> {
    question: &'a Odds,
    league: &'a League,
    chances: Chances,
    control: &'a Control,
}

impl Work<'_> {
    fn is_exact_possible(&self) -> bool {
        odds::is_exact_possible(self.chances.teams(), self.league.seeding())
    }

    fn in_random_draw(&self) -> Result<Titles> {
        let sampling = self.question.sampling;
        if sampling.samples.is_none() && self.is_exact_possible() {
            return self.exact_titles();
        }
        let estimates = odds::sample_titles(&self.chances, self.league.seeding(), sampling, self.control)?;
        Ok(self.estimated_titles(&estimates))
    }

    fn exact_titles(&self) -> Result<Titles> {
        let titles = odds::title_chances(&self.chances, self.league.seeding(), self.control)?;
        let teams = self.league.teams().names().zip(titles);
        Ok(Titles {
            teams: teams.map(|(name, title)| TeamOdds::new(name, title)).collect(),
            samples: None,
            is_complete: true,
        })
    }

    fn estimated_titles(&self, estimates: &Estimates) -> Titles {
        let names = self.league.teams().names();
        let teams = names.zip(&estimates.teams).map(|(name, estimate)| TeamOdds {
            interval: Some(Interval::of(estimate)),
            ..TeamOdds::new(name, estimate.value)
        });
        Titles {
            teams: teams.collect(),
            samples: Some(estimates.samples),
            is_complete: estimates.complete,
        }
    }

    fn in_draw(&self, draw: &Draw) -> Result<(Titles, Audit)> {
        if self.question.exact && !self.is_exact_possible() {
            bail!([
                Setting::Exact,
                " takes up to 32 teams, and above 16 only a few that are kept apart beyond the first round"
            ]);
        }
        let mut teams: Vec<TeamOdds> = self
            .league
            .teams()
            .names()
            .map(|name| TeamOdds::new(name, 0.0))
            .collect();
        set_chances(&mut teams, &self.chances, draw)?;
        let breach = self.league.seeding().breach(draw)?;
        let mut audit = Audit {
            legal: breach.is_none(),
            breach: breach.map(|breach| breach_in_words(breach, self.league.event())),
            exact: false,
            samples: 0,
        };
        let is_complete = match self.add_luck(draw, &mut teams, &mut audit) {
            // The chances in the draw itself are still worth having.
            Err(failure) if failure.kind() == FailureKind::Stopped => false,
            outcome => outcome?,
        };
        let titles = Titles {
            teams,
            samples: None,
            is_complete,
        };
        Ok((titles, audit))
    }

    /// Makes the results of the `played` matches certain. Both teams of each are sure to get there by earlier ones.
    fn play(&self, draw: &Draw, played: &[Match], teams: &mut [TeamOdds]) -> Result<()> {
        let wins: HashSet<[usize; 2]> = played.iter().map(|game| [game.winner, game.loser]).collect();
        let chances = Chances::from_fn(teams.len(), |a, b| {
            match [[a, b], [b, a]].map(|pair| wins.contains(&pair)) {
                [true, _] => 1.0,
                [false, true] => 0.0,
                [false, false] => self.chances.get(a, b),
            }
        })?;
        for team in teams.iter_mut() {
            team.title_before = Some(team.title);
        }
        set_chances(teams, &chances, draw)
    }

    /// Compares `draw` with random ones. Returns whether all samples were drawn.
    fn add_luck(&self, draw: &Draw, teams: &mut [TeamOdds], audit: &mut Audit) -> Result<bool> {
        if self.question.skips_luck {
            return Ok(true);
        }
        let sampling = self.question.sampling;
        let is_quick = sampling.samples.is_none() && teams.len() <= QUICK_TEAMS && self.is_exact_possible();
        let (random, ranks) = if self.question.exact || is_quick {
            let ranks = odds::percentiles(&self.chances, self.league.seeding(), draw, sampling, self.control)?;
            (self.exact_titles()?, ranks)
        } else {
            let lottery = self.league.event().lottery();
            let (titles, ranks) = titles_and_percentiles(&self.chances, lottery, draw, sampling, self.control)?;
            (self.estimated_titles(&titles), ranks)
        };
        for ((team, in_random), rank) in teams.iter_mut().zip(&random.teams).zip(&ranks.teams) {
            team.luck = Some(Luck {
                random_title: in_random.title,
                random_interval: in_random.interval,
                difference: team.title - in_random.title,
                percentile: 100.0 * rank.value,
            });
        }
        audit.exact = random.samples.is_none();
        audit.samples = ranks.samples;
        Ok(ranks.complete && random.is_complete)
    }
}

/// Gives each team its chances in a draw.
fn set_chances(teams: &mut [TeamOdds], chances: &Chances, draw: &Draw) -> Result<()> {
    for (team, mut survives) in teams.iter_mut().zip(odds::in_draw(chances, draw)?) {
        // To survive a round is to reach the next, or the title.
        team.title = survives.pop().unwrap_or(0.0);
        team.reach = [1.0].into_iter().chain(survives).collect();
    }
    Ok(())
}

impl OddsAnswer {
    /// What was asked about.
    pub fn league(&self) -> &League {
        &self.league
    }

    /// Where the chances of single matches come from.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// By team.
    pub fn teams(&self) -> &[TeamOdds] {
        &self.titles.teams
    }

    /// How many draws were sampled for the title chances; `None` if they are exact.
    pub fn samples(&self) -> Option<u64> {
        self.titles.samples
    }

    /// The draw, if one was given.
    pub fn draw(&self) -> Option<&Draw> {
        self.given.as_ref().map(|given| &given.draw)
    }

    /// Its matches so far, from the first round on, if any were asked for.
    pub fn played(&self) -> Option<&[Match]> {
        self.given.as_ref()?.played.as_deref()
    }

    /// False if the samples come from a random walk, which may favour some draws. That takes teams kept apart.
    pub fn is_uniform(&self) -> bool {
        (self.samples().is_none() && self.given.is_none()) || self.league.event().lottery().has_uniform_samples()
    }

    /// The audit of that draw.
    pub fn audit(&self) -> Option<&Audit> {
        self.given.as_ref().map(|given| &given.audit)
    }
}

impl Sealed for OddsAnswer {}
impl Answer for OddsAnswer {
    fn is_complete(&self) -> bool {
        self.titles.is_complete
    }

    fn write_json(&self, style: &Style, out: &mut dyn Write) -> Result<()> {
        #[derive(Serialize)]
        struct Keys<'a> {
            exact: bool,
            #[serde(skip_serializing_if = "Option::is_none")]
            samples: Option<u64>,
            #[serde(skip_serializing_if = "Option::is_none")]
            uniform: Option<bool>,
            chances: &'a Origin,
            teams: &'a [TeamOdds],
            #[serde(skip_serializing_if = "Option::is_none")]
            played: Option<Vec<[&'a str; 2]>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            audit: Option<&'a Audit>,
        }
        let keys = Keys {
            exact: self.samples().is_none(),
            samples: self.samples(),
            uniform: (!self.is_uniform()).then_some(false),
            played: self.played().map(|played| named_matches(self.league.teams(), played)),
            chances: &self.origin,
            teams: self.teams(),
            audit: self.audit(),
        };
        Kind::Odds.write(keys, style, out)
    }
}
