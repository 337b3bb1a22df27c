//! The formats of input files.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::failure::{Failure, Result, bail};
use crate::message::quoted;

/// A format of input files. It prints, and parses, as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// Rows of `.` and `#`, or of other marks.
    Board,
    /// A Moving AI map.
    Map,
    /// An image, a pixel a cell. It needs the `png` feature.
    Png,
    /// An edge list in which every line is an edge.
    Edges,
    /// An edge list below its size, such as `N M`.
    Contest,
    /// DIMACS.
    Dimacs,
    /// METIS.
    Metis,
    /// nauty's graph6 or sparse6.
    Graph6,
    /// The same.
    Sparse6,
    /// Matrix Market.
    Mtx,
    /// The table of UVa 1609.
    Table,
    /// A square of results or chances.
    Cross,
    /// A match a row.
    Matches,
    /// A team and its rating a row.
    Ratings,
    /// A vertex and its neighbours a row.
    Lists,
    /// A matrix with every cell written out, with or without labels.
    Dense,
    /// Pajek's networks.
    Pajek,
    /// The Graph Modelling Language.
    Gml,
    /// GraphML.
    Graphml,
    /// Chess games in Portable Game Notation.
    Pgn,
    /// PrefLib's orders of preference.
    Preflib,
}

impl Format {
    /// The formats of boards, graphs and matrices.
    pub const OF_INSTANCES: &[Self] = &[
        Self::Board,
        Self::Map,
        Self::Png,
        Self::Edges,
        Self::Contest,
        Self::Dimacs,
        Self::Metis,
        Self::Graph6,
        Self::Sparse6,
        Self::Mtx,
        Self::Lists,
        Self::Dense,
        Self::Pajek,
        Self::Gml,
        Self::Graphml,
    ];

    /// The formats of results.
    pub const OF_RESULTS: &[Self] = &[
        Self::Table,
        Self::Cross,
        Self::Matches,
        Self::Ratings,
        Self::Pgn,
        Self::Preflib,
    ];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Board => "board",
            Self::Map => "map",
            Self::Png => "png",
            Self::Edges => "edges",
            Self::Contest => "contest",
            Self::Dimacs => "dimacs",
            Self::Metis => "metis",
            Self::Graph6 => "graph6",
            Self::Sparse6 => "sparse6",
            Self::Mtx => "mtx",
            Self::Table => "table",
            Self::Cross => "cross",
            Self::Matches => "matches",
            Self::Ratings => "ratings",
            Self::Lists => "lists",
            Self::Dense => "dense",
            Self::Pajek => "pajek",
            Self::Gml => "gml",
            Self::Graphml => "graphml",
            Self::Pgn => "pgn",
            Self::Preflib => "preflib",
        }
    }

    /// What a file is read as, in words.
    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::Board => "a board",
            Self::Map => "a Moving AI map",
            Self::Png => "a PNG image",
            Self::Edges => "an edge list",
            Self::Contest => "an edge list below its size",
            Self::Dimacs => "a DIMACS graph",
            Self::Metis => "a METIS graph",
            Self::Graph6 | Self::Sparse6 => "graph6 or sparse6",
            Self::Mtx => "a Matrix Market matrix",
            Self::Table => "a UVa 1609 table",
            Self::Cross => "a cross table",
            Self::Matches => "a match list",
            Self::Ratings => "a rating list",
            Self::Lists => "lists of neighbours",
            Self::Dense => "a dense matrix",
            Self::Pajek => "a Pajek network",
            Self::Gml => "a GML graph",
            Self::Graphml => "a GraphML graph",
            Self::Pgn => "chess games in PGN",
            Self::Preflib => "PrefLib orders",
        }
    }

    /// The first of the names that one reader has.
    pub(crate) fn canonical(self) -> Self {
        if self == Self::Sparse6 { Self::Graph6 } else { self }
    }
}

impl Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Format {
    type Err = Failure;

    fn from_str(name: &str) -> Result<Self> {
        let all = [Self::OF_INSTANCES, Self::OF_RESULTS].concat();
        if let Some(&format) = all.iter().find(|format| format.name().eq_ignore_ascii_case(name)) {
            return Ok(format);
        }
        let names: Vec<_> = all.iter().map(|format| format.name()).collect();
        bail!(
            "there is no format {}; expected one of {}",
            quoted(name),
            names.join(", ")
        )
    }
}
