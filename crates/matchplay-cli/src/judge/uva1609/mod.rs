//! UVa 1609 "Foul Play": for each table, the matches of a knockout that team 1 wins.

mod promise;
mod schedule;

use std::io::{Read, Write};

use matchplay::read::Source;
use matchplay::unstable::{self, Table, Tables};
use matchplay::{Bracket, Control, Failure, Tournament, generate};

use self::promise::winning_bracket;
pub(super) use self::schedule::check;
use super::limit::Limit;
use super::material::Material;
use super::output::write_pair;
use super::strict::Lines;
use crate::Result;
use crate::messages::bail;

const TEAMS: Limit = Limit::new("the number of teams", 2..=1024);
const WIN: u8 = b'1';
const LOSS: u8 = b'0';

pub(super) fn solve(name: &str, input: impl Read, out: &mut impl Write, control: &Control) -> Result<()> {
    let mut cases = Cases::new(name, input)?;
    while let Some(case) = cases.next_case()? {
        control.check()?;
        for game in case.bracket.rounds().iter().flatten() {
            write_pair(out, game.winner + 1, game.loser + 1)?;
        }
        out.flush()?;
    }
    Ok(())
}

/// The tables of an input. It fails unless each keeps the problem's promise.
pub(super) fn read_all(input: &Source) -> Result<Vec<Tournament>> {
    let mut cases = Cases::new(input.name(), unstable::bytes(input))?;
    let mut tournaments = Vec::new();
    while let Some(case) = cases.next_case()? {
        tournaments.push(case.tournament);
    }
    Ok(tournaments)
}

/// Reads and solves an input, a table at a time.
struct Cases<'a> {
    name: &'a str,
    tables: Tables<'a>,
}

struct Case {
    tournament: Tournament,
    /// One that the favourite wins.
    bracket: Bracket,
}

impl<'a> Cases<'a> {
    fn new(name: &'a str, input: impl Read + 'a) -> Result<Self> {
        let mut tables = Tables::new(name, input)?;
        if tables.is_empty()? {
            return Err(Failure::new("the file is empty; expected the number of teams").in_file(name));
        }
        Ok(Self { name, tables })
    }

    fn next_case(&mut self) -> Result<Option<Case>> {
        let Some(Table { tournament, line }) = self.tables.next_table()? else {
            return Ok(None);
        };
        let bracket = winning_bracket(&tournament).map_err(|failure| failure.at(line).in_file(self.name))?;
        Ok(Some(Case { tournament, bracket }))
    }
}

/// The statement has no 0 after the last table, and no limit on their number.
pub(super) fn validate(lines: &mut Lines) -> Result<()> {
    loop {
        let [teams] = lines.numbers([&TEAMS])?;
        let heading = lines.last();
        let tournament = read_rows_strictly(teams, lines)?;
        winning_bracket(&tournament).map_err(|failure| failure.at(heading))?;
        if lines.is_at_end()? {
            return Ok(());
        }
    }
}

fn read_rows_strictly(teams: usize, lines: &mut Lines) -> Result<Tournament> {
    let mut rows: Vec<Vec<u8>> = Vec::new();
    for team in 0..teams {
        let number = team + 1;
        let row = lines.row(number, teams, &[LOSS, WIN])?.to_vec();
        if row[team] == WIN {
            bail!(at lines.last(), "team {number} beats itself");
        }
        if let Some(other) = (0..team).find(|&other| row[other] == rows[other][team]) {
            bail!(at lines.last(), "just one of teams {} and {number} must beat the other", other + 1);
        }
        rows.push(row);
    }
    Ok(Tournament::from_fn(teams, |a, b| rows[a][b] == WIN)?)
}

pub(super) fn compose(cases: impl ExactSizeIterator<Item = Result<Material>>) -> Result<Vec<u8>> {
    if cases.len() == 0 {
        bail!("the number of cases must be at least 1");
    }
    tables(cases.map(|material| {
        let tournament = material?.into_tournament("uva1609")?;
        TEAMS.check(tournament.teams())?;
        winning_bracket(&tournament)?;
        Ok(tournament)
    }))
}

/// Tables of one size, one after another. They are kept as text, so that one allocation says whether all will fit.
pub fn tables(tournaments: impl ExactSizeIterator<Item = Result<Tournament>>) -> Result<Vec<u8>> {
    let count = tournaments.len();
    let mut text = Vec::new();
    for tournament in tournaments {
        let tournament = tournament?;
        if text.is_empty() {
            reserve_tables(&mut text, tournament.teams(), count)?;
        }
        generate::write_table(&tournament, &mut text)?;
    }
    Ok(text)
}

fn reserve_tables(text: &mut Vec<u8>, teams: usize, count: usize) -> Result<()> {
    let heading_bytes = format!("{teams}\n").len();
    let table_bytes = heading_bytes + teams * (teams + 1);
    let bytes = table_bytes.saturating_mul(count);
    if text.try_reserve_exact(bytes).is_err() {
        bail!("not enough memory for the tables: {bytes} bytes are needed");
    }
    Ok(())
}
