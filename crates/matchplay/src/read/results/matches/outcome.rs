//! How the match in one row ended.
//!
//! A score that is not level says so. Otherwise extra time does, then penalties, then a column that names the winner.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::layout::{Layout, Scores, Sides};
use super::survey::Survey;
use crate::failure::{Result, bail};
use crate::league::team_key;
use crate::message::{Setting, quoted};
use crate::read::account::column_name;
use crate::read::results::cell::{self, is_blank, is_called_off};
use crate::read::results::score::{self, Said, Score};
use crate::read::table::{cell_or_empty, whole_float};
use crate::reading::column_key;

pub(super) enum Outcome {
    Played(Score),
    Unplayed,
    /// It is not played yet, and has this time in the place of a score.
    Scheduled(String),
    /// A walkover or a retirement, for a team that the row does not name.
    NoWinner,
}

/// What the cell or cells of a score hold.
enum Found {
    Blank,
    Time(String),
    Said(Said),
}

pub(super) struct Judge<'a> {
    layout: &'a Layout,
    survey: Survey,
    /// What a result may call each team by its column, as [`column_key`] gives it.
    words_for_sides: [Vec<String>; 2],
}

impl<'a> Judge<'a> {
    pub fn new(layout: &'a Layout, survey: Survey) -> Self {
        let headings = layout
            .teams
            .map(|column| column_key(layout.header.cell_or_empty(column)));
        Self {
            layout,
            survey,
            words_for_sides: words_for_sides(&headings),
        }
    }

    pub fn outcome(&self, cells: &[&str]) -> Result<Outcome> {
        let layout = self.layout;
        let found = layout.score.map_or(Found::Blank, |scores| self.find(scores, cells));
        let remarks = || layout.remarks.iter().map(|&column| cell_or_empty(cells, column));
        // A fixture may have 0-0 until it is played.
        let has_winner = matches!(found, Found::Said(Said::Score(score)) if score.result.is_ne());
        if !has_winner && remarks().any(is_called_off) {
            return Ok(Outcome::Unplayed);
        }
        if layout.sides == Sides::WinnerAndLoser {
            return Ok(self.of_winner(found, cells));
        }
        let joined = layout.score.and_then(|scores| {
            if let Scores::Joined(column) = scores {
                Some(column)
            } else {
                None
            }
        });
        let has_score = matches!(found, Found::Said(Said::Score(_)));
        let mut columns = layout.verdicts.iter().copied().chain(joined.filter(|_| !has_score));
        let verdict =
            columns.find_map(|column| Some((column, self.verdict(cell_or_empty(cells, column), cells, has_score)?)));
        let remark = || remarks().find_map(|remark| self.winner_in_sentence(remark, cells));
        Ok(match (found, verdict) {
            (Found::Said(Said::Score(score)), Some((column, verdict)))
                if score.result.is_ne() && verdict.result == score.result.reverse() =>
            {
                self.settle_conflict(score, verdict, column, cells)?
            }
            (Found::Said(Said::Score(score)), _) if score.result.is_ne() => Outcome::Played(score),
            (Found::Said(Said::Score(level)), _) => {
                let named = verdict
                    .map(|(_, verdict)| verdict.result)
                    .filter(|result| result.is_ne())
                    .or_else(remark);
                let is_doubtful = level.is_doubtful || verdict.is_none() && self.unreadable_verdict(cells).is_some();
                let otherwise = named.map_or(Score { is_doubtful, ..level }, Score::without_margin);
                Outcome::Played(self.after_level(cells).unwrap_or(otherwise))
            }
            (_, Some((_, verdict))) => Outcome::Played(verdict),
            (Found::Time(time), None) => Outcome::Scheduled(time),
            (Found::Said(Said::Unknown), None) => return self.refuse_score(cells),
            (found, None) => match (remark(), self.unreadable_verdict(cells)) {
                (Some(result), _) => Outcome::Played(Score::without_margin(result)),
                _ if matches!(found, Found::Said(_)) || cells.iter().any(|cell| score::is_forfeit(cell)) => {
                    Outcome::NoWinner
                }
                (None, Some(cell)) if self.survey.is_time(cell) => Outcome::Scheduled(cell.to_owned()),
                (None, Some(cell)) if matches!(score::parse(cell), Said::NoWinner) => Outcome::NoWinner,
                (None, Some(cell)) => bail!(
                    "expected a score, a result or the name of one of the two teams, found {}",
                    quoted(cell)
                ),
                (None, None) => Outcome::Unplayed,
            },
        })
    }

