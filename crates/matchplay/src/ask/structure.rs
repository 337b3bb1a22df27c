//! What all maximum matchings share, in terms of places, and as JSON.

use either::Either::{self, Left, Right};
use either::for_both;
use matchplay_core::matching::{self, Occurrence};
use matchplay_core::{Board, Graph};
use serde::Serialize;

use super::answer::{Style, lazy, lazy_edges};
use super::solved::{Found, Solved};
use crate::instance::{Instance, Place};

/// A [`matching::Structure`] of a board or a graph alike, with the same meanings and costs.
#[derive(Clone, Copy, Debug)]
pub struct Structure<'a>(Either<&'a matching::Structure<'a, Board>, &'a matching::Structure<'a, Graph>>);

impl<'a> Structure<'a> {
    /// `None` if it was not asked for.
    pub(super) fn of(solved: &'a Solved) -> Option<Self> {
        Some(Self(match solved.found() {
            Found::Board(_, findings) => Left(findings.structure()?),
            Found::Graph(.., findings) => Right(findings.structure()?),
        }))
    }

    /// How many of the maximum matchings hold the edge between `a` and `b`, if there is one.
    pub fn occurrence(self, a: Place, b: Place) -> Option<Occurrence> {
        match self.0 {
            Left(structure) => structure.occurrence(a.cell()?, b.cell()?),
            Right(structure) => structure.occurrence(a.vertex()?, b.vertex()?),
        }
    }

    /// The number of edges that occur so.
    pub fn count(self, occurrence: Occurrence) -> usize {
        for_both!(self.0, structure => structure.count(occurrence))
    }

    /// Those edges, each with its lesser end first, in increasing order.
    pub fn edges(self, occurrence: Occurrence) -> impl Iterator<Item = (Place, Place)> {
        match self.0 {
            Left(structure) => Left(structure.edges(occurrence).map(Place::both)),
            Right(structure) => Right(structure.edges(occurrence).map(Place::both)),
        }
    }

    /// Whether there is only one maximum matching.
    pub fn is_unique(self) -> bool {
        for_both!(self.0, structure => structure.is_unique())
    }

    /// The sizes of the components of D and A, joined by the edges that touch D, largest first.
    pub fn monomer_regions(self) -> &'a [usize] {
        for_both!(self.0, structure => structure.monomer_regions())
    }

    /// The sizes of the components of C, largest first.
    pub fn perfect_regions(self) -> &'a [usize] {
        for_both!(self.0, structure => structure.perfect_regions())
    }

    /// The index of the region of `place`, with the monomer regions before the perfect ones.
    pub fn region(self, place: Place) -> Option<usize> {
        match self.0 {
            Left(structure) => structure.region(place.cell()?),
            Right(structure) => structure.region(place.vertex()?),
        }
    }

    /// The fewest edges that touch every place that has one.
    pub fn edge_cover(self) -> impl Iterator<Item = (Place, Place)> {
        match self.0 {
            Left(structure) => Left(structure.edge_cover().map(Place::both)),
            Right(structure) => Right(structure.edge_cover().map(Place::both)),
        }
    }

    /// Whether there is no cycle of odd length, as on every board.
    pub fn is_bipartite(self) -> bool {
        for_both!(self.0, structure => structure.is_bipartite())
    }

    /// If so, the fewest places that touch every edge, in increasing order.
    pub fn vertex_cover(self) -> Option<impl Iterator<Item = Place>> {
        Some(match self.0 {
            Left(structure) => Left(structure.vertex_cover()?.map(Place::Cell)),
            Right(structure) => Right(structure.vertex_cover()?.map(Place::Vertex)),
        })
    }

    /// If so, all other places: the most of which no two are neighbours.
    pub fn independent_set(self) -> Option<impl Iterator<Item = Place>> {
        Some(match self.0 {
            Left(structure) => Left(structure.independent_set()?.map(Place::Cell)),
            Right(structure) => Right(structure.independent_set()?.map(Place::Vertex)),
        })
    }

    /// The keys that it adds to the JSON of a matching.
    pub(super) fn keys(self, instance: &'a Instance, style: &Style) -> impl Serialize {
        let label = move |place| instance.label(place);
        let labels = move |(a, b)| [label(a), label(b)];
        let edges = |occurrence| style.long(lazy_edges(self.edges(occurrence).map(labels)));
        Keys {
            always_count: self.count(Occurrence::Always),
            sometimes_count: self.count(Occurrence::Sometimes),
            never_count: self.count(Occurrence::Never),
            unique: self.is_unique(),
            bipartite: self.is_bipartite(),
            monomer_region_count: self.monomer_regions().len(),
            largest_monomer_region: self.monomer_regions().first().copied().unwrap_or(0),
            perfect_region_count: self.perfect_regions().len(),
            largest_perfect_region: self.perfect_regions().first().copied().unwrap_or(0),
            always: edges(Occurrence::Always),
            never: edges(Occurrence::Never),
            monomer_regions: style.long(self.monomer_regions()),
            perfect_regions: style.long(self.perfect_regions()),
            edge_cover: style.long(lazy_edges(self.edge_cover().map(labels))),
            vertex_cover: self.vertex_cover().and_then(|set| style.long(lazy(set.map(label)))),
            independent_set: self.independent_set().and_then(|set| style.long(lazy(set.map(label)))),
        }
    }
}

/// Each kind of lazy list has a type of its own.
#[derive(Serialize)]
struct Keys<'a, Edges, EdgeCover, VertexCover, IndependentSet> {
    always_count: usize,
    sometimes_count: usize,
    never_count: usize,
    unique: bool,
    bipartite: bool,
    monomer_region_count: usize,
    largest_monomer_region: usize,
    perfect_region_count: usize,
    largest_perfect_region: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    always: Option<Edges>,
    #[serde(skip_serializing_if = "Option::is_none")]
    never: Option<Edges>,
    #[serde(skip_serializing_if = "Option::is_none")]
    monomer_regions: Option<&'a [usize]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    perfect_regions: Option<&'a [usize]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    edge_cover: Option<EdgeCover>,
    #[serde(skip_serializing_if = "Option::is_none")]
    vertex_cover: Option<VertexCover>,
    #[serde(skip_serializing_if = "Option::is_none")]
    independent_set: Option<IndependentSet>,
}
