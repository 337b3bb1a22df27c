//! The vertices that are left once all forced pairs are made. No augmenting path leaves them.

use super::degrees::Degrees;
use crate::graph::{NONE, Slots};
use crate::{Graph, Result, bits, memory};

pub(in crate::matching::general) struct Kernel {
    /// A bit set.
    pub members: Vec<u64>,
    pub size: usize,
    /// How many of them are known to have just two neighbours in it.
    pub of_degree_two: usize,
}

impl Kernel {
    pub(super) fn of(degrees: &Degrees) -> Result<Self> {
        let count = degrees.entries.len();
        let members = set_of(count, |vertex| degrees.is_undecided(vertex))?;
        Ok(Self {
            size: bits::count(&members),
            members,
            of_degree_two: bits::count(&set_of(count, |vertex| degrees.of(vertex) == 2)?),
        })
    }

    /// All vertices.
    pub fn whole(graph: &Graph) -> Result<Self> {
        Ok(Self {
            members: set_of(graph.slot_count(), |_| true)?,
            size: graph.slot_count(),
            of_degree_two: 0,
        })
    }

    /// Whether so few members are free that the matching is plainly maximum: an augmenting path has two free ends.
    pub fn is_finished_by(&self, mates: &[u32]) -> bool {
        let mut free = bits::ones(self.members.iter().copied()).filter(|&vertex| mates[vertex] == NONE);
        free.nth(1).is_none()
    }
}

fn set_of(count: usize, is_member: impl Fn(u32) -> bool + Sync) -> Result<Vec<u64>> {
    memory::from_fn(count.div_ceil(64), |word| {
        let vertices = 64 * word..count.min(64 * (word + 1));
        vertices.rfold(0, |set, vertex| (set << 1) | u64::from(is_member(vertex as u32)))
    })
}
