//! Ends the process within a second of its time limit or of Ctrl-C, whatever it is doing.
//!
//! A solver looks at its [`Control`], and returns what it has found. A reader, a checker or a painter does not, and a
//! pipe may stall for ever. So a thread watches the run, and ends it if it does not end by itself. No output file is
//! then left half written, and the answers that are complete get printed.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use matchplay::{Control, Error};
// An ordinary exit would flush standard output, which may be what has stalled.
use signal_hook::low_level::exit;

use crate::messages::tell;
use crate::{progress, signals, staging, status, stdout};

/// A signal's handler may do little more than set a flag, so the watchdog looks at that flag this often.
const TICK: Duration = Duration::from_millis(10);
/// How long a stopped run has to end by itself. The rest of the second is for its two streams, and for the system to
/// take back its memory.
const GRACE: Duration = Duration::from_millis(600);
/// A solver that has run for minutes has much to lose, and may have much memory to free. Its grace is its running
/// time over this, where that is longer.
const RUNNING_TIME_OVER_GRACE: u32 = 100;
/// How long the watchdog itself waits for a stream.
const STREAM_PATIENCE: Duration = Duration::from_millis(100);
/// The watchdog's threads call little, and must be had under a tight limit on memory too.
const STACK_BYTES: usize = 128 << 10;

/// What the run has told the watchdog.
struct Run {
    control: Option<Control>,
    /// The start of the present call of [`patiently`].
    patient_since: Option<Instant>,
    /// It may be ended no sooner than this.
    spared_until: Option<Instant>,
    /// While it holds the terminal, how to give that back.
    release_terminal: Option<fn()>,
}

impl Run {
    const UNKNOWN: Self = Self {
        control: None,
        patient_since: None,
        spared_until: None,
        release_terminal: None,
    };

    fn stop(&self) -> Option<Error> {
        self.control.as_ref()?.check().err()
    }

    /// The grace that it would get if it were stopped now.
    fn grace(&self) -> Duration {
        let running_time = self.patient_since.map_or(Duration::ZERO, |since| since.elapsed());
        GRACE.max(running_time / RUNNING_TIME_OVER_GRACE)
    }

    fn spare_for(&mut self, grace: Duration) {
        self.spared_until = self.spared_until.max(Some(Instant::now() + grace));
    }
}

static RUN: Mutex<Run> = Mutex::new(Run::UNKNOWN);

fn run() -> MutexGuard<'static, Run> {
    RUN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn small_thread() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

/// Runs a whole command under the watchdog, and returns its exit status. If the watchdog can have no thread, signals
/// keep their usual effect.
pub fn watching(command: impl FnOnce() -> u8) -> u8 {
    *run() = Run::UNKNOWN;
    let status = thread::scope(|scope| {
        let (_running, ended) = channel();
        if small_thread().spawn_scoped(scope, move || watch(&ended)).is_ok() {
            signals::catch();
        }
        command()
    });
    // A signal may end a command before the next tick, by killing the reader of its pipe.
    if signals::is_terminating() {
        signals::terminate();
    }
    if signals::CTRL_C.swap(false, Relaxed) && status != status::STOPPED {
        tell("stopped", &Error::Cancelled.to_string());
        return status::STOPPED;
    }
    status
}

/// Holds the run to the time limit of `control`, and lets Ctrl-C cancel it.
pub fn enforce(control: &Control) {
    run().control = Some(control.clone());
}

/// Runs `work`, which looks at the control and has something to save. Ctrl-C then cancels it. At any other time, or
/// when pressed again, Ctrl-C ends the process at once.
pub fn patiently<T>(work: impl FnOnce() -> T) -> T {
    {
        let mut run = run();
        // The input may have ended only because a signal has killed its writer.
        heed_signals(&run);
        run.patient_since = Some(Instant::now());
    }
    let result = work();
    let mut run = run();
    if run.stop().is_some() {
        // It may have used up its grace, and what it has found is yet to be printed.
        run.spare_for(STREAM_PATIENCE);
    }
    run.patient_since = None;
    result
}

/// Renews the grace of a stopped run, which is still handing over what it has found.
pub fn postpone() {
    run().spare_for(GRACE);
}

/// Says how to give back the terminal, or that it is no longer held. Whoever holds it asks
/// [`signals::is_terminating`].
pub fn mind_terminal(release: Option<fn()>) {
    run().release_terminal = release;
}

/// Watches until the sender of `ended` is dropped.
fn watch(ended: &Receiver<()>) {
    let mut has_seen_stop = false;
    while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
        let mut run = run();
        heed_signals(&run);
        let Some(reason) = run.stop() else { continue };
        if !has_seen_stop {
            has_seen_stop = true;
            let grace = run.grace();
            run.spare_for(grace);
        }
        if run.spared_until < Some(Instant::now()) {
            end(&reason, &run);
        }
    }
}

fn heed_signals(run: &Run) {
    if signals::is_terminating() && run.release_terminal.is_none() {
        staging::abandon_all();
        signals::terminate();
    }
    if signals::CTRL_C.swap(false, Relaxed) {
        match &run.control {
            Some(control) if run.patient_since.is_some() && run.stop() != Some(Error::Cancelled) => control.cancel(),
            _ => end(&Error::Cancelled, run),
        }
    }
}

fn end(reason: &Error, run: &Run) -> ! {
    let mut message = reason.to_string();
    for path in staging::abandon_all() {
        message += &format!("; {} is not written", path.display());
    }
    if !stdout::close_if_empty() && !finishes_soon(stdout::close) {
        message += "; the output is cut short";
    }
    // Nobody may be reading the message either.
    let _ = small_thread().spawn(|| {
        thread::sleep(STREAM_PATIENCE);
        exit(status::STOPPED.into());
    });
    if let Some(release_terminal) = run.release_terminal {
        release_terminal();
    }
    progress::erase();
    tell("stopped", &message);
    exit(status::STOPPED.into())
}

/// Runs `write` on a thread of its own, since nobody may be reading its stream.
fn finishes_soon(write: fn()) -> bool {
    let (finish, finished) = channel();
    // If there is no thread to be had, the sender is dropped, and the wait fails at once.
    let _ = small_thread().spawn(move || {
        write();
        let _ = finish.send(());
    });
    finished.recv_timeout(STREAM_PATIENCE).is_ok()
}
