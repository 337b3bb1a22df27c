//! The files that a run has yet to write, and their temporary copies. They are listed, so that a run that is ended early
//! can name the first and remove the second.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use atomic_write_file::AtomicWriteFile;

struct Entry {
    /// As the user gave it.
    path: PathBuf,
    /// To drop this removes the temporary file.
    temporary: Option<AtomicWriteFile>,
}

/// A temporary file is made, renamed and removed only under this lock.
static ENTRIES: Mutex<BTreeMap<u64, Entry>> = Mutex::new(BTreeMap::new());
static NEXT_KEY: AtomicU64 = AtomicU64::new(0);

fn entries() -> MutexGuard<'static, BTreeMap<u64, Entry>> {
    ENTRIES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A file that is to be written. To drop this throws away what has not been committed.
#[derive(Debug)]
pub struct Pending {
    key: u64,
}

impl Pending {
    pub fn new(path: &Path) -> Self {
        let key = NEXT_KEY.fetch_add(1, Relaxed);
        let entry = Entry {
            path: path.to_owned(),
            temporary: None,
        };
        entries().insert(key, entry);
        Self { key }
    }

    /// A temporary file, whose content is to replace that of `target`.
    pub fn stage(&self, target: &Path) -> io::Result<File> {
        self.with_temporary(|temporary| temporary.insert(AtomicWriteFile::open(target)?).as_file().try_clone())
    }

    pub fn discard(&self) -> io::Result<()> {
        self.with_temporary(|temporary| temporary.take().map_or(Ok(()), AtomicWriteFile::discard))
    }

    /// Puts `staged`, the result of [`stage`](Self::stage), in the place of its target.
    pub fn commit(self, staged: &File) -> io::Result<()> {
        // The commit would wait for the disk too, but under the lock.
        staged.sync_all()?;
        let mut entries = entries();
        let temporary = entries.remove(&self.key).and_then(|entry| entry.temporary);
        temporary.expect("the file has been staged").commit()
    }

    fn with_temporary<T>(&self, change: impl FnOnce(&mut Option<AtomicWriteFile>) -> T) -> T {
        let mut entries = entries();
        change(&mut entries.get_mut(&self.key).expect("a pending file is listed").temporary)
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        entries().remove(&self.key);
    }
}

/// The paths that are not written yet, in the order in which they were claimed.
pub fn unwritten() -> Vec<PathBuf> {
    entries().values().map(|entry| entry.path.clone()).collect()
}

/// Removes the temporary files, returns the paths that are not written, and lets no file be staged or committed. The
/// process is about to end.
pub fn abandon_all() -> Vec<PathBuf> {
    let mut entries = entries();
    let abandoned = std::mem::take(&mut *entries);
    let paths = abandoned.into_values().map(|entry| entry.path).collect();
    std::mem::forget(entries);
    paths
}

/// Removes the temporary files, unless one is just being made or renamed. It needs no memory.
pub fn remove_if_idle() {
    if let Ok(mut entries) = ENTRIES.try_lock() {
        entries.clear();
        std::mem::forget(entries);
    }
}