    fn find(&self, scores: Scores, cells: &[&str]) -> Found {
        let cell = |column| cell_or_empty(cells, column);
        if let Scores::Apart([first, second]) = scores
            && let Some(margin) = margin_of(cell(first), cell(second))
        {
            return Found::Said(Said::Score(Score::by(margin)));
        }
        let text = match scores {
            Scores::Joined(column) => cell(column).to_owned(),
            Scores::Apart(columns) => match columns.map(cell) {
                sides if sides.iter().any(|side| score::is_forfeit(side)) => return Found::Said(Said::NoWinner),
                sides if sides.iter().all(|side| is_blank(side) && *side != "+") => return Found::Blank,
                [first, second] => format!("{first}:{second}"),
            },
        };
        match score::parse(&text) {
            _ if self.survey.is_time(&text) => Found::Time(text),
            Said::Unknown if is_blank(&text) => Found::Blank,
            said => Found::Said(said),
        }
    }

    /// The first team won, and a score adds only the margin. Sets are no goals, so they add none.
    fn of_winner(&self, found: Found, cells: &[&str]) -> Outcome {
        let has_ties = self.words_for_sides[0].iter().any(|word| word.ends_with("tie"));
        let is_apart = matches!(self.layout.score, Some(Scores::Apart(_)));
        let lacks_its_score = is_apart && self.survey.has_scores && !cells.iter().any(|cell| score::is_forfeit(cell));
        match found {
            Found::Blank if lacks_its_score => Outcome::Unplayed,
            Found::Said(Said::Score(score)) if score.result.is_eq() && has_ties => Outcome::Played(score),
            Found::Said(Said::Score(score)) if !score.is_in_sets => Outcome::Played(Score {
                margin: score.margin.abs(),
                ..Score::without_margin(Greater)
            }),
            _ => Outcome::Played(Score::without_margin(Greater)),
        }
    }

    fn after_level(&self, cells: &[&str]) -> Option<Score> {
        let decided_by = |scores: Option<Scores>| match self.find(scores?, cells) {
            Found::Said(Said::Score(score)) if score.result.is_ne() => Some(score),
            _ => None,
        };
        let by_penalties =
            || decided_by(self.layout.penalties).map(|shoot_out| Score::without_margin(shoot_out.result));
        decided_by(self.layout.extra_time).or_else(by_penalties)
    }

    /// A team that leads may retire or forfeit. Anything else against a score is for the user to settle.
    fn settle_conflict(&self, score: Score, verdict: Score, column: usize, cells: &[&str]) -> Result<Outcome> {
        let layout = self.layout;
        if layout.is_given {
            return Ok(Outcome::Played(score));
        }
        if cells.iter().any(|cell| score::is_forfeit(cell)) {
            return Ok(Outcome::Played(verdict));
        }
        let positions = |more: &[usize]| {
            let positions: Vec<String> = layout
                .teams
                .iter()
                .chain(more)
                .map(|column| (column + 1).to_string())
                .collect();
            Setting::Columns.to(positions.join(","))
        };
        let name = quoted(&column_name(Some(&layout.header.cells), column));
        bail!([
            format!("the score has one winner, and the column {name} the other; to go by the score, say "),
            positions(&layout.score.map_or_else(Vec::new, Scores::columns)),
            ", and to go by that column, ",
            positions(&[column]),
        ])
    }

