//! The Psychic phase.

use army::second::Power;
use board::Inches;
use rules::kr::{Contest, Menu, Plan, State, Unit, UnitId, Who};

use super::{Mind, best, worthwhile};

impl<'a> Mind<'a> {
    /// With nothing worth casting, a psyker tries to silence a rival.
    pub(super) fn cast(self, unit: &'a Unit, menu: &Menu) -> Option<Plan> {
        let worth = |plan: Plan| match plan {
            Plan::Cast { model, power } => {
                let power = unit.power(model, power)?;
                Some(self.power_target(power, self.within_reach(unit, power))?.1)
            }
            Plan::Contest { contest: Contest::MindWar, .. } => Some(0.01),
            _ => None,
        };
        worthwhile(menu.plans.iter().filter_map(|(plan, _)| Some((*plan, worth(*plan)?))))
    }

    /// A gain is worth casting only on a unit that the enemy can see.
    pub(super) fn power_target(
        self,
        power: &Power,
        units: impl Iterator<Item = &'a Unit>,
    ) -> Option<(UnitId, f32)> {
        let matters = |unit: &&Unit| {
            self.view.could_work(power, unit)
                && (power.is_hostile()
                    || self.view.enemies().any(|enemy| self.view.sees(enemy, unit)))
        };
        best(units.filter(matters).map(|unit| (unit.id, self.odds.power(power, self.entry(unit)))))
    }

    /// Whether a psyker has an enemy to cast at.
    pub(super) fn has_a_mark(self, Who(unit, model): Who) -> bool {
        let Some(unit) = self.view.unit(unit) else { return false };
        let mut powers = unit.sheet.models[model].psyker.iter().flat_map(|psyker| &psyker.powers);
        powers.any(|power| power.is_hostile() && self.within_reach(unit, power).next().is_some())
    }

    fn within_reach(self, caster: &'a Unit, power: &Power) -> impl Iterator<Item = &'a Unit> {
        let (view, range, hostile) =
            (self.view, Inches::whole(power.range.unwrap_or(0).into()), power.is_hostile());
        let enemies = view.enemies().filter(move |enemy| hostile && !enemy.is(State::Hidden));
        let units = enemies.chain(view.friends().filter(move |_| !hostile));
        units.filter(move |unit| {
            Some(unit.id) == caster.joined || view.stand(caster).is_within(range, view.stand(unit))
        })
    }
}
