//! Lists that have a row for each team of a match, and no opponent in it. An id joins the two rows.

use indexmap::IndexMap;

use super::layout::{Layout, Scores, Sides};
use super::{list, names};
use crate::failure::{Result, bail};
use crate::message::quoted;
use crate::read::account::Account;
use crate::read::results::cell::is_caption;
use crate::read::results::found::Found;
use crate::read::results::headings::Headings;
use crate::read::table::{Row, Table, cell_or_empty};
use crate::reading::Options;

pub(in crate::read::results) struct Halves<'a> {
    header: &'a Row,
    id: usize,
    team: usize,
    score: Option<usize>,
    penalties: Option<usize>,
    verdicts: Vec<usize>,
}

impl<'a> Halves<'a> {
    pub fn find(top: &'a [Row]) -> Option<Self> {
        top.iter().find_map(|header| {
            let headings = Headings::new(header);
            let first = |names| headings.all(names).first().copied();
            let halves = Self {
                header,
                id: first(names::MATCH_ID)?,
                team: first(names::OWN_TEAM)?,
                score: first(names::ONE_SCORE),
                penalties: headings.whose_key(names::is_of_shoot_out).next(),
                verdicts: headings
                    .whose_key(names::names_a_team)
                    .chain(headings.all(names::RESULT))
                    .collect(),
            };
            (halves.score.is_some() || !halves.verdicts.is_empty()).then_some(halves)
        })
    }

    pub fn line(&self) -> usize {
        self.header.line
    }

    /// Puts the second row of each match to the right of the first, and reads that table.
    pub fn read(&self, table: &Table, options: &Options, account: &mut Account) -> Result<Found> {
        let width = self.header.width();
        let mut matches: IndexMap<String, Row> = IndexMap::new();
        table.scan_below(self.header, |line, cells| {
            if is_caption(cells) {
                return Ok(());
            }
            let id = cell_or_empty(cells, self.id);
            let row = matches.entry(id.to_owned()).or_insert_with(|| Row {
                line,
                cells: Vec::new(),
            });
            if row.width() > width {
                bail!(
                    "the match {} has a third row; expected one for each of two teams",
                    quoted(id)
                );
            }
            row.cells
                .extend((0..width).map(|column| cell_or_empty(cells, column).to_owned()));
            Ok(())
        })?;
        if let Some((id, row)) = matches.iter().find(|(_, row)| row.width() == width) {
            bail!(at row.line, "the match {} has only this row; expected one for each of two teams", quoted(id));
        }
        let mut header = self.header.clone();
        header.cells.extend_from_within(..);
        let both = |column: usize| [column, width + column];
        let layout = Layout {
            verdicts: self.verdicts.clone(),
            penalties: self.penalties.map(both).map(Scores::Apart),
            occasion: Some(self.id),
            ..Layout::new(
                &header,
                both(self.team),
                Sides::Halves,
                self.score.map(both).map(Scores::Apart),
            )
        };
        let rows: Vec<Row> = matches.into_values().collect();
        account.detail(format!(
            "two rows with one {} are a match",
            quoted(&self.header.cells[self.id])
        ));
        list::read(&Table::of_rows(&rows), &layout, options, account)
    }
}