    /// What a cell says of who won: by name, by side, by a letter, or by a score.
    fn verdict(&self, cell: &str, cells: &[&str], has_score: bool) -> Option<Score> {
        let side = self
            .side_named(cell, cells)
            .or_else(|| self.winner_in_sentence(cell, cells));
        if let Some(result) = side {
            return Some(Score::without_margin(result));
        }
        // Beside the scores of home and away, a W may be that of a club which is either.
        let is_from_first = !has_score || self.layout.sides != Sides::Equal;
        let (letter, after) = cell.split_once([' ', ',']).unwrap_or((cell, ""));
        let result = cell::chance(letter)
            .filter(|share| [0.0, 0.5, 1.0].contains(share))
            .map(|share| share.total_cmp(&0.5));
        match (result, score::parse(cell)) {
            (_, Said::Score(score)) if !self.survey.is_time(cell) => Some(score),
            (Some(result), _) if is_from_first || result.is_eq() => match score::parse(after) {
                // The winner's score may come first, whoever that is.
                Said::Score(score) => Some(Score {
                    margin: score.margin.abs() * f64::from(result as i8),
                    ..Score::without_margin(result)
                }),
                _ if after.is_empty() || !letter.starts_with(|mark: char| mark.is_ascii_digit()) => {
                    Some(Score::without_margin(result))
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// A team's own name goes first, since it may be called anything.
    fn side_named(&self, cell: &str, cells: &[&str]) -> Option<Ordering> {
        let name = team_key(whole_float(cell).unwrap_or(cell));
        let is_named = |column: usize| {
            let team = cell_or_empty(cells, column);
            !name.is_empty() && name == team_key(whole_float(team).unwrap_or(team))
        };
        let key = column_key(cell);
        let side = key.trim_end_matches("wins").trim_end_matches("win");
        let by_code = || match key.as_str() {
            "2" if self.survey.has_pool_codes => Some(Less),
            "x" if self.survey.has_pool_codes => Some(Equal),
            _ => None,
        };
        let by_side = || {
            winner_among(
                self.words_for_sides
                    .each_ref()
                    .map(|words| words.iter().any(|word| word == side)),
            )
        };
        winner_among(self.layout.teams.map(is_named))
            .or_else(by_side)
            .or_else(by_code)
    }

    /// As in "Ash won by 5 runs" or "Ash win on penalties".
    fn winner_in_sentence(&self, cell: &str, cells: &[&str]) -> Option<Ordering> {
        let (name, _) = [" won", " win"].iter().find_map(|verb| cell.split_once(verb))?;
        let index = self
            .layout
            .teams
            .iter()
            .position(|&column| team_key(name) == team_key(cell_or_empty(cells, column)))?;
        Some([Greater, Less][index])
    }

    /// The first cell that should say who won, and says something else.
    fn unreadable_verdict<'c>(&self, cells: &[&'c str]) -> Option<&'c str> {
        let verdicts = self.layout.verdicts.iter().map(|&column| cell_or_empty(cells, column));
        verdicts
            .clone()
            .find(|cell| !is_blank(cell))
            .filter(|_| !verdicts.clone().any(is_called_off))
    }

    fn refuse_score(&self, cells: &[&str]) -> Result<Outcome> {
        let columns = self.layout.score.map_or_else(Vec::new, Scores::columns);
        let mut scores = columns.iter().map(|&column| cell_or_empty(cells, column));
        let found = scores
            .clone()
            .find(|text| cell::score(text).is_none())
            .or(scores.next())
            .unwrap_or("");
        let is_date = found.split(['-', '/', '.']).count() == 3
            || found.split_once('-').is_some_and(|(_, month)| month.len() == 3);
        let advice = if is_date {
            "; if a spreadsheet made a date of it, format the column as text"
        } else {
            ""
        };
        bail!("expected a score, found {}{advice}", quoted(found))
    }
}

/// The heading itself, and what is short for it: `H` and `A` for home and away, or `A` and `B` for teams A and B.
fn words_for_sides(headings: &[String; 2]) -> [Vec<String>; 2] {
    const SHORT: [(&str, &[&str]); 7] = [
        ("home", &["home", "h", "hometeam"]),
        ("ht", &["home", "h"]),
        ("away", &["away", "a", "awayteam"]),
        ("at", &["away", "a"]),
        ("visit", &["away", "a", "visitor", "v"]),
        ("white", &["white", "w"]),
        ("black", &["black", "b"]),
    ];
    let [first_stem, second_stem] = headings
        .each_ref()
        .map(|heading| heading.trim_end_matches(['a', 'b', '1', '2']));
    headings.each_ref().map(|heading| {
        let short = SHORT
            .iter()
            .filter(|(word, _)| heading.starts_with(word) || word.len() > 2 && heading.ends_with(word));
        let ending = heading.strip_prefix(first_stem).filter(|_| first_stem == second_stem);
        let words = short
            .flat_map(|(_, words)| words.iter().copied())
            .chain(ending)
            .chain([heading.as_str()]);
        words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
    })
}

/// The result if just one of the two teams is marked as the winner.
fn winner_among(is_marked: [bool; 2]) -> Option<Ordering> {
    Some(is_marked[0].cmp(&is_marked[1])).filter(|result| result.is_ne())
}

fn margin_of(first: &str, second: &str) -> Option<f64> {
    Some(cell::score(first)? - cell::score(second)?).filter(|margin| margin.is_finite())
}
