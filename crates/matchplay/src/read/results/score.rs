//! Both scores in one cell, with whatever else people write there.
//!
//! | Cell | Is |
//! |---|---|
//! | `2-1`, `2:1 aet`, `2-1 (1-0)`, `1-1 (2-1 aet)` | A win by one. What is in brackets is half-time, if it can be |
//! | `1-1 (4-3 pen)`, `(4) 1-1 (3)`, `1-1 (4-3)` | A win by no margin |
//! | `4-6 6-3 7-6(4)` | A win by one set |
//! | `+:-`, `1F-0F` | A win by forfeit |
//! | `w/o`, `6-4 2-1 ret.` | A match whose winner this cell does not name |

use std::cmp::Ordering;

use super::cell;
use crate::league::Game;
use crate::read::text::is_digit;
use crate::reading::column_key;

const PENALTIES: &[&str] = &[
    "p",
    "pen",
    "pens",
    "penalty",
    "penalties",
    "pk",
    "pks",
    "pso",
    "so",
    "shootout",
    "ie",
    "tab",
    "dcr",
    "ne",
];
const EXTRA_TIME: &[&str] = &["aet", "et", "ot", "extra", "overtime", "nv", "ap"];
/// These mark a pair of numbers that is not the score of the match.
const ASIDES: &[&str] = &["ht", "hz", "agg", "aggregate"];
const FORFEITS: &[&str] = &[
    "f",
    "ff",
    "forfeit",
    "forfeited",
    "wo",
    "walkover",
    "awarded",
    "awd",
    "award",
    "default",
];
const RETIREMENTS: &[&str] = &["ret", "retd", "retired", "rtd", "def"];
const FILLERS: &[&str] = &["ft", "final", "on", "after", "time", "in", "and", "a"];

/// A shoot-out is seldom won with fewer goals, and a half seldom has so many.
const LEAST_OF_SHOOT_OUT: f64 = 3.0;

/// A tie-break in the place of a last set goes to so many points.
const POINTS_OF_DECIDER: f64 = 10.0;

/// How a match ended, as its first team sees it.
#[derive(Clone, Copy)]
pub(super) struct Score {
    pub result: Ordering,
    /// Without a shoot-out.
    pub margin: f64,
    pub is_in_sets: bool,
    /// Whether it is taken for a draw, though a shoot-out may have decided it.
    pub is_doubtful: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Said {
    Score(Score),
    /// A walkover or a retirement, for a team that is not named.
    NoWinner,
    Unknown,
}

#[derive(Clone, PartialEq)]
enum Token {
    Number(f64),
    /// A number alone in brackets: a tie-break, or one side of a shoot-out.
    Aside(f64),
    Dash,
    Open,
    Close,
    /// It may mark the winner of a level match, or anything else.
    Star,
    Word(String),
}

#[derive(Clone, Copy)]
struct Pair {
    scores: [f64; 2],
    is_bracketed: bool,
    /// The indices of its first and last token.
    span: [usize; 2],
}

impl Score {
    pub fn by(margin: f64) -> Self {
        Self {
            margin,
            ..Self::without_margin(margin.partial_cmp(&0.0).unwrap_or(Ordering::Equal))
        }
    }

    pub fn without_margin(result: Ordering) -> Self {
        Self {
            result,
            margin: 0.0,
            is_in_sets: false,
            is_doubtful: false,
        }
    }

    pub fn game(self, teams: [usize; 2]) -> Game {
        let Self { margin, result, .. } = self;
        Game { teams, margin, result }
    }
}

impl Pair {
    fn score(self) -> Score {
        Score::by(self.scores[0] - self.scores[1])
    }

    fn is_level(self) -> bool {
        self.score().result.is_eq()
    }

    fn highest(self) -> f64 {
        self.scores[0].max(self.scores[1])
    }

