//! A saved answer, checked against its input.

use matchplay::ask::{Ruling, Saved, Verify};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::file::NamedFile;
use crate::sentence::{Result, Sentence};

#[derive(Deserialize, Tsify)]
pub struct CheckRequest {
    input: NamedFile,
    answer: NamedFile,
}

#[derive(Serialize, Tsify)]
pub struct CheckReply {
    /// One for each answer in the file.
    rulings: Vec<Checked>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Checked {
    is_accepted: bool,
    reason: Sentence,
}

impl CheckRequest {
    pub fn answer(self) -> Result<CheckReply> {
        let saved = Saved::read(self.answer.source()?)?;
        let rulings = Verify::new().check(self.input.source()?, &saved)?;
        let checked = |ruling: &Ruling| Checked {
            is_accepted: ruling.is_accepted(),
            reason: Sentence::from(&ruling.reason()),
        };
        Ok(CheckReply {
            rulings: rulings.iter().map(checked).collect(),
        })
    }
}
