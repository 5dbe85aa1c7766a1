//! What is wrong with a file, in a player's words.

use std::fmt;

use itertools::Itertools;

use crate::sheet::Tab;

/// One thing that is wrong or doubtful.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The line of the file, from 1, where there is one to point to.
    pub line: Option<usize>,
    pub message: String,
}

impl Problem {
    /// A problem with the file as a whole.
    pub fn new(message: impl Into<String>) -> Self {
        Self::at(None, message)
    }

    pub fn at(line: impl Into<Option<usize>>, message: impl Into<String>) -> Self {
        Self { line: line.into(), message: message.into() }
    }

    /// The same problem, saying which sheet of a workbook it is in, if one is given.
    pub fn in_sheet(mut self, tab: Option<&Tab>) -> Self {
        self.message.extend(tab.map(|tab| format!(" (Sheet \"{}\")", tab.name)));
        self
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "Line {line}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

/// Why a file could not be read: every problem that could be found, and at least one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", problems.iter().format("\n"))]
pub struct Rejected {
    pub problems: Vec<Problem>,
}

impl Rejected {
    pub fn because(message: impl Into<String>) -> Self {
        Problem::new(message).into()
    }

    /// Fails with the problems in line order, if there are any.
    pub fn if_any(mut problems: Vec<Problem>) -> Result<(), Self> {
        problems.sort_by_key(|problem| problem.line);
        if problems.is_empty() { Ok(()) } else { Err(Self { problems }) }
    }
}

impl From<Problem> for Rejected {
    fn from(problem: Problem) -> Self {
        Self { problems: vec![problem] }
    }
}

/// Turns byte offsets in a text into line numbers.
pub(crate) struct Lines {
    breaks: Vec<usize>,
}

impl Lines {
    pub(crate) fn of(text: &str) -> Self {
        Self { breaks: text.match_indices('\n').map(|(at, _)| at).collect() }
    }

    pub(crate) fn at(&self, offset: usize) -> usize {
        self.breaks.partition_point(|at| *at < offset) + 1
    }
}
