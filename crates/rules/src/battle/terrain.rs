//! Naming 12 o'clock (FB-1) and setting out the terrain (RE-2).

use board::{Area, Disc, Inches, Shape, Terrain, TerrainKind};
use dice::{Die, Pool, Purpose, Roll, Seat};
use engine::{Ask, Choice, Hand, Input, Table};

use super::{
    Battle,
    field::{Fact, Step},
};
use crate::{Outcome, Played};

/// More pieces than any table has.
const MOST_PIECES: usize = 100;

#[derive(Clone, Copy)]
enum Action {
    Done,
    Suggest,
    Clear,
    MarkImpassable,
}

pub(super) fn set_up<T: Table>(battle: &Battle, table: &mut T) -> Played<T> {
    let terrain = &battle.field.terrain;
    let bare = terrain.is_empty();
    let advice = "Cover about a quarter of the table, in equal thirds: pieces that block sight and \
                  give cover, pieces that only give cover, and pieces that only block sight.";
    let ask = Ask::anyone("terrain", "Name 12 o'clock, and set out the terrain")
        .help("Directions are hours on that clock.")
        .help_all(bare.then_some(advice))
        .rule(battle.conventions().terrain_rule);
    let markable = battle.terms.map && terrain.len() < MOST_PIECES;
    let actions = [
        (true, Action::Done, Choice::new("done", "The terrain is set")),
        (
            true,
            Action::Suggest,
            Choice::new("suggest", if bare { "Suggest a layout" } else { "Suggest another" }),
        ),
        (markable, Action::MarkImpassable, Choice::new("impassable", "Mark impassable")),
        (!bare, Action::Clear, Choice::new("clear", "Clear the map")),
    ];
    let offered =
        actions.into_iter().filter(|action| action.0).map(|(_, action, choice)| (action, choice));
    Ok(match table.ask(ask.with(Input::one(offered)))? {
        Action::Done => Outcome::of(Fact::TerrainSet),
        Action::Suggest => Outcome::of(fair_terrain(battle, table)?).then(Step::Terrain),
        Action::Clear => Outcome::of(Fact::Terrain(Vec::new())).then(Step::Terrain),
        Action::MarkImpassable => {
            Outcome::nothing().then_all([Step::MarkImpassable, Step::Terrain])
        }
    })
}

/// A layout that meets RE-2, at random.
pub(crate) fn fair_terrain<T: Table>(battle: &Battle, table: &mut T) -> Result<Fact, T::Wait> {
    Ok(Fact::Terrain(board::fair_layout(battle.terms.table, table.with_hand(Hand::Blind, seed)?)))
}

fn seed<T: Table>(table: &mut T) -> Result<u64, T::Wait> {
    const LAYOUT: Purpose = Purpose::new("layout", "Terrain layout");
    let digit = Roll::of(Pool::one(Die::D20), &LAYOUT, Seat::FIRST);
    (0..5).try_fold(0, |seed, _| Ok(seed * 20 + u64::from(table.roll(digit)?.score())))
}

pub(super) fn mark_impassable<T: Table>(battle: &Battle, table: &mut T) -> Played<T> {
    let size = battle.terms.table;
    let form = Input::spot(Area::new(size, Inches::ZERO), size.centre())
        .field("spot", "Its middle")
        .and(Input::number(1..=24, 6).field("across", "Inches across"));
    let ask = Ask::anyone("impassable", "Where is the impassable piece?").rule("FB-6");
    let (centre, across) = table.ask(ask.with(form.submit("Mark it")))?;
    let piece = Terrain {
        name: format!("piece {}", battle.field.terrain.len() + 1),
        shape: Shape::Circle(Disc::new(centre, Inches::whole(across).half())),
        kind: TerrainKind::SightAndCover,
        impassable: true,
    };
    Ok(Outcome::of(Fact::Terrain([battle.field.terrain.clone(), vec![piece]].concat())))
}
