//! Files on their way in and out.

use matchplay::ask::Answer;
use matchplay::league::Results;
use matchplay::read::{self, Source};
use matchplay::show::{Canvas, Picture, Show};
use matchplay::unstable::page;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::sentence::{Fault, Result, shown};
use crate::settings::Settings;

/// A glance takes in so many lines, and so many characters of each.
const GLANCED_LINES: usize = 6;
const GLANCED_CHARACTERS: usize = 400;

#[derive(Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct NamedFile {
    pub name: String,
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    pub bytes: Vec<u8>,
}

/// A file, and what its user says about it.
#[derive(Clone, PartialEq, Deserialize, Tsify)]
pub struct Input {
    pub file: NamedFile,
    pub settings: Settings,
}

/// What a user needs to see of a file to name its columns.
#[derive(Serialize, Tsify)]
pub struct Glance {
    lines: Vec<String>,
}

/// The files that all sorts of answers download as.
#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Export {
    Table,
    /// The command's JSON, with the certificate if the answer has one.
    Json,
}

impl NamedFile {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            name: name.into(),
            bytes: bytes.into(),
        }
    }

    /// An answer under this name, to which the ending is added.
    pub fn of_answer(stem: &str, answer: &dyn Show, export: Export) -> Result<Self> {
        match export {
            Export::Json => Ok(Self::new(format!("{stem}.json"), Answer::to_json(answer)?)),
            Export::Table => match answer.to_csv()? {
                Some(table) => Ok(Self::new(format!("{stem}.csv"), table)),
                None => Err(Fault::new("this answer has no table")),
            },
        }
    }

    /// The same for a picture, as SVG.
    pub fn of_picture(stem: &str, picture: &Picture) -> Result<Self> {
        Ok(Self::new(format!("{stem}.svg"), picture.render(&Canvas::svg())?))
    }

    pub fn source(&self) -> Result<Source> {
        Ok(Source::new(&self.name, self.bytes.as_slice())?)
    }
}

impl Input {
    pub fn results(&self) -> Result<Results> {
        Ok(read::results(self.file.source()?, &self.settings.options()?)?)
    }

    pub fn glance(&self) -> Result<Glance> {
        let text = page::text_of(self.file.source()?, &self.settings.options()?)?;
        let start = |line: &str| String::from_iter(line.chars().take(GLANCED_CHARACTERS));
        let lines = text.lines().take(GLANCED_LINES).map(start);
        Ok(Glance {
            lines: lines.map(|line| shown(line.replace('\t', "  |  "))).collect(),
        })
    }
}
