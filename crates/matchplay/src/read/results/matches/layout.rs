//! Which columns of a match list say what.

use super::names;
use crate::failure::{Result, bail};
use crate::message::{Setting, quoted};
use crate::read::account::{Account, column_name};
use crate::read::results::cell::{self, is_blank};
use crate::read::results::headings::Headings;
use crate::read::results::score::{self, Said};
use crate::read::table::{self, Row};
use crate::read::title;

pub(in crate::read::results) struct Layout {
    /// A table without one has a row of empty names, on the line above its first.
    pub(super) header: Row,
    pub(super) teams: [usize; 2],
    pub(super) sides: Sides,
    pub(super) score: Option<Scores>,
    /// What decides a level score, in this order.
    pub(super) extra_time: Option<Scores>,
    pub(super) penalties: Option<Scores>,
    /// Columns that name the winner, or give the result in a letter or a word.
    pub(super) verdicts: Vec<usize>,
    /// Columns that may say that a match is off, or who won it.
    pub(super) remarks: Vec<usize>,
    pub(super) ids: Option<[usize; 2]>,
    /// Whether the user chose the score, so that nothing outranks one that is not level.
    pub(super) is_given: bool,
}

/// What the order of the two teams means.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sides {
    WinnerAndLoser,
    /// The row is about the first team, and the second may have a row of its own for the match.
    TeamAndOpponent,
    /// The same, with the row of the second team put to its right.
    Halves,
    /// Home and away, white and black, or the like.
    Equal,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scores {
    Joined(usize),
    Apart([usize; 2]),
}

impl Scores {
    pub fn columns(self) -> Vec<usize> {
        match self {
            Self::Joined(column) => vec![column],
            Self::Apart(columns) => columns.into(),
        }
    }
}

impl Layout {
    /// By the columns that the user has `given`, or else by the first row that has the usual names.
    pub fn find(top: &[Row], given: &[String]) -> Result<Option<Self>> {
        if !given.is_empty() {
            return Self::by_given(top, given);
        }
        for (index, row) in top.iter().enumerate() {
            if let Some(layout) = Self::by_usual_names(&Headings::new(row), &top[index + 1..])? {
                return Ok(Some(layout));
            }
        }
        Ok(None)
    }

    /// The line of its header, or of its first match if it has none.
    pub fn first_line(&self) -> usize {
        self.header.line + usize::from(self.header.filled().next().is_none())
    }

    pub(super) fn new(header: Row, teams: [usize; 2], sides: Sides, score: Option<Scores>) -> Self {
        Self {
            header,
            teams,
            sides,
            score,
            extra_time: None,
            penalties: None,
            verdicts: Vec::new(),
            remarks: Vec::new(),
            ids: None,
            is_given: false,
        }
    }

    /// Two teams with a score go before a winner and a loser, and those before two teams with only a winner.
    fn by_usual_names(headings: &Headings, below: &[Row]) -> Result<Option<Self>> {
        let of_sides = headings.pair(names::two_sides())?.map(|teams| (teams, Sides::Equal));
        let of_own = headings
            .pair(names::team_and_opponent())?
            .map(|teams| (teams, Sides::TeamAndOpponent));
        let of_twice = headings.twice(&names::OWN_TEAM[..3]).map(|teams| (teams, Sides::Equal));
        let mut with_teams = None;
        if let Some((teams, sides)) = of_sides.or(of_own).or(of_twice) {
            let score = usual_score(headings, teams, sides)?;
            with_teams = Some(Self::new(headings.row.clone(), teams, sides, score).with_usual_extras(headings)?);
        }
        if with_teams.as_ref().is_some_and(|layout| layout.score.is_some()) {
            return Ok(with_teams);
        }
        let Some(teams) = headings.pair(names::WINNER_AND_LOSER)? else {
            return Ok(with_teams.filter(|layout| !layout.verdicts.is_empty()));
        };
        // A winner's score is never the lower, which tells it from a rating under a like name.
        let leads = |[winner, loser]: [usize; 2], row: &Row| {
            let scores = cell::score(row.cell_or_empty(winner)).zip(cell::score(row.cell_or_empty(loser)));
            scores.is_none_or(|(winner, loser)| winner >= loser)
        };
        let apart = headings
            .pair(names::THEIR_SCORES)?
            .or(in_order_of(headings.twice(names::ONE_SCORE), teams));
        let apart = apart
            .filter(|&columns| below.iter().all(|row| leads(columns, row)))
            .map(Scores::Apart);
        let joined = headings.all(names::JOINED_SCORES).first().copied().map(Scores::Joined);
        Ok(Some(Self {
            remarks: headings.all(names::REMARKS),
            ids: headings.pair(names::IDS)?.filter(|&ids| ids != teams),
            ..Self::new(headings.row.clone(), teams, Sides::WinnerAndLoser, apart.or(joined))
        }))
    }

    fn with_usual_extras(mut self, headings: &Headings) -> Result<Self> {
        let scores = |apart: Option<[usize; 2]>, joined: &[&str]| {
            apart
                .map(Scores::Apart)
                .or(headings.all(joined).first().copied().map(Scores::Joined))
        };
        // A shoot-out goes by the sides of the header, which the user may have turned round.
        let usual_teams = headings.pair(names::two_sides())?;
        if usual_teams.is_none_or(|[first, second]| [second, first] != self.teams) {
            self.extra_time = scores(headings.pair(names::extra_time())?, names::JOINED_EXTRA_TIME);
            self.penalties = scores(headings.pair(names::penalties())?, names::JOINED_PENALTIES);
        }
        let mut taken = self.score.map_or_else(Vec::new, Scores::columns);
        taken.extend(self.teams);
        let results = if self.is_given { &[] } else { names::RESULT };
        self.verdicts.extend(
            headings
                .all(&[names::WINNER, results].concat())
                .into_iter()
                .filter(|column| !taken.contains(column)),
        );
        self.remarks = headings.all(names::REMARKS);
        self.ids = headings
            .pair(names::IDS)?
            .filter(|&ids| ids != self.teams && !self.is_given);
        Ok(self)
    }

