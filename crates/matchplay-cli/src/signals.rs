//! Signals. If a handler cannot be set, its signal keeps its usual effect.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use signal_hook::{consts, flag, low_level};

/// Set by each Ctrl-C.
pub static CTRL_C: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// The signal that has asked for the end of the process, as those of `kill`, `timeout` and batch systems do.
static TERMINATION: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
const NO_SIGNAL: usize = 0;

/// From now on those signals only leave word that they came.
pub fn catch() {
    for &signal in consts::TERM_SIGNALS {
        let _ = match signal {
            consts::SIGINT => flag::register(signal, Arc::clone(&CTRL_C)),
            _ => flag::register_usize(signal, Arc::clone(&TERMINATION), signal as usize),
        };
    }
}

pub fn is_terminating() -> bool {
    TERMINATION.load(Relaxed) != NO_SIGNAL
}

/// For a command that has seen to the signal itself.
pub fn forget_termination() {
    TERMINATION.store(NO_SIGNAL, Relaxed);
}

/// Ends the process as that signal would have.
pub fn terminate() -> ! {
    let _ = low_level::emulate_default_handler(TERMINATION.load(Relaxed) as c_int);
    std::process::abort()
}

/// Makes a write past `ulimit -f` fail as it would on a full disk. Any handler has that effect.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = flag::register(consts::SIGXFSZ, Arc::default());
}
