//! Bringing a game from an older format up to date.
//!
//! A migration works on the stored JSON, and uses none of today's types or rules. They go on
//! changing, and what an old game becomes must not.

use serde_json::Value;

use super::{CheckedSetup, Record, VERSION, from_1};

/// One change to a game's JSON.
pub(super) type Step = fn(&mut Written) -> Result<(), Unmigrated>;

/// For each earlier format in turn, the steps that lead to the next.
const MIGRATIONS: [&[Step]; VERSION as usize - 1] = [from_1::STEPS];

/// A game as it is written on disk.
#[derive(Clone, Debug, PartialEq)]
pub struct Written {
    pub founding: Value,
    pub records: Vec<Value>,
}

/// What was wrong with a game that its own release could not have stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unmigrated(pub(super) &'static str);

impl Written {
    /// The same game in the current format.
    pub fn migrate(mut self, version: u32) -> Result<Self, Unmigrated> {
        let due = version.checked_sub(1).and_then(|done| MIGRATIONS.get(done as usize..));
        for step in due.ok_or(Unmigrated("no release has used its format."))?.concat() {
            step(&mut self)?;
        }
        Ok(self)
    }

    /// A game of the current format, read from text as any stored game is.
    pub fn read(self) -> serde_json::Result<(CheckedSetup, Vec<Record>)> {
        let records = self.records.iter().map(|it| serde_json::from_str(&it.to_string()));
        Ok((serde_json::from_str(&self.founding.to_string())?, records.collect::<Result<_, _>>()?))
    }

    /// Every event in order, with those that were undone. Events are known by their number, so a
    /// migration changes them in place, and never adds or removes one.
    pub(super) fn events(&mut self) -> impl Iterator<Item = &mut Value> {
        self.records.iter_mut().flat_map(|record| items(record, "/events"))
    }

    /// Every fact in order, with those that were undone.
    pub(super) fn facts(&mut self) -> impl Iterator<Item = &mut Value> {
        self.events().flat_map(|event| items(event, "/concluded/facts"))
    }
}

/// The items of the array at a JSON pointer, if there is one.
pub(super) fn items<'a>(
    value: &'a mut Value,
    pointer: &str,
) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    value.pointer_mut(pointer).and_then(Value::as_array_mut).into_iter().flatten()
}
