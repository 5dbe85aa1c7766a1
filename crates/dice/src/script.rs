//! Dice that fall as a test says.

use std::collections::VecDeque;

use crate::{BadFaces, Dice, Roll, Tally};

/// Faces, used in order.
#[derive(Clone, Debug, Default)]
pub struct Script(VecDeque<u8>);

/// A script did not fit a roll.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{roll}: {reason}")]
pub struct ScriptError {
    roll: &'static str,
    reason: BadFaces,
}

impl Script {
    pub fn new(faces: impl IntoIterator<Item = u8>) -> Self {
        Self(faces.into_iter().collect())
    }

    /// Whether every face has been used.
    pub fn is_spent(&self) -> bool {
        self.0.is_empty()
    }
}

impl Dice for Script {
    type Wait = ScriptError;

    fn throw(&mut self, roll: Roll) -> Result<Tally, ScriptError> {
        let faces: Vec<_> = self.0.drain(..roll.dice().min(self.0.len())).collect();
        roll.read(&faces).map_err(|reason| ScriptError { roll: roll.purpose.title, reason })
    }
}
