//! Runs work without the GIL, under Python's signals.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use matchplay::{Arena, Control, Graph};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::convert::{Result, exception};

/// How long Ctrl-C may go unnoticed.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// A graph with up to this many vertices and edges in all is solved within a few milliseconds. Threads take too long
/// to start to gain anything, and Ctrl-C can wait.
const LARGEST_SMALL_SIZE: usize = 1 << 16;
/// Rayon never frees the few kilobytes of a thread that it takes over. So a program that keeps starting threads has
/// only this many taken over, and the small calls of the rest start a pool as large ones do.
const MOST_LONE_THREADS: usize = 1 << 12;

/// The keywords `threads` and `time_limit`, which come as a pair that the package has checked.
#[derive(Clone, Copy, Default, FromPyObject)]
pub struct Limits(Option<usize>, Option<f64>);

impl Limits {
    /// For work that has no parallel step.
    pub const ONE_THREAD: Self = Self(Some(1), None);

    /// [`run`](Self::run) for a matching problem with `size` vertices and edges in all. A small one is solved on the
    /// calling thread.
    pub fn run_sized<T: Send>(
        self,
        py: Python,
        size: usize,
        work: impl FnOnce(&Control) -> Result<T> + Send,
    ) -> PyResult<T> {
        if size > LARGEST_SMALL_SIZE || !IS_LONE.with(|&is_lone| is_lone) {
            return self.run(py, work);
        }
        let control = &self.control();
        py.detach(|| work(control)).map_err(exception)
    }

    /// The pool lasts for one call, so a forked child never inherits one without its threads.
    pub fn run<T: Send>(self, py: Python, work: impl FnOnce(&Control) -> Result<T> + Send) -> PyResult<T> {
        let control = &self.control();
        let pool = self.pool()?;
        py.detach(|| {
            let (sender, receiver) = channel();
            pool.in_place_scope(move |scope| {
                scope.spawn(move |_| drop(sender.send(work(control))));
                loop {
                    match receiver.recv_timeout(SIGNAL_INTERVAL) {
                        Ok(result) => return result.map_err(exception),
                        // The worker panicked, and the end of the scope passes that on.
                        Err(RecvTimeoutError::Disconnected) => return Err(PyValueError::new_err("the solver failed")),
                        Err(RecvTimeoutError::Timeout) => {
                            Python::attach(|py| py.check_signals()).inspect_err(|_| control.cancel())?
                        }
                    }
                }
            })
        })
    }

    /// The same threads, with no time limit.
    pub fn untimed(self) -> Self {
        let Self(threads, _) = self;
        Self(threads, None)
    }

    fn control(self) -> Control {
        let Self(_, seconds) = self;
        // A limit that is too long to be held is none.
        match seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()) {
            Some(limit) => Control::new().with_time_limit(limit),
            None => Control::new(),
        }
    }

    fn pool(self) -> PyResult<rayon::ThreadPool> {
        let Self(threads, _) = self;
        // To rayon, 0 is all cores.
        let builder = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0));
        builder
            .build()
            .map_err(|error| PyValueError::new_err(format!("cannot start threads: {error}")))
    }
}

/// For [`Limits::run_sized`].
pub fn size_of_graph(graph: &Graph) -> usize {
    graph.vertex_count() + graph.edge_count()
}

thread_local! {
    /// Whether this thread is a pool by itself, so that a parallel step on it runs in place. Otherwise such a step
    /// would start rayon's global pool, and a forked child would wait for ever for threads that it has not got.
    static IS_LONE: bool = become_lone();
}

fn become_lone() -> bool {
    static ASKED: AtomicUsize = AtomicUsize::new(0);
    if ASKED.fetch_add(1, Relaxed) >= MOST_LONE_THREADS {
        return false;
    }
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .use_current_thread()
        .build();
    // The thread stays in the pool for life, so the pool is never shut down.
    pool.map(std::mem::forget).is_ok()
}
