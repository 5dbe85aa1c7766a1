//! All that the rules may ask of the table and of the players.

use army::second::Arm;
use board::Hour;
use dice::{Dice, Seat};
use serde::{Deserialize, Serialize};

use super::{
    Contest, Cover, Covered, Drill, Gun, Pace, Pairing, Path, Phase, Sight, Stride, Test, Trigger,
    Unit, UnitId, Who,
};

/// Everything that a step of the battle needs.
pub trait Players: Space + Commanders {}

impl<P: Space + Commanders> Players for P {}

/// The table. The rules know where nothing is, and move nothing, but through this.
///
/// A unit here includes the characters who have joined it (see [`super::Skirmish::company`]):
/// they see, are covered, touch and move with it.
pub trait Space: Dice {
    /// Whether a unit may be the one that has just moved. If not, nobody can answer its move.
    fn may_be_moving(&self, _unit: &Unit) -> bool {
        true
    }

    /// How a unit sees a target. There is none if no model can see it and reach it.
    fn sight(&mut self, aim: Aim<'_>) -> Result<Option<Sight>, Self::Wait>;

    /// Which of a target's models a blast or template covers.
    fn covered(&mut self, aim: Aim<'_>, shot: AreaShot<'_>) -> Result<Covered, Self::Wait>;

    /// The other units that the same blast or template covers, each with its cover from the firer.
    /// Players enter those losses by hand.
    fn bystanders(&self, _: Aim<'_>, _: AreaShot<'_>) -> Vec<(UnitId, Covered, Cover)> {
        Vec::new()
    }

    /// The models of a unit within so many inches of a model, nearest first, where that is known.
    fn models_near(&self, _: &Unit, _inches: u8, _of: Who) -> Option<Vec<Who>> {
        None
    }

    /// The pairs of models that touch, one from each unit, in the order that they fight.
    fn touching(&mut self, units: [&Unit; 2]) -> Result<Vec<Pairing>, Self::Wait>;

    /// Which of some units are within so many inches of any of `others`. `seat` is who wants to know.
    fn near(
        &mut self,
        seat: Seat,
        units: &[&Unit],
        inches: u8,
        others: &[&Unit],
    ) -> Result<Vec<UnitId>, Self::Wait>;

    fn holds(&mut self, unit: &Unit, condition: Condition<'_>) -> Result<bool, Self::Wait>;

    /// Whether something may hold, for what is worth offering. It never waits.
    fn may_hold(&self, unit: &Unit, condition: Condition<'_>) -> bool;

    /// The way that a unit takes for its own move.
    fn path(&mut self, unit: &Unit, stride: Stride) -> Result<Path, Self::Wait>;

    /// The ground that a unit has come down on from Deep Strike, perhaps where its opponent chose.
    fn landing(&mut self, unit: &Unit, misplaced: bool) -> Result<Path, Self::Wait>;

    /// Moves a unit.
    fn travel(&mut self, unit: &Unit, travel: Travel) -> Result<Travelled, Self::Wait>;
}

/// The players' decisions. With miniatures the last three are options, and never hold up play.
pub trait Commanders: Dice {
    /// Puts a seat's units in the order that its player prefers, less any that it has finished
    /// with. It gives how many of those that can act the player needs to choose from.
    fn line_up(&mut self, _seat: Seat, _units: &mut Vec<&Unit>) -> usize {
        usize::MAX
    }

    /// The next unit to act, or none to end the phase.
    fn activate(
        &mut self,
        seat: Seat,
        phase: Phase,
        ready: &[&Unit],
    ) -> Result<Option<UnitId>, Self::Wait>;

    /// What a unit does, or none to leave it be.
    fn plan(&mut self, unit: &Unit, menu: &Menu) -> Result<Option<Plan>, Self::Wait>;

    /// One of some units, of which there are at least two.
    fn pick(&mut self, seat: Seat, why: Pick, units: &[&Unit]) -> Result<UnitId, Self::Wait>;

    /// One of some models, for a hit to go on (KR-30).
    fn pick_model(&mut self, seat: Seat, models: &[Who]) -> Result<Who, Self::Wait>;

    /// Which of the weapons of a unit and its characters hold their fire.
    fn hold_fire(&mut self, unit: &Unit, guns: &[Gun]) -> Result<Vec<Gun>, Self::Wait>;

    /// How many models of a unit, up to `most`, a power affects when only its text says (KR-57).
    fn affected(&mut self, _: Seat, _: &Unit, most: usize) -> Result<usize, Self::Wait> {
        Ok(most)
    }

    fn decides(&mut self, unit: &Unit, decision: Decision<'_>) -> Result<bool, Self::Wait>;

    fn react(&mut self, seat: Seat, responses: &[Response])
    -> Result<Option<Response>, Self::Wait>;

    fn takes(&mut self, unit: &Unit, chance: Chance) -> Result<bool, Self::Wait>;

    /// How many models each unit loses, if the players would rather roll an attack themselves.
    fn casualties(&mut self, seat: Seat, units: &[&Unit]) -> Option<Vec<usize>>;
}

/// A unit that means to fire.
#[derive(Clone, Copy, Debug)]
pub struct Aim<'a> {
    pub shooter: &'a Unit,
    pub target: &'a Unit,
    pub trigger: Trigger,
    /// The weapons that hold their fire.
    pub held: &'a [Gun],
}

/// One blast or template, as it is laid.
#[derive(Clone, Copy, Debug)]
pub struct AreaShot<'a> {
    pub by: Who,
    pub arm: &'a Arm,
    /// The model that it is aimed at, where that is known.
    pub at: Option<Who>,
    pub drift: Option<(Hour, u8)>,
}

/// Something about where a unit is.
#[derive(Clone, Copy, Debug)]
pub enum Condition<'a> {
    InCover,
    /// In cover, or perhaps able to get there with a move of so many inches.
    NearCover(u8),
    /// KR-37: able to spread out in the face of a unit.
    CanDisperse(&'a Unit),
    InAreaTerrain,
    /// In cover, with the nearest friends not Broken.
    FitToRally,
    Sees(&'a Unit),
    /// In sight of a unit that is making its move.
    Watches(&'a Unit),
    /// In sight of a unit that has just moved into it.
    IsSurprisedBy(&'a Unit),
    /// Within so many inches of a unit.
    Within(u8, &'a Unit),
    /// Within so many inches of one model.
    Near(u8, Who),
    /// Near enough to a unit for a charge of so many inches to be worth declaring.
    InChargeRange(u8, &'a Unit),
    /// About to move nearer to a unit.
    AdvancesOn(&'a Unit),
    /// In base contact with a unit.
    Touches(&'a Unit),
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
    /// By each model that [`Unit::has_slain`], whatever the terrain.
    FollowUp(u8),
    PushedBack(u8),
    /// From reserve, along its own edge.
    WalkOn,
    /// Down from Deep Strike, with any drift. If that is off the table, it stops at the edge.
    Land(Option<(Hour, u8)>),
    /// To a spot that the opponent picks.
    Misplaced,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Travelled {
    pub inches: u8,
    /// Whether a charge made contact, a follow-up met another enemy unit, a unit could disperse, or
    /// a Deep Strike or a flight ended on the table.
    pub arrived: bool,
}

/// What a unit may do now.
#[derive(Clone, Debug, Default)]
pub struct Menu {
    /// Each with the test that it takes, if it is an Order.
    pub plans: Vec<(Plan, Option<Test>)>,
    /// The Orders that it may not try, and why.
    pub barred: Vec<(Drill, &'static str)>,
}

impl Menu {
    /// The Orders that it may try.
    pub fn orders(&self) -> impl Iterator<Item = Drill> {
        self.plans.iter().filter_map(|(plan, _)| match plan {
            Plan::Order(order) => Some(*order),
            _ => None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    Go(Pace),
    /// At a vehicle's slow, combat or fast speed, from 0.
    Drive(usize),
    Order(Drill),
    Shoot(UnitId),
    /// A character joins a unit.
    Join(UnitId),
    /// A unit lets one of its characters go.
    Detach(UnitId),
    Cast {
        model: usize,
        power: usize,
    },
    Contest {
        model: usize,
        contest: Contest,
    },
}

/// Why a unit is being picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    ToCharge,
    /// The one whose move is being answered. The latest to move comes first.
    Mover,
    /// The one that a follow-up move has met.
    Met,
    ForPower,
    ToContest,
}

#[derive(Clone, Copy, Debug)]
pub enum Decision<'a> {
    DeepStrike,
    Ambush,
    /// KR-29: to fire at once, at half BS.
    SnapAt(&'a Unit),
    /// KR-31: to advance on the unit that is suppressing it.
    AdvanceOn(&'a Unit),
    /// 2E-5: to follow up into another enemy.
    FollowUpInto(&'a Unit),
    /// KR-55: to take a Wound and roll again.
    DefyTheWarp,
}

/// A Reaction with its test, or with none, fire from Overwatch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Response {
    pub unit: UnitId,
    pub reaction: Option<(Drill, Test)>,
}

/// An option for a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chance {
    Relay(Who, Test),
    Repeat(Who, Test),
    BreakOff,
}
