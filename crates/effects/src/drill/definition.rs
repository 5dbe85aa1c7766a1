//! An Order or a Reaction as a rules file gives it, and its effects as they are read from that.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Cost, DrillEffect, DrillTest, Lasts, Need, Occasion};
use crate::clause::Written;
use crate::{RuleId, Term, list};

/// The one condition that is tested in play. Any other names a switch in the rules.
pub const AGAINST_LEADER: &str = "against-leader";

/// One table of a rules file, which every copy of the rules shares.
pub type Definitions = Arc<BTreeMap<RuleId, Definition>>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Definition {
    pub(super) name: String,
    /// Its number in the rulebook, if it has one.
    #[serde(default)]
    pub(super) rule: String,
    /// What it does, in a line.
    #[serde(default)]
    pub(super) text: String,
    pub(super) when: Occasion,
    #[serde(default)]
    pub(super) needs: Vec<Need>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) test: Option<DrillTest>,
    /// As they are written, since they may name settings that are changed later.
    pub(super) effects: Vec<Map<String, Value>>,
    /// What it costs.
    #[serde(default)]
    pub(super) next_turn: Vec<Map<String, Value>>,
}

/// One entry of a drill's `effects`.
#[derive(Clone, Copy)]
pub(super) struct Clause {
    pub(super) effect: &'static DrillEffect,
    pub(super) number: i8,
    pub(super) against_leader: bool,
    pub(super) until: Option<Lasts>,
}

impl Definition {
    /// Its effects, less any that depend on a switch that is off.
    pub(super) fn clauses(&self, settings: &Value) -> Result<Vec<Clause>, String> {
        let read = |fields| Clause::read(Written::read(fields, settings)?, self.when);
        let clauses: Result<Vec<_>, String> = self.effects.iter().map(read).collect();
        Ok(clauses
            .map_err(|fault| format!("in its `effects`, {fault}"))?
            .into_iter()
            .flatten()
            .collect())
    }

    pub(super) fn costs(&self, settings: &Value) -> Result<Vec<Cost>, String> {
        let mut costs = Vec::new();
        for fields in &self.next_turn {
            let Written { verb, value, conditions, unless, is_on, until } =
                Written::read(fields, settings)?;
            let found = Term::find(Cost::ALL.into_iter().map(|it| (it, it.term())), verb, &value);
            match found {
                Ok((cost, _)) if conditions.is_empty() && unless.is_empty() && until.is_none() => {
                    costs.extend(is_on.then_some(cost));
                }
                _ => return Err("its `next_turn` can forbid run or shoot, or give the status counts-as-moved or pinned".into()),
            }
        }
        Ok(costs)
    }
}

impl Clause {
    fn read(written: Written<'_>, when: Occasion) -> Result<Option<Self>, String> {
        let Written { verb, value, conditions, unless, is_on, until } = written;
        let all = DrillEffect::ALL.iter().map(|effect| (effect, effect.term));
        let (any, number) = Term::find(all.clone(), verb, &value)?;
        let alike = all.filter(|(_, term)| term.key() == any.term.key()).map(|(effect, _)| effect);
        let Some(effect) = alike.clone().find(|effect| effect.occasions.contains(&when)) else {
            let occasions = list(alike.flat_map(|it| it.occasions).map(|it| it.key()));
            return Err(format!(
                "{verb} = {value} does nothing \"{}\"; it is for {occasions}",
                when.key()
            ));
        };
        let until = until.map(Lasts::deserialize).transpose().map_err(|it| it.to_string())?;
        if until.is_some() && !effect.can_last() {
            return Err("only ducking, taking-cover and overwatch take an until".into());
        }
        let is_tested = |word: &Value| word == AGAINST_LEADER && effect.term.key() == "reroll:ones";
        if let Some(other) = conditions.iter().find(|word| !is_tested(word)).or(unless.first()) {
            return Err(format!(
                "{verb} can't depend on {other}; what must hold of the unit goes in needs"
            ));
        }
        Ok(is_on.then_some(Self { effect, number, against_leader: !conditions.is_empty(), until }))
    }
}
