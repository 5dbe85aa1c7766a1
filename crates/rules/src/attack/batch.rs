//! Like shots or blows, and what their hits do to one target.

use std::cmp::Reverse;

use dice::Seat;
use effects::{
    Abilities, Ability, Condition, Conditions, Duration, Number, Rule, RuleSet, Sum, Topic,
};

use super::{Again, Charts, Facing, Key, Rolled, Stats, Target, Test};

/// Like shots or blows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Attack {
    pub dice: u16,
    /// More dice that have yet to be rolled for, and how many times.
    pub rolled_dice: Option<(Rolled, u16)>,
    /// How many models or guns its dice are shared among, if it matters whose a die is. It is 0 if
    /// it does not.
    pub models: u16,
    pub hit: Test,
    pub strength: u8,
    /// What has yet to be rolled in place of `strength`.
    pub rolled_strength: Option<Rolled>,
    pub ap: Option<u8>,
    /// What the players say always wounds, whatever the Toughness.
    pub poison: Option<u8>,
    /// Those that it has from its kind, or by the players' word.
    pub abilities: Abilities,
    /// Its special rules that act on a hit, and the conditions that hold of them.
    pub(super) rules: RuleSet,
    pub(super) now: Conditions,
    /// The cover save, which in the open is one that never passes. There is none if the attack
    /// allows no cover at all.
    pub(super) cover: Option<u8>,
    pub(super) facing: Facing,
    /// Whether its target is a skimmer at speed, in 4th edition.
    pub(super) glances_only: bool,
    /// What stands between its firer and a gun that overheats.
    pub(super) heat: Option<Heat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Heat {
    pub(super) save: u8,
    pub(super) feel_no_pain: u8,
    pub(super) wounds: u8,
}

impl Attack {
    /// The AP that no armour stands up to.
    pub(super) const ANY_ARMOUR: u8 = 2;

    /// Wounds that need no roll, and that a model may take its saves against.
    pub fn wounds(count: u16) -> Self {
        Self { dice: count, hit: Test::needing(1), poison: Some(1), ..Self::default() }
    }

    /// Hits that need no roll, and that allow no cover save.
    pub fn hits(count: u16, strength: u8) -> Self {
        Self {
            dice: count,
            hit: Test::needing(1),
            strength,
            facing: Facing::Side,
            ..Self::default()
        }
    }

    /// The two as one, if they differ only in how many dice they are.
    pub fn with(self, other: Self) -> Option<Self> {
        let rolled_dice = match (self.rolled_dice, other.rolled_dice) {
            (Some((one, _)), Some((another, _))) if one != another => return None,
            (Some((rolled, times)), Some((_, more))) => Some((rolled, times.saturating_add(more))),
            (one, another) => one.or(another),
        };
        let each = |attack: Self| attack.dice.checked_div(attack.models);
        if each(self) != each(other) || (self.models > 0 && rolled_dice.is_some()) {
            return None;
        }
        let (dice, models) =
            (self.dice.saturating_add(other.dice), self.models.saturating_add(other.models));
        let both = Self { dice, rolled_dice, models, ..self };
        (both == Self { dice, rolled_dice, models, ..other }).then_some(both)
    }

    /// The same, with no risk to its firer.
    pub fn cooled(self) -> Self {
        Self { heat: None, hit: Test { overheats_on: 0, ..self.hit }, ..self }
    }

    pub fn can_overheat(&self) -> bool {
        self.heat.is_some()
    }

    /// Each model's own, if it matters whose a die is.
    pub fn by_model(self) -> impl Iterator<Item = Self> {
        let share = move |all: u16, nth| all.saturating_sub(nth).div_ceil(self.models.max(1));
        (0..self.models.max(1)).map(move |nth| Self {
            dice: share(self.dice, nth),
            rolled_dice: self.rolled_dice.map(|(rolled, times)| (rolled, share(times, nth))),
            models: self.models.min(1),
            ..self
        })
    }

    /// Itself, or each model's own if each must roll for how many dice it has.
    pub fn apart(self) -> Vec<Self> {
        if self.rolled_dice.is_some() { self.by_model().collect() } else { vec![self] }
    }
}

/// What the saves against a wound depend on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Bite {
    pub(super) ap: Option<u8>,
    /// Whether it is a blow that ignores armour, which in 4th edition denies Feel No Pain.
    pub(super) is_powered: bool,
    pub(super) is_deadly: bool,
}

