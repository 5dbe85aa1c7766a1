//! What a special rule's `needs` come to on the board.

use board::Zone;
use effects::{Ability, Circumstance, Rule};

use super::measure::{SLOW, inches};
use crate::{
    attack::Pace,
    combat::{GroupId, Umpire, UnitId},
};

const NEAR_ENEMY: u8 = 8;
const NEAR_WARLORD: u8 = 12;
const NEAR_MARKER: u8 = 3;

impl Umpire<'_> {
    pub(in crate::combat) fn is_so(self, unit: UnitId, need: Circumstance, rule: &Rule) -> bool {
        let (battle, seat, doings) = (self.battle, self.owner(unit), self.doings(unit));
        let is_there = self.is_down(self.outside(unit));
        let is_in = |zone: Option<Zone>| {
            is_there && zone.is_some_and(|it| it.contains(battle.terms.table, self.middle(unit)))
        };
        let is_led_by = |seat| {
            let warlord = self.warlord(seat).map(|GroupId(his, _)| his);
            warlord.is_some_and(|his| {
                self.is_down(self.outside(his)) && self.is_within(unit, NEAR_WARLORD, his)
            })
        };
        let markers = |of: UnitId| {
            battle.markers_in_play().filter(move |(_, at)| self.is_by(of, NEAR_MARKER, *at))
        };
        match need {
            Circumstance::Chosen => self.would_choose(unit, rule),
            Circumstance::Foe => self.traits(unit).has_any_foe,
            Circumstance::Moved => self.pace(unit) != Pace::Still,
            Circumstance::FlatOut => doings.ran,
            Circumstance::Used => doings.used,
            Circumstance::Embarked => self.outside(unit) != unit,
            Circumstance::InRuins => {
                is_there
                    && self
                        .field()
                        .ground
                        .features
                        .at(self.middle(unit))
                        .is_some_and(|it| it.name == "ruin")
            }
            Circumstance::OwnZone => is_in(battle.field.zone(seat)),
            Circumstance::EnemyZone => is_in(battle.field.zone(seat.opponent())),
            Circumstance::NearEnemy => {
                self.enemy_of(unit).is_some_and(|it| self.is_within(unit, NEAR_ENEMY, it))
            }
            Circumstance::NearWarlord => is_led_by(seat),
            Circumstance::NearEnemyWarlord => battle.enemies(seat).any(is_led_by),
            Circumstance::NearMarker => markers(unit).next().is_some(),
            Circumstance::TargetNearMarker => {
                self.enemy_of(unit).is_some_and(|it| markers(it).next().is_some())
            }
            Circumstance::HoldsMarker => {
                self.scores(unit)
                    && markers(unit).any(|(marker, _)| self.sixth.mystery(marker) == Some(rule.id))
            }
        }
    }

    /// Whom a unit is shooting, being shot by, or fighting.
    fn enemy_of(self, unit: UnitId) -> Option<UnitId> {
        let in_a_shot = self.pair.and_then(|pair| pair.into_iter().find(|it| *it != unit));
        in_a_shot.or_else(|| self.opponents(unit).next())
    }

    /// A rule that is its player's to choose is used whenever it helps. Fewer and harder blows are
    /// for vehicles, a jump pack serves the move or the charge, and fire is never split.
    fn would_choose(self, unit: UnitId, rule: &Rule) -> bool {
        let rules = self.charts.special_rules();
        let has = |ability| rules.reach(rule.set).any(|it| it.set.has(ability));
        match () {
            () if has(Ability::SplitsFire) => false,
            () if has(Ability::HalvesAttacks) => {
                self.enemy_of(unit).is_some_and(|it| self.record(it).listed.has(Ability::Vehicle))
            }
            () if self.record(unit).listed.has(Ability::Jump) => {
                self.doings(unit).moved <= inches(SLOW)
            }
            () => true,
        }
    }

    /// Whether a unit has something that it can use once, in place of shooting.
    pub(super) fn has_something_to_use(self, unit: UnitId) -> bool {
        let is_used = |rule: &Rule| matches!(&rule.gate, Some(effects::Gate::Needs(needs)) if needs.contains(&Circumstance::Used));
        let mut groups = self.state.unit(unit).groups.iter();
        !self.record(unit).has_used
            && groups.any(|it| self.charts.special_rules().of(it.stats.rules).any(is_used))
    }
}
