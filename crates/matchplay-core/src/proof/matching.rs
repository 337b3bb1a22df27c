//! The proof that a matching is maximum and that a set D holds exactly the vertices that some maximum matching misses.
//!
//! D is the unmatched vertices and those with a pointer. The check takes O(n + m). Each rule below is one function of
//! the same name, and `docs/certificates.md` describes how a certificate is saved.
//!
//! *It is a matching.*
//!
//! 1. `pair_is_an_edge`: a vertex and its mate are neighbours.
//! 2. `mates_agree`: a vertex is the mate of its mate.
//!
//! *Each vertex of D can be missed.* From v, go to its mate, then to v's pointer, and so on to an unmatched vertex.
//! If that walk is a simple path, flipping it gives a matching of the same size that misses v. These rules make it one:
//!
//! 3. `unmatched_has_no_pointer`: a walk stops at an unmatched vertex.
//! 4. `pointer_follows_an_edge`: a vertex's pointer is a neighbour of its mate.
//! 5. `pointer_stays_in_d`: a walk stops nowhere else.
//! 6. `pointers_form_a_forest`: a walk does stop.
//! 7. `no_mate_is_an_ancestor`: a walk does not cross a pair in both directions.
//!
//! *No other vertex can.* Let A be the neighbours of D outside it. An odd component of D has a vertex that is
//! unmatched or matched into A, so every matching misses at least odd(D) − |A| vertices of D. That is the easy half of
//! the Tutte-Berge formula. If this matching misses no more in all, it is maximum, and no maximum matching has a miss
//! to spare outside D.
//!
//! 8. `tutte_berge_bound_is_met`: odd(D) − |A| vertices are unmatched.

mod ancestry;
#[cfg(test)]
mod tests;

use self::ancestry::Ancestry;
use super::{Rejection, demand};
use crate::graph::NONE;
use crate::{Arena, Result, memory};

/// A smaller arena is checked before another thread could wake.
const FEWEST_SLOTS_FOR_THREADS: usize = 1 << 14;

/// A matching, and for each matched vertex of D a pointer along an even alternating path to an unmatched vertex.
#[derive(Clone, Debug)]
pub struct MatchingCertificate<'a, A> {
    arena: &'a A,
    /// The mate of each slot, or `NONE`.
    pub(crate) mates: Vec<u32>,
    /// The pointer of each slot, or `NONE`.
    pub(crate) pointers: Vec<u32>,
}

/// What an accepted [`MatchingCertificate`] proves.
#[derive(Clone, Debug)]
pub struct ProvenMatching<'a, A> {
    certificate: &'a MatchingCertificate<'a, A>,
    size: usize,
    missable: usize,
}

impl<'a, A: Arena> MatchingCertificate<'a, A> {
    /// A certificate with no pairs and no pointers, to be filled from storage. O(n).
    pub fn new(arena: &'a A) -> Result<Self> {
        Ok(Self {
            arena,
            mates: memory::filled(arena.slot_count(), NONE)?,
            pointers: memory::filled(arena.slot_count(), NONE)?,
        })
    }

    /// Adds a pair of vertices that have no mates yet. O(1).
    pub fn add_pair(&mut self, a: A::Vertex, b: A::Vertex) -> Result<(), Rejection> {
        let a = self.slot(a)?;
        let b = self.slot(b)?;
        demand!(
            self.mate_of(a).is_none() && self.mate_of(b).is_none(),
            "a vertex is in two pairs"
        );
        self.mates[a as usize] = b;
        self.mates[b as usize] = a;
        Ok(())
    }

    /// Gives `vertex` its pointer: the vertex after its mate on its path. O(1).
    pub fn add_pointer(&mut self, vertex: A::Vertex, next: A::Vertex) -> Result<(), Rejection> {
        let slot = self.slot(vertex)?;
        let next = self.slot(next)?;
        demand!(self.pointer_of(slot).is_none(), "a vertex has two pointers");
        self.pointers[slot as usize] = next;
        Ok(())
    }

