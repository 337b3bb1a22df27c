//! Who won, by a cell that is no plain score: a name, a side, a sentence, a letter or a code.

use std::cmp::Ordering::{self, Equal, Less};

use super::layout::{Layout, Sides};
use super::{names, sided};
use crate::league::team_key;
use crate::read::results::cell;
use crate::read::results::score::{self, Said, Score};
use crate::read::table::{cell_or_empty, whole_float};
use crate::read::text::is_digit;
use crate::reading::column_key;

pub(super) struct Verdicts<'a> {
    layout: &'a Layout,
    /// What a result may call each team by its column, as [`column_key`] gives it.
    words_for_sides: [Vec<String>; 2],
    losers: Vec<usize>,
    has_pool_codes: bool,
}

impl<'a> Verdicts<'a> {
    pub fn new(layout: &'a Layout, has_pool_codes: bool) -> Self {
        let key = |column: usize| column_key(layout.header.cell_or_empty(column));
        Self {
            layout,
            words_for_sides: words_for_sides(layout.teams.map(key)),
            losers: (0..layout.header.width())
                .filter(|&column| names::names_the_loser(&key(column)))
                .collect(),
            has_pool_codes,
        }
    }

    /// What a column says in this row, which `has_score` in other columns or not.
    pub fn read(&self, column: usize, cells: &[&str], has_score: bool) -> Option<Score> {
        let cell = Some(cell_or_empty(cells, column)).filter(|cell| !cell.is_empty())?;
        // A team's own name goes first, since it may be called anything.
        if let Some(result) = self.by_name(cell, cells).or_else(|| self.by_side(cell, has_score)) {
            let is_loser = self.losers.contains(&column);
            return Some(Score::without_margin(if is_loser { result.reverse() } else { result }));
        }
        if let Some(result) = self.by_sentence(cell, cells) {
            return Some(Score::without_margin(result));
        }
        if let Said::Score(score) = score::parse(cell) {
            return Some(score);
        }
        self.by_code(cell)
            .filter(|_| !has_score)
            .map(Score::without_margin)
            .or_else(|| self.by_letter(cell, has_score))
    }

    pub fn by_name(&self, cell: &str, cells: &[&str]) -> Option<Ordering> {
        let teams = self.layout.teams.map(|column| cell_or_empty(cells, column));
        let key = |name: &str| team_key(whole_float(name).unwrap_or(name));
        let by_key = || winner_among(teams.map(|team| key(team) == key(cell)));
        winner_among(teams.map(|team| team == cell))
            .or_else(by_key)
            .filter(|_| !cell.is_empty())
    }

    /// As in "Ash won by 5 runs" or "1-1 (Ash win on penalties)".
    pub fn by_sentence(&self, cell: &str, cells: &[&str]) -> Option<Ordering> {
        let (before, _) = [" won", " win"].iter().find_map(|verb| cell.split_once(verb))?;
        let last_clause = before.rsplit(['(', ';']).next().unwrap_or(before);
        self.by_name(before, cells).or_else(|| self.by_name(last_clause, cells))
    }

    /// Beside a score, a digit is more likely points or a margin than the number of a side.
    fn by_side(&self, cell: &str, has_score: bool) -> Option<Ordering> {
        let key = column_key(cell);
        let side = key.trim_end_matches("wins").trim_end_matches("win");
        let is_number = !cell.contains(char::is_alphabetic);
        let is_named = |words: &Vec<String>| words.iter().any(|word| word == side);
        winner_among(self.words_for_sides.each_ref().map(is_named))
            .filter(|_| !(is_number && (has_score || cell.len() > 1)))
    }

    /// 1, X and 2, or the first team's share of the point, or whether it won.
    fn by_code(&self, cell: &str) -> Option<Ordering> {
        match cell {
            "2" if self.has_pool_codes => Some(Less),
            "x" | "X" if self.has_pool_codes => Some(Equal),
            _ if is_letter(cell) => None,
            _ => result_of_share(cell),
        }
    }

    /// W, D or L, perhaps with a score, in which the winner's goals may come first whoever that is.
    fn by_letter(&self, cell: &str, has_score: bool) -> Option<Score> {
        if cell::is_draw(cell) {
            return Some(Score::without_margin(Equal));
        }
        let (first, after) = cell.split_once([' ', ',']).unwrap_or((cell, ""));
        let (before, last) = cell.rsplit_once(' ').unwrap_or(("", cell));
        let (letter, rest) = if is_letter(first) {
            (first, after)
        } else {
            (last, before)
        };
        // Beside the scores of home and away, a W may be that of a club which is either.
        let is_of_first_team = !has_score || self.layout.sides != Sides::Equal;
        let result =
            result_of_share(letter).filter(|result| is_letter(letter) && (is_of_first_team || result.is_eq()))?;
        let margin = match score::parse(rest) {
            Said::Score(score) => score.margin.abs() * f64::from(result as i8),
            _ if letter == first => 0.0,
            _ => return None,
        };
        Some(Score {
            margin,
            ..Score::without_margin(result)
        })
    }
}

/// Unlike a digit or a truth value, a letter tells a draw from a loss.
fn is_letter(word: &str) -> bool {
    let is_truth = word.eq_ignore_ascii_case("true") || word.eq_ignore_ascii_case("false");
    word.starts_with(char::is_alphabetic) && !word.contains(is_digit) && !is_truth
}

fn result_of_share(cell: &str) -> Option<Ordering> {
    let share = cell::chance(cell).filter(|share| [0.0, 0.5, 1.0].contains(share))?;
    share.partial_cmp(&0.5)
}

/// The result if just one of the two teams is marked as the winner.
fn winner_among([first, second]: [bool; 2]) -> Option<Ordering> {
    Some(first.cmp(&second)).filter(|result| result.is_ne())
}

/// Each heading itself, and its word for the side. A word is also short for itself by its first letter.
fn words_for_sides(headings: [String; 2]) -> [Vec<String>; 2] {
    let has = |sides: &[&str; 2]| (0..2).all(|side| headings[side].contains(sides[side]));
    let ends_in = |sides: &[&str; 2]| (0..2).all(|side| headings[side].ends_with(sides[side]));
    let mut pairs: Vec<[&str; 2]> = sided::WORDS.into_iter().filter(has).collect();
    if headings[0].starts_with("home") || names::SHORT_TEAMS.iter().any(|short| headings == *short) {
        pairs.extend([["home", "away"], ["hometeam", "awayteam"]]);
    }
    let initials: Vec<[&str; 2]> = pairs.iter().map(|sides| sides.map(|word| &word[..1])).collect();
    pairs.extend(initials.into_iter().chain(sided::MARKS.into_iter().filter(ends_in)));
    [0, 1].map(|side| {
        let words = pairs.iter().map(|sides| sides[side]).chain([headings[side].as_str()]);
        words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
    })
}
