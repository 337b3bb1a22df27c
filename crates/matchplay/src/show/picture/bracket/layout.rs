//! Where the lines of a bracket go. All lengths are in pixels.
//!
//! Column `round` has a line for each part of the draw after so many rounds. So column 0 is the draw itself, with a row
//! for each team and none for a bye, and the last is the champion. A large bracket has two halves that face each other,
//! with the champion between them.

use matchplay_core::Draw;

const ROW_HEIGHT: usize = 22;
/// Between facing halves, the champion stands so far above the finalists.
const PODIUM_HEIGHT: usize = 2 * ROW_HEIGHT;
/// A bracket of more teams has two facing halves.
const MOST_TEAMS_IN_ONE_FILE: usize = 24;
/// The same for an upright sheet of paper, on which facing halves would have to be tiny.
const MOST_IN_ONE_UPRIGHT_FILE: usize = 64;

/// One line, from the top left of the picture.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub left: usize,
    pub right: usize,
    pub y: usize,
    /// Whether it leads to the left, in the second of two facing halves.
    pub is_mirrored: bool,
}

impl Line {
    /// The end at which it leads on.
    pub fn end(self) -> usize {
        if self.is_mirrored { self.left } else { self.right }
    }
}

pub(super) struct Layout {
    /// By column and part. A bye has none.
    pub lines: Vec<Vec<Option<Line>>>,
    pub right: usize,
    pub bottom: usize,
}

impl Layout {
    /// `widths` has that of each column. The first column starts at `left`, and the first row at `top`.
    pub fn new(draw: &Draw, widths: &[usize], left: usize, top: usize, is_upright: bool) -> Self {
        let rounds = draw.round_count();
        let most_in_one_file = if is_upright {
            MOST_IN_ONE_UPRIGHT_FILE
        } else {
            MOST_TEAMS_IN_ONE_FILE
        };
        let is_facing = draw.teams() > most_in_one_file;
        let before = |round: usize| widths[..round].iter().sum::<usize>();
        let right = left + before(rounds + 1) + if is_facing { before(rounds) } else { 0 };
        let line = |round: usize, part: usize, y: usize| {
            let is_mirrored = is_facing && round < rounds && part >> (rounds - round - 1) == 1;
            let left = if is_mirrored {
                right - before(round + 1)
            } else {
                left + before(round)
            };
            Line {
                left,
                right: left + widths[round],
                y,
                is_mirrored,
            }
        };

        let files = draw.places().chunks(draw.places().len() >> usize::from(is_facing));
        let rows_of = |file: &[Option<usize>]| file.iter().flatten().count();
        let rows = files.clone().map(rows_of).max().unwrap_or(0);
        let mut places = Vec::new();
        for file in files {
            // The shorter half is centred beside the longer.
            let mut y = top + ROW_HEIGHT * (rows - rows_of(file)) / 2;
            for team in file {
                y += if team.is_some() { ROW_HEIGHT } else { 0 };
                places.push(team.map(|_| line(0, places.len(), y)));
            }
        }
        let mut lines = vec![places];
        for round in 1..=rounds {
            let joined = |(part, halves): (usize, &[Option<Line>])| {
                let heights = halves.iter().flatten().map(|half| half.y);
                let middle = heights.clone().sum::<usize>() / heights.count();
                let lift = if is_facing && round == rounds { PODIUM_HEIGHT } else { 0 };
                Some(line(round, part, middle - lift))
            };
            lines.push(lines[round - 1].chunks(2).enumerate().map(joined).collect());
        }
        Self {
            lines,
            right,
            bottom: top + ROW_HEIGHT * rows,
        }
    }
}
