//! From guns to shots (4E-9, 6E-3).

use super::Target;
use super::batch::Heat;
use effects::{Condition, Holder, Number, Rule, Sum};
use effects::{Conditions, RuleSet};
use serde::{Deserialize, Serialize};

use super::{Ability, Again, Attack, Charts, Key, Rolled, Stats, Test};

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
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub first_turn: bool,
}

impl Charts<'_> {
    /// What a firer's guns of one kind do. For a blast or a template, `count` is the models under
    /// it, which are hit without a roll. In overwatch it is the number of templates.
    pub fn shots(
        self,
        firer: &Stats,
        gun: &Stats,
        count: u16,
        sight: Circumstances,
        target: Target<'_>,
    ) -> Attack {
        let (rules, now) = self.rules_for_a_shot(firer, gun, sight, target);
        let (sum, area) = (self.special_rules().sum(rules, now), gun.covers_an_area());
        let moved = sight.moved && !self.fires_as_still(firer, gun);
        let hampered = moved && gun.has(Ability::Heavy);
        let must_snap = sum.has(Ability::Snaps) && !sum.has(Ability::IgnoresSnapping);
        let snap = !self.fourth && (sight.snap || hampered || must_snap);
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
        let (more, times) = (sum.by(Number::Shots), 1 + u16::from(sum.has(Ability::FiresTwice)));
        let (each, rolled, times) = match gun.rolled(Key::Shots) {
            _ if wall_of_death => (0, Some(Rolled::D3), 1),
            _ if area => (1, None, 1),
            Some(rolled) => (0, Some(rolled.plus(more)), times),
            None => (
                u16::from((shots + u8::from(rapid)).saturating_add_signed(more).max(1)),
                None,
                times,
            ),
        };

        let own = firer.get(Key::Bs);
        let skill =
            sum.at_most(Number::BsAtMost, if own > 0 { sum.change(Number::Bs, own) } else { 0 });
        let mut hit = match () {
            () if area => Test::needing(1),
            () if snap => self.to_hit(skill.min(1), &sum),
            () => self.to_hit(skill, &sum).changed_by(&sum),
        };
        let heat = self.heat(firer).filter(|_| sum.has(Ability::Overheats));
        if heat.is_some() {
            hit.overheats_on = if self.fourth { (each * times).clamp(1, 5) as u8 } else { 1 };
        }
        let is_by_model =
            hit.one_more || (heat.is_some() && (each * times > 1 || rolled.is_some()));
        let uncovered = gun.has(Ability::Template) || sum.has(Ability::IgnoresCover);
        let attack = Attack {
            dice: count.saturating_mul(each * times),
            rolled_dice: rolled.filter(|_| count > 0).map(|it| (it, count.saturating_mul(times))),
            models: match () {
                () if area && !wall_of_death => heat.is_some().into(),
                () => count * u16::from(is_by_model),
            },
            hit,
            ap: gun.optional(Key::Ap),
            abilities: gun.rules.abilities().among(&[Ability::Ordnance]),
            cover: (!uncovered).then_some(sight.cover.unwrap_or(Test::NEVER)),
            facing: if sum.has(Ability::Barrage) && !self.fourth {
                Facing::Side
            } else {
                sight.facing
            },
            glances_only: self.fourth && sight.skimming,
            heat,
            ..Attack::of_strength(gun, &sum)
        };
        self.armed(attack, rules, now)
    }

    /// What stands between a firer and a gun that overheats. A vehicle loses a Hull Point on 1 to 3
    /// in 6th edition, and in 4th it is immune.
    fn heat(self, firer: &Stats) -> Option<Heat> {
        let guard = self.guard(firer, &Attack::default(), Default::default());
        let (save, feel_no_pain) = match firer.has(Ability::Vehicle) {
            true if self.fourth => return None,
            true => (4, Test::NEVER),
            false => (guard.save, guard.feel_no_pain),
        };
        Some(Heat { save, feel_no_pain, wounds: firer.wounds() })
    }

    /// A gun's special rules with those that its firer has as a unit, and the conditions that hold
    /// of its shots.
    pub fn rules_for_a_shot(
        self,
        firer: &Stats,
        gun: &Stats,
        sight: Circumstances,
        target: Target<'_>,
    ) -> (RuleSet, Conditions) {
        let now = Self::against(target)
            .with(Condition::Shooting)
            .with_if(sight.overwatch, Condition::Overwatch)
            .with_if(!sight.moved, Condition::Stationary)
            .with_if(sight.close, Condition::HalfRange)
            .with_if(sight.first_turn, Condition::FirstTurn)
            .with_if(gun.has(Ability::Template), Condition::Template)
            .with_if(gun.has(Ability::Blast), Condition::Blast)
            .with_if(gun.has(Ability::RapidFire), Condition::RapidFire)
            .with_if(gun.has(Ability::Pistol), Condition::Pistol);
        // A model's stat line also has the rules of what it strikes with.
        let lent = |rule: &Rule| rule.is_for(Holder::Unit) || !rule.is_for(Holder::MeleeWeapon);
        (self.special_rules().keep(firer.rules, lent) | gun.rules, now)
    }

    /// Whether a gun's rules give it a Strength, so that it needs none of its own.
    pub fn gives_strength(self, gun: &Stats) -> bool {
        let now = Conditions::of(&[Condition::Shooting]);
        self.special_rules().sum(gun.rules, now).least(Number::StrengthIs).is_some()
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

    fn to_hit(self, skill: u8, sum: &Sum) -> Test {
        let Some(row) = usize::from(skill).checked_sub(1) else {
            return Test::needing(Test::NEVER);
        };
        let expert = row.checked_sub(5).and_then(|row| self.tables.sixth.to_hit_again.get(row));
        let test = Test::to_hit(self.tables.to_hit[row.min(4)].get(), sum);
        match (test.again, expert.filter(|_| !self.fourth)) {
            (Again::Never, Some(needs)) => Test { again: Again::Needing(needs.get()), ..test },
            _ => test,
        }
    }
}

impl Test {
    /// A roll to hit, with the rerolls that some rules give.
    pub(super) fn to_hit(needs: u8, sum: &Sum) -> Self {
        let again = match () {
            () if sum.has(Ability::RerollsMisses) => Again::Failures,
            () if sum.has(Ability::RerollsOnes) => Again::Ones,
            () => Again::Never,
        };
        let one_more = sum.has(Ability::RerollsOneMiss) && again != Again::Failures;
        Self { again, one_more, ..Self::needing(needs) }
    }

    /// A roll to hit, with what some rules do to the score that it needs.
    pub(super) fn changed_by(self, sum: &Sum) -> Self {
        let test = self.modified(sum.by(Number::ToHit));
        Self {
            needs: if test.is_possible() {
                sum.at_most(Number::HitsOn, test.needs)
            } else {
                test.needs
            },
            ..test
        }
    }
}

impl Attack {
    /// No dice, at the Strength that some rules give a model or a gun.
    pub(super) fn of_strength(stats: &Stats, sum: &Sum) -> Self {
        let fixed = sum.least(Number::StrengthIs);
        let rolled = stats.rolled(Key::S).filter(|_| fixed.is_none());
        Self {
            strength: fixed.unwrap_or_else(|| sum.change(Number::Strength, stats.get(Key::S))),
            rolled_strength: rolled.map(|it| it.plus(sum.by(Number::Strength))),
            ..Self::default()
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
