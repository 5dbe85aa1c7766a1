//! Who strikes when, and how hard (4E-9, 6E-4).

use super::Rolled;
use effects::Conditions;
use std::ops::{Index, IndexMut};

use effects::{Condition, Number, Sum};
use serde::{Deserialize, Serialize};

use super::{Abilities, Ability, Attack, Charts, Facing, Key, Rank, Stats, Target, Test};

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
    pub was_charged: bool,
    /// Whether this is its first round in the Combat.
    pub is_fresh: bool,
    /// Whether the enemy has more models in the Combat than its side has, and whether fewer.
    pub outnumbered: bool,
    pub outnumbering: bool,
    pub first_turn: bool,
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
        let sum = self.special_rules().sum(model.rules, self.in_a_round(stance));
        let mighty = model.has(Ability::Monstrous) || model.has(Ability::Walker);
        let grenades = model.has(Ability::IgnoresChargeCover);
        let step = match (stance.through_cover, self.fourth, stance.charged) {
            _ if sum.has(Ability::StrikesLast) && !mighty => 1,
            (true, false, true) if !grenades => 1,
            (true, true, charged) if grenades || !charged => 10,
            _ => initiative(model.get(Key::I), &sum),
        };
        sum.at_most(Number::InitiativeAtMost, step).clamp(1, 10)
    }

    /// Whether a model does anything at a step.
    pub fn strikes_at(self, model: &Stats, stance: Stance, step: u8) -> bool {
        self.initiative(model, stance) == step || self.impact_hits(model, stance, step) > 0
    }

    fn impact_hits(self, model: &Stats, stance: Stance, step: u8) -> u8 {
        let lands =
            step == 10 && stance.charged && !model.is_tank() && !model.has(Ability::Refused);
        if lands {
            self.special_rules().sum(model.rules, Conditions::NONE).more(Number::ImpactHits)
        } else {
            0
        }
    }

    /// Whether a unit has the benefit of a charge. In 6th edition a disordered one gives none.
    fn has_charge_bonus(self, stance: Stance) -> bool {
        stance.charged && (self.fourth || !stance.disordered)
    }

    /// The conditions that hold of a unit in a round, whoever it strikes.
    pub fn in_a_round(self, stance: Stance) -> Conditions {
        Conditions::of(&[Condition::Melee])
            .with_if(self.has_charge_bonus(stance), Condition::Charging)
            .with_if(stance.was_charged, Condition::Charged)
            .with_if(stance.is_fresh, Condition::FirstRound)
            .with_if(stance.outnumbered, Condition::Outnumbered)
            .with_if(stance.outnumbering, Condition::Outnumbering)
            .with_if(stance.first_turn, Condition::FirstTurn)
    }

    /// A model's Weapon Skill, with what its rules do to it (CH-1).
    fn weapon_skill(self, model: &Stats, stance: Stance) -> u8 {
        let (sum, own) =
            (self.special_rules().sum(model.rules, self.in_a_round(stance)), model.get(Key::Ws));
        let skill =
            sum.at_most(Number::WsAtMost, if own > 0 { sum.change(Number::Ws, own) } else { 0 });
        if model.has(Ability::Demoralized) { skill.min(1) } else { skill }
    }

    /// All that some like models do to a target at one step: the hits of their charge, and their
    /// blows.
    pub fn attacks_at(
        self,
        step: u8,
        rank: &Rank,
        stance: Stance,
        target: Target<'_>,
        posture: Posture,
    ) -> Vec<Attack> {
        let (model, mut attacks) = (&rank.stats, Vec::new());
        let hits = self.impact_hits(model, stance, step);
        if hits > 0 {
            let enemy = target.front().map(|front| front.stats).unwrap_or_default();
            attacks.push(Attack {
                dice: rank.health.models.saturating_mul(hits.into()),
                hit: Test::needing(1),
                strength: model.own_strength(),
                now: Conditions::of(&[Condition::Melee])
                    .with_if(stance.first_turn, Condition::FirstTurn),
                facing: self.facing_struck(&enemy, posture),
                ..Attack::default()
            });
        }
        if self.initiative(model, stance) == step {
            let blows = self.blows(rank, stance, target, posture);
            let adds = self
                .special_rules()
                .sum(model.rules, self.in_a_round(stance))
                .has(Ability::AddsD3Attacks);
            let more =
                Attack { dice: 0, rolled_dice: Some((Rolled::D3, rank.health.models)), ..blows };
            match blows.rolled_dice {
                _ if !adds || blows.most_dice() == 0 || model.has(Ability::Grenade) => {
                    attacks.extend(blows.apart());
                }
                None => attacks.extend(Attack { dice: blows.dice, ..more }.apart()),
                Some(_) => {
                    attacks.extend(blows.apart());
                    attacks.push(Attack {
                        models: 0,
                        hit: Test { one_more: false, ..more.hit },
                        ..more
                    });
                }
            }
        }
        attacks
    }

    /// The blows of some like models.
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
        let model = [(Key::S, Key::ChargeS), (Key::Ap, Key::ChargeAp)]
            .into_iter()
            .fold(rank.stats, on_the_charge);
        let grenade = model.has(Ability::Grenade);
        let stance = Stance { charged: stance.charged && !grenade, ..stance };
        let skill = self.weapon_skill(&model, stance);
        let against = target.majority(|enemy| self.weapon_skill(enemy, target.stance));
        let now = (self.in_a_round(stance) | Self::against(target))
            .with_if(skill == against, Condition::EqualWs);
        let sum = self.special_rules().sum(model.rules, now);

        let own = model.get(Key::A).div_ceil(1 + u8::from(sum.has(Ability::HalvesAttacks)));
        let charges = self.has_charge_bonus(stance) && !model.has(Ability::NoChargeAttack);
        let usual = own
            + u8::from(charges)
            + u8::from(model.has(Ability::TwoWeapons) && !model.has(Ability::TwoHanded));
        let (each, rolled) = match grenade {
            true => (1, None),
            false => (usual.saturating_add_signed(sum.by(Number::Attacks)), model.rolled(Key::A)),
        };
        let fights = skill > 0 && !model.is_tank() && !model.has(Ability::Refused);
        let models = if fights { rank.health.models } else { 0 };

        let enemy = target.front().map(|front| front.stats).unwrap_or_default();
        let hit = Test::to_hit(self.to_strike_at(&model, [skill, against], &enemy, posture), &sum)
            .changed_by(&sum);
        let doubled = (model.get(Key::S) + model.own_strength()).min(10);
        let doubles =
            sum.has(Ability::DoublesStrength) && !grenade && model.rolled(Key::S).is_none();
        let (ap, abilities) = self.melee_ap(&model);
        let attack = Attack {
            dice: models.saturating_mul(each.into()),
            rolled_dice: rolled.filter(|_| models > 0).map(|rolled| (rolled, models)),
            models: models * u16::from(hit.one_more),
            hit,
            ap,
            abilities,
            facing: self.facing_struck(&enemy, posture),
            ..Attack::of_strength(&if doubles { model.with(Key::S, doubled) } else { model }, &sum)
        };
        self.armed(attack, model.rules, now)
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

    /// The AP of a model's blows, and what its kind gives them. A monster's are AP2 at worst. 4th
    /// edition has no AP in melee: blows ignore armour or they don't, and a listed AP of 3 or better
    /// does.
    fn melee_ap(self, model: &Stats) -> (Option<u8>, Abilities) {
        let (listed, monstrous) = (model.optional(Key::Ap), model.has(Ability::Monstrous));
        if !self.fourth {
            let at_worst = monstrous.then_some(Attack::ANY_ARMOUR);
            return (listed.into_iter().chain(at_worst).min(), Abilities::default());
        }
        let power = !model.has(Ability::Grenade)
            && (monstrous || model.has(Ability::IgnoresArmour) || listed.is_some_and(|ap| ap <= 3));
        let abilities = Abilities::default()
            .with_if(power, Ability::IgnoresArmour)
            .with_if(monstrous, Ability::PenetratesOnTwoDice);
        (power.then_some(Attack::ANY_ARMOUR), abilities)
    }

    fn to_strike_at(
        self,
        model: &Stats,
        [skill, against]: [u8; 2],
        enemy: &Stats,
        posture: Posture,
    ) -> u8 {
        let fourth = &self.tables.fourth;
        match (enemy.is_tank(), self.fourth) {
            (true, true) => fourth.to_hit_a_vehicle[posture.pace as usize].get(),
            (true, false) => self.to_strike(skill, u8::from(posture.pace != Pace::Still)),
            (false, true) if model.has(Ability::Grenade) && !posture.halted => {
                fourth.grenade_on_a_walker.get()
            }
            (false, _) => self.to_strike(skill, against),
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

/// An Initiative, with what some rules do to it.
pub(super) fn initiative(own: u8, sum: &Sum) -> u8 {
    let divided = own.div_ceil(sum.least(Number::InitiativeDivided).unwrap_or(1));
    sum.at_most(Number::InitiativeAtMost, sum.change(Number::Initiative, divided))
}
