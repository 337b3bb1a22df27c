//! A file, and what its user says about it.

use matchplay::Instance;
use matchplay::league::{Entries, Results};
use matchplay::read;
use matchplay::unstable::page;
use serde::Deserialize;
use tsify::Tsify;

use crate::file::NamedFile;
use crate::sentence::{Result, shown};
use crate::settings::Settings;

/// A glance takes in so many lines, and so many characters of each.
const GLANCED_LINES: usize = 6;
const GLANCED_CHARACTERS: usize = 400;

#[derive(Clone, PartialEq, Deserialize, Tsify)]
pub struct Input {
    pub file: NamedFile,
    pub settings: Settings,
}

impl Input {
    pub fn instance(&self) -> Result<Instance> {
        Ok(read::instance(self.file.source()?, &self.settings.options()?)?)
    }

    pub fn results(&self) -> Result<Results> {
        Ok(read::results(self.file.source()?, &self.settings.options()?)?)
    }

    pub fn entries(&self) -> Result<Entries> {
        Ok(read::entries(self.file.source()?, &self.settings.options()?)?)
    }

    /// The top of the file as its reader sees it, which is what a user needs to name its columns.
    pub fn glance(&self) -> Result<Vec<String>> {
        let text = page::text_of(self.file.source()?, &self.settings.options()?)?;
        let start = |line: &str| String::from_iter(line.chars().take(GLANCED_CHARACTERS));
        let lines = text.lines().take(GLANCED_LINES).map(start);
        Ok(lines.map(|line| shown(line.replace('\t', "  |  "))).collect())
    }
}
