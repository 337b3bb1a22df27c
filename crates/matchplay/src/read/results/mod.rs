//! Detects the format of results, and reads them.

mod cell;
mod cross;
mod date;
mod filter;
mod found;
mod headings;
mod ids;
mod matches;
mod mirror;
mod pgn;
mod preflib;
mod ratings;
mod score;
pub(crate) mod uva;

use self::cross::Agreement;
use self::found::Found;
pub(crate) use self::ratings::names_ratings;
use self::uva::Tables;
use super::account::Account;
use super::table::{self, Comments, Row, Table};
use super::text::{Comma, Text, is_whole};
use super::{Source, digits, only, signature, title};
use crate::failure::{Failure, Result, bail};
use crate::league::{Evidence, Played, Results, Teams, suggestion};
use crate::message::{Setting, message, quoted};
use crate::reading::{Format, Options};

/// What is called with each tournament, and the account of it.
type Take<'a> = &'a mut dyn FnMut(Found, Account) -> Result<()>;

/// Reads a file that holds the results of one tournament. O(bytes + n log n).
pub fn results(source: Source, options: &Options) -> Result<Results> {
    only("tournament", |take| each_results(source, options, take))
}

/// Calls `take` with the results of each tournament in a file, until it fails. Only UVa 1609's format holds several.
pub fn each_results(source: Source, options: &Options, take: impl FnMut(Results) -> Result<()>) -> Result<()> {
    each(source, options, Account::default(), take)
}

/// Reads the matches of a draw that have been played so far. There may be none: only fixtures, a header, or nothing.
pub fn played(source: Source, options: &Options) -> Result<Played> {
    let is_blank = match source.cells() {
        Some(rows) => rows.is_empty(),
        None => source
            .clone()
            .into_text()
            .is_ok_and(|text| text.as_str().trim().is_empty()),
    };
    if is_blank {
        return Ok(Played::default());
    }
    let mut account = Account::default();
    account.is_under_way = true;
    only("tournament", |take| each(source, options, account, take)).map(Played::from)
}

fn each(
    source: Source,
    options: &Options,
    account: Account,
    mut take: impl FnMut(Results) -> Result<()>,
) -> Result<()> {
    let file = source.name().to_owned();
    let outcome = parse(source, options, account, &mut |found, account| {
        options.check_for(found.format)?;
        let (reading, notes) = account.finish(&file, found.format, options);
        take(Results::of_file(found.teams, found.evidence, reading, notes))
    });
    outcome.map_err(|failure| failure.in_file(&file))
}

fn parse(source: Source, options: &Options, mut account: Account, take: Take) -> Result<()> {
    if let Some(format) = options.format
        && !Format::OF_RESULTS.contains(&format)
    {
        bail!("the format {format} is for boards and graphs; expected results");
    }
    if let Some(cells) = source.cells() {
        let rows: Vec<Row> = (1..).zip(cells).map(|(line, cells)| Row::new(line, cells)).collect();
        return take(read_table(&Table::of_cells(&rows), options, &mut account)?, account);
    }
    let text = source.decode(options, &mut account)?;
    if text.as_str().trim().is_empty() {
        bail!("the file is empty");
    }
    let found = match format_of(&text, options)? {
        Some(Format::Table) => return read_uva(text, account, take),
        Some(Format::Pgn) => pgn::read(&text, options, &mut account)?,
        Some(Format::Preflib) => preflib::read(&text, &mut account)?,
        Some(format) if !Format::OF_RESULTS.contains(&format) => bail!(
            "this is {}; expected results, such as a table with the columns winner and loser",
            format.in_words()
        ),
        _ => {
            let spaced = digits::spaced_out(&text)?;
            read_table(
                &Table::new(spaced.as_ref().unwrap_or(&text), Comments::None),
                options,
                &mut account,
            )?
        }
    };
    take(found, account)
}

/// `None` is a table, whose first rows will show what it holds.
fn format_of(text: &Text, options: &Options) -> Result<Option<Format>> {
    if options.format.is_some() {
        return Ok(options.format);
    }
    let is_uva = || uva::find_header(text).is_some() && asked_format(options).is_none();
    Ok(signature::find(text)?.or_else(|| is_uva().then_some(Format::Table)))
}

