//! The king construction against its definition.

mod common;

use common::*;
use matchplay::Tournament;
use matchplay::knockout::{King, king};

#[test]
fn a_king_wins_and_any_other_team_is_told_what_it_lacks() {
    let mut outcomes = [0; 3];
    cases(1000, |rng| {
        let n = 1 << rng.random_range(0..8);
        let bias = [0.02, 0.1, 0.5][rng.random_range(0..3)];
        let upsets: Vec<bool> = (0..n * n).map(|_| rng.random_bool(bias)).collect();
        let beats = |a: usize, b: usize| a != b && upsets[a.min(b) * n + a.max(b)] == (a > b);
        let favourite = rng.random_range(0..n);
        let victims: Vec<_> = (0..n).filter(|&team| beats(favourite, team)).collect();
        let unchallenged = (0..n).find(|&team| beats(team, favourite) && !victims.iter().any(|&v| beats(v, team)));
        match king(&Tournament::from_fn(n, beats).unwrap(), favourite).unwrap() {
            King::Wins(bracket) => {
                assert!(2 * victims.len() >= n - 1 && unchallenged.is_none());
                assert_eq!(bracket.champion(), favourite);
                assert!(bracket.rounds().iter().flatten().all(|game| beats(game.winner, game.loser)));
                outcomes[0] += 1;
            }
            King::BeatsTooFew(count) => {
                assert!(count == victims.len() && 2 * count < n - 1);
                outcomes[1] += 1;
            }
            King::Unchallenged(team) => {
                assert_eq!(Some(team), unchallenged);
                outcomes[2] += 1;
            }
        }
    });
    assert!(outcomes.iter().all(|&count| count > 20), "{outcomes:?}");
}
