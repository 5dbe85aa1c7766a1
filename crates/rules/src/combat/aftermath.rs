//! What an attack leaves behind besides its casualties: burnt firers, and rules on its victims.

use crate::attack::Tester;
use std::collections::BTreeMap;

use effects::{Condition, Duration, Gate};
use engine::Table;

use super::event::Cause;
use super::hands::Salvo;
use super::losses::Queue;
use super::{Event, GroupId, Status, TurnPhase, Umpire, UnitId};
use crate::attack::{Dealt, Target};

impl Umpire<'_> {
    /// The facts of what a unit lost to its own guns.
    pub(super) fn burnt(self, firer: UnitId, dealt: &[(Salvo, Dealt)]) -> Vec<crate::Fact> {
        let mut burns = BTreeMap::<GroupId, u32>::new();
        for (salvo, dealt) in dealt.iter().filter(|(_, dealt)| dealt.overheats > 0) {
            *burns.entry(salvo.by).or_default() += u32::from(dealt.burns);
        }
        let health =
            |(id, lost)| (id, self.state.group(id).after(self.state.group(id).health, lost));
        let healths: Vec<_> = burns.into_iter().map(health).collect();
        if healths.is_empty() {
            Vec::new()
        } else {
            self.healths(Cause::Overheating, firer, &healths)
        }
    }

    /// The statuses that some attacks put on a unit, which now stands as `target` has it. A hit
    /// afflicts the whole unit, and a wound only the model that takes it.
    pub(super) fn afflictions<'s, T: Table>(
        self,
        dealt: impl Iterator<Item = &'s (Salvo, Dealt)>,
        queue: &Queue,
        target: Target<'_>,
        table: &mut T,
    ) -> Result<Vec<crate::Fact>, T::Wait> {
        let Some((victim, rank)) = queue.next_in_line(target) else { return Ok(Vec::new()) };
        let (unit, mut inflicted) = (queue.unit, Vec::new());
        for (salvo, dealt) in dealt {
            let triggers = [
                (Condition::Hit, dealt.hits > 0, None),
                (Condition::Wound, dealt.wounds > 0, Some(victim)),
                (Condition::UnsavedWound, dealt.unsaved > 0 && rank.health.hurt > 0, Some(victim)),
            ];
            for (trigger, _, group) in triggers.into_iter().filter(|(_, happened, _)| *happened) {
                for (rule, lasts) in self.charts.inflicted(&salvo.attack, trigger) {
                    if !inflicted.contains(&(rule, lasts, group)) {
                        inflicted.push((rule, lasts, group));
                    }
                }
            }
        }
        let mut facts = Vec::new();
        for (rule, lasts, group) in inflicted {
            if let Some(Gate::Test(trial)) = rule.gate {
                table.about(unit.0.into(), || {
                    format!("{}, against being {}", self.state.unit(unit).name, rule.name())
                });
                if !Tester::of(self.owner(unit), self.nerve(unit).unwrap_or_default())
                    .passes(table, trial)?
                {
                    continue;
                }
            }
            // Models that are alike are kept as one group, so one of several can't be singled out.
            let is_tracked = group.is_none() || rank.health.models == 1;
            facts.push(Event::Afflicted { unit, group, rule: rule.id, lasts, is_tracked }.into());
            let lasts = match lasts {
                Duration::NextAssault if self.phase() < TurnPhase::Assault => Duration::Round,
                Duration::NextAssault => Duration::NextTurn,
                lasts => lasts,
            };
            facts.extend(
                is_tracked
                    .then(|| self.impose(unit, Status::Afflicted { rule: rule.id, group, lasts })),
            );
        }
        Ok(facts)
    }
}