/// What some like hits do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Hit {
    /// The roll to wound or to penetrate.
    pub(super) test: Test,
    /// Of its usual wounds, and of those from a 6.
    pub(super) bites: [Bite; 2],
}

/// An attack on its way to a target. Its rolls are fixed before anyone falls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Batch {
    pub attack: Attack,
    pub(super) by: Seat,
    /// Its target's position among those of the unit.
    pub target: usize,
    /// Whether its target is a vehicle.
    pub(super) armour: bool,
    /// Its usual hits, and those from a 6.
    pub(super) hits: [Hit; 2],
    /// How many more usual hits follow from each hit, from each 6, and from each unsaved wound.
    pub(super) more_hits: [u8; 3],
    /// Whether it immobilises a vehicle, in place of penetrating it.
    pub(super) immobilises: bool,
    pub(super) pins: bool,
    /// Whether its 6s to hit fall on a model that has been picked.
    pub(super) is_precise: bool,
}

impl Batch {
    /// The roll to wound or to penetrate of its usual hits.
    pub fn harm(&self) -> Test {
        self.hits[0].test
    }

    /// Whether its dice could do anything at all to its target.
    pub fn can_hurt(&self) -> bool {
        self.can_hit() && self.hits.iter().any(|hit| hit.test.is_possible())
    }

    pub(super) fn can_hit(&self) -> bool {
        self.attack.most_dice() > 0 && self.attack.hit.is_possible()
    }

    /// The most hits that one of its dice can come to.
    pub fn most_hits_for_a_die(&self) -> u32 {
        let [each, on_a_six, on_a_wound] = self.more_hits.map(u32::from);
        (1 + each + on_a_six) * (1 + on_a_wound)
    }

    pub fn pins(&self) -> bool {
        self.pins
    }

    pub fn is_at_a_vehicle(&self) -> bool {
        self.armour
    }

    /// How many more hits each unsaved wound adds.
    pub fn hits_for_a_wound(&self) -> u16 {
        self.more_hits[2].into()
    }

    /// The same, with other dice.
    pub fn of(self, attack: Attack) -> Self {
        let Attack { dice, rolled_dice, models, .. } = attack;
        Self { attack: Attack { dice, rolled_dice, models, ..self.attack }, ..self }
    }

    /// One of its shots or blows.
    pub fn single(self) -> Self {
        self.of(Attack { dice: 1, ..Attack::default() })
    }

    /// The same, with no risk to its firer.
    pub fn cooled(self) -> Self {
        Self { attack: self.attack.cooled(), ..self }
    }

    /// The same, with no risk to its target.
    pub fn harmless(self) -> Self {
        let hit = Hit { test: Test::needing(Test::NEVER), ..Hit::default() };
        Self { hits: [hit; 2], ..self }
    }
}

impl<'a> Charts<'a> {
    /// An attack with the rules that act once it has hit.
    pub(super) fn armed(self, attack: Attack, rules: RuleSet, now: Conditions) -> Attack {
        use Condition::{Blast, FirstTurn, Melee, Shooting, Template};
        let topics = [Topic::Attack, Topic::Wound, Topic::Affliction];
        let (rules, named) = self.special_rules().about(rules, &topics, now);
        // The target's own rules may depend on these.
        let of_defence = now & Conditions::of(&[Shooting, Melee, Template, Blast, FirstTurn]);
        Attack { rules, now: named | of_defence, ..attack }
    }

