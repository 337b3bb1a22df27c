//! Cross tables: the same teams along the top and down the side, in any order.
//!
//! A cell holds the row team's result (1 or 0, W or L, ½ or D), its chance, or the score of its home match. One pass
//! collects the labels of the rows, which show the columns that are teams. A second pass reads the cells.

mod by_place;
mod header;

use std::collections::HashSet;

pub(super) use self::by_place::{find_bare, find_numbered};
pub(super) use self::header::{Agreement, Header, find_header};
use super::cell::{chance, is_blank, is_caption, joined_margin};
use super::found::Found;
use super::mirror::Mirrors;
use super::score::{self, Said};
use crate::failure::{Result, bail};
use crate::league::{CrossTable, Evidence, Game, Teams, team_key};
use crate::message::quoted;
use crate::read::account::Account;
use crate::read::table::{self, Row, Table};
use crate::reading::{Format, column_key};

/// Headings of columns, or rows, that are no teams, besides totals.
const SUMMARIES: [&str; 12] = [
    "points", "pts", "score", "wins", "draws", "losses", "games", "played", "goals", "rank", "place", "pos",
];

pub(super) fn read(table: &Table, header: &Header, account: &mut Account) -> Result<Found> {
    let mut teams = Teams::default();
    let columns = team_columns(table, header, &mut teams)?;
    let mut body = Body::new(teams, header.has_series).map_err(|error| error.at(header.row.line))?;
    table.scan_below(&header.row, |_, cells| {
        body.read_row(table::cell_or_empty(cells, header.label_column), cells, &columns)
    })?;
    let used: Vec<usize> = columns
        .iter()
        .map(|team| team.column)
        .chain([header.label_column])
        .collect();
    account.use_only(&used, Some(&header.row.cells), 0);
    // A score has the home team first, and such a corner says that the rows are the away teams.
    body.has_columns_first = column_key(header.row.cell_or_empty(header.label_column)).starts_with("awayhome");
    body.finish(account).map_err(|error| error.at(header.row.line))
}

/// Reads a square of results without labels, from this row on. Its teams are 1, 2, …
pub(super) fn read_bare(table: &Table, first: &Row, teams: usize, account: &mut Account) -> Result<Found> {
    let columns: Vec<TeamColumn> = (0..teams).map(|team| TeamColumn { column: team, team }).collect();
    let mut body = Body::new(Teams::numbered(teams), false)?;
    let mut rows = 0;
    table.scan(|line, cells| {
        if line < first.line {
            return Ok(());
        }
        if table::overflows(cells, teams) {
            bail!("this row has {} cells, and the table has {teams} rows", cells.len());
        }
        rows += 1;
        body.read_row(&rows.to_string(), cells, &columns)
    })?;
    account.detail(format!("it has no labels, so its teams are 1 to {teams}"));
    body.finish(account)
}

struct TeamColumn {
    column: usize,
    team: usize,
}

/// Finds the columns that are teams, and adds their names to `teams`.
fn team_columns(table: &Table, header: &Header, teams: &mut Teams) -> Result<Vec<TeamColumn>> {
    let labels = row_labels(table, header)?;
    let mut first_rows = table.top()?;
    first_rows.retain(|row| row.line > header.row.line);
    // The results stand to the right of the labels, unless those come last.
    let beside_labels = if header.label_column + 1 < header.row.width() {
        header.label_column + 1..header.row.width()
    } else {
        0..header.label_column.min(header.row.width())
    };
    let mut columns = Vec::new();
    for column in header.places.clone().unwrap_or(beside_labels) {
        let name = &header.row.cells[column];
        if name.is_empty() {
            continue;
        }
        let is_team = if !labels.contains(&team_key(name)) {
            // A column with results and no row is the sign of a cut-off file. As a team, it leads to an error.
            !is_summary(name) && !holds_remarks(&first_rows, column)
        } else if table::is_total(name) {
            table.is_literal() && !is_grand_total(table, header, column)?
        } else {
            true
        };
        if is_team {
            let team = add_team(teams, name).map_err(|error| error.at(header.row.line))?;
            if table::is_total(name) {
                teams.doubt(name);
            }
            columns.push(TeamColumn { column, team });
        } else {
            teams.pass_over("column", name);
        }
    }
    Ok(columns)
}

fn add_team(teams: &mut Teams, name: &str) -> Result<usize> {
    table::check_name(name)?;
    teams.add_new(name)
}

/// The label of every row, as [`team_key`] gives it.
fn row_labels(table: &Table, header: &Header) -> Result<HashSet<String>> {
    let mut labels = HashSet::new();
    table.scan_below(&header.row, |_, cells| {
        if let Some(label) = cells.get(header.label_column) {
            labels.insert(team_key(label));
        }
        Ok(())
    })?;
    Ok(labels)
}

fn is_summary(name: &str) -> bool {
    table::is_total(name) || SUMMARIES.contains(&column_key(name).as_str())
}

