//! A maximum matching with its Gallai-Edmonds sets, whichever solver found it.

use super::board::BoardMatching;
use crate::graph::{NONE, Shape};
use crate::proof::MatchingCertificate;
use crate::{Arena, Control, Result};

/// A vertex's set in the Gallai-Edmonds decomposition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    /// D: some maximum matching misses it.
    Missable,
    /// A: outside D, and next to it. Every maximum matching pairs it with a vertex of D.
    Barrier,
    /// C: every maximum matching pairs it with another vertex of C.
    Rest,
}

/// A maximum matching and the Gallai-Edmonds decomposition.
///
/// By the Gallai-Edmonds theorem, each component of D is odd and has a perfect matching once any one of its vertices
/// is removed, and a maximum matching misses as many vertices as D has components in excess of the size of A. The
/// three sets depend on the arena alone; the matching is one of possibly many.
#[derive(Clone, Debug)]
pub struct Decomposition<'a, A> {
    arena: &'a A,
    engine: Engine,
    unmatched: usize,
    missable: usize,
}

#[derive(Clone, Debug)]
enum Engine {
    Board(BoardMatching),
}

/// Finds a maximum matching and the Gallai-Edmonds decomposition.
///
/// Close to linear time on every family measured; O(n·m) at worst.
pub fn decompose<'a, A: Arena>(arena: &'a A, control: &Control) -> Result<Decomposition<'a, A>> {
    match arena.shape() {
        Shape::Board(board) => {
            let found = control.in_pool(|| BoardMatching::new(board, control))?;
            Ok(Decomposition {
                arena,
                unmatched: found.unmatched,
                missable: found.missable,
                engine: Engine::Board(found),
            })
        }
    }
}

impl<'a, A: Arena> Decomposition<'a, A> {
    /// The number of pairs. O(1).
    pub fn size(&self) -> usize {
        (self.arena.vertex_count() - self.unmatched) / 2
    }

    /// The size of D. O(1).
    pub fn missable_count(&self) -> usize {
        self.missable
    }

    /// The vertex that `vertex` is paired with, if any. O(1).
    pub fn mate(&self, vertex: A::Vertex) -> Option<A::Vertex> {
        let mate = self.mate_of(self.arena.slot(vertex)?);
        (mate != NONE).then(|| self.arena.vertex(mate))
    }

    /// Each pair once, with its lesser vertex first, in increasing order. O(n).
    pub fn pairs(&self) -> impl Iterator<Item = (A::Vertex, A::Vertex)> {
        let pairs = self.arena.slots().map(|slot| (slot, self.mate_of(slot)));
        pairs.filter(|&(a, b)| a < b && b != NONE).map(|(a, b)| (self.arena.vertex(a), self.arena.vertex(b)))
    }

    /// The set that `vertex` is in; `None` if it is no vertex. O(1).
    pub fn class(&self, vertex: A::Vertex) -> Option<Class> {
        self.arena.slot(vertex).map(|slot| self.class_of(slot))
    }

    /// The members of one set, in increasing order. O(n).
    pub fn members(&self, class: Class) -> impl Iterator<Item = A::Vertex> {
        self.arena.slots().filter(move |&slot| self.class_of(slot) == class).map(|slot| self.arena.vertex(slot))
    }

    /// A proof that the matching is maximum and that D is exact. O(n + m).
    pub fn certificate(&self) -> Result<MatchingCertificate<'a, A>> {
        let mut certificate = MatchingCertificate::new(self.arena)?;
        for slot in self.arena.slots() {
            certificate.mates[slot as usize] = self.mate_of(slot);
        }
        match &self.engine {
            Engine::Board(found) => {
                for slot in self.arena.slots() {
                    if found.class(slot) == Class::Missable && found.mate(slot) != NONE {
                        certificate.pointers[slot as usize] = found.pointer(slot);
                    }
                }
            }
        }
        Ok(certificate)
    }

    #[inline]
    pub(crate) fn mate_of(&self, slot: u32) -> u32 {
        match &self.engine {
            Engine::Board(found) => found.mate(slot),
        }
    }

    #[inline]
    pub(crate) fn class_of(&self, slot: u32) -> Class {
        match &self.engine {
            Engine::Board(found) => found.class(slot),
        }
    }
}
