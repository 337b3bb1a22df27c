//! Loads names before they are printed.
//!
//! A list of edges jumps about among the names, and a name is two cache misses, one after the other. Once the names
//! outgrow the cache, that takes longer than all the rest of the printing.

use std::collections::VecDeque;
use std::iter;

use super::words::Words;

/// What may print a word.
pub(crate) trait Spelt {
    /// The list of that word, and its index there.
    fn word(&self) -> Option<(&Words, usize)>;
}

/// The same pairs. They are taken a few at a time, so that the cache misses for their words overlap.
pub(crate) fn loading_ahead<T: Spelt>(mut pairs: impl Iterator<Item = [T; 2]>) -> impl Iterator<Item = [T; 2]> {
    let mut loaded: VecDeque<[T; 2]> = VecDeque::new();
    iter::from_fn(move || {
        if loaded.is_empty() {
            loaded.extend(pairs.by_ref().take(Words::AT_ONCE));
            let coming = || loaded.iter().flatten().filter_map(Spelt::word);
            coming().for_each(|(words, index)| words.prefetch_start(index));
            coming().for_each(|(words, index)| words.prefetch_text(index));
        }
        loaded.pop_front()
    })
}