    /// The mate of `vertex`, if it has one. O(1).
    pub fn mate(&self, vertex: A::Vertex) -> Option<A::Vertex> {
        let mate = self.mate_of(self.arena.slot(vertex)?)?;
        Some(self.arena.vertex(mate))
    }

    /// The pointer of `vertex`, if it has one. O(1).
    pub fn pointer(&self, vertex: A::Vertex) -> Option<A::Vertex> {
        let next = self.pointer_of(self.arena.slot(vertex)?)?;
        Some(self.arena.vertex(next))
    }

    /// Checks the proof. O(n + m).
    pub fn verify(&self) -> Result<ProvenMatching<'_, A>, Rejection> {
        self.both(|| self.check_pairs(), || self.check_pointers())?;
        let unmatched = self.arena.slots().filter(|&slot| self.mate_of(slot).is_none()).count();
        let missable = self.members_of_d().count();
        self.both(
            || self.no_mate_is_an_ancestor(self.pointers_form_a_forest(missable)?),
            || self.tutte_berge_bound_is_met(unmatched),
        )?;
        Ok(ProvenMatching {
            certificate: self,
            size: (self.arena.vertex_count() - unmatched) / 2,
            missable,
        })
    }

    /// Runs two checks, side by side if the arena is large. A flaw that the first finds comes first.
    fn both(
        &self,
        first: impl FnOnce() -> Result<(), Rejection> + Send,
        second: impl FnOnce() -> Result<(), Rejection> + Send,
    ) -> Result<(), Rejection> {
        if self.arena.slot_count() < FEWEST_SLOTS_FOR_THREADS {
            return first().and_then(|()| second());
        }
        let (first, second) = rayon::join(first, second);
        first.and(second)
    }

    /// Rules 1 and 2.
    fn check_pairs(&self) -> Result<(), Rejection> {
        for slot in self.arena.slots() {
            if let Some(mate) = self.mate_of(slot) {
                self.pair_is_an_edge(slot, mate)?;
                self.mates_agree(slot, mate)?;
            }
        }
        Ok(())
    }

    /// Rules 3 to 5.
    fn check_pointers(&self) -> Result<(), Rejection> {
        for slot in self.arena.slots() {
            let Some(mate) = self.mate_of(slot) else {
                self.unmatched_has_no_pointer(slot)?;
                continue;
            };
            if let Some(next) = self.pointer_of(slot) {
                self.pointer_stays_in_d(next)?;
            }
            // This is the rule for the mate, whose mate is `slot` by rule 2. That way the lists are read in order.
            if let Some(next) = self.pointer_of(mate) {
                self.pointer_follows_an_edge(slot, next)?;
            }
        }
        Ok(())
    }

    fn slot(&self, vertex: A::Vertex) -> Result<u32, Rejection> {
        self.arena
            .slot(vertex)
            .ok_or_else(|| Rejection::Flawed("the certificate names what is no vertex".into()))
    }

    fn mate_of(&self, slot: u32) -> Option<u32> {
        match self.mates[slot as usize] {
            NONE => None,
            mate => Some(mate),
        }
    }

    fn pointer_of(&self, slot: u32) -> Option<u32> {
        match self.pointers[slot as usize] {
            NONE => None,
            next => Some(next),
        }
    }

    fn in_d(&self, slot: u32) -> bool {
        self.mate_of(slot).is_none() || self.pointer_of(slot).is_some()
    }

    fn members_of_d(&self) -> impl Iterator<Item = u32> {
        self.arena.slots().filter(|&slot| self.in_d(slot))
    }
}

/// The two terms of the Tutte-Berge bound: odd(D) and |A|.
struct TutteBerge {
    odd_components: usize,
    barrier: usize,
}

/// Where a vertex stands in the search of D.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    InD,
    Outside,
    Seen,
}

