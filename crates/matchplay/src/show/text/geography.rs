//! Winning starts, hints and reviews.

use std::io::{self, Write};

use matchplay_core::Arena;

use super::sketch::{sketch, sketch_game};
use super::{how_read, some_of};
use crate::ask::game::player_name;
use crate::ask::{Game, HintAnswer, ReviewAnswer, StartsAnswer, Style};
use crate::instance::{Instance, Shape};
use crate::message::printable;
use crate::show::words::{counted, grouped};

/// One line on the size of an instance.
pub fn describe(instance: &Instance) -> String {
    match instance.shape() {
        Shape::Board(board) => {
            let open = counted(board.vertex_count(), "open cell", "open cells");
            format!("Board of {}×{} with {open}.", board.rows(), board.columns())
        }
        Shape::Graph(named) => {
            let vertices = counted(named.graph.vertex_count(), "vertex", "vertices");
            format!(
                "Graph of {vertices} and {}.",
                counted(named.graph.edge_count(), "edge", "edges")
            )
        }
    }
}

/// What the names of places mean, to follow a heading.
pub fn how_places_are_named(instance: &Instance) -> &'static str {
    if instance.board().is_some() {
        " (row,column)"
    } else {
        ""
    }
}

/// Whether the placer can win, in a sentence.
pub fn starts_heading(answer: &StartsAnswer) -> String {
    if answer.count() == 0 {
        return "The placer cannot win: the mover wins from every start.".into();
    }
    let winning = grouped(answer.count());
    let all = grouped(answer.instance().vertex_count());
    format!("The placer can win, from {winning} of the {all} starts.")
}

/// Says whether the placer can win, and where.
pub(in crate::show) fn starts(answer: &StartsAnswer, style: &Style, out: &mut dyn Write) -> io::Result<()> {
    let instance = answer.instance();
    how_read(instance.reading(), out)?;
    writeln!(out, "{}", describe(instance))?;
    writeln!(out, "{}", starts_heading(answer))?;
    if style.summary || answer.count() == 0 {
        return Ok(());
    }
    if let Some(sketch) = sketch(instance, |place| if answer.is_winning(place) { 'W' } else { '.' }) {
        writeln!(out, "\n{sketch}\n  W winning start   . losing start   # blocked\n")?;
    }
    let starts = some_of(
        answer.starts().map(|start| instance.label(start)),
        answer.count(),
        style,
    );
    writeln!(out, "Winning starts{}: {starts}", how_places_are_named(instance))
}

/// Says whose turn it is, and who wins.
fn outlook(game: &Game) -> String {
    let played = counted(game.moves().len(), "move", "moves");
    let to_move = player_name(game.to_move());
    let winner = player_name(game.winner());
    if game.is_over() {
        format!("After {played} the {to_move} cannot move: the {winner} has won.")
    } else {
        format!("After {played} it is the {to_move}'s turn, and the {winner} wins with perfect play.")
    }
}

/// Says who wins a position, and by which moves.
pub(in crate::show) fn hint(answer: &HintAnswer, style: &Style, out: &mut dyn Write) -> io::Result<()> {
    let instance = answer.game().instance();
    let winning = answer.winning_moves();
    how_read(answer.game().instance().reading(), out)?;
    writeln!(out, "{}", outlook(answer.game()))?;
    if style.summary {
        return Ok(());
    }
    let mark = |place| {
        if winning.binary_search(&place).is_ok() {
            'W'
        } else {
            '.'
        }
    };
    if let Some(sketch) = sketch_game(answer.game(), mark) {
        writeln!(out, "\n{sketch}\n  @ token   o visited   W winning move   # blocked\n")?;
    }
    if !winning.is_empty() {
        let moves = some_of(winning.iter().map(|&place| instance.label(place)), winning.len(), style);
        writeln!(out, "Winning moves{}: {moves}", how_places_are_named(instance))?;
    }
    Ok(())
}

/// A line for each move that threw away a win.
pub fn mistake_lines(game: &Game) -> impl Iterator<Item = String> {
    game.mistakes().map(|mistake| {
        let number = mistake.index + 1;
        let player = player_name(mistake.player);
        let played = game.instance().label(mistake.played);
        let better = game.instance().label(mistake.better);
        printable(&format!(
            "Move {number}: the {player} went to {played}; {better} would have won."
        ))
        .into_owned()
    })
}

/// Lists the moves that threw away a win.
pub(in crate::show) fn review(answer: &ReviewAnswer, style: &Style, out: &mut dyn Write) -> io::Result<()> {
    how_read(answer.game().instance().reading(), out)?;
    let game = answer.game();
    writeln!(out, "{}", outlook(game))?;
    writeln!(
        out,
        "{} threw away a win.",
        counted(game.mistakes().len(), "move", "moves")
    )?;
    if style.summary {
        return Ok(());
    }
    mistake_lines(game).try_for_each(|line| writeln!(out, "  {line}"))
}
