//! The decomposition of a board or a graph, held together with that instance, in terms of places.

use either::Either::{self, Left, Right};
use matchplay_core::matching::{Class, Decomposition, Structure, decompose, decompose_from};
use matchplay_core::proof::MatchingCertificate;
use matchplay_core::{Arena, Board, Control, Graph};

use crate::failure::Result;
use crate::instance::{Instance, Names, Place, Shape};

self_cell::self_cell!(
    /// A decomposition borrows its arena. This owns both, so that an answer has no lifetime.
    pub(crate) struct Solved {
        owner: Instance,
        #[covariant]
        dependent: Found,
    }
    impl {Debug}
);

#[derive(Debug)]
pub(crate) enum Found<'a> {
    Board(&'a Board, Findings<'a, Board>),
    Graph(&'a Graph, &'a Names, Findings<'a, Graph>),
}

#[derive(Debug)]
pub(crate) struct Findings<'a, A> {
    /// A structure holds its decomposition.
    matching: Either<Decomposition<'a, A>, Box<Structure<'a, A>>>,
    pub certificate: Option<MatchingCertificate<'a, A>>,
}

impl<'a, A: Arena> Findings<'a, A> {
    #[inline]
    fn decomposition(&self) -> &Decomposition<'a, A> {
        match &self.matching {
            Left(decomposition) => decomposition,
            Right(structure) => structure.decomposition(),
        }
    }

    fn certify(&mut self) -> Result<()> {
        if self.certificate.is_none() {
            self.certificate = Some(self.decomposition().certificate()?);
        }
        Ok(())
    }

    pub fn structure(&self) -> Option<&Structure<'a, A>> {
        self.matching.as_ref().right().map(Box::as_ref)
    }
}

/// What [`Starts`](super::Starts) and [`Matching`](super::Matching) ask of the engine.
#[derive(Clone, Debug, Default)]
pub(super) struct Request {
    pub start: Option<Vec<(Place, Place)>>,
    pub certificate: bool,
    pub structure: bool,
}

impl Request {
    pub fn solve(&self, instance: &Instance, control: &Control) -> Result<Solved> {
        Solved::try_new(instance.clone(), |instance| {
            Ok(match instance.shape() {
                Shape::Board(board) => Found::Board(board, self.solve_arena(instance, board, Place::cell, control)?),
                Shape::Graph(named) => {
                    let findings = self.solve_arena(instance, &named.graph, Place::vertex, control)?;
                    Found::Graph(&named.graph, &named.names, findings)
                }
            })
        })
    }

    fn solve_arena<'a, A: Arena>(
        &self,
        instance: &Instance,
        arena: &'a A,
        vertex_of: fn(Place) -> Option<A::Vertex>,
        control: &Control,
    ) -> Result<Findings<'a, A>> {
        let vertex = |place| instance.vertex_in(arena, place, vertex_of);
        let decomposition = match &self.start {
            Some(pairs) => {
                let pairs = pairs.iter().map(|&(a, b)| Ok((vertex(a)?, vertex(b)?)));
                decompose_from(arena, pairs.collect::<Result<Vec<_>>>()?, control)?
            }
            None => decompose(arena, control)?,
        };
        let certificate = self.certificate.then(|| decomposition.certificate()).transpose()?;
        let matching = if self.structure {
            Right(Box::new(decomposition.into_structure(control)?))
        } else {
            Left(decomposition)
        };
        Ok(Findings { matching, certificate })
    }
}

impl Solved {
    pub fn instance(&self) -> &Instance {
        self.borrow_owner()
    }

    pub fn found(&self) -> &Found<'_> {
        self.borrow_dependent()
    }

    /// Adds the certificate, if there is none yet.
    pub fn certify(&mut self) -> Result<()> {
        self.with_dependent_mut(|_, found| match found {
            Found::Board(_, findings) => findings.certify(),
            Found::Graph(.., findings) => findings.certify(),
        })
    }

    pub fn size(&self) -> usize {
        match self.found() {
            Found::Board(_, findings) => findings.decomposition().size(),
            Found::Graph(.., findings) => findings.decomposition().size(),
        }
    }

    pub fn missable_count(&self) -> usize {
        match self.found() {
            Found::Board(_, findings) => findings.decomposition().missable_count(),
            Found::Graph(.., findings) => findings.decomposition().missable_count(),
        }
    }

    pub fn class(&self, place: Place) -> Option<Class> {
        match self.found() {
            Found::Board(_, findings) => findings.decomposition().class(place.cell()?),
            Found::Graph(.., findings) => findings.decomposition().class(place.vertex()?),
        }
    }

    pub fn mate(&self, place: Place) -> Option<Place> {
        match self.found() {
            Found::Board(_, findings) => findings.decomposition().mate(place.cell()?).map(Place::Cell),
            Found::Graph(.., findings) => findings.decomposition().mate(place.vertex()?).map(Place::Vertex),
        }
    }

    pub fn members(&self, class: Class) -> impl Iterator<Item = Place> {
        match self.found() {
            Found::Board(_, findings) => Left(findings.decomposition().members(class).map(Place::Cell)),
            Found::Graph(.., findings) => Right(findings.decomposition().members(class).map(Place::Vertex)),
        }
    }

    pub fn pairs(&self) -> impl Iterator<Item = (Place, Place)> {
        match self.found() {
            Found::Board(_, findings) => Left(findings.decomposition().pairs().map(Place::both)),
            Found::Graph(.., findings) => Right(findings.decomposition().pairs().map(Place::both)),
        }
    }

    pub fn components(&self) -> Result<impl Iterator<Item = impl Iterator<Item = Place>>> {
        Ok(match self.found() {
            Found::Board(_, findings) => {
                let components = findings.decomposition().components()?;
                Left(components.map(|cells| Left(cells.into_iter().map(Place::Cell))))
            }
            Found::Graph(.., findings) => {
                let components = findings.decomposition().components()?;
                Right(components.map(|vertices| Right(vertices.into_iter().map(Place::Vertex))))
            }
        })
    }
}
