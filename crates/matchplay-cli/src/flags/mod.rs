//! Flags that several commands share, and how they become the library's settings.

mod event;
mod instance;
mod league;
mod output;
mod reading;
mod resources;

use clap::builder::{PossibleValuesParser, TypedValueParser};

pub use self::event::EntryFile;
pub use self::instance::{InstanceFile, InstanceFlags};
pub use self::league::{DecidedLeague, FieldFlags, RatedLeague, Samples, UndecidedFlag};
pub use self::output::{CaptionFlags, Output, PictureFlag, ProvenOutput, ReportFlag};
pub use self::reading::{BoardFlags, GraphFlags, ResultFlags, SourceFlags};
pub use self::resources::{Resources, Threads, TimeLimit};

/// Parses one of the library's enums, from among the `choices` that suit a command.
pub fn one_of<T>(choices: impl IntoIterator<Item = T>, name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err = matchplay::Failure> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(choices.into_iter().map(name)).try_map(|name| name.parse())
}

pub fn chance(text: &str) -> Result<f64, &'static str> {
    let chance = text.parse().ok().filter(|chance| (0.0..=1.0).contains(chance));
    chance.ok_or("expected a number from 0 to 1")
}

/// The size of a board.
#[derive(Clone, Copy)]
pub struct Size {
    pub rows: usize,
    pub columns: usize,
}

pub fn size(text: &str) -> Result<Size, &'static str> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match (rows.parse(), columns.parse()) {
        (Ok(rows), Ok(columns)) => Ok(Size { rows, columns }),
        _ => Err("expected a size such as 20 or 20x30"),
    }
}
