//! Turns edges in any order into sorted adjacency lists. O(n + m log Δ), for the largest degree Δ.
//!
//! It is a counting sort in two parallel steps, so that neither jumps about in more memory than a cache holds:
//!
//! 1. Each edge is *dealt* from both its ends into *buckets* of consecutive vertices. A bucket is the part of the
//!    graph's array that its lists will take.
//! 2. Each [`bucket`] is sorted into lists, and drops its repeats. If there were any, the gaps are then closed.
//!
//! Invariant: both steps keep the order of the edges. So edges that come sorted give lists that need no sorting.

mod bucket;

use std::hint::black_box;

use rayon::prelude::*;

use self::bucket::{Bucket, Entries, Scratch};
use super::{MAX_EDGES, MAX_VERTICES};
use crate::error::require;
use crate::{Error, Result, memory};

/// About as many entries as a bucket should have, to be sorted within a core's own cache.
const ENTRIES_A_BUCKET: usize = 1 << 16;
/// With more buckets, the places that dealing writes to would not all stay in cache.
const MOST_BUCKETS: usize = 1 << 10;
/// Fewer edges are not worth a job.
const FEWEST_EDGES_A_JOB: usize = 1 << 16;
/// Enough for the threads of a large machine. Each job has a part of each bucket.
const MOST_JOBS: usize = 64;

/// The two ends of an edge, in either order.
pub(crate) type Edge = [u32; 2];

/// The list of `v` is `targets[starts[v]..starts[v + 1]]`.
pub(super) struct Lists {
    pub starts: Vec<u32>,
    pub targets: Vec<u32>,
}

/// Fails on an end that is no vertex.
pub(super) fn checked_edges(vertices: usize, edges: impl Iterator<Item = (usize, usize)>) -> Result<Vec<Edge>> {
    Error::check_limit(vertices as u128, MAX_VERTICES, "vertices")?;
    let (at_least, _) = edges.size_hint();
    let mut checked = memory::reserved(at_least.min(MAX_EDGES))?;
    for (a, b) in edges {
        require!(
            a.max(b) < vertices,
            "the edge ({a}, {b}) has an end outside 0..{vertices}"
        );
        if a != b {
            Error::check_limit(checked.len() as u128 + 1, MAX_EDGES, "edges")?;
            memory::push(&mut checked, [a as u32, b as u32])?;
        }
    }
    Ok(checked)
}

/// Takes edges whose ends are vertices, and drops the loops and repeats among them.
pub(super) fn lists(vertices: usize, edges: Vec<Edge>) -> Result<Lists> {
    Error::check_limit(vertices as u128, MAX_VERTICES, "vertices")?;
    Error::check_limit(edges.len() as u128, MAX_EDGES, "edges")?;
    check_room_to_solve(vertices.saturating_sub(2 * edges.len()))?;
    let layout = Layout::new(vertices, edges.len());
    let shares: Vec<&[Edge]> = edges.chunks(layout.edges_a_job).collect();
    let counts = layout.each(shares.clone(), |share| layout.count(share));
    let sizes: Vec<usize> = (0..layout.buckets)
        .map(|bucket| counts.iter().map(|counts| counts[bucket]).sum())
        .collect();

    let total = sizes.iter().sum();
    let mut targets = memory::zeroed(total)?;
    let mut owners = memory::zeroed(total)?;
    let parts = cut_into_parts(Entries::new(&mut owners, &mut targets), &counts);
    layout.each(shares.into_iter().zip(parts).collect(), |(share, parts)| {
        layout.deal(share, parts)
    });
    drop(edges);

    let mut starts = memory::zeroed(vertices + 1)?;
    let mut rest = Entries::new(&mut owners, &mut targets);
    let mut offset = 0;
    let mut buckets = Vec::new();
    for (ends, &size) in starts[1..].chunks_mut(1 << layout.shift).zip(&sizes) {
        let entries = rest.take_front(size);
        buckets.push(Bucket { entries, ends, offset });
        offset += size as u32;
    }
    let kept: Result<Vec<usize>> = if layout.is_parallel {
        let sort = |scratch: &mut Scratch, bucket: Bucket| bucket.sort(scratch);
        buckets.into_par_iter().map_init(Scratch::default, sort).collect()
    } else {
        let mut scratch = Scratch::default();
        buckets.into_iter().map(|bucket| bucket.sort(&mut scratch)).collect()
    };
    let mut lists = Lists { starts, targets };
    lists.close_gaps(layout.shift, &sizes, &kept?);
    Ok(lists)
}