/// Whether a column has words in these rows and no results, or a number that is no chance, such as a rating.
fn holds_remarks(rows: &[Row], column: usize) -> bool {
    let cells = || rows.iter().filter_map(|row| row.cell(column));
    let is_remark = |cell: &str| !is_blank(cell) && cell.contains(char::is_alphabetic);
    let is_result = |cell: &str| chance(cell).is_some() || joined_margin(cell).is_some();
    let is_no_chance = |cell: &str| table::number(cell).is_some_and(|number| !(0.0..=1.0).contains(&number));
    cells().any(is_remark) && !cells().any(is_result) || cells().any(is_no_chance)
}

/// Whether a column and the row of its name cross at a number above 1, as totals do and no team's can.
fn is_grand_total(table: &Table, header: &Header, column: usize) -> Result<bool> {
    let name = header.row.cells[column].as_str();
    let mut crossing = None;
    table.scan(|_, cells| {
        if cells.get(header.label_column) == Some(&name) {
            crossing = table::number(table::cell_or_empty(cells, column));
        }
        Ok(())
    })?;
    Ok(crossing.is_some_and(|sum| sum > 1.0))
}

/// What the rows have said so far: results and chances, or else scores.
struct Body {
    teams: Teams,
    has_row: Vec<bool>,
    chances: CrossTable,
    has_chances: bool,
    games: Vec<Game>,
    has_series: bool,
    /// Whether a score has the team of its column first.
    has_columns_first: bool,
}

impl Body {
    fn new(teams: Teams, has_series: bool) -> Result<Self> {
        Ok(Self {
            has_row: vec![false; teams.count()],
            chances: CrossTable::new(teams.count())?,
            has_chances: false,
            games: Vec::new(),
            has_series,
            has_columns_first: false,
            teams,
        })
    }

    fn read_row(&mut self, label: &str, cells: &[&str], columns: &[TeamColumn]) -> Result<()> {
        if self.teams.get(label).is_none() && (is_summary(label) || is_caption(cells)) {
            let first_cell = cells.iter().find(|cell| !cell.is_empty()).filter(|_| label.is_empty());
            self.teams.pass_over("row", first_cell.unwrap_or(&label));
            return Ok(());
        }
        let team = self.teams.find(label)?;
        if self.has_row[team] {
            bail!("{} has two rows", quoted(label));
        }
        self.has_row[team] = true;
        for opponent in columns.iter().filter(|opponent| opponent.team != team) {
            let Some(cell) = cells.get(opponent.column) else {
                bail!(
                    "the row ends before {}",
                    CrossTable::place(&self.teams, team, opponent.team)
                );
            };
            self.read_cell(cell, team, opponent.team)?;
        }
        Ok(())
    }

    fn read_cell(&mut self, cell: &str, team: usize, opponent: usize) -> Result<()> {
        let describe = || format!("{} is {}", CrossTable::place(&self.teams, team, opponent), quoted(cell));
        let chance = by_place::share_of_series(cell)
            .filter(|_| self.has_series)
            .or_else(|| chance(cell));
        match (chance, chance.map_or_else(|| score::parse(cell), |_| Said::Unknown)) {
            (Some(chance), _) if (0.0..=1.0).contains(&chance) => {
                self.chances.enter(&self.teams, team, opponent, chance)?;
                self.has_chances = true;
            }
            (None, Said::Score(score)) => self.games.push(score.game([team, opponent])),
            _ if is_blank(cell) => {}
            _ => bail!("{}; expected a result, a score, or a chance from 0 to 1", describe()),
        }
        if self.has_chances && !self.games.is_empty() {
            bail!(
                "{}, but the table cannot mix scores with results or chances",
                describe()
            );
        }
        Ok(())
    }

    fn finish(self, account: &mut Account) -> Result<Found> {
        if let Some(team) = self.has_row.iter().position(|&has_row| !has_row) {
            bail!("{} has a column but no row", quoted(&self.teams[team]));
        }
        let mut games = self.games;
        if self.has_columns_first {
            games.iter_mut().for_each(|game| game.teams.reverse());
        }
        let mirrors = Mirrors::among(&games, |_| "");
        if games.is_empty() {
            account.detail("a cell is the result or chance of its row's team");
        } else if mirrors.are_half() && self.teams.count() > 2 {
            // Two legs may well mirror each other, but hardly those of every pair.
            account.detail("the two cells of a pair are one match");
            mirrors.drop_from(&mut games);
        } else {
            let first = if self.has_columns_first { "column" } else { "row" };
            account.detail(format!("a cell is a match, with the score of its {first}'s team first"));
        }
        let evidence = if games.is_empty() {
            Evidence::Cross(self.chances.completed())
        } else {
            Evidence::Games { games, unplayed: 0 }
        };
        Ok(Found {
            format: Format::Cross,
            teams: self.teams,
            evidence,
        })
    }
}
