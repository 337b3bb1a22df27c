//! Signals. If a handler cannot be set, its signal keeps its usual effect.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

use signal_hook::{consts, flag};

/// Set by each Ctrl-C, once that is caught.
pub static CTRL_C: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn catch_ctrl_c() {
    let _ = flag::register(consts::SIGINT, Arc::clone(&CTRL_C));
}

/// Makes a write past `ulimit -f` fail as it would on a full disk. Any handler has that effect.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = flag::register(consts::SIGXFSZ, Arc::default());
}

/// A flag that any other signal to end the process sets, in place of ending it. The terminal can then be given back.
pub fn catch_termination() -> std::io::Result<Arc<AtomicBool>> {
    let ended = Arc::new(AtomicBool::new(false));
    for &signal in consts::TERM_SIGNALS.iter().filter(|&&signal| signal != consts::SIGINT) {
        flag::register(signal, Arc::clone(&ended))?;
    }
    Ok(ended)
}
