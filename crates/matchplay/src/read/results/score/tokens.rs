//! The text of a score as numbers, words and brackets, and the pairs of numbers among those.

use crate::read::results::cell;
use crate::read::text::is_digit;
use crate::reading::column_key;

#[derive(Clone, PartialEq)]
pub(super) enum Token {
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
pub(super) struct Pair {
    scores: [f64; 2],
    pub is_bracketed: bool,
    /// The indices of its first and last token.
    span: [usize; 2],
}

impl Pair {
    pub fn margin(self) -> f64 {
        self.scores[0] - self.scores[1]
    }

    pub fn is_level(self) -> bool {
        self.margin() == 0.0
    }

    pub fn highest(self) -> f64 {
        self.scores[0].max(self.scores[1])
    }

    pub fn distance_to(self, token: usize) -> usize {
        token.abs_diff(self.span[0]).min(token.abs_diff(self.span[1]))
    }
}

/// `None` if the text has a mark that no score does. Square brackets hold a deciding set, so they count as none.
pub(super) fn tokens(text: &str) -> Option<Vec<Token>> {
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
pub(super) fn pairs(tokens: &[Token]) -> Option<Vec<Pair>> {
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
