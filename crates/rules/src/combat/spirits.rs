//! Demoralized and Inspired, the two states of morale (CH-1 to CH-3).

use serde::{Deserialize, Serialize};

use super::{CombatId, Event, Fact, GroupId, Umpire, UnitId, event::Subject};
use crate::attack::Nerve;

impl Umpire<'_> {
    /// The facts of taking on a state of morale. It does nothing to the Fearless (CH-3).
    pub(crate) fn give_spirit(
        self,
        who: Subject,
        spirit: Spirit,
        until: Until,
        rule: &'static str,
    ) -> Vec<crate::Fact> {
        let groups = match who {
            Subject::Unit(unit) => self.state.living(unit).collect(),
            Subject::Character(character) => vec![character],
        };
        let nerve = groups.first().and_then(|group| self.nerve(self.state.host(*group)));
        let already =
            groups.iter().all(|group| self.state.group(*group).until(spirit) >= Some(until));
        if already || nerve.is_none_or(Nerve::is_fearless) {
            return Vec::new();
        }
        let told = Event::Stirred { who, spirit, until, rule: rule.into() }.into();
        vec![Fact::Spirit { groups, spirit, until: Some(until) }.into(), told]
    }

    /// CH-2: a failed check ends inspiration, but for one who stood alone (CH-20).
    pub(crate) fn uninspire(self, unit: UnitId) -> Vec<crate::Fact> {
        let fleeting = |group: &GroupId| {
            matches!(self.state.group(*group).until(Spirit::Inspired), Some(Until::CombatEnds(_)))
        };
        let groups: Vec<_> = self.state.living(unit).filter(fleeting).collect();
        if groups.is_empty() {
            return Vec::new();
        }
        let told = Event::Uninspired(unit).into();
        vec![Fact::Spirit { groups, spirit: Spirit::Inspired, until: None }.into(), told]
    }
}

effects::choices! {
    /// The two states of morale (CH-1, CH-2).
    pub enum Spirit {
        Demoralized = "demoralized", "Demoralized";
        Inspired = "inspired", "Inspired";
    }
}

/// When a state ends, from the sooner to the later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Until {
    CombatEnds(CombatId),
    GameEnds,
}

impl Spirit {
    /// As [`Self::describe`], or with no end, that it has ceased.
    pub(crate) fn describe_change(self, until: Option<Until>) -> String {
        until.map_or(format!("no longer {}", self.name()), |until| self.describe(until))
    }

    /// The state, and when it ends.
    pub(crate) fn describe(self, until: Until) -> String {
        let ends = match (until, self) {
            (Until::CombatEnds(combat), Self::Demoralized) => format!("until {combat} ends"),
            (Until::CombatEnds(combat), Self::Inspired) => {
                format!("until {combat} ends or a check is failed")
            }
            (Until::GameEnds, _) => "for the rest of the game".into(),
        };
        format!("{} {ends}", self.name())
    }
}
