//! From the bytes of a file to a named instance.
//!
//! | Function | Gives | From |
//! |---|---|---|
//! | [`instance()`], [`each_instance`] | A board or a graph | Any of [`Format::OF_INSTANCES`] |
//! | [`matrix`], [`each_matrix`] | A sparse matrix | The same, but for boards |
//! | [`results()`], [`each_results`] | What is known about teams | Any of [`Format::OF_RESULTS`] |
//! | [`played`] | The matches of a draw so far | A match list, which may have none |
//! | [`entries()`] | Entrants, with seeds and groups | A table, or a bare list |
//! | [`team_list()`] | A field, seeds or a draw | A name a line, names in a row, or a table |
//! | [`moves()`], [`pairs`] | Places of an instance | The same |
//!
//! A file may be gzipped, in any usual encoding, and as a spreadsheet saved it. A format claims a file on positive
//! evidence, and where two readings are plausible the failure names the option for each. The [`Reading`] says what was
//! used and what was passed over, and the `notes` of what a reader returns say what is in doubt.
//!
//! ```
//! use matchplay::read::{self, Format, Options, Source};
//!
//! let source = Source::new("roads.csv", "km;a;b\n12;Oslo;Bern\n30;Bern;Rome\n")?;
//! let roads = read::instance(source, &Options::new().with_columns(["a", "b"]))?;
//! assert_eq!(roads.vertex_count(), 3);
//! assert_eq!(roads.reading().map(|reading| reading.format()), Some(Format::Edges));
//! # Ok::<(), matchplay::Failure>(())
//! ```

mod account;
mod board;
mod claim;
mod decode;
mod digits;
mod entries;
mod foreign;
mod graph;
mod instance;
mod line;
mod moves;
mod part;
mod results;
mod signature;
mod source;
mod table;
mod team_list;
mod text;
mod title;
mod workbook;

pub use self::entries::entries;
pub use self::instance::{each_instance, each_matrix, instance, matrix};
pub use self::moves::{moves, pairs};
pub use self::results::{each_results, played, results};
pub(crate) use self::results::{names_ratings, uva};
pub use self::source::Source;
pub use self::team_list::team_list;
use crate::failure::{Failure, Result, bail};
pub use crate::reading::{Format, Options, Reading};

/// The one thing that `each` finds in a file. `what` names its kind.
fn only<T>(what: &str, each: impl FnOnce(&mut dyn FnMut(T) -> Result<()>) -> Result<()>) -> Result<T> {
    let mut found = None;
    each(&mut |next| match found.replace(next) {
        Some(_) => bail!("the file holds more than one {what}, and this needs just one"),
        None => Ok(()),
    })?;
    found.ok_or_else(|| Failure::new("the file is empty"))
}
