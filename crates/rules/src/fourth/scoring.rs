//! 4E-4 and 4E-6: victory points for the mission, and the result.

use army::{Category, Role, Unit};
use dice::Seat;
use engine::{Ask, Choice, Fields, Input, Refusal, Table};

use super::{Fourth, Step};
use crate::{
    Outcome, Played,
    battle::{
        Battle, Fate, Placed,
        score::{Award, Reason, Vp},
    },
    house::fourth::Mission,
};

const WHO_SCORES: &str = "A squad scores at half strength or more, even inside a transport, and a \
     vehicle while it is mobile. Characters, dedicated transports and units falling back never do.";

/// How many things a player holds, if they are things that both compete for, and the VP for them.
type Holding = (u8, Vp);

impl Fourth {
    pub(super) fn reckon<T: Table>(
        &self,
        battle: &Battle,
        parts: &crate::Parts,
        table: &mut T,
    ) -> Played<T> {
        let [first, second] = Seat::BOTH.map(|seat| self.ask_costs(battle, seat, table));
        let stated: Vec<_> = first?.into_iter().chain(second?).collect();
        if !stated.is_empty() {
            return Ok(Outcome::nothing().and_all(stated).then(Step::Reckon));
        }

        let mission = self.mission.unwrap_or(Mission::Cleanse);

        let earned = Seat::BOTH.into_iter().zip(match battle.terms.screen {
            true => self.measure(battle, parts, mission),
            false => self.count(battle, mission, table)?,
        });
        // One sum for both keeps a hidden unit's cost from being read off its loss.
        let awards = earned.map(|(seat, vp)| match self.hidden_losses(battle, seat) {
            Vp::ZERO => Award::new(seat, vp, Reason::Mission(mission), "4E-4"),
            more => Award::new(seat, vp + more, Reason::MissionAndHiddenLosses(mission), "4E-4"),
        });
        let awards = awards.filter(|award| award.vp > Vp::ZERO);
        let awards = self.standing(battle).into_iter().chain(awards).collect();
        Ok(Outcome::of(battle.verdict(awards, self.margin(battle), "4E-6")))
    }

    /// A lead under this is a draw.
    pub(super) fn margin(&self, battle: &Battle) -> Vp {
        let draw = battle.terms.house.fourth.draw_percent.of(battle.terms.points);
        if self.is_advanced() { draw } else { Vp::ZERO }
    }

    /// What the mission earns each player. One whose scoring units may be hidden picks them in
    /// private, and only their total cost is public (MR-19).
    fn count<T: Table>(
        &self,
        battle: &Battle,
        mission: Mission,
        table: &mut T,
    ) -> Result<[Vp; 2], T::Wait> {
        let by_cost = self.is_advanced() && mission.scores_own_units();
        let hides = |seat| {
            by_cost && battle.forces.fielded(seat).any(|it| it.is_hidden() && it.is_on_table())
        };
        let title = format!("Count the {}", mission.text());
        let [first, second] = Seat::BOTH.map(|seat| {
            if !hides(seat) {
                return Ok(Vp::ZERO);
            }
            let ask = Ask::seat(seat, "scorers", format!("Pick your {}", mission.text()))
                .help_all([WHO_SCORES, "Your opponent is told only their total cost."])
                .rule("4E-6")
                .private("Counting scoring units");
            table.ask(ask.with(self.scorers(battle, seat, mission, "That's all of them")))
        });

        let prizes = match mission {
            Mission::Cleanse => Some(4),
            Mission::SecureAndControl => Some(self.loot),
            Mission::SeekAndDestroy | Mission::Recon | Mission::TakeAndHold => None,
        };
        let fields = Seat::BOTH.map(|seat| -> Fields<'_, Holding> {
            let (key, name) = (seat.0.to_string(), battle.name(seat));
            match (by_cost, &battle.army(seat).roster) {
                _ if hides(seat) => Fields::known((0, Vp::ZERO)),
                (true, Some(_)) => {
                    self.scorers(battle, seat, mission, "").field(key, name).map(|vp| (0, vp))
                }
                (true, None) => Input::number(0..=u16::MAX, 0)
                    .field(key, format!("{name}: their cost"))
                    .map(|cost| (0, Vp::whole(cost.into()))),
                (false, _) => Input::number(0..=prizes.unwrap_or(99), 0).field(key, name).map(
                    move |count: u8| match prizes.filter(|_| self.is_advanced()) {
                        Some(prizes) => {
                            (count, battle.terms.points.share(count.into(), prizes.into()))
                        }
                        None => (count, Vp::whole(count.into())),
                    },
                ),
            }
        });
        let form = Fields::all(fields).and_then(move |scores| {
            let (held, most): (u8, _) =
                (scores.iter().map(|it| it.0).sum(), prizes.unwrap_or(u8::MAX));
            Refusal::unless(
                held <= most,
                format!("That makes {held}, and there are only {most}."),
            )?;
            Ok([scores[0].1, scores[1].1])
        });
        let ask = Ask::anyone("reckon", title).rule("4E-6").help(WHO_SCORES);
        let open = form.fill_in(table, ask, "Finish the game")?;
        Ok([open[0] + first?, open[1] + second?])
    }

    /// A player's units that can score, each by its own name, to be picked for their cost.
    fn scorers<'a>(
        &self,
        battle: &'a Battle,
        seat: Seat,
        mission: Mission,
        submit: &str,
    ) -> Input<'a, Vp> {
        let (mut options, mut likely) = (Vec::new(), Vec::new());
        for placed in battle.forces.fielded(seat).filter(Placed::is_on_table) {
            let units: Vec<_> = match &placed.separate_units()[..] {
                [] => vec![(&placed.card.name, placed.card.units.first(), placed.card.points)],
                units => {
                    let costs = units.iter().zip(self.costs(&placed));
                    costs.map(|(unit, cost)| (&unit.name, Some(*unit), cost)).collect()
                }
            };
            for (position, (name, unit, cost)) in units.into_iter().enumerate() {
                if placed.fate(position) != Fate::Intact || unit.is_some_and(never_scores) {
                    continue;
                }
                let (id, cost) = (placed.unit_id(position), cost.unwrap_or_default());
                let is_hero = placed.card.category == Category::Hq
                    && unit.is_none_or(|unit| unit.model_count() <= 1 && !unit.is_vehicle());
                if mission == Mission::SeekAndDestroy && !is_hero {
                    likely.push(id.clone());
                }
                options.push((cost, Choice::new(id, name).detail(format!("{cost} points"))));
            }
        }
        Input::many(options, submit).suggest(likely).map(|costs| costs.into_iter().sum())
    }
}

/// A dedicated transport, or an independent character with no retinue.
fn never_scores(unit: &Unit) -> bool {
    unit.role != Role::Unit || (unit.model_count() <= 1 && unit.has_rule("Independent Character"))
}
