//! A blast or a template catches a unit that it was not aimed at (4E-9, 6E-3).

use engine::{Ask, Fields, Input, Settings, Table};

use super::{Gun, Orders, Step, Umpire, aim::MOST_HITS, declare::never_mind};
use crate::{
    Outcome, Played,
    attack::{Circumstances, Occasion},
};

impl<'a> Umpire<'a> {
    /// Asks which other unit is under some guns that have just fired.
    pub(super) fn stray<T: Table>(self, orders: &Orders, table: &mut T) -> Played<T> {
        let seat = self.owner(orders.firer);
        let ask = Ask::seat(seat, "also-caught", "Which other unit is caught?");
        let pick = match self.pick_bystander(ask, [orders.firer, orders.target], table) {
            Ok(pick) => pick,
            Err(wait) => return never_mind(seat, table).ok_or(wait),
        };
        let (units, outcome) = self.track(&[pick], false, table)?;
        let caught = |target| Orders { target, is_stray: true, lights_up: false, ..orders.clone() };
        Ok(outcome
            .then_all(units.into_iter().map(|it| Step::Caught(caught(it), Settings::default()))))
    }

    /// Asks how many of that unit's models are under each gun, and what cover they have.
    pub(super) fn caught<T: Table>(
        self,
        shot: &Orders,
        kept: &Settings,
        table: &mut T,
    ) -> Played<T> {
        let (state, queue) = (self.state, self.state.queue(shot.target));
        let Some(front) = queue.first() else { return Ok(Outcome::nothing()) };
        let guns = shot.strays.clone();
        let likely = guns.iter().copied().find(|gun| shot.guns.iter().any(|it| it.0 == *gun));
        let field = |(n, gun): (u16, Gun)| {
            let label = format!("{}: models hit", state.gun(gun).name);
            let hits = Input::number(0..=MOST_HITS, u16::from(Some(gun) == likely));
            hits.field(format!("gun-{n}"), label).map(move |hits| (gun, hits))
        };
        let gates = self.charts.gates(self.rules_of(shot.target), Occasion::BEING_SHOT);
        let (shot, seat) = (shot.clone(), self.owner(shot.firer));
        let again = |settings| Step::Caught(shot.clone(), settings);
        let base = shot.clone();
        let form = Fields::all((1..).zip(guns.clone()).map(field))
            .and(self.target_fields(shot.target, &state.group(*front).stats))
            .and(self.seldom(self.nearest_field(&queue)))
            .and(self.needs_fields(shot.target, gates))
            .and(self.stray_field(guns))
            .map(move |((((guns, sight), nearest), theirs), strays)| Orders {
                guns,
                sight: Circumstances {
                    close: base.sight.close,
                    first_turn: base.sight.first_turn,
                    ..sight
                },
                nearest,
                applied: [base.applied[0].clone(), theirs],
                strays,
                by_app: false,
                ..base.clone()
            });
        let key = if self.battle.terms.quick { "shot" } else { "aim" };
        let ask = Ask::seat(seat, key, format!("{} is caught too", self.name(shot.target)))
            .rule(self.charts.rolls().cites.attacks);
        self.ask_shot(ask, form, kept, again, table)
            .or_else(|wait| never_mind(seat, table).ok_or(wait))
    }

    /// A tick box for some blasts and templates having caught another unit. It gives them if they have.
    pub(super) fn stray_field(self, guns: Vec<Gun>) -> Fields<'a, Vec<Gun>> {
        let ticked = super::aim::toggle(!guns.is_empty(), "catches", "It catches another unit too");
        self.seldom(ticked).map(move |catches| if catches { guns.clone() } else { Vec::new() })
    }
}
