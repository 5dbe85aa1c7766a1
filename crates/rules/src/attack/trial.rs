//! The tests that special rules take before they do anything.

use dice::{Dice, Pool, Purpose, Roll, Seat};
use effects::{Ability, Bearing, Condition, Conditions, Gate, Rule, RuleSet, SpecialRules, Trial};

use super::{Charts, Check, Key, Nerve, Stats};

/// A volley, a round or a check, as far as it is known before the dice.
#[derive(Clone, Copy, Debug)]
pub struct Occasion<'a> {
    pub bearings: &'a [Bearing],
    /// The conditions that hold, or that may yet.
    pub possible: Conditions,
}

impl Occasion<'_> {
    pub const SHOOTING: Self = Self { bearings: &[Bearing::Shooting], possible: Conditions::ALL };
    pub const BEING_SHOT: Self =
        Self { bearings: &[Bearing::BeingShot], possible: Conditions::ALL };
    pub const MORALE: Self = Self { bearings: &[Bearing::Morale], possible: Conditions::ALL };

    /// Those of some rules, and of all that they could become, that have a gate and could matter.
    pub fn gates(self, rules: &SpecialRules, set: RuleSet) -> Vec<&Rule> {
        let matters =
            |rule: &Rule| self.bearings.iter().any(|it| rules.bears_on(rule, *it, self.possible));
        rules.reach(set).filter(|rule| rule.gate.is_some() && matters(rule)).collect()
    }

    /// A round of a Combat, with the check that may end it.
    pub fn round(now: Conditions) -> Self {
        Self {
            bearings: &[Bearing::Melee, Bearing::Morale],
            possible: now | Conditions::OF_THE_MOMENT,
        }
    }
}

/// The number that a test is taken on, if it is on one.
pub fn tested(trial: Trial) -> Option<Key> {
    match trial {
        Trial::Leadership | Trial::FailedLeadership | Trial::FailedFear => Some(Key::Ld),
        Trial::Initiative | Trial::FailedInitiative => Some(Key::I),
        Trial::Two | Trial::Three | Trial::Four | Trial::Five | Trial::Six => None,
    }
}

impl<'a> Charts<'a> {
    /// As [`Occasion::gates`], with this edition's rules.
    pub fn gates(self, set: RuleSet, occasion: Occasion<'_>) -> Vec<&'a Rule> {
        occasion.gates(self.special_rules(), set)
    }

    /// Some stats, with what lies behind the gates that these words name.
    pub fn with_open(self, stats: Stats, words: &[String]) -> Stats {
        stats.with_rules(self.special_rules().open(stats.rules, |rule| words.contains(&rule.word)))
    }

    /// The rules that being in contact with some models puts on their enemy, such as fear.
    pub fn aura(self, set: RuleSet, now: Conditions) -> RuleSet {
        let inflicted = self.special_rules().inflicted(set, now.with(Condition::InContact));
        inflicted.map(|(rule, _)| rule.set).collect()
    }

    /// As [`Tester::take`], for those of a unit's rules that could matter.
    pub fn take_tests<D: Dice>(
        self,
        dice: &mut D,
        (seat, nerve): (Seat, Nerve),
        set: RuleSet,
        occasion: Occasion<'_>,
        about: impl FnMut(&mut D, &Rule),
    ) -> Result<Vec<String>, D::Wait> {
        Tester::of(seat, nerve).take(
            dice,
            self.special_rules(),
            set,
            self.gates(set, occasion),
            about,
        )
    }
}

/// What a unit of any edition brings to its rules' tests.
#[derive(Clone, Copy, Debug)]
pub struct Tester {
    pub seat: Seat,
    pub leadership: u8,
    pub initiative: u8,
    /// A vehicle passes every test of Leadership.
    pub is_vehicle: bool,
    pub feels_no_fear: bool,
}

impl Tester {
    /// Of a unit in 4th or 6th edition.
    pub fn of(seat: Seat, nerve: Nerve) -> Self {
        Self {
            seat,
            leadership: nerve.needs(Check::Unmodified),
            initiative: nerve.initiative,
            is_vehicle: nerve.has(Ability::Vehicle),
            feels_no_fear: nerve.has(Ability::PassesFear) || nerve.is_fearless(),
        }
    }

    /// Takes the tests among some `gates` that a unit with the rules of `set` comes to, and gives
    /// the words of those that open. `about` is told whose test is next.
    pub fn take<D: Dice>(
        self,
        dice: &mut D,
        rules: &SpecialRules,
        mut set: RuleSet,
        mut gates: Vec<&Rule>,
        mut about: impl FnMut(&mut D, &Rule),
    ) -> Result<Vec<String>, D::Wait> {
        let mut open = Vec::new();
        // Passing one test may bring a rule that has another.
        while let Some(next) = gates.iter().position(|rule| set | rule.set == set) {
            let rule = gates.remove(next);
            let Some(Gate::Test(trial)) = rule.gate else { continue };
            about(dice, rule);
            if self.passes(dice, trial)? {
                set = set | rules.opened(rule).map(|it| it.set).unwrap_or_default();
                open.push(rule.word.clone());
            }
        }
        Ok(open)
    }

    /// Whether a test opens its gate.
    pub fn passes<D: Dice>(self, dice: &mut D, trial: Trial) -> Result<bool, D::Wait> {
        const LEADERSHIP: Purpose = Purpose::new("leadership-test", "Leadership test");
        const INITIATIVE: Purpose = Purpose::new("initiative-test", "Initiative test");
        const DIE: Purpose = Purpose::new("rule-test", "Test");
        let roll = match trial {
            Trial::FailedFear if self.feels_no_fear => return Ok(false),
            Trial::Leadership | Trial::FailedLeadership if self.is_vehicle => {
                return Ok(trial == Trial::Leadership);
            }
            Trial::Leadership | Trial::FailedLeadership | Trial::FailedFear => {
                Roll::of(Pool::TWO_D6, &LEADERSHIP, self.seat).at_most(self.leadership)
            }
            // A 6 always fails.
            Trial::Initiative | Trial::FailedInitiative => {
                Roll::d6(&INITIATIVE, self.seat).at_most(self.initiative.clamp(1, 5))
            }
            Trial::Two | Trial::Three | Trial::Four | Trial::Five | Trial::Six => {
                Roll::d6(&DIE, self.seat).at_least(trial as u8 - Trial::Two as u8 + 2)
            }
        };
        let opens_on_failure =
            matches!(trial, Trial::FailedLeadership | Trial::FailedInitiative | Trial::FailedFear);
        Ok(dice.roll(roll)?.passed() != opens_on_failure)
    }
}
