//! Cross tables whose columns go by their place: they are numbered as in chess, abbreviated, or not labelled at all.
//!
//! The evidence is the shape. There are as many such columns as rows, and no team has a result against itself.

use matchplay_core::MAX_TEAMS;

use super::header::Header;
use crate::failure::Result;
use crate::league::team_key;
use crate::read::results::cell::{chance, is_blank, is_caption, joined_margin};
use crate::read::results::headings::Headings;
use crate::read::table::{self, Row, Table};
use crate::read::title;

const NAMES: &[&str] = &["name", "player", "team", "club", "player name", "team name"];
/// A league's whole standings may come before the results, but hardly more.
const MOST_LEADING_COLUMNS: usize = 14;
const ROMAN: [&str; 12] = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"];

/// A header whose results may start in column `start`.
struct Candidate<'a> {
    header: &'a Row,
    /// The first rows below it.
    top: &'a [Row],
    start: usize,
    label_column: usize,
}

/// The first row of a square of results that has no labels, and its number of teams.
pub(in crate::read::results) fn find_bare<'a>(table: &Table, top: &'a [Row]) -> Result<Option<(&'a Row, usize)>> {
    let is_data = |row: &Row| row.width() > 1 && row.filled().all(is_result);
    let rows = &top[title::count(top.iter().map(|row| row.glimpse(is_data(row))))..];
    let Some(first) = rows.first().filter(|_| rows.iter().all(is_data)) else {
        return Ok(None);
    };
    let teams = table.count_below(first.line - 1, MAX_TEAMS + 1)?;
    let is_square = rows
        .iter()
        .all(|row| (row.used_width()..=row.width() + 1).contains(&teams));
    let has_free_diagonal = rows
        .iter()
        .enumerate()
        .all(|(index, row)| is_free(row.cell_or_empty(index)));
    // A data frame of two teams, 0 and 1, has labels that are results too.
    let has_labels =
        teams == 3 && first.cells[..] == ["", "0", "1"] && rows[1].cells[0] == "0" && rows[2].cells[0] == "1";
    Ok((teams > 1 && is_square && has_free_diagonal && !has_labels).then_some((first, teams)))
}

fn is_result(cell: &str) -> bool {
    is_blank(cell) || chance(cell).is_some_and(|chance| (0.0..=1.0).contains(&chance)) || joined_margin(cell).is_some()
}

/// What stands where a team would meet itself, and can be no result. The second X is Cyrillic.
fn is_crossed_out(cell: &str) -> bool {
    is_blank(cell) && cell != "+" || cell.chars().all(|mark| "xXхХ* ".contains(mark))
}

/// The same, or a loss or a draw, which some write there.
fn is_free(cell: &str) -> bool {
    is_crossed_out(cell) || matches!(chance(cell), Some(0.0 | 0.5))
}

/// The number in a heading such as `3`, `03`, `#3`, `3.` or `III`.
fn number_in(heading: &str) -> Option<usize> {
    let digits = table::whole_float(heading).unwrap_or(heading).trim_matches(['#', '.']);
    digits
        .parse()
        .ok()
        .or_else(|| Some(ROMAN.iter().position(|&numeral| numeral == digits)? + 1))
}

/// A header of numbers or abbreviations, with the names of the rows put in their place.
pub(in crate::read::results) fn find_numbered(table: &Table, top: &[Row]) -> Result<Option<Header>> {
    for index in title::possible_headers(top.iter().map(|row| row.glimpse(true))) {
        for start in 1..top[index].width().min(MOST_LEADING_COLUMNS + 1) {
            if let Some(candidate) = Candidate::new(&top[index], &top[index + 1..], start)
                && let Some(header) = candidate.with_names(&candidate.leading_cells(table)?)
            {
                return Ok(Some(header));
            }
        }
    }
    Ok(None)
}

impl<'a> Candidate<'a> {
    fn new(header: &'a Row, top: &'a [Row], start: usize) -> Option<Self> {
        let named = Headings::new(header)
            .all(NAMES)
            .into_iter()
            .find(|&column| column < start);
        let candidate = Self {
            header,
            top,
            start,
            label_column: named.or_else(|| wordiest_column(top, start))?,
        };
        (candidate.is_numbered(2) || candidate.is_abbreviated()).then_some(candidate)
    }

    fn is_numbered(&self, columns: usize) -> bool {
        (0..columns).all(|place| number_in(self.header.cell_or_empty(self.start + place)) == Some(place + 1))
    }

