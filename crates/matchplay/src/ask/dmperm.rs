//! The Dulmage-Mendelsohn decomposition of a matrix, and the control of a network.

use std::io::Write;

use matchplay_core::matching::{Block, BlockForm, Drivers, Occurrence, dulmage_mendelsohn};
use matchplay_core::{Arena, Control};
use serde::Serialize;

use super::answer::{Answer, Kind, Question, Sealed, Style, lazy, lazy_edges};
use super::links::Links;
use crate::failure::Result;
use crate::instance::{Matrix, Name, Names};

/// What are the structural rank and the block triangular form? It costs one [`dulmage_mendelsohn`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Dmperm {
    links: bool,
}

/// The block triangular form of a matrix, and the driver nodes of a directed network.
#[derive(Clone, Debug)]
pub struct DmpermAnswer {
    matrix: Matrix,
    form: BlockForm,
    drivers: Option<Drivers>,
    links: Option<Links>,
}

impl Dmperm {
    /// The question, without the links.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says whether the answer has the [`Links`], which take one more pass, and are as many as the entries.
    #[must_use]
    pub fn with_links(self, links: bool) -> Self {
        Self { links }
    }
}

impl Sealed for Dmperm {}
impl Question for Dmperm {
    type Subject = Matrix;
    type Answer = DmpermAnswer;

    fn ask(&self, matrix: &Matrix, control: &Control) -> Result<DmpermAnswer> {
        let form = dulmage_mendelsohn(matrix.pattern(), control)?;
        let drivers = if matrix.parts().is_network {
            form.drivers()
        } else {
            None
        };
        let links = self.links.then(|| Links::new(matrix.pattern(), &form)).transpose()?;
        Ok(DmpermAnswer {
            matrix: matrix.clone(),
            form,
            drivers,
            links,
        })
    }
}

impl DmpermAnswer {
    /// What was asked about.
    pub fn matrix(&self) -> &Matrix {
        &self.matrix
    }

    /// The rank, the orders and the blocks.
    pub fn form(&self) -> &BlockForm {
        &self.form
    }

    /// The driver nodes, as columns, if the matrix is that of a directed network.
    pub fn drivers(&self) -> Option<&Drivers> {
        self.drivers.as_ref()
    }

    /// The nodes that are in every least set of drivers, in some, or in none, in increasing order. Jia and others
    /// ("Emergence of bimodality in controlling complex networks", 2013) call them critical, intermittent and
    /// redundant. A matrix that is no network has none. O(n).
    pub fn nodes(&self, occurrence: Occurrence) -> impl Iterator<Item = usize> {
        self.drivers().into_iter().flat_map(move |drivers| {
            let mut candidates = drivers.candidates.iter().copied().peekable();
            (0..self.form.columns().len()).filter(move |&node| match candidates.next_if_eq(&node) {
                None => occurrence == Occurrence::Never,
                Some(_) if self.is_indispensable(node) => occurrence == Occurrence::Always,
                Some(_) => occurrence == Occurrence::Sometimes,
            })
        })
    }

    /// The entries by how many maximum matchings hold them, if they were [asked for](Dmperm::with_links).
    pub fn links(&self) -> Option<&Links> {
        self.links.as_ref()
    }

    /// Whether a possible driver is always one. It is if no arc enters it. With a perfect matching, it is if it is a
    /// strong component by itself, which only its own loop enters.
    fn is_indispensable(&self, node: usize) -> bool {
        let pattern = self.matrix.pattern();
        let is_perfect = self.form.structural_rank() == pattern.rows();
        let mut sources = pattern.graph().neighbours(pattern.rows() + node);
        sources.all(|source| is_perfect && source == node)
    }

    /// The rows and the columns of a block, by name.
    fn names_in(&self, block: Block) -> impl Serialize {
        let matrix = self.matrix.parts();
        BlockKeys {
            rows: named(&matrix.rows, &self.form.rows()[block.rows]),
            columns: named(&matrix.columns, &self.form.columns()[block.columns]),
        }
    }

    fn parts<T>(&self, describe: impl Fn(Block) -> T) -> PartKeys<T> {
        PartKeys {
            under_determined: describe(self.form.under_determined()),
            well_determined: describe(self.form.well_determined()),
            over_determined: describe(self.form.over_determined()),
        }
    }

    fn entry_names(&self, (row, column): (usize, usize)) -> [Name<'_>; 2] {
        let matrix = self.matrix.parts();
        [matrix.rows.name(row), matrix.columns.name(column)]
    }

    fn list_keys(&self) -> impl Serialize {
        let matrix = self.matrix.parts();
        ListKeys {
            row_order: named(&matrix.rows, self.form.rows()),
            column_order: named(&matrix.columns, self.form.columns()),
            blocks: lazy(self.form.blocks().map(size_of_block)),
            part_names: self.parts(|part| self.names_in(part)),
            block_names: lazy(self.form.blocks().map(|block| self.names_in(block))),
            pairs: lazy_edges(self.form.pairs().map(|pair| self.entry_names(pair))),
        }
    }