    fn by_given(top: &[Row], given: &[String]) -> Result<Option<Self>> {
        if !(2..=5).contains(&given.len()) {
            bail!([
                Setting::Columns,
                " takes WINNER,LOSER or TEAM,TEAM,RESULT or TEAM,TEAM,SCORE,SCORE, perhaps with a WINNER after those"
            ]);
        }
        let Some(found) = table::given_columns(top, given)? else {
            return Ok(None);
        };
        let columns = &found.columns[..];
        let teams = [columns[0], columns[1]];
        let header = found
            .header
            .map_or_else(|| header_for_positions(top, columns), |index| top[index].clone());
        let headings = Headings::new(&header);
        let score = match columns[2..] {
            [] => return Ok(Some(Self::new(header, teams, Sides::WinnerAndLoser, None))),
            [result] => Scores::Joined(result),
            [first, second, ..] => Scores::Apart([first, second]),
        };
        let is_own = headings.pair(names::team_and_opponent())? == Some(teams);
        let sides = if is_own { Sides::TeamAndOpponent } else { Sides::Equal };
        let layout = Self {
            verdicts: columns.iter().skip(4).copied().collect(),
            is_given: true,
            ..Self::new(header.clone(), teams, sides, Some(score))
        };
        layout.with_usual_extras(&headings).map(Some)
    }

    /// Says which column is which, and which are not used here or among the `others`.
    pub(super) fn describe(&self, others: impl Iterator<Item = usize>, account: &mut Account) {
        let names = |columns: &[usize]| {
            let mut names: Vec<String> = columns
                .iter()
                .map(|&column| quoted(&column_name(Some(&self.header.cells), column)))
                .collect();
            names.dedup();
            names.join(" and ")
        };
        let teams = if self.sides == Sides::WinnerAndLoser {
            "winners and losers"
        } else {
            "teams"
        };
        account.detail(format!("{teams} from {}", names(&self.teams)));
        let score = self.score.map_or_else(Vec::new, Scores::columns);
        let mut deciders: Vec<usize> = [self.extra_time, self.penalties]
            .into_iter()
            .flatten()
            .flat_map(Scores::columns)
            .collect();
        deciders.extend(&self.verdicts);
        match (&score[..], &deciders[..]) {
            ([], []) => {}
            (results, []) | ([], results) => account.detail(format!("results from {}", names(results))),
            (_, _) => account.detail(format!(
                "scores from {}, and where those are level the winner from {}",
                names(&score),
                names(&deciders)
            )),
        }
        let mut used: Vec<usize> = [&self.teams[..], &score, &deciders, &self.remarks].concat();
        used.extend(others.chain(self.ids.into_iter().flatten()));
        let width = self.header.width() / if self.sides == Sides::Halves { 2 } else { 1 };
        let names = Some(&self.header.cells[..width]).filter(|_| self.header.filled().next().is_some());
        account.use_only(&used, names, width);
    }
}

/// Two scores go before one cell with both, and that before a column for the result, which may hold both too.
fn usual_score(headings: &Headings, teams: [usize; 2], sides: Sides) -> Result<Option<Scores>> {
    let apart = headings.pair(names::scores(sides == Sides::TeamAndOpponent))?;
    if let Some(columns) = apart.or(in_order_of(headings.twice(names::ONE_SCORE), teams)) {
        return Ok(Some(Scores::Apart(columns)));
    }
    Ok(headings.first(names::JOINED_SCORES)?.map(Scores::Joined))
}

/// Two columns of one name belong to the teams from left to right.
fn in_order_of(columns: Option<[usize; 2]>, teams: [usize; 2]) -> Option<[usize; 2]> {
    columns.map(|[left, right]| {
        if teams[0] < teams[1] {
            [left, right]
        } else {
            [right, left]
        }
    })
}

/// The first row that reaches these columns is a header, unless it reads as a match.
fn header_for_positions(top: &[Row], columns: &[usize]) -> Row {
    let is_full = |row: &Row| {
        columns[..2].iter().all(|&column| !row.cell_or_empty(column).is_empty())
            && columns.iter().all(|&column| column < row.width())
    };
    let start = title::count(top.iter().map(|row| row.glimpse(is_full(row))));
    let rows = &top[start..];
    let first = &rows[0];
    let teams = [first.cell_or_empty(columns[0]), first.cell_or_empty(columns[1])];
    let is_result = |&column: &usize| {
        let cell = first.cell_or_empty(column);
        is_blank(cell)
            || teams.contains(&cell)
            || cell::chance(cell).is_some()
            || !matches!(score::parse(cell), Said::Unknown)
            || cell.chars().count() == 1
    };
    let headings = Headings::new(first);
    let has_names = [names::WINNER, names::OWN_TEAM, names::RESULT, &["home", "date"]]
        .iter()
        .any(|names| !headings.all(names).is_empty());
    if has_names || table::has_word_above_numbers(rows) || !columns[2..].iter().all(is_result) {
        return first.clone();
    }
    let width = rows.iter().map(Row::width).max().unwrap_or(0);
    Row::new(first.line - 1, &vec![""; width])
}
