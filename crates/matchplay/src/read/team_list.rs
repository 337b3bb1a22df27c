//! Lists of teams: the field, the seeds, and draws.
//!
//! The teams are known before a list is read, so they show what in it is a name and what is a title, a heading or a
//! number beside a name.

use super::Source;
use super::table::{self, Comments, Row, Table};
use super::text::{ListedName, Text, glance, is_digit, words};
use super::title;
use crate::failure::{Result, bail};
use crate::league::{Entry, ListFile, Role, TeamList, Teams, is_bye, suggestion};
use crate::message::{Message, quoted};
use crate::reading::column_key;

/// Far more than a bracket has places.
const MOST_NAMES: usize = 1 << 16;
/// How many columns are searched for names. Each costs a pass over the rows.
const SEARCHED_COLUMNS: usize = 64;

/// Headings of the column of names.
const NAME_HEADINGS: [&str; 7] = ["team", "teams", "name", "player", "players", "club", "country"];
/// Headings of a column that ranks them.
const RANK_HEADINGS: [&str; 3] = ["seed", "seeds", "rank"];
/// What else may stand above a list.
const OTHER_HEADINGS: [&str; 2] = ["draw", "field"];

/// Reads a field, its seeds or a draw: a name a line, all names in one row, or a column of a table.
///
/// In a table of seeds, a `seed` or `rank` column gives the order. A draw has `bye` for a bye.
pub fn team_list(source: Source) -> Result<TeamList> {
    source.into_text().map(TeamList::from_file)
}

impl ListFile for Text {
    fn name(&self) -> &str {
        self.name()
    }

    fn entries(&self, teams: &Teams, role: Role, notes: &mut Vec<Message>) -> Result<Vec<Entry>> {
        let names = self.parse(|text| read_names(text, teams, role, notes))?;
        let entries = names.into_iter().map(|listed| Entry {
            line: Some(listed.line),
            name: Some(listed.name),
        });
        Ok(entries.collect())
    }
}

fn read_names(text: &Text, teams: &Teams, role: Role, notes: &mut Vec<Message>) -> Result<Vec<ListedName>> {
    let mut first_line = 1;
    if let Some(line) = line_below_title(text, teams) {
        notes.push(format!("the names in {} are read from line {line} on", text.name()).into());
        first_line = line;
    }
    let names = match plain_list(text, teams, first_line) {
        Some(names) => names,
        None => names_in_table(read_rows(text, teams, first_line)?, teams, role)?,
    };
    if names.is_empty() {
        bail!("the list is empty");
    }
    check_first_name(&names, teams)?;
    Ok(names)
}

/// Whether a name is a team or a bye. A huge one is neither, and is not looked up.
fn is_known(teams: &Teams, name: &str) -> bool {
    glance(name) == name && (teams.get(name).is_some() || is_bye(teams, name))
}

fn is_heading(cell: &str) -> bool {
    let key = column_key(cell);
    let mut headings = NAME_HEADINGS.iter().chain(&RANK_HEADINGS).chain(&OTHER_HEADINGS);
    headings.any(|heading| *heading == key)
}

/// Where the list starts, if it has a title. A misspelt name is data too, lest it pass for one.
fn line_below_title(text: &Text, teams: &Teams) -> Option<usize> {
    title::line_below(text, |line| !is_like_no_team(teams, line))
}

fn is_like_no_team(teams: &Teams, line: &str) -> bool {
    suggestion(line, teams.names()).is_empty()
        && !is_bye(teams, line)
        && words(line).all(|word| teams.get(word).is_none())
}

/// An unknown name at the top of several lines may be a title that was not set off, so its error says what to do.
fn check_first_name(names: &[ListedName], teams: &Teams) -> Result<()> {
    if let [first, .., last] = names
        && first.line != last.line
        && !is_bye(teams, &first.name)
        && let Err(error) = teams.find(&first.name)
    {
        return Err(error.advising(title::ADVICE).at(first.line));
    }
    Ok(())
}

/// The lines, if each is a known name. Such a name may hold separators without quotes.
fn plain_list(text: &Text, teams: &Teams, first_line: usize) -> Option<Vec<ListedName>> {
    let mut names = Vec::new();
    for line in text.filled_lines() {
        if line.number < first_line || line.is_blank() {
            continue;
        }
        if names.len() == MOST_NAMES || !is_known(teams, line.text) {
            return None;
        }
        names.push(ListedName::new(line.number, line.text));
    }
    Some(names)
}

