//! An Order or a Reaction read back as plain sentences, and what an author should be warned of.

use super::definition::Clause;
use super::{Cost, Definition, Effects, Entry, Mechanism};
use crate::{capitalised, list};

/// "Before firing, if it has not moved, it has +1 to hit."
pub(super) fn sentences(definition: &Definition, clauses: &[Clause], costs: &[Cost]) -> String {
    let needs = list(definition.needs.iter().map(|need| need.name()));
    let needs = (!definition.needs.is_empty()).then(|| format!("if {needs}"));
    let test = definition.test.map(|test| test.name().to_owned());
    let terms = [Some(capitalised(definition.when.name())), needs, test];
    let said = |clause: &Clause| {
        let against = clause.against_leader.then(|| "against a leader or a character".to_owned());
        let until = clause.until.map(|until| until.name().to_lowercase());
        let parts = [Some(clause.effect.term.said(clause.number)), against, until];
        Vec::from_iter(parts.into_iter().flatten()).join(" ")
    };
    let does =
        if clauses.is_empty() { "does nothing".into() } else { list(clauses.iter().map(said)) };
    let mut text =
        format!("{}, it {does}.", Vec::from_iter(terms.into_iter().flatten()).join(", "));
    if !costs.is_empty() {
        text += &format!(" In its next turn it {}.", list(costs.iter().map(|it| it.term().says)));
    }
    text
}

impl Entry {
    /// Why it could never do anything, or could not do all that it says.
    pub fn warning(&self) -> Option<String> {
        let (drill, effects) = (self.drill, self.drill.effects);
        let only_forbids_fire = super::Firing { no_fire: true, ..Default::default() };
        let only_pins = super::Firing { pins: effects.firing.pins, ..Default::default() };
        let warnings = [
            (effects == Effects::default() && self.lasting.is_empty(), "it has no effect"),
            (
                effects.firing.no_fire && effects.firing != only_forbids_fire,
                "it forbids the shooting that it changes",
            ),
            (effects.firing.bs_at_most == Some(0), "nothing can be fired at BS0"),
            (
                effects.moving.no_move && (effects.moving.inches != 0 || effects.moving.extra_die),
                "it forbids the move that it changes",
            ),
            (
                drill.does(Mechanism::Suppress) && effects.firing != only_pins,
                "it changes shots that suppressing never rolls",
            ),
            (
                effects.melee.no_hits && effects.melee.wounding != Default::default(),
                "it forbids the hits that it changes",
            ),
        ];
        let (_, why) = warnings.into_iter().find(|(applies, _)| *applies)?;
        Some(format!("{}: {why}.", self.name))
    }
}
