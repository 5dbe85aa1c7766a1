//! What a game needs of the bots that play on screen.

use std::{fmt::Debug, sync::Arc};

use board::{Point, Table, Zone};
use dice::Seat;
use field::UnitId;

use crate::{
    Bot, Parts, Stance,
    battle::{Battle, Goal},
    combat::screen::Leader,
    kr::screen::Captain,
};

/// The bots of one battle. They may keep what they work out about its armies.
pub trait Bots: Debug + Send + Sync {
    /// One for 41kR.
    fn captain(&self, bot: Bot) -> Box<dyn Captain>;

    /// One for 4th and 6th edition.
    fn leader(&self, bot: Bot) -> Box<dyn Leader>;

    /// The deep bot's stances, as its turn begins.
    fn search(&self, future: &dyn Future) -> Vec<(UnitId, Stance)>;
}

/// The rest of a battle, as one seat may imagine it. There is no way from it to a hidden card or to
/// the real dice.
pub trait Future {
    fn outset(&self) -> &Outset;

    /// About how much work one trial is, where a unit is some 5,000 instructions.
    fn work(&self) -> u32;

    /// A number that follows from where the models stand.
    fn moment(&self) -> u64;

    /// How the battle ends for the seat, with these stances and these dice.
    fn play(&self, stances: Vec<(UnitId, Stance)>, dice: u64) -> Ending;
}

/// How a seat has fared. Each figure is from -1 to 1, or near it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ending {
    /// 1 for a win, and 0 for a draw.
    pub result: f32,
    /// Its lead in VP, as a share of all that were scored.
    pub lead: f32,
    /// How much more the enemy lost than it did, as a share of an army's points.
    pub exchange: f32,
}

/// How things stand where a seat's [`Future`] begins.
#[derive(Clone, Debug)]
pub struct Outset {
    pub table: Table,
    /// How many turns it can expect, counting this one. If the game may go on, that is one more.
    pub turns_left: u8,
    /// Its units, each with its middle unless it is in reserve.
    pub friends: Vec<(UnitId, Option<Point>)>,
    /// The enemy's that are on the table.
    pub enemies: Vec<UnitId>,
    /// What it and the enemy are playing for.
    pub goals: Vec<Goal>,
    pub enemy_zone: Option<Zone>,
    /// What it settled on in its last turn.
    pub stances: Vec<(UnitId, Stance)>,
}

impl Outset {
    /// `units` are those of both sides that are alive, and have joined no other.
    pub fn new(battle: &Battle, parts: &Parts, seat: Seat, units: &[UnitId]) -> Self {
        let pieces = parts.survey(battle).pieces.into_iter().filter(|it| units.contains(&it.id));
        let (own, theirs): (Vec<_>, Vec<_>) = pieces.partition(|it| it.owner == seat);
        let goals = |seat| battle.terms.scenario.goals(battle, parts, seat);
        let (length, round) =
            (battle.terms.scenario.length(&battle.terms, parts), battle.turns.round);
        let last = length.turns.max(round);
        let may_go_on = usize::from(last - length.turns) < length.goes_on.len();
        Self {
            table: battle.terms.table,
            turns_left: (last - round).saturating_add(1 + u8::from(may_go_on)),
            friends: Vec::from_iter(
                own.iter().map(|it| (it.id, it.stand.is_down().then(|| it.stand.middle()))),
            ),
            enemies: Vec::from_iter(
                theirs.iter().filter(|it| it.stand.is_down() && !it.is_aboard).map(|it| it.id),
            ),
            goals: [seat, seat.opponent()].into_iter().flat_map(goals).collect(),
            enemy_zone: battle.field.zone(seat.opponent()),
            stances: battle.stances(seat).to_vec(),
        }
    }
}

/// Makes the bots for a battle, who know nothing of it yet.
pub type NewBots = fn() -> Arc<dyn Bots>;
