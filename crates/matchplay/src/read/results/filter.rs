//! Keeps the rows of a table that lie between two dates, and that have given values in given columns.

use std::collections::{BTreeMap, HashSet};

use jiff::civil::Date;

use super::cell::is_caption;
use super::date::{Dates, Period};
use crate::failure::{Result, bail};
use crate::league::{suggestion, team_key};
use crate::message::{Setting, counted, quoted};
use crate::read::account::Account;
use crate::read::table::{self, Row, Table, cell_or_empty};
use crate::reading::Options;

pub(super) struct Filter {
    /// For each column, the values that it may hold. They compare as names of teams do.
    selections: BTreeMap<usize, HashSet<String>>,
    window: Option<Window>,
    /// The values that some row has held, of those that are selected.
    seen: HashSet<(usize, String)>,
    kept: usize,
    dropped: usize,
    undated: usize,
}

struct Window {
    dates: Dates,
    first: Date,
    last: Date,
}

impl Filter {
    pub fn new(table: &Table, header: &Row, options: &Options) -> Result<Self> {
        let mut selections: BTreeMap<usize, HashSet<String>> = BTreeMap::new();
        for [name, value] in &options.selections {
            let Some(column) = table::given_column(header, name)? else {
                let nearest = suggestion(name, header.filled());
                bail!(at header.line, "there is no column {}{nearest}", quoted(name));
            };
            selections.entry(column).or_default().insert(team_key(value));
        }
        Ok(Self {
            selections,
            window: Window::new(table, header, options)?,
            seen: HashSet::new(),
            kept: 0,
            dropped: 0,
            undated: 0,
        })
    }

    /// The columns that it looks at.
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        let of_dates = self.window.as_ref().map(|window| window.dates.column);
        self.selections.keys().copied().chain(of_dates)
    }

    pub fn keeps(&mut self, cells: &[&str]) -> Result<bool> {
        let mut keeps = true;
        for (&column, values) in &self.selections {
            let value = team_key(cell_or_empty(cells, column));
            if values.contains(&value) {
                self.seen.insert((column, value));
            } else {
                keeps = false;
            }
        }
        if let Some(window) = self.window.as_ref().filter(|_| keeps) {
            let date = window.dates.of(cells)?;
            self.undated += usize::from(date.is_none() && !is_caption(cells));
            keeps = date.map_or(Ok(false), |date| window.holds(date))?;
        }
        self.kept += usize::from(keeps);
        self.dropped += usize::from(!keeps);
        Ok(keeps)
    }

    /// Says what was left out. A value that no row has is most likely misspelt.
    pub fn finish(&self, table: &Table, header: &Row, options: &Options, account: &mut Account) -> Result<()> {
        for [name, value] in &options.selections {
            let Some(column) = table::given_column(header, name)? else {
                continue;
            };
            if !self.seen.contains(&(column, team_key(value))) {
                let mut values = std::collections::BTreeSet::new();
                table.scan_below(header, |_, cells| {
                    Ok(_ = values.insert(cell_or_empty(cells, column).to_owned()))
                })?;
                let nearest = suggestion(value, values.iter().map(String::as_str));
                bail!("no row has {} in the column {}{nearest}", quoted(value), quoted(name));
            }
        }
        if self.kept == 0 && self.dropped > 0 {
            bail!("the filters leave none of the {}", counted(self.dropped, "row", "rows"));
        }
        if self.columns().next().is_some() {
            account.detail(format!(
                "the filters keep {} of {}",
                self.kept,
                counted(self.kept + self.dropped, "row", "rows")
            ));
        }
        if self.undated > 0 {
            account.note(format!("rows without a date are left out ({})", self.undated));
        }
        Ok(())
    }
}

impl Window {
    fn new(table: &Table, header: &Row, options: &Options) -> Result<Option<Self>> {
        let since = options.since.as_deref().map(Period::parse).transpose()?;
        let until = options.until.as_deref().map(Period::parse).transpose()?;
        if since.is_none() && until.is_none() {
            return Ok(None);
        }
        let Some(dates) = Dates::find(table, header)? else {
            let setting = if since.is_some() {
                Setting::Since
            } else {
                Setting::Until
            };
            bail!(at header.line, [setting, " needs a column named date"]);
        };
        Ok(Some(Self {
            dates,
            first: since.map_or(Date::MIN, |period| period.first),
            last: until.map_or(Date::MAX, |period| period.last),
        }))
    }

    fn holds(&self, date: Period) -> Result<bool> {
        let is_inside = self.first <= date.first && date.last <= self.last;
        let is_outside = date.last < self.first || self.last < date.first;
        if !is_inside && !is_outside {
            bail!(
                "this row is from some day between {} and {}, which may or may not be among those asked for",
                date.first,
                date.last
            );
        }
        Ok(is_inside)
    }
}
