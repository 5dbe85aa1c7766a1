//! A unit shoots.

use super::Darkness;
use crate::attack::{Occasion, Stats};
use effects::RuleSet;
use engine::{Hand, Table};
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
    attack::{Ability, Accuracy, Attack, Circumstances, Dealt, Pace, Target},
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
    /// The gates of the firer's rules and of the target's that are open, by their words in a stat line.
    #[serde(default, skip_serializing_if = "are_none")]
    pub applied: [Vec<String>; 2],
    #[serde(default)]
    pub darkness: Darkness,
    /// Whether a searchlight shows up the target and the firer afterwards.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lights_up: bool,
    /// Whether the app rolls it unasked.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub by_app: bool,
    /// The blasts and templates that have also caught another unit.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub strays: Vec<Gun>,
    /// Whether the target is such a unit. The guns have then fired already.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_stray: bool,
}

fn are_none(applied: &[Vec<String>; 2]) -> bool {
    applied.iter().all(Vec::is_empty)
}

impl Umpire<'_> {
    pub(super) fn fire<T: Table>(self, orders: &Orders, table: &mut T) -> Played<T> {
        if self.state.models(orders.target) == 0 {
            return Ok(Outcome::nothing());
        }
        self.fire_at(orders, &self.firings(orders), self.in_line(orders), table)
    }

    /// Makes some shots at the models in a queue.
    pub(super) fn fire_at<T: Table>(
        self,
        orders: &Orders,
        firings: &[Firing],
        queue: Queue,
        table: &mut T,
    ) -> Played<T> {
        let &Orders { firer, target, .. } = orders;
        if orders.by_app {
            table.hand(Hand::App);
        }
        let (mut orders, [own, theirs]) = (orders.clone(), self.rules_to_test(orders));
        let mut rerolls = self.rerolls_left([0; 2], orders.by_app);
        rerolls.facts = [
            self.take_tests(firer, own, Occasion::SHOOTING, &mut orders.applied[0], table)?,
            self.take_tests(target, theirs, Occasion::BEING_SHOT, &mut orders.applied[1], table)?,
        ]
        .concat();

        let queue = self.as_aimed_at(queue, &orders);
        let (salvos, shortfalls) = self.salvos_at(&orders, firings, queue.target());
        rerolls.facts.extend(shortfalls);
        let start = [queue.target()];
        let mut targets = start;
        let dealt = self.attack(firer, salvos, &start, &mut targets, &mut rerolls, table)?;
        // On screen a unit has fired before this, even if all of its blasts missed.
        let fired = if self.is_on_screen() { Vec::new() } else { self.has_fired(&orders) };
        Ok(self
            .after_firing(&orders, rerolls.facts, &dealt, (&queue, targets[0]), table)?
            .after(fired))
    }

    /// The shots that are rolled together, and the facts of any guns that fire less well than they could.
    pub(super) fn salvos_of(self, orders: &Orders) -> (Vec<Salvo>, Vec<crate::Fact>) {
        self.salvos_at(orders, &self.firings(orders), self.under_the_guns(orders).target())
    }

    fn salvos_at(
        self,
        orders: &Orders,
        firings: &[Firing],
        at: Target<'_>,
    ) -> (Vec<Salvo>, Vec<crate::Fact>) {
        let (state, target) = (self.state, orders.target);
        let (mut salvos, mut facts) = (Vec::new(), Vec::new());
        for &firing in firings {
            let attack = self.shots(firing, orders, at);
            let told = self.shortfall(firing, attack, orders);
            facts.extend(told.filter(|told| !facts.contains(told)));
            for attack in attack.apart() {
                let salvo = Salvo {
                    name: state.gun(firing.gun).name.clone(),
                    attack,
                    by: firing.group,
                    target: (0, state.unit(target).name.clone()),
                    champions: [None; 2],
                };
                salvo.join(&mut salvos, |other, salvo| {
                    other.name == salvo.name && (other.by == salvo.by || !attack.can_overheat())
                });
            }
        }
        (salvos, facts)
    }

    /// What follows from some shots, which have left their target as it now `stands`.
    pub(super) fn after_firing<T: Table>(
        self,
        orders: &Orders,
        facts: Vec<crate::Fact>,
        dealt: &[(Salvo, Dealt)],
        (queue, stands): (&Queue, Target<'_>),
        table: &mut T,
    ) -> Played<T> {
        let (state, &Orders { firer, target, .. }) = (self.state, orders);
        let is_burnt = dealt.iter().any(|(_, dealt)| dealt.burns > 0);
        Ok(Outcome::nothing()
            .and_all(facts)
            .and_all(self.burnt(firer, dealt))
            .and_all(self.harmed(Cause::Shooting(firer), queue, stands))
            .and_all(self.afflictions(dealt.iter(), queue, stands, table)?)
            .then_all(is_burnt.then_some(Step::UnderFire { unit: firer, had: state.models(firer) }))
            .then(Step::UnderFire { unit: target, had: state.models(target) })
            .then_all(stands.harm.pinning.then_some(Step::Pinning(target)))
            .then_all((!orders.strays.is_empty()).then(|| Step::Stray(orders.clone()))))
    }

    /// The rules of the firers with their guns, and those of the target.
    pub(super) fn rules_in(self, orders: &Orders) -> [RuleSet; 2] {
        let of_guns = orders.guns.iter().map(|(gun, _)| self.state.gun(*gun).stats.rules).collect();
        [self.firers_rules(orders.firer) | of_guns, self.rules_of(orders.target)]
    }

    /// The same, less the firers' if they have taken their tests for this shot already.
    pub(super) fn rules_to_test(self, orders: &Orders) -> [RuleSet; 2] {
        let [own, theirs] = self.rules_in(orders);
        [if orders.is_stray { RuleSet::default() } else { own }, theirs]
    }

    pub(super) fn firers_rules(self, unit: UnitId) -> RuleSet {
        let lent = self.lent_to(unit);
        self.state.living(unit).map(|group| self.firer_with(group, lent).rules).collect()
    }

    /// A group without the weapon that it strikes with.
    pub(super) fn as_a_firer(self, id: GroupId) -> Stats {
        self.firer_with(id, self.lent_to(self.state.host(id)))
    }

    fn firer_with(self, id: GroupId, lent: RuleSet) -> Stats {
        let (group, mut rank) = (self.state.group(id), self.state.rank(id));
        rank.stats.rules = group.own_rules(self.charts.special_rules());
        self.with_lent(id, rank, lent).stats
    }

    pub(super) fn under_the_guns(self, orders: &Orders) -> Queue {
        self.as_aimed_at(self.in_line(orders), orders)
    }

    fn in_line(self, orders: &Orders) -> Queue {
        let mut groups = self.state.queue(orders.target);
        groups.sort_by_key(|group| Some(*group) != orders.nearest);
        Queue::new(self, orders.target, groups)
    }

    /// A queue, with the rules that the dark and the open gates give to it.
    fn as_aimed_at(self, queue: Queue, orders: &Orders) -> Queue {
        let cloak = self.cloak(orders.darkness);
        queue.with(|stats| self.charts.with_open(stats.with_rules(cloak), &orders.applied[1]))
    }

    pub(super) fn shots(
        self,
        Firing { gun, group, count, accuracy, is_far }: Firing,
        orders: &Orders,
        at: Target<'_>,
    ) -> Attack {
        let sight = Circumstances {
            close: orders.sight.close && !is_far,
            snap: orders.sight.snap || accuracy == Accuracy::Snap,
            ..orders.sight
        };
        let count = if accuracy == Accuracy::Barred { 0 } else { count };
        let [firer, stats] = [self.as_a_firer(group), self.state.gun(gun).stats]
            .map(|it| self.charts.with_open(it, &orders.applied[0]));
        let mut attack = self.charts.shots(&firer, &stats, count, sight, at);
        attack.abilities = attack.abilities.with_if(self.picks_out(group), Ability::Precise);
        if orders.is_stray {
            return attack.cooled();
        }
        // Each blast that may overheat rolls its own die, and has its share of the hits.
        if attack.can_overheat() && self.counts_hits(gun, sight.overwatch) {
            attack.models = self.state.unit(gun.0).ready(gun.1).max(1);
        }
        attack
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
        if orders.is_stray {
            return Vec::new();
        }
        // A blast that has hit nobody has still been fired.
        let guns = orders.guns.iter().map(|(gun, count)| (*gun, (*count).max(1))).collect();
        let mut firings = self.firings(&Orders { guns, ..orders.clone() });
        let queue = self.under_the_guns(orders);
        firings.retain(|firing| self.shots(*firing, orders, queue.target()).most_dice() > 0);
        self.have_fired(orders, &firings)
    }

    /// The same, given the guns that really fire.
    pub(super) fn have_fired(self, orders: &Orders, firings: &[Firing]) -> Vec<crate::Fact> {
        let state = self.state;
        let bars = |firing: &&Firing| {
            let (model, gun) = (&self.as_a_firer(firing.group), &state.gun(firing.gun).stats);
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
        let mut facts: Vec<_> = spent.collect();
        if !firings.is_empty() {
            let (firer, rules) = (orders.firer, self.charts.special_rules());
            let own = || {
                rules.open(self.rules_in(orders)[0], |rule| orders.applied[0].contains(&rule.word))
            };
            let may_split = !self.is_on_screen()
                && self.is_own_turn(firer)
                && !self.has_shot(firer)
                && own().has(Ability::SplitsFire);
            facts.extend(self.lift(firer, Status::MaySplit));
            facts.extend(may_split.then(|| self.impose(firer, Status::MaySplit)));
            facts.push(self.impose(firer, fired));
            let lit = [firer, orders.target].into_iter().filter(|_| orders.lights_up);
            facts.extend(lit.map(|unit| self.impose(unit, Status::Lit)));
        }
        facts
    }
}
