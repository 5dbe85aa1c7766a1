//! Special rules made up from the whole vocabulary.

use dice::Seeded;
use effects::{Action, Circumstance, Condition, Edition, Takes, Trial};

pub(crate) fn pick<T: Clone>(dice: &mut Seeded, all: impl IntoIterator<Item = T>) -> T {
    let all: Vec<_> = all.into_iter().collect();
    all[dice.below(all.len() as u32) as usize].clone()
}

/// One effect, with any number, rule and conditions that it may have.
fn effect(action: Action, edition: Edition, dice: &mut Seeded) -> String {
    let term = action.term();
    let value = match term.takes {
        Takes::Word(word) => format!("'{word}'"),
        Takes::Number(least, most) => pick(dice, least..=most).to_string(),
        Takes::Rule if action == Action::Grant => {
            pick(dice, ["'fearless'", "'gets-hot'", "'fear'"]).into()
        }
        Takes::Rule => pick(dice, ["'blinded'", "'concussed'", "'struck-down'"]).into(),
    };
    let (moments, others): (Vec<_>, Vec<_>) =
        action.conditions(edition).iter().partition(|it| *it >= Condition::SixToHit);
    let condition = match dice.below(4) {
        _ if action == Action::Inflict => {
            format!(", if = ['{}']", pick(dice, ["in-contact", "hit", "wound", "unsaved-wound"]))
        }
        0 | 1 if !moments.is_empty() => format!(", if = ['{}']", pick(dice, moments).key()),
        2 if !others.is_empty() => {
            format!(", {} = ['{}']", pick(dice, ["if", "unless"]), pick(dice, others).key())
        }
        _ => String::new(),
    };
    format!("{{ {} = {value}{condition} }}", term.verb)
}

/// A rule with one effect that is given, and up to three more that an edition plays.
pub(crate) fn special_rule(id: &str, first: Action, edition: Edition, dice: &mut Seeded) -> String {
    let played = Action::all()
        .filter(|it| it.editions().contains(&edition) && it.topic() != effects::Topic::Kind);
    let more: Vec<_> = (0..dice.below(4)).map(|_| pick(dice, played.clone())).collect();
    let effects: Vec<_> =
        [first].into_iter().chain(more).map(|it| effect(it, edition, dice)).collect();
    let gate = match dice.below(6) {
        0 => format!("needs = ['{}']", pick(dice, Circumstance::ALL).key()),
        1 => format!("test = '{}'", pick(dice, Trial::ALL).key()),
        _ => String::new(),
    };
    format!("[special_rules.{id}]\nname = '{id}'\n{gate}\neffects = [{}]\n", effects.join(", "))
}
