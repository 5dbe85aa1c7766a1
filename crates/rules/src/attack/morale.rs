//! Morale checks, and the moves that follow them (4E-11, 6E-4, 6E-5, CH-1 to CH-3).

use dice::Die;
use dice::{Dice, Pool, Purpose, Roll, Seat};
use effects::{Conditions, Number, Topic};
use serde::{Deserialize, Serialize};

use super::{Abilities, Ability, Charts, Key, Rank, Stats};

/// The lowest score of two dice, which always passes.
const INSANE_HEROISM: u8 = 2;

/// What a Morale check is taken on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Check {
    /// Leadership less this, unless the unit is Stubborn.
    Less(u32),
    Unmodified,
    /// Half Leadership, which is never halved twice.
    Half,
}

/// What the best of some models bring to a check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Nerve {
    /// As things stand, which is halved for the Demoralized.
    leadership: u8,
    half: u8,
    /// That of the worst of them.
    lowest: u8,
    /// Inches more that it falls back.
    farther: i8,
    /// Whether its Leadership is a Demoralized model's.
    pub halved: bool,
    pub initiative: u8,
    /// The rules that some of the models have, and those that all of them have.
    any: Abilities,
    all: Abilities,
}

/// What comes off Leadership in a check, and why.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Penalty {
    /// For the wounds that it lost by, in 6th edition.
    pub margin: u32,
    /// For being outnumbered, and for being below half strength, in 4th.
    pub outnumbered: u8,
    pub below_half: u8,
}

impl Penalty {
    pub fn total(self) -> u32 {
        self.margin + u32::from(self.outnumbered + self.below_half)
    }
}

/// What becomes of a unit that runs from a Combat, with its score and the best of its chasers'.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flight {
    Unchased,
    GotAway { speed: u8, chasing: u8 },
    Caught { speed: u8, chasing: u8, destroyed: bool },
}

/// How strong a unit that has lost a round is, and its side against the other.
#[derive(Clone, Copy, Debug, Default)]
pub struct Numbers {
    pub models: u32,
    pub at_the_start: u32,
    /// What its side and the enemy count as, by [`Numbers::weight`].
    pub wounds: [u32; 2],
}

impl Numbers {
    /// 4E-11: what some models count as in outnumbering. It is their Wounds, but 10 for a monster
    /// or a walker with front armour 12 or more, 5 for another walker, and nothing for a tank.
    pub fn weight(rank: &Rank) -> u32 {
        let (model, models) = (&rank.stats, u32::from(rank.health.models));
        match model.has(Ability::Walker) {
            _ if model.is_tank() => 0,
            true if model.get(Key::Front) < 12 => 5 * models,
            walker if walker || model.has(Ability::Monstrous) => 10 * models,
            _ => rank.wounds_left(),
        }
    }

    /// By how many to one it is outnumbered, from 1 to 4, if it is.
    pub fn odds(self) -> Option<usize> {
        let [own, enemy] = self.wounds;
        (enemy > own).then(|| (enemy / own.max(1)).clamp(1, 4) as usize)
    }
}

impl Nerve {
    /// All that bears on its tests, by which two can be compared.
    pub fn outlook(self) -> impl PartialEq + use<> {
        let lenders = [Ability::UsesWarlordsLeadership, Ability::UsesLowestLeadership];
        (
            [Check::Unmodified, Check::Half].map(|it| self.needs(it)),
            self.farther,
            self.any.without(&lenders),
        )
    }

    /// This, for models who may use another's Leadership.
    pub fn led_by(self, leadership: u8) -> Self {
        let half = self.half.max(leadership.div_ceil(2));
        let lent = if self.halved { half } else { leadership };
        Self { leadership: self.leadership.max(lent), half, ..self }
    }

    pub fn with(self, other: Self) -> Self {
        // 6E-6: one who refused a challenge lends no Leadership.
        let lent = |nerve: Self| (!nerve.all.has(Ability::Refused), nerve.leadership);
        let best = if lent(other) > lent(self) { other } else { self };
        Self {
            halved: best.halved,
            leadership: best.leadership,
            half: self.half.max(other.half),
            lowest: self.lowest.min(other.lowest),
            farther: self.farther.max(other.farther),
            initiative: self.initiative.max(other.initiative),
            any: self.any | other.any,
            all: self.all & other.all,
        }
    }

    /// That of one of its models, who checks on his own Leadership (CH-5, CH-21).
    pub fn on_his_own(self, model: Self) -> Self {
        Self { any: self.any, ..model }
    }

    /// This, in a last stand, where the one who is Inspired fights for them all (CH-20).
    pub fn behind_a_hero(self) -> Self {
        Self { all: self.all.with_if(self.has(Ability::Inspired), Ability::Inspired), ..self }
    }

    /// Whether it makes sweeping advances, which one model can keep it from.
    pub fn can_sweep(self) -> bool {
        !self.has(Ability::CantSweep)
    }

    /// Whether being caught destroys it. One that knows no fear stays locked instead.
    fn can_be_swept(self) -> bool {
        !self.has(Ability::IgnoresSweeps)
    }

