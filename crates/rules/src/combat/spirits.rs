//! Demoralized and Inspired, the two states of morale (CH-1 to CH-3).

use super::{Event, Fact, GroupId, Spirit, Umpire, UnitId, Until, event::Subject};
use crate::attack::Nerve;

impl Umpire<'_> {
    /// The facts of taking on a state of morale. It does nothing to the Fearless (CH-3).
    pub(crate) fn stir(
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
        let nerve = groups.first().and_then(|group| self.state.nerve(self.state.host(*group)));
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
