//! The warning before an exact sum that will take long.

use matchplay_core::Control;
use matchplay_core::events::{ExactSum, seconds_for};

use crate::league::League;
use crate::message::{Message, Setting, message};

/// Up to this many teams an exact sum takes a few seconds at most, and is not worth timing.
pub(super) const QUICK_TEAMS: usize = 24;
/// A shorter sum gets no warning.
const LONG_SECONDS: f64 = 20.0;

/// `None` if the sum is quick, or not possible.
pub(super) fn of_sum(sum: ExactSum, league: &League, control: &Control) -> Option<Message> {
    of_seconds(seconds_for(sum, league.seeding(), control)?)
}

/// The same for a sum that has been timed.
pub(super) fn of_seconds(seconds: f64) -> Option<Message> {
    if seconds < LONG_SECONDS {
        return None;
    }
    let time = if seconds < 90.0 {
        format!("{} seconds", 10.0 * (seconds / 10.0).round())
    } else {
        format!("{} minutes", (seconds / 60.0).round())
    };
    Some(message![
        format!("the exact sum will take about {time}; "),
        Setting::Samples.to(100_000),
        " gives an estimate in about a second",
    ])
}