    pub fn has(self, ability: Ability) -> bool {
        self.any.has(ability)
    }

    /// CH-3. A vehicle has no morale either.
    pub fn is_fearless(self) -> bool {
        (self.has(Ability::PassesMorale) && self.has(Ability::PassesPinning))
            || self.has(Ability::Vehicle)
    }

    /// Whether the whole unit is. One model's inspiration is his own (CH-20).
    pub fn is_inspired(self) -> bool {
        self.all.has(Ability::Inspired) && !self.is_fearless()
    }

    /// The most that two dice may score to pass.
    pub fn needs(self, check: Check) -> u8 {
        let (leadership, half) = match self.has(Ability::UsesLowestLeadership) {
            true => (self.lowest, self.half.min(self.lowest.div_ceil(2))),
            false => (self.leadership, self.half),
        };
        let needs = match check {
            Check::Less(_) if self.has(Ability::IgnoresMoraleModifiers) => leadership,
            Check::Less(less) => leadership.saturating_sub(less.try_into().unwrap_or(u8::MAX)),
            Check::Unmodified => leadership,
            Check::Half => half,
        };
        needs.max(INSANE_HEROISM)
    }

    fn test<D: Dice>(
        self,
        dice: &mut D,
        purpose: &'static Purpose,
        by: Seat,
        needs: u8,
    ) -> Result<bool, D::Wait> {
        Ok(self.is_fearless()
            || dice.roll(Roll::of(Pool::TWO_D6, purpose, by).at_most(needs))?.passed())
    }
}

