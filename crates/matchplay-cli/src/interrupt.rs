//! Ctrl-C. It asks a running solver to stop, so that what is known still gets printed. At any other time, or when
//! pressed again, it ends the process, though never in the middle of writing a file.

use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use matchplay::Control;

use crate::status;

static RUNNING: Mutex<Option<Control>> = Mutex::new(None);

fn running() -> MutexGuard<'static, Option<Control>> {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // Without a handler, Ctrl-C just ends the process.
        let _ = ctrlc::set_handler(|| {
            let mut running = running();
            match running.take() {
                Some(control) => control.cancel(),
                None => {
                    crate::tell("stopped", "interrupted");
                    std::process::exit(status::STOPPED.into())
                }
            }
        });
    });
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Lets Ctrl-C end the process with our own exit status.
pub fn listen() {
    drop(running());
}

/// Runs `work`, during which Ctrl-C cancels `control`.
pub fn cancelling<T>(control: &Control, work: impl FnOnce() -> T) -> T {
    *running() = Some(control.clone());
    let result = work();
    *running() = None;
    result
}

/// Runs `work`, until the end of which Ctrl-C waits.
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    let _held = running();
    work()
}
