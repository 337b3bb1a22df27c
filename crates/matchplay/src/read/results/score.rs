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

const PENALTIES: &str = "p pen pens penalty penalties pk pks pso so shootout ie tab dcr";
const EXTRA_TIME: &str = "aet et ot extra overtime nv ap";
/// These mark a pair of numbers that is not the score of the match.
const ASIDES: &str = "ht hz agg aggregate";
const FORFEITS: &str = "f ff forfeit forfeited wo walkover awarded awd award default";
const RETIREMENTS: &str = "ret retd retired rtd def";
const FILLERS: &str = "ft final on after time in and a";

/// A shoot-out is seldom won with fewer goals, and a half seldom has so many.
const LEAST_OF_SHOOT_OUT: f64 = 3.0;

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

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|other| other == word)
}

/// Whether a cell is just a word for a match that was won without being played out.
pub(super) fn is_forfeit(cell: &str) -> bool {
    let key = crate::reading::column_key(cell);
    key.len() > 1 && (is_among(&key, FORFEITS) || is_among(&key, RETIREMENTS))
}

pub(super) fn parse(text: &str) -> Said {
    if let Some(margin) = cell::joined_margin(text).filter(|margin| margin.is_finite()) {
        return Said::Score(Score::by(margin));
    }
    let Some(tokens) = tokens(text) else {
        return forfeit_by_signs(text).map_or(Said::Unknown, Said::Score);
    };
    let find = |list: &str| {
        tokens
            .iter()
            .position(|token| matches!(token, Token::Word(word) if is_among(word, list)))
    };
    let lists = [PENALTIES, EXTRA_TIME, ASIDES, FORFEITS, RETIREMENTS, FILLERS];
    let is_unknown =
        |token: &Token| matches!(token, Token::Word(word) if !lists.iter().any(|list| is_among(word, list)));
    let Some(mut pairs) = pairs(&tokens).filter(|_| !tokens.iter().any(is_unknown)) else {
        return Said::Unknown;
    };
    if find(RETIREMENTS).is_some() || find(FORFEITS).is_some() && pairs.iter().all(|pair| pair.is_level()) {
        return Said::NoWinner;
    }
    if let Some(word) = find(ASIDES) {
        take_nearest(&mut pairs, word, |_| true);
    }
    let asides: Vec<f64> = tokens
        .iter()
        .filter_map(|token| {
            if let Token::Aside(number) = token {
                Some(*number)
            } else {
                None
            }
        })
        .collect();
    let score = match (find(PENALTIES), &pairs[..], &asides[..]) {
        (_, [], _) => None,
        (_, [main], [first, second]) if main.is_level() => {
            Some(Score::without_margin(Score::by(first - second).result))
        }
        (Some(word), ..) => Some(with_shoot_out(pairs, word)),
        (None, [main, others @ ..], _) if main.is_level() => {
            Some(after_level(*main, others, find(EXTRA_TIME).is_some()))
        }
        (None, [main, others @ ..], _) if others.iter().all(|pair| pair.is_bracketed) || find(EXTRA_TIME).is_some() => {
            Some(main.score())
        }
        (None, sets, _) => by_sets(sets),
    };
    score.map_or(Said::Unknown, Said::Score)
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
    let mut rest = text.get(..text.len()).filter(|text| text.len() <= MOST_BYTES)?;
    while let Some(mark) = rest.chars().next() {
        let run = |holds: fn(char) -> bool| &rest[..rest.find(|mark| !holds(mark)).unwrap_or(rest.len())];
        let mut length = mark.len_utf8();
        match mark {
            '0'..='9' | '½' => {
                let digits = run(|mark| mark.is_ascii_digit() || mark == '½');
                tokens.push(Token::Number(cell::score(digits)?));
                length = digits.len();
            }
            '-' | '–' | '—' | '−' | ':' | '×'
                if tokens
                    .last()
                    .is_some_and(|last| !matches!(last, Token::Word(word) if word != "f")) =>
            {
                tokens.push(Token::Dash)
            }
            '(' => tokens.push(Token::Open),
            ')' => match tokens[..] {
                [.., Token::Open, Token::Number(number)] => {
                    drop(tokens.splice(tokens.len() - 2.., [Token::Aside(number)]))
                }
                _ => tokens.push(Token::Close),
            },
            _ if mark.is_alphabetic() => {
                let word = run(|mark| mark.is_alphabetic() || mark == '.' || mark == '/');
                tokens.push(Token::Word(crate::reading::column_key(word)));
                length = word.len();
            }
            _ if mark.is_whitespace() || ",;[]*:".contains(mark) => {}
            _ => return None,
        }
        rest = &rest[length..];
    }
    Some(tokens)
}

/// `None` if a number or a dash is left over.
fn pairs(tokens: &[Token]) -> Option<Vec<Pair>> {
    let stands_within_pair = |token: &Token| matches!(token, Token::Aside(_)) || *token == Token::Word("f".into());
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

/// The winner has more sets, and the last. Anything else is not a match of sets that was played out.
fn by_sets(pairs: &[Pair]) -> Option<Score> {
    let mut sets = pairs
        .iter()
        .filter(|pair| !pair.is_bracketed)
        .map(|pair| pair.score().result);
    let score = Score::by(sets.clone().map(|result| f64::from(result as i8)).sum());
    (score.result.is_ne() && sets.next_back() == Some(score.result)).then_some(Score {
        is_in_sets: true,
        ..score
    })
}
