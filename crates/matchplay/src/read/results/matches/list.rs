//! Goes through the rows of a match list, and accounts for each that is no played match.

use super::layout::{Layout, Sides};
use super::outcome::{Judge, Outcome};
use super::survey::Survey;
use super::{mirror, names};
use crate::failure::{Result, bail, push};
use crate::league::{Evidence, Game, Teams};
use crate::message::{counted, quoted};
use crate::read::account::Account;
use crate::read::results::cell::{is_blank, is_caption};
use crate::read::results::date::Dates;
use crate::read::results::filter::Filter;
use crate::read::results::found::Found;
use crate::read::results::headings::Headings;
use crate::read::results::ids::Ids;
use crate::read::table::{self, Table, cell_or_empty};
use crate::reading::{Format, Options, column_key};

/// What stands in the place of an opponent for a bye, as [`column_key`] gives it.
const BYES: [&str; 4] = ["bye", "spielfrei", "freilos", "notpaired"];

/// Rows of one kind.
#[derive(Default)]
struct Tally {
    count: usize,
    /// The line of the first, and its telling cell.
    first: Option<(usize, String)>,
}

struct List<'a> {
    table: &'a Table<'a>,
    layout: &'a Layout,
    judge: Judge<'a>,
    /// Whether a team is called Bye, as is plain once that wins a match.
    bye_is_team: bool,
    /// Whether teams are numbers, some of which a data frame has written as floats.
    has_floats: bool,
    /// The column that tells one meeting of two teams from another.
    occasion_column: Option<usize>,
    teams: Teams,
    ids: Ids,
    games: Vec<Game>,
    occasions: Vec<String>,
    unplayed: usize,
    byes: usize,
    captions: Tally,
    scheduled: Tally,
    without_winner: Tally,
    doubtful: Tally,
}

impl Tally {
    fn add(&mut self, line: usize, cell: &str) {
        self.count += 1;
        self.first.get_or_insert_with(|| (line, quoted(cell)));
    }

    /// Notes what is true of the first, such as "is skipped".
    fn note(&self, fact: &str, account: &mut Account) {
        if let Some((line, cell)) = &self.first {
            let more = if self.count > 1 {
                format!(" (and {} more like it)", self.count - 1)
            } else {
                String::new()
            };
            account.note(format!("line {line}: {cell} {fact}{more}"));
        }
    }
}

pub(in crate::read::results) fn read(
    table: &Table,
    layout: &Layout,
    options: &Options,
    account: &mut Account,
) -> Result<Found> {
    if layout.header.filled().next().is_none() {
        account.note(format!(
            "line {} is read as a match, and not as a header",
            layout.first_line()
        ));
    }
    read_using(table, layout, None, options, account)
}

/// The same for rows that were joined by this column.
pub(super) fn read_joined(
    table: &Table,
    layout: &Layout,
    id: usize,
    options: &Options,
    account: &mut Account,
) -> Result<Found> {
    read_using(table, layout, Some(id), options, account)
}

fn read_using(
    table: &Table,
    layout: &Layout,
    id: Option<usize>,
    options: &Options,
    account: &mut Account,
) -> Result<Found> {
    let mut list = List::new(table, layout)?;
    let mut filter = Filter::new(table, &layout.header, options)?;
    table.scan_below(&layout.header, |line, cells| {
        if filter.keeps(cells)? {
            list.add(line, cells)
        } else {
            Ok(())
        }
    })?;
    layout.describe(filter.columns().chain(list.occasion_column).chain(id), account);
    filter.finish(table, &layout.header, options, account)?;
    list.finish(account)
}

fn is_bye(name: &str) -> bool {
    name.len() <= "(not paired)".len() && BYES.contains(&column_key(name).as_str())
}

impl<'a> List<'a> {
    fn new(table: &'a Table<'a>, layout: &'a Layout) -> Result<Self> {
        let judge = Judge::new(layout, Survey::of(table, layout)?);
        let mut bye_is_team = false;
        let mut has_whole = false;
        let mut has_float = false;
        table.scan_below(&layout.header, |_, cells| {
            let names = layout.teams.map(|column| cell_or_empty(cells, column));
            let first_wins = || matches!(judge.outcome(cells), Ok(Outcome::Played(score)) if score.result.is_gt());
            bye_is_team |= is_bye(names[0]) && !is_bye(names[1]) && first_wins();
            has_whole |= names.iter().any(|name| crate::read::text::is_whole(name));
            has_float |= names.iter().any(|name| table::whole_float(name).is_some());
            Ok(())
        })?;
        let id_or_date = || {
            Headings::new(&layout.header)
                .all(names::MATCH_ID)
                .first()
                .copied()
                .or(Dates::column_in(&layout.header))
        };
        Ok(Self {
            table,
            layout,
            judge,
            bye_is_team,
            has_floats: has_whole && has_float,
            occasion_column: (layout.sides == Sides::TeamAndOpponent).then(id_or_date).flatten(),
            teams: Teams::default(),
            ids: Ids::default(),
            games: Vec::new(),
            occasions: Vec::new(),
            unplayed: 0,
            byes: 0,
            captions: Tally::default(),
            scheduled: Tally::default(),
            without_winner: Tally::default(),
            doubtful: Tally::default(),
        })
    }

