//! FB-4 to FB-9: where a drop lands.

use board::{Area, Disc, Formation, Hour, Inches, Point};
use dice::{Pool, Purpose, Seat};
use engine::{Ask, Choice, Fields, Input, Line, Table};
use serde::{Deserialize, Serialize};

use super::{Drop, Fact, Heading, facing::has_facing};
use crate::{
    Outcome, Played,
    battle::{Battle, RollOff, field},
    scatter::{self, Scatter, ScatterRule},
};

/// The sizes that are offered for a model, in millimetres across.
const BASES: [(u32, &str); 4] = [(25, "25 mm"), (32, "32 mm"), (40, "40 mm"), (60, "60 mm")];
const HULLS: [(u32, &str); 3] = [(60, "Walker or bike"), (120, "Tank"), (180, "Large tank")];

/// How a drop came down.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Landed {
    pub seat: Seat,
    pub drop: Drop,
    pub scatter: Option<Scatter>,
    pub heading: Option<Heading>,
    /// Where it ended, if the map could hold it.
    pub at: Option<Point>,
}

impl Landed {
    pub(super) fn tell(&self, battle: &Battle) -> Vec<Line> {
        let unit = format!("{}'s {}", battle.name(self.seat), self.drop.name);
        let gap = battle.terms.house.fog_bank.enemy_gap.inches();
        let (ending, rule) = match (self.at, &self.scatter) {
            (Some(at), _) => (format!(" It is {}.", battle.terms.table.locate(at)), "FB-4"),
            (None, _) if battle.terms.map => {
                (" No spot on the map can hold it: fit it in as best you can.".into(), "FB-9")
            }
            (None, Some(_)) => (
                format!(
                    " Shorten that if it would leave the table, or end in impassable terrain, \
                     on a unit or within {gap} of an enemy."
                ),
                "FB-6",
            ),
            (None, None) => (String::new(), "FB-4"),
        };
        let facing = self.heading.map(|heading| heading.describe(battle.name(self.seat)));
        let landing =
            Line::new(format!("{unit} {}.{ending}", scatter::describe(self.scatter.as_ref())))
                .rule(rule);
        [landing].into_iter().chain(facing.map(|facing| Line::new(facing).rule("FB-7"))).collect()
    }
}

/// FB-4.
pub(super) fn scatter_rule(battle: &Battle) -> ScatterRule {
    const DIRECTION: Purpose = Purpose::new("scatter", "Scatter").rule("FB-4");
    const DISTANCE: Purpose = Purpose::new("scatter-distance", "Inches of scatter").rule("FB-4");
    let hit_stays = battle.terms.house.fog_bank.hit_stays;
    ScatterRule { direction: &DIRECTION, distance: &DISTANCE, inches: Pool::TWO_D6, hit_stays }
}

/// A spot to suggest for the nth thing placed, so that suggestions don't pile up.
pub(super) fn spread(table: board::Table, nth: usize) -> Point {
    let hour = Hour::all().nth(nth * 5 % 12).unwrap_or(Hour::TWELVE);
    let share = 2 + nth as i64 % 3;
    table
        .centre()
        .towards(hour, Inches::from_hundredths(table.short_side().hundredths() * share / 10))
}

/// FB-6: where a seat's unit of this size fits, with every unit but `lifted` in the way.
pub(super) fn room(
    battle: &Battle,
    seat: Seat,
    radius: Inches,
    enemy_gap: Inches,
    lifted: Option<usize>,
) -> Area {
    let others = battle.field.units.iter().enumerate().filter(|(index, _)| Some(*index) != lifted);
    others.fold(battle.field.ground(battle, radius), |area, (_, unit)| {
        let gap =
            if battle.side(unit.seat) == battle.side(seat) { Inches::ZERO } else { enemy_gap };
        area.clear_of(format!("{}'s {}", battle.name(unit.seat), unit.name), unit.disc, gap)
    })
}

