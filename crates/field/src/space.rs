//! All that an edition's rules may ask of the table. With miniatures the players answer, and on
//! screen the board does.

use board::Hour;
use dice::{Dice, Seat};
use serde::{Deserialize, Serialize};

use crate::{Cover, Covered, Going, Gun, Member, Pairing, Sight, UnitId, Who};

/// An edition's unit, with how that edition describes a move and a weapon.
pub trait Combatant: Member {
    type Stride;
    type Weapon;
}

/// The table. The rules know where nothing is, and move nothing, but through this.
///
/// A unit here includes the characters who have joined it (see [`crate::Units::company`]):
/// they see, are covered, touch and move with it.
pub trait Space<U: Combatant>: Dice {
    /// Whether a unit may be the one that has just moved. If not, nobody can answer its move.
    fn may_be_moving(&self, _unit: &U) -> bool {
        true
    }

    /// How a unit sees a target. There is none if no model can see it and reach it.
    fn sight(&mut self, aim: Aim<'_, &U>) -> Result<Option<Sight>, Self::Wait>;

    /// Which of a target's models a blast or template covers.
    fn covered(
        &mut self,
        aim: Aim<'_, &U>,
        shot: AreaShot<&U::Weapon>,
    ) -> Result<Covered, Self::Wait>;

    /// The other units that the same blast or template covers, each with its cover from the firer.
    /// Players enter those losses by hand.
    fn bystanders(&self, _: Aim<'_, &U>, _: AreaShot<&U::Weapon>) -> Vec<(UnitId, Covered, Cover)> {
        Vec::new()
    }

    /// The models of a unit within so many inches of a model, nearest first, where that is known.
    fn models_near(&self, _: &U, _inches: u8, _of: Who) -> Option<Vec<Who>> {
        None
    }

    /// Which models of some units are within so many inches of a vehicle, or of its wreck.
    fn models_by(
        &mut self,
        vehicle: Who,
        inches: u8,
        among: &[&U],
    ) -> Result<Vec<(UnitId, Covered)>, Self::Wait>;

    /// The pairs of models that touch, one from each unit, in the order that they fight.
    fn touching(&mut self, units: [&U; 2]) -> Result<Vec<Pairing>, Self::Wait>;

    /// Which of some units are within so many inches of any of `others`. `seat` is who wants to know.
    fn near(
        &mut self,
        seat: Seat,
        units: &[&U],
        inches: u8,
        others: &[&U],
    ) -> Result<Vec<UnitId>, Self::Wait>;

    fn holds(&mut self, unit: &U, condition: Condition<&U>) -> Result<bool, Self::Wait>;

    /// Whether something may hold, for what is worth offering. It never waits.
    fn may_hold(&self, unit: &U, condition: Condition<&U>) -> bool;

    /// The way that a unit takes for its own move.
    fn path(&mut self, unit: &U, stride: U::Stride) -> Result<Path, Self::Wait>;

    /// The ground that a unit has come down on from Deep Strike, perhaps where its opponent chose.
    fn landing(&mut self, unit: &U, misplaced: bool) -> Result<Path, Self::Wait>;

    /// Moves a unit.
    fn travel(&mut self, unit: &U, travel: Travel) -> Result<Travelled, Self::Wait>;
}

/// A unit that means to fire.
#[derive(Clone, Copy, Debug)]
pub struct Aim<'a, U> {
    pub shooter: U,
    pub target: U,
    pub trigger: Trigger,
    /// The weapons that hold their fire.
    pub held: &'a [Gun],
}

/// One blast or template, as it is laid.
#[derive(Clone, Copy, Debug)]
pub struct AreaShot<W> {
    pub by: Who,
    pub arm: W,
    /// The model that it is aimed at, where that is known.
    pub at: Option<Who>,
    pub drift: Option<(Hour, u8)>,
}

/// Something about where a unit is.
#[derive(Clone, Copy, Debug)]
pub enum Condition<U> {
    InCover,
    /// In cover, or perhaps able to get there with a move of so many inches.
    NearCover(u8),
    /// KR-37: able to spread out in the face of a unit.
    CanDisperse(U),
    InAreaTerrain,
    /// In cover, with the nearest friends not Broken.
    FitToRally,
    Sees(U),
    /// In sight of a unit that is making its move.
    Watches(U),
    /// In sight of a unit that has just moved into it.
    IsSurprisedBy(U),
    /// Within so many inches of a unit.
    Within(u8, U),
    /// Within so many inches of one model.
    Near(u8, Who),
    /// Near enough to a unit for a charge of so many inches to be worth declaring.
    InChargeRange(u8, U),
    /// About to move nearer to a unit.
    AdvancesOn(U),
    /// With its front towards a unit.
    Faces(U),
    /// In base contact with a unit.
    Touches(U),
    /// Set up by Infiltrate, and not with the rest of its army.
    Infiltrated,
}

/// A move, with its inches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Travel {
    /// As its owner likes.
    Advance(u8),
    Charge(UnitId, u8),
    /// Towards cover, and away from the enemy.
    Flee(u8),
    /// Within its area terrain.
    StayBack(u8),
    /// To 4" apart, and no nearer to the firer.
    Disperse(u8),
    Scramble(Hour, u8),
    /// By each model that has slain an enemy, whatever the terrain.
    FollowUp(u8),
    PushedBack(u8),
    /// From reserve, along its own edge.
    WalkOn,
    /// Down from Deep Strike, with any drift. If that is off the table, it stops at the edge.
    Land(Option<(Hour, u8)>),
    /// To a spot that the opponent picks.
    Misplaced,
    /// Into a transport.
    Board,
    /// Out of one, to where its owner likes beside it.
    GetOut,
    /// Out of a wreck, on the side away from the enemy.
    BailOut,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Travelled {
    pub inches: u8,
    /// Whether a charge made contact, a follow-up met another enemy unit, a unit had room to disperse or get out, or
    /// a Deep Strike or a flight ended on the table.
    pub arrived: bool,
}

/// Why a unit is firing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    /// It is its own Shooting phase.
    #[default]
    Turn,
    Overwatch,
    /// At half BS, after Get Down! or Suppressing Fire.
    Snap,
    /// Shoot! Shoot! Shoot!
    Charged,
}

/// The way that a unit takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Path {
    pub going: Going,
    /// Inches leapt or climbed.
    pub height: u8,
    /// How many models cross that ground, if not all.
    pub crossing: Option<u8>,
}
