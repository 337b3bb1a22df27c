//! Files on their way in and out.

use matchplay::read::Source;
use matchplay::show::{Picture, Show};
use matchplay::unstable::page;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::sentence::{Fault, Result};

#[derive(Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct NamedFile {
    pub name: String,
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    pub bytes: Vec<u8>,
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
            Export::Json => Ok(Self::new(format!("{stem}.json"), answer.to_json()?)),
            Export::Table => match answer.to_csv()? {
                Some(table) => Ok(Self::new(format!("{stem}.csv"), table)),
                None => Err(Fault::new("this answer has no table")),
            },
        }
    }

    /// The same for a bracket, as SVG.
    pub fn of_bracket(stem: &str, picture: &Picture) -> Result<Self> {
        Ok(Self::new(format!("{stem}.svg"), picture.render(&page::sheet_canvas())?))
    }

    pub fn source(&self) -> Result<Source> {
        Ok(Source::new(&self.name, self.bytes.as_slice())?)
    }
}
