//! Rating lists: a team and its rating a row. Where a team has rows of several dates, the latest counts.

mod layout;
mod number;

use std::collections::HashSet;

pub(super) use self::layout::Layout;
pub(crate) use self::layout::names_ratings;
use self::number::{Grouping, is_rating, is_unrated};
use super::date::{Dates, Period};
use super::filter::Filter;
use super::found::Found;
use super::ids::Ids;
use crate::failure::{Result, bail, push};
use crate::league::{Evidence, Teams, team_key};
use crate::message::{Setting, message, quoted, some_of};
use crate::read::account::{Account, column_of};
use crate::read::table::{self, Row, Table};
use crate::reading::{Format, Options, column_key};

/// How a footer starts, as [`column_key`] gives it.
const FOOTERS: [&str; 10] = [
    "source",
    "updated",
    "lastupdate",
    "lastupdated",
    "asof",
    "note",
    "notes",
    "generated",
    "count",
    "median",
];
/// What is in the names of columns in which a lower number is the better.
const RANKS: [&str; 4] = ["rank", "seed", "pos", "place"];
/// A rating that is so many years older than the newest may be that of a team which is no more.
const STALE_YEARS: i16 = 2;

/// The rating of each team so far.
struct Ratings<'a> {
    layout: &'a Layout,
    teams: Teams,
    ids: Ids,
    values: Vec<f64>,
    /// Known only if some team has several rows.
    dates: Vec<Option<Period>>,
}

pub(super) fn read(table: &Table, layout: &Layout, options: &Options, account: &mut Account) -> Result<Found> {
    let header = &layout.header;
    let mut filter = Filter::new(table, header, options)?;
    let mut rows = Vec::new();
    table.scan_below(header, |line, cells| {
        if filter.keeps(cells)? {
            push(&mut rows, Row::new(line, cells), "rows")
        } else {
            Ok(())
        }
    })?;
    let mut ratings = Ratings {
        layout,
        teams: Teams::default(),
        ids: Ids::default(),
        values: Vec::new(),
        dates: Vec::new(),
    };
    let is_rated = |row: &Row| !is_footer(row) && is_rating(row.cell_or_empty(layout.rating_column));
    let end = rows.iter().rposition(is_rated).map_or(0, |last| last + 1);
    for footer in rows.extract_if(end.., |row| !table.is_literal() && is_footer(row)) {
        ratings.teams.pass_over("row", footer.filled().next().unwrap_or(""));
    }
    let grouping = Grouping::of(
        rows.iter().map(|row| row.cell_or_empty(layout.rating_column)),
        table,
        account,
    )?;
    let dates = if has_history(&rows, layout) {
        Dates::find(table, header)?
    } else {
        None
    };

    let mut unrated = Vec::new();
    for row in &rows {
        let name = layout.team_in(row);
        let written = row.cell_or_empty(layout.rating_column);
        let value = grouping.value(written);
        if ratings.is_total(&name, value, table) {
            ratings.teams.pass_over("row", &name);
        } else if let Some(value) = value {
            let date = dates.as_ref().map_or(Ok(None), |dates| dates.of(&row.as_strs()));
            date.and_then(|date| ratings.add(row, value, date))
                .map_err(|failure| failure.at(row.line))?;
        } else if is_unrated(written) && !written.starts_with('#') {
            unrated.push(if name.is_empty() {
                row.filled().next().unwrap_or("").to_owned()
            } else {
                name
            });
        } else {
            bail!(at row.line, "expected the rating of {}, found {}", quoted(&name), quoted(written));
        }
    }
    unrated.retain(|name| ratings.teams.get(name).is_none());
    if !unrated.is_empty() {
        account.note(format!(
            "what has no rating is left out: {}",
            some_of(unrated.iter().map(|name| quoted(name)))
        ));
    }
    describe(layout, dates.as_ref(), &filter, account);
    filter.finish(table, header, account)?;
    Ok(ratings.finish(account))
}

/// Whether a row at the end of a list is a remark on it, such as `Source: the club` or `League average`.
fn is_footer(row: &Row) -> bool {
    let first = row.filled().next().unwrap_or("");
    let label = first.split(':').next().unwrap_or(first);
    // A team's name has capitals, as Total Network Solutions does.
    let starts_as_total = label
        .split_once(' ')
        .is_some_and(|(word, rest)| table::is_total(word) && rest.starts_with(char::is_lowercase));
    let ends_as_total = label.split(' ').next_back().is_some_and(table::is_total);
    first.ends_with(':') || FOOTERS.contains(&column_key(label).as_str()) || starts_as_total || ends_as_total
}

/// Whether some team has several rows.
fn has_history(rows: &[Row], layout: &Layout) -> bool {
    let mut names = HashSet::new();
    rows.iter()
        .map(|row| team_key(&layout.team_in(row)))
        .any(|name| !name.is_empty() && !names.insert(name))
}