    fn node_keys<'a>(&'a self, drivers: &'a Drivers, style: &Style) -> impl Serialize {
        let names = &self.matrix.parts().columns;
        let nodes = |occurrence| style.long(lazy(self.nodes(occurrence).map(|node| names.name(node))));
        let critical_node_count = self.nodes(Occurrence::Always).count();
        NodeKeys {
            driver_count: drivers.needed,
            possible_driver_count: drivers.candidates.len(),
            critical_node_count,
            intermittent_node_count: drivers.candidates.len() - critical_node_count,
            redundant_node_count: self.form.columns().len() - drivers.candidates.len(),
            possible_drivers: style.long(named(names, &drivers.candidates)),
            critical_nodes: nodes(Occurrence::Always),
            intermittent_nodes: nodes(Occurrence::Sometimes),
            redundant_nodes: nodes(Occurrence::Never),
        }
    }

    fn link_keys<'a>(&'a self, links: &'a Links, style: &Style) -> impl Serialize {
        let ends = |entry| self.entry_names(entry);
        let entries = |occurrence| style.long(lazy_edges(links.entries(occurrence).map(ends)));
        LinkKeys {
            critical_link_count: links.count(Occurrence::Always),
            ordinary_link_count: links.count(Occurrence::Sometimes),
            redundant_link_count: links.count(Occurrence::Never),
            critical_links: entries(Occurrence::Always),
            ordinary_links: entries(Occurrence::Sometimes),
            redundant_links: entries(Occurrence::Never),
        }
    }
}

#[derive(Serialize)]
struct Keys<Lists, Nodes, Entries> {
    row_count: usize,
    column_count: usize,
    structural_rank: usize,
    block_count: usize,
    diagonal_offset: usize,
    #[serde(flatten)]
    parts: PartKeys<BlockKeys<usize>>,
    #[serde(flatten)]
    lists: Option<Lists>,
    #[serde(flatten)]
    nodes: Option<Nodes>,
    #[serde(flatten)]
    links: Option<Entries>,
}

#[derive(Serialize)]
struct PartKeys<T> {
    under_determined: T,
    well_determined: T,
    over_determined: T,
}

/// Their numbers, or their names.
#[derive(Serialize)]
struct BlockKeys<T> {
    rows: T,
    columns: T,
}

#[derive(Serialize)]
struct ListKeys<Order, Sizes, Part, Blocks, Pairs> {
    row_order: Order,
    column_order: Order,
    blocks: Sizes,
    part_names: PartKeys<Part>,
    block_names: Blocks,
    pairs: Pairs,
}

#[derive(Serialize)]
struct NodeKeys<Candidates, Nodes> {
    driver_count: usize,
    possible_driver_count: usize,
    critical_node_count: usize,
    intermittent_node_count: usize,
    redundant_node_count: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    possible_drivers: Option<Candidates>,
    #[serde(skip_serializing_if = "Option::is_none")]
    critical_nodes: Option<Nodes>,
    #[serde(skip_serializing_if = "Option::is_none")]
    intermittent_nodes: Option<Nodes>,
    #[serde(skip_serializing_if = "Option::is_none")]
    redundant_nodes: Option<Nodes>,
}

#[derive(Serialize)]
struct LinkKeys<Entries> {
    critical_link_count: usize,
    ordinary_link_count: usize,
    redundant_link_count: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    critical_links: Option<Entries>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ordinary_links: Option<Entries>,
    #[serde(skip_serializing_if = "Option::is_none")]
    redundant_links: Option<Entries>,
}

fn size_of_block(block: Block) -> BlockKeys<usize> {
    BlockKeys {
        rows: block.rows.len(),
        columns: block.columns.len(),
    }
}

fn named<'a>(names: &'a Names, indices: &'a [usize]) -> impl Serialize {
    lazy(indices.iter().map(|&index| names.name(index)))
}

impl Sealed for DmpermAnswer {}
impl Answer for DmpermAnswer {
    fn write_json(&self, style: &Style, out: &mut dyn Write) -> Result<()> {
        let form = self.form();
        let keys = Keys {
            row_count: form.rows().len(),
            column_count: form.columns().len(),
            structural_rank: form.structural_rank(),
            block_count: form.blocks().count(),
            diagonal_offset: form.diagonal_offset(),
            parts: self.parts(size_of_block),
            lists: style.long(self.list_keys()),
            nodes: self.drivers().map(|drivers| self.node_keys(drivers, style)),
            links: self.links().map(|links| self.link_keys(links, style)),
        };
        Kind::Dmperm.write(keys, style, out)
    }
}
