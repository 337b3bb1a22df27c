//! The game line by line, for graphs, pipes and plain terminals.

use std::io::{self, BufRead, Write};

use matchplay::read::{self, Source};
use matchplay::unstable::{Duel, arrow_to, describe, how_places_are_named, sketch_game};
use matchplay::{Failure, Instance, Moves, Place, printable};

use crate::Result;
use crate::messages::unwritable;

/// How many legal moves, or pairs, are listed.
const MOST_LISTED: usize = 20;

/// What a typed line asks for.
enum Request {
    Move(Place),
    Hint,
    Pairs,
    Undo,
    Quit,
    Unclear(String),
}

fn say(line: &str) -> Result<()> {
    writeln!(io::stdout(), "{}", printable(line)).map_err(unwritable)
}

pub fn play(mut duel: Duel) -> Result<()> {
    let instance = duel.game.instance().clone();
    say(&describe(&instance))?;
    say(&format!(
        "Type a place{}, or hint, pairs, undo or quit.",
        how_places_are_named(&instance)
    ))?;
    let mut typed = io::stdin().lock().split(b'\n');
    loop {
        show_position(&duel)?;
        if duel.game.is_over() {
            break;
        }
        let Some(line) = typed.next() else { break };
        let line = line.map_err(|error| Failure::unreadable("standard input", error))?;
        match understand(&instance, &line) {
            Request::Move(place) => {
                if let Err(reason) = duel.play(place) {
                    say(&format!("That move is illegal: {reason}."))?;
                }
            }
            Request::Hint => {
                let (_, sentence) = duel.hint()?;
                say(&sentence)?;
            }
            Request::Pairs => show_pairs(&duel)?,
            Request::Undo => say(duel.undo())?,
            Request::Quit => break,
            Request::Unclear(reason) => say(&format!("That is no move: {reason}."))?,
        }
    }
    duel.review().iter().try_for_each(|line| say(line))
}

fn show_position(duel: &Duel) -> Result<()> {
    sketch_game(&duel.game, |_| '.')
        .unwrap_or_default()
        .lines()
        .try_for_each(say)?;
    say(&duel.prompt())?;
    if duel.game.token().is_some() && !duel.game.is_over() {
        let choices: Vec<String> = duel
            .game
            .legal_moves()
            .take(MOST_LISTED)
            .map(|place| duel.name(place))
            .collect();
        say(&format!("Open: {}", choices.join("  ")))?;
    }
    Ok(())
}

/// Shows the winner's pairing: by arrows on a small board, and else as a list.
fn show_pairs(duel: &Duel) -> Result<()> {
    let game = &duel.game;
    say(&duel.pairing())?;
    if let Some(sketch) = sketch_game(game, |place| arrow_to(game.partner(place), place)) {
        sketch.lines().try_for_each(say)?;
        return say("An arrow points to a cell's partner.");
    }
    let pairs = duel.nearest_pairs(MOST_LISTED);
    let named: Vec<String> = pairs
        .iter()
        .map(|&pair| pair.map(|place| duel.name(place)).join("–"))
        .collect();
    let heading = if pairs.len() < MOST_LISTED {
        "Pairs"
    } else {
        "The nearest pairs"
    };
    if pairs.is_empty() {
        return say("The game can reach no pair.");
    }
    say(&format!("{heading}: {}", named.join("  ")))
}

/// A vertex that is called "hint" comes first; "!hint" then still works.
fn understand(instance: &Instance, line: &[u8]) -> Request {
    let places = Source::new("your move", line).and_then(|source| read::moves(source, instance));
    if let Ok(&[place]) = places.as_ref().map(Moves::places) {
        return Request::Move(place);
    }
    let text = String::from_utf8_lossy(line).trim().to_owned();
    match text.trim_start_matches('!').to_lowercase().as_str() {
        "hint" | "h" => Request::Hint,
        "pairs" | "p" => Request::Pairs,
        "undo" | "u" => Request::Undo,
        "quit" | "q" => Request::Quit,
        _ if places.is_ok() => Request::Unclear("expected one place".into()),
        _ => Request::Unclear(format!("{text} is blocked or does not exist")),
    }
}
