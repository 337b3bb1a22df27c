//! Ratings from match results, by a regularised Bradley-Terry fit.

use crate::error::require;
use crate::{Control, Result, memory};

const TOLERANCE: f64 = 1e-11;
const MOST_SWEEPS: usize = 20_000;

/// The likeliest Elo ratings, on the usual scale of 400 and around 0, given matches `(a, b, result)`, where the result
/// is 1 if `a` won, ½ for a draw, and 0 if it lost.
///
/// Each team is also given one win and one loss against an average team, so that an unbeaten one gets a finite rating.
/// This is Newman's iteration (2023), at O(matches) a sweep.
pub fn fit_ratings(
    teams: usize,
    matches: impl IntoIterator<Item = (usize, usize, f64)>,
    control: &Control,
) -> Result<Vec<f64>> {
    let mut records = memory::filled(teams, Vec::new())?;
    for (a, b, result) in matches {
        require!(
            a != b && a.max(b) < teams && (0.0..=1.0).contains(&result),
            "({a}, {b}, {result}) is no match among {teams} teams"
        );
        records[a].push((b, result));
        records[b].push((a, 1.0 - result));
    }
    let mut strengths = vec![1.0f64; teams];
    for _ in 0..MOST_SWEEPS {
        control.check()?;
        let mut change = 0f64;
        for (team, record) in records.iter().enumerate() {
            let own = strengths[team];
            let (won, lost) =
                record.iter().fold((1.0 / (own + 1.0), 1.0 / (own + 1.0)), |(won, lost), &(other, result)| {
                    let both = own + strengths[other];
                    (won + result * strengths[other] / both, lost + (1.0 - result) / both)
                });
            strengths[team] = won / lost;
            change = change.max((won / lost / own - 1.0).abs());
        }
        if change < TOLERANCE {
            break;
        }
    }
    Ok(strengths.into_iter().map(|strength| 400.0 * strength.log10()).collect())
}
