//! How far a draw has been played, from the winners that were clicked.

use matchplay::Draw;
use matchplay::league::{Played, Record, Results, Teams};
use serde::Deserialize;
use tsify::Tsify;

use crate::sentence::Result;

#[derive(Deserialize, Tsify)]
pub struct Picks {
    /// The [`fingerprint`] of the draw that they were made in. In another, the same two teams may meet too.
    draw: String,
    wins: Vec<Win>,
}

/// A click on the winner of a match. It holds names, so that it never falls to other teams when the entries change.
#[derive(Deserialize, Tsify)]
struct Win {
    winner: String,
    loser: String,
}

pub struct Progress {
    /// After each number of rounds, the team that has come through each part of the draw. The first is the draw itself.
    pub columns: Vec<Vec<Option<usize>>>,
    /// The index of the last pick that was about a match.
    pub last_pick: Option<usize>,
    /// The indices of those that were not.
    pub stray_picks: Vec<usize>,
}

/// Which entrant, by its place in the list, stands where. It stays the same when a name or a rating is corrected.
pub fn fingerprint(draw: &Draw) -> String {
    let entrants = draw
        .places()
        .iter()
        .map(|place| place.map_or("-".into(), |team| team.to_string()));
    Vec::from_iter(entrants).join(" ")
}

impl Progress {
    /// A pick of the team that has already won its match takes that result back.
    pub fn new(teams: &Teams, draw: &Draw, picks: &Picks) -> Self {
        let places = draw.places();
        let mut columns = vec![places.to_vec()];
        columns.extend((1..=draw.round_count()).map(|round| vec![None; places.len() >> round]));
        let mut place_of = vec![0; teams.count()];
        for (place, &team) in places.iter().enumerate() {
            let Some(team) = team else { continue };
            place_of[team] = place;
            if places[place ^ 1].is_none() {
                columns[1][place / 2] = Some(team);
            }
        }
        let mut progress = Self {
            columns,
            last_pick: None,
            stray_picks: Vec::new(),
        };
        let is_same_draw = picks.draw == fingerprint(draw);
        for (index, pick) in picks.wins.iter().enumerate() {
            let pair = teams
                .get(&pick.winner)
                .zip(teams.get(&pick.loser))
                .filter(|_| is_same_draw);
            if pair.is_some_and(|(winner, loser)| progress.decide(place_of[winner], place_of[loser])) {
                progress.last_pick = Some(index);
            } else {
                progress.stray_picks.push(index);
            }
        }
        progress
    }

    /// Applies a pick, given by the places that its teams were drawn in. False if the two do not meet.
    fn decide(&mut self, winners_place: usize, losers_place: usize) -> bool {
        let Some(rounds_before) = (winners_place ^ losers_place).checked_ilog2() else {
            return false;
        };
        let rounds_before = rounds_before as usize;
        let is_there = |place: usize| self.columns[rounds_before][place >> rounds_before] == self.columns[0][place];
        if !is_there(winners_place) || !is_there(losers_place) {
            return false;
        }
        let round = rounds_before + 1;
        let winner = self.columns[0][winners_place];
        let is_taken_back = self.columns[round][winners_place >> round] == winner;
        // Whoever came through before is no longer in any later match.
        for (column, later) in self.columns[round..].iter_mut().zip(round..) {
            column[winners_place >> later] = None;
        }
        if !is_taken_back {
            self.columns[round][winners_place >> round] = winner;
        }
        true
    }

    /// The matches that have a winner, if any does.
    pub fn played(&self, teams: &Teams) -> Result<Option<Played>> {
        let mut records = Vec::new();
        for (before, after) in self.columns.iter().zip(&self.columns[1..]) {
            for (pair, &winner) in before.chunks(2).zip(after) {
                let loser = pair.iter().flatten().find(|&&team| Some(team) != winner);
                if let Some((winner, &loser)) = winner.zip(loser) {
                    records.push(Record::win(&teams[winner], &teams[loser]));
                }
            }
        }
        if records.is_empty() {
            return Ok(None);
        }
        Ok(Some(Results::from_matches(records)?.into()))
    }
}
