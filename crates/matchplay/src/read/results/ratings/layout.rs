//! Which columns of a rating list hold the teams and the ratings.

use std::cmp::Ordering;
use std::collections::HashSet;

use super::number::{is_rating, is_unrated};
use crate::failure::{Result, bail};
use crate::league::team_key;
use crate::message::Setting;
use crate::read::account::column_of;
use crate::read::results::headings::Headings;
use crate::read::table::{self, Row};
use crate::read::title;
use crate::reading::Options;

// The usual names of the columns, the surest first. A person's rating stands beside that person's club or country.
const PEOPLE: &[&str] = &[
    "player",
    "player name",
    "players",
    "athlete",
    "fighter",
    "full name",
    "username",
    "driver",
    "competitor",
    "participant",
];
const SURNAMES: &[&str] = &["last name", "surname", "family name"];
const FIRST_NAMES: &[&str] = &["first name", "given name", "forename"];
const TEAMS: &[&str] = &["team", "team name"];
const NAMES: &[&str] = &["name"];
const GROUPS: &[&str] = &["club", "school", "model", "country", "nation"];
const RATINGS: &[&str] = &["elo", "rating", "elo rating", "rtg", "fide rating", "current rating"];
const IDS: &[&str] = &["id", "player id", "team id", "fide id", "id number"];

/// A longer word in capitals is a name, and no code such as NOR.
const LONGEST_CODE: usize = 4;

pub(in crate::read::results) struct Layout {
    /// A table without one has a row of empty names, on the line above its first.
    pub(super) header: Row,
    pub(super) teams: TeamColumns,
    pub(super) rating_column: usize,
    pub(super) id_column: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct TeamColumns {
    pub name: usize,
    /// Where that is a surname.
    pub first_name: Option<usize>,
    /// Another column that may as well hold the teams.
    pub rival: Option<usize>,
}

impl TeamColumns {
    fn of(name: usize) -> Self {
        Self {
            name,
            first_name: None,
            rival: None,
        }
    }
}

impl Layout {
    /// The first row that names both columns. A list of just names and numbers may do without a header.
    pub fn find(top: &[Row], options: &Options) -> Result<Option<Self>> {
        for (index, row) in top.iter().enumerate() {
            if let Some(layout) =
                Self::below(row, &top[index + 1..], options).map_err(|failure| failure.at(row.line))?
            {
                return Ok(Some(layout));
            }
        }
        Ok(Self::without_names(top, options))
    }

    pub fn first_line(&self) -> usize {
        self.header.line + usize::from(self.names().is_none())
    }

    pub(super) fn names(&self) -> Option<&[String]> {
        self.header.first_filled().map(|_| &self.header.cells[..])
    }

    pub(super) fn team_in(&self, row: &Row) -> String {
        let name = row.cell_or_empty(self.teams.name);
        match self.teams.first_name.map(|column| row.cell_or_empty(column)) {
            Some(first_name) => format!("{first_name} {name}").trim().to_owned(),
            None => name.to_owned(),
        }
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
        if !table::is_word(heading) && options.rating_column.as_deref() != Some(heading) {
            return Ok(None);
        }
        let teams = match &options.team_column {
            Some(given) => table::given_column(header, given)?.map(TeamColumns::of),
            None => usual_teams(&headings, rows)?,
        };
        let Some(teams) = teams else { return Ok(None) };
        if options.rating_column.is_none() && options.team_column.is_none() && options.format.is_none() {
            refuse_rounds(header, rating_column)?;
        }
        Ok(Some(Self {
            header: header.clone(),
            teams,
            rating_column,
            id_column: headings.all(IDS).into_iter().find(|&column| column != teams.name),
        }))
    }