    fn distance_to(self, token: usize) -> usize {
        token.abs_diff(self.span[0]).min(token.abs_diff(self.span[1]))
    }
}

/// Whether a cell is just a word for a match that was won without being played out.
pub(super) fn is_forfeit(cell: &str) -> bool {
    let key = column_key(cell);
    key.len() > 1 && (FORFEITS.contains(&key.as_str()) || RETIREMENTS.contains(&key.as_str()))
}

/// Whether a cell has a word for a shoot-out that is too long to be anything else.
pub(super) fn mentions_shoot_out(cell: &str) -> bool {
    let is_telling = |word: &str| word.len() > 2 && PENALTIES.iter().any(|known| word.eq_ignore_ascii_case(known));
    cell.split(|mark: char| !mark.is_alphabetic()).any(is_telling)
}

pub(super) fn parse(text: &str) -> Said {
    if let Some(margin) = cell::joined_margin(text) {
        return Said::Score(Score::by(margin));
    }
    let by_tokens = || tokens(text).and_then(|tokens| interpret(&tokens));
    forfeit_by_signs(text)
        .map(Said::Score)
        .or_else(by_tokens)
        .unwrap_or(Said::Unknown)
}

fn interpret(tokens: &[Token]) -> Option<Said> {
    let is_among = |token: &Token, words: &[&str]| matches!(token, Token::Word(word) if words.contains(&word.as_str()));
    let find = |words| tokens.iter().position(|token| is_among(token, words));
    let known = [PENALTIES, EXTRA_TIME, ASIDES, FORFEITS, RETIREMENTS, FILLERS].concat();
    if tokens
        .iter()
        .any(|token| matches!(token, Token::Word(_)) && !is_among(token, &known))
    {
        return None;
    }
    let mut pairs = pairs(tokens)?;
    if find(RETIREMENTS).is_some() || find(FORFEITS).is_some() && pairs.iter().all(|pair| pair.is_level()) {
        return Some(Said::NoWinner);
    }
    if let Some(word) = find(ASIDES) {
        take_nearest(&mut pairs, word, |_| true);
    }
    let (&main, others) = pairs.split_first()?;
    let has_extra_time = find(EXTRA_TIME).is_some();
    let score = if let Some(shoot_out) = shoot_out_in_asides(tokens).filter(|_| main.is_level() && others.is_empty()) {
        shoot_out
    } else if let Some(word) = find(PENALTIES) {
        with_shoot_out(pairs, word)
    } else if main.is_level() {
        let score = after_level(main, others, has_extra_time);
        Score {
            is_doubtful: score.is_doubtful || score.result.is_eq() && tokens.contains(&Token::Star),
            ..score
        }
    } else if others.iter().all(|pair| pair.is_bracketed) || has_extra_time {
        main.score()
    } else {
        by_sets(&pairs)?
    };
    Some(Said::Score(score))
}

/// As in `(4) 1-1 (3)`.
fn shoot_out_in_asides(tokens: &[Token]) -> Option<Score> {
    let aside = |token: &Token| {
        if let Token::Aside(number) = token {
            Some(*number)
        } else {
            None
        }
    };
    let [first, second] = tokens.iter().filter_map(aside).collect::<Vec<f64>>()[..] else {
        return None;
    };
    Some(Score::without_margin(Score::by(first - second).result))
}

/// Chess has `+:-` for a win by forfeit, with any mark or none in the middle.
fn forfeit_by_signs(text: &str) -> Option<Score> {
    let is_minus = |mark: &char| "-–—−".contains(*mark);
    let signs: Vec<char> = text.chars().filter(|&mark| !" :/".contains(mark)).collect();
    match &signs[..] {
        ['+', rest @ ..] if !rest.is_empty() && rest.iter().all(is_minus) => {
            Some(Score::without_margin(Ordering::Greater))
        }
        [rest @ .., '+'] if !rest.is_empty() && rest.iter().all(is_minus) => {
            Some(Score::without_margin(Ordering::Less))
        }
        _ => None,
    }
}

/// `None` if the text has a mark that no score does. Square brackets hold a deciding set, so they count as none.
fn tokens(text: &str) -> Option<Vec<Token>> {
    /// No score is longer, and this bounds the work.
    const MOST_BYTES: usize = 200;
    let mut tokens = Vec::new();
    let mut rest = Some(text).filter(|text| text.len() <= MOST_BYTES)?;
    // A lone 1/2 is a half, so a stroke joins two numbers only among sets.
    let has_strokes = text.matches('/').count() > 1 && text.contains(' ');
    while let Some(mark) = rest.chars().next() {
        let run = |holds: fn(char) -> bool| &rest[..rest.find(|mark| !holds(mark)).unwrap_or(rest.len())];
        let follows_number = tokens
            .last()
            .is_some_and(|last| !matches!(last, Token::Word(word) if word != "f"));
        let mut length = mark.len_utf8();
        match mark {
            '0'..='9' | '½' => {
                let digits = run(|mark| mark.is_ascii_digit() || mark == '½');
                tokens.push(Token::Number(cell::score(digits)?));
                length = digits.len();
            }
            '-' | '–' | '—' | '−' | ':' | '×' if follows_number => tokens.push(Token::Dash),
            'x' if follows_number && rest[1..].trim_start().starts_with(is_digit) => tokens.push(Token::Dash),
            '/' if has_strokes => tokens.push(Token::Dash),
            '*' => tokens.push(Token::Star),
            '(' => tokens.push(Token::Open),
            ')' => match tokens[..] {
                [.., Token::Open, Token::Number(number)] => {
                    drop(tokens.splice(tokens.len() - 2.., [Token::Aside(number)]))
                }
                _ => tokens.push(Token::Close),
            },
            _ if mark.is_alphabetic() => {
                let word = run(|mark| mark.is_alphabetic() || mark == '.' || mark == '/');
                tokens.push(Token::Word(column_key(word)));
                length = word.len();
            }
            _ if mark.is_whitespace() || ",;[]:".contains(mark) => {}
            _ => return None,
        }
        rest = &rest[length..];
    }
    Some(tokens)
}

/// `None` if a number or a dash is left over.
fn pairs(tokens: &[Token]) -> Option<Vec<Pair>> {
    let stands_within_pair =
        |token: &Token| matches!(token, Token::Aside(_) | Token::Star) || *token == Token::Word("f".into());
    let marks: Vec<(usize, &Token)> = tokens
        .iter()
        .enumerate()
        .filter(|(_, token)| !stands_within_pair(token))
        .collect();
    let mut pairs = Vec::new();
    let mut is_bracketed = false;
    let mut rest = &marks[..];
    loop {
        rest = match rest {
            [] => return Some(pairs),
            [
                (start, Token::Number(first)),
                (_, Token::Dash),
                (end, Token::Number(second)),
                later @ ..,
            ] => {
                pairs.push(Pair {
                    scores: [*first, *second],
                    is_bracketed,
                    span: [*start, *end],
                });
                later
            }
            // As in "2OT".
            [(_, Token::Number(_)), (_, Token::Word(word)), later @ ..] if word == "ot" => later,
            [(_, Token::Number(_) | Token::Dash), ..] => return None,
            [(_, token), later @ ..] => {
                is_bracketed = **token == Token::Open || is_bracketed && **token != Token::Close;
                later
            }
        };
    }
}

fn take_nearest(pairs: &mut Vec<Pair>, word: usize, suits: impl Fn(Pair) -> bool) -> Option<Pair> {
    let suitable = (0..pairs.len()).filter(|&index| suits(pairs[index]));
    let nearest = suitable.min_by_key(|&index| pairs[index].distance_to(word))?;
    Some(pairs.remove(nearest))
}

/// The shoot-out is the pair nearest to its `word` that has a winner. After a match that was not level, it decides a
/// tie of two legs, and not the match.
fn with_shoot_out(mut pairs: Vec<Pair>, word: usize) -> Score {
    let Some(shoot_out) = take_nearest(&mut pairs, word, |pair| !pair.is_level()) else {
        return Score {
            is_doubtful: true,
            ..Score::by(0.0)
        };
    };
    match pairs.iter().find(|pair| !pair.is_bracketed) {
        Some(main) if !main.is_level() => main.score(),
        _ => Score::without_margin(shoot_out.score().result),
    }
}

/// Another pair decides a level match if it cannot be the score at half-time.
fn after_level(main: Pair, others: &[Pair], has_extra_time: bool) -> Score {
    let mut decisive = others.iter().filter(|pair| !pair.is_level());
    match decisive.clone().find(|pair| pair.highest() > main.highest()) {
        Some(later) if has_extra_time && others.len() == 1 && later.highest() < main.highest() + LEAST_OF_SHOOT_OUT => {
            later.score()
        }
        Some(later) => Score::without_margin(later.score().result),
        None => Score {
            is_doubtful: others.len() == 1
                && main.highest() < 2.0 * LEAST_OF_SHOOT_OUT
                && decisive.any(|pair| pair.highest() >= LEAST_OF_SHOOT_OUT),
            ..main.score()
        },
    }
}

/// The winner has more sets, and the last. Brackets hold a tie-break, which is a set only at the end of a level match.
fn by_sets(pairs: &[Pair]) -> Option<Score> {
    let mut sets: Vec<Ordering> = pairs
        .iter()
        .filter(|pair| !pair.is_bracketed)
        .map(|pair| pair.score().result)
        .collect();
    let lead = |sets: &[Ordering]| sets.iter().map(|&result| f64::from(result as i8)).sum::<f64>();
    if lead(&sets) == 0.0 {
        let decider = pairs
            .last()
            .filter(|last| last.is_bracketed && last.highest() >= POINTS_OF_DECIDER)?;
        sets.push(decider.score().result);
    }
    let score = Score::by(lead(&sets));
    (score.result.is_ne() && sets.last() == Some(&score.result)).then_some(Score {
        is_in_sets: true,
        ..score
    })
}
