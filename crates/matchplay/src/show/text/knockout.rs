//! Verdicts, upsets and brackets.

use std::io::{self, Write};

use matchplay_core::knockout::Verdict;
use matchplay_core::{Bracket, Match};

use super::preamble;
use super::table::Table;
use crate::ask::{FixAnswer, Style, TeamUpsets, UpsetsAnswer, WinnersAnswer, Word};
use crate::league::{League, round_name};
use crate::message::{Setting, printable};
use crate::show::marks::Marks;
use crate::show::words::{
    gist, how_decided, upsets_heading, upsets_listed, upsets_needed, upsets_of_team, winners_heading,
};

/// Larger brackets show only the champion's matches.
const MOST_TEAMS_IN_FULL: usize = 64;

/// The verdict on one team, with its bracket or reason.
pub(in crate::show) fn fix(answer: &FixAnswer, style: &Style, out: &mut dyn Write) -> io::Result<()> {
    let league = answer.league();
    let name = printable(&league.teams()[answer.team()]);
    preamble(league, &how_decided(answer.pairs()), style, out)?;
    match answer.verdict() {
        Verdict::Yes(bracket) => {
            writeln!(out, "{name} can win.")?;
            rounds(league, bracket, &[], style, out)
        }
        refuted @ Verdict::No(_) => {
            let reason = gist(league, answer.team(), refuted, &mut Marks::new(league));
            writeln!(out, "{name} cannot win: {}.", printable(&reason))?;
            let upsets = style.spelling.of(&Setting::Upsets.into());
            writeln!(out, "{upsets} finds the fewest results that would have to change.")
        }
        Verdict::Unknown => writeln!(out, "Whether {name} can win is unknown: the search was stopped."),
    }
}

/// The matches of a bracket, of which some are `upsets`.
fn rounds(league: &League, bracket: &Bracket, upsets: &[Match], style: &Style, out: &mut dyn Write) -> io::Result<()> {
    if style.summary {
        return Ok(());
    }
    let teams = league.teams();
    let is_in_full = teams.count() <= MOST_TEAMS_IN_FULL;
    let draw = bracket.draw();
    let mut marks = Marks::new(league);
    // One table holds all rounds, so that they line up.
    let mut table = Table::of_sentences();
    let mut row_counts = vec![0; draw.round_count()];
    for (row_count, round) in row_counts.iter_mut().zip(1..) {
        // In this draw each part of the bracket has its winner first, and the loser heads its second half.
        for part in draw.places().chunks(1 << round) {
            let Some(winner) = part[0] else { continue };
            let game = part[part.len() / 2].map(|loser| Match { winner, loser });
            let is_upset = game.is_some_and(|game| upsets.contains(&game));
            if !is_in_full && winner != bracket.champion() && !is_upset {
                continue;
            }
            let outcome = game.map_or("has a bye".into(), |game| {
                let verb = if is_upset { "UPSETS" } else { "beats" };
                format!("{verb} {} {}", &teams[game.loser], marks.of(game))
            });
            table.push_marked(winner == bracket.champion(), &teams[winner], vec![outcome]);
            *row_count += 1;
        }
    }
    let mut lines = table.into_lines().into_iter();
    for (row_count, round) in row_counts.into_iter().zip(1..) {
        let name = round_name(round, draw.round_count());
        writeln!(out, "\n{}{}", name[..1].to_uppercase(), &name[1..])?;
        for line in lines.by_ref().take(row_count) {
            writeln!(out, "{line}")?;
        }
    }
    footnotes(marks.share_of(bracket).into_iter().chain(marks.key()), out)?;
    if !is_in_full {
        let [json, save_draw] = [Setting::Json, Setting::SaveDraw].map(|setting| style.spelling.of(&setting.into()));
        writeln!(
            out,
            "\n{json} lists every match, and {save_draw} writes the whole draw."
        )?;
    }
    Ok(())
}

/// Some lines after an empty one, if there are any.
fn footnotes(lines: impl IntoIterator<Item = String>, out: &mut dyn Write) -> io::Result<()> {
    let lines = Vec::from_iter(lines);
    if lines.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n{}", lines.join("\n"))
}

/// A line for each team.
pub(in crate::show) fn winners(answer: &WinnersAnswer, style: &Style, out: &mut dyn Write) -> io::Result<()> {
    let league = answer.league();
    preamble(league, &how_decided(answer.pairs()), style, out)?;
    writeln!(out, "{}", winners_heading(answer))?;
    if style.summary {
        return Ok(());
    }
    let mut marks = Marks::new(league);
    let mut table = Table::of_words();
    for (team, verdict) in answer.verdicts().iter().enumerate() {
        let cells = vec![Word::of(verdict).name().into(), gist(league, team, verdict, &mut marks)];
        table.push(&league.teams()[team], cells);
    }
    table.write(out)?;
    footnotes(marks.key(), out)
}

/// The bracket of one team, or a line for each.
pub(in crate::show) fn upsets(answer: &UpsetsAnswer, style: &Style, out: &mut dyn Write) -> io::Result<()> {
    let league = answer.league();
    preamble(league, &how_decided(answer.pairs()), style, out)?;
    if let Some(breach) = answer.breach() {
        writeln!(out, "The draw breaks the rules: {}.", printable(&breach))?;
    }
    if let [only] = answer.teams() {
        writeln!(out, "{}", printable(&upsets_of_team(answer, only)))?;
        return only
            .bracket()
            .map_or(Ok(()), |bracket| rounds(league, bracket, only.reversed(), style, out));
    }
    writeln!(out, "{}", upsets_heading(answer))?;
    let teams = league.teams();
    let mut table = Table::of_words();
    let mut fewest_first: Vec<&TeamUpsets> = answer.teams().iter().collect();
    fewest_first.sort_by_key(|entry| (entry.upsets().is_none(), entry.at_least().unwrap_or(usize::MAX)));
    for entry in fewest_first {
        let which = if style.summary {
            String::new()
        } else {
            upsets_listed(answer, entry)
        };
        table.push(&teams[entry.team()], vec![upsets_needed(entry), which]);
    }
    table.write(out)
}