// The rules, in the order of the list at the top.
impl<A: Arena> MatchingCertificate<'_, A> {
    fn pair_is_an_edge(&self, slot: u32, mate: u32) -> Result<(), Rejection> {
        demand!(self.arena.has_edge(slot, mate), "a pair is not an edge");
        Ok(())
    }

    fn mates_agree(&self, slot: u32, mate: u32) -> Result<(), Rejection> {
        demand!(self.mates[mate as usize] == slot, "a vertex is in two pairs");
        Ok(())
    }

    fn unmatched_has_no_pointer(&self, unmatched: u32) -> Result<(), Rejection> {
        demand!(
            self.pointer_of(unmatched).is_none(),
            "an unmatched vertex has a pointer"
        );
        Ok(())
    }

    fn pointer_follows_an_edge(&self, mate: u32, next: u32) -> Result<(), Rejection> {
        demand!(self.arena.has_edge(mate, next), "a pointer does not follow an edge");
        Ok(())
    }

    fn pointer_stays_in_d(&self, next: u32) -> Result<(), Rejection> {
        demand!(self.in_d(next), "a path of pointers ends at a matched vertex");
        Ok(())
    }

    /// Returns that forest on D, in which a vertex's parent is its pointer. It relies on rule 5.
    fn pointers_form_a_forest(&self, size_of_d: usize) -> Result<Ancestry, Rejection> {
        let forest = Ancestry::new(&self.pointers, size_of_d, || self.members_of_d())?;
        forest.ok_or_else(|| Rejection::Flawed("the pointers run in a cycle".into()))
    }

    fn no_mate_is_an_ancestor(&self, forest: Ancestry) -> Result<(), Rejection> {
        for slot in self.members_of_d() {
            if let Some(mate) = self.mate_of(slot)
                && self.in_d(mate)
            {
                demand!(
                    !forest.is_ancestor(mate, slot),
                    "a path of pointers passes through a vertex twice"
                );
            }
        }
        Ok(())
    }

    fn tutte_berge_bound_is_met(&self, unmatched: usize) -> Result<(), Rejection> {
        let TutteBerge {
            odd_components,
            barrier,
        } = self.count_tutte_berge()?;
        demand!(
            odd_components == barrier + unmatched,
            "the Tutte-Berge bound is not met: {unmatched} vertices are unmatched, but the starts form \
             {odd_components} odd components with {barrier} neighbours"
        );
        Ok(())
    }

    /// Searches each component of D. A vertex outside D is counted when it is first seen, and not entered.
    fn count_tutte_berge(&self) -> Result<TutteBerge> {
        let mut odd_components = 0;
        let mut barrier = 0;
        let mut marks = memory::filled(self.arena.slot_count(), Mark::Outside)?;
        for member in self.members_of_d() {
            marks[member as usize] = Mark::InD;
        }
        let mut component = memory::reserved(self.arena.slot_count())?;
        for start in self.arena.slots() {
            if marks[start as usize] != Mark::InD {
                continue;
            }
            marks[start as usize] = Mark::Seen;
            component.clear();
            component.push(start);
            let mut size = 0;
            while let Some(&slot) = component.get(size) {
                self.arena.look_ahead(&component[size..], &marks);
                size += 1;
                for next in self.arena.adjacent(slot) {
                    match std::mem::replace(&mut marks[next as usize], Mark::Seen) {
                        Mark::InD => component.push(next),
                        Mark::Outside => barrier += 1,
                        Mark::Seen => {}
                    }
                }
            }
            if size % 2 == 1 {
                odd_components += 1;
            }
        }
        Ok(TutteBerge {
            odd_components,
            barrier,
        })
    }
}

impl<A: Arena> ProvenMatching<'_, A> {
    /// The size of a maximum matching. O(1).
    pub fn size(&self) -> usize {
        self.size
    }

    /// How many vertices some maximum matching misses: the number of winning starts. O(1).
    pub fn missable_count(&self) -> usize {
        self.missable
    }

    /// Whether some maximum matching misses `vertex`. O(1).
    pub fn is_missable(&self, vertex: A::Vertex) -> bool {
        self.certificate
            .arena
            .slot(vertex)
            .is_some_and(|slot| self.certificate.in_d(slot))
    }
}
