//! 4E-6: victory points for casualties and for the mission.

use army::Category;
use dice::Seat;
use engine::{Ask, Choice, Fields, Input, Refusal, Table};

use super::{Fact, Fourth, Mission};
use crate::{
    Outcome, Played,
    battle::{
        Battle, Placed, Status,
        deploy::IN_BATTLE,
        score::{Award, Vp},
    },
};

impl Fourth {
    /// What each player has scored for enemy casualties so far.
    pub fn standing(&self, battle: &Battle) -> Vec<Award> {
        let seats = Seat::BOTH.into_iter().filter(|_| self.is_advanced());
        let cards = seats.flat_map(|seat| battle.forces.fielded(seat)).filter_map(|placed| {
            let cost = placed.card.points?;
            let (vp, fate) = match placed.status? {
                Status::Destroyed => (cost, "destroyed"),
                Status::Weakened => {
                    (battle.terms.house.fourth.weakened_percent.of(cost), "weakened")
                }
                _ => return None,
            };
            Some(Award::new(
                placed.place.0.opponent(),
                vp,
                format!("{} {fate}", placed.card.name),
                "4E-6",
            ))
        });
        let stated = self.losses.iter().filter(|(_, vp)| *vp > Vp::ZERO);
        cards
            .chain(stated.map(|(seat, vp)| Award::new(seat.opponent(), *vp, "Casualties", "4E-6")))
            .collect()
    }

    /// Each player says how their army ended the battle.
    pub(super) fn casualties<T: Table>(&self, battle: &Battle, table: &mut T) -> Played<T> {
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
            table.ask(ask.with(if listed { fates(battle, seat) } else { losses(seat) }))
        });
        Ok(Outcome::nothing().and_all(first?).and_all(second?))
    }

    pub(super) fn reckon<T: Table>(&self, battle: &Battle, table: &mut T) -> Played<T> {
        let mission = self.mission.unwrap_or(Mission::Cleanse);
        let prizes = match mission {
            Mission::Cleanse => Some(4),
            Mission::SecureAndControl => Some(self.loot),
            _ => None,
        };
        let fields = Seat::BOTH.map(|seat| match prizes {
            None if self.is_advanced() => cost_of_scorers(battle, seat, mission).map(|vp| (0, vp)),
            _ => Input::number(0..=prizes.unwrap_or(99), 0)
                .field(seat.0.to_string(), battle.name(seat))
                .map(move |count: u8| match prizes.filter(|_| self.is_advanced()) {
                    Some(prizes) => (count, battle.terms.points.share(count.into(), prizes.into())),
                    None => (count, Vp::whole(count.into())),
                }),
        });
        let form = Fields::all(fields).submit("Finish the game").and_then(move |scores| {
            let held: u8 = scores.iter().map(|(count, _)| count).sum();
            let most = prizes.unwrap_or(u8::MAX);
            Refusal::unless(
                held <= most,
                format!("That makes {held}, and there are only {most}."),
            )?;
            Ok(scores)
        });
        let ask =
            Ask::anyone("reckon", format!("Count the {}", mission.counted())).rule("4E-6").help(
                "A squad scores at half strength or more, and a vehicle while it is mobile. \
             Characters, dedicated transports and units falling back never do.",
            );
        let reason = format!("{}: {}", mission.name(), mission.counted());
        let scores = Seat::BOTH.into_iter().zip(table.ask(ask.with(form))?);
        let earned = scores.filter(|(_, (_, vp))| *vp > Vp::ZERO);
        let awards = earned.map(|(seat, (_, vp))| Award::new(seat, vp, &reason, "4E-4"));
        let draw = battle.terms.house.fourth.draw_percent.of(battle.terms.points);
        let margin = if self.is_advanced() { draw } else { Vp::ZERO };
        Ok(Outcome::of(battle.verdict(
            self.standing(battle).into_iter().chain(awards).collect(),
            margin,
            "4E-6",
        )))
    }
}

fn fates(battle: &Battle, seat: Seat) -> Input<'_, Vec<crate::Fact>> {
    let fields = battle.forces.fielded(seat).map(|placed| {
        placed.statuses(&IN_BATTLE).field(placed.place.to_string(), &placed.card.name).map(
            move |status| {
                let changed = Some(status) != placed.status;
                placed
                    .becomes(status)
                    .filter(|_| changed)
                    .map(crate::Fact::from)
                    .collect::<Vec<_>>()
            },
        )
    });
    Fields::all(fields).map(|facts| facts.concat()).submit("That's how it ended")
}

fn losses<'a>(seat: Seat) -> Input<'a, Vec<crate::Fact>> {
    let field = Input::number(0..=u16::MAX, 0).field("vp", "VP that your losses give away");
    field
        .map(move |vp| vec![Fact::Losses { seat, vp: Vp::whole(vp.into()) }.into()])
        .submit("That's how it ended")
}

/// What a player's units that count for the mission cost: picked from the list, or else stated.
fn cost_of_scorers(battle: &Battle, seat: Seat, mission: Mission) -> Fields<'_, Vp> {
    let (key, name) = (seat.0.to_string(), battle.name(seat));
    if battle.army(seat).roster.is_none() {
        let cost = Input::number(0..=u16::MAX, 0).map(|cost| Vp::whole(cost.into()));
        return cost.field(key, format!("{name}: their cost"));
    }
    let unbroken =
        |placed: &Placed<'_>| matches!(placed.status, Some(Status::Deployed | Status::Embarked));
    let cards = battle.forces.fielded(seat).filter(unbroken);
    let likely = cards
        .clone()
        .filter(|p| mission == Mission::SeekAndDestroy && p.card.category != Category::Hq);
    let options =
        cards.map(|p| (p.card.points.unwrap_or_default(), Choice::new(p.place, p.public_name())));
    Input::many(options, "")
        .suggest(likely.map(|placed| placed.place.to_string()).collect::<Vec<_>>())
        .map(|costs| costs.into_iter().sum())
        .field(key, name)
}
