//! The bytes of an input, from a file, a stream or memory, unpacked if they are gzip.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use flate2::bufread::GzDecoder;

use super::account::Account;
use super::text::Text;
use super::{foreign, workbook};
use crate::failure::{Failure, Result, bail};
use crate::message::Setting;
use crate::reading::Options;

/// The first two bytes of a gzip member, by RFC 1952.
const GZIP_SIGNATURE: &[u8] = &[0x1f, 0x8b];
/// The most that one gzip file may unpack to. The largest board, with spaces between its marks, fits.
const MOST_UNPACKED: usize = u32::MAX as usize;
/// The first buffer has this many bytes more than expected, so the end of a file shows without growing it.
const SPARE_ROOM: usize = 1 << 16;

/// What one thread reads of a file at a time: two huge pages.
#[cfg(unix)]
const BYTES_A_READ: usize = 1 << 22;

/// A whole input in memory, and its name.
#[derive(Clone)]
pub struct Source {
    name: String,
    content: Content,
}

#[derive(Clone)]
enum Content {
    Bytes(Vec<u8>),
    Cells(Vec<Vec<String>>),
}

impl Source {
    /// Reads a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let name = path.as_ref().display().to_string();
        let file = File::open(path).map_err(|error| Failure::unreadable(&name, error))?;
        let bytes = read_file(file).map_err(|error| Failure::unreadable(&name, error))?;
        Self::new(&name, bytes)
    }

    /// Reads a stream to its end, such as standard input.
    pub fn from_reader(name: &str, reader: impl Read) -> Result<Self> {
        let bytes = read_on(Vec::new(), reader, 0, usize::MAX).map_err(|error| Failure::unreadable(name, error))?;
        Self::new(name, bytes)
    }

    /// Takes bytes or text. The name appears in messages, and its extension helps to detect the format.
    pub fn new(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Self> {
        let mut bytes = bytes.into();
        if bytes.starts_with(GZIP_SIGNATURE) {
            bytes = unpack(&bytes).map_err(|failure| failure.in_file(name))?;
        }
        Ok(Self {
            name: name.to_owned(),
            content: Content::Bytes(bytes),
        })
    }

    /// Takes a table of results that is already in cells, such as a data frame, with its header first.
    ///
    /// Its columns are found by name, as a file's are. But a row named `Total` or `Mean` is a team, with a note, unless
    /// its numbers show it to be a sum.
    pub fn from_cells(name: &str, rows: Vec<Vec<String>>) -> Self {
        Self {
            name: name.to_owned(),
            content: Content::Cells(rows),
        }
    }

    /// The name for messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its cells, if it was made of those.
    pub(super) fn cells(&self) -> Option<&[Vec<String>]> {
        match &self.content {
            Content::Bytes(_) => None,
            Content::Cells(rows) => Some(rows),
        }
    }

    /// Its bytes; cells have none.
    pub(crate) fn bytes(&self) -> &[u8] {
        match &self.content {
            Content::Bytes(bytes) => bytes,
            Content::Cells(_) => &[],
        }
    }

    /// Its text, for a reader that has no options, and that checks each name against those it knows.
    pub(crate) fn into_text(self) -> Result<Text> {
        self.decode(&Options::new(), &mut Account::default())
    }

    /// The same in the encoding, or of the sheet, that `options` name.
    pub(crate) fn into_text_by(self, options: &Options) -> Result<Text> {
        self.decode(options, &mut Account::default())
    }

    /// Its text. That of a workbook is one sheet, with tabs between its cells.
    pub(super) fn decode(self, options: &Options, account: &mut Account) -> Result<Text> {
        let name = self.name.clone();
        self.text(options, account).map_err(|failure| failure.in_file(&name))
    }

    fn text(self, options: &Options, account: &mut Account) -> Result<Text> {
        let Content::Bytes(bytes) = self.content else {
            bail!("cells can only be read as results or as entries");
        };
        foreign::check_bytes(&bytes)?;
        if workbook::is_container(&bytes) {
            return workbook::read(self.name, &bytes, options, account);
        }
        if options.sheet.is_some() {
            bail!([Setting::Sheet, " is for workbooks, and this is none"]);
        }
        Text::decode(self.name, bytes, options.encoding.as_deref(), account)
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source")
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}

/// Members may follow each other. As for gzip itself, zeros after the last are the padding of a tape block.
fn unpack(mut packed: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    while packed.iter().any(|&byte| byte != 0) {
        bytes = match read_on(bytes, GzDecoder::new(&mut packed), 0, MOST_UNPACKED) {
            Ok(bytes) => bytes,
            Err(error) if matches!(error.kind(), io::ErrorKind::OutOfMemory | io::ErrorKind::FileTooLarge) => {
                bail!("cannot unpack the gzip data: {error}")
            }
            Err(error) => bail!("the gzip data is cut off or damaged ({error})"),
        };
    }
    Ok(bytes)
}

/// Copying a large file takes a good part of the time that parsing it does, so all threads share it where they can.
fn read_file(file: File) -> io::Result<Vec<u8>> {
    let size = file.metadata().map_or(0, |facts| facts.len());
    let size = usize::try_from(size).unwrap_or(usize::MAX);
    #[cfg(unix)]
    if size > BYTES_A_READ {
        use std::os::unix::fs::FileExt;

        use rayon::prelude::*;

        let mut bytes = matchplay_core::bulk::zeroed(size).map_err(|_| no_memory_for(size))?;
        let pieces = bytes.par_chunks_mut(BYTES_A_READ).enumerate();
        pieces.try_for_each(|(index, piece)| file.read_exact_at(piece, (index * BYTES_A_READ) as u64))?;
        return Ok(bytes);
    }
    read_on(Vec::new(), file, size, usize::MAX)
}

fn no_memory_for(bytes: usize) -> io::Error {
    io::Error::new(
        io::ErrorKind::OutOfMemory,
        format!("not enough memory for {bytes} bytes"),
    )
}

/// Reads to the end, after `bytes`. They grow by a quarter at a time, and a failure to grow them is an error.
fn read_on(mut bytes: Vec<u8>, mut reader: impl Read, expected: usize, most: usize) -> io::Result<Vec<u8>> {
    let mut step = expected.saturating_add(SPARE_ROOM);
    loop {
        if bytes.try_reserve_exact(step).is_err() {
            return Err(no_memory_for(bytes.len().saturating_add(step)));
        }
        let count = reader.by_ref().take(step as u64).read_to_end(&mut bytes)?;
        if bytes.len() > most {
            let cause = format!("it is more than the limit of {most} bytes");
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
        }
        if count < step {
            return Ok(bytes);
        }
        step = step.max(bytes.len() / 4);
    }
}
