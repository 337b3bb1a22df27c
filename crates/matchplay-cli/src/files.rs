//! Files that a flag asks for.

use std::io::{self, Write};
use std::path::Path;

use matchplay_io::output::Destination;
use matchplay_io::{Result, bail};

use crate::{interrupt, note};

/// A file to write if its flag was given. It is checked before the solve starts, and written once.
pub struct OutputFile {
    destination: Option<Destination>,
    written: bool,
}

impl OutputFile {
    pub fn new(path: Option<&Path>) -> Result<Self> {
        Ok(Self { destination: path.map(Destination::new).transpose()?, written: false })
    }

    pub fn write(&mut self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let Some(destination) = &self.destination else { return Ok(()) };
        if std::mem::replace(&mut self.written, true) {
            bail!("there is more than one instance, and {} holds only the first", destination.path().display());
        }
        interrupt::deferred(|| destination.write(content))
    }

    /// Tells the user why the file is not written.
    pub fn skip(&self, why: &str) {
        self.destination
            .iter()
            .for_each(|destination| note(&format!("{} is not written: {why}", destination.path().display())));
    }
}
