//! A fair draw, and the odds in it as winners are picked.

mod bracket;
mod columns;
mod field;
mod progress;

use matchplay::ask::{DrawAnswer, Odds, OddsAnswer, Question, RandomDraw};
use matchplay::league::{Event, League, TeamList};
use matchplay::show::Show;
use matchplay::unstable::{page, quoted};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use self::bracket::Column;
pub use self::columns::EntriesReply;
use self::field::{Field, Ratings};
use self::progress::{Picks, Progress, fingerprint};
use crate::file::{Export, NamedFile};
use crate::host;
use crate::memo::Memo;
use crate::sentence::{Fault, Result, Sentence, sentences, shown};
use crate::table::Table;

#[derive(Deserialize, Tsify)]
pub struct DrawRequest {
    field: Field,
    ratings: Ratings,
    /// As typed. JavaScript's numbers do not hold every seed.
    seed: String,
    picks: Picks,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DrawReply {
    /// Which columns were read as what.
    reading: Option<String>,
    notes: Vec<Sentence>,
    /// The rules, the seed and whether the draw is uniform, a sentence each.
    basis: Vec<String>,
    columns: Vec<Column>,
    /// The index of the last pick that counted. To undo it, the page drops the picks from there on.
    last_pick: Option<usize>,
    /// The indices of those that fit no match, as after a change of the entries.
    stray_picks: Vec<usize>,
    /// What the picks in this draw are to be sent with.
    fingerprint: String,
    picture: NamedFile,
    /// There is none without ratings.
    outlook: Option<Outlook>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
enum Outlook {
    Odds {
        table: Table,
        notes: Vec<Sentence>,
    },
    /// The draw stands, even if the ratings cannot be used.
    Fault(Sentence),
}

#[derive(Deserialize, Tsify)]
pub struct DrawExport {
    request: DrawRequest,
    kind: DrawFile,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
enum DrawFile {
    Table,
    /// What the command takes as `--draw`.
    List,
    OddsTable,
    OddsPicture,
}

#[derive(Default)]
pub struct Draws {
    event: Memo<Field, Event>,
    /// By the seed too. Under tight rules, a draw takes seconds.
    draw: Memo<(Field, u64), DrawAnswer>,
    league: Memo<(Field, Ratings), Option<League>>,
}

impl Draws {
    pub fn answer(&mut self, request: &DrawRequest) -> Result<DrawReply> {
        let (draw, progress) = self.draw(request)?;
        let event = draw.event();
        let odds = self.odds(request, &draw, &progress);
        let basis = [page::event_rules(event), page::draw_heading(&draw)].concat();
        Ok(DrawReply {
            reading: page::columns_used(event).map(shown),
            notes: sentences(event.notes()),
            basis: basis.into_iter().map(shown).collect(),
            columns: bracket::columns(event, &progress, odds.as_ref().ok().and_then(Option::as_ref)),
            last_pick: progress.last_pick,
            stray_picks: progress.stray_picks.clone(),
            fingerprint: fingerprint(draw.draw()),
            picture: NamedFile::of_bracket("draw", &page::draw_picture(&draw, &progress.columns[1..]))?,
            outlook: match odds {
                Ok(Some(odds)) => Some(Outlook::new(&odds, event, &request.ratings)?),
                Ok(None) => None,
                Err(fault) => Some(Outlook::Fault(fault.sentence)),
            },
        })
    }

    pub fn export(&mut self, export: &DrawExport) -> Result<NamedFile> {
        let (draw, progress) = self.draw(&export.request)?;
        let mut odds = || {
            let odds = self.odds(&export.request, &draw, &progress)?;
            odds.ok_or_else(|| Fault::new("there are no ratings"))
        };
        match export.kind {
            DrawFile::Table => NamedFile::of_answer("draw", &draw, Export::Table),
            DrawFile::List => Ok(NamedFile::new("draw.txt", draw.draw_list().unwrap_or_default())),
            DrawFile::OddsTable => NamedFile::of_answer("odds", &odds()?, Export::Table),
            DrawFile::OddsPicture => match odds()?.picture() {
                Some(picture) => NamedFile::of_bracket("odds", &picture),
                None => Err(Fault::new("these odds have no picture")),
            },
        }
    }

    fn draw(&mut self, request: &DrawRequest) -> Result<(DrawAnswer, Progress)> {
        let event = self.event.get(request.field.clone(), Field::event)?;
        let Ok(seed) = request.seed.trim().parse() else {
            let found = quoted(&request.seed);
            return Err(Fault::new(format!(
                "the random seed must be a whole number of up to 19 digits, and is {found}"
            )));
        };
        let make = |_: &_| Ok(RandomDraw::new(seed).ask(&event, &host::control())?);
        let draw = self.draw.get((request.field.clone(), seed), make)?;
        let progress = Progress::new(event.teams(), draw.draw(), &request.picks);
        Ok((draw, progress))
    }

    /// `None` if there are no ratings.
    fn odds(&mut self, request: &DrawRequest, draw: &DrawAnswer, progress: &Progress) -> Result<Option<OddsAnswer>> {
        let key = (request.field.clone(), request.ratings.clone());
        let Some(league) = self.league.get(key, |(field, ratings)| field.league(ratings))? else {
            return Ok(None);
        };
        let teams = draw.event().teams();
        let places = draw.draw().places().iter().map(|place| place.map(|team| &teams[team]));
        let mut question = Odds::new()
            .with_scale(request.ratings.settings.scale()?)
            .with_draw(TeamList::from_places(places));
        if let Some(played) = progress.played(teams)? {
            question = question.with_played(played);
        }
        Ok(Some(page::without_luck(question).ask(&league, &host::control())?))
    }
}

impl Outlook {
    fn new(odds: &OddsAnswer, event: &Event, ratings: &Ratings) -> Result<Self> {
        let league = odds.league();
        let mut notes = league.results().notes().to_vec();
        // Those on the entries are shown with the draw.
        notes.extend(
            league
                .notes()
                .iter()
                .filter(|note| !event.notes().contains(note))
                .cloned(),
        );
        notes.extend(league.note_on_scale(ratings.settings.scale()?));
        Ok(Self::Odds {
            table: page::odds_table(odds).into(),
            notes: sentences(&notes),
        })
    }
}
