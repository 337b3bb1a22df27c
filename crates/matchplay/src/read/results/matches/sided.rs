//! Pairs of columns whose names differ only in a word for the side, such as `home_goals` and `away_goals`.

use crate::read::results::headings::Headings;

/// Words for the two sides of a match.
pub(super) const WORDS: [[&str; 2]; 9] = [
    ["home", "away"],
    ["home", "visitor"],
    ["home", "visiting"],
    ["home", "road"],
    ["home", "guest"],
    ["host", "guest"],
    ["heim", "gast"],
    ["white", "black"],
    ["red", "blue"],
];
/// These mark sides too, but name no team on their own: a cross table has such columns.
pub(super) const MARKS: [[&str; 2]; 3] = [["1", "2"], ["a", "b"], ["one", "two"]];

/// The columns beyond these are statistics, or the teams of a cross table.
const SEARCHED_COLUMNS: usize = 256;

pub(super) struct Sided(Vec<Pair>);

struct Pair {
    /// What the two names share, as `column_key` gives it.
    stem: String,
    columns: [usize; 2],
}

impl Sided {
    pub fn new(headings: &Headings) -> Self {
        let mut pairs = Vec::new();
        let keys: Vec<String> = (0..headings.row.width().min(SEARCHED_COLUMNS))
            .map(|column| headings.key(column))
            .collect();
        for sides @ [first, second] in WORDS.into_iter().chain(MARKS) {
            for (column, key) in keys.iter().enumerate() {
                for (at, _) in key.match_indices(first) {
                    let before = &key[..at];
                    let after = &key[at + first.len()..];
                    let stem = format!("{before}{after}");
                    if let [partner] = *headings.named(&format!("{before}{second}{after}"))
                        && headings.named(key).len() == 1
                        && !(stem.is_empty() && MARKS.contains(&sides))
                    {
                        pairs.push(Pair {
                            stem,
                            columns: [column, partner],
                        });
                    }
                }
            }
        }
        Self(pairs)
    }

    /// The pair with the first of these stems that any has.
    pub fn with_stem(&self, stems: &[&str]) -> Option<[usize; 2]> {
        stems
            .iter()
            .find_map(|stem| self.first_whose_stem(|other| other == *stem))
    }

    pub fn first_whose_stem(&self, suits: impl Fn(&str) -> bool) -> Option<[usize; 2]> {
        self.0.iter().find(|pair| suits(&pair.stem)).map(|pair| pair.columns)
    }
}
