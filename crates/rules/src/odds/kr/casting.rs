//! The odds of casting a power.

use dice::{Distribution, Seat};
use effects::{Edition, SpecialRules};
use serde::Serialize;

use super::line::Line;
use crate::{
    attack::Key,
    house::Kr,
    kr::{self, Cast},
    odds::Unanswerable,
};

/// One try at a power.
#[derive(Clone, Copy, Debug, Default)]
pub struct Attempt {
    pub leadership: u8,
    /// Earlier tries this turn, Wounds lost, and anything else off his Leadership (KR-53).
    pub penalty: u8,
    pub rival: Option<Rival>,
    /// Psykers joined to the unit that it is cast at (KR-57).
    pub joined: u8,
}

/// An enemy psyker who tries to nullify it (KR-56).
#[derive(Clone, Copy, Debug, Default)]
pub struct Rival {
    pub wounds_lost: u8,
    pub rerolls: bool,
}

/// The first five add up to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct CastOdds {
    pub ultimate_force: f64,
    /// Passed and not nullified, without Ultimate Force.
    pub cast: f64,
    pub nullified: f64,
    pub failed: f64,
    pub perils: f64,
    /// Cast, with Ultimate Force or without.
    pub works: f64,
    /// It works, and one enemy infantry model does not resist it.
    pub affects_model: f64,
}

impl Attempt {
    /// An unopposed first try by the psyker in a stat line.
    pub fn read(psyker: &str) -> Result<Self, Unanswerable> {
        let line = Line::read(SpecialRules::built_in(Edition::Kr), psyker, &[Key::Ld])?;
        Ok(Self { leadership: line.stats.get(Key::Ld), ..Self::default() })
    }
}

pub fn cast(rules: &Kr, attempt: Attempt) -> CastOdds {
    let outcomes = Distribution::of(|dice| {
        let cast = kr::cast(dice, Seat::FIRST, attempt.leadership.saturating_sub(attempt.penalty))?;
        let Some(rival) = attempt.rival.filter(|_| cast == Cast::Passed) else {
            return Ok((cast, false));
        };
        let needs = kr::nullify_needs(rules, rival.wounds_lost);
        Ok((cast, kr::nullifies(dice, Seat::SECOND, needs, rival.rerolls)?))
    });
    let needs = kr::resist_needs(rules, None, attempt.joined);
    let yields = Distribution::of(|dice| kr::unresisted(dice, Seat::SECOND, needs, 1))
        .chance(|models| *models == 1);
    let chance = |cast, nullified| outcomes.chance(|outcome| *outcome == (cast, nullified));
    let (ultimate_force, cast) = (chance(Cast::UltimateForce, false), chance(Cast::Passed, false));
    CastOdds {
        ultimate_force,
        cast,
        nullified: chance(Cast::Passed, true),
        failed: chance(Cast::Failed, false),
        perils: chance(Cast::Perils, false),
        works: ultimate_force + cast,
        affects_model: ultimate_force + cast * yields,
    }
}

impl CastOdds {
    /// Each chance, with its label.
    pub fn rows(&self) -> Vec<(&'static str, f64)> {
        vec![
            ("It works", self.works),
            ("… with Ultimate Force", self.ultimate_force),
            ("… on a model that tries to resist", self.affects_model),
            ("It is nullified", self.nullified),
            ("It fails", self.failed),
            ("A double 6", self.perils),
        ]
    }
}
