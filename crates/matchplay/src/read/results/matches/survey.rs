//! What a cell of results means where only the rest of its column can show that.

use super::layout::{Layout, Scores};
use crate::failure::{Result, bail};
use crate::read::results::cell::is_blank;
use crate::read::table::{Table, cell_or_empty};

/// Matches start within these hours, and at a multiple of five minutes.
const HOURS: std::ops::RangeInclusive<u32> = 7..=23;
/// Football, in whose fixtures times stand among the scores, has no more goals for a side.
const MOST_GOALS: u32 = 9;

#[derive(Default)]
pub(super) struct Survey {
    /// Whether any row has a score.
    pub has_scores: bool,
    /// Whether results are 1, X and 2, as in the football pools.
    pub has_pool_codes: bool,
    /// Whether a score that is no time has a colon and a high number, as in handball.
    has_high_scores: bool,
}

impl Survey {
    pub fn of(table: &Table, layout: &Layout) -> Result<Self> {
        let mut survey = Self::default();
        let mut line_of_zero = None;
        let score = layout.score.map_or_else(Vec::new, Scores::columns);
        let mut results = layout.verdicts.clone();
        results.extend(score.first().filter(|_| score.len() == 1));
        table.scan_below(&layout.header, |line, cells| {
            survey.has_scores |= score.iter().any(|&column| !is_blank(cell_or_empty(cells, column)));
            for &column in &results {
                match cell_or_empty(cells, column) {
                    "0" => _ = line_of_zero.get_or_insert(line),
                    "2" => survey.has_pool_codes = true,
                    cell => {
                        survey.has_high_scores |=
                            !is_like_time(cell) && around_colon(cell).is_some_and(|[a, b]| a.max(b) > MOST_GOALS)
                    }
                }
            }
            Ok(())
        })?;
        if let Some(line) = line_of_zero.filter(|_| survey.has_pool_codes && results.len() == 1 && score.len() < 2) {
            bail!(at line, "the results hold both 0 and 2, so it is not clear who wins with which; write W, D and L, or the winner's name");
        }
        Ok(survey)
    }

    /// Whether a cell is the time at which a match will start. No score has a leading zero.
    pub fn is_time(&self, cell: &str) -> bool {
        is_like_time(cell) && (!self.has_high_scores || cell.contains(":0"))
    }
}

fn around_colon(cell: &str) -> Option<[u32; 2]> {
    let (first, second) = cell.split_whitespace().next()?.split_once(':')?;
    Some([first.parse().ok()?, second.parse().ok()?])
}

fn is_like_time(cell: &str) -> bool {
    let has_two_digits = cell
        .split_once(':')
        .is_some_and(|(_, minutes)| minutes.trim_end_matches(|mark: char| !mark.is_ascii_digit()).len() == 2);
    has_two_digits
        && around_colon(cell).is_some_and(|[hours, minutes]| HOURS.contains(&hours) && minutes < 60 && minutes % 5 == 0)
}
