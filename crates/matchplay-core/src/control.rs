//! Time limit, cancellation, progress and the choice of vector instructions.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use fearless_simd::Level;
use web_time::Instant;

use crate::{Error, Result};

/// A tight loop looks at the clock once in this many steps: too seldom to cost anything, and often enough to stop at
/// once as a person sees it.
const STEPS_A_CHECK: usize = 1 << 14;

/// Steers a running solver. Clones share their cancellation and progress, so another thread can watch or stop it.
/// Every method is O(1).
#[derive(Clone, Debug, Default)]
pub struct Control {
    deadline: Option<Instant>,
    vectors: VectorLevel,
    watcher: Option<fn(&Control)>,
    shared: Arc<Shared>,
}

/// What the clones of a control have in common.
#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    progress: Mutex<Progress>,
}

impl Shared {
    /// A report is written whole, so it is valid even after a thread has panicked.
    fn lock_progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// How far a solver has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What the solver is doing, in words for a person. Empty until it starts.
    pub task: &'static str,
    /// Steps finished.
    pub done: u64,
    /// Steps in all.
    pub total: u64,
}

/// A ceiling on the vector instructions used. What the processor lacks is never used, and no result depends on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum VectorLevel {
    /// Only what every processor of the build's target has.
    Baseline,
    /// Up to SSE4.2, on x86.
    Sse4,
    /// Up to AVX2, on x86.
    Avx2,
    /// The widest available, AVX-512 included.
    #[default]
    Best,
}

impl Control {
    /// No time limit, and the widest vectors.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops solvers once `limit` has passed, counted from this call.
    #[must_use]
    pub fn with_time_limit(self, limit: Duration) -> Self {
        Self {
            deadline: Instant::now().checked_add(limit),
            ..self
        }
    }

    /// Uses no vector instructions above `level`.
    #[must_use]
    pub fn with_vector_level(self, level: VectorLevel) -> Self {
        Self { vectors: level, ..self }
    }

    /// Asks every solver that holds this control, or a clone of it, to stop soon.
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    /// Fails with [`Error::Cancelled`] or [`Error::TimedOut`] once it is time to stop.
    pub fn check(&self) -> Result<()> {
        if let Some(watcher) = self.watcher {
            watcher(self);
        }
        if self.shared.cancelled.load(Relaxed) {
            Err(Error::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Error::TimedOut)
        } else {
            Ok(())
        }
    }

    /// The latest report of a solver.
    pub fn progress(&self) -> Progress {
        *self.shared.lock_progress()
    }

    /// [`check`](Self::check) for a tight loop: it reads the clock on few values of the loop's counter.
    #[inline]
    pub(crate) fn check_now_and_then(&self, counter: usize) -> Result<()> {
        if counter.is_multiple_of(STEPS_A_CHECK) {
            self.check()
        } else {
            Ok(())
        }
    }

    /// The same for a loop whose turns take different numbers of `steps`. `unchecked` adds them up between the
    /// readings.
    #[inline]
    pub(crate) fn check_after(&self, unchecked: &mut usize, steps: usize) -> Result<()> {
        *unchecked += steps;
        if *unchecked < STEPS_A_CHECK {
            return Ok(());
        }
        *unchecked = 0;
        self.check()
    }

    /// Replaces what [`progress`](Self::progress) returns.
    pub(crate) fn report(&self, task: &'static str, done: usize, total: usize) {
        *self.shared.lock_progress() = Progress {
            task,
            done: done as u64,
            total: total as u64,
        };
    }

    /// Runs `work` on a thread of the current pool. From outside, each parallel step would wait for a wake-up.
    pub(crate) fn in_pool<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        self.check()?;
        rayon::scope(|_| work())
    }

    /// The widest vector instructions that the processor has and the ceiling allows.
    pub(crate) fn level(&self) -> Level {
        let best = Level::new();
        // `None` where the ceiling is no lower than what the processor has.
        let capped = match self.vectors {
            VectorLevel::Baseline => Some(Level::baseline()),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            VectorLevel::Sse4 => best.as_sse4_2().map(Level::Sse4_2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            VectorLevel::Avx2 => best.as_avx2().map(Level::Avx2),
            _ => None,
        };
        capped.unwrap_or(best)
    }
}

/// A control that calls `watcher` at each [`check`](Control::check), on the solver's own thread. Where there is no
/// other thread, as in a browser, that is the only way to read its progress or to cancel it.
pub fn watched(watcher: fn(&Control)) -> Control {
    Control {
        watcher: Some(watcher),
        ..Control::default()
    }
}
