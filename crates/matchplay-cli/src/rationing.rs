//! A process whose memory or file size is rationed ends with an error, and not by a signal.

use std::sync::Arc;

use signal_hook::{consts, flag};

use crate::status;

/// If a handler cannot be set, the signal just keeps its usual effect.
pub fn turn_signals_into_errors() {
    // The large arrays are allocated fallibly. Where another allocation is the one that fails, the standard library
    // prints its size and aborts.
    let _ = flag::register_conditional_shutdown(consts::SIGABRT, status::BAD_INPUT.into(), Arc::new(true.into()));
    // With any handler, a write past `ulimit -f` fails as it would on a full disk.
    #[cfg(unix)]
    let _ = flag::register(consts::SIGXFSZ, Arc::default());
}
