//! 6th edition's six standard missions (6E-11).

mod scoring;
mod system;

use board::{Deployment, Inches};
use dice::{Die, Pool, Purpose, Roll, Seat};
use engine::{Ask, Choice, Input, Line, Table};
use field::UnitId;
use serde::{Deserialize, Serialize};
pub(crate) use system::Rules;
pub use system::tasks;

use crate::{
    Outcome, Parts, Played,
    battle::{Battle, RollOff, field as table, forces, turns},
    house::sixth::Mission,
};

/// How far each zone starts from the line between them.
const ZONE_GAP: Inches = Inches::whole(12);
/// How far markers stay from the edges, and from each other.
const MARKER_GAPS: [Inches; 2] = [Inches::whole(6), Inches::whole(12)];
/// What the markers of The Scouring are worth.
const SCOURING: [u8; 6] = [4, 3, 3, 2, 2, 1];

#[derive(Clone, Debug, Default)]
pub struct Standard {
    mission: Option<Mission>,
    /// By marker, once they are revealed.
    values: Vec<u8>,
    /// The unit that has the relic.
    bearer: Option<UnitId>,
    first_blood: Option<Seat>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Mission,
    Markers,
    PlaceMarker(Seat),
    Deploy,
    /// The markers of The Scouring are turned over.
    Reveal,
    Reckon,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    Mission(Mission),
    Values(Vec<u8>),
    /// A seat's unit takes up the relic, or whoever had it drops it.
    Relic(Option<(Seat, UnitId)>),
    FirstBlood(Seat),
}

impl Standard {
    pub fn run<T: Table>(
        &self,
        battle: &Battle,
        parts: &Parts,
        step: &Step,
        table: &mut T,
    ) -> Played<T> {
        match *step {
            Step::Mission => pick_mission(battle, table),
            Step::Markers => self.markers(battle, table),
            Step::PlaceMarker(seat) => {
                let own_half =
                    battle.field.zone(seat).filter(|_| self.mission == Some(Mission::EmperorsWill));
                battle.place_marker(seat, MARKER_GAPS, own_half.map(board::Zone::half), table)
            }
            Step::Deploy => deploy(battle, table),
            Step::Reveal => self.reveal(table),
            Step::Reckon => self.reckon(battle, parts, table),
        }
    }

    fn markers<T: Table>(&self, battle: &Battle, table: &mut T) -> Played<T> {
        const MARKERS: Purpose = Purpose::new("markers", "Markers").rule("6E-11");
        let first = battle.field.picker();
        let count = match self.mission {
            Some(Mission::Crusade | Mission::BigGuns) => {
                table.roll(Roll::of(Pool::one(Die::D3), &MARKERS, first))?.score() + 2
            }
            Some(Mission::Scouring) => SCOURING.len() as u8,
            Some(Mission::EmperorsWill) => 2,
            Some(Mission::Relic) => {
                return Ok(Outcome::of(table::Fact::MarkerPlaced {
                    owner: first,
                    at: Some(battle.terms.table.centre()),
                }));
            }
            Some(Mission::Purge) | None => 0,
        };
        Ok(Outcome::nothing().then_all(
            [first, first.opponent()].into_iter().cycle().take(count.into()).map(Step::PlaceMarker),
        ))
    }

    fn reveal<T: Table>(&self, table: &mut T) -> Played<T> {
        const SHUFFLE: Purpose = Purpose::new("shuffle", "The markers' values");
        if self.mission != Some(Mission::Scouring) {
            return Ok(Outcome::nothing());
        }
        let mut values = SCOURING.to_vec();
        for last in 1..values.len() {
            values.swap(last, crate::battle::draw(table, &SHUFFLE, Seat::FIRST, last + 1)?);
        }
        Ok(Outcome::of(Fact::Values(values)))
    }

    pub fn apply(&mut self, fact: &Fact) {
        match *fact {
            Fact::Mission(mission) => self.mission = Some(mission),
            Fact::Values(ref values) => self.values.clone_from(values),
            Fact::Relic(bearer) => self.bearer = bearer.map(|it| it.1),
            Fact::FirstBlood(seat) => self.first_blood = Some(seat),
        }
    }

    pub fn tell(battle: &Battle, fact: &Fact) -> Line {
        let text = match fact {
            Fact::Mission(mission) => {
                format!("The mission is {}. {}", mission.name(), mission.text())
            }
            Fact::Values(values) => {
                format!("The markers are worth {} VP, in order.", crate::words::list(values))
            }
            Fact::Relic(Some((seat, _))) => format!("{} takes up the relic.", battle.name(*seat)),
            Fact::Relic(None) => "The relic is dropped.".into(),
            Fact::FirstBlood(seat) => format!("{} draws First Blood.", battle.name(*seat)),
        };
        Line::new(text).rule("6E-11")
    }
}

fn pick_mission<T: Table>(battle: &Battle, table: &mut T) -> Played<T> {
    const MISSION: Purpose = Purpose::new("mission-roll", "Mission").rule("6E-11");
    const MAP: Purpose = Purpose::new("map-roll", "Deployment").rule("6E-11");
    let agreed =
        Mission::ALL.map(|it| (Some(it), Choice::new(it.key(), it.name()).detail(it.text())));
    let input = Input::one([(None, Choice::new("roll", "Roll for it"))].into_iter().chain(agreed));
    let mission =
        match table.ask(Ask::anyone("mission", "Which mission?").rule("6E-11").with(input))? {
            Some(agreed) => agreed,
            None => *table
                .roll_on(Roll::d6(&MISSION, Seat::FIRST), &battle.terms.house.sixth.missions)?,
        };
    let maps = [
        Deployment::LongEdges { depth: battle.terms.table.short_side().half() - ZONE_GAP },
        Deployment::Ends { centre_gap: ZONE_GAP },
        Deployment::Triangles { centre_gap: ZONE_GAP },
    ];
    let map = *table.roll_on(Roll::of(Pool::one(Die::D3), &MAP, Seat::FIRST), &maps)?;
    Ok(Outcome::of(Fact::Mission(mission)).and(table::Fact::Deployment(map)))
}

/// Whoever deploys first goes first, unless the other seizes the turn.
fn deploy<T: Table>(battle: &Battle, table: &mut T) -> Played<T> {
    const DEPLOY: Purpose = Purpose::new("deploy-order", "Roll off to deploy first").rule("6E-11");
    let winner = RollOff::new(battle, &DEPLOY, Seat::BOTH).winner(table)?;
    let ask =
        Ask::seat(winner, "first-turn", "You won the roll-off. Deploy and go first, or second?")
            .rule("6E-11");
    let first = if table.ask(ask.with(Input::either("First", "Second")))? {
        winner
    } else {
        winner.opponent()
    };
    let order = [first, first.opponent()];
    Ok(Outcome::of(turns::Fact::Order(order.into()))
        .then_all(order.map(|seat| forces::Step::Deploy { seats: vec![seat], reserves: true })))
}
