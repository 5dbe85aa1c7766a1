//! All that the rules may ask of the players.

use army::second::Arm;
use dice::{Dice, Seat};
use effects::{Circumstance, Rule};
use field::{Combatant, Space};

use super::{Contest, Cover, Covered, Drill, Gun, Pace, Phase, Stride, Test, Unit, UnitId, Who};

/// Everything that a step of the battle needs.
pub trait Players: Space<Unit> + Commanders {}

impl<P: Space<Unit> + Commanders> Players for P {}

impl Combatant for Unit {
    type Stride = Stride;
    type Weapon = Arm;
}

pub type Aim<'a> = field::Aim<'a, &'a Unit>;
pub type AreaShot<'a> = field::AreaShot<&'a Arm>;
pub type Condition<'a> = field::Condition<&'a Unit>;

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

    /// Another of some units that a weapon's blast or template has caught, if the table can't tell.
    fn also_caught(&mut self, _: Seat, _: &Arm, _: &[&Unit]) -> Option<UnitId> {
        None
    }

    /// Which models of that unit it covers, and what cover they have.
    fn caught(&mut self, _: Aim<'_>, _: &Arm) -> Result<(Covered, Cover), Self::Wait> {
        Ok(Default::default())
    }

    /// Whether each of some rules' needs are met.
    fn meets(&mut self, needs: &[Needed<'_>]) -> Result<Vec<bool>, Self::Wait>;

    /// How many models each unit loses, if the players would rather roll an attack themselves.
    fn casualties(&mut self, seat: Seat, units: &[&Unit]) -> Option<Vec<usize>>;
}

/// What must be so for one of a unit's rules to apply.
#[derive(Clone, Debug)]
pub struct Needed<'a> {
    pub unit: &'a Unit,
    /// The unit that it attacks or is attacked by, if the rule is for an attack.
    pub enemy: Option<&'a Unit>,
    pub rule: &'a Rule,
    pub circumstances: Vec<Circumstance>,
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
    Board(UnitId),
    GetOut,
    Ram(UnitId),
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
