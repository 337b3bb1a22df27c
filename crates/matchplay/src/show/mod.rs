//! Answers for people: text, pictures and HTML reports.
//!
//! ```
//! use matchplay::Control;
//! use matchplay::ask::{Question, Winners};
//! use matchplay::league::{League, Record, Results, Rules};
//! use matchplay::show::Show;
//!
//! let results = Results::from_matches([Record::win("Ash", "Beech")])?;
//! let answer = Winners::new().ask(&League::new(&results, &Rules::new())?, &Control::new())?;
//! assert!(answer.to_text()?.contains("1 of the 2 teams can win."));
//! assert!(answer.report().unwrap().to_html()?.contains("Who can win"));
//! # Ok::<(), matchplay::Failure>(())
//! ```

mod answers;
mod buffer;
mod marks;
mod palette;
pub(crate) mod picture;
pub(crate) mod report;
pub(crate) mod scenes;
mod sheet;
pub(crate) mod text;
pub(crate) mod words;

use std::io::Write;

pub use self::picture::{Canvas, Drawable, Picture};
pub use self::report::Report;
use crate::ask::{Answer, Style};
use crate::failure::Result;

/// The ways to show an answer. Nothing is rendered until it is asked for. This trait is sealed.
pub trait Show: Answer {
    /// Writes the command's short text for a terminal. Names pass through [`printable`](crate::printable).
    fn write_text(&self, style: &Style, out: &mut dyn Write) -> Result<()>;

    /// The same in the default style, as a string.
    fn to_text(&self) -> Result<String> {
        buffer::to_string(|out| self.write_text(&Style::new(), out))
    }

    /// Its picture: that of a board or a graph, of a matrix, of a bracket or a draw if it has one, or of pairings.
    fn picture(&self) -> Option<Picture<'_>> {
        None
    }

    /// Its page, for an answer about all teams.
    fn report(&self) -> Option<Report<'_>> {
        None
    }

    /// Its bracket or draw as a file that `read::team_list` takes: a team a line, with `bye` for a bye.
    fn draw_list(&self) -> Option<String> {
        None
    }

    /// A table in CSV: of the winning starts, of the places of a random draw, or of each team's verdict, upsets or
    /// odds. A name that starts like a formula gets an apostrophe before it.
    fn to_csv(&self) -> Result<Option<String>> {
        Ok(None)
    }
}
