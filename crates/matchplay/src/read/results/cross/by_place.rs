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
/// A number, a title, a name, a country and a rating may stand before the results, but hardly more.
const MOST_LEADING_COLUMNS: usize = 8;

/// The first row of a square of results that has no labels, and its number of teams.
pub(in crate::read::results) fn find_bare<'a>(table: &Table, top: &'a [Row]) -> Result<Option<(&'a Row, usize)>> {
    let is_result = |cell: &str| {
        is_blank(cell)
            || chance(cell).is_some_and(|chance| (0.0..=1.0).contains(&chance))
            || joined_margin(cell).is_some()
    };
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

/// What stands where a team would meet itself.
fn is_free(cell: &str) -> bool {
    let is_crossed_out = !cell.is_empty() && cell.chars().all(|mark| matches!(mark, 'x' | 'X' | '*' | ' '));
    is_blank(cell) && cell != "+" || is_crossed_out || matches!(chance(cell), Some(0.0 | 0.5))
}

/// A header of numbers or abbreviations, with the names of the rows put in their place.
pub(in crate::read::results) fn find_numbered(table: &Table, top: &[Row]) -> Result<Option<Header>> {
    for (index, header) in top.iter().enumerate() {
        let below = &top[index + 1..];
        let Some(first) = below.first().filter(|row| row.filled().count() > 1) else {
            continue;
        };
        let Some(start) =
            (1..header.width().min(MOST_LEADING_COLUMNS + 1)).find(|&column| may_start_results(header, first, column))
        else {
            continue;
        };
        let named = Headings::new(header)
            .all(NAMES)
            .into_iter()
            .find(|&column| column < start);
        let Some(label_column) = named.or_else(|| wordiest_column(below, start)) else {
            continue;
        };
        let mut leading = Vec::new();
        table.scan(|line, cells| {
            if line > header.line
                && !is_caption(cells)
                && !table::is_total(table::cell_or_empty(cells, label_column))
                && leading.len() <= MAX_TEAMS
            {
                leading.push(Row::new(line, &cells[..start.min(cells.len())]));
            }
            Ok(())
        })?;
        if let Some(row) = with_names(header, below, &leading, start, label_column) {
            let has_series = header.cell(start) == Some("1");
            return Ok(Some(Header {
                row,
                label_column,
                places: Some(start..start + leading.len()),
                has_series,
            }));
        }
    }
    Ok(None)
}

/// Whether the headings from this column on are 1, 2, …, or the first is short for a name in the `first` row.
fn may_start_results(header: &Row, first: &Row, column: usize) -> bool {
    let heading = header.cell_or_empty(column);
    let is_numbered = heading == "1" && header.cell(column + 1) == Some("2");
    let is_first_team = first
        .cells
        .iter()
        .take(column)
        .any(|name| is_short_for(heading, name) && team_key(heading) != team_key(name));
    is_numbered || is_first_team && is_free(first.cell_or_empty(column))
}

/// As ARS is for Arsenal, and MUN for Manchester United.
fn is_short_for(heading: &str, name: &str) -> bool {
    let name = team_key(name);
    let mut letters = name.chars();
    heading.contains(char::is_alphabetic)
        && team_key(heading)
            .chars()
            .filter(|mark| mark.is_alphanumeric())
            .all(|letter| letters.any(|other| other == letter))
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

/// `leading` are the cells before the results, of every row. The rows are in the order of the columns, or else one of
/// those cells gives each its number.
fn with_names(header: &Row, top: &[Row], leading: &[Row], start: usize, label_column: usize) -> Option<Row> {
    let teams = leading.len();
    let headings = header.cells.get(start..start + teams).filter(|_| teams > 1)?;
    let is_numbered = headings
        .iter()
        .zip(1usize..)
        .all(|(heading, number)| heading.parse() == Ok(number));
    let goes_on = header
        .cell(start + teams)
        .is_some_and(|next| next.parse() == Ok(teams + 1));
    let abbreviated = headings
        .iter()
        .zip(leading)
        .filter(|(heading, row)| is_short_for(heading, row.cell_or_empty(label_column)));
    if goes_on || !is_numbered && 2 * abbreviated.count() <= teams {
        return None;
    }
    let by_column = |column: usize| {
        let place = |row: &Row| {
            row.cell_or_empty(column)
                .trim_end_matches('.')
                .parse::<usize>()
                .ok()?
                .checked_sub(1)
        };
        leading.iter().map(place).collect::<Option<Vec<usize>>>()
    };
    let suits = |places: &Vec<usize>| {
        let mut sorted = places.clone();
        sorted.sort_unstable();
        let is_free_at = |(row, place): (&Row, &usize)| {
            let full = top.iter().find(|full| full.line == row.line);
            full.is_none_or(|full| is_free(full.cell_or_empty(start + place)))
        };
        sorted.into_iter().eq(0..teams) && leading.iter().zip(places).all(is_free_at)
    };
    // A zero may be a loss or the diagonal, so of several orders that suit, that with the most blanks there is meant.
    let blanks = |places: &Vec<usize>| {
        top.iter()
            .zip(places)
            .filter(|(row, place)| chance(row.cell_or_empty(start + **place)).is_none())
            .count()
    };
    let orders = (0..start)
        .filter_map(by_column)
        .filter(|_| is_numbered)
        .chain([(0..teams).collect()]);
    let places = orders.filter(suits).rev().max_by_key(blanks)?;
    let mut row = header.clone();
    for (place, team) in places.into_iter().zip(leading) {
        row.cells[start + place] = team.cell_or_empty(label_column).to_owned();
    }
    Some(row)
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
