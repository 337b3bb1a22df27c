//! Files that are being written under a temporary name. They are listed, so that the watchdog can remove them.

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
    temporary: AtomicWriteFile,
}

/// A temporary file is made, renamed and removed only under this lock.
static ENTRIES: Mutex<BTreeMap<u64, Entry>> = Mutex::new(BTreeMap::new());
static NEXT_KEY: AtomicU64 = AtomicU64::new(0);

fn entries() -> MutexGuard<'static, BTreeMap<u64, Entry>> {
    ENTRIES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The new content of a file. It is thrown away unless it is committed.
pub struct Staged {
    key: u64,
    file: File,
}

impl Staged {
    /// Begins to replace `target`, which the user calls `path`.
    pub fn begin(path: &Path, target: &Path) -> io::Result<Self> {
        let mut entries = entries();
        let temporary = AtomicWriteFile::open(target)?;
        let file = temporary.as_file().try_clone()?;
        let key = NEXT_KEY.fetch_add(1, Relaxed);
        let path = path.to_owned();
        entries.insert(key, Entry { path, temporary });
        Ok(Self { key, file })
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    pub fn commit(self) -> io::Result<()> {
        // The commit would wait for the disk too, but under the lock.
        self.file.sync_all()?;
        let mut entries = entries();
        let entry = entries.remove(&self.key).expect("a staged file is listed");
        entry.temporary.commit()
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        entries().remove(&self.key);
    }
}

/// Removes the temporary files, returns the paths that they were for, and lets no other begin or be committed. The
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
