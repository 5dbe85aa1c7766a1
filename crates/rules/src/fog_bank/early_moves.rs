//! FB-10: Infiltrators, and then Scouts.

use army::{Model, Stat, Unit};
use board::Inches;
use dice::Seat;
use engine::{Ask, Choice, Input, Table};
use serde::{Deserialize, Serialize};

use super::{FogBank, Step, drops::is_of_type, landing};
use crate::{
    Edition, Outcome, Played,
    battle::{Battle, field},
};

/// The inches that a Scout goes: on foot, by faster means, and as a fast vehicle in 4th edition.
const SLOW: u8 = 6;
const QUICK: u8 = 12;
const FAST: u8 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EarlyMove {
    Infiltrate,
    Scout,
}

/// How far a Scout goes: by its kind in 6th edition (6E-10), and otherwise one normal move (4E-7).
fn scout_inches(edition: Edition, unit: &Unit, model: &Model) -> u8 {
    let is = |types: &[&str]| is_of_type(model, types);
    let walks =
        is(&["walker"]) || (unit.is_vehicle() && model.stats.number(Stat::WS).value().is_some());
    match (edition, model.stats.number(Stat::M).value()) {
        (Edition::Kr, Some(inches)) => inches,
        _ if walks => SLOW,
        (Edition::Fourth, _) if unit.is_vehicle() && is(&["fast"]) => FAST,
        _ if unit.is_vehicle() || is(&["bike", "jetbike", "jump"]) => QUICK,
        (Edition::Sixth, _) if is(&["beast", "cavalry", "jet"]) => QUICK,
        _ => SLOW,
    }
}

/// Who goes how far, in words.
fn scout_moves(edition: Edition) -> [&'static str; 2] {
    match edition {
        Edition::Sixth => ["Infantry, artillery, walkers and monsters", "All others"],
        Edition::Fourth | Edition::Kr => {
            ["Those on foot, beasts, jet packs and walkers", "Jump packs, bikes and vehicles"]
        }
    }
}

impl FogBank {
    pub(super) fn early_moves<T: Table>(
        &self,
        battle: &Battle,
        kind: EarlyMove,
        moved: &[usize],
        table: &mut T,
    ) -> Played<T> {
        let (edition, house) = (battle.terms.edition, &battle.terms.house.fog_bank);
        let (unseen, seen) =
            (house.infiltrate_gap.inches(), house.infiltrate_gap_in_sight.inches());
        let scout_gap = match edition {
            Edition::Sixth => battle.terms.house.sixth.scout_gap.inches(),
            Edition::Fourth | Edition::Kr => house.enemy_gap.inches(),
        };
        let [slow, quick] = scout_moves(edition);
        let [near, far] = [SLOW, QUICK].map(|inches| at_most_house_limit(battle, inches));
        let (ask, next) = match kind {
            EarlyMove::Infiltrate => (
                Ask::anyone("infiltrators", "Infiltrators set up again").help(format!(
                    "More than {unseen} from every enemy if unseen, and otherwise more than {seen}."
                )),
                Some(Step::EarlyMoves(EarlyMove::Scout, Vec::new())),
            ),
            EarlyMove::Scout => (
                Ask::anyone("scouts", "Scouts make their early moves")
                    .help(format!(
                        "Where the usual conditions are met, ending more than {scout_gap} from every enemy."
                    ))
                    .help_all((edition != Edition::Kr).then(|| format!("{slow} go {near}. {quick} go {far}.")))
                    .help_all((edition == Edition::Fourth).then_some("Passengers make no move.")),
                None,
            ),
        };
        let units = battle.field.units.iter().enumerate();
        let movers = units.filter(|(index, _)| !moved.contains(index)).map(|(index, unit)| {
            let choice = Choice::new(index, format!("Move {}", unit.name));
            (Some((index, unit)), choice.group(battle.name(unit.seat)))
        });
        let options =
            [(None, Choice::new("done", "Done, or there are none"))].into_iter().chain(movers);
        let Some((index, unit)) = table.ask(ask.rule("FB-10").with(Input::one(options)))? else {
            return Ok(Outcome::nothing().then_all(next));
        };

        let (start, radius) = (unit.disc.centre, unit.disc.radius);
        let room = |gap| landing::room(battle, unit.seat, radius, gap, Some(index));
        let ask = Ask::seat(unit.seat, "early-move", format!("Move {}", unit.name)).rule("FB-10");
        let (area, ask) = match kind {
            EarlyMove::Infiltrate => (room(unseen), ask),
            EarlyMove::Scout => {
                let reach = self.scout_reach(battle, index, unit.seat, table)?;
                let area = room(scout_gap).within("where it stands", start, reach);
                (area, ask.help(format!("It may go up to {reach}.")))
            }
        };
        let to = match area.legal_spot_near(start) {
            Some(_) => Some(table.ask(ask.with(Input::spot(area, start)))?),
            None => table.ask(
                ask.help("No spot is far enough from the enemy.")
                    .with(Input::confirm("It stays").map(|()| None)),
            )?,
        };
        Ok(Outcome::nothing()
            .and_all(to.map(|to| field::Fact::UnitMoved { index, to }))
            .then(Step::EarlyMoves(kind, [moved, &[index]].concat())))
    }

    /// How far a unit on the map may scout: as far as its slowest model, or as its owner says.
    fn scout_reach<T: Table>(
        &self,
        battle: &Battle,
        index: usize,
        owner: Seat,
        table: &mut T,
    ) -> Result<Inches, T::Wait> {
        let edition = battle.terms.edition;
        let landed = self.drops.iter().filter(|landed| landed.at.is_some()).nth(index);
        let listed = landed.and_then(|landed| landed.drop.outside(battle)).and_then(|unit| {
            unit.models.iter().map(|model| scout_inches(edition, unit, model)).min()
        });
        if let Some(inches) = listed {
            return Ok(at_most_house_limit(battle, inches));
        }
        let options = [SLOW, QUICK].into_iter().zip(scout_moves(edition)).map(|(inches, who)| {
            let reach = at_most_house_limit(battle, inches);
            (reach, Choice::new(inches, reach.to_string()).detail(who))
        });
        let ask = Ask::seat(owner, "scout-move", "How far does it scout?").rule("FB-10");
        table.ask(ask.with(Input::one(options)))
    }
}

fn at_most_house_limit(battle: &Battle, inches: u8) -> Inches {
    Inches::whole(inches.into()).min(battle.terms.house.fog_bank.scout_move.inches())
}
