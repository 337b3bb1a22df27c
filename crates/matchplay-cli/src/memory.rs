//! A clear end for a command that runs out of memory.
//!
//! The library's large allocations fail with an error. But the one that crosses a limit may be of any size, in any
//! crate, and Rust would then abort with a backtrace, and leave a temporary file behind.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use signal_hook::low_level::exit;

use crate::{staging, stdout};

/// The exit status for a lack of memory, while a command runs.
static STATUS: AtomicU8 = AtomicU8::new(NO_COMMAND);
const NO_COMMAND: u8 = 0;
/// How long the first thread that finds no memory has to end the process.
const TIME_TO_REFUSE: Duration = Duration::from_secs(1);

/// The system's allocator. While a command runs, a failure ends it with a message. At other times, as in a Python
/// program, a failure is left to the caller.
pub struct Allocator;

// SAFETY: each method passes its arguments, and the duties of its caller, on to `System`, and returns what that does
// or not at all. `checked` never unwinds.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        checked(unsafe { System.alloc(layout) }, layout.size())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        checked(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, bytes: usize) -> *mut u8 {
        // SAFETY: as above.
        checked(unsafe { System.realloc(block, layout, bytes) }, bytes)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn checked(block: *mut u8, bytes: usize) -> *mut u8 {
    if block.is_null() {
        refuse(bytes);
    }
    block
}

/// Ends the running command, if there is one. It needs no memory, and waits for no lock that this thread may hold.
#[cold]
fn refuse(bytes: usize) {
    static IS_REFUSING: AtomicBool = AtomicBool::new(false);
    let status = STATUS.load(Relaxed);
    if status == NO_COMMAND {
        return;
    }
    if IS_REFUSING.swap(true, Relaxed) {
        thread::sleep(TIME_TO_REFUSE);
    } else {
        staging::remove_if_idle();
        stdout::flush_if_idle();
        let _ = writeln!(io::stderr(), "error: not enough memory: {bytes} more bytes are needed");
    }
    exit(status.into());
}

/// Runs a whole command, which a lack of memory ends with `status`. It must be called before any thread is started.
pub fn guarding<T>(status: u8, command: impl FnOnce() -> T) -> T {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    fit_arenas_to_limit();
    STATUS.store(status, Relaxed);
    let result = command();
    STATUS.store(NO_COMMAND, Relaxed);
    result
}

/// glibc reserves 64 MiB of addresses for the heap of each thread. Under `ulimit -v` that takes from the data, and a
/// thread that is refused asks again at each allocation, which makes reading a hundred times slower. So threads share
/// their heaps where addresses are scarce.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
fn fit_arenas_to_limit() {
    use rustix::process::{Resource, getrlimit};

    /// With one heap for each so many bytes of the limit, they reserve at most an eighth of it.
    const BYTES_FOR_AN_ARENA: u64 = 512 << 20;
    if let Some(limit) = getrlimit(Resource::As).current {
        let arenas = (limit / BYTES_FOR_AN_ARENA).max(1);
        // SAFETY: this takes no pointer, and only sets a number that the allocator reads when a thread first calls it.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, arenas.try_into().unwrap_or(i32::MAX)) };
    }
}
