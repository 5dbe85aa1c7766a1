//! What can go wrong, in words that a player can be shown.

use std::sync::Arc;

use engine::{AnswerError, Refusal};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("There is no such {0} on this server.")]
    NotFound(&'static str),
    #[error("That token is not for a seat in this game.")]
    WrongToken,
    #[error("{0}")]
    Forbidden(&'static str),
    #[error("That question is no longer open. The game has moved on.")]
    Stale,
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(
        "The server's storage has reached its limit of {0} MB. Whoever runs it can raise that with --max-storage."
    )]
    Full(u64),
    #[error(
        "Another Sandtable is serving this folder. Use that one, or give this one its own --data."
    )]
    FolderInUse,
    #[error("This was stored by a newer Sandtable, and has been left as it is.")]
    Newer,
    #[error("What is stored can't be read: {0}")]
    Damaged(String),
    #[error("The server could not use its database, so nothing has changed: {0}.")]
    Database(Arc<rusqlite::Error>),
    #[error("The server could not use its machine: {0}.")]
    System(#[from] std::io::Error),
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self::Database(Arc::new(error))
    }
}

impl From<AnswerError> for Error {
    fn from(error: AnswerError) -> Self {
        match error {
            AnswerError::Stale => Self::Stale,
            AnswerError::Illegal(refusal) => Self::Refused(refusal),
            AnswerError::Corrupt(corrupt) => Self::Damaged(corrupt.to_string()),
        }
    }
}

impl From<tournament::Denied> for Error {
    fn from(denied: tournament::Denied) -> Self {
        match denied {
            tournament::Denied::Forbidden(reason) => Self::Forbidden(reason),
            tournament::Denied::Refused(refusal) => Self::Refused(refusal),
        }
    }
}

/// The parser's own message could quote a secret, so only the place is given.
impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(format!("its JSON goes wrong at column {}.", error.column()))
    }
}

impl From<game::stored::Unmigrated> for Error {
    fn from(error: game::stored::Unmigrated) -> Self {
        Self::Damaged(error.to_string())
    }
}

impl From<engine::Corrupt> for Error {
    fn from(error: engine::Corrupt) -> Self {
        Self::Damaged(error.to_string())
    }
}
