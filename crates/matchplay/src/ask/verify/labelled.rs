//! Boards and graphs as saved answers speak of them: their labels, and their stored certificates.

use std::borrow::Cow;
use std::fmt::{self, Display};

use matchplay_core::proof::{MatchingCertificate, Rejection};
use matchplay_core::{Arena, Board, Cell, Graph, bulk};
use serde::Deserialize;

use super::claim::flawed;
use super::list::List;
use crate::ask::stored::matching::{Links, blank, follow};

use crate::instance::{CellLabel, NamedGraph};

pub(super) type Vertex<L> = <<L as Labelled>::Arena as Arena>::Vertex;

pub(super) trait Labelled: Sync {
    type Arena: Arena;
    /// A vertex in JSON.
    type Label<'a>: Deserialize<'a> + Display;
    /// A proof in JSON.
    type Proof<'a>: Deserialize<'a>;

    fn arena(&self) -> &Self::Arena;

    fn find(&self, label: &Self::Label<'_>) -> Option<Vertex<Self>>;

    /// Loads what [`find`](Self::find) will read for a few labels.
    fn prefetch(&self, _labels: &[Self::Label<'_>]) {}

    /// Turns a stored proof into one that can be checked.
    fn restore(&self, proof: &Self::Proof<'_>) -> Result<MatchingCertificate<'_, Self::Arena>, Rejection>;
}

impl Labelled for Board {
    type Arena = Self;
    type Label<'a> = CellLabel;
    type Proof<'a> = Links<Vec<String>>;

    fn arena(&self) -> &Self {
        self
    }

    fn find(&self, label: &CellLabel) -> Option<Cell> {
        label.find_on(self)
    }

    fn restore(&self, proof: &Self::Proof<'_>) -> Result<MatchingCertificate<'_, Self>, Rejection> {
        let fits = |rows: &[String]| rows.len() == self.rows() && rows.iter().all(|row| row.len() == self.columns());
        if !fits(&proof.mates) || !fits(&proof.pointers) {
            return Err(flawed("the certificate is for a board of another size"));
        }
        let mut certificate = MatchingCertificate::new(self)?;
        for row in 0..self.rows() {
            for column in 0..self.columns() {
                restore_cell(self, proof, Cell::new(row, column), &mut certificate)?;
            }
        }
        Ok(certificate)
    }
}

fn restore_cell(
    board: &Board,
    proof: &Links<Vec<String>>,
    cell: Cell,
    certificate: &mut MatchingCertificate<Board>,
) -> Result<(), Rejection> {
    let mark = |rows: &[String], at: Cell| rows.get(at.row)?.as_bytes().get(at.column).copied();
    let is_blank = |rows: &[String]| mark(rows, cell) == Some(blank(board, cell));
    let mate_of = |at: Cell| follow(at, mark(&proof.mates, at)?);

    let mate = mate_of(cell);
    let pointer = mate.and_then(|mate| follow(mate, mark(&proof.pointers, cell)?));
    let mate_fits = match mate {
        Some(mate) => mate_of(mate) == Some(cell),
        None => is_blank(&proof.mates),
    };
    let pointer_fits = pointer.is_some() || is_blank(&proof.pointers);
    if !mate_fits || !pointer_fits {
        return Err(flawed(format!(
            "the certificate does not fit the board at {}",
            CellLabel::from(cell)
        )));
    }
    if let Some(mate) = mate.filter(|&mate| cell < mate) {
        certificate.add_pair(cell, mate)?;
    }
    if let Some(pointer) = pointer {
        certificate.add_pointer(cell, pointer)?;
    }
    Ok(())
}

/// A vertex's name, which stays in the answer's text unless it has an escape in it.
#[derive(Deserialize)]
pub(super) struct NameLabel<'a>(#[serde(borrow)] Cow<'a, str>);

impl Display for NameLabel<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Labelled for NamedGraph {
    type Arena = Graph;
    type Label<'a> = NameLabel<'a>;
    type Proof<'a> = Links<List<'a, [NameLabel<'a>; 2]>>;

    fn arena(&self) -> &Graph {
        &self.graph
    }

    fn find(&self, label: &NameLabel) -> Option<usize> {
        self.names.find(&label.0)
    }

    fn prefetch(&self, labels: &[NameLabel]) {
        self.names.prefetch(labels.iter().map(|label| &*label.0));
    }

    fn restore(&self, proof: &Self::Proof<'_>) -> Result<MatchingCertificate<'_, Graph>, Rejection> {
        let (mates, pointers) = rayon::join(|| find_all(self, &proof.mates), || find_all(self, &proof.pointers));
        let mut certificate = MatchingCertificate::new(&self.graph)?;
        for [vertex, mate] in mates? {
            certificate.add_pair(vertex as usize, mate as usize)?;
        }
        for [vertex, pointer] in pointers? {
            certificate.add_pointer(vertex as usize, pointer as usize)?;
        }
        Ok(certificate)
    }
}

/// The vertices of each link. A list with more links than there are vertices is cut short, and still has one twice.
fn find_all<'a>(graph: &NamedGraph, links: &List<'a, [NameLabel<'a>; 2]>) -> Result<Vec<[u32; 2]>, Rejection> {
    let find = |name| match graph.find(&name) {
        Some(vertex) => Ok(vertex as u32),
        None => Err(flawed(format!("the certificate names {name}, which is no vertex"))),
    };
    let mut found = bulk::reserved(graph.graph.vertex_count() + 1)?;
    links.each_after(
        |few| graph.prefetch(few.as_flattened()),
        |[from, to]| {
            let link = [find(from)?, find(to)?];
            if found.len() < found.capacity() {
                found.push(link);
            }
            Ok(())
        },
    )?;
    Ok(found)
}
