//! Short text for a terminal. Names from users' files pass through [`printable`].

pub(super) mod dmperm;
pub(super) mod draw;
pub(crate) mod explain;
pub(crate) mod geography;
pub(super) mod knockout;
pub(super) mod matching;
pub(super) mod odds;
pub(crate) mod sketch;
mod structure;
mod table;

use std::fmt::Display;
use std::io::{self, Write};

use super::words::{event_rules, grouped, read_as};
use crate::ask::Style;
use crate::instance::{Instance, Place};
use crate::league::{Event, League};
use crate::message::{Message, Setting, printable};
use crate::reading::Reading;

/// How many items of a long list are shown.
const SHOWN: usize = 12;

/// The first few of `count` items on one line, with a pointer to the rest.
fn some_of(items: impl Iterator<Item: Display>, count: usize, style: &Style) -> String {
    let shown: Vec<String> = items.take(SHOWN).map(|item| item.to_string()).collect();
    let line = printable(&shown.join("  ")).into_owned();
    if count <= SHOWN {
        return line;
    }
    format!("{line}  {}", more(count - SHOWN, style))
}

/// The same for pairs of places.
fn some_pairs(instance: &Instance, pairs: impl Iterator<Item = (Place, Place)>, count: usize, style: &Style) -> String {
    let named = pairs.map(|(a, b)| format!("{}–{}", instance.label(a), instance.label(b)));
    some_of(named, count, style)
}

/// The pointer to the items that are not shown.
fn more(count: usize, style: &Style) -> String {
    let json = style.spelling.of(&Setting::Json.into());
    format!("and {} more ({json} lists them all)", grouped(count))
}

/// A line on how the input was read, if it came from a file.
fn how_read(reading: Option<&Reading>, out: &mut dyn Write) -> io::Result<()> {
    reading.map_or(Ok(()), |reading| writeln!(out, "{}", printable(&read_as(reading))))
}

/// A line on how the entries were read, if they have columns.
fn how_entered(event: &Event, out: &mut dyn Write) -> io::Result<()> {
    let columns = event.columns_used().map(printable);
    columns.map_or(Ok(()), |columns| writeln!(out, "Entries read with {columns}."))
}

/// The size of the field, and what the answer about it rests on.
fn preamble(league: &League, basis: &[Message], style: &Style, out: &mut dyn Write) -> io::Result<()> {
    how_read(league.results().reading(), out)?;
    how_entered(league.event(), out)?;
    for line in event_rules(league.event()) {
        writeln!(out, "{}", printable(&line))?;
    }
    if let Some(clause) = league.newcomers_in_words() {
        writeln!(out, "  {clause}.")?;
    }
    for line in basis {
        writeln!(out, "  {}", printable(&style.spelling.of(line)))?;
    }
    writeln!(out)
}
