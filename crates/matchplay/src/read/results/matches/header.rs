//! Finds the [`Layout`] of a match list, by the columns that a user gives or by the usual names.

use super::layout::{Layout, Scores, Sides, columns_of};
use super::names;
use super::sided::Sided;
use crate::failure::{Result, bail};
use crate::message::Setting;
use crate::read::results::cell::{self, is_blank};
use crate::read::results::date::Dates;
use crate::read::results::headings::Headings;
use crate::read::results::score::{self, Said};
use crate::read::table::{self, Row};
use crate::read::title;

/// A row that may be the header, and the first rows below it.
struct Header<'a> {
    headings: Headings<'a>,
    sided: Sided,
    below: &'a [Row],
}

/// By the columns that the user has `given`, or else by the first row that has the usual names.
pub(in crate::read::results) fn find(top: &[Row], given: &[String]) -> Result<Option<Layout>> {
    if !given.is_empty() {
        return by_given(top, given);
    }
    for row in top {
        if let Some(layout) = Header::new(row, top).by_usual_names()? {
            return Ok(Some(layout));
        }
    }
    Ok(None)
}

fn by_given(top: &[Row], given: &[String]) -> Result<Option<Layout>> {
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
    let row = found
        .header
        .map_or_else(|| header_for_positions(top, columns), |index| top[index].clone());
    let score = match columns[2..] {
        [] => return Ok(Some(Layout::new(&row, teams, Sides::WinnerAndLoser, None))),
        [result] => Scores::Joined(result),
        [first, second, ..] => Scores::Apart([first, second]),
    };
    let header = Header::new(&row, top);
    let is_own = header
        .headings
        .pair(names::team_and_opponent())
        .is_ok_and(|own| own == Some(teams));
    let layout = Layout {
        verdicts: columns.iter().skip(4).copied().collect(),
        is_given: true,
        ..Layout::new(
            &row,
            teams,
            if is_own { Sides::TeamAndOpponent } else { Sides::Equal },
            Some(score),
        )
    };
    Ok(Some(header.with_extras(layout)))
}

/// The first row that reaches these columns is a header, unless it reads as a match.
fn header_for_positions(top: &[Row], columns: &[usize]) -> Row {
    let (teams, results) = columns.split_at(2);
    let has_teams = |row: &Row| teams.iter().all(|&column| !row.cell_or_empty(column).is_empty());
    let is_full = |row: &Row| has_teams(row) && results.iter().all(|&column| column < row.width());
    let rows = &top[title::count(top.iter().map(|row| row.glimpse(is_full(row))))..];
    let first = &rows[0];
    let is_team = |cell: &str| teams.iter().any(|&column| first.cell_or_empty(column) == cell);
    let is_code = |cell: &str| is_blank(cell) || cell::chance(cell).is_some() || cell.chars().count() == 1;
    let is_result = |cell: &str| is_team(cell) || is_code(cell) || !matches!(score::parse(cell), Said::Unknown);
    let has_names = !Headings::new(first)
        .all(&[names::OWN_TEAM, names::RESULT, &["winner", "home", "date"]].concat())
        .is_empty();
    let is_match = results.iter().all(|&column| is_result(first.cell_or_empty(column)));
    if has_names || table::has_word_above_numbers(rows) || !is_match {
        return first.clone();
    }
    let width = rows.iter().map(Row::width).max().unwrap_or(0);
    Row::new(first.line - 1, &vec![""; width])
}

impl<'a> Header<'a> {
    fn new(row: &'a Row, top: &'a [Row]) -> Self {
        let headings = Headings::new(row);
        Self {
            sided: Sided::new(&headings),
            headings,
            below: &top[top.partition_point(|other| other.line <= row.line)..],
        }
    }

    /// Two teams with a score go before a winner and a loser, and those before two teams with only a winner.
    fn by_usual_names(&self) -> Result<Option<Layout>> {
        let two_teams = self.of_two_teams()?;
        if two_teams.as_ref().is_some_and(|layout| layout.score.is_some()) {
            return Ok(two_teams);
        }
        Ok(self
            .of_winner_and_loser()?
            .or(two_teams.filter(|layout| !layout.verdicts.is_empty())))
    }

    fn of_two_teams(&self) -> Result<Option<Layout>> {
        let headings = &self.headings;
        let of_sides = self
            .sided
            .with_stem(names::TEAM_STEMS)
            .or(headings.pair(names::SHORT_TEAMS)?);
        let of_own = headings.pair(names::team_and_opponent())?;
        let (teams, sides) = match (of_sides, of_own, headings.twice(names::ONE_TEAM)) {
            (Some(teams), ..) | (None, None, Some(teams)) => (teams, Sides::Equal),
            (None, Some(teams), _) => (teams, Sides::TeamAndOpponent),
            (None, None, None) => return Ok(None),
        };
        let score = self.score_of(teams, sides)?;
        Ok(Some(self.with_extras(Layout::new(headings.row, teams, sides, score))))
    }

    fn score_of(&self, teams: [usize; 2], sides: Sides) -> Result<Option<Scores>> {
        let headings = &self.headings;
        // Scores of home and away say nothing of a team and its opponent, who may be either.
        let suits_teams = |&[first, _]: &[usize; 2]| sides == Sides::Equal || !headings.key(first).contains("home");
        let of_teams = match sides {
            Sides::TeamAndOpponent => headings.pair(names::OWN_SCORES)?,
            _ => headings.pair(names::SHORT_SCORES)?,
        };
        let of_sides = self.sided.with_stem(names::SCORE_STEMS).filter(suits_teams);
        if let Some(columns) = of_teams.or(of_sides).or(self.named_twice(teams)) {
            return Ok(Some(Scores::Apart(columns)));
        }
        let points = self
            .sided
            .with_stem(names::POINT_STEMS)
            .filter(suits_teams)
            .map(Scores::Apart);
        Ok(headings
            .first(names::JOINED_SCORES)?
            .map(|column| self.below_one_heading(column))
            .or(points))
    }

