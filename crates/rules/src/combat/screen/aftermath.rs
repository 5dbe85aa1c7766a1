//! What players with miniatures would see to after a step: flights, free moves, wrecks and explosions.

use board::{Disc, Template};

use super::{Deed, Fact, Hits, Step, hits::Source, measure::inches};
use crate::{
    Outcome,
    attack::Ability,
    combat::{self, Event, GroupId, Umpire, UnitId},
    house::Damage,
    sixth,
};

/// 4E-11, 6E-5: the move of a unit that has regrouped.
const REGROUP: u8 = 3;
/// 6E-8: the inches across a Sabotaged marker's blast, and its Strength.
const SABOTAGE: (u8, u8) = (5, 4);

impl Umpire<'_> {
    /// Wrecks are seen to at once. Moves wait until the step's own steps are done, since a Combat
    /// must first be seen to have ended.
    pub(super) fn with_its_aftermath(self, outcome: Outcome) -> Outcome {
        let (mut at_once, mut later) = (Vec::<crate::Step>::new(), Vec::new());
        for fact in outcome.facts() {
            match *fact {
                crate::Fact::Combat(combat::Fact::Happened(ref event)) => match *event {
                    Event::FellBack { unit, inches } => {
                        at_once.push(Step::FallBack(unit, inches).into());
                    }
                    Event::Consolidates { unit, inches } => {
                        later.push(Step::Consolidate(unit, inches));
                    }
                    Event::Regrouped { unit, .. } => later.push(Step::Consolidate(unit, REGROUP)),
                    Event::Damaged(unit, ref results) if results.contains(&Damage::WeaponLost) => {
                        at_once.push(Step::LoseWeapon(unit).into());
                    }
                    _ => {}
                },
                crate::Fact::Combat(combat::Fact::Health(id, health)) => {
                    at_once.extend(self.wrecks(id, health.models, outcome.facts()).map(Into::into));
                }
                // 4E-8: a penetrating hit that it survives forces its passengers out.
                crate::Fact::Combat(combat::Fact::Screen(Fact::Did(vehicle, Deed::Holed)))
                    if !is_wrecked(vehicle, outcome.facts()) =>
                {
                    for unit in self.state.units.passengers(vehicle) {
                        at_once.extend([
                            Step::Bail(unit.id, self.stand(vehicle).hull).into(),
                            combat::Step::Pinning(unit.id).into(),
                        ]);
                    }
                }
                crate::Fact::Sixth(sixth::Fact::Exploded { marker }) => {
                    at_once.extend(self.sabotage(marker).map(Into::into));
                }
                _ => {}
            }
        }
        outcome.first(at_once).then_all(later)
    }

    /// A step for each of a group's vehicles that some facts destroy, which leave so many.
    fn wrecks(self, id: GroupId, left: u16, facts: &[crate::Fact]) -> impl Iterator<Item = Step> {
        let (group, vehicle) = (self.state.group(id), id.0);
        let lost = if group.stats.has(Ability::Vehicle) {
            group.health.models.saturating_sub(left)
        } else {
            0
        };
        let fallen = facts.iter().flat_map(|fact| match fact {
            crate::Fact::Combat(combat::Fact::Screen(Fact::Fell(models))) => &models[..],
            _ => &[],
        });
        let standing = self.state.unit(vehicle).survivors().rev();
        let models =
            fallen.copied().chain(standing).filter(move |who| self.state.group_of(*who) == id);
        let worst = move || {
            let results = facts.iter().flat_map(|fact| match fact {
                crate::Fact::Combat(combat::Fact::Happened(Event::Damaged(unit, results)))
                    if *unit == vehicle =>
                {
                    &results[..]
                }
                _ => &[],
            });
            results.copied().rfind(|it| matches!(it, Damage::Explodes | Damage::Annihilated))
        };
        let hulls = models.take(lost.into()).filter_map(move |who| self.field().ground.base(who));
        hulls.enumerate().map(move |(nth, hull)| Step::Wreck {
            vehicle,
            hull,
            end: worst().filter(|_| nth == 0),
        })
    }

    fn sabotage(self, marker: u8) -> impl Iterator<Item = Step> {
        let at = self.battle.field.marker(marker).and_then(|it| it.at());
        at.into_iter().flat_map(move |from| {
            self.hosts().filter_map(move |unit| {
                let count = self
                    .field()
                    .under(Template::Blast(Disc::new(from, inches(SABOTAGE.0).half())), unit)
                    .models
                    .len() as u16;
                (count > 0).then_some(Step::Hits(Hits {
                    unit: unit.id,
                    count,
                    from,
                    source: Source::Explosion(SABOTAGE.1),
                }))
            })
        })
    }
}

fn is_wrecked(vehicle: UnitId, facts: &[crate::Fact]) -> bool {
    facts.iter().any(|it| matches!(it, crate::Fact::Combat(combat::Fact::Health(id, health)) if id.0 == vehicle && health.models == 0))
}
