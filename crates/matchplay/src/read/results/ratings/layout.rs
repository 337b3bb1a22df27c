//! Which columns of a rating list hold the teams and the ratings.

use std::collections::HashSet;

use crate::failure::Result;
use crate::read::results::headings::Headings;
use crate::read::table::{self, Row};
use crate::read::title;
use crate::reading::Options;

// The usual names of the columns, the surest first. A person's rating stands beside that person's club or country.
const PEOPLE: &[&str] = &["player", "player name", "athlete", "fighter", "full name"];
const TEAMS: &[&str] = &["team", "team name"];
const NAMES: &[&str] = &["name"];
const GROUPS: &[&str] = &["club", "country", "nation", "school", "model"];
const RATINGS: &[&str] = &["elo", "rating", "elo rating", "rtg", "fide rating", "current rating"];
const IDS: &[&str] = &["id", "player id", "team id", "fide id", "id number"];

pub(in crate::read::results) struct Layout {
    pub(super) header: Row,
    pub(super) has_header: bool,
    pub(super) team_column: usize,
    pub(super) rating_column: usize,
    pub(super) id_column: Option<usize>,
    /// Another column that may as well hold the teams.
    pub(super) rival_column: Option<usize>,
}

impl Layout {
    /// The first row that names both columns. A list of just names and numbers may do without a header.
    pub fn find(top: &[Row], options: &Options) -> Result<Option<Self>> {
        for (index, row) in top.iter().enumerate() {
            if let Some(layout) = Self::below(row, &top[index + 1..], options)? {
                return Ok(Some(layout));
            }
        }
        let position = |given: &Option<String>, usual: usize| {
            given
                .as_ref()
                .map_or(Some(usual), |given| given.parse::<usize>().ok()?.checked_sub(1))
        };
        let Some((team_column, rating_column)) =
            position(&options.team_column, 0).zip(position(&options.rating_column, 1))
        else {
            return Ok(None);
        };
        let is_given = options.team_column.is_some() || options.rating_column.is_some();
        let is_data = |row: &Row| {
            let has_name = is_given || table::number(row.cell_or_empty(team_column)).is_none();
            has_name
                && super::number::is_rating(row.cell_or_empty(rating_column))
                && (is_given || row.used_width() == 2)
        };
        // "Ash," is a team without a rating, and no title.
        let titles = title::count(top.iter().map(|row| title::Glimpse {
            width: row.width(),
            ..row.glimpse(is_data(row))
        }));
        let rows = &top[titles..];
        let is_unrated = |row: &Row| super::number::is_unrated(row.cell_or_empty(rating_column)) && row.width() > 1;
        if rows.iter().filter(|row| is_data(row)).count() < 2 || !rows.iter().all(|row| is_data(row) || is_unrated(row))
        {
            return Ok(None);
        }
        let mut names = vec![""; rows.iter().map(Row::width).max().unwrap_or(0).max(team_column + 1)];
        names[team_column] = "team";
        names[rating_column] = "rating";
        Ok(Some(Self {
            header: Row::new(rows[0].line - 1, &names),
            has_header: false,
            team_column,
            rating_column,
            id_column: None,
            rival_column: None,
        }))
    }

    pub fn first_line(&self) -> usize {
        self.header.line + usize::from(!self.has_header)
    }

    fn below(header: &Row, rows: &[Row], options: &Options) -> Result<Option<Self>> {
        let headings = Headings::new(header);
        let rating_column = match &options.rating_column {
            Some(given) => table::given_column(header, given)?,
            None => headings.first(RATINGS)?,
        };
        let Some(rating_column) = rating_column else {
            return Ok(None);
        };
        // A position fits any row, so it takes a word there to make a header. A year may be a name, though.
        let heading = header.cell_or_empty(rating_column);
        let is_named = options
            .rating_column
            .as_ref()
            .is_none_or(|given| given == heading || table::number(given).is_none());
        if !is_named && (table::number(heading).is_some() || heading.is_empty()) {
            return Ok(None);
        }
        let (team_column, rival_column) = match &options.team_column {
            Some(given) => (table::given_column(header, given)?, None),
            None => usual_teams(&headings, rows)?,
        };
        Ok(team_column.map(|team_column| Self {
            header: header.clone(),
            has_header: true,
            team_column,
            rating_column,
            id_column: headings.all(IDS).into_iter().find(|&column| column != team_column),
            rival_column,
        }))
    }
}

/// The column of teams, and a rival for it. `Name` beside `Team` may be a person's or the team's own.
fn usual_teams(headings: &Headings, rows: &[Row]) -> Result<(Option<usize>, Option<usize>)> {
    if let Some(people) = headings.first(PEOPLE)? {
        return Ok((Some(people), None));
    }
    let different = |column: usize| {
        rows.iter()
            .map(|row| row.cell_or_empty(column))
            .collect::<HashSet<_>>()
            .len()
    };
    Ok(match (headings.first(TEAMS)?, headings.first(NAMES)?) {
        (Some(team), Some(name)) if different(team) == different(name) => (Some(team.min(name)), Some(team.max(name))),
        (Some(team), Some(name)) => (Some(if different(team) > different(name) { team } else { name }), None),
        (None, None) => (headings.first(GROUPS)?.or(unnamed_first(headings)), None),
        (team, name) => (team.or(name), None),
    })
}

/// A data frame leaves the heading of its index empty.
fn unnamed_first(headings: &Headings) -> Option<usize> {
    (headings.key(0).is_empty() && headings.row.filled().count() == 1 && headings.row.used_width() == 2).then_some(0)
}
