//! Keeps count of the vertices that a saved answer lists.

use matchplay_core::proof::Rejection;
use matchplay_core::{Arena, bulk};

use super::claim::{expect, flawed};
use super::labelled::{Labelled, Vertex};

/// A value for each vertex, which begins as zero.
pub(super) struct Marks<'a, A, T> {
    arena: &'a A,
    by_slot: Vec<T>,
}

impl<'a, A: Arena, T: Copy + bulk::Zeroable> Marks<'a, A, T> {
    pub fn new(arena: &'a A) -> Result<Self, Rejection> {
        let by_slot = bulk::zeroed(arena.slot_count())?;
        Ok(Self { arena, by_slot })
    }

    pub fn get(&self, vertex: A::Vertex) -> Option<T> {
        Some(self.by_slot[self.arena.slot(vertex)? as usize])
    }

    pub fn replace(&mut self, vertex: A::Vertex, value: T) -> Option<T> {
        let mark = &mut self.by_slot[self.arena.slot(vertex)? as usize];
        Some(std::mem::replace(mark, value))
    }
}

/// Ticks off the vertices that a key lists. Each must belong there, and be listed once.
pub(super) struct Roll<'a, L: Labelled, Belongs> {
    key: &'a str,
    input: &'a L,
    belongs: Belongs,
    is_ticked: Marks<'a, L::Arena, bool>,
    pub ticked: usize,
}

impl<'a, L: Labelled, Belongs: Fn(Vertex<L>) -> bool> Roll<'a, L, Belongs> {
    pub fn new(key: &'a str, input: &'a L, belongs: Belongs) -> Result<Self, Rejection> {
        Ok(Self {
            key,
            input,
            belongs,
            is_ticked: Marks::new(input.arena())?,
            ticked: 0,
        })
    }

    pub fn tick(&mut self, label: &L::Label<'_>) -> Result<Vertex<L>, Rejection> {
        let key = self.key;
        let Some(vertex) = self.input.find(label).filter(|&vertex| (self.belongs)(vertex)) else {
            return Err(flawed(format!("{key} lists {label}, which does not belong there")));
        };
        if self.is_ticked.replace(vertex, true) == Some(true) {
            return Err(flawed(format!("{key} lists {label} twice")));
        }
        self.ticked += 1;
        Ok(vertex)
    }

    /// Checks that none is missing of the `count` that belong.
    pub fn finish(self, count: usize) -> Result<(), Rejection> {
        expect(&format!("the length of {}", self.key), self.ticked, count)
    }
}
