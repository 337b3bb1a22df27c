//! Standard output, behind one buffer. It is shared so that the watchdog can print the answers that wait in it.

use std::io::{self, BufWriter, Stdout, Write};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use crate::destination::BUFFER_BYTES;

static BUFFER: OnceLock<Mutex<BufWriter<Stdout>>> = OnceLock::new();

fn buffer() -> &'static Mutex<BufWriter<Stdout>> {
    BUFFER.get_or_init(|| Mutex::new(BufWriter::with_capacity(BUFFER_BYTES, io::stdout())))
}

/// Hold this for a whole answer, so that the output ends between two answers wherever it can.
pub fn lock() -> MutexGuard<'static, BufWriter<Stdout>> {
    buffer().lock().unwrap_or_else(PoisonError::into_inner)
}

/// Waits for the end of the present answer, prints all, and lets no other begin. The process is about to end.
pub fn close() {
    let mut out = lock();
    let _ = out.flush();
    std::mem::forget(out);
}

/// Does that if it takes no waiting, since there is nothing to print.
pub fn close_if_empty() -> bool {
    let idle = buffer().try_lock().ok().filter(|out| out.buffer().is_empty());
    idle.map(std::mem::forget).is_some()
}

/// Prints the answers that wait, unless another is being written. It needs no memory.
pub fn flush_if_idle() {
    if let Some(Ok(mut out)) = BUFFER.get().map(Mutex::try_lock) {
        let _ = out.flush();
    }
}

/// For a writer that reads between its answers. It takes the [`lock`] when an answer begins, and `flush` says that the
/// answer has ended. What is written stays in the buffer.
#[derive(Default)]
pub struct Answers(Option<MutexGuard<'static, BufWriter<Stdout>>>);

impl Write for Answers {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.get_or_insert_with(lock).write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.get_or_insert_with(lock).write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0 = None;
        Ok(())
    }
}