    /// Rows of a name and a number, or with those at the positions that the user gives.
    fn without_names(top: &[Row], options: &Options) -> Option<Self> {
        let position = |given: &Option<String>, usual| given.as_deref().map_or(Some(usual), table::position);
        let team_column = position(&options.team_column, 0)?;
        let rating_column = position(&options.rating_column, 1)?;
        let is_given = options.team_column.is_some() || options.rating_column.is_some();
        let is_pair = |row: &Row| table::is_word(row.cell_or_empty(team_column)) && row.used_width() == 2;
        let is_data = |row: &Row| is_rating(row.cell_or_empty(rating_column)) && (is_given || is_pair(row));
        // "Ash," is a team without a rating, and no title.
        let glimpse = |row: &Row| title::Glimpse {
            width: row.width(),
            ..row.glimpse(is_data(row))
        };
        let rows = &top[title::count(top.iter().map(glimpse))..];
        let suits = |row: &Row| is_data(row) || row.width() > 1 && is_unrated(row.cell_or_empty(rating_column));
        if rows.iter().filter(|row| is_data(row)).count() < 2 || !rows.iter().all(suits) {
            return None;
        }
        // The heading of the ratings may be a number, such as their year.
        let is_header = Headings::new(&rows[0])
            .all(&[PEOPLE, TEAMS, NAMES, GROUPS].concat())
            .contains(&team_column);
        let width = rows.iter().map(Row::width).max().unwrap_or(0);
        Some(Self {
            header: if is_header {
                rows[0].clone()
            } else {
                Row::new(rows[0].line - 1, &vec![""; width])
            },
            teams: TeamColumns::of(team_column),
            rating_column,
            id_column: None,
        })
    }
}

/// Whether a header has one of the usual names for a column of ratings.
pub(crate) fn names_ratings(header: &[String]) -> bool {
    !Headings::new(&Row::new(1, header)).all(RATINGS).is_empty()
}

fn usual_teams(headings: &Headings, rows: &[Row]) -> Result<Option<TeamColumns>> {
    if let Some(people) = headings.first(PEOPLE)? {
        return Ok(Some(TeamColumns::of(people)));
    }
    let name = headings.first(NAMES)?;
    if let Some(surname) = headings.first(SURNAMES)? {
        let first_name = headings.first(FIRST_NAMES)?.or(name);
        return Ok(Some(TeamColumns {
            first_name,
            ..TeamColumns::of(surname)
        }));
    }
    match (headings.first(TEAMS)?, name) {
        (Some(team), Some(name)) => Ok(Some(team_or_name(team, name, rows))),
        (None, Some(column)) | (Some(column), None) => Ok(Some(TeamColumns::of(column))),
        // A data frame leaves the heading of its index empty.
        (None, None) if headings.key(0).is_empty() && holds_names(rows, 0) => Ok(Some(TeamColumns::of(0))),
        (None, None) => headings
            .first(GROUPS)?
            .map(|group| of_group(headings, rows, group))
            .transpose(),
    }
}

/// `Name` beside `Team` is a person's, unless the teams are more, or are short for the names.
fn team_or_name(team: usize, name: usize, rows: &[Row]) -> TeamColumns {
    let (chosen, other) = match different(rows, team).cmp(&different(rows, name)) {
        Ordering::Greater => return TeamColumns::of(team),
        Ordering::Less => return TeamColumns::of(name),
        Ordering::Equal
            if rows
                .iter()
                .all(|row| is_short_for(row.cell_or_empty(team), row.cell_or_empty(name))) =>
        {
            (team, name)
        }
        Ordering::Equal => (name, team),
    };
    TeamColumns {
        rival: Some(other),
        ..TeamColumns::of(chosen)
    }
}

/// Whether its letters come in that order in the name, as those of MUN do in Manchester United.
fn is_short_for(short: &str, name: &str) -> bool {
    let name = team_key(name);
    let mut letters = name.chars();
    team_key(short)
        .chars()
        .all(|letter| letters.any(|other| other == letter))
}

/// Other names before a club or a country are likely those of its members, and after it they may be.
fn of_group(headings: &Headings, rows: &[Row], group: usize) -> Result<TeamColumns> {
    let groups = headings.all(GROUPS);
    let rival = (0..headings.row.width()).find(|column| !groups.contains(column) && holds_names(rows, *column));
    match rival {
        Some(rival) if rival < group => {
            let [rival, group] = [rival, group].map(|column| column_of(Some(&headings.row.cells), column));
            bail!([
                format!("the ratings may be those of {rival} or of {group}; say which with "),
                Setting::TeamColumn
            ])
        }
        rival => Ok(TeamColumns {
            rival,
            ..TeamColumns::of(group)
        }),
    }
}

fn different(rows: &[Row], column: usize) -> usize {
    rows.iter()
        .map(|row| row.cell_or_empty(column))
        .collect::<HashSet<_>>()
        .len()
}

/// Whether a column has a different word in each row, and not just codes.
fn holds_names(rows: &[Row], column: usize) -> bool {
    let cells = || rows.iter().map(|row| row.cell_or_empty(column));
    let is_code = |cell: &str| cell.len() <= LONGEST_CODE && cell.len() > 1 && !cell.contains(char::is_lowercase);
    different(rows, column) == rows.len()
        && cells().all(|cell| cell.starts_with(char::is_alphabetic))
        && !cells().all(is_code)
}

/// A table with columns such as `R1` and `R2` is most likely about those results, which are in no form that is read.
fn refuse_rounds(header: &Row, rating_column: usize) -> Result<()> {
    let is_round = |heading: &str, number: char| {
        let key = crate::reading::column_key(heading);
        key.contains(number) && ["", "r", "rd", "rnd", "round"].contains(&key.replacen(number, "", 1).as_str())
    };
    if header
        .cells
        .windows(2)
        .any(|pair| is_round(&pair[0], '1') && is_round(&pair[1], '2'))
    {
        bail!([
            "this table seems to have results by round, or to be a cross table with a fault; ",
            "give its games as a match list or as PGN, or to go by the ratings alone, say ",
            Setting::RatingColumn.to(rating_column + 1),
        ]);
    }
    Ok(())
}