/// FB-9: the opponents roll off for who picks the spot.
fn relocator<T: Table>(
    battle: &Battle,
    owner: Seat,
    table: &mut T,
) -> Result<(Seat, Ask), T::Wait> {
    const SPOT: Purpose = Purpose::new("spot-roll", "Roll off to pick the spot").rule("FB-9");
    let by = RollOff::new(battle, &SPOT, battle.enemies(owner)).winner(table)?;
    let text = format!("Pick a spot that can hold {}'s formation", battle.name(owner));
    Ok((by, Ask::seat(by, "relocate", text).help("It scatters from there.").rule("FB-9")))
}

pub(super) fn relocate<T: Table>(battle: &Battle, owner: Seat, table: &mut T) -> Played<T> {
    let (by, ask) = relocator(battle, owner, table)?;
    table.ask(ask.with(Input::confirm("It is placed")))?;
    Ok(Outcome::of(Fact::Relocated { owner, by }))
}

pub(super) fn land<T: Table>(battle: &Battle, seat: Seat, drop: &Drop, table: &mut T) -> Played<T> {
    let mut outcome = Outcome::nothing();
    let vehicle = match drop.vehicle {
        Some(vehicle) => vehicle,
        None => {
            let ask =
                Ask::seat(seat, "has-facing", format!("Does facing matter to {}?", drop.name))
                    .rule("FB-7");
            table.ask(ask.with(Input::either("Yes, as to a vehicle", "No").suggest("no")))?
        }
    };

    let radius = if battle.terms.map {
        formation(seat, drop, vehicle, table)?.radius()
    } else {
        Inches::ZERO
    };
    let area = room(battle, seat, radius, battle.terms.house.fog_bank.enemy_gap.inches(), None);
    let mut from = None;
    if battle.terms.map && area.has_room() {
        let ask = Ask::seat(seat, "drop-spot", format!("Place {}", drop.name))
            .help("It fits in the shaded area. Anywhere else, your opponents pick the spot.")
            .rule("FB-8");
        let (anywhere, near) = (
            Area::new(area.table(), Inches::ZERO),
            spread(area.table(), battle.field.markers.len() + battle.field.units.len()),
        );
        let mut spot = table.ask(ask.with(Input::spot_within(anywhere, area.clone(), near)))?;
        if area.check(spot).is_err() {
            let (by, ask) = relocator(battle, seat, table)?;
            spot = table.ask(ask.with(Input::spot(area.clone(), spot)))?;
            outcome = outcome.and(Fact::Relocated { owner: seat, by });
        }
        from = Some(spot);
    }

    table.about(0, || drop.name.clone());
    let scatter = scatter_rule(battle).roll(table, seat, from, &area)?;
    let at = scatter::destination(from, scatter.as_ref());
    let faces = vehicle || drop.outside(battle).is_some_and(has_facing);
    let heading = faces.then(|| Heading::roll(battle, seat, at.is_some(), table)).transpose()?;

    let facing = heading.and_then(Heading::hour);
    let unit = from.zip(at).map(|(from, at)| field::Unit {
        seat,
        name: drop.name.clone(),
        disc: Disc::new(at, radius),
        from,
        facing,
    });
    Ok(outcome.and_all(unit.map(field::Fact::UnitPlaced)).and(Fact::Landed(Landed {
        seat,
        drop: drop.clone(),
        scatter,
        heading,
        at,
    })))
}

/// FB-8: rings of bases round the first.
fn formation<T: Table>(
    seat: Seat,
    drop: &Drop,
    vehicle: bool,
    table: &mut T,
) -> Result<Formation, T::Wait> {
    if let Some((models, base)) = drop.models.zip(drop.base) {
        return Ok(Formation::new(models, base));
    }
    let models = match drop.models {
        Some(models) => Fields::known(models),
        None => Input::number(1..=60, if vehicle { 1 } else { 10 }).field("models", "Models"),
    };
    let (sizes, usual) = if vehicle { (&HULLS[..], "120") } else { (&BASES[..], "25") };
    let sizes =
        Input::one(sizes.iter().map(|&(mm, label)| (Inches::from_mm(mm), Choice::new(mm, label))));
    let form = models.and(sizes.suggest(usual).field("size", "Size of each"));
    let ask = Ask::seat(seat, "formation", format!("How big is {}?", drop.name)).rule("FB-8");
    let (models, base) = table.ask(ask.with(form.submit("Place it")))?;
    Ok(Formation::new(models, base))
}