    /// Two columns of one name belong to the teams from left to right.
    fn named_twice(&self, teams: [usize; 2]) -> Option<[usize; 2]> {
        let [left, right] = self.headings.twice(names::ONE_SCORE)?;
        Some(if teams[0] < teams[1] {
            [left, right]
        } else {
            [right, left]
        })
    }

    /// A merged heading stands above two numbers, perhaps with a dash between them.
    fn below_one_heading(&self, column: usize) -> Scores {
        let has_numbers = |column| {
            self.below
                .iter()
                .any(|row| table::number(row.cell_or_empty(column)).is_some())
        };
        let unnamed = (column + 1..column + 3).take_while(|&next| self.headings.key(next).is_empty());
        match unnamed.into_iter().find(|&next| has_numbers(next)) {
            Some(next) if has_numbers(column) => Scores::Apart([column, next]),
            _ => Scores::Joined(column),
        }
    }

    fn of_winner_and_loser(&self) -> Result<Option<Layout>> {
        let headings = &self.headings;
        let Some(teams) = headings.pair(names::WINNER_AND_LOSER)? else {
            return Ok(None);
        };
        // A winner's score is never the lower, which tells it from a rating under a like name.
        let leads = |&columns: &[usize; 2]| {
            self.below
                .iter()
                .all(|row| margin_in(row, columns).is_none_or(|margin| margin >= 0.0))
        };
        let apart = headings
            .pair(names::THEIR_SCORES)?
            .or(self.named_twice(teams))
            .filter(leads);
        let joined = headings.all(names::JOINED_SCORES).first().copied().map(Scores::Joined);
        // A tie may be a round of a cup too, with a number.
        let is_truth = |&column: &usize| {
            self.below
                .iter()
                .all(|row| table::number(row.cell_or_empty(column)).is_none_or(|number| number <= 1.0))
        };
        let has_draw = |&column: &usize| self.below.iter().any(|row| cell::is_draw(row.cell_or_empty(column)));
        Ok(Some(Layout {
            verdicts: headings.all(names::RESULT).into_iter().filter(has_draw).collect(),
            remarks: headings.all(names::REMARKS),
            drawn: headings.all(names::DRAWN).into_iter().find(is_truth),
            ids: headings.pair(names::THEIR_IDS)?.filter(|&ids| ids != teams),
            ..Layout::new(
                headings.row,
                teams,
                Sides::WinnerAndLoser,
                apart.map(Scores::Apart).or(joined),
            )
        }))
    }

    /// Adds the columns beside the teams and their score.
    fn with_extras(&self, mut layout: Layout) -> Layout {
        let headings = &self.headings;
        let taken = layout.used();
        let free = |columns: Vec<usize>| {
            columns
                .into_iter()
                .filter(|column| !taken.contains(column))
                .collect::<Vec<_>>()
        };
        let results = headings.all(names::RESULT).into_iter().filter(|_| !layout.is_given);
        layout
            .verdicts
            .extend(free(headings.whose_key(names::names_a_team).chain(results).collect()));
        layout.remarks = free(headings.all(names::REMARKS));
        layout.played = free(headings.all(names::PLAYED)).first().copied();
        // The rest goes by the sides of the header, which the user may have turned round.
        if self
            .sided
            .with_stem(names::TEAM_STEMS)
            .is_some_and(|[first, second]| [second, first] == layout.teams)
        {
            return layout;
        }
        let joined = |columns| {
            free(columns)
                .into_iter()
                .find(|column| !layout.verdicts.contains(column))
                .map(Scores::Joined)
        };
        let extra_time = self.sided.with_stem(names::EXTRA_TIME_STEMS).map(Scores::Apart);
        let penalties = self.sided.first_whose_stem(names::is_of_shoot_out).map(Scores::Apart);
        layout.extra_time = extra_time.or(joined(headings.all(names::JOINED_EXTRA_TIME)));
        layout.penalties = penalties.or(joined(headings.whose_key(names::is_of_shoot_out).collect()));
        if !self.follows_level_scores(&layout) {
            layout.penalties = None;
        }
        layout.ids = self
            .sided
            .with_stem(names::ID_STEMS)
            .filter(|ids| !taken.contains(&ids[0]) && !layout.is_given);
        if layout.sides == Sides::TeamAndOpponent {
            layout.occasion = Dates::column_in(headings.row).or(headings.all(names::MATCH_ID).first().copied());
        }
        layout
    }

    /// A shoot-out seldom follows a win. Penalties that most wins have are those of the match, as in rugby.
    fn follows_level_scores(&self, layout: &Layout) -> bool {
        let is_win = |row: &&Row| match *columns_of(&layout.score) {
            [first, second] => margin_in(row, [first, second]).is_some_and(|margin| margin != 0.0),
            [both] => cell::joined_margin(row.cell_or_empty(both)).is_some_and(|margin| margin != 0.0),
            _ => false,
        };
        let has_goal = |cell: &str| cell.contains(|digit| ('1'..='9').contains(&digit));
        let has_penalties = |row: &&Row| {
            columns_of(&layout.penalties)
                .iter()
                .any(|&column| has_goal(row.cell_or_empty(column)))
        };
        let wins = self.below.iter().filter(is_win);
        2 * wins.clone().filter(has_penalties).count() <= wins.count()
    }
}

fn margin_in(row: &Row, columns: [usize; 2]) -> Option<f64> {
    let [first, second] = columns.map(|column| row.cell_or_empty(column));
    cell::margin(first, second)
}