    /// Sets an attack against a target as it now stands, which is at `position` among the unit's.
    pub fn aim(self, by: Seat, mut attack: Attack, position: usize, target: Target<'_>) -> Batch {
        let vehicle = target.front().map(|it| it.stats).filter(|it| it.has(Ability::Vehicle));
        let toughness = self.toughness(target, attack.now);
        let now = attack.now.with_if(attack.strength >= toughness, Condition::AsStrong);
        let sum = |now| {
            let mut sum = self.special_rules().sum(attack.rules, now);
            sum.abilities = sum.abilities | attack.abilities;
            sum
        };
        let hit = |now: Conditions| {
            let usual = sum(now);
            let bites =
                [usual, sum(now.with(Condition::SixToWound))].map(|it| self.bite(&attack, &it));
            match &vehicle {
                Some(it) => Hit {
                    test: self.to_penetrate(&attack, &usual, bites[0], it),
                    bites: [bites[0]; 2],
                },
                None => {
                    let test = self.to_harm(&attack, &usual, toughness, target);
                    Hit { test: Test { counts_sixes: bites[0] != bites[1], ..test }, bites }
                }
            }
        };
        let six = now.with_if(attack.hit.needs > 1, Condition::SixToHit);
        let (usual, hits) = (sum(now), [now, six].map(hit));
        let [each, on_a_six, on_a_wound] = [now, six, now.with(Condition::UnsavedWound)]
            .map(|now| sum(now).more(Number::ExtraHits));
        let more_hits = [each, on_a_six.saturating_sub(each), on_a_wound.saturating_sub(each)];
        let is_precise = usual.has(Ability::Precise)
            && (2..6).contains(&attack.hit.needs)
            && target.singled.iter().any(|it| it.is_picked);
        attack.hit.counts_sixes = hits[0] != hits[1] || more_hits[1] > 0 || is_precise;
        Batch {
            attack,
            by,
            target: position,
            armour: vehicle.is_some(),
            hits,
            more_hits,
            immobilises: usual.least(Number::ImmobilisesOn).is_some(),
            pins: usual.has(Ability::Pinning),
            is_precise,
        }
    }

    /// What an attack leaves on its victims after a hit, a wound or an unsaved wound.
    pub fn inflicted(
        self,
        attack: &Attack,
        after: Condition,
    ) -> impl Iterator<Item = (&'a Rule, Duration)> + use<'a> {
        self.special_rules().inflicted(attack.rules, attack.now.with(after))
    }

    /// The conditions that hold of any attack on a target.
    pub(super) fn against(target: Target<'_>) -> Conditions {
        use Ability::{Beast, Bike, Character, Independent, Monstrous, Skimmer, Vehicle};
        let is = |kinds: &[Ability]| target.majority(|it| kinds.iter().any(|kind| it.has(*kind)));
        let all_characters =
            target.living().all(|it| it.stats.has(Character) || it.stats.has(Independent));
        Conditions::NONE
            .with_if(!is(&[Vehicle, Monstrous, Bike, Beast, Skimmer]), Condition::AgainstInfantry)
            .with_if(all_characters, Condition::AgainstCharacter)
            .with_if(is(&[Monstrous]) && !is(&[Vehicle]), Condition::AgainstMonster)
            .with_if(is(&[Vehicle]), Condition::AgainstVehicle)
            .with_if(is(&[Skimmer]), Condition::AgainstAircraft)
    }

    /// The Toughness that most of a target has. Of two as common, 4th edition takes the lower.
    pub(super) fn toughness(self, target: Target<'_>, now: Conditions) -> u8 {
        let of = |model: &Stats| {
            self.special_rules().sum(model.rules, now).change(Number::Toughness, model.get(Key::T))
        };
        if self.fourth {
            target.majority(|model| Reverse(of(model))).0
        } else {
            target.majority(of)
        }
    }

    fn to_harm(self, attack: &Attack, sum: &Sum, toughness: u8, target: Target<'_>) -> Test {
        let fixed = sum.least(Number::WoundsOn).into_iter().chain(attack.poison).min();
        let needs = match fixed {
            _ if sum.has(Ability::WoundsOnSave) => {
                target.majority(|model| self.armour_save(model, attack.now).unwrap_or(6))
            }
            Some(_) if sum.has(Ability::IgnoresStrength) => Test::NEVER,
            _ if attack.strength == 0 => Test::NEVER,
            _ => self.to_wound(attack.strength, toughness),
        };
        let needs = Test::needing(needs).modified(sum.by(Number::ToWound)).needs;
        let again = match () {
            () if sum.has(Ability::RerollsWounds) => Again::Failures,
            () if sum.has(Ability::RerollsWoundOnes) => Again::Ones,
            () => Again::Never,
        };
        Test { again, ..Test::needing(needs.min(fixed.unwrap_or(needs))) }
    }

    fn bite(self, attack: &Attack, sum: &Sum) -> Bite {
        let pierces = sum.has(Ability::IgnoresArmour);
        let aps = [attack.ap, sum.least(Number::Ap), pierces.then_some(Attack::ANY_ARMOUR)];
        Bite {
            ap: aps.into_iter().flatten().min(),
            is_powered: self.fourth && pierces && attack.now.has(Condition::Melee),
            is_deadly: sum.has(Ability::InstantDeath),
        }
    }
}
