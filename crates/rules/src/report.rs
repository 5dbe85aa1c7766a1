//! What is wrong with a list.

use army::{OtherReading, Roster};
use schemars::JsonSchema;
use serde::Serialize;

/// All that is wrong with a roster, and what is merely unwise.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Report {
    pub problems: Vec<Finding>,
    pub warnings: Vec<Finding>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Finding {
    pub rule: &'static str,
    pub message: String,
}

impl Report {
    /// Adds a problem if a list is legal as it was read, but would not be if some of its guesses
    /// were wrong. `problems` judges one reading, and `rule` asks for a legal list.
    pub(crate) fn hold_to_every_reading(
        mut self,
        roster: &Roster,
        rule: &'static str,
        problems: impl Fn(&Roster) -> Vec<Finding>,
    ) -> Self {
        if !self.problems.is_empty() {
            return self;
        }
        let doubt = |reading: &OtherReading| {
            let Finding { rule, message } = problems(&reading.roster).into_iter().next()?;
            let answers =
                reading.answers.iter().map(|(asked, answer)| format!("{asked} “{answer}”."));
            let answers = answers.collect::<Vec<_>>().join(" ");
            let message = format!(
                "The list is legal only by a guess, so settle that first. It can also be read thus: \
                 {answers} Then it is not legal: {message}"
            );
            Some(Finding { rule, message })
        };
        self.problems.extend(match roster.other_readings() {
            Ok(readings) => readings.iter().find_map(doubt),
            Err(army::TooManyReadings) => Some(Finding {
                rule,
                message: "Too much of the list is guessed to tell whether it is legal. Settle its \
                          guesses first."
                    .into(),
            }),
        });
        self
    }
}
