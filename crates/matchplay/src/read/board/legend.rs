//! Boards in the marks that a user names, or with spaces for cells. They are rewritten in `.` and `#`.

use std::collections::BTreeSet;

use super::header::marks;
use super::rows::Header;
use crate::failure::{Result, bail};
use crate::instance::check_size;
use crate::message::{Setting, quoted};
use crate::read::account::Account;
use crate::read::text::{Line, Text, is_filler, words};
use crate::reading::Options;

/// A program prints these round each row. They are no cells, unless the user names them.
const BRACKETS: [char; 2] = ['[', ']'];

struct Legend<'a> {
    open: Option<&'a str>,
    blocked: Option<&'a str>,
}

/// How the rows are laid out where spaces are cells.
struct Frame {
    first_line: usize,
    last_line: usize,
    /// An editor may have stripped the spaces at the end of a row, which make it this wide.
    width: usize,
    space_is_open: bool,
}

/// Whether the board needs [`rewrite`]: it has marks of the user's, or nothing but `#` and spaces.
pub(super) fn applies(text: &Text, header: &Header, options: &Options) -> bool {
    let body = text.whole().below(header.lines);
    let has_only_walls =
        || !body.text.contains('.') && body.text.chars().all(|mark| mark == '#' || mark.is_whitespace());
    options.has_marks() || has_only_walls()
}

pub(super) fn rewrite(text: &Text, header: &Header, options: &Options, account: &mut Account) -> Result<Text> {
    let legend = Legend {
        open: options.open.as_deref(),
        blocked: options
            .blocked_marks
            .as_deref()
            .or((options.open.is_none()).then_some("#")),
    };
    if let Some(both) = legend
        .open
        .unwrap_or("")
        .chars()
        .find(|&mark| is_among(mark, legend.blocked))
    {
        bail!([
            format!("{both:?} is named by both "),
            Setting::Open,
            " and ",
            Setting::BlockedMarks
        ]);
    }
    let rows: Vec<Line> = text.whole().below(header.lines).lines().collect();
    let kinds: BTreeSet<char> = rows.iter().flat_map(|row| legend.marks(row.text)).collect();
    let frame = legend.frame(&rows, &kinds, header)?;
    legend.describe(&kinds, frame.as_ref(), account);
    let cell = |is_open| if is_open { '.' } else { '#' };
    text.rewritten(|line, out| {
        match &frame {
            _ if line.number <= header.lines => {}
            Some(frame) if (frame.first_line..=frame.last_line).contains(&line.number) => {
                let filled = line.text.trim_end();
                let padding = std::iter::repeat_n(' ', frame.width.saturating_sub(filled.chars().count()));
                for mark in filled.chars().chain(padding) {
                    out.push(cell(if is_space(mark) {
                        frame.space_is_open
                    } else {
                        legend.is_open(mark)?
                    }));
                }
            }
            Some(_) => {}
            None => {
                for mark in legend.marks(line.text) {
                    out.push(cell(legend.is_open(mark)?));
                }
            }
        }
        Ok(())
    })
}

fn is_among(mark: char, marks: Option<&str>) -> bool {
    marks.is_some_and(|marks| marks.contains(mark))
}

fn is_space(mark: char) -> bool {
    matches!(mark, ' ' | '\u{a0}')
}

fn are_equal(mut widths: impl Iterator<Item = usize>) -> bool {
    let first = widths.next();
    widths.all(|width| Some(width) == first)
}

