//! The missions of a set of rules: as a file gives them, and checked and ready to play.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Aim, Markers, Objective, Pay, RuleId, definition::check_wording};

const MOST_MISSIONS: usize = 40;
const MOST_OBJECTIVES: usize = 6;

pub type MissionDefinitions = Arc<BTreeMap<RuleId, MissionDefinition>>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MissionDefinition {
    name: String,
    #[serde(default)]
    rule: String,
    /// As they are written, since they may name settings that are changed later.
    objectives: Vec<Map<String, Value>>,
    #[serde(default)]
    barrage: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mission {
    pub id: RuleId,
    pub name: String,
    /// Its number in the rulebook, or else that of the roll for missions.
    pub rule: String,
    pub objectives: Vec<Objective>,
    /// RE-22: whether the enemy is shelled before the first turn.
    pub barrage: bool,
}

/// In the rulebook's order, and then those that it does not have, by id.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Missions(Arc<[Mission]>);

impl Missions {
    /// An objective with no `vp` pays `lone` if it is its mission's only one, and otherwise `usual`.
    /// `settings` is the JSON of all the rules. A fault is given as the end of a sentence.
    pub fn resolve(
        definitions: &MissionDefinitions,
        [lone, usual]: [Pay; 2],
        settings: &Value,
    ) -> Result<Self, String> {
        if definitions.len() > MOST_MISSIONS {
            return Err(format!("there are at most {MOST_MISSIONS} missions"));
        }
        let mut all = Vec::from_iter(definitions.iter());
        all.sort_by_key(|(_, it)| (it.rule.is_empty(), it.rule.len(), &it.rule));
        let missions = all.into_iter().map(|(&id, definition)| {
            let MissionDefinition { name, rule, objectives, barrage } = definition;
            check_wording(name, rule, "")?;
            let pay = if objectives.len() == 1 { lone } else { usual };
            let objectives = objectives.iter().map(|it| Objective::read(it, pay, settings));
            let objectives = objectives.collect::<Result<_, _>>().and_then(all_in_reach);
            Ok(Mission {
                id,
                name: name.clone(),
                rule: if rule.is_empty() { "RE-8".into() } else { rule.clone() },
                objectives: objectives.map_err(|fault| format!("in its `objectives`, {fault}"))?,
                barrage: *barrage,
            })
        });
        missions.collect::<Result<_, String>>().map(Self)
    }

    pub fn all(&self) -> &[Mission] {
        &self.0
    }

    pub fn get(&self, id: RuleId) -> Option<&Mission> {
        self.0.iter().find(|mission| mission.id == id)
    }
}

impl Mission {
    /// The most that it can earn.
    pub fn ceiling(&self) -> u8 {
        self.objectives.iter().map(|objective| objective.worth(objective.aim.parts())).sum()
    }
}

/// Some objectives, if one player could score them all, and could tell each from the others.
fn all_in_reach(objectives: Vec<Objective>) -> Result<Vec<Objective>, String> {
    if !(1..=MOST_OBJECTIVES).contains(&objectives.len()) {
        return Err(format!("give from 1 to {MOST_OBJECTIVES}"));
    }
    let aims = || objectives.iter().map(|objective| objective.aim);
    let conflict = aims().flat_map(|a| aims().map(move |b| (a, b))).any(|pair| match pair {
        (Aim::Demolish(gone), Aim::Control(of, count)) => {
            of != Markers::Own && gone + count > of.most()
        }
        _ => false,
    });
    if conflict {
        return Err("it destroys a marker that it must also control".into());
    }
    if aims().any(|aim| aims().filter(|other| *other == aim).count() > 1) {
        return Err("one is given twice".into());
    }
    Ok(objectives)
}
