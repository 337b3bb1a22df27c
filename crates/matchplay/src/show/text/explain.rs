//! Why a start wins or loses, in a few sentences.

use std::io::{self, Write};

use super::geography::{describe, how_places_are_named};
use super::sketch::{arrow_to, sketch};
use super::{how_read, some_of, some_pairs};
use crate::ask::{ExplainAnswer, Style};
use crate::instance::neighbours;
use crate::message::printable;
use crate::show::words::counted;

/// Says who wins, by which pairing, and why that cannot fail.
pub(in crate::show) fn explanation(answer: &ExplainAnswer, style: &Style, out: &mut dyn Write) -> io::Result<()> {
    let instance = answer.instance();
    let size = answer.pairs().count();
    how_read(instance.reading(), out)?;
    writeln!(out, "{}", describe(instance))?;
    for sentence in why_lines(answer) {
        writeln!(out, "{}", printable(&sentence))?;
    }
    if style.summary {
        return Ok(());
    }

    let mark = |place| {
        if place == answer.start() {
            '@'
        } else {
            arrow_to(answer.partner(place), place)
        }
    };
    if let Some(sketch) = sketch(instance, mark) {
        let legend = "@ start   ^ v < > to its partner   . no partner   # blocked";
        writeln!(out, "\n{sketch}\n  {legend}\n")?;
    }
    if size > 0 {
        let pairs = some_pairs(instance, answer.pairs(), size, style);
        writeln!(out, "Pairs{}: {pairs}", how_places_are_named(instance))?;
    }
    if answer.path().len() > 1 {
        let path = answer.path().map(|place| instance.label(place));
        writeln!(
            out,
            "Another maximum matching covers the start. Swapping its pairs along this path gives the one above:"
        )?;
        writeln!(out, "  {}", some_of(path, answer.path().len(), style))?;
    }
    Ok(())
}

/// A line on who wins, and then the lines of a paragraph on why.
pub fn why_lines(answer: &ExplainAnswer) -> Vec<String> {
    let instance = answer.instance();
    let start = instance.label(answer.start());
    let noun = if instance.board().is_some() { "cell" } else { "vertex" };
    let pairs = counted(answer.pairs().count(), "pair", "pairs");
    if let Some(partner) = answer.partner(answer.start()) {
        let partner = instance.label(partner);
        return vec![
            format!("The mover wins if the token starts at {start}: every maximum matching covers the start."),
            format!("Take one, of {pairs}. The mover goes to the start's partner, {partner}."),
            format!("From then on, wherever the placer goes, the mover answers with that {noun}'s partner."),
            format!("The placer never reaches a {noun} without one. The moves would then be an alternating path,"),
            "and swapping the pairs along it would give a maximum matching that misses the start.".into(),
            "So the mover always has an answer, and the placer runs out of moves.".into(),
        ];
    }
    if neighbours(instance, answer.start()).is_empty() {
        return vec![format!(
            "The placer wins if the token starts at {start}: it has no neighbour, so the mover cannot move."
        )];
    }
    vec![
        format!("The placer wins if the token starts at {start}: a maximum matching, of {pairs}, misses the start."),
        format!("Wherever the mover goes, the placer answers with that {noun}'s partner."),
        format!("The mover never reaches a {noun} without one. The moves would then be an alternating path,"),
        "and swapping the pairs along it would give one more pair than a maximum matching has.".into(),
        "So the placer always has an answer, and the mover runs out of moves.".into(),
    ]
}
