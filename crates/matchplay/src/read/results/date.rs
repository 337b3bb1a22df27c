//! Dates as tables have them. Whether `01/02/2024` has its day or its month first, the rest of its column must show.

use jiff::civil::Date;

use super::headings::Headings;
use crate::failure::{Result, bail};
use crate::message::quoted;
use crate::read::table::{Row, Table, cell_or_empty};
use crate::read::text::is_digit;

/// The usual names of a column of dates, the surest first.
const NAMES: &[&str] = &[
    "date",
    "match date",
    "game date",
    "rating date",
    "ranking date",
    "rank date",
    "utc date",
    "date utc",
    "datetime",
    "tourney date",
    "start date",
    "date played",
    "played on",
    "datum",
    "fecha",
    "as of",
    "timestamp",
    "from",
    "period",
    "month",
    "year",
    "season",
];

/// A year of two digits is in the 1900s from here on.
const FIRST_OF_LAST_CENTURY: i16 = 50;
const MONTHS: i16 = 12;

/// A day, a month or a year.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Period {
    pub first: Date,
    pub last: Date,
}

#[derive(Clone, Copy, PartialEq)]
enum Order {
    DayFirst,
    MonthFirst,
}

/// What the text of a date says.
enum Written {
    Sure(Period),
    /// A day and a month in either order.
    Either {
        numbers: [i16; 2],
        year: i16,
    },
}

/// The column of dates in a table.
pub(super) struct Dates {
    pub column: usize,
    order: Order,
}

impl Period {
    /// One that a user gives. It has its year first, or its month by name.
    pub fn parse(text: &str) -> Result<Self> {
        match Written::parse(text) {
            Some(Written::Sure(period)) => Ok(period),
            _ => bail!(
                "expected a date such as 2024-03-31, 2024-03 or 2024, found {}",
                quoted(text)
            ),
        }
    }

    fn new(year: i16, month: Option<i16>, day: Option<i16>) -> Option<Self> {
        let first = Date::new(
            year,
            month.unwrap_or(1).try_into().ok()?,
            day.unwrap_or(1).try_into().ok()?,
        )
        .ok()?;
        let last = match (month, day) {
            (None, _) => first.last_of_year(),
            (_, None) => first.last_of_month(),
            _ => first,
        };
        Some(Self { first, last })
    }
}

impl Written {
    fn parse(text: &str) -> Option<Self> {
        // A time of day follows the date, and its hour stands before the first colon.
        let date = text
            .split_once(':')
            .map_or(text, |(before, _)| before.trim_end_matches(is_digit));
        let month = date.split(|mark: char| !mark.is_alphabetic()).find_map(month_named);
        let digits: Vec<&str> = date
            .split(|mark| !is_digit(mark))
            .filter(|digits| !digits.is_empty())
            .collect();
        let number = |digits: &str| digits.parse::<i16>().ok();
        let is_year = |digits: &str| digits.len() == 4;
        let period = match (month, &digits[..]) {
            (Some(_), [year]) if is_year(year) => Period::new(number(year)?, month, None),
            (Some(_), [year, day]) if is_year(year) => Period::new(number(year)?, month, Some(number(day)?)),
            (Some(_), [day, year]) => Period::new(full_year(year)?, month, Some(number(day)?)),
            (None, [all]) if all.len() == "YYYYMMDD".len() => {
                Period::new(number(&all[..4])?, number(&all[4..6]), number(&all[6..]))
            }
            (None, [year]) if is_year(year) => Period::new(number(year)?, None, None),
            // A season, such as 2022-23, goes by its first year.
            (None, [year, next]) if is_year(year) && number(next)? > MONTHS => Period::new(number(year)?, None, None),
            (None, [year, month] | [month, year]) if is_year(year) => {
                Period::new(number(year)?, Some(number(month)?), None)
            }
            (None, [year, month, day]) if is_year(year) => {
                Period::new(number(year)?, Some(number(month)?), Some(number(day)?))
            }
            // No country that writes dots has the month first.
            (None, [day, month, year]) if date.contains('.') => {
                Period::new(full_year(year)?, Some(number(month)?), Some(number(day)?))
            }
            (None, [first, second, year]) => {
                let numbers = [number(first)?, number(second)?];
                return Some(Self::Either {
                    numbers,
                    year: full_year(year)?,
                });
            }
            _ => None,
        };
        period.map(Self::Sure)
    }

    fn in_order(self, order: Order) -> Option<Period> {
        match (self, order) {
            (Self::Sure(period), _) => Some(period),
            (
                Self::Either {
                    numbers: [day, month],
                    year,
                },
                Order::DayFirst,
            )
            | (
                Self::Either {
                    numbers: [month, day],
                    year,
                },
                Order::MonthFirst,
            ) => Period::new(year, Some(month), Some(day)),
        }
    }
}

fn month_named(word: &str) -> Option<i16> {
    let parsed = jiff::fmt::strtime::parse("%b", word.get(..3)?).ok()?;
    parsed.month().map(i16::from)
}

fn full_year(digits: &str) -> Option<i16> {
    let year = digits.parse().ok()?;
    match digits.len() {
        2 if year >= FIRST_OF_LAST_CENTURY => Some(1900 + year),
        2 => Some(2000 + year),
        4 => Some(year),
        _ => None,
    }
}

impl Dates {
    /// The column that a header has for dates, if it has one.
    pub fn column_in(header: &Row) -> Option<usize> {
        Headings::new(header).all(NAMES).first().copied()
    }

    /// Goes through that column to find the order of day and month.
    pub fn find(table: &Table, header: &Row) -> Result<Option<Self>> {
        let Some(column) = Self::column_in(header) else {
            return Ok(None);
        };
        let mut order = None;
        let mut first_doubtful = None;
        table.scan_below(header, |line, cells| {
            let cell = cell_or_empty(cells, column);
            match Written::parse(cell) {
                Some(Written::Either {
                    numbers: [first, _], ..
                }) if first > MONTHS => _ = order.get_or_insert(Order::DayFirst),
                Some(Written::Either {
                    numbers: [_, second], ..
                }) if second > MONTHS => _ = order.get_or_insert(Order::MonthFirst),
                Some(Written::Either {
                    numbers: [first, second],
                    ..
                }) if first != second => {
                    first_doubtful.get_or_insert_with(|| (line, quoted(cell)));
                }
                _ => {}
            }
            Ok(())
        })?;
        if let (None, Some((line, date))) = (order, first_doubtful) {
            let fault = format!("the date {date} may have its day or its month first, and no other shows which; ");
            bail!(at line, [fault, "write dates as 2024-03-31"]);
        }
        Ok(Some(Self {
            column,
            order: order.unwrap_or(Order::DayFirst),
        }))
    }

    /// The date of a row. `None` if it has no digits, as in a footer, or in PGN's `????.??.??`.
    pub fn of(&self, cells: &[&str]) -> Result<Option<Period>> {
        let cell = cell_or_empty(cells, self.column);
        if !cell.contains(is_digit) || super::cell::is_caption(cells) {
            return Ok(None);
        }
        match Written::parse(cell).and_then(|written| written.in_order(self.order)) {
            Some(period) => Ok(Some(period)),
            None => bail!("expected a date such as 2024-03-31, found {}", quoted(cell)),
        }
    }
}
