//! Messages and failures. A setting that one mentions stays data, and the page shows it as a link to its field.

use std::fmt::Display;

use matchplay::unstable::page::{self, Piece};
use matchplay::{Failure, FailureKind, Message, Setting, printable};
use serde::Serialize;
use tsify::Tsify;

pub type Result<T> = std::result::Result<T, Fault>;

#[derive(Clone, Serialize, Tsify)]
pub struct Sentence(Vec<Phrase>);

#[derive(Clone, Serialize, Tsify)]
#[serde(untagged)]
enum Phrase {
    Words(String),
    Mention {
        setting: &'static str,
        /// What the sentence suggests for it.
        value: Option<String>,
    },
}

/// Why a request has no reply.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Fault {
    pub sentence: Sentence,
    /// Whether the cause is the Stop button.
    is_stop: bool,
}

/// Users' text, without the characters that would reorder or hide what stands around it.
pub fn shown(text: impl Display) -> String {
    printable(&text.to_string()).into_owned()
}

pub fn sentences(messages: &[Message]) -> Vec<Sentence> {
    messages.iter().map(Sentence::from).collect()
}

impl From<&Message> for Sentence {
    fn from(message: &Message) -> Self {
        let phrase = |piece: &Piece| match piece {
            Piece::Text(text) => Phrase::Words(shown(text)),
            Piece::Mention { setting, value } => Phrase::Mention {
                setting: setting.name(),
                value: value.as_ref().map(shown),
            },
        };
        Self(page::pieces(message).iter().map(phrase).collect())
    }
}

impl Fault {
    pub fn new(reason: impl Into<Message>) -> Self {
        Failure::new(reason).into()
    }

    /// Says which setting is at fault.
    pub fn of_setting(mut self, setting: Setting) -> Self {
        let mention = Phrase::Mention {
            setting: setting.name(),
            value: None,
        };
        self.sentence.0.splice(0..0, [mention, Phrase::Words(": ".into())]);
        self
    }
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        Self {
            sentence: Sentence::from(&failure.message()),
            is_stop: failure.kind() == FailureKind::Stopped,
        }
    }
}

impl From<matchplay::Error> for Fault {
    fn from(error: matchplay::Error) -> Self {
        Failure::from(error).into()
    }
}
