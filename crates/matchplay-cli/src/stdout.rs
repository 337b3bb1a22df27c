//! Standard output, behind one buffer. It is shared so that the watchdog can print the answers that wait in it.

use std::io::{self, BufWriter, Stdout, Write};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use crate::destination::BUFFER_BYTES;

static BUFFER: OnceLock<Mutex<BufWriter<Stdout>>> = OnceLock::new();

/// Hold this for a whole answer, so that the output ends between two answers wherever it can.
pub fn lock() -> MutexGuard<'static, BufWriter<Stdout>> {
    let buffer = BUFFER.get_or_init(|| Mutex::new(BufWriter::with_capacity(BUFFER_BYTES, io::stdout())));
    buffer.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Waits for the end of the present answer, prints all, and lets no other begin. The process is about to end.
pub fn close() {
    let mut out = lock();
    let _ = out.flush();
    std::mem::forget(out);
}

/// Prints the answers that wait, unless another is being written. It needs no memory.
pub fn flush_if_idle() {
    if let Some(Ok(mut out)) = BUFFER.get().map(Mutex::try_lock) {
        let _ = out.flush();
    }
}
