//! A roll as a question, and the three ways to answer it.

use dice::{Class, Die, Keep, Roll};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Refusal;

/// The dice to throw, and the outcomes that matter.
///
/// An `outcome` is a class's id when `times` is 1, the number that passed when the roll is a plain
/// test, or in any case an object with a count under each class's id.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RollShape {
    pub die: Die,
    /// How many dice make one score.
    pub dice: u8,
    pub keep: Keep,
    /// How many scores are made.
    pub times: u16,
    pub classes: Vec<RollClass>,
}

/// Scores that come to the same thing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RollClass {
    pub id: String,
    pub label: String,
    pub low: u8,
    pub high: u8,
    /// Whether they pass, if the roll is a test.
    pub passes: Option<bool>,
}

/// How a seat answered a roll.
pub(crate) enum RollAnswer {
    App,
    Faces(Vec<u8>),
    Counts(Vec<u16>),
}

impl RollShape {
    pub(crate) fn of(roll: Roll) -> Self {
        let plain_test = roll.classes().count() == 2;
        let class = |Class { scores, passes }| {
            let (low, high) = scores.into_inner();
            let range = if low == high { low.to_string() } else { format!("{low}-{high}") };
            let verdict = passes.map(|passes| roll.verdict(low, passes));
            let (id, label) = match (roll.pool.die(), verdict) {
                (Die::Scatter, _) if low == Die::HIT => ("hit".into(), "Hit".into()),
                (Die::Scatter, _) if low < high => ("arrow".into(), "Arrow".into()),
                (Die::Scatter, _) => (range, format!("{low} o'clock")),
                (_, Some(verdict)) if plain_test => {
                    (if passes == Some(true) { "pass" } else { "fail" }.into(), verdict.into())
                }
                (_, Some(verdict)) => (range.clone(), format!("{verdict} on {range}")),
                (_, None) => (range.clone(), range),
            };
            RollClass { id, label, low, high, passes }
        };
        // It stays in memory for the whole game, so spare capacity is given back.
        let mut classes: Vec<_> = roll.classes().map(class).collect();
        classes.shrink_to_fit();
        Self {
            die: roll.pool.die(),
            dice: roll.pool.dice(),
            keep: roll.pool.keep(),
            times: roll.times,
            classes,
        }
    }

    pub(crate) fn without_wording(&self) -> Value {
        let classes: Value = self.classes.iter().map(|c| json!([c.low, c.passes])).collect();
        json!(["roll", self.die, self.dice, self.keep, self.times, classes])
    }

    /// The class that passes, if the roll has only that and the one that fails.
    pub fn passing_class(&self) -> Option<&RollClass> {
        self.classes.iter().find(|class| class.id == "pass")
    }

    /// What a test needs, as in "4+" or "7 or less".
    pub fn needs(&self) -> Option<String> {
        let mut passing = self.classes.iter().filter(|class| class.passes == Some(true));
        if self.classes.first()?.passes? {
            passing.next_back().map(|class| format!("{} or less", class.high))
        } else {
            passing.next().map(|class| format!("{}+", class.low))
        }
    }

    /// A result in words: "passed", "5", "7 hit, 3 missed".
    pub(crate) fn describe(&self, counts: &[u16]) -> String {
        let mut came_up: Vec<_> =
            self.classes.iter().zip(counts).filter(|(_, n)| **n > 0).collect();
        came_up.reverse();
        came_up.sort_by_key(|(class, _)| class.passes != Some(true));
        let words = came_up.into_iter().map(|(class, count)| match class.passes {
            _ if self.times == 1 => class.label.clone(),
            Some(_) => format!("{count} {}", class.label),
            None => format!("{count} × {}", class.label),
        });
        words.collect::<Vec<_>>().join(", ")
    }

    pub(crate) fn read(&self, answer: &Value) -> Result<RollAnswer, Refusal> {
        let only =
            |key| answer.get(key).filter(|_| answer.as_object().is_some_and(|a| a.len() == 1));
        if answer.as_str() == Some("roll") {
            Ok(RollAnswer::App)
        } else if let Some(faces) = only("faces") {
            let refusal = || format!("A face is a whole number from 1 to {}.", self.die.sides());
            Vec::deserialize(faces).map(RollAnswer::Faces).map_err(|_| Refusal::new(refusal()))
        } else if let Some(outcome) = only("outcome") {
            self.counts(outcome).map(RollAnswer::Counts)
        } else {
            Err(Refusal::new(r#"Answer "roll", {"faces": [...]} or {"outcome": ...}."#))
        }
    }

    /// The count in each class that some faces make, if they could be this roll's.
    pub(crate) fn count_faces(&self, faces: &[u8]) -> Result<Vec<u16>, Refusal> {
        let (dice, sides) = (usize::from(self.dice).max(1), self.die.sides());
        let needed = dice * usize::from(self.times);
        let fits = faces.len() == needed && faces.iter().all(|face| (1..=sides).contains(face));
        Refusal::unless(
            fits,
            format!("Give a face from 1 to {sides} for each die: {needed} in all."),
        )?;
        let score = |faces: &[u8]| faces.iter().fold(0, |score, face| self.keep.add(score, *face));
        let count = |class: &RollClass| {
            faces
                .chunks(dice)
                .map(|faces| u16::from((class.low..=class.high).contains(&score(faces))))
                .sum()
        };
        Ok(self.classes.iter().map(count).collect())
    }

    /// The count in each class that an outcome stands for.
    fn counts(&self, outcome: &Value) -> Result<Vec<u16>, Refusal> {
        let times = u64::from(self.times);
        let count_in = |class: &RollClass| match outcome {
            Value::String(id) => Some(u64::from(*id == class.id)),
            Value::Number(passes) if class.id == "pass" => passes.as_u64(),
            Value::Number(passes) if class.id == "fail" => times.checked_sub(passes.as_u64()?),
            Value::Object(counts) => counts.get(&class.id).map_or(Some(0), Value::as_u64),
            _ => None,
        };
        let counts: Option<Vec<u16>> =
            self.classes.iter().map(|class| count_in(class)?.try_into().ok()).collect();
        counts
            .filter(|counts| counts.iter().copied().map(u64::from).sum::<u64>() == times)
            .ok_or_else(|| {
                let ids: Vec<_> = self.classes.iter().map(|class| class.id.as_str()).collect();
                Refusal::new(match (self.times, self.passing_class()) {
                    (1, _) => format!("The outcome is one of: {}.", ids.join(", ")),
                    (_, Some(pass)) => format!("Say how many {}, from 0 to {times}.", pass.label),
                    _ => format!("The counts for {} must add up to {times}.", ids.join(", ")),
                })
            })
    }
}
