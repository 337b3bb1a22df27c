//! The last result of a step, so that a click does not read a large file again.

use crate::sentence::Result;

pub struct Memo<Key, Value>(Option<(Key, Value)>);

impl<Key, Value> Default for Memo<Key, Value> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Key: PartialEq, Value: Clone> Memo<Key, Value> {
    /// The value for `key`, which is made unless that was the last key too.
    pub fn get(&mut self, key: Key, make: impl FnOnce(&Key) -> Result<Value>) -> Result<Value> {
        // The old value goes first, since there may be no room for two.
        let kept = self.0.take().filter(|(last, _)| *last == key);
        let value = match kept {
            Some((_, value)) => value,
            None => make(&key)?,
        };
        self.0 = Some((key, value.clone()));
        Ok(value)
    }
}
