//! The king construction (UVa 1609), on bitsets.
//!
//! Invariant: the favourite beats at least half of the teams left, and each team that it does not beat is beaten by
//! one that it does. A round first spends the favourite's victims on its conquerors, greedily. A conqueror that is
//! left over has all its own conquerors among those winners, and such leftovers then halve each other, so both
//! conditions hold again. O(n² / 64) in all.

use crate::error::require;
use crate::tournament::check_team;
use crate::{Bracket, Match, Result, Tournament, bits};

/// The outcome of [`king`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum King {
    /// The favourite wins this bracket.
    Wins(Bracket),
    /// The favourite beats only this many teams: less than half of the others.
    BeatsTooFew(usize),
    /// This team beats the favourite, and every team that the favourite beats.
    Unchallenged(usize),
}

/// Builds a winning bracket for a favourite that beats at least half of the other teams, and beats a conqueror of
/// each of the rest. Otherwise says which condition fails; the favourite may still be able to win.
///
/// The number of teams must be a power of two, and each pair must have exactly one winner. O(n² / 64).
pub fn king(tournament: &Tournament, favourite: usize) -> Result<King> {
    let teams = tournament.teams();
    check_team(favourite, teams)?;
    require!(teams.is_power_of_two(), "the king construction needs a power of two, not {teams} teams");
    require!(tournament.undecided_pair().is_none(), "the king construction needs one winner in each pair");
    let (mut weak, mut strong) = (tournament.victims(favourite).to_vec(), tournament.conquerors(favourite).to_vec());
    if bits::count(&weak) < teams / 2 {
        return Ok(King::BeatsTooFew(bits::count(&weak)));
    }
    let challenger = |team: usize, among: &[u64]| bits::common(tournament.conquerors(team), among).next();
    if let Some(team) = bits::ones(strong.iter().copied()).find(|&team| challenger(team, &weak).is_none()) {
        return Ok(King::Unchallenged(team));
    }

    let mut rounds = Vec::new();
    for round in 1..=teams.ilog2() {
        let (mut matches, mut idle, mut rest) = (Vec::with_capacity(teams >> round), weak.clone(), Vec::new());
        for loser in bits::ones(strong.iter().copied()) {
            match challenger(loser, &idle) {
                Some(winner) => {
                    bits::clear(&mut idle, winner);
                    matches.push(Match { winner, loser });
                }
                None => rest.push(loser),
            }
        }
        // The favourite has more victims than conquerors, so the last of the rest is a victim.
        rest.extend(bits::ones(idle));
        rest.push(favourite);
        matches.extend(rest.chunks_exact(2).map(|pair| {
            let first_wins = tournament.beats(pair[0], pair[1]);
            Match { winner: pair[usize::from(!first_wins)], loser: pair[usize::from(first_wins)] }
        }));
        for game in &matches {
            bits::clear(&mut weak, game.loser);
            bits::clear(&mut strong, game.loser);
        }
        rounds.push(matches);
    }
    Bracket::new(teams, rounds).map(King::Wins)
}
