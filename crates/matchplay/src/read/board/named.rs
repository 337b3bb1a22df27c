//! Boards in the marks that a user names, or with spaces for cells. They are rewritten in `.` and `#`.

use std::collections::BTreeSet;

use super::header::marks;
use super::rows::Header;
use super::spaces::{Rows, is_space};
use crate::failure::{Result, bail};
use crate::message::{Setting, quoted};
use crate::read::account::Account;
use crate::read::text::Text;
use crate::reading::Options;

/// What is blocked unless the user names marks.
const WALL: char = '#';

/// Where only one kind of cell is named, every other mark is of the other kind.
struct Named<'a> {
    open: Option<&'a str>,
    blocked: Option<&'a str>,
}

/// `None` if the user names no marks and the rows hold more than walls, so that they must be in the usual marks.
/// `has_gaps` says that the spaces among the marks stand for empty cells.
pub(super) fn rewrite(
    text: &Text,
    header: &Header,
    has_gaps: bool,
    options: &Options,
    account: &mut Account,
) -> Result<Option<Text>> {
    let rows = Rows::new(text, header);
    if !options.has_marks() && rows.kinds.iter().any(|&mark| mark != WALL) {
        return Ok(None);
    }
    let named = Named::new(options)?;
    let has_spaces = has_gaps || named.names(' ') || rows.have_spaces_as_cells();
    let frame = if has_spaces { rows.frame()? } else { None };
    if frame.is_some() {
        named.check_spaces(&rows.kinds)?;
    }
    named.describe(rows.kinds.iter().copied().chain(frame.as_ref().map(|_| ' ')), account);
    let rewritten = text.rewritten(|line, out| {
        let mut push = |mark| {
            named
                .is_open(mark)
                .map(|is_open| out.push(if is_open { '.' } else { WALL }))
        };
        match &frame {
            _ if line.number <= header.lines => Ok(()),
            Some(frame) => frame.cells(line).try_for_each(&mut push),
            None => marks(line.text).try_for_each(&mut push),
        }
    });
    rewritten.map(Some)
}

fn is_among(mark: char, marks: Option<&str>) -> bool {
    marks.is_some_and(|marks| marks.contains(mark))
}

impl<'a> Named<'a> {
    fn new(options: &'a Options) -> Result<Self> {
        let open = options.open.as_deref();
        let blocked = options.blocked_marks.as_deref().or(open.is_none().then_some("#"));
        if let Some(both) = open.unwrap_or("").chars().find(|&mark| is_among(mark, blocked)) {
            bail!([
                format!("{both:?} is named by both "),
                Setting::Open,
                " and ",
                Setting::BlockedMarks
            ]);
        }
        Ok(Self { open, blocked })
    }

    fn names(&self, mark: char) -> bool {
        is_among(mark, self.open) || is_among(mark, self.blocked)
    }

    fn is_open(&self, mark: char) -> Result<bool> {
        match (self.open, self.blocked) {
            _ if mark == '\t' => bail!("a tab among spaces has no known width; replace it by spaces"),
            _ if is_space(mark) => Ok(!is_among(' ', self.blocked)),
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

    /// Spaces that the user has left out of the open marks are open only beside walls.
    fn check_spaces(&self, kinds: &BTreeSet<char>) -> Result<()> {
        let are_beside_walls = kinds.iter().all(|&mark| mark == WALL || is_among(mark, self.open));
        if self.open.is_some() && !self.names(' ') && !(are_beside_walls && kinds.contains(&WALL)) {
            bail!([
                "spaces, or empty cells, stand among the marks; add a space to ",
                Setting::Open,
                " or to ",
                Setting::BlockedMarks
            ]);
        }
        Ok(())
    }

    /// Says which of the marks that occur are which. Where none is named, the user has most likely mistyped them.
    fn describe(&self, kinds: impl Iterator<Item = char> + Clone, account: &mut Account) {
        let those = |are_open: bool| {
            quoted(
                &kinds
                    .clone()
                    .filter(|&mark| self.is_open(mark).ok() == Some(are_open))
                    .collect::<String>(),
            )
        };
        account.detail(format!("{} open and {} blocked", those(true), those(false)));
        if !kinds.clone().any(|mark| self.names(mark)) {
            account.note(format!(
                "no cell has one of the marks {}",
                quoted(self.open.or(self.blocked).unwrap_or(""))
            ));
        }
    }
}