fn describe(layout: &Layout, dates: Option<&Dates>, filter: &Filter, account: &mut Account) {
    let name = |column| column_of(layout.names(), column).to_string();
    let mut used: Vec<usize> = layout.teams.first_name.into_iter().chain([layout.teams.name]).collect();
    let teams = used.iter().copied().map(name).collect::<Vec<_>>().join(" and ");
    account.detail(format!(
        "teams from {teams}, and ratings from {}",
        name(layout.rating_column)
    ));
    used.extend(filter.columns().chain([layout.rating_column]));
    if let Some(dates) = dates {
        used.push(dates.column);
        let fact = format!(
            "teams have several rows, and that with the latest {} counts; for an earlier date, say ",
            name(dates.column)
        );
        account.note(message![fact, Setting::Until]);
    }
    if let Some(rival) = layout.teams.rival {
        let fact = format!("the teams are taken from {teams}; for those of {}, say ", name(rival));
        account.note(message![fact, Setting::TeamColumn]);
    }
    account.use_only(&used, layout.names(), layout.header.width());
}

impl Ratings<'_> {
    /// In data from a program such a name is a team, unless its number shows it to be a sum.
    fn is_total(&mut self, name: &str, value: Option<f64>, table: &Table) -> bool {
        if !table::is_total(name) {
            return false;
        }
        let is_total = !table.is_literal() || value.is_some_and(|total| is_sum_of(total, &self.values));
        if !is_total {
            self.teams.doubt(name);
        }
        is_total
    }

    fn add(&mut self, row: &Row, value: f64, date: Option<Period>) -> Result<()> {
        let name = &self.layout.team_in(row);
        let id = self.layout.id_column.map_or("", |column| row.cell_or_empty(column));
        table::check_name(name)?;
        let Some(team) = self.teams.get(name) else {
            self.ids.add(self.teams.add_new(name)?, id);
            self.values.push(value);
            self.dates.push(date);
            return Ok(());
        };
        match date.zip(self.dates[team]).filter(|(date, earlier)| date != earlier) {
            Some((date, earlier)) if date < earlier => {}
            Some((date, _)) => {
                self.values[team] = value;
                self.dates[team] = Some(date);
            }
            None => match self.ids.other_than(team, id) {
                Some(first) => bail!([
                    format!(
                        "{} is listed twice, with two ids, {} and {}; take the teams from those with ",
                        quoted(name),
                        quoted(first),
                        quoted(id)
                    ),
                    Setting::TeamColumn,
                ]),
                None => bail!([
                    format!(
                        "{} is listed twice, and no date says which counts; choose rows with ",
                        quoted(name)
                    ),
                    Setting::Where
                ]),
            },
        }
        self.ids.add(team, id);
        Ok(())
    }

    fn note_stale(&self, account: &mut Account) {
        let years = || {
            self.dates
                .iter()
                .enumerate()
                .filter_map(|(team, date)| Some((date.as_ref()?.last.year(), team)))
        };
        if let Some(((oldest, team), (newest, _))) = years().min().zip(years().max())
            && newest - oldest >= STALE_YEARS
        {
            let fact = format!(
                "the latest rating of {} is from {oldest}, and others are from {newest}; to leave out old ones, say ",
                quoted(&self.teams[team])
            );
            account.note(message![fact, Setting::Since]);
        }
    }

    fn finish(self, account: &mut Account) -> Found {
        let column = column_of(self.layout.names(), self.layout.rating_column);
        let key = column_key(column.name.as_deref().unwrap_or(""));
        let is_named_as_rank = RANKS
            .iter()
            .any(|word| key.starts_with(word) || key.trim_end_matches("ing").ends_with(word));
        if is_named_as_rank && !key.contains("point") || are_ranks(&self.values) {
            account.note(format!(
                "{column} seems to hold ranks, but a higher rating is the better, so the last team is read as the best"
            ));
        }
        self.note_stale(account);
        let column = column.name.unwrap_or_else(|| "rating".to_owned());
        self.ids.note(&self.teams, account);
        Found {
            format: Format::Ratings,
            teams: self.teams,
            evidence: Evidence::Ratings {
                ratings: self.values,
                column,
            },
        }
    }
}

/// Whether the values are 1, 2, 3, … in some order.
fn are_ranks(values: &[f64]) -> bool {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted.len() > 2
        && sorted
            .into_iter()
            .zip(1u32..)
            .all(|(value, rank)| value == f64::from(rank))
}

/// Whether `total` adds up several ratings, apart from rounding.
fn is_sum_of(total: f64, ratings: &[f64]) -> bool {
    const ROUNDING: f64 = 1e-9;
    ratings.len() > 1 && (ratings.iter().sum::<f64>() - total).abs() <= ROUNDING * total.abs()
}
