//! Keeps the rows of a table that lie between two dates, and that have given values in given columns.

use std::collections::BTreeSet;

use jiff::civil::Date;

use super::cell::is_caption;
use super::date::{Dates, Period};
use crate::failure::{Result, bail};
use crate::league::{suggestion, team_key};
use crate::message::{Setting, counted, quoted};
use crate::read::account::{Account, column_of};
use crate::read::table::{self, Row, Table, cell_or_empty};
use crate::reading::Options;

pub(super) struct Filter {
    /// In the order of their columns.
    selections: Vec<Selection>,
    window: Option<Window>,
    kept: usize,
    dropped: usize,
    /// Rows that are dropped because a cell that a filter needs is empty.
    lacking: usize,
}

/// A value that a column may hold.
struct Selection {
    column: usize,
    value: String,
    key: String,
    is_seen: bool,
}

/// Values compare as names of teams do, and a whole number is the same as a float.
fn key_of(value: &str) -> String {
    team_key(table::whole_float(value).unwrap_or(value))
}

struct Window {
    dates: Dates,
    first: Date,
    last: Date,
}

impl Filter {
    pub fn new(table: &Table, header: &Row, options: &Options) -> Result<Self> {
        let mut selections = Vec::new();
        for [name, value] in &options.selections {
            let Some(column) = table::given_column(header, name)? else {
                let nearest = suggestion(name, header.filled());
                bail!(at header.line, "there is no column {}{nearest}", quoted(name));
            };
            selections.push(Selection {
                column,
                value: value.clone(),
                key: key_of(value),
                is_seen: false,
            });
        }
        selections.sort_by_key(|selection| selection.column);
        Ok(Self {
            selections,
            window: Window::new(table, header, options)?,
            kept: 0,
            dropped: 0,
            lacking: 0,
        })
    }

    /// The columns that it looks at.
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        let of_dates = self.window.as_ref().map(|window| window.dates.column);
        self.selections.iter().map(|selection| selection.column).chain(of_dates)
    }

    pub fn keeps(&mut self, cells: &[&str]) -> Result<bool> {
        let mut keeps = true;
        let mut lacks_cell = false;
        for alternatives in self.selections.chunk_by_mut(|a, b| a.column == b.column) {
            let key = key_of(cell_or_empty(cells, alternatives[0].column));
            let mut is_selected = false;
            for selection in alternatives.iter_mut().filter(|selection| selection.key == key) {
                selection.is_seen = true;
                is_selected = true;
            }
            keeps &= is_selected;
            lacks_cell |= key.is_empty() && !is_selected;
        }
        if let Some(window) = self.window.as_ref().filter(|_| keeps) {
            let date = window.dates.of(cells)?;
            lacks_cell |= date.is_none();
            keeps = date.map_or(Ok(false), |date| window.holds(date))?;
        }
        self.kept += usize::from(keeps);
        self.dropped += usize::from(!keeps);
        self.lacking += usize::from(lacks_cell && !is_caption(cells));
        Ok(keeps)
    }

    /// Says what was left out. A value that no row has is most likely misspelt.
    pub fn finish(&self, table: &Table, header: &Row, account: &mut Account) -> Result<()> {
        if let Some(Selection { column, value, .. }) = self.selections.iter().find(|selection| !selection.is_seen) {
            let mut values = BTreeSet::new();
            table.scan_below(header, |_, cells| {
                values.insert(cell_or_empty(cells, *column).to_owned());
                Ok(())
            })?;
            let nearest = suggestion(value, values.iter().map(String::as_str));
            bail!(
                "no row has {} in {}{nearest}",
                quoted(value),
                column_of(Some(&header.cells), *column)
            );
        }
        let rows = counted(self.kept + self.dropped, "row", "rows");
        if self.kept == 0 && self.dropped > 0 {
            bail!("the filters leave none of the {rows}");
        }
        if self.columns().next().is_some() {
            account.detail(format!("the filters keep {} of {rows}", self.kept));
        }
        if self.lacking > 0 {
            account.note(format!(
                "rows whose date or selected column is empty are left out ({})",
                self.lacking
            ));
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
