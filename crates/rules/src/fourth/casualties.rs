//! 4E-6: what each unit's loss gives away.

use dice::Seat;
use engine::{Ask, Choice, Fields, Input, Table};

use super::{Fact, Fourth, Tracked};
use crate::{
    Outcome, Played,
    battle::{
        Battle, Fate, Placed, Status,
        deploy::IN_BATTLE,
        forces,
        score::{Award, Reason, Vp},
    },
};

impl Fourth {
    /// What each player has scored for enemy casualties so far. What a hidden unit gives away would
    /// tell its cost, so that waits for the end (MR-19).
    pub fn standing(&self, battle: &Battle) -> Vec<Award<Reason>> {
        let in_public = |(award, is_hidden): (Award<Reason>, bool)| match award.reason {
            Reason::Loss(name, fate) if is_hidden => {
                Award { vp: Vp::ZERO, reason: Reason::HiddenLoss(name, fate), ..award }
            }
            _ => award,
        };
        let stated = self.losses.iter().filter(|(_, vp)| *vp > Vp::ZERO);
        self.card_losses(battle)
            .map(in_public)
            .chain(
                stated
                    .map(|(seat, vp)| Award::new(seat.opponent(), *vp, Reason::Casualties, "4E-6")),
            )
            .collect()
    }

    /// What [`Self::standing`] leaves out of a player's score.
    pub(super) fn hidden_losses(&self, battle: &Battle, scorer: Seat) -> Vp {
        let hidden =
            self.card_losses(battle).filter(|(it, is_hidden)| *is_hidden && it.seat == scorer);
        hidden.map(|(award, _)| award.vp).sum()
    }

    fn card_losses(&self, battle: &Battle) -> impl Iterator<Item = (Award<Reason>, bool)> {
        let seats = Seat::BOTH.into_iter().filter(|_| self.is_advanced());
        let cards = seats.flat_map(|seat| battle.forces.fielded(seat));
        cards.flat_map(|placed| self.given_away(battle, &placed))
    }

    /// One award for a card whose units fared alike, or else one for each that came to harm. Each
    /// comes with whether its unit is hidden.
    fn given_away(&self, battle: &Battle, placed: &Placed<'_>) -> Vec<(Award<Reason>, bool)> {
        let award = |name: &str, fate: Fate, cost: Option<Vp>| {
            let vp = match fate {
                Fate::Intact => return None,
                Fate::Weakened => {
                    battle.terms.house.fourth.weakened_percent.of(cost.unwrap_or_default())
                }
                Fate::Destroyed => cost.unwrap_or_default(),
            };
            let reason = if cost.is_some() { Reason::Loss } else { Reason::UnpricedLoss };
            Some(Award::new(placed.place.0.opponent(), vp, reason(name.into(), fate), "4E-6"))
        };
        if placed.card.points.is_none() {
            return Vec::new();
        }
        if placed.harm().is_empty() {
            let whole = award(&placed.public_name(), placed.whole_fate(), placed.card.points);
            return Vec::from_iter(whole.map(|award| (award, placed.is_hidden())));
        }
        let units = placed.separate_units().into_iter().zip(placed.fates()).zip(self.costs(placed));
        let of_unit = |((unit, fate), cost): ((&army::Unit, Fate), Option<Vp>)| {
            let is_hidden = placed.is_hidden() && unit.role != army::Role::Transport;
            let cost = if is_hidden { Some(cost.unwrap_or_default()) } else { cost };
            Some((award(&placed.harmed_name(unit), fate, cost)?, is_hidden))
        };
        units.filter_map(of_unit).collect()
    }

    /// Each player says how their army ended the battle.
    pub(super) fn casualties<T: Table>(
        &self,
        battle: &Battle,
        tracked: Tracked<'_>,
        table: &mut T,
    ) -> Played<T> {
        if !self.is_advanced() {
            return Ok(Outcome::nothing());
        }
        let [first, second] = Seat::BOTH.map(|seat| {
            let ask = Ask::seat(seat, "casualties", "How did your army end the battle?")
                .help("Destroyed, fled or falling back gives away a unit's full cost.")
                .help("Weakened gives half: below half strength, immobilised, or a wounded character.")
                .rule("4E-6")
                .private_if(battle.forces.has_secrets(seat), "Counting casualties");
            let listed = battle.army(seat).roster.is_some();
            table.ask(ask.with(if listed { fates(battle, seat, tracked) } else { losses(seat) }))
        });
        Ok(Outcome::nothing().and_all(first?).and_all(second?))
    }
}

fn fates<'a>(battle: &'a Battle, seat: Seat, tracked: Tracked<'_>) -> Input<'a, Vec<crate::Fact>> {
    let fields = battle.forces.fielded(seat).map(|placed| match placed.separate_units().len() {
        0 => card_fate(placed, tracked),
        _ => unit_fates(placed, tracked),
    });
    Fields::all(fields)
        .map(|facts| facts.concat().into_iter().map(Into::into).collect())
        .submit("That's how it ended")
}

fn card_fate<'a>(placed: Placed<'a>, tracked: Tracked<'_>) -> Fields<'a, Vec<forces::Fact>> {
    let mut input = placed.statuses(&IN_BATTLE);
    if let Some(status) = tracked(&placed, 0).max(placed.whole_fate()).status() {
        input = input.suggest(status.key());
    }
    input.field(placed.place.to_string(), &placed.card.name).map(move |status| {
        placed.becomes(status).filter(|_| Some(status) != placed.status).collect()
    })
}

fn unit_fates<'a>(placed: Placed<'a>, tracked: Tracked<'_>) -> Fields<'a, Vec<forces::Fact>> {
    let unharmed = placed.status.filter(|_| placed.whole_fate() == Fate::Intact);
    let key = |fate: Fate| fate.status().or(unharmed).unwrap_or(Status::Deployed).key();
    let field = |(position, unit): (usize, &army::Unit)| {
        let options = Fate::ALL.map(|fate| (fate, Choice::new(key(fate), fate.name())));
        let likely = tracked(&placed, position).max(placed.fate(position));
        Input::one(options).suggest(key(likely)).field(placed.unit_id(position), &unit.name)
    };
    let fields = placed.separate_units().into_iter().enumerate().map(field);
    Fields::all(fields).map(move |fates| placed.fares(fates))
}

fn losses<'a>(seat: Seat) -> Input<'a, Vec<crate::Fact>> {
    let field = Input::number(0..=u16::MAX, 0).field("vp", "VP that your losses give away");
    field
        .map(move |vp| vec![Fact::Losses { seat, vp: Vp::whole(vp.into()) }.into()])
        .submit("That's how it ended")
}
