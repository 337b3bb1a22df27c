//! The long lists of a saved answer. They stay text until they are checked, and are then read an item at a time.

use std::fmt;
use std::marker::PhantomData;

use matchplay_core::proof::Rejection;
use serde::Deserialize;
use serde::de::{Deserializer, Error, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::claim::not_for_this_input;
use crate::instance::Words;

/// What should be a JSON array of items of type `T`.
#[derive(Deserialize)]
#[serde(transparent, bound = "")]
pub(super) struct List<'a, T> {
    #[serde(borrow)]
    json: &'a RawValue,
    #[serde(skip)]
    items: PhantomData<fn() -> T>,
}

impl<'a, T: Deserialize<'a>> List<'a, T> {
    /// The same as [`each`](Self::each), but `prepare` sees the items first, a few at a time.
    pub fn each_after(
        &self,
        prepare: impl Fn(&[T]),
        mut check: impl FnMut(T) -> Result<(), Rejection>,
    ) -> Result<(), Rejection> {
        let mut check_all = |few: &mut Vec<T>| {
            prepare(few);
            few.drain(..).try_for_each(&mut check)
        };
        let mut few = Vec::new();
        self.each(|item| {
            few.push(item);
            if few.len() < Words::AT_ONCE {
                Ok(())
            } else {
                check_all(&mut few)
            }
        })?;
        check_all(&mut few)
    }

    /// Calls `check` with each item, until it rejects one.
    pub fn each(&self, check: impl FnMut(T) -> Result<(), Rejection>) -> Result<(), Rejection> {
        let mut rejection = None;
        let visitor = Items {
            check,
            rejection: &mut rejection,
            items: self.items,
        };
        let outcome = serde_json::Deserializer::from_str(self.json.get()).deserialize_seq(visitor);
        outcome.map_err(|error| rejection.unwrap_or_else(|| not_for_this_input(without_position(&error))))
    }
}

/// The parser counts from the start of the list, so its position would mislead.
fn without_position(error: &serde_json::Error) -> String {
    let position = format!(" at line {} column {}", error.line(), error.column());
    error.to_string().trim_end_matches(&position).to_owned()
}

struct Items<'r, T, Check> {
    check: Check,
    /// Why it stopped, which an error of the parser could not carry.
    rejection: &'r mut Option<Rejection>,
    items: PhantomData<fn() -> T>,
}

impl<'de, T: Deserialize<'de>, Check: FnMut(T) -> Result<(), Rejection>> Visitor<'de> for Items<'_, T, Check> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            if let Err(rejection) = (self.check)(item) {
                *self.rejection = Some(rejection);
                return Err(A::Error::custom("rejected"));
            }
        }
        Ok(())
    }
}
