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

use crate::messages::tell;
use crate::{progress, signals, staging, status, stdout};

/// A signal's handler may do little more than set a flag, so the watchdog looks at that flag this often.
const TICK: Duration = Duration::from_millis(10);
/// How long a stopped run has to end by itself. The rest of the second is for the system to take back its memory.
const GRACE: Duration = Duration::from_millis(600);
/// A solver that has run for minutes has much to lose, and may have much memory to free. Its grace is its running
/// time over this, where that is longer.
const RUNNING_TIME_OVER_GRACE: u32 = 100;
/// What each call of [`postpone`] grants.
const POSTPONEMENT: Duration = Duration::from_millis(200);
/// How long the watchdog itself waits for a stream.
const STREAM_PATIENCE: Duration = Duration::from_millis(100);
/// The watchdog's threads call little, and must be had under a tight limit on memory too.
const STACK_BYTES: usize = 128 << 10;

/// What the run has told the watchdog.
struct Run {
    control: Option<Control>,
    /// The start of the present call of [`patiently`].
    patient_since: Option<Instant>,
    postponed_until: Option<Instant>,
}

impl Run {
    const UNKNOWN: Self = Self {
        control: None,
        patient_since: None,
        postponed_until: None,
    };

    /// Whether the run has had its time to end, if it was stopped at `stopped`.
    fn is_overdue(&self, stopped: Instant) -> bool {
        let running_time = self.patient_since.map_or(Duration::ZERO, |since| stopped - since);
        let grace = GRACE.max(running_time / RUNNING_TIME_OVER_GRACE);
        let is_postponed = self.postponed_until.is_some_and(|until| Instant::now() < until);
        stopped.elapsed() >= grace && !is_postponed
    }
}

static RUN: Mutex<Run> = Mutex::new(Run::UNKNOWN);

fn run() -> MutexGuard<'static, Run> {
    RUN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn small_thread() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

/// Runs a whole command under the watchdog. If that can have no thread, Ctrl-C keeps its usual effect.
pub fn watching<T>(command: impl FnOnce() -> T) -> T {
    *run() = Run::UNKNOWN;
    thread::scope(|scope| {
        let (_running, ended) = channel();
        if small_thread().spawn_scoped(scope, move || watch(&ended)).is_ok() {
            signals::catch_ctrl_c();
        }
        command()
    })
}

/// Holds the run to the time limit of `control`, and lets Ctrl-C cancel it.
pub fn enforce(control: &Control) {
    run().control = Some(control.clone());
}

/// Runs `work`, which looks at the control and has something to save. Ctrl-C then cancels it. At any other time, or
/// when pressed again, Ctrl-C ends the process at once.
pub fn patiently<T>(work: impl FnOnce() -> T) -> T {
    run().patient_since = Some(Instant::now());
    let result = work();
    run().patient_since = None;
    result
}

/// Says that a stopped run is still handing over what it has found.
pub fn postpone() {
    run().postponed_until = Some(Instant::now() + POSTPONEMENT);
}

/// Watches until the sender of `ended` is dropped.
fn watch(ended: &Receiver<()>) {
    let mut first_seen_stopped = None;
    while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
        if let Some(reason) = reason_to_end(&mut first_seen_stopped) {
            end(&reason);
        }
    }
}

/// Passes on Ctrl-C, and says why the process must end now, if it must.
fn reason_to_end(first_seen_stopped: &mut Option<Instant>) -> Option<Error> {
    let run = run();
    if signals::CTRL_C.swap(false, Relaxed) {
        match &run.control {
            Some(control) if run.patient_since.is_some() && control.check().is_ok() => control.cancel(),
            _ => return Some(Error::Cancelled),
        }
    }
    let reason = run.control.as_ref()?.check().err()?;
    let stopped = *first_seen_stopped.get_or_insert_with(Instant::now);
    run.is_overdue(stopped).then_some(reason)
}

fn end(reason: &Error) -> ! {
    let mut message = reason.to_string();
    for path in staging::abandon_all() {
        message += &format!("; {} is not written", path.display());
    }
    if !finishes_soon(stdout::close) {
        message += "; the output is cut short";
    }
    finishes_soon(move || {
        progress::erase();
        tell("stopped", &message);
    });
    // An ordinary exit would flush standard output, which may be what has stalled.
    signal_hook::low_level::exit(status::STOPPED.into())
}

/// Runs `write` on a thread of its own, since nobody may be reading its stream.
fn finishes_soon(write: impl FnOnce() + Send + 'static) -> bool {
    let (finish, finished) = channel();
    // If there is no thread to be had, the sender is dropped, and the wait fails at once.
    let _ = small_thread().spawn(move || {
        write();
        let _ = finish.send(());
    });
    finished.recv_timeout(STREAM_PATIENCE).is_ok()
}
