//! Output files, written whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::Result;
use crate::messages::while_writing;
use crate::staging::Pending;

/// Large enough that system calls cost little beside the copying.
pub const BUFFER_BYTES: usize = 1 << 16;

/// A path that could be written when it was checked.
#[derive(Debug)]
pub struct Destination {
    /// As the user gave it.
    path: PathBuf,
    /// The file that it stands for, past any links. A stream, device or pipe has none, and is written directly.
    file: Option<PathBuf>,
    pending: Pending,
}

impl Destination {
    /// Checks that `path` can be written, and leaves nothing behind.
    pub(crate) fn new(path: &Path) -> Result<Self> {
        let pending = Pending::new(path);
        let check = || {
            if own_stream(path)?.is_some() {
                return Ok(None);
            }
            let file = locate(path)?;
            if let Some(file) = &file {
                pending.stage(file)?;
                pending.discard()?;
            }
            Ok(file)
        };
        let file = check().map_err(|error: io::Error| while_writing(&path.display().to_string(), error.into()))?;
        let path = path.to_owned();
        Ok(Self { path, file, pending })
    }

    pub(crate) fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// Writes the file. A failure leaves an existing one as it was.
    pub fn write(self, content: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let fill = |file: &File| -> Result<()> {
            let mut out = BufWriter::with_capacity(BUFFER_BYTES, file);
            content(&mut out)?;
            Ok(out.flush()?)
        };
        let write = || {
            if let Some(stream) = own_stream(&self.path)? {
                return fill(&stream);
            }
            let Some(file) = &self.file else {
                return fill(&File::options().write(true).open(&self.path)?);
            };
            let staged = self.pending.stage(file)?;
            fill(&staged)?;
            Ok(self.pending.commit(&staged)?)
        };
        write().map_err(|failure| while_writing(&self.path.display().to_string(), failure))
    }
}

/// The program's own stream, if `path` names one. Where that is redirected to a log, to open the path would write over
/// the log, or replace it.
#[cfg(unix)]
fn own_stream(path: &Path) -> io::Result<Option<File>> {
    use std::os::fd::AsFd;

    let stream = match path.to_str() {
        Some("/dev/stdout" | "/dev/fd/1") => io::stdout().as_fd().try_clone_to_owned()?,
        Some("/dev/stderr" | "/dev/fd/2") => io::stderr().as_fd().try_clone_to_owned()?,
        _ => return Ok(None),
    };
    Ok(Some(stream.into()))
}

#[cfg(not(unix))]
fn own_stream(_: &Path) -> io::Result<Option<File>> {
    Ok(None)
}

fn locate(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        Ok(facts) if facts.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(facts) if !facts.is_file() => Ok(None),
        Ok(_) => {
            // A rename would replace even a file that the user has protected.
            File::options().append(true).open(path)?;
            path.canonicalize().map(Some)
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let path = std::path::absolute(path)?;
            let (folder, name) = path.parent().zip(path.file_name()).ok_or(error)?;
            Ok(Some(folder.canonicalize()?.join(name)))
        }
        Err(error) => Err(error),
    }
}
