//! A special rule read back as plain sentences, and what an author should be warned of.

use serde_json::Value;

use super::effect::Effect;
use super::{Action, Condition, Gate, Rule, RuleDefinitions, SpecialRules};
use crate::clause::Written;
use crate::{Edition, capitalised, list};

impl SpecialRules {
    /// What a rule does, made from its effects: "If it has charged, it has +1 Strength."
    pub fn sentences(&self, rule: &Rule) -> String {
        let (mut gates, mut rule) = (Vec::new(), self.as_held(&rule.id).unwrap_or(rule));
        while let Some((gate, opened)) = rule.gate.as_ref().zip(self.opened(rule)) {
            match gate {
                Gate::Needs(needs) => gates.extend(needs.iter().map(|need| need.name())),
                Gate::Test(test) => gates.push(test.name()),
            }
            rule = opened;
        }
        let alike = |a: &Effect, b: &Effect| (a.when, a.unless) == (b.when, b.unless);
        let sentence = |effects: &[Effect]| {
            let conditions = effects[0].when.iter().map(Condition::name);
            let conditions: Vec<_> = gates.iter().copied().chain(conditions).collect();
            let does = list(effects.iter().map(|effect| self.said(effect)));
            let unless: Vec<_> = effects[0].unless.iter().map(Condition::name).collect();
            let mut sentence = match conditions.is_empty() {
                true => format!("It {does}"),
                false => format!("If {}, it {does}", list(conditions)),
            };
            if !unless.is_empty() {
                sentence += &format!(", unless {}", unless.join(" or "));
            }
            sentence + "."
        };
        let mut sentences: Vec<_> = rule.effects.chunk_by(alike).map(sentence).collect();
        match (rule.reminders.is_empty(), sentences.is_empty()) {
            (true, true) => sentences.push("It changes no roll.".into()),
            (true, false) => {}
            (false, true) => sentences.push("The players apply it.".into()),
            (false, false) => sentences.push("The players apply the rest.".into()),
        }
        sentences.join(" ")
    }

    /// Its author's words for a rule, or else its [`Self::sentences`].
    pub fn text(&self, rule: &Rule) -> String {
        let own = &rule.about.text;
        if own.is_empty() { self.sentences(rule) } else { own.clone() }
    }

    fn said(&self, effect: &Effect) -> String {
        let term = effect.action.term();
        let Some(id) = effect.rule else { return term.said(effect.number) };
        let said = term.said_of(&self.as_held(&id).map_or(id.to_string(), Rule::full_name));
        match effect.action {
            Action::Inflict => format!("{said} {}", effect.lasts.name()),
            _ => said,
        }
    }

    /// A sentence for each way in which a club's rule could never do anything.
    pub fn warnings(definitions: &RuleDefinitions, settings: &Value) -> Vec<String> {
        let built_in = Self::as_written();
        let mut warnings = Vec::new();
        for (_, definition) in definitions.iter().filter(|(id, it)| built_in.get(id) != Some(it)) {
            let (mut faults, mut does_something) = (Vec::new(), false);
            for edition in Edition::ALL.into_iter().filter(|it| definition.is_for(*it)) {
                let workings = definition.in_edition(edition);
                does_something |= !workings.remind.is_empty();
                for fields in workings.effects {
                    match Written::read(fields, settings).and_then(Effect::read) {
                        Ok(Some(effect)) => match effect.futility() {
                            Some(why) => {
                                faults.push(format!("its {} {why}", effect.action.term().verb));
                            }
                            None => does_something |= effect.is_played_in(edition),
                        },
                        Ok(None) => {}
                        // It has the rule's own number in it.
                        Err(_) => does_something = true,
                    }
                }
            }
            if faults.is_empty() && !does_something {
                faults.push("it has no effect that its editions play".into());
            }
            faults.sort();
            faults.dedup();
            let name = capitalised(&definition.name);
            warnings.extend(faults.iter().map(|why| format!("{name}: {why}.")));
        }
        warnings
    }
}
