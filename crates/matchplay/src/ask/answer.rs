//! What all questions and answers share.

use std::fmt::Debug;
use std::io::{self, BufWriter, Write};
use std::time::Duration;

use matchplay_core::Control;
use serde::{Deserialize, Serialize, Serializer};

use crate::failure::Result;
use crate::instance::{Spelt, loading_ahead};
use crate::message::{Message, Setting, Spelling};

/// The version of the JSON keys and of the certificates.
pub(super) const SCHEMA: u64 = 1;

/// Other crates cannot name this, so the traits that need it can gain methods in any release.
pub trait Sealed {}

/// Something to ask of an instance. This trait is sealed.
pub trait Question: Sealed + Clone + Debug + Send + Sync {
    /// What it is asked of.
    type Subject;
    /// What it gives.
    type Answer: Answer;

    /// Answers the question. If `control` ends the work, what is known by then is the answer, and is not
    /// [complete](Answer::is_complete); if nothing is, the failure is [`Stopped`](crate::FailureKind::Stopped).
    fn ask(&self, subject: &Self::Subject, control: &Control) -> Result<Self::Answer>;

    /// A note for the user if the answer is known to take long, with how long. It takes a fraction of a second.
    fn forecast(&self, _subject: &Self::Subject, _control: &Control) -> Option<Message> {
        None
    }
}

/// An answer, which owns what it needs to be saved and shown. This trait is sealed.
pub trait Answer: Sealed + Debug + Send + Sync {
    /// False if a time limit or a cancellation left verdicts unknown, samples undrawn or a search unfinished.
    fn is_complete(&self) -> bool {
        true
    }

    /// Writes the command's JSON object, and a line end. Long lists are written as they are produced.
    fn write_json(&self, style: &Style, out: &mut dyn Write) -> Result<()>;

    /// The same in full, as a string.
    fn to_json(&self) -> Result<String> {
        let mut json = Vec::new();
        self.write_json(&Style::new(), &mut json)?;
        Ok(String::from_utf8(json).map_err(io::Error::other)?)
    }
}

/// How to write an answer, as JSON or as text. The default is in full, without times.
#[derive(Clone, Debug, Default)]
pub struct Style {
    pub(crate) summary: bool,
    pub(crate) seconds: Option<Seconds>,
    pub(crate) spelling: Spelling,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Seconds {
    pub read: f64,
    pub solve: f64,
}

impl Style {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says whether to leave out the lists that grow with the input. A certificate stays whole.
    #[must_use]
    pub fn with_summary(self, summary: bool) -> Self {
        Self { summary, ..self }
    }

    /// Adds how long it took to read the input, and to answer.
    #[must_use]
    pub fn with_times(mut self, read: Duration, solve: Duration) -> Self {
        self.seconds = Some(Seconds {
            read: read.as_secs_f64(),
            solve: solve.as_secs_f64(),
        });
        self
    }

    /// Spells the settings that text points to as `spell` does for [`Message::spelt`](crate::Message::spelt).
    #[must_use]
    pub fn with_spelling(self, spell: impl Fn(Setting, Option<&str>) -> String + Send + Sync + 'static) -> Self {
        let spelling = Spelling::new(spell);
        Self { spelling, ..self }
    }

    /// A list that grows with the input, unless it is to be left out.
    pub(super) fn long<T>(&self, list: T) -> Option<T> {
        (!self.summary).then_some(list)
    }
}

/// The `kind` of a JSON answer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Kind {
    Geography,
    Hint,
    Review,
    Explain,
    Matching,
    Dmperm,
    Fix,
    Winners,
    Count,
    CountPart,
    Odds,
    Best,
    Draw,
    Pairings,
    Upsets,
    Verify,
}

impl Kind {
    /// Writes the keys that every answer has, around those of `body`.
    pub fn write(self, body: impl Serialize, style: &Style, out: &mut dyn Write) -> Result<()> {
        #[derive(Serialize)]
        struct Envelope<T> {
            schema: u64,
            kind: Kind,
            #[serde(flatten)]
            body: T,
            #[serde(skip_serializing_if = "Option::is_none")]
            seconds: Option<Seconds>,
        }
        let envelope = Envelope {
            schema: SCHEMA,
            kind: self,
            body,
            seconds: style.seconds,
        };
        // JSON comes a few bytes at a time, and a buffer of known type spares each of them a dynamic call.
        let mut buffer = BufWriter::new(out);
        serde_json::to_writer(&mut buffer, &envelope).map_err(io::Error::from)?;
        buffer.write_all(b"\n")?;
        buffer.into_inner().map_err(io::IntoInnerError::into_error)?;
        Ok(())
    }
}

/// A JSON list that is produced as it is written, so that it never stands in memory.
pub(super) struct Lazy<I>(std::cell::Cell<Option<I>>);

/// The list can be written only once.
pub(super) fn lazy<I: Iterator<Item: Serialize>>(items: I) -> Lazy<I> {
    Lazy(Some(items).into())
}

/// The same for a list of edges, by the names of their ends.
pub(super) fn lazy_edges<T: Spelt + Serialize>(edges: impl Iterator<Item = [T; 2]>) -> impl Serialize {
    lazy(loading_ahead(edges))
}

impl<I: Iterator<Item: Serialize>> Serialize for Lazy<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.take() {
            Some(items) => serializer.collect_seq(items),
            None => Err(serde::ser::Error::custom("a lazy list is written twice")),
        }
    }
}
