//! What the families refuse: arguments out of range, and arrays that do not fit in memory.

use std::ops::RangeInclusive;

use matchplay_core::{MAX_EDGES, MAX_VERTICES};

use crate::failure::{Failure, Result, bail};

/// `event` completes "the chance of".
pub(super) fn check_chance(chance: f64, event: &str) -> Result<()> {
    if !(0.0..=1.0).contains(&chance) {
        bail!("the chance of {event} must be from 0 to 1, and is {chance}");
    }
    Ok(())
}

pub(super) fn check_degree(degree: f64) -> Result<()> {
    if !degree.is_finite() || degree < 0.0 {
        bail!("the mean degree must be finite and at least 0, and is {degree}");
    }
    Ok(())
}

/// The number of edges is a float, so that computing it cannot overflow.
pub(super) fn check_graph_size(vertices: usize, edges: f64) -> Result<()> {
    if !(1..=MAX_VERTICES).contains(&vertices) || !(0.0..=MAX_EDGES as f64).contains(&edges) {
        bail!(
            "{vertices} vertices and {edges} edges are outside the limits of 1 to {MAX_VERTICES}, and 0 to {MAX_EDGES}"
        );
    }
    Ok(())
}

/// For an argument that decides the size of a graph. `what` is its name in the plural.
pub(super) fn check_range(count: usize, range: RangeInclusive<usize>, what: &str) -> Result<()> {
    if !range.contains(&count) {
        bail!(
            "{count} {what} are outside the limits of {} to {}",
            range.start(),
            range.end()
        );
    }
    Ok(())
}

/// Makes room for `more` items. `purpose` completes "not enough memory for".
pub(super) fn reserve<T>(items: &mut Vec<T>, more: usize, purpose: &str) -> Result<()> {
    if items.try_reserve_exact(more).is_err() {
        let bytes = (items.len() as u128 + more as u128) * size_of::<T>() as u128;
        return Err(Failure::out_of_memory(format_args!(
            "for {purpose}: {bytes} bytes are needed"
        )));
    }
    Ok(())
}

/// An empty vector with room for `capacity` items.
pub(super) fn reserved<T>(capacity: usize, purpose: &str) -> Result<Vec<T>> {
    let mut items = Vec::new();
    reserve(&mut items, capacity, purpose)?;
    Ok(items)
}

/// `len` copies of `value`.
pub(super) fn filled<T: Clone>(len: usize, value: T, purpose: &str) -> Result<Vec<T>> {
    let mut items = reserved(len, purpose)?;
    items.resize(len, value);
    Ok(items)
}

/// Appends to a vector whose final length is not known. A full one doubles.
pub(super) fn push<T>(items: &mut Vec<T>, item: T, purpose: &str) -> Result<()> {
    if items.len() == items.capacity() {
        reserve(items, items.len().max(1), purpose)?;
    }
    items.push(item);
    Ok(())
}
