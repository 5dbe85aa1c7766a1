//! The missions and levels, and choosing them.

use board::Deployment;
use dice::{Purpose, Roll, Seat};
use engine::{Ask, Choice, Input, Table};

use super::{Fact, Step, strategy_roll};
use crate::{
    HouseRules, Outcome, Played,
    battle::{Battle, field, forces},
    house::fourth::{Level, Mission, ZoneSize},
};

impl Mission {
    pub(super) fn aim(self) -> String {
        format!("End with more {}.", self.text())
    }

    /// What it adds to casualties at Gamma and Omega.
    pub(super) fn bonus(self) -> String {
        match self {
            Self::Cleanse => "a quarter of the points limit for each quarter held".into(),
            Self::SecureAndControl => "each loot counter's share of the points limit".into(),
            _ => format!("the cost of your {}", self.text()),
        }
    }

    /// Whether its bonus is the cost of a player's own units, as against a share of the points.
    pub(super) fn scores_own_units(self) -> bool {
        matches!(self, Self::SeekAndDestroy | Self::Recon | Self::TakeAndHold)
    }

    pub(super) fn winner_places_first(self) -> bool {
        matches!(self, Self::SecureAndControl | Self::TakeAndHold)
    }

    pub(super) fn zone_size(self, house: &HouseRules) -> ZoneSize {
        let zones = &house.fourth.zones;
        match self {
            Self::Cleanse => zones.cleanse,
            Self::SecureAndControl => zones.secure_and_control,
            Self::SeekAndDestroy => zones.seek_and_destroy,
            Self::Recon => zones.recon,
            Self::TakeAndHold => zones.take_and_hold,
        }
    }

    fn option(self) -> (Self, Choice) {
        (self, Choice::new(self.key(), self.name()).detail(self.aim()))
    }

    pub(super) fn deployment(self, house: &HouseRules) -> Deployment {
        let depth = self.zone_size(house).depth.inches();
        match self {
            Self::Cleanse => Deployment::Quarters { centre_gap: depth },
            _ => Deployment::LongEdges { depth },
        }
    }

    fn chosen(self, house: &HouseRules) -> Outcome {
        Outcome::of(Fact::Mission(self)).and(field::Fact::Deployment(self.deployment(house)))
    }
}

/// Some options to agree on, after one that leaves it to a die.
fn or_roll<'a, A: Clone + 'a>(
    options: impl IntoIterator<Item = (A, Choice)>,
) -> Input<'a, Option<A>> {
    let agreed = options.into_iter().map(|(option, choice)| (Some(option), choice));
    Input::one([(None, Choice::new("roll", "Roll for it"))].into_iter().chain(agreed))
}

pub(super) fn pick_mission<T: Table>(battle: &Battle, table: &mut T) -> Played<T> {
    const MISSION: Purpose = Purpose::new("mission-roll", "Mission").rule("4E-3");
    let house = &battle.terms.house;
    if let Some(mission) = battle.terms.prescribed.mission {
        return Ok(mission.chosen(house));
    }
    let ask = Ask::anyone("mission", "Which mission?").rule("4E-3");
    let mut mission = table.ask(ask.with(or_roll(Mission::ALL.map(Mission::option))))?;
    if mission.is_none() {
        let score = table.roll(Roll::d6(&MISSION, Seat::FIRST))?.score();
        mission = house.fourth.missions.get(usize::from(score) - 1).copied();
    }
    Ok(match mission {
        Some(mission) => mission.chosen(house),
        None => Outcome::nothing().then(forces::Step::Ratings).then(Step::WinnerChooses),
    })
}

pub(super) fn winner_chooses<T: Table>(battle: &Battle, table: &mut T) -> Played<T> {
    let winner = strategy_roll(battle, table)?;
    let ask =
        Ask::seat(winner, "mission", "You won the Strategy roll. Pick the mission").rule("4E-3");
    Ok(table
        .ask(ask.with(Input::one(Mission::ALL.map(Mission::option))))?
        .chosen(&battle.terms.house))
}

pub(super) fn pick_level<T: Table>(battle: &Battle, table: &mut T) -> Played<T> {
    const LEVEL: Purpose = Purpose::new("level-roll", "Level").rule("4E-3");
    if let Some(level) = battle.terms.prescribed.level {
        return Ok(Outcome::of(Fact::Level(level)));
    }
    let options = Level::ALL
        .map(|level| (level, Choice::new(level.key(), level.name()).detail(level.text())));
    let ask = Ask::anyone("level", "Which level?").rule("4E-3");
    let level = match table.ask(ask.with(or_roll(options)))? {
        Some(agreed) => agreed,
        None => *table.roll_on(Roll::d6(&LEVEL, Seat::FIRST), &battle.terms.house.fourth.levels)?,
    };
    Ok(Outcome::of(Fact::Level(level)))
}
