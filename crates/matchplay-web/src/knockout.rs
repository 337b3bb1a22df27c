//! Who can win, the fewest upsets, and the odds in a random draw.

use matchplay::Control;
use matchplay::ask::{Odds, OddsAnswer, Question, Upsets, UpsetsAnswer, Winners, WinnersAnswer};
use matchplay::league::{League, Results};
use matchplay::show::Show;
use matchplay::unstable::page::{self, Page};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::file::{Export, NamedFile};
use crate::host;
use crate::input::Input;
use crate::memo::Memo;
use crate::sentence::{Fault, Result, Sentence, sentences, shown};
use crate::table::Table;

/// An exact sum that would take longer is only offered, beside an estimate.
const MOST_SECONDS_UNASKED: f64 = 3.0;
/// That estimate takes well under a second, and is good to a few hundredths of a percentage point.
const SAMPLES_INSTEAD: u64 = 100_000;
/// The sum is timed up to so many times, since a browser optimises code only once it has run for a while.
const MOST_TRIALS: usize = 4;

#[derive(Deserialize, Tsify)]
pub struct KnockoutRequest {
    input: Input,
    topic: Topic,
}

#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
enum Topic {
    Winners,
    Upsets,
    /// Exact if that is quick.
    Odds,
    /// Exact if that is possible.
    ExactOdds,
}

#[derive(Serialize, Tsify)]
pub struct ResultsReply {
    glance: Vec<String>,
    reading: Option<String>,
    notes: Vec<Sentence>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct KnockoutReply {
    table: Table,
    /// On the choice of the field.
    notes: Vec<Sentence>,
    /// False if it was stopped, and shows what was known by then.
    is_complete: bool,
    /// For an estimate of what could be exact, about how long that would take.
    exact_seconds: Option<f64>,
}

#[derive(Deserialize, Tsify)]
pub struct TeamChoice {
    team: usize,
}

#[derive(Serialize, Tsify)]
pub struct TeamPicture {
    /// SVG, if the team has a bracket.
    picture: Option<NamedFile>,
}

#[derive(Default)]
pub struct Knockout {
    results: Memo<Input, Results>,
    /// It may have taken minutes, so its brackets and its certificate come from here.
    kept: Option<Kept>,
}

enum Kept {
    Winners(WinnersAnswer),
    Upsets(UpsetsAnswer),
    Odds(Box<OddsAnswer>),
}

impl Kept {
    fn answer(&self) -> &dyn Show {
        match self {
            Self::Winners(answer) => answer,
            Self::Upsets(answer) => answer,
            Self::Odds(answer) => &**answer,
        }
    }

    fn page(&self) -> Page {
        match self {
            Self::Winners(answer) => page::winners_table(answer),
            Self::Upsets(answer) => page::upsets_table(answer),
            Self::Odds(answer) => page::odds_table(answer),
        }
    }

    fn name(&self) -> &'static str {
        match self {
            Self::Winners(_) => "winners",
            Self::Upsets(_) => "upsets",
            Self::Odds(_) => "odds",
        }
    }
}

impl Knockout {
    /// What cannot be read is left out: the question gets the fault.
    pub fn describe(&mut self, input: Input) -> ResultsReply {
        let glance = input.glance().unwrap_or_default();
        let results = self.results.get(input, Input::results).ok();
        ResultsReply {
            glance,
            reading: results.as_ref().and_then(Results::reading).map(shown),
            notes: sentences(results.as_ref().map_or(&[], Results::notes)),
        }
    }

    pub fn answer(&mut self, request: KnockoutRequest) -> Result<KnockoutReply> {
        self.kept = None;
        let settings = request.input.settings.clone();
        let results = self.results.get(request.input, Input::results)?;
        let league = League::new(&results, &settings.rules()?)?;
        let mut notes = sentences(league.notes());
        let mut exact_seconds = None;
        let control = host::control();
        let kept = match request.topic {
            Topic::Winners => Kept::Winners(Winners::new().with_certificate(true).ask(&league, &control)?),
            Topic::Upsets => Kept::Upsets(Upsets::new().with_certificate(true).ask(&league, &control)?),
            Topic::Odds | Topic::ExactOdds => {
                let scale = settings.scale()?;
                notes.extend(league.note_on_scale(scale).as_ref().map(Sentence::from));
                let question = Odds::new().with_scale(scale);
                if matches!(request.topic, Topic::Odds) {
                    exact_seconds = long_sum_seconds(&question, &league, &control);
                }
                let question = question.with_samples(exact_seconds.map(|_| SAMPLES_INSTEAD));
                Kept::Odds(Box::new(question.ask(&league, &control)?))
            }
        };
        let kept = self.kept.insert(kept);
        Ok(KnockoutReply {
            table: kept.page().into(),
            notes,
            is_complete: kept.answer().is_complete(),
            exact_seconds,
        })
    }

    pub fn picture(&self, choice: TeamChoice) -> Result<TeamPicture> {
        let picture = match self.kept()? {
            Kept::Winners(answer) => page::winner_picture(answer, choice.team),
            Kept::Upsets(answer) => {
                let entry = answer.teams().get(choice.team);
                entry.and_then(|entry| page::upsets_picture(answer, entry))
            }
            Kept::Odds(_) => None,
        };
        let file = picture.map(|picture| NamedFile::of_bracket("bracket", &picture));
        Ok(TeamPicture {
            picture: file.transpose()?,
        })
    }

    pub fn export(&self, export: Export) -> Result<NamedFile> {
        let kept = self.kept()?;
        NamedFile::of_answer(kept.name(), kept.answer(), export)
    }

    fn kept(&self) -> Result<&Kept> {
        self.kept.as_ref().ok_or_else(|| Fault::new("there is no answer yet"))
    }
}

/// How long the exact sum would take, if that is too long to start unasked.
fn long_sum_seconds(question: &Odds, league: &League, control: &Control) -> Option<f64> {
    let timed = || page::seconds_of_sum(question, league, control).filter(|&seconds| seconds > MOST_SECONDS_UNASKED);
    (0..MOST_TRIALS).try_fold(f64::INFINITY, |least, _| Some(least.min(timed()?)))
}
