//! What the page shows of an entry list, even while no draw can be made of it.

use matchplay::unstable::page;
use serde::Serialize;
use tsify::Tsify;

use crate::input::Input;
use crate::sentence::shown;

#[derive(Serialize, Tsify)]
pub struct EntriesReply {
    glance: Vec<String>,
    /// The columns in which two entrants share a value.
    columns: Vec<Heading>,
}

#[derive(Serialize, Tsify)]
struct Heading {
    /// The name to send back in a rule.
    key: String,
    name: String,
}

impl EntriesReply {
    /// What cannot be read is left out: the request for the draw gets the fault.
    pub fn of(input: &Input) -> Self {
        let heading = |name: &str| Heading {
            key: name.to_owned(),
            name: shown(name),
        };
        Self {
            glance: input.glance().unwrap_or_default(),
            columns: match input.entries() {
                Ok(entries) => page::grouping_columns(&entries).map(heading).collect(),
                Err(_) => Vec::new(),
            },
        }
    }
}
