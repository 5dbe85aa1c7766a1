//! The Orders and Reactions of a set of rules, checked and ready to play.

mod definition;
mod effect;
mod resolved;
#[cfg(test)]
mod tests;
mod vocabulary;
mod wording;

use std::{ops::Index, sync::Arc};

pub use definition::{AGAINST_LEADER, Definition, Definitions};
pub use effect::DrillEffect;
pub use resolved::{Cost, Defence, Effects, Firing, Melee, Moving, Wounding};
use serde_json::{Value, json};
pub use vocabulary::{DrillTest, Lasts, Mechanism, Need, Occasion, Status};

use crate::{MOST_EFFECTS, RuleId, definition::check_wording, nearest};

pub const MOST_DRILLS: usize = 100;

/// The other answers to the questions that offer Orders.
const RESERVED: [&str; 5] = ["walk", "run", "charge", "back", "none"];

/// An Order or a Reaction, with all that a die needs to know of it. The rest is in its [`Entry`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drill {
    position: u8,
    pub when: Occasion,
    /// Whether the house rules switch it off.
    pub banned: bool,
    /// A bit for each [`Need`].
    needs: u16,
    /// With none, it takes the test for its unit's quality.
    pub test: Option<DrillTest>,
    pub effects: Effects,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub drill: Drill,
    pub id: RuleId,
    pub name: String,
    /// Its number in the rulebook, or else that of Orders or of Reactions.
    pub rule: String,
    /// Its author's words, or else its `sentences`.
    pub text: String,
    /// What it does, made from its effects.
    pub sentences: String,
    /// The statuses that it puts its unit in. A Reaction's other statuses end with the attack.
    pub lasting: Vec<(Status, Lasts)>,
    pub next_turn: Vec<Cost>,
}

/// In the rulebook's order, and then those that it does not have, by id.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drills(Arc<[Entry]>);

impl Drill {
    #[inline]
    pub fn is_reaction(self) -> bool {
        self.when.is_reaction()
    }

    #[inline]
    pub fn needs(self, need: Need) -> bool {
        self.needs & (1 << need as u16) != 0
    }

    #[inline]
    pub fn does(self, mechanism: Mechanism) -> bool {
        self.effects.mechanism == Some(mechanism)
    }

    /// Whether it is an Order that a unit goes on to move under.
    pub fn goes_with_a_move(self) -> bool {
        self.when == Occasion::BeforeMoving && !self.effects.moving.no_move
    }
}

impl Drills {
    /// `settings` is the JSON of all the rules, for the effects that name one. A fault is given as
    /// the end of a sentence.
    pub fn resolve(
        [orders, reactions]: [&Definitions; 2],
        banned: &[RuleId],
        settings: &Value,
    ) -> Result<Self, String> {
        if orders.len() + reactions.len() > MOST_DRILLS {
            return Err(format!("there are at most {MOST_DRILLS} Orders and Reactions"));
        }
        if let Some(id) = orders.keys().find(|id| reactions.contains_key(id)) {
            return Err(format!("{id} is both an Order and a Reaction"));
        }
        let is_known = |id: &&RuleId| orders.contains_key(id) || reactions.contains_key(id);
        if let Some(id) = banned.iter().find(|id| !is_known(id)) {
            let near = nearest(id, orders.keys().chain(reactions.keys()).map(|it| &**it))
                .unwrap_or_default();
            return Err(format!("there is no Order or Reaction {id}; the nearest is {near}"));
        }
        let mut all: Vec<_> = (orders.iter().map(|order| (order, false)))
            .chain(reactions.iter().map(|reaction| (reaction, true)))
            .collect();
        all.sort_by_key(|((id, it), _)| (it.rule.is_empty(), it.rule.len(), &it.rule, *id));
        let entries = (0..).zip(all).map(|(position, ((id, definition), is_reaction))| {
            let mut entry = Entry::new(*id, definition, is_reaction, settings)?;
            entry.drill = Drill { position, banned: banned.contains(id), ..entry.drill };
            Ok(entry)
        });
        entries.collect::<Result<_, String>>().map(Self)
    }

    pub fn entries(&self) -> &[Entry] {
        &self.0
    }

    #[inline]
    pub fn all(&self) -> impl Iterator<Item = Drill> + Clone {
        self.0.iter().map(|entry| entry.drill)
    }

    #[inline]
    pub fn of(&self, when: Occasion) -> impl Iterator<Item = Drill> + Clone {
        self.0.iter().filter(move |entry| entry.drill.when == when).map(|entry| entry.drill)
    }

    pub fn entry(&self, id: &str) -> Option<&Entry> {
        self.0.iter().find(|entry| *entry.id == *id)
    }

    pub fn get(&self, id: &str) -> Option<Drill> {
        Some(self.entry(id)?.drill)
    }
}

/// The drill must be one of these.
impl Index<Drill> for Drills {
    type Output = Entry;

    fn index(&self, drill: Drill) -> &Entry {
        &self.0[usize::from(drill.position)]
    }
}

impl Entry {
    fn new(
        id: RuleId,
        definition: &Definition,
        is_reaction: bool,
        settings: &Value,
    ) -> Result<Self, String> {
        check(id, definition, is_reaction)?;
        let Definition { name, rule, text, when, needs, test, .. } = definition.clone();
        let (clauses, costs) = (definition.clauses(settings)?, definition.costs(settings)?);
        if clauses.iter().filter(|clause| clause.effect.term.verb == "does").count() > 1 {
            return Err("in its `effects`, it has more than one does".into());
        }
        let (mut sum, mut lasting) = (Effects::default(), Vec::new());
        for clause in &clauses {
            match clause.against_leader {
                true => sum.melee.rerolls_ones_against_leader = true,
                false => (clause.effect.add)(&mut sum, clause.number),
            }
            let until = clause.until.or((!is_reaction).then_some(Lasts::UntilOwnTurn));
            lasting.extend(clause.effect.status.zip(until));
        }
        let sentences = wording::sentences(definition, &clauses, &costs);
        let needs = needs.iter().fold(0, |bits, need| bits | (1 << *need as u16));
        let general = if is_reaction { "KR-24" } else { "KR-20" };
        Ok(Self {
            drill: Drill { position: 0, when, banned: false, needs, test, effects: sum },
            id,
            name,
            rule: if rule.is_empty() { general.into() } else { rule },
            text: if text.is_empty() { sentences.clone() } else { text },
            sentences,
            lasting,
            next_turn: costs,
        })
    }
}

/// All that can be wrong with a definition, apart from its effects.
fn check(id: RuleId, definition: &Definition, is_reaction: bool) -> Result<(), String> {
    let Definition { name, rule, text, when, needs, effects, next_turn, .. } = definition;
    check_wording(name, rule, text)?;
    if let Some(need) = needs.iter().find(|need| !need.occasions().contains(when)) {
        return Err(format!("in its `needs`, it can't need {} {}", json!(need), json!(when)));
    }
    let faults = [
        (RESERVED.contains(&&*id), format!("the id {id} is taken")),
        (
            when.is_reaction() != is_reaction,
            format!(
                "its `when`, {}, is for {}",
                json!(when),
                if is_reaction { "Orders" } else { "Reactions" }
            ),
        ),
        (
            effects.len() + next_turn.len() > MOST_EFFECTS,
            format!("it has at most {MOST_EFFECTS} effects"),
        ),
    ];
    faults.into_iter().find(|(applies, _)| *applies).map_or(Ok(()), |(_, fault)| Err(fault))
}
