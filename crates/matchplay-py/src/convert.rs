//! Arguments on their way in, and messages on their way out.

use std::path::PathBuf;

use matchplay::read::{Reading, Source};
use matchplay::{Failure, FailureKind, Message, Setting, printable};
use matchplay_cli::Files;
use numpy::PyArray1;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use serde::de::DeserializeOwned;

pyo3::import_exception!(matchplay._errors, InputError);
pyo3::import_exception!(matchplay._errors, TimeLimitError);

pub type Result<T, E = Failure> = std::result::Result<T, E>;
pub type Numbers<'py> = Bound<'py, PyArray1<i64>>;

/// A file: its name and content, its path, or a table in cells.
#[derive(FromPyObject)]
pub enum File {
    Memory(String, PyBackedBytes),
    Path(PathBuf),
    Cells { cells: Vec<Vec<String>> },
}

impl File {
    pub fn open(self) -> Result<Source> {
        match self {
            Self::Memory(name, bytes) => Source::new(&name, &*bytes),
            Self::Path(path) => Files::default().open(&path),
            Self::Cells { cells } => Ok(Source::from_cells("table", cells)),
        }
    }
}

/// Keywords, which come as a JSON object.
pub fn keywords<T: DeserializeOwned>(json: &str) -> Result<T> {
    // By way of a value, so that the error names no line of a text that the user never saw.
    serde_json::from_str(json)
        .and_then(serde_json::from_value)
        .map_err(|error| Failure::new(format!("bad option: {error}")))
}

/// Warns of each note.
pub fn pass_on(py: Python, messages: &[Message]) -> PyResult<()> {
    py.import("matchplay._errors")?
        .call_method1("pass_on", (notes(messages),))?;
    Ok(())
}

/// How the package spells a setting.
pub fn as_keyword(setting: Setting, value: Option<&str>) -> String {
    let name = setting.name();
    match (setting, value) {
        (Setting::Json, _) => "json.dump".into(),
        (Setting::Upsets, _) => "knockout.upsets".into(),
        (Setting::KeepZeros | Setting::Exact | Setting::Certificate | Setting::Bipartite | Setting::Adjacency, _) => {
            format!("{name}=True")
        }
        (Setting::Columns, Some(positions)) => format!("{name}=[{positions}]"),
        (_, Some(number)) if number.parse::<u64>().is_ok() => format!("{name}={number}"),
        (_, Some(word)) => format!("{name}=\"{word}\""),
        (_, None) => format!("`{name}`"),
    }
}

pub fn spelt(message: &Message) -> String {
    printable(&message.spelt(as_keyword)).into_owned()
}

/// How a file was read, in a line.
pub fn described(reading: Option<&Reading>) -> Option<String> {
    reading.map(|reading| printable(&reading.to_string()).into_owned())
}

pub fn notes(notes: &[Message]) -> Vec<String> {
    notes.iter().map(spelt).collect()
}

pub fn exception(failure: impl Into<Failure>) -> PyErr {
    let failure = failure.into();
    let message = spelt(&failure.message());
    match failure.kind() {
        FailureKind::Io(kind) => std::io::Error::new(kind, message).into(),
        FailureKind::Stopped => TimeLimitError::new_err(message),
        FailureKind::OutOfMemory => PyMemoryError::new_err(message),
        _ => InputError::new_err(message),
    }
}
