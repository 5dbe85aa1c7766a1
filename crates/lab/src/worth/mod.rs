//! What each shooting and assault Order and Reaction is worth, against Default play.

mod assault;
mod shooting;

use effects::{Entry, RuleId};
use rules::{house::Kr, kr::Test, odds::percent};
use serde::Serialize;
pub(crate) use shooting::Encounter;

use crate::{Figure, Grid, Subject};

/// One Order or Reaction, measured.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Study {
    pub drill: RuleId,
    pub name: String,
    pub rule: String,
    pub is_reaction: bool,
    /// The chance of getting it.
    pub chance: f64,
    /// The test to get it, or why the unit may not try.
    pub test: String,
    /// What is counted.
    pub method: &'static str,
    /// The part of its worth that can't be put as a number, if any.
    pub uncounted: Option<&'static str>,
    pub tables: Vec<Grid>,
}

/// What a drill is worth to a unit that has passed its test.
struct Measured {
    method: &'static str,
    uncounted: Option<&'static str>,
    /// Each with its measure.
    tables: Vec<(&'static str, Grid)>,
}

/// A study of each shooting and assault Order and Reaction, in the rulebook's order.
pub fn worth(rules: &Kr, subject: Subject) -> Vec<Study> {
    rules.drills.entries().iter().filter_map(|entry| study(rules, subject, entry)).collect()
}

/// What one drill is worth, if that can be put as a number.
pub fn study(rules: &Kr, subject: Subject, entry: &Entry) -> Option<Study> {
    let encounter = Encounter::new(rules, subject);
    let measured = match entry.drill.when.is_assault() {
        true => assault::measure(&encounter, entry.drill),
        false => encounter.measure(entry.drill)?,
    };
    Some(Study::of(entry, subject.test(rules, entry.drill, 0), measured))
}

impl Study {
    fn of(entry: &Entry, test: Result<Test, &str>, measured: Measured) -> Self {
        let Entry { id, name, rule, drill, .. } = entry.clone();
        let chance = test.map_or(0.0, Test::chance);
        let test = match test {
            Ok(Test::Automatic) => "It needs no test.".into(),
            Ok(Test::Leadership(value)) => {
                format!("Its test, on Ld{value}, passes {}.", percent(chance))
            }
            Ok(Test::Characteristic(value)) => {
                format!("Its test, on I{value}, passes {}.", percent(chance))
            }
            Err(why) => why.into(),
        };
        let finish = |(number, (measure, mut table)): (usize, (&str, Grid))| {
            for figure in table.rows.iter_mut().flat_map(|row| &mut row.cells) {
                if let Figure::Chance(value) | Figure::Gain(value) = figure {
                    *value *= chance;
                }
            }
            let key = if number == 1 { id.to_string() } else { format!("{id}-{number}") };
            table.named(&key, &name, measure)
        };
        let Measured { method, uncounted, tables } = measured;
        let tables = (1..).zip(tables).map(finish).collect();
        Self {
            drill: id,
            name,
            rule,
            is_reaction: drill.is_reaction(),
            chance,
            test,
            method,
            uncounted,
            tables,
        }
    }
}