impl Legend<'_> {
    fn names(&self, mark: char) -> bool {
        is_among(mark, self.open) || is_among(mark, self.blocked)
    }

    /// The cells of a line, if spaces are none.
    fn marks(&self, line: &str) -> impl Iterator<Item = char> {
        let is_list = line.contains(',') || line.trim().contains(' ');
        marks(line).filter(move |&mark| !(is_list && BRACKETS.contains(&mark)) || self.names(mark))
    }

    fn is_open(&self, mark: char) -> Result<bool> {
        if mark == '\t' {
            bail!("a tab among spaces has no known width; replace it by spaces");
        }
        match (self.open, self.blocked) {
            (Some(_), Some(_)) if !self.names(mark) => {
                bail!([
                    format!("{mark:?} is named by neither "),
                    Setting::Open,
                    " nor ",
                    Setting::BlockedMarks
                ])
            }
            (Some(open), _) => Ok(open.contains(mark)),
            (None, _) => Ok(!is_among(mark, self.blocked)),
        }
    }

    /// Spaces only separate marks if the rows are of one width without them, and either every mark stands alone or
    /// the spaces make the rows ragged.
    fn has_spaces_as_cells(&self, rows: &[Line], kinds: &BTreeSet<char>, header: &Header) -> bool {
        let filled = || rows.iter().filter(|row| !row.is_blank()).map(|row| row.text.trim_end());
        let has_inner_space = filled().any(|row| row.trim_start().contains(is_space));
        let is_indented_alike = are_equal(filled().map(|row| row.len() - row.trim_start().len()));
        let is_rectangle = are_equal(filled().map(|row| self.marks(row).count()));
        let lacks_rows = kinds.len() == 1 && header.size.is_some_and(|size| size.rows > filled().count());
        if self.names(' ') || lacks_rows {
            return true;
        }
        if is_rectangle && !has_inner_space && (kinds.len() > 1 || is_indented_alike)
            || filled().any(|row| row.contains([',', ';']))
        {
            return false;
        }
        let stand_alone = filled()
            .flat_map(words)
            .all(|word| marks(word.trim_matches(BRACKETS)).count() <= 1);
        let is_ragged_with_spaces = !are_equal(filled().map(|row| row.chars().count()));
        let has_space = filled().any(|row| row.contains(is_space));
        kinds.len() < 2 || has_space && !stand_alone && !(is_rectangle && is_ragged_with_spaces)
    }

    /// `None` if spaces are no cells.
    fn frame(&self, rows: &[Line], kinds: &BTreeSet<char>, header: &Header) -> Result<Option<Frame>> {
        if !self.has_spaces_as_cells(rows, kinds, header) {
            return Ok(None);
        }
        let beside_walls_alone = kinds.iter().all(|&mark| mark == '#' || is_among(mark, self.open));
        if !self.names(' ') && self.open.is_some() && !beside_walls_alone {
            bail!([
                "spaces stand among the marks as cells; add one to ",
                Setting::Open,
                " or to ",
                Setting::BlockedMarks
            ]);
        }
        let filled = || rows.iter().filter(|row| !row.text.chars().all(is_filler));
        let lengths = |trim: fn(&str) -> &str| filled().map(move |row| trim(row.text).chars().count());
        let widest = lengths(str::trim_end).max().unwrap_or(0);
        // Spaces at the ends of rows are cells where they square them off, and otherwise stray.
        let square_off = are_equal(lengths(|row| row)) && !are_equal(lengths(str::trim_end));
        let found = if square_off {
            lengths(|row| row).max().unwrap_or(0)
        } else {
            widest
        };
        let width = header.size.and_then(|size| size.columns).unwrap_or(found);
        let is_row =
            |row: &&Line| !row.is_blank() || row.text.chars().filter(|&mark| is_space(mark)).count() >= width.max(2);
        let mut lines = rows.iter().filter(is_row).map(|row| row.number);
        let Some(first_line) = lines.next() else {
            return Ok(None);
        };
        let last_line = lines.next_back().unwrap_or(first_line);
        let height = last_line - first_line + 1;
        let is_declared = header.size.is_some_and(|size| size.rows == height);
        let gap = rows
            .iter()
            .find(|row| (first_line..last_line).contains(&row.number) && !is_row(row));
        if let Some(gap) = gap.filter(|_| !is_declared) {
            bail!(at gap.number, "this empty line may be a row of spaces or no row; fill it with spaces, or remove it");
        }
        check_size(height, width)?;
        Ok(Some(Frame {
            first_line,
            last_line,
            width,
            space_is_open: !is_among(' ', self.blocked),
        }))
    }

    /// Says which of the marks that occur are which. Where none is named, the user has most likely mistyped them.
    fn describe(&self, kinds: &BTreeSet<char>, frame: Option<&Frame>, account: &mut Account) {
        let mut open = String::new();
        let mut blocked = String::new();
        for &mark in kinds {
            match self.is_open(mark) {
                Ok(true) => open.push(mark),
                Ok(false) => blocked.push(mark),
                // It is refused on its line.
                Err(_) => {}
            }
        }
        match frame {
            Some(frame) if frame.space_is_open => open.push(' '),
            Some(_) => blocked.push(' '),
            None => {}
        }
        account.detail(format!("{} open and {} blocked", quoted(&open), quoted(&blocked)));
        if let Some(named) = self
            .open
            .or(self.blocked)
            .filter(|_| !open.chars().chain(blocked.chars()).any(|mark| self.names(mark)))
        {
            account.note(format!("no cell has one of the marks {}", quoted(named)));
        }
    }
}