fn read_uva(text: Text, mut account: Account, take: Take) -> Result<()> {
    let header_line = uva::find_header(&text).unwrap_or(1);
    title::above_header(&text, header_line, &[], &mut account);
    let text = text.into_words(header_line, Comma::Separator)?;
    let mut tables = Tables::new(text.name(), text.as_str().as_bytes())?;
    let mut is_empty = true;
    while let Some(table) = tables.next_table()? {
        is_empty = false;
        let found = Found {
            format: Format::Table,
            teams: Teams::numbered(table.tournament.teams()),
            evidence: Evidence::Table(table.tournament),
        };
        take(found, account.clone())?;
    }
    if is_empty {
        bail!("the file holds no table");
    }
    Ok(())
}

/// The format that the options name, or that their columns belong to.
fn asked_format(options: &Options) -> Option<Format> {
    if options.format.is_some() {
        options.format
    } else if options.rating_column.is_some() || options.team_column.is_some() {
        Some(Format::Ratings)
    } else if !options.columns.is_empty() {
        Some(Format::Matches)
    } else {
        None
    }
}

/// Reads a table in the first format that claims it.
///
/// The order is the same where the format is given. So a file reads the same when it is named as what it was detected
/// as, which `verify` does.
fn read_table(table: &Table, options: &Options, account: &mut Account) -> Result<Found> {
    let top = table.top()?;
    let asked = asked_format(options);
    let may_be = |format| asked.is_none_or(|asked| asked == format);
    let mut titles_above = |line: usize| account.titles(top.iter().take_while(|row| row.line < line).count(), line);
    if may_be(Format::Matches)
        && let Some(layout) = matches::find(&top, &options.columns)?
    {
        titles_above(layout.first_line());
        return matches::read(table, &layout, options, account);
    }
    if may_be(Format::Matches)
        && options.columns.is_empty()
        && let Some(halves) = matches::Halves::find(&top)
    {
        titles_above(halves.line());
        return halves.read(table, options, account);
    }
    if may_be(Format::Cross) {
        if let Some((first, teams)) = cross::find_bare(table, &top)? {
            titles_above(first.line);
            return cross::read_bare(table, first, teams, account);
        }
        let by_any_label = || cross::find_header(&top, Agreement::AnyLabel).filter(|_| asked.is_some());
        let by_labels = || cross::find_header(&top, Agreement::MostLabels).or_else(by_any_label);
        if let Some(header) = cross::find_numbered(table, &top)?.or_else(by_labels) {
            titles_above(header.line());
            return cross::read(table, &header, account);
        }
    }
    if may_be(Format::Ratings)
        && let Some(layout) = ratings::Layout::find(&top, options)?
    {
        titles_above(layout.first_line());
        return ratings::read(table, &layout, options, account);
    }
    // The first of the fullest rows is most likely meant as the header.
    let Some(header) = top.iter().rev().max_by_key(|row| row.filled().count()) else {
        bail!("the file is empty");
    };
    Err(why_unusable(&header.cells, options).at(header.line))
}

fn why_unusable(header: &[String], options: &Options) -> Failure {
    let of_ratings = options.team_column.iter().chain(&options.rating_column);
    for name in options.columns.iter().chain(of_ratings) {
        match table::column(header, name) {
            Ok(Some(_)) => {}
            Ok(None) if is_whole(name) => {}
            Ok(None) => {
                let nearest = suggestion(name, header.iter().map(String::as_str));
                return Failure::new(format!("there is no column {}{nearest}", quoted(name)));
            }
            Err(failure) => return failure,
        }
    }
    Failure::new(message![
        format!("no usable columns among {}; ", quoted(&header.join(", "))),
        "expected a winner and a loser, two teams and their scores (give their names or positions with ",
        Setting::Columns,
        "), a team and its rating (",
        Setting::TeamColumn,
        ", ",
        Setting::RatingColumn,
        "), or a cross table with the same teams along both sides",
    ])
}
