//! What a cell of a match list means where only the rest of its column can show that.

use std::ops::RangeInclusive;

use super::layout::{Layout, Scores, columns_of};
use super::names;
use crate::failure::{Result, bail};
use crate::read::results::cell::is_blank;
use crate::read::results::score::{self, Said};
use crate::read::table::{self, Table, cell_or_empty};
use crate::read::text::{is_digit, is_whole};
use crate::reading::column_key;

/// Matches start within these hours, and at a multiple of five minutes.
const HOURS: RangeInclusive<u32> = 7..=23;
/// Football, in whose fixtures times stand among the scores, has no more goals for a side.
const MOST_GOALS: u32 = 9;

#[derive(Default)]
pub(super) struct Survey {
    /// Whether any row has a score.
    pub has_scores: bool,
    /// Whether results are 1, X and 2, as in the football pools.
    pub has_pool_codes: bool,
    /// Whether teams are numbers, some of which a data frame has written as floats.
    pub has_floats: bool,
    /// Whether Bye is ever the first of the two teams, so that it may be a name.
    pub has_bye_first: bool,
    /// Whether the first number of some score is the lower. If none is, scores may have the winner's first.
    pub has_second_ahead: bool,
    times: Times,
}

/// Which of the cells that look like a time are one.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Times {
    #[default]
    All,
    /// Scores are high, as in handball, but have no leading zero.
    WithLeadingZero,
    /// Scores have that too.
    None,
}

/// What the first pass has seen.
#[derive(Default)]
struct Seen {
    survey: Survey,
    has_whole: bool,
    has_float: bool,
    has_result_besides_times: bool,
    /// For the codes 0, 1 and 2, the first line that has each as its result.
    codes: [Option<usize>; 3],
    has_zero_as_winner: bool,
}

impl Survey {
    pub fn of(table: &Table, layout: &Layout) -> Result<Self> {
        let mut results = layout.verdicts.clone();
        if let Some(Scores::Joined(column)) = layout.score {
            results.push(column);
        }
        let names_team = |&column: &usize| names::names_a_team(&column_key(layout.header.cell_or_empty(column)));
        let winners: Vec<usize> = results.iter().copied().filter(names_team).collect();
        let mut seen = Seen::default();
        table.scan_below(&layout.header, |line, cells| {
            let cell = |&column: &usize| cell_or_empty(cells, column);
            let teams = layout.teams.each_ref().map(cell);
            seen.add_teams(teams);
            if !seen.survey.has_scores {
                seen.survey.has_scores = columns_of(&layout.score).iter().any(|column| !is_blank(cell(column)));
            }
            if let Some(Scores::Joined(column)) = layout.score.filter(|_| !layout.verdicts.is_empty()) {
                seen.survey.has_second_ahead |=
                    matches!(score::parse(cell(&column)), Said::Score(score) if score.result.is_lt());
            }
            for result in results.iter().map(cell).filter(|result| !teams.contains(result)) {
                seen.add_result(line, result);
            }
            seen.has_zero_as_winner |= winners
                .iter()
                .map(cell)
                .any(|winner| winner == "0" && !teams.contains(&"0"));
            Ok(())
        })?;
        seen.conclude(layout)
    }

    /// Whether a cell is the time at which a match will start.
    pub fn is_time(&self, cell: &str) -> bool {
        match self.times {
            Times::All => is_like_time(cell),
            Times::WithLeadingZero => is_like_time(cell) && cell.contains(":0"),
            Times::None => false,
        }
    }
}

impl Seen {
    fn add_teams(&mut self, teams: [&str; 2]) {
        self.survey.has_bye_first |= teams[0].eq_ignore_ascii_case("bye");
        for name in teams.into_iter().filter(|name| name.starts_with(is_digit)) {
            self.has_whole |= is_whole(name);
            self.has_float |= table::whole_float(name).is_some();
        }
    }

    fn add_result(&mut self, line: usize, cell: &str) {
        if let Some(code) = ["0", "1", "2"].iter().position(|&code| code == cell) {
            self.codes[code].get_or_insert(line);
        }
        if is_like_time(cell) || !cell.contains(is_digit) {
            return;
        }
        self.has_result_besides_times = true;
        let times = match around_colon(cell) {
            Some([_, second]) if second > 0 && cell.contains(":0") || cell.contains(":00") => Times::None,
            Some([first, second]) if first.max(second) > MOST_GOALS => Times::WithLeadingZero,
            _ => Times::All,
        };
        if times > self.survey.times {
            self.survey.times = times;
        }
    }

    fn conclude(mut self, layout: &Layout) -> Result<Survey> {
        let [zero, one, two] = self.codes;
        // Beside a score, a number is points or a margin, and is not read.
        let codes_decide = layout.score.is_none() || layout.is_given && matches!(layout.score, Some(Scores::Joined(_)));
        if let Some(line) = zero.filter(|_| codes_decide && (two.is_some() || self.has_zero_as_winner)) {
            bail!(at line, "it is not clear who wins with the result 0; write W, D and L, or the winner's name");
        }
        self.survey.has_pool_codes = zero.is_none() && one.or(two).is_some();
        self.survey.has_floats = self.has_whole && self.has_float;
        // Whoever names a column of results does not mean one of nothing but times.
        if layout.is_given && !self.has_result_besides_times {
            self.survey.times = Times::None;
        }
        Ok(self.survey)
    }
}

fn around_colon(cell: &str) -> Option<[u32; 2]> {
    let (first, second) = cell.split_once(':')?;
    Some([first.parse().ok()?, second.split(' ').next()?.parse().ok()?])
}

fn is_like_time(cell: &str) -> bool {
    let has_two_digits = || {
        cell.split_once(':')
            .is_some_and(|(_, minutes)| minutes.trim_end_matches(|mark| !is_digit(mark)).len() == 2)
    };
    around_colon(cell).is_some_and(|[hours, minutes]| HOURS.contains(&hours) && minutes < 60 && minutes % 5 == 0)
        && has_two_digits()
}
