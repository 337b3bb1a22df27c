//! The parts of answers, for the browser page, which lays them out itself.

use matchplay_core::Control;
pub use matchplay_core::watched;

use crate::ask::Odds;
use crate::failure::Result;
use crate::league::{self, Entries, Event, League};
use crate::message::Message;
pub use crate::message::Piece;
use crate::read::{self, Options, Source};
use crate::show::Canvas;
pub use crate::show::picture::colouring::{Colouring, Swatch};
pub use crate::show::report::page::{Cell, Page, Row};
pub use crate::show::report::topics::{odds as odds_table, upsets as upsets_table, winners as winners_table};
pub use crate::show::scenes::{of_draw as draw_picture, of_team_upsets as upsets_picture, of_winner as winner_picture};
pub use crate::show::text::explain::why_lines;
pub use crate::show::text::geography::starts_heading;
pub use crate::show::words::{draw_heading, event_rules, percent};

/// SVG, with brackets laid out for an upright sheet of paper.
pub fn sheet_canvas() -> Canvas {
    Canvas::svg().upright()
}

/// The words of a message, and the settings between them.
pub fn pieces(message: &Message) -> &[Piece] {
    message.pieces()
}

/// The text of a file as a reader with these options sees it. That of a workbook has tabs between its cells.
pub fn text_of(source: Source, options: &Options) -> Result<String> {
    Ok(source.into_text_by(options)?.into_string())
}

/// The names of the columns of an entry list in which two entrants share a value.
pub fn grouping_columns(entries: &Entries) -> impl Iterator<Item = &str> {
    entries.grouping_columns()
}

/// Whether one of its columns has a usual name for ratings.
pub fn has_ratings(entries: &Entries) -> bool {
    read::names_ratings(entries.header())
}

/// Which of them were read as what, as a clause.
pub fn columns_used(event: &Event) -> Option<&str> {
    event.columns_used()
}

/// The number that a team is seeded with.
pub fn seed_of(event: &Event, team: usize) -> Option<usize> {
    event.seed_of(team)
}

/// What round `round`, from 1, of `rounds` is called.
pub fn round_name(round: usize, rounds: usize) -> String {
    league::round_name(round, rounds)
}

/// The question without the comparison of its draw with random ones, which is nearly all of the work.
pub fn without_luck(question: Odds) -> Odds {
    question.without_luck()
}

/// About how long the exact sum of a question will take, if it has one that is worth timing.
pub fn seconds_of_sum(question: &Odds, league: &League, control: &Control) -> Option<f64> {
    question.seconds_of_sum(league, control)
}
