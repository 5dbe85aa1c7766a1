//! Charges, piling in, and who is near enough to strike (4E-11, 6E-4).

use board::{Disc, Segment};
use dice::{Dice, Pool, Purpose, Roll};
use effects::Number;
use engine::Table;
use field::{CONTACT, Party};

use super::{
    Deed, Fact, Seats, Step,
    measure::{SLOW, inches},
    plans::COHERENCY,
    stride::InTerrain,
};
use crate::{
    Outcome, Played,
    attack::{Ability, Side},
    combat::{self, Change, Combat, GroupId, Intent, Phase, Umpire, UnitId, losses::Queue},
};

/// 6E-4. In 4th edition it is a whole move.
const PILE_IN: u8 = 3;

impl<'a> Umpire<'a> {
    /// The units that one is locked in a Combat with.
    pub(super) fn opponents(self, unit: UnitId) -> impl Iterator<Item = UnitId> + Clone + 'a {
        let combat = self.state.combat_of(unit);
        let enemies = combat.and_then(|it| Some(&it.sides[it.side_of(unit)?.other()]));
        enemies.into_iter().flatten().copied().filter(move |it| self.is_down(*it))
    }

    /// 6E-2: whether every model may reroll its runs and its charges.
    pub(super) fn is_fleet(self, id: UnitId) -> bool {
        let is_fleet = |group| {
            [Ability::RerollsRuns, Ability::Beast]
                .into_iter()
                .any(|it| self.state.group(group).stats.has(it))
        };
        !self.charts.is_fourth() && self.state.living(id).all(is_fleet)
    }

    /// A unit after a charge of so many inches, and whether it has made contact.
    pub(super) fn reaches(self, id: UnitId, target: UnitId, most: u8) -> (Party, bool) {
        let target = self.state.unit(target);
        let party = self.field().close_in(self.state.unit(id), &[target], inches(most), |_| true);
        let touches = self.field().touches(&party, target);
        (party, touches)
    }

    /// Whether the shortest way from one unit to another is through difficult terrain.
    pub(super) fn charges_through_terrain(self, id: UnitId, target: UnitId) -> bool {
        let to =
            self.stand(target).nearest(self.middle(id)).map_or(self.middle(target), |it| it.centre);
        let from = self.stand(id).nearest(to).map_or(self.middle(id), |it| it.centre);
        self.is_hard_going(Segment::new(from, to), false)
    }

    pub(in crate::combat) fn charged_in_the_open(self, id: UnitId) -> bool {
        self.is_on_screen() && !self.doings(id).through_cover
    }

    /// Overwatch costs nothing, so it is always fired.
    pub(super) fn declare_charge(self, charger: UnitId, target: UnitId) -> Outcome {
        let fires = self.state.combat_of(target).is_none()
            && self.objection(Intent::Shoot, target, None).is_none();
        let overwatch =
            fires.then_some(Step::Shoot { firer: target, target: charger, then_charges: false });
        Outcome::nothing().then_all(overwatch).then(Step::ChargeHome { charger, target })
    }

    /// Those who can't reach pile in first. In 4th edition that is only after a first round.
    pub(super) fn next_fight(self) -> Outcome {
        let Some(combat) = self.state.combats().find(|it| self.is_due(it)) else {
            return Outcome::nothing();
        };
        let closes_in = |unit: &UnitId| {
            !self.charts.is_fourth()
                || combat.rounds > 0
                || self.record(*unit).listed.has(Ability::ClosesIn)
        };
        Outcome::nothing()
            .then_all(combat.units().filter(closes_in).map(Step::PileIn))
            .then(combat.step(Phase::Begin))
            .then_all([Step::Upkeep, Step::Fights])
    }

    pub(super) fn pile_in(self, id: UnitId) -> Outcome {
        let (unit, enemies) =
            (self.state.unit(id), Vec::from_iter(self.opponents(id).map(|it| self.state.unit(it))));
        if unit.is_tank()
            || self.is_halted(id)
            || self.near_enough(id).count() == self.state.models(id) as usize
        {
            return Outcome::nothing();
        }
        let most = if self.charts.is_fourth() { SLOW } else { PILE_IN };
        Outcome::nothing().and_all(Fact::stood(&self.field().close_in(
            unit,
            &enemies,
            inches(most),
            |_| true,
        )))
    }

    /// The models who touch an enemy, or are within 2" of a fellow who does.
    fn near_enough(self, id: UnitId) -> impl Iterator<Item = GroupId> {
        let figures = self.field().figures(self.state.unit(id));
        let touches = |base: &Disc| {
            self.opponents(id).any(|it| self.field().is_by(self.state.unit(it), CONTACT, *base))
        };
        let front: Vec<_> = figures.clone().map(|it| it.base).filter(touches).collect();
        let near = figures
            .filter(move |it| front.iter().any(|base| base.is_within(inches(COHERENCY), it.base)));
        near.map(move |it| self.state.group_of(it.who))
    }

    /// All that players would be asked as the blows of a round begin.
    pub(in crate::combat) fn measure_round(self, combat: &Combat) -> Outcome {
        let (mut changes, mut in_reach) = (vec![Change::ByApp, Change::ThroughCover], Vec::new());
        for unit in combat.units() {
            let near: Vec<_> = self.near_enough(unit).collect();
            in_reach.extend(
                self.state
                    .living(unit)
                    .map(|id| (id, near.iter().filter(|it| **it == id).count() as u16)),
            );
            if let Some(enemy) =
                self.opponents(unit).next().filter(|_| self.state.unit(unit).is_tank())
            {
                changes.extend([
                    Change::Paced(unit, self.pace(unit)),
                    Change::Faced(unit, self.facing_from(self.middle(enemy), unit)),
                ]);
            }
        }
        let changes = changes.into_iter().chain([Change::InReach(in_reach)]);
        Outcome::nothing()
            .and_all(changes.map(|it| combat.id.change(it)))
            .then(combat.step(Phase::Rules))
    }

    /// Some of a unit's groups, with those nearest the enemy first.
    pub(in crate::combat) fn front_first(
        self,
        combat: &Combat,
        id: UnitId,
        groups: &[GroupId],
    ) -> Queue {
        let enemies =
            combat.side_of(id).map(Side::other).into_iter().flat_map(|side| &combat.sides[side]);
        let from =
            board::Point::mean(enemies.map(|it| self.middle(*it))).unwrap_or(self.middle(id));
        let mut models: Vec<_> = self
            .field()
            .figures(self.state.unit(id))
            .filter(|it| groups.contains(&self.state.group_of(it.who)))
            .collect();
        models.sort_by_key(|it| it.base.centre.distance_squared(from));
        Queue::of_models(self, id, models.into_iter().map(|it| it.who).collect())
    }
}

