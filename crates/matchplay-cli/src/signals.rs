//! Signals. If a handler cannot be set, its signal keeps its usual effect.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

use signal_hook::{consts, flag, low_level};

/// Set by each Ctrl-C.
pub static CTRL_C: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// Set by the signal with which `kill`, `timeout` and batch systems end a job.
pub static TERMINATION: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on those two signals only set their flags.
pub fn catch() {
    let _ = flag::register(consts::SIGINT, Arc::clone(&CTRL_C));
    let _ = flag::register(consts::SIGTERM, Arc::clone(&TERMINATION));
}

/// Ends the process as the signal of [`TERMINATION`] would have.
pub fn terminate() -> ! {
    let _ = low_level::emulate_default_handler(consts::SIGTERM);
    std::process::abort()
}

/// Makes a write past `ulimit -f` fail as it would on a full disk. Any handler has that effect.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = flag::register(consts::SIGXFSZ, Arc::default());
}
