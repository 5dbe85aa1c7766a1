//! A unit shoots.

use engine::Table;
use serde::{Deserialize, Serialize};

use super::{
    Event, Fact, GroupId, Gun, Status, Step, Umpire, UnitId,
    event::{Cause, Shortfall},
    firing::Firing,
    hands::Salvo,
    losses::Queue,
};
use crate::{
    Outcome, Played,
    attack::{Ability, Accuracy, Attack, Circumstances, Pace},
};

/// What a unit fires, and how things stand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Orders {
    pub firer: UnitId,
    pub target: UnitId,
    /// How many of each fire. For a blast or a template it is the models hit.
    pub guns: Vec<(Gun, u16)>,
    pub sight: Circumstances,
    /// The guns for which the target is not close, although it is for others.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub far: Vec<Gun>,
    /// How far the firers moved, if they are vehicles.
    #[serde(default)]
    pub pace: Pace,
    /// Who takes the first wounds.
    pub nearest: Option<GroupId>,
}

impl Umpire<'_> {
    pub(super) fn fire<T: Table>(self, orders: &Orders, table: &mut T) -> Played<T> {
        let (state, &Orders { firer, target, .. }) = (self.state, orders);
        let mut groups = state.queue(target);
        groups.sort_by_key(|group| Some(*group) != orders.nearest);
        let queue = Queue::new(state, target, groups);
        if queue.is_empty() {
            return Ok(Outcome::nothing());
        }
        let (mut salvos, mut rerolls) = (Vec::new(), self.rerolls_left([0; 2]));
        for firing in self.firings(orders) {
            let attack = self.shots(firing, orders);
            let told = self.shortfall(firing, attack, orders);
            rerolls.facts.extend(told.filter(|told| !rerolls.facts.contains(told)));
            let salvo = Salvo {
                name: state.gun(firing.gun).name.clone(),
                attack,
                target: (0, state.unit(target).name.clone()),
                champions: [None; 2],
            };
            salvo.join(&mut salvos, |other, salvo| other.name == salvo.name);
        }
        let start = [queue.target()];
        let mut targets = start;
        self.attack(firer, salvos, &start, &mut targets, &mut rerolls, table)?;
        Ok(Outcome::nothing()
            .and_all(self.has_fired(orders))
            .and_all(rerolls.facts)
            .and_all(self.harmed(Cause::Shooting(firer), &queue, targets[0]))
            .then(Step::UnderFire { unit: target, had: state.models(target) })
            .then_all(targets[0].harm.pinning.then_some(Step::Pinning(target))))
    }

    fn shots(self, Firing { gun, group, count, accuracy }: Firing, orders: &Orders) -> Attack {
        let sight = Circumstances {
            close: orders.sight.close && !orders.far.contains(&gun),
            snap: orders.sight.snap || accuracy == Accuracy::Snap,
            ..orders.sight
        };
        let count = if accuracy == Accuracy::Barred { 0 } else { count };
        let mut firer = self.state.group(group).stats;
        firer.rules = self.state.group(group).own_rules(self.charts.special_rules());
        self.charts.shots(&firer, &self.state.gun(gun).stats, count, sight)
    }

    /// Why a gun fires less well than it could, if it does.
    fn shortfall(self, firing: Firing, attack: Attack, orders: &Orders) -> Option<crate::Fact> {
        let gun = self.state.gun(firing.gun);
        let why = match firing.accuracy {
            Accuracy::Full if orders.sight.snap => Shortfall::NoSnapShot,
            Accuracy::Full if gun.stats.has(Ability::RapidFire) => Shortfall::OutOfReach,
            Accuracy::Full => Shortfall::Moved,
            _ if self.is_shaken(orders.firer) => Shortfall::Shaken,
            _ if orders.pace == Pace::Still => Shortfall::Ordnance,
            _ => Shortfall::VehicleMoved,
        };
        let gun = gun.name.clone();
        match firing.accuracy {
            _ if attack.most_dice() == 0 => Some(Event::CannotFire { gun, why }.into()),
            Accuracy::Snap if !orders.sight.snap => Some(Event::SnapFires { gun, why }.into()),
            _ => None,
        }
    }

    /// The facts of a unit's having fired, whoever rolls the dice.
    pub(super) fn has_fired(self, orders: &Orders) -> Vec<crate::Fact> {
        let state = self.state;
        let mut firings = self.firings(orders);
        firings.retain(|firing| self.shots(*firing, orders).most_dice() > 0);
        let bars = |firing: &&Firing| {
            let (model, gun) = (&state.group(firing.group).stats, &state.gun(firing.gun).stats);
            self.charts.bars_a_charge(model, gun, orders.sight.moved)
        };
        let bars_charge = firings.iter().find(bars).map(|firing| firing.gun);
        let once =
            firings.iter().filter(|firing| state.gun(firing.gun).stats.has(Ability::FiresOnce));
        let spent = once.map(|firing| match self.counts_hits(firing.gun, orders.sight.overwatch) {
            true => Fact::GunsSpent(firing.gun, 1).into(),
            false => Fact::GunsSpent(firing.gun, firing.count).into(),
        });
        let fired = Status::Fired { target: orders.target, bars_charge };
        spent.chain((!firings.is_empty()).then(|| self.impose(orders.firer, fired))).collect()
    }
}
