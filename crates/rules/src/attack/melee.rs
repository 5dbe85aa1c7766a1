//! Who strikes when, and how hard (4E-9, 6E-4).

use std::ops::{Index, IndexMut};

use effects::{Condition, Number, Sum};
use serde::{Deserialize, Serialize};

use super::{Abilities, Ability, Again, Attack, Charts, Facing, Key, Rank, Stats, Target, Test};

/// A side in a Combat. The attackers are those whose charge began it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Attackers,
    Defenders,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Attackers, Self::Defenders];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

/// How a unit came to this round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stance {
    pub charged: bool,
    /// Whether it charged several units.
    pub disordered: bool,
    /// Whether cover has a say in when it strikes, having charged or been charged through some.
    pub through_cover: bool,
}

effects::choices! {
    /// How far a vehicle moved in its last turn.
    #[derive(Default)]
    pub enum Pace {
        #[default]
        Still = "still", "Not at all";
        Slow = "slow", "Up to 6\"";
        Fast = "fast", "Farther";
    }
}

/// How a vehicle that can't fight back stands to those who strike it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Posture {
    pub pace: Pace,
    /// The side that they stand at, which only 4th edition asks.
    pub facing: Facing,
    /// Whether it is stunned or immobilised. This counts for a walker too.
    pub halted: bool,
}

impl Charts<'_> {
    /// The Initiative steps, in the order that they are fought.
    pub fn initiative_steps() -> impl Iterator<Item = u8> {
        (1..=10).rev()
    }

    /// The step at which a model strikes.
    pub fn initiative(self, model: &Stats, stance: Stance) -> u8 {
        let mighty = model.has(Ability::Monstrous) || model.has(Ability::Walker);
        let grenades = model.has(Ability::IgnoresChargeCover);
        match (stance.through_cover, self.fourth, stance.charged) {
            _ if model.has(Ability::StrikesLast) && !mighty => 1,
            (true, false, true) if !grenades => 1,
            (true, true, charged) if grenades || !charged => 10,
            _ => self
                .rules_for_a_blow(model, stance)
                .change(Number::Initiative, model.get(Key::I))
                .clamp(1, 10),
        }
    }

    /// A model with the Initiative that its rules give it when it is not striking.
    pub fn quickened(self, model: Stats) -> Stats {
        let sum = self.special_rules().sum(model.rules, &[]);
        model.with(Key::I, model.known(Key::I).map(|own| sum.change(Number::Initiative, own)))
    }

    /// Whether a unit has the benefit of a charge. In 6th edition a disordered one gives none.
    fn has_charge_bonus(self, stance: Stance) -> bool {
        stance.charged && (self.fourth || !stance.disordered)
    }

    fn rules_for_a_blow(self, model: &Stats, stance: Stance) -> Sum {
        let now = [(Condition::Melee, true), (Condition::Charging, self.has_charge_bonus(stance))];
        self.special_rules().sum(model.rules, &now)
    }

    /// What some like models do to a target.
    pub fn blows(
        self,
        rank: &Rank,
        stance: Stance,
        target: Target<'_>,
        posture: Posture,
    ) -> Attack {
        let on_the_charge = |model: Stats, (key, charging)| match model.known(charging) {
            Some(value) if stance.charged => model.with(key, value),
            _ => model,
        };
        let model = &[(Key::S, Key::ChargeS), (Key::Ap, Key::ChargeAp)]
            .into_iter()
            .fold(rank.stats, on_the_charge);
        let grenade = model.has(Ability::Grenade);
        let stance = Stance { charged: stance.charged && !grenade, ..stance };
        let (bonus, sum) = (self.has_charge_bonus(stance), self.rules_for_a_blow(model, stance));
        let usual = model.get(Key::A) + u8::from(bonus) + u8::from(model.has(Ability::TwoWeapons));
        let (each, rolled) = if grenade {
            (1, None)
        } else {
            (usual.saturating_add_signed(sum.by(Number::Attacks)), model.rolled(Key::A))
        };
        let fights = model.weapon_skill() > 0 && !model.is_tank() && !model.has(Ability::Refused);
        let models = if fights { rank.health.models } else { 0 };
        let enemy = target.front().map(|front| front.stats).unwrap_or_default();
        let needs = self.to_strike_at(model, &enemy, target, posture);
        let (ap, abilities) = self.melee_ap(model, sum.abilities);
        Attack {
            dice: models.saturating_mul(each.into()),
            rolled_dice: rolled.filter(|_| models > 0).map(|rolled| (rolled, models)),
            hit: Test { again: Again::of(sum.abilities), ..Test::needing(needs) }
                .modified(sum.by(Number::ToHit)),
            strength: sum.change(Number::Strength, model.get(Key::S)),
            rolled_strength: model.rolled(Key::S).map(|it| it.plus(sum.by(Number::Strength))),
            ap,
            abilities,
            facing: self.facing_struck(&enemy, posture),
            ..Attack::default()
        }
    }

    /// 4E-10, 6E-7: the armour that blows fall on.
    pub fn facing_struck(self, vehicle: &Stats, posture: Posture) -> Facing {
        match vehicle.is_tank() {
            true if self.fourth => posture.facing,
            true => Facing::Rear,
            false => Facing::Front,
        }
    }

    /// Whether grenades can be used against a model in a Combat.
    pub fn takes_grenades(self, model: &Stats) -> bool {
        model.has(Ability::Vehicle) || (!self.fourth && model.has(Ability::Monstrous))
    }

    /// The AP of a model's blows, and their rules. A monster's are AP2 at worst. 4th edition has
    /// no AP in melee: blows ignore armour or they don't, and a listed AP of 3 or better does.
    fn melee_ap(self, model: &Stats, abilities: Abilities) -> (Option<u8>, Abilities) {
        let (listed, monstrous) = (model.optional(Key::Ap), model.has(Ability::Monstrous));
        let abilities = abilities.among(Attack::KEPT);
        let pierces = monstrous || abilities.has(Ability::IgnoresArmour);
        if !self.fourth {
            let at_worst = pierces.then_some(Attack::ANY_ARMOUR);
            return (listed.into_iter().chain(at_worst).min(), abilities);
        }
        let power = !model.has(Ability::Grenade) && (pierces || listed.is_some_and(|ap| ap <= 3));
        let abilities = abilities
            .with_if(power, Ability::IgnoresArmour)
            .with_if(monstrous, Ability::PenetratesOnTwoDice);
        (power.then_some(Attack::ANY_ARMOUR), abilities)
    }

    fn to_strike_at(
        self,
        model: &Stats,
        enemy: &Stats,
        target: Target<'_>,
        posture: Posture,
    ) -> u8 {
        let fourth = &self.tables.fourth;
        match (enemy.is_tank(), self.fourth) {
            (true, true) => fourth.to_hit_a_vehicle[posture.pace as usize].get(),
            (true, false) => {
                self.to_strike(model.weapon_skill(), u8::from(posture.pace != Pace::Still))
            }
            (false, true) if model.has(Ability::Grenade) && !posture.halted => {
                fourth.grenade_on_a_walker.get()
            }
            (false, _) => {
                self.to_strike(model.weapon_skill(), target.majority(Stats::weapon_skill))
            }
        }
    }

    fn to_strike(self, skill: u8, against: u8) -> u8 {
        let [higher, usually, outclassed] = self.tables.to_hit_in_melee;
        match against {
            0 => 1,
            _ if skill > against => higher.get(),
            _ if against > 2 * skill => outclassed.get(),
            _ => usually.get(),
        }
    }
}
