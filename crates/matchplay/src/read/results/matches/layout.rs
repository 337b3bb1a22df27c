//! Which columns of a match list say what.

use crate::message::{Setting, message};
use crate::read::account::{Account, column_of};
use crate::read::table::Row;

pub(in crate::read::results) struct Layout {
    /// A table without one has a row of empty names, on the line above its first.
    pub(super) header: Row,
    pub(super) teams: [usize; 2],
    pub(super) sides: Sides,
    pub(super) score: Option<Scores>,
    // What decides a level score, in this order.
    pub(super) extra_time: Option<Scores>,
    pub(super) penalties: Option<Scores>,
    /// Columns that name the winner, or give the result in a letter or a word.
    pub(super) verdicts: Vec<usize>,
    /// Columns that may say that a match is off, or who won it.
    pub(super) remarks: Vec<usize>,
    /// A column that says yes for a draw.
    pub(super) drawn: Option<usize>,
    /// One that says no for a match that is still to come.
    pub(super) played: Option<usize>,
    /// The column that tells one meeting of two teams from another, where each team has a row.
    pub(super) occasion: Option<usize>,
    pub(super) ids: Option<[usize; 2]>,
    /// Whether the user chose the score, so that nothing outranks one that is not level.
    pub(super) is_given: bool,
}

/// What the order of the two teams means.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sides {
    WinnerAndLoser,
    /// The row is about the first team, and the second may have a row of its own for the match.
    TeamAndOpponent,
    /// The same, with the row of the second team put to its right.
    Halves,
    /// Home and away, white and black, or the like.
    Equal,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scores {
    Joined(usize),
    Apart([usize; 2]),
}

/// The columns of some scores, if there are any.
pub(super) fn columns_of(scores: &Option<Scores>) -> &[usize] {
    match scores {
        Some(Scores::Joined(column)) => std::slice::from_ref(column),
        Some(Scores::Apart(columns)) => columns,
        None => &[],
    }
}

impl Layout {
    pub(super) fn new(header: &Row, teams: [usize; 2], sides: Sides, score: Option<Scores>) -> Self {
        Self {
            header: header.clone(),
            teams,
            sides,
            score,
            extra_time: None,
            penalties: None,
            verdicts: Vec::new(),
            remarks: Vec::new(),
            drawn: None,
            played: None,
            occasion: None,
            ids: None,
            is_given: false,
        }
    }

    /// The same in a table that has more columns to its right.
    pub fn below(self, header: Row) -> Self {
        Self { header, ..self }
    }

    /// The line of its header, or of its first match if it has none.
    pub fn first_line(&self) -> usize {
        self.header.line + usize::from(!self.has_header())
    }

    pub(super) fn has_header(&self) -> bool {
        self.header.first_filled().is_some()
    }

    /// Whether the scores stand between the two teams, with the second team on their left and its score first.
    pub(super) fn is_turned_round(&self) -> bool {
        let [first, second] = self.teams;
        matches!(self.score, Some(Scores::Joined(column)) if second < column && column < first) && !self.is_given
    }

    /// The columns that have a meaning.
    pub(super) fn used(&self) -> Vec<usize> {
        let scores = [&self.score, &self.extra_time, &self.penalties]
            .map(columns_of)
            .concat();
        let ids = self.ids.as_ref().map_or(&[][..], |ids| ids);
        [
            &self.teams,
            &scores[..],
            &self.verdicts,
            &self.remarks,
            self.drawn.as_slice(),
            self.played.as_slice(),
            self.occasion.as_slice(),
            ids,
        ]
        .concat()
    }

    /// Says which column is which, and which are used neither here nor by a filter.
    pub(super) fn describe(&self, filtered: impl Iterator<Item = usize>, account: &mut Account) {
        let teams = if self.sides == Sides::WinnerAndLoser {
            "winners and losers"
        } else {
            "teams"
        };
        account.detail(format!("{teams} from {}", self.named(&self.teams)));
        let deciders = [columns_of(&self.extra_time), columns_of(&self.penalties)]
            .into_iter()
            .chain(self.verdicts.chunks(1));
        let deciders: Vec<String> = deciders
            .filter(|columns| !columns.is_empty())
            .map(|columns| self.named(columns))
            .collect();
        let deciders = deciders.join(", or else ");
        match (self.named(columns_of(&self.score)).as_str(), deciders.as_str()) {
            ("", "") => {}
            (results, "") | ("", results) => account.detail(format!("results from {results}")),
            (scores, _) if self.sides == Sides::WinnerAndLoser => {
                account.detail(format!("scores from {scores}, and draws from {deciders}"))
            }
            (scores, _) => account.detail(format!(
                "scores from {scores}, and where those are level the winner from {deciders}"
            )),
        }
        let [first, second] = self.teams;
        if matches!(self.score, Some(Scores::Joined(_)))
            && self.sides == Sides::Equal
            && second < first
            && !self.is_given
        {
            let leading = self.named(&[if self.is_turned_round() { second } else { first }]);
            account.note(message![
                format!("a score is read with that of {leading} first; for the other order, give "),
                Setting::Columns
            ]);
        }
        for (column, meaning) in [
            (self.drawn, "marks draws"),
            (self.played, "marks the matches that are played"),
        ] {
            if let Some(column) = column {
                account.detail(format!("{} {meaning}", self.named(&[column])));
            }
        }
        if !self.remarks.is_empty() {
            account.detail(format!(
                "{} may call a match off, or name its winner",
                self.named(&self.remarks)
            ));
        }
        let used: Vec<usize> = self.used().into_iter().chain(filtered).collect();
        let width = self.header.width() / if self.sides == Sides::Halves { 2 } else { 1 };
        account.use_only(&used, self.has_header().then(|| &self.header.cells[..width]), width);
    }

    pub(super) fn named(&self, columns: &[usize]) -> String {
        let mut names: Vec<String> = columns
            .iter()
            .map(|&column| column_of(Some(&self.header.cells), column).to_string())
            .collect();
        names.dedup();
        names.join(" and ")
    }
}