/// A few bytes of input can declare a billion `isolated` vertices. Their lists alone take seconds and gigabytes, which
/// are wasted if no solver will fit beside them. To ask for the addresses touches no memory.
fn check_room_to_solve(isolated: usize) -> Result<()> {
    /// What the lists and a matching reserve. They touch about three quarters of it.
    const BYTES_A_VERTEX: usize = 32;
    const FEWEST_WORTH_A_CHECK: usize = 1 << 20;
    if isolated >= FEWEST_WORTH_A_CHECK {
        // An allocation that nothing looks at would be optimised away.
        black_box(memory::reserved::<[u8; BYTES_A_VERTEX]>(isolated)?);
    }
    Ok(())
}

/// How the work is divided.
struct Layout {
    /// A vertex's bucket is its number shifted right by this.
    shift: u32,
    buckets: usize,
    edges_a_job: usize,
    is_parallel: bool,
}

impl Layout {
    fn new(vertices: usize, edges: usize) -> Self {
        let wanted = (2 * edges).div_ceil(ENTRIES_A_BUCKET).clamp(1, MOST_BUCKETS);
        // Within its bucket, a vertex has a number of 16 bits.
        let shift = vertices.div_ceil(wanted).next_power_of_two().ilog2().min(u16::BITS);
        Self {
            shift,
            buckets: vertices.div_ceil(1 << shift),
            edges_a_job: edges.div_ceil(MOST_JOBS).max(FEWEST_EDGES_A_JOB),
            is_parallel: edges > FEWEST_EDGES_A_JOB,
        }
    }

    /// Runs `work` on each job. A small graph never wakes a thread.
    fn each<Job: Send, T: Send>(&self, jobs: Vec<Job>, work: impl Fn(Job) -> T + Send + Sync) -> Vec<T> {
        if self.is_parallel {
            jobs.into_par_iter().map(work).collect()
        } else {
            jobs.into_iter().map(work).collect()
        }
    }

    /// The entries that these edges give each bucket.
    fn count(&self, edges: &[Edge]) -> Vec<usize> {
        let mut counts = vec![0; self.buckets];
        for &[a, b] in edges.iter().filter(|[a, b]| a != b) {
            counts[(a >> self.shift) as usize] += 1;
            counts[(b >> self.shift) as usize] += 1;
        }
        counts
    }

    /// Fills a part of each bucket.
    fn deal(&self, edges: &[Edge], mut parts: Vec<Entries>) {
        let within_bucket = (1 << self.shift) - 1;
        for &[a, b] in edges.iter().filter(|[a, b]| a != b) {
            for (from, to) in [(a, b), (b, a)] {
                parts[(from >> self.shift) as usize].fill_front((from & within_bucket) as u16, to);
            }
        }
    }
}

/// For each job, its part of each bucket. `counts` gives their sizes in the same form.
fn cut_into_parts<'a>(mut all: Entries<'a>, counts: &[Vec<usize>]) -> Vec<Vec<Entries<'a>>> {
    let mut parts: Vec<Vec<Entries>> = counts.iter().map(|_| Vec::new()).collect();
    for bucket in 0..counts.first().map_or(0, Vec::len) {
        for (parts, counts) in parts.iter_mut().zip(counts) {
            parts.push(all.take_front(counts[bucket]));
        }
    }
    parts
}

impl Lists {
    /// Each bucket has `kept` so many entries at the front of its room, which has one of these `sizes`.
    fn close_gaps(&mut self, shift: u32, sizes: &[usize], kept: &[usize]) {
        let mut read = 0;
        let mut written = 0;
        for ((ends, &size), &kept) in self.starts[1..].chunks_mut(1 << shift).zip(sizes).zip(kept) {
            if written < read {
                self.targets.copy_within(read..read + kept, written);
                for end in ends {
                    *end -= (read - written) as u32;
                }
            }
            read += size;
            written += kept;
        }
        self.targets.truncate(written);
        self.targets.shrink_to_fit();
    }
}
