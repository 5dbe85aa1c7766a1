//! A guess never makes a list legal.

use army::{OtherReading, Roster};

use crate::{Finding, Report};

/// Adds a problem to the report of a list that is legal as it was read, but would not be if some
/// of its guesses were wrong. `problems` judges one reading, and `rule` asks for a legal list.
pub(crate) fn hold_to_every_reading(
    mut report: Report,
    roster: &Roster,
    rule: &'static str,
    problems: impl Fn(&Roster) -> Vec<Finding>,
) -> Report {
    if !report.problems.is_empty() {
        return report;
    }
    let doubt = |reading: &OtherReading| {
        let Finding { rule, message } = problems(&reading.roster).into_iter().next()?;
        let answers = reading.answers.iter().map(|(asked, answer)| format!("{asked} “{answer}”."));
        let answers = answers.collect::<Vec<_>>().join(" ");
        let message = format!(
            "The list is legal only by a guess, so settle that first. It can also be read thus: \
             {answers} Then it is not legal: {message}"
        );
        Some(Finding { rule, message })
    };
    report.problems.extend(match roster.other_readings() {
        Ok(readings) => readings.iter().find_map(doubt),
        Err(army::TooManyReadings) => Some(Finding {
            rule,
            message: "Too much of the list is guessed to tell whether it is legal. Settle its \
                      guesses first."
                .into(),
        }),
    });
    report
}
