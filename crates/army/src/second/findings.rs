//! What reading a unit turns up besides its sheet.

/// Something that keeps a unit from fighting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Gap {
    /// A value that is blank or unusable, with an example or description of one that would do.
    Value { column: &'static str, owner: String, text: String, wanted: String },
    /// The model with this name has none.
    StatLine(String),
    /// The unit with this name has none.
    Quality(String),
    /// Anything else, as a sentence.
    Other(String),
}

impl Gap {
    pub(super) fn reason(&self) -> String {
        match self {
            Self::Value { column, owner, text, wanted } if text.is_empty() => {
                format!("{owner} has no {column}. It needs {wanted}.")
            }
            Self::Value { column, owner, text, wanted } => {
                format!("The {column} of {owner} is \"{text}\". It needs {wanted}.")
            }
            Self::StatLine(model) => format!("{model} has no stat line."),
            Self::Quality(unit) => {
                format!("{unit} has no quality. Choose Conscript, Soldier, Veteran or Elite.")
            }
            Self::Other(sentence) => sentence.clone(),
        }
    }
}

/// Gaps and reminders, each once, in the order that they were found.
#[derive(Debug, Default)]
pub(super) struct Findings {
    pub(super) gaps: Vec<Gap>,
    /// Weapons and powers that the rules don't fully model.
    pub(super) flags: Vec<String>,
    /// Everything else that they don't.
    pub(super) reminders: Vec<String>,
    /// The special rules that those two name.
    pub(super) unplayed: Vec<crate::Reminder>,
}

impl Findings {
    pub(super) fn gap(&mut self, gap: Gap) {
        add_once(&mut self.gaps, gap);
    }

    pub(super) fn unusable(&mut self, column: &'static str, owner: &str, text: &str, wanted: &str) {
        let (owner, text, wanted) = (owner.into(), text.trim().into(), wanted.into());
        self.gap(Gap::Value { column, owner, text, wanted });
    }

    pub(super) fn flag(&mut self, text: &str) {
        add_once(&mut self.flags, sentence(text));
    }

    pub(super) fn remind(&mut self, text: &str) {
        add_once(&mut self.reminders, sentence(text));
    }
}

pub(super) fn add_once<T: PartialEq>(items: &mut Vec<T>, item: T) {
    if !items.contains(&item) {
        items.push(item);
    }
}

/// The text on one line, ending as a sentence does.
fn sentence(text: &str) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if line.ends_with(['.', '!', '?']) { line } else { line + "." }
}
