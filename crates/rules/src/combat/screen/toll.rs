//! What each listed unit has lost and dealt, for a playtest's report.

use super::Listed;
use crate::combat::{
    Event, GroupId, Step, Umpire,
    event::{Cause, Loss},
};

/// Some models, with what they cost. A wound is its share of its unit's points.
#[derive(Clone, Copy, Debug, Default)]
pub struct Toll {
    pub models: u32,
    pub points: f64,
}

impl Listed {
    /// Its position among all the units of all the lists.
    pub fn serial(&self) -> usize {
        self.serial
    }

    fn points_of(&self, wounds: u32) -> f64 {
        let full: u32 = self.sheet.groups.iter().map(|it| it.rank().wounds_left()).sum();
        self.points() * f64::from(wounds) / f64::from(full.max(1))
    }
}

impl<'a> Umpire<'a> {
    /// What each unit that has fought has lost.
    pub fn tolls(self) -> impl Iterator<Item = (&'a Listed, Toll)> {
        self.state.units.iter().map(move |unit| {
            let (listed, wounds) = (
                &*self.record(unit.id).listed,
                unit.groups.iter().map(|it| it.lost_since(it.full_health())).sum(),
            );
            (
                listed,
                Toll {
                    models: (unit.models().len() - unit.strength()) as u32,
                    points: listed.points_of(wounds),
                },
            )
        })
    }

    /// The enemy unit that an event of a step is the doing of, with the harm, and where the two stand.
    /// In a Combat that is the dearest.
    pub fn credit(
        self,
        step: &Step,
        event: &Event,
    ) -> Option<(&'a Listed, Toll, [board::Point; 2])> {
        let Event::Lost { cause, unit, ref losses } = *event else { return None };
        let by = match (cause, step) {
            (Cause::Shooting(by), _) => by,
            (Cause::Initiative(_), Step::Round(id, _)) => {
                let enemies = self
                    .state
                    .combat(*id)?
                    .units()
                    .filter(|it| self.owner(*it) != self.owner(unit));
                enemies.max_by_key(|it| self.traits(*it).points)?
            }
            _ => return None,
        };
        let add = |toll: Toll, &(id, loss): &(GroupId, Loss)| {
            let (models, wounds) = match loss {
                Loss::Models(models) => (
                    models.into(),
                    u32::from(models) * u32::from(self.state.group(id).stats.wounds()),
                ),
                Loss::Wounds(_) | Loss::Restored => (0, 0),
            };
            Toll {
                models: toll.models + models,
                points: toll.points + self.record(id.0).listed.points_of(wounds),
            }
        };
        (self.owner(by) != self.owner(unit)).then(|| {
            (
                &*self.record(by).listed,
                losses.iter().fold(Toll::default(), add),
                [by, unit].map(|it| self.middle(it)),
            )
        })
    }

    /// The number of the unit whose dice a step rolls, if it is one unit's.
    pub fn actor(self, step: &crate::Step) -> Option<u16> {
        let unit = match *step {
            crate::Step::Combat(
                Step::Screen(
                    super::Step::Shoot { firer: unit, .. }
                    | super::Step::ChargeHome { charger: unit, .. },
                )
                | Step::Morale(unit, _)
                | Step::Regroup(unit),
            ) => unit,
            crate::Step::Combat(Step::Round(id, _)) => self.state.combat(id)?.units().next()?,
            _ => return None,
        };
        Some(self.number(unit))
    }

    /// For playing a turn back: whether a fact starts what another unit does.
    pub fn starts_an_action(fact: &crate::combat::Fact) -> bool {
        use super::{
            Deed,
            Fact::{Acted, Did},
        };
        use crate::combat::Fact::{Happened, Screen};
        matches!(
            fact,
            Screen(Acted(..) | Did(_, Deed::TookTheField))
                | Happened(Event::RoundBegan { .. } | Event::PhaseBegan(..))
        )
    }

    /// For the same: whose side an event costs models, and that as a sentence.
    pub fn loss_in(self, fact: &crate::combat::Fact) -> Option<(dice::Seat, String)> {
        let crate::combat::Fact::Happened(Event::Lost { unit, losses, .. }) = fact else {
            return None;
        };
        Some((self.state.unit(*unit).side, self.tell(fact).filter(|_| !losses.is_empty())?.text))
    }
}
