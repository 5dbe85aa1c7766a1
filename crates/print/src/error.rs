//! Why something could not be printed.

use thiserror::Error;

/// Why there is no PDF. Awkward or overlong text is never the reason: it wraps, or is warned of.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum PrintError {
    #[error("there are no cards to print")]
    NoCards,
    #[error("the missions have not been rolled yet")]
    NoScenario,
    #[error("the round has no tables")]
    NoTables,
    #[error("a built-in font could not be read")]
    Font,
    #[error("the PDF could not be written: {0}")]
    Write(String),
}

/// A name that is none of an option's choices.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("\"{given}\" is not a {what}; use {}", choices.join(" or "))]
pub struct UnknownChoice {
    what: &'static str,
    given: String,
    choices: Vec<&'static str>,
}

impl UnknownChoice {
    /// The choice whose key is `given`, ignoring case and the spaces around it.
    pub(crate) fn pick<T: Copy>(
        what: &'static str,
        given: &str,
        choices: &[T],
        key: fn(T) -> &'static str,
    ) -> Result<T, Self> {
        let choices = choices.iter().copied();
        let found = choices.clone().find(|&choice| key(choice).eq_ignore_ascii_case(given.trim()));
        found.ok_or_else(|| Self { what, given: given.into(), choices: choices.map(key).collect() })
    }
}