/// The rows from `first_line` on, without comments, and without numbers in front of names.
fn read_rows(text: &Text, teams: &Teams, first_line: usize) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    Table::new(text, Comments::None).keeping_spaces().scan(|line, cells| {
        let cells: Vec<&str> = cells.iter().map(|cell| without_number(teams, cell)).collect();
        if line < first_line || is_comment(teams, &cells) {
            return Ok(());
        }
        if rows.len() == MOST_NAMES {
            bail!("the list has more rows than the limit of {MOST_NAMES}");
        }
        rows.push(Row::new(line, &cells));
        Ok(())
    })?;
    Ok(rows)
}

/// The team in a cell such as `1. Oslo`, `2) Bern` or `#3 Rome`. Any other cell stays whole, as `1860 Munich` must.
fn without_number<'a>(teams: &Teams, cell: &'a str) -> &'a str {
    let numbered = cell.trim_start_matches('#');
    if !numbered.starts_with(is_digit) || is_known(teams, cell) {
        return cell;
    }
    let after_number = numbered.trim_start_matches(is_digit);
    let name = after_number.trim_start_matches(['.', ')']).trim_start();
    if is_known(teams, name) { name } else { cell }
}

/// A row that starts with `#` is a comment, unless it holds a team or is a header such as `#,Team`.
fn is_comment(teams: &Teams, cells: &[&str]) -> bool {
    let is_content = |cell: &&str| is_known(teams, cell) || (cells.len() > 1 && is_heading(cell));
    cells[0].starts_with('#') && !cells.iter().any(is_content)
}

fn names_in_table(mut rows: Vec<Row>, teams: &Teams, role: Role) -> Result<Vec<ListedName>> {
    let header = take_header(&mut rows, teams).map_or_else(Vec::new, |header| header.cells);
    let name_column = table::first_column(&header, &NAME_HEADINGS)?;
    let rank_column = table::first_column(&header, &RANK_HEADINGS)?;
    if role == Role::Seeds
        && name_column.is_some()
        && let Some(column) = rank_column
    {
        rows = by_rank(rows, column)?;
    }
    // A lone heading may stand above several columns of names.
    let headings = header.iter().filter(|cell| !cell.is_empty()).count();
    let columns = match name_column {
        Some(column) if headings > 1 => vec![column],
        _ => columns_of_teams(&rows, teams),
    };
    let mut names = Vec::new();
    for row in &rows {
        for name in columns.iter().map_while(|&column| row.cell(column)) {
            if !name.is_empty() {
                names.push(ListedName::new(row.line, name));
            }
        }
    }
    Ok(names)
}

/// Removes the header and all above it. The header is the last row with a heading above the first team.
fn take_header(rows: &mut Vec<Row>, teams: &Teams) -> Option<Row> {
    let has_team = |row: &Row| row.cells.iter().any(|cell| is_known(teams, cell));
    let has_heading = |row: &Row| row.cells.iter().any(|cell| is_heading(cell));
    let first_team = rows.iter().position(has_team).unwrap_or(rows.len());
    let header = rows[..first_team].iter().rposition(has_heading)?;
    rows.drain(..=header).next_back()
}

/// The columns with a team in at least half of the rows, since ranks, ratings and the like may stand beside the names.
/// In a single row, or if there is no such column, every cell is meant as a name.
fn columns_of_teams(rows: &[Row], teams: &Teams) -> Vec<usize> {
    let holds_teams = |&column: &usize| {
        let cells = rows.iter().filter_map(|row| row.cell(column));
        2 * cells.filter(|cell| is_known(teams, cell)).count() >= rows.len()
    };
    let width = rows.iter().map(Row::width).max().unwrap_or(0);
    let columns: Vec<usize> = (0..width.min(SEARCHED_COLUMNS)).filter(holds_teams).collect();
    if rows.len() == 1 || columns.is_empty() {
        return (0..width).collect();
    }
    columns
}

/// The rows that have a rank in `column`, best first. A dash, like an empty cell, is no rank.
fn by_rank(rows: Vec<Row>, column: usize) -> Result<Vec<Row>> {
    struct Ranked {
        rank: f64,
        row: Row,
    }
    let mut ranking = Vec::new();
    for row in rows {
        let cell = row.cell(column).unwrap_or("");
        if !cell.contains(char::is_alphanumeric) {
            continue;
        }
        let Some(rank) = table::number(cell.trim_start_matches('#')) else {
            bail!(at row.line, "expected a rank, found {}", quoted(cell));
        };
        ranking.push(Ranked { rank, row });
    }
    ranking.sort_by(|a, b| a.rank.total_cmp(&b.rank));
    Ok(ranking.into_iter().map(|ranked| ranked.row).collect())
}
