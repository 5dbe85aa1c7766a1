//! From guns to shots (4E-9, 6E-3).

use effects::{Condition, Holder, Number, Rule, Sum};
use serde::{Deserialize, Serialize};

use super::{Abilities, Ability, Again, Attack, Charts, Key, Rolled, Stats, Test};

effects::choices! {
    /// The side of a vehicle that is struck.
    #[derive(Default)]
    pub enum Facing {
        #[default]
        Front = "front", "Front";
        Side = "side", "Side";
        Rear = "rear", "Rear";
    }
}

impl Facing {
    pub fn armour(self) -> Key {
        match self {
            Self::Front => Key::Front,
            Self::Side => Key::Side,
            Self::Rear => Key::Rear,
        }
    }
}

/// What players measure or know about a shot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Circumstances {
    /// Whether the target is near enough for Rapid Fire and Melta.
    pub close: bool,
    pub moved: bool,
    /// Whether every shot is a snap shot.
    pub snap: bool,
    /// Whether those snap shots are overwatch, in which templates have hits of their own.
    #[serde(default)]
    pub overwatch: bool,
    pub cover: Option<u8>,
    pub facing: Facing,
    /// Whether the target is a skimmer that moved more than 6".
    pub skimming: bool,
}

impl Charts<'_> {
    /// What a firer's guns of one kind do. For a blast or a template, `count` is the models under
    /// it, which are hit without a roll. In overwatch it is the number of templates.
    pub fn shots(self, firer: &Stats, gun: &Stats, count: u16, sight: Circumstances) -> Attack {
        let area = gun.covers_an_area();
        let moved = sight.moved && !self.fires_as_still(firer, gun);
        let hampered = moved && gun.has(Ability::Heavy);
        let snap = !self.fourth && (sight.snap || hampered);
        let wall_of_death = snap && sight.overwatch && gun.has(Ability::Template);
        let out_of_reach = self.fourth && moved && gun.has(Ability::RapidFire) && !sight.close;
        let barred = (moved && gun.has(Ability::Ordnance))
            || (hampered && self.fourth)
            || (snap && area && !wall_of_death)
            || out_of_reach;
        let count = if barred { 0 } else { count };
        let shots = gun.known(Key::Salvo).filter(|_| moved).or(gun.known(Key::Shots)).unwrap_or(1);
        let rapid = (sight.close && gun.has(Ability::RapidFire))
            || (self.fourth && !sight.moved && gun.has(Ability::Pistol));
        let (each, rolled) = match gun.rolled(Key::Shots) {
            _ if wall_of_death => (0, Some(Rolled::D3)),
            _ if area => (1, None),
            Some(rolled) => (0, Some(rolled)),
            None => (u16::from(shots) + u16::from(rapid), None),
        };
        let skill = if snap { firer.get(Key::Bs).min(1) } else { firer.get(Key::Bs) };
        let sum = self.rules_for_a_shot(firer, gun, sight);
        let modifier = if snap { 0 } else { sum.by(Number::ToHit) };
        let to_hit = self.to_hit(skill, sum.abilities).modified(modifier);
        let uncovered = gun.has(Ability::Template) || sum.abilities.has(Ability::IgnoresCover);
        let pierces = sum.abilities.has(Ability::IgnoresArmour).then_some(Attack::ANY_ARMOUR);
        let ap = gun.optional(Key::Ap).into_iter().chain(pierces).min();

        Attack {
            dice: count.saturating_mul(each),
            rolled_dice: rolled.filter(|_| count > 0).map(|rolled| (rolled, count)),
            hit: if area { Test::needing(1) } else { to_hit },
            strength: sum.change(Number::Strength, gun.get(Key::S)),
            rolled_strength: gun.rolled(Key::S).map(|it| it.plus(sum.by(Number::Strength))),
            ap,
            poison: None,
            abilities: (sum.abilities | gun.rules.abilities()).among(Attack::KEPT),
            cover: (!uncovered).then_some(sight.cover.unwrap_or(Test::NEVER)),
            facing: sight.facing,
            glances_only: self.fourth && (ap.is_none() || sight.skimming),
        }
    }

    /// What a gun's special rules do to its shots, with those that its firer has as a unit.
    pub fn rules_for_a_shot(self, firer: &Stats, gun: &Stats, sight: Circumstances) -> Sum {
        let now = [
            (Condition::Shooting, true),
            (Condition::Stationary, !sight.moved),
            (Condition::HalfRange, sight.close),
        ];
        let rules = self.special_rules();
        // A model's stat line also has the rules of what it strikes with.
        let lent = |rule: &Rule| rule.is_for(Holder::Unit) || !rule.is_for(Holder::MeleeWeapon);
        rules.sum(rules.keep(firer.rules, lent) | gun.rules, &now)
    }

    /// Whether moving makes no difference to a model's use of a gun. In 4th edition a jet pack
    /// helps only with Rapid Fire.
    fn fires_as_still(self, firer: &Stats, gun: &Stats) -> bool {
        firer.is_relentless()
            || gun.has(Ability::IgnoresMoving)
            || (firer.has(Ability::JetPack) && (!self.fourth || gun.has(Ability::RapidFire)))
    }

    /// 4E-9, 6E-3: whether firing a gun keeps a model's unit from charging in that turn.
    pub fn bars_a_charge(self, firer: &Stats, gun: &Stats, moved: bool) -> bool {
        use Ability::{Heavy, Ordnance, Pistol, RapidFire};
        let slow = [RapidFire, Heavy, Ordnance].into_iter().any(|kind| gun.has(kind))
            || gun.known(Key::Salvo).is_some()
            || (self.fourth && !moved && gun.has(Pistol));
        slow && !self.fires_as_still(firer, gun)
    }

    fn to_hit(self, skill: u8, abilities: Abilities) -> Test {
        let Some(row) = usize::from(skill).checked_sub(1) else {
            return Test::needing(Test::NEVER);
        };
        let expert = row.checked_sub(5).and_then(|row| self.tables.sixth.to_hit_again.get(row));
        let again = match (Again::of(abilities), expert.filter(|_| !self.fourth)) {
            (Again::Never, Some(needs)) => Again::Needing(needs.get()),
            (again, _) => again,
        };
        Test { again, ..Test::needing(self.tables.to_hit[row.min(4)].get()) }
    }
}

impl Again {
    /// The rerolls to hit that some abilities give.
    pub(super) fn of(abilities: Abilities) -> Self {
        match () {
            () if abilities.has(Ability::RerollsMisses) => Self::Failures,
            () if abilities.has(Ability::RerollsOnes) => Self::Ones,
            () => Self::Never,
        }
    }
}

impl std::str::FromStr for Facing {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = |facing: &Self| facing.key().eq_ignore_ascii_case(text);
        Self::ALL.into_iter().find(named).ok_or("A facing is front, side or rear.")
    }
}