    /// Words that are no names of other rows, above a diagonal that is crossed out and results that are filled in.
    fn is_abbreviated(&self) -> bool {
        let rows: Vec<&Row> = self.top.iter().filter(|row| !is_caption(&row.as_strs())).collect();
        let columns = self.start..self.start + rows.len();
        let names: Vec<String> = rows
            .iter()
            .map(|row| team_key(row.cell_or_empty(self.label_column)))
            .collect();
        let headings: Vec<String> = columns
            .clone()
            .map(|column| team_key(self.header.cell_or_empty(column)))
            .collect();
        let may_stand_for = |(heading, name): (&String, &String)| {
            heading.contains(char::is_alphabetic) && (heading == name || !names.contains(heading))
        };
        let suits = |row: &Row, own: usize| {
            let others = || {
                columns
                    .clone()
                    .filter(|&column| column != own)
                    .map(|column| row.cell_or_empty(column))
            };
            is_crossed_out(row.cell_or_empty(own)) && others().all(is_result) && !others().all(is_blank)
        };
        rows.len() > 2
            && headings != names
            && headings.iter().zip(&names).all(may_stand_for)
            && rows.iter().zip(columns.clone()).all(|(row, own)| suits(row, own))
    }

    /// The cells before the results, of every row that is a team's.
    fn leading_cells(&self, table: &Table) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        table.scan(|line, cells| {
            let is_team = !is_caption(cells) && !table::is_total(table::cell_or_empty(cells, self.label_column));
            if line > self.header.line && is_team && rows.len() <= MAX_TEAMS {
                rows.push(Row::new(line, &cells[..self.start.min(cells.len())]));
            }
            Ok(())
        })?;
        Ok(rows)
    }

    fn with_names(&self, teams: &[Row]) -> Option<Header> {
        let places = self.start..self.start + teams.len();
        let is_numbered = self.is_numbered(2);
        let has_a_column_each = !is_numbered || self.is_numbered(teams.len()) && !self.is_numbered(teams.len() + 1);
        if teams.len() < 2 || places.end > self.header.width() || !has_a_column_each {
            return None;
        }
        let mut row = self.header.clone();
        for (place, team) in self.order(teams, is_numbered)?.into_iter().zip(teams) {
            row.cells[self.start + place] = team.cell_or_empty(self.label_column).to_owned();
        }
        Some(Header {
            row,
            label_column: self.label_column,
            places: Some(places),
            has_series: is_numbered,
        })
    }

    /// The place of each row's column. The rows are in the order of the columns, or else a leading cell numbers each.
    /// A zero may be a loss or the diagonal, so of several orders that suit, that with the most crosses there is meant.
    fn order(&self, teams: &[Row], is_numbered: bool) -> Option<Vec<usize>> {
        let by_column = |column: usize| {
            teams
                .iter()
                .map(|row| number_in(row.cell_or_empty(column))?.checked_sub(1))
                .collect()
        };
        let numbered = (0..self.start)
            .filter_map(by_column)
            .filter(|_| is_numbered)
            .filter(|order: &Vec<usize>| is_permutation(order));
        let orders = numbered.chain([(0..teams.len()).collect()]);
        let suitable = orders.filter(|order| self.diagonal(teams, order).all(is_free));
        suitable
            .rev()
            .max_by_key(|order| self.diagonal(teams, order).filter(|cell| is_crossed_out(cell)).count())
    }

    /// As far as the first rows have it.
    fn diagonal(&self, teams: &[Row], order: &[usize]) -> impl Iterator<Item = &str> {
        let cell = |(team, place): (&Row, &usize)| {
            Some(
                self.top
                    .iter()
                    .find(|row| row.line == team.line)?
                    .cell_or_empty(self.start + place),
            )
        };
        teams.iter().zip(order).filter_map(cell)
    }
}

fn is_permutation(places: &[usize]) -> bool {
    let mut sorted = places.to_vec();
    sorted.sort_unstable();
    sorted.into_iter().eq(0..places.len())
}

/// The one before column `end` with the most letters in these rows, if any has some.
fn wordiest_column(rows: &[Row], end: usize) -> Option<usize> {
    let letters = |column: usize| {
        rows.iter()
            .flat_map(|row| row.cell_or_empty(column).chars())
            .filter(|mark| mark.is_alphabetic())
            .count()
    };
    (0..end)
        .rev()
        .max_by_key(|&column| letters(column))
        .filter(|&column| letters(column) > 0)
}

/// The share of the points in a cell that lists several games, such as `1½` or `0 1`.
pub(super) fn share_of_series(cell: &str) -> Option<f64> {
    let points = |mark: char| match mark {
        '1' | '+' => Some(1.0),
        '½' | '=' => Some(0.5),
        '0' => Some(0.0),
        _ => None,
    };
    let games: Vec<f64> = cell
        .chars()
        .filter(|mark| !mark.is_whitespace())
        .map(points)
        .collect::<Option<_>>()?;
    (games.len() > 1).then(|| games.iter().sum::<f64>() / games.len() as f64)
}