impl<T: Table> Seats<'_, T> {
    /// A charge that falls short is no move.
    pub(super) fn charge_home(&mut self, charger: UnitId, target: UnitId) -> Played<T> {
        let umpire = self.umpire;
        if !umpire.is_down(charger) || !umpire.is_down(target) || !umpire.may_charge(charger) {
            return Ok(Outcome::nothing());
        }
        let through_cover = umpire.charges_through_terrain(charger, target);
        let mut inches = self.roll_to_charge(charger, target, through_cover, 0)?;
        if !umpire.is_within(charger, inches, target) && umpire.is_fleet(charger) {
            inches = self.roll_to_charge(charger, target, through_cover, 1)?;
        }
        let reached = umpire
            .is_within(charger, inches, target)
            .then(|| umpire.reaches(charger, target, inches));
        let Some((party, true)) = reached else {
            return Ok(Outcome::of(Deed::FellShort { target, inches }.by(charger)));
        };
        let is_mounted = !umpire.stride(charger).flies;
        let harm = self.brave_terrain(
            charger,
            if is_mounted { umpire.endangered(charger, &party) } else { 0 },
        )?;
        let moved = Fact::stood(&party)
            .map(Into::into)
            .chain([Deed::Charged { through_cover }.by(charger)]);
        Ok(harm
            .after(moved.collect::<Vec<crate::Fact>>())
            .then(combat::Step::Charge { charger, target }))
    }

    /// In 6th edition it is 2D6", or the lowest two of three through terrain. In 4th it is fixed, or
    /// through terrain the best of two dice for each 6".
    fn roll_to_charge(
        &mut self,
        id: UnitId,
        target: UnitId,
        through_cover: bool,
        attempt: u32,
    ) -> Result<u8, T::Wait> {
        const CHARGE: Purpose = Purpose::new("charge-range", "Inches to charge").rule("6E-4");
        let (umpire, stride) = (self.umpire, self.umpire.stride(id));
        let is_slowed = through_cover && (stride.in_terrain == InTerrain::Slowed || stride.flies);
        let inches = match umpire.charts.is_fourth() {
            true if is_slowed => self.roll_through_terrain(id)? * (stride.charge / SLOW),
            true => stride.charge,
            false => {
                self.about(2 + attempt, || umpire.state.unit(id).name.clone());
                let roll = if is_slowed {
                    Roll::d6(&CHARGE, umpire.owner(id)).times(3)
                } else {
                    Roll::of(Pool::TWO_D6, &CHARGE, umpire.owner(id))
                };
                let dice = self.roll(roll)?;
                let dropped = dice.iter().map(|(score, _)| score).max().filter(|_| is_slowed);
                dice.sum() as u8 - dropped.unwrap_or(0)
            }
        };
        let inches = inches.saturating_add_signed(umpire.effects_on(id).by(Number::Charge));
        Ok(if umpire.rules_of(target).has(Ability::HalvesCharges) {
            inches.div_ceil(2)
        } else {
            inches
        })
    }
}
