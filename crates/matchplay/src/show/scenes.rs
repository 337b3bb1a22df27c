//! The brackets of answers about knockouts, each with its words.

use matchplay_core::Bracket;
use matchplay_core::knockout::Verdict;

use super::picture::{BracketPicture, Picture};
use super::words::{best_heading, draw_heading, event_rules, percent, played_so_far, upsets_of_team};
use crate::ask::{BestAnswer, DrawAnswer, FixAnswer, OddsAnswer, TeamUpsets, UpsetsAnswer, WinnersAnswer};
use crate::league::League;

pub(super) fn of_fix(answer: &FixAnswer) -> Option<Picture<'_>> {
    Some(of_win(answer.league(), answer.bracket()?))
}

/// The bracket that one of all teams wins, if it can.
pub fn of_winner(answer: &WinnersAnswer, team: usize) -> Option<Picture<'_>> {
    match answer.verdicts().get(team)? {
        Verdict::Yes(bracket) => Some(of_win(answer.league(), bracket)),
        Verdict::No(_) | Verdict::Unknown => None,
    }
}

fn of_win<'a>(league: &'a League, bracket: &Bracket) -> Picture<'a> {
    let title = format!("A bracket that {} would win", &league.teams()[bracket.champion()]);
    BracketPicture::played(league, &bracket.draw(), bracket, &[], title).into()
}

/// Only an answer about one team has one.
pub(super) fn of_upsets(answer: &UpsetsAnswer) -> Option<Picture<'_>> {
    let [only] = answer.teams() else { return None };
    of_team_upsets(answer, only)
}

/// The bracket with the fewest upsets for one of the answer's teams, if one was found.
pub fn of_team_upsets<'a>(answer: &'a UpsetsAnswer, entry: &TeamUpsets) -> Option<Picture<'a>> {
    let league = answer.league();
    let bracket = entry.bracket()?;
    let draw = answer.draw().cloned().unwrap_or_else(|| bracket.draw());
    let title = format!("What it would take for {} to win", &league.teams()[entry.team()]);
    let picture = BracketPicture::played(league, &draw, bracket, entry.reversed(), title);
    Some(picture.with_findings([upsets_of_team(answer, entry)]).into())
}

/// It follows the likeliest champion.
pub(super) fn of_odds(answer: &OddsAnswer) -> Option<Picture<'_>> {
    let draw = answer.draw()?;
    let teams = answer.teams();
    // To survive a round is to reach the next, or the title.
    let survival: Vec<Vec<f64>> = teams
        .iter()
        .map(|team| [&team.reach[1..], &[team.title]].concat())
        .collect();
    // Of equals, `min_by` takes the first, where `max_by` would take the last.
    let favourite = (0..teams.len()).min_by(|&a, &b| teams[b].title.total_cmp(&teams[a].title))?;
    let best = &teams[favourite];
    let finding = match answer.played() {
        Some(played) if played.len() + 1 == teams.len() => format!("{} has won.", best.team),
        Some(_) | None => format!(
            "{} has the best chance of the title: {}.",
            best.team,
            percent(best.title)
        ),
    };
    let title = "Chances in this draw".into();
    let picture = BracketPicture::with_chances(answer.league().event(), draw, &survival, favourite, title);
    let findings = played_so_far(answer).into_iter().chain([finding]);
    Some(
        picture
            .with_findings(findings)
            .with_notes([answer.origin().description.clone()])
            .into(),
    )
}

pub(super) fn of_best(answer: &BestAnswer) -> Picture<'_> {
    let event = answer.league().event();
    let title = format!("The {} draw for {}", answer.goal_name(), &event.teams()[answer.team()]);
    let picture = BracketPicture::with_chances(event, &answer.found().draw, &answer.survival, answer.team(), title);
    picture
        .with_findings([best_heading(answer)])
        .with_notes([answer.origin().description.clone()])
        .into()
}

/// `winners` has, for each round so far, the team that has come through each part of the draw, where one has.
pub fn of_draw<'a>(answer: &'a DrawAnswer, winners: &[Vec<Option<usize>>]) -> Picture<'a> {
    let picture = BracketPicture::unplayed(answer.event(), answer.draw(), "The draw");
    picture
        .with_winners(winners)
        .with_notes(event_rules(answer.event()))
        .with_notes(draw_heading(answer))
        .into()
}
