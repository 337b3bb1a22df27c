//! Rating lists: a team and its rating a row. Where a team has rows of several dates, the latest counts.

mod layout;
mod number;

pub(super) use self::layout::Layout;
use self::number::{Grouping, is_unrated};
use super::date::{Dates, Period};
use super::filter::Filter;
use super::found::Found;
use super::ids::Ids;
use crate::failure::{Result, bail};
use crate::league::{Evidence, Teams};
use crate::message::{Setting, message, quoted, some_quoted};
use crate::read::account::{Account, column_name};
use crate::read::table::{self, Row, Table};
use crate::reading::{Format, Options, column_key};

/// How a footer starts, beside the names of totals, as [`column_key`] gives it.
const FOOTERS: [&str; 9] = [
    "source",
    "updated",
    "lastupdated",
    "asof",
    "note",
    "notes",
    "generated",
    "count",
    "median",
];
/// Columns in which a lower number is the better.
const RANKS: [&str; 7] = ["rank", "ranking", "seed", "position", "pos", "place", "worldrank"];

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
    let mut grouping = Grouping::new(table);
    let mut rows = Vec::new();
    table.scan_below(header, |line, cells| {
        if filter.keeps(cells)? {
            grouping.observe(table::cell_or_empty(cells, layout.rating_column));
            crate::failure::push(&mut rows, Row::new(line, cells), "rows")?;
        }
        Ok(())
    })?;
    grouping.settle(account)?;
    let mut names = std::collections::HashSet::new();
    let has_history = !rows.iter().all(|row| {
        names.insert(crate::league::team_key(row.cell_or_empty(layout.team_column)))
            || row.cell_or_empty(layout.team_column).is_empty()
    });
    let dates = if has_history { Dates::find(table, header)? } else { None };

    let mut ratings = Ratings {
        layout,
        teams: Teams::default(),
        ids: Ids::default(),
        values: Vec::new(),
        dates: Vec::new(),
    };
    let mut unrated = Vec::new();
    for row in &rows {
        let name = row.cell_or_empty(layout.team_column);
        let written = row.cell_or_empty(layout.rating_column);
        if ratings.is_footer(name, grouping.value(written), table) {
            ratings.teams.pass_over("row", row.filled().next().unwrap_or(name));
        } else if let Some(value) = grouping.value(written) {
            let date = dates.as_ref().map_or(Ok(None), |dates| dates.of(&row.as_strs()));
            date.and_then(|date| ratings.add(row, value, date))
                .map_err(|failure| failure.at(row.line))?;
        } else if is_unrated(written) && !written.starts_with('#') {
            unrated.push(row.filled().next().filter(|_| name.is_empty()).unwrap_or(name));
        } else {
            bail!(at row.line, "expected the rating of {}, found {}", quoted(name), quoted(written));
        }
    }
    unrated.retain(|name| ratings.teams.get(name).is_none());
    if !unrated.is_empty() {
        account.note(format!("what has no rating is left out: {}", some_quoted(&unrated)));
    }
    describe(layout, dates.as_ref(), &filter, account);
    filter.finish(table, header, options, account)?;
    Ok(ratings.finish(account))
}

fn describe(layout: &Layout, dates: Option<&Dates>, filter: &Filter, account: &mut Account) {
    let names = layout.has_header.then_some(&layout.header.cells[..]);
    let name = |column| quoted(&column_name(names, column));
    account.detail(format!(
        "teams from {}, and ratings from {}",
        name(layout.team_column),
        name(layout.rating_column)
    ));
    let mut used = vec![layout.team_column, layout.rating_column];
    used.extend(filter.columns());
    if let Some(dates) = dates {
        used.push(dates.column);
        let fact = format!(
            "teams have several rows, and that with the latest {} counts; for an earlier date, say ",
            name(dates.column)
        );
        account.note(message![fact, Setting::Until]);
    }
    if let Some(rival) = layout.rival_column {
        let fact = format!(
            "the teams are taken from {}; for those of {}, say ",
            name(layout.team_column),
            name(rival)
        );
        account.note(message![fact, Setting::TeamColumn]);
    }
    account.use_only(&used, names, layout.header.width());
}

impl Ratings<'_> {
    /// In data from a program such a name is a team, unless its number shows it to be a sum.
    fn is_footer(&mut self, name: &str, value: Option<f64>, table: &Table) -> bool {
        if !table.is_literal() {
            let label = name.split(':').next().unwrap_or(name);
            return table::is_total(name) || name.ends_with(':') || FOOTERS.contains(&column_key(label).as_str());
        }
        let is_sum = table::is_total(name) && value.is_some_and(|total| is_sum_of(total, &self.values));
        if table::is_total(name) && !is_sum {
            self.teams.doubt(name);
        }
        is_sum
    }

    fn add(&mut self, row: &Row, value: f64, date: Option<Period>) -> Result<()> {
        let name = row.cell_or_empty(self.layout.team_column);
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

    fn finish(self, account: &mut Account) -> Found {
        let column = column_name(Some(&self.layout.header.cells), self.layout.rating_column);
        if RANKS.contains(&column_key(&column).as_str()) || are_ranks(&self.values) {
            account.note(format!(
                "{} seems to hold ranks, but a higher rating is the better, so the last team is read as the best",
                quoted(&column)
            ));
        }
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