    fn add(&mut self, line: usize, cells: &[&str]) -> Result<()> {
        let names = self.layout.teams.map(|column| cell_or_empty(cells, column));
        let names = names.map(|name| table::whole_float(name).filter(|_| self.has_floats).unwrap_or(name));
        if self.is_bye(names, cells) {
            self.byes += 1;
            return Ok(());
        }
        if let Some(label) = label_of_totals(cells, names, || !self.table.is_literal() || has_only_words(&self.teams)) {
            self.teams.pass_over("row", label);
            return Ok(());
        }
        // One team alone has lost its opponent, and any other lone cell is a subheading or a footer.
        let lacks_team = names.contains(&"");
        if lacks_team
            && is_caption(cells)
            && !self.table.is_literal()
            && names.iter().all(|name| self.teams.get(name).is_none())
        {
            self.captions
                .add(line, cells.iter().find(|cell| !cell.is_empty()).unwrap_or(&""));
            return Ok(());
        }
        let is_open = self.layout.sides == Sides::WinnerAndLoser && names.iter().all(|name| name.is_empty());
        let score = match if is_open {
            Outcome::Unplayed
        } else {
            self.judge.outcome(cells)?
        } {
            Outcome::Played(score) => score,
            other => {
                self.unplayed += usize::from(!is_caption(cells));
                match other {
                    Outcome::Scheduled(time) => self.scheduled.add(line, &time),
                    Outcome::NoWinner => self.without_winner.add(line, &names.join(" against ")),
                    Outcome::Played(_) | Outcome::Unplayed => {}
                }
                return Ok(());
            }
        };
        if score.is_doubtful {
            self.doubtful.add(line, &names.join(" against "));
        }
        for name in names {
            table::check_name(name)?;
            if self.table.is_literal() && table::is_total(name) {
                self.teams.doubt(name);
            }
        }
        let opponents = self.teams.add_opponents(names)?;
        for (&team, column) in opponents.iter().zip(self.layout.ids.into_iter().flatten()) {
            self.ids.add(team, cell_or_empty(cells, column));
        }
        if self.layout.sides == Sides::TeamAndOpponent {
            let occasion = self.occasion_column.map_or("", |column| cell_or_empty(cells, column));
            push(&mut self.occasions, occasion.to_owned(), "matches")?;
        }
        push(&mut self.games, score.game(opponents), "matches")
    }

    /// A bye stands in the place of a team, or anywhere in a row that has only one.
    fn is_bye(&self, names: [&str; 2], cells: &[&str]) -> bool {
        let is_gap = |name: &str| !name.contains(char::is_alphanumeric) && is_blank(name);
        let is_dash = |name: &str| ["-", "–", "—"].contains(&name);
        let is_named = !self.bye_is_team && names.into_iter().any(is_bye);
        is_named
            || is_dash(names[0]) != is_dash(names[1])
            || names.into_iter().any(is_gap) && cells.iter().any(|cell| is_bye(cell))
    }

    fn finish(mut self, account: &mut Account) -> Result<Found> {
        if self.games.is_empty() {
            match &self.scheduled.first {
                Some((line, time)) => bail!(
                    at * line,
                    "no match has been played, if {time} is a time; write a score with a dash"
                ),
                None => bail!("the file lists no match that has been played"),
            }
        }
        if self.layout.sides == Sides::TeamAndOpponent
            && mirror::drop_second_rows(&mut self.games, &self.occasions, account)
        {
            self.unplayed = self.unplayed.div_ceil(2);
        }
        if self.byes > 0 {
            account.detail(format!("{} skipped", counted(self.byes, "bye is", "byes are")));
        }
        self.captions.note("is skipped as a caption", account);
        self.scheduled
            .note("is read as a time, of a match that is not yet played", account);
        self.without_winner.note(
            "is skipped, as a walkover or retirement whose winner no column names",
            account,
        );
        self.doubtful.note(
            "is read as a draw, though its row may mean that one of them won",
            account,
        );
        self.ids.note(&self.teams, account);
        Ok(Found {
            format: Format::Matches,
            teams: self.teams,
            evidence: Evidence::Games {
                games: self.games,
                unplayed: self.unplayed,
            },
        })
    }
}

/// The label of a row of totals. Such a row has no second team, or it has the label and a sum in place of the teams.
/// `may_be_sum` says whether a number can be such a sum.
fn label_of_totals<'a>(
    cells: &[&'a str],
    [first, second]: [&str; 2],
    may_be_sum: impl Fn() -> bool,
) -> Option<&'a str> {
    let find_label = || cells.iter().copied().find(|cell| table::is_total(cell));
    if second.is_empty() {
        find_label()
    } else if table::number(second).is_some() {
        find_label().filter(|&label| label == first && may_be_sum())
    } else {
        None
    }
}

/// Whether there are teams, and none is named by a number.
fn has_only_words(teams: &Teams) -> bool {
    teams.count() > 0 && teams.names().all(|name| table::number(name).is_none())
}