impl Charts<'_> {
    /// What some models bring to a check. There is none if there are no models.
    pub fn nerve(self, models: impl IntoIterator<Item = Stats>) -> Option<Nerve> {
        models.into_iter().map(|model| self.nerve_of(&model)).reduce(Nerve::with)
    }

    pub fn nerve_of(self, model: &Stats) -> Nerve {
        use Ability::*;
        const KINDS: &[Ability] =
            &[Inspired, Refused, Independent, Vehicle, Monstrous, Jump, JetPack, Bike];
        let (all, sum) =
            (model.rules.abilities(), self.special_rules().sum(model.rules, Conditions::NONE));
        // Bikes and beasts fall back as jump troops do.
        let swift = model.has(Bike) || model.has(Beast);
        let abilities = (all.among(KINDS) | all.about(&[Topic::Morale])).with_if(swift, Jump);
        let full = sum.change(Number::Leadership, model.get(Key::Ld));
        let (half, halved) = (full.div_ceil(2), model.has(Demoralized));
        let leadership = if halved { half } else { full };
        Nerve {
            leadership,
            half,
            lowest: leadership,
            farther: sum.by(Number::FallBack),
            halved,
            initiative: super::melee::initiative(model.get(Key::I), &sum),
            any: abilities,
            all: abilities,
        }
    }

    /// Whether a unit passes every Morale check unasked, as the Stubborn do in 4th edition.
    pub fn never_checks(self, nerve: Nerve) -> bool {
        nerve.is_fearless() || nerve.has(Ability::PassesMorale)
    }

    /// Whether a Morale check is passed. The Inspired reroll a failure (CH-2).
    pub fn holds<D: Dice>(
        self,
        dice: &mut D,
        by: Seat,
        nerve: Nerve,
        check: Check,
    ) -> Result<bool, D::Wait> {
        const INSPIRED: Purpose = Purpose::new("morale-again", "Inspired reroll").rule("CH-2");
        let needs = nerve.needs(check);
        Ok(self.never_checks(nerve)
            || nerve.test(dice, &self.rolls().morale, by, needs)?
            || (nerve.is_inspired() && nerve.test(dice, &INSPIRED, by, needs)?))
    }

    /// What comes off Leadership for losing by `margin`, or for casualties if that is 0. In 4th
    /// edition numbers count, and the margin does not.
    pub fn penalty(self, margin: u32, numbers: Numbers) -> Penalty {
        if !self.fourth {
            return Penalty { margin, ..Penalty::default() };
        }
        let (tables, weak) = (&self.tables.fourth, numbers.models * 2 < numbers.at_the_start);
        Penalty {
            margin: 0,
            outnumbered: numbers.odds().map_or(0, |odds| tables.outnumbered[odds - 1].get()),
            below_half: if weak { tables.below_half.get() } else { 0 },
        }
    }

    /// 4E-11, No Retreat!: the wounds taken by a loser that will not run. 6th edition has none.
    pub fn no_retreat(self, nerve: Nerve, numbers: Numbers) -> u8 {
        let odds = numbers.odds().filter(|_| self.fourth && !nerve.has(Ability::Vehicle));
        odds.map_or(0, |odds| self.tables.fourth.no_retreat[odds - 1].get())
    }

    /// Whether a unit's losses in one phase call for a check.
    pub fn is_mauled(self, before: u32, now: u32) -> bool {
        now < before
            && (before - now) * 100 >= before * u32::from(self.tables.casualty_percent.get())
    }

    /// Whether a unit can be pinned or go to ground. In 6th edition bikes and monsters can't.
    pub fn can_be_pinned(self, nerve: Nerve) -> bool {
        let upright = nerve.has(Ability::Bike) || nerve.has(Ability::Monstrous);
        !nerve.is_fearless() && !nerve.has(Ability::PassesPinning) && (self.fourth || !upright)
    }

    pub fn is_pinned<D: Dice>(self, dice: &mut D, by: Seat, nerve: Nerve) -> Result<bool, D::Wait> {
        Ok(self.can_be_pinned(nerve)
            && !nerve.test(dice, &self.rolls().pinning, by, nerve.needs(Check::Unmodified))?)
    }

    /// 4E-11, 6E-5: whether a unit has too few left to regroup on its Leadership.
    pub fn is_too_few(self, nerve: Nerve, numbers: Numbers) -> bool {
        let (fourth, sixth) = (&self.tables.fourth, &self.tables.sixth);
        let least = if self.fourth { fourth.regroup_percent } else { sixth.regroup_percent };
        let exempt = nerve.has(Ability::PassesRegrouping)
            || nerve.has(Ability::IgnoresFewness)
            || (!self.fourth && nerve.has(Ability::Independent));
        !exempt && numbers.models * 100 < numbers.at_the_start * u32::from(least.get())
    }

    /// Whether a unit regroups, with `bonus` on its Leadership.
    pub fn regroups<D: Dice>(
        self,
        dice: &mut D,
        by: Seat,
        nerve: Nerve,
        too_few: bool,
        bonus: u8,
    ) -> Result<bool, D::Wait> {
        let needs = match too_few {
            true if self.fourth => 0,
            true => INSANE_HEROISM,
            false => nerve.needs(Check::Unmodified) + bonus,
        };
        Ok(nerve.has(Ability::PassesRegrouping)
            || nerve.test(dice, &self.rolls().regroup, by, needs)?)
    }

    /// How many inches a unit falls back, at the pace of its slowest.
    pub fn fall_back<D: Dice>(self, dice: &mut D, by: Seat, nerve: Nerve) -> Result<u8, D::Wait> {
        let swift =
            nerve.all.has(Ability::Jump) || (self.fourth && nerve.all.has(Ability::JetPack));
        let pool = if swift { Pool::THREE_D6 } else { Pool::TWO_D6 };
        let inches = dice.roll(Roll::of(pool, &self.rolls().fall_back, by))?.score();
        Ok(inches.saturating_add_signed(nerve.farther))
    }

    /// A sweeping advance. It gives what becomes of each runner.
    /// All roll at once, and `about` is told whose die is next, by position, chasers first.
    pub fn sweep<D: Dice>(
        self,
        dice: &mut D,
        chasers: &[(Seat, Nerve)],
        runners: &[(Seat, Nerve)],
        mut about: impl FnMut(&mut D, usize),
    ) -> Result<Vec<Flight>, D::Wait> {
        const ZEAL: Purpose = Purpose::new("sweep-d3", "D3 more to sweep");
        let rolling = chasers.iter().chain(runners).filter(|_| !chasers.is_empty()).enumerate();
        let scores = rolling.map(|(position, (by, nerve))| {
            about(dice, position);
            let speed = dice.roll(Roll::d6(&self.rolls().sweep, *by))?.score() + nerve.initiative;
            let adds = position < chasers.len() && nerve.has(Ability::SweepsD3);
            let more = Roll::of(Pool::one(Die::D3), &ZEAL, *by).times(adds.into());
            Ok(speed + dice.roll(more)?.score())
        });
        let scores = scores.collect::<Vec<_>>().into_iter().collect::<Result<Vec<_>, _>>()?;
        let Some(&chasing) = scores[..chasers.len()].iter().max() else {
            return Ok(vec![Flight::Unchased; runners.len()]);
        };
        // The chasers win a tie.
        let flight = |((_, nerve), &speed): (&(Seat, Nerve), &u8)| match chasing >= speed {
            true => Flight::Caught { speed, chasing, destroyed: nerve.can_be_swept() },
            false => Flight::GotAway { speed, chasing },
        };
        Ok(runners.iter().zip(&scores[chasers.len()..]).map(flight).collect())
    }

    /// How many inches a unit consolidates. An `elated` one takes the best of two dice, unless it
    /// is Fearless (CH-2, CH-17).
    pub fn consolidation<D: Dice>(
        self,
        dice: &mut D,
        by: Seat,
        nerve: Nerve,
        elated: bool,
        enemy_escaped: bool,
    ) -> Result<u8, D::Wait> {
        if self.fourth && enemy_escaped {
            return Ok(self.tables.fourth.consolidation.get());
        }
        let two = nerve.is_inspired() || (elated && !nerve.is_fearless());
        let pool = if two { Pool::best_of(2) } else { Pool::D6 };
        Ok(dice.roll(Roll::of(pool, &self.rolls().consolidate, by))?.score())
    }
}
