//! A list of different names, in which a name's index is found in O(1).
//!
//! Naming the ends of a large edge list is all cache misses. So the names share one string, and the hash table is a
//! plain array with linear probing, whose slots can be prefetched.

use std::hash::BuildHasher;
use std::ops::Index;

use foldhash::fast::RandomState;
use matchplay_core::{MAX_VERTICES, bulk};

use crate::failure::{Failure, Result, bail};

/// The table has at least this many slots for each name, which keeps its probes short.
const SLOTS_A_NAME: usize = 2;
const FEWEST_SLOTS: usize = 16;

#[derive(Clone, Debug)]
pub(crate) struct Words {
    text: String,
    /// Name `i` is `text[starts[i]..starts[i + 1]]`.
    starts: Vec<usize>,
    /// As many as a power of two. Each holds a name's hash and one more than its index, or zeros.
    slots: Vec<[u32; 2]>,
    hasher: RandomState,
}

/// A name's hash, for one [`Words`].
#[derive(Clone, Copy)]
pub(crate) struct Hash(u32);

impl Default for Words {
    fn default() -> Self {
        Self {
            text: String::new(),
            starts: vec![0],
            slots: vec![[0, 0]; FEWEST_SLOTS],
            hasher: RandomState::default(),
        }
    }
}

impl Index<usize> for Words {
    type Output = str;

    #[inline]
    fn index(&self, index: usize) -> &str {
        &self.text[self.starts[index]..self.starts[index + 1]]
    }
}

impl Words {
    /// How many names to [`prefetch`](Self::prefetch) together: about as many loads as a processor has in flight.
    pub const AT_ONCE: usize = 32;

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &str> {
        (0..self.len()).map(|index| &self[index])
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.find_hashed(name, self.hash(name))
    }

    /// The index of a name, which is added if it is new.
    pub fn insert(&mut self, name: &str) -> Result<usize> {
        self.insert_hashed(name, self.hash(name))
    }

    #[inline]
    pub fn hash(&self, name: &str) -> Hash {
        Hash(self.hasher.hash_one(name) as u32)
    }

    /// Loads what searches for a few hashes will read. Each step needs what the one before loads, so it takes all the
    /// hashes through one step before the next, and their cache misses overlap.
    #[inline]
    pub fn prefetch(&self, hashes: impl Iterator<Item = Hash> + Clone) {
        for hash in hashes.clone() {
            bulk::prefetch(&self.slots, self.home(hash));
        }
        let likely_indices = hashes.filter_map(|hash| self.probe(hash, |_| true).ok());
        for index in likely_indices.clone() {
            self.prefetch_start(index);
        }
        for index in likely_indices {
            self.prefetch_text(index);
        }
    }

    #[inline]
    pub fn prefetch_start(&self, index: usize) {
        bulk::prefetch(&self.starts, index);
    }

    /// It waits for what [`prefetch_start`](Self::prefetch_start) loads.
    #[inline]
    pub fn prefetch_text(&self, index: usize) {
        bulk::prefetch(self.text.as_bytes(), self.starts[index]);
    }

    #[inline]
    pub fn find_hashed(&self, name: &str, hash: Hash) -> Option<usize> {
        self.probe(hash, |index| &self[index] == name).ok()
    }

    pub fn insert_hashed(&mut self, name: &str, hash: Hash) -> Result<usize> {
        if let Some(index) = self.find_hashed(name, hash) {
            return Ok(index);
        }
        let index = self.len();
        if index == MAX_VERTICES {
            bail!("there are more vertices than the limit of {MAX_VERTICES}");
        }
        if self.text.try_reserve(name.len()).is_err() || self.starts.try_reserve(1).is_err() {
            return Err(Failure::out_of_memory(format_args!("for more than {index} names")));
        }
        if self.slots.len() < SLOTS_A_NAME * (index + 1) {
            self.double_slots()?;
        }
        self.text.push_str(name);
        self.starts.push(self.text.len());
        self.occupy([hash.0, index as u32 + 1]);
        Ok(index)
    }

    #[inline]
    fn home(&self, hash: Hash) -> usize {
        hash.0 as usize & (self.slots.len() - 1)
    }

    /// The index of the name with this hash that `is_wanted`, or else the empty slot at which the search ended.
    #[inline]
    fn probe(&self, hash: Hash, is_wanted: impl Fn(usize) -> bool) -> std::result::Result<usize, usize> {
        let mut slot = self.home(hash);
        loop {
            let [found_hash, number] = self.slots[slot];
            let Some(index) = (number as usize).checked_sub(1) else {
                return Err(slot);
            };
            if found_hash == hash.0 && is_wanted(index) {
                return Ok(index);
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
    }

    fn occupy(&mut self, entry @ [hash, _]: [u32; 2]) {
        let (Ok(slot) | Err(slot)) = self.probe(Hash(hash), |_| false);
        self.slots[slot] = entry;
    }

    fn double_slots(&mut self) -> Result<()> {
        let doubled = bulk::zeroed(2 * self.slots.len())?;
        for entry @ [_, number] in std::mem::replace(&mut self.slots, doubled) {
            if number != 0 {
                self.occupy(entry);
            }
        }
        Ok(())
    }
}
