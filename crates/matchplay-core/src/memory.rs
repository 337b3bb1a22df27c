//! Allocation of the arrays that grow with the input: it fails with an error, and asks for huge pages.

use std::iter::Flatten;
use std::vec::IntoIter;

use rayon::prelude::*;

use crate::{Error, Result};

/// The fewest items that are worth a job of their own.
const ITEMS_A_JOB: usize = 1 << 16;

/// The error for when `count` items of type `T` do not fit.
fn out_of_memory<T>(count: usize) -> Error {
    Error::OutOfMemory {
        bytes: count.saturating_mul(size_of::<T>()),
    }
}

/// An empty vector with room for `capacity` items.
pub(crate) fn reserved<T>(capacity: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items
        .try_reserve_exact(capacity)
        .map_err(|_| out_of_memory::<T>(capacity))?;
    #[cfg(target_os = "linux")]
    advise_huge_pages(&mut items);
    Ok(items)
}

/// `len` copies of `value`.
pub(crate) fn filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>> {
    let mut items = reserved(len)?;
    items.resize(len, value);
    Ok(items)
}

/// `item(0)`, `item(1)`, … The threads share the work, of which the page faults are the most.
pub(crate) fn from_fn<T: Send>(len: usize, item: impl Fn(usize) -> T + Send + Sync) -> Result<Vec<T>> {
    let mut items = reserved(len)?;
    if len < 2 * ITEMS_A_JOB {
        items.extend((0..len).map(item));
    } else {
        items.par_extend((0..len).into_par_iter().with_min_len(ITEMS_A_JOB).map(item));
    }
    Ok(items)
}

/// Replaces each item by `new(index, item)`. The threads share the work.
pub(crate) fn update<T: Copy + Send>(items: &mut [T], new: impl Fn(usize, T) -> T + Sync) {
    let update_job = |(job, items): (usize, &mut [T])| {
        for (index, item) in (job * ITEMS_A_JOB..).zip(items) {
            *item = new(index, *item);
        }
    };
    if items.len() < 2 * ITEMS_A_JOB {
        update_job((0, items));
    } else {
        items.par_chunks_mut(ITEMS_A_JOB).enumerate().for_each(update_job);
    }
}

/// The numbers below `len` that are `wanted`, in order. The threads share the work.
pub(crate) fn indices(len: usize, wanted: impl Fn(u32) -> bool + Sync) -> Result<Flatten<IntoIter<Vec<u32>>>> {
    let search = |job: usize| {
        let mut found = Vec::new();
        for index in job * ITEMS_A_JOB..len.min((job + 1) * ITEMS_A_JOB) {
            if wanted(index as u32) {
                push(&mut found, index as u32)?;
            }
        }
        Ok(found)
    };
    let jobs = 0..len.div_ceil(ITEMS_A_JOB);
    let found: Result<Vec<Vec<u32>>> = if len < 2 * ITEMS_A_JOB {
        jobs.map(search).collect()
    } else {
        jobs.into_par_iter().map(search).collect()
    };
    Ok(found?.into_iter().flatten())
}

/// `len` zeros, in pages that are not touched yet, so that the threads that fill them share the page faults.
pub(crate) fn zeroed<T: bytemuck::Zeroable>(len: usize) -> Result<Vec<T>> {
    #[cfg_attr(not(target_os = "linux"), allow(unused_mut))]
    let mut items = bytemuck::try_zeroed_vec(len).map_err(|()| out_of_memory::<T>(len))?;
    #[cfg(target_os = "linux")]
    advise_huge_pages(&mut items);
    Ok(items)
}

/// Appends to a vector whose final length is not known.
#[inline]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    // A full vector doubles, so it asks for as many items again.
    items.try_reserve(1).map_err(|_| out_of_memory::<T>(items.len()))?;
    items.push(item);
    Ok(())
}

/// Gives a buffer at least `len` items. The new ones are zeros.
#[inline]
pub(crate) fn lengthen(buffer: &mut Vec<u32>, len: usize) -> Result<()> {
    if let Some(missing @ 1..) = len.checked_sub(buffer.len()) {
        buffer.try_reserve(missing).map_err(|_| out_of_memory::<u32>(len))?;
        buffer.resize(len, 0);
    }
    Ok(())
}

/// Asks the kernel to back the whole huge pages within a vector's allocation by huge pages.
///
/// The solvers jump about in large arrays, where 4 KiB pages cost a TLB miss a step. The gain is measured in
/// `docs/performance.md`.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn advise_huge_pages<T>(items: &mut Vec<T>) {
    /// 2 MiB, the size of a transparent huge page where ordinary pages have 4 KiB.
    const HUGE_PAGE: usize = 2 << 20;
    let start = items.as_mut_ptr().cast::<u8>();
    let skipped = start.addr().next_multiple_of(HUGE_PAGE) - start.addr();
    let allocated = items.capacity() * size_of::<T>();
    let whole_pages = allocated.saturating_sub(skipped) / HUGE_PAGE;
    let bytes = whole_pages * HUGE_PAGE;
    if bytes > 0 {
        // SAFETY: the range is page-aligned and lies inside the vector's allocation. This advice changes neither
        // contents nor protection, and a refusal leaves ordinary pages.
        unsafe { libc::madvise(start.wrapping_add(skipped).cast(), bytes, libc::MADV_HUGEPAGE) };
    }
}

/// Starts loading `items[index]` into the cache; any index will do. The gain is measured in `docs/performance.md`.
#[inline(always)]
#[allow(unsafe_code, unused_variables)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch never faults and changes no memory.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(index).cast());
    }
}
