//! The questions that a person is asked on screen, and not with miniatures.

use board::{Inches, Point, Segment};
use dice::Seat;
use engine::{Ask, Choice, Input, Preview, Table};

use super::{
    Placing, Plan, Seats, Way,
    measure::inches,
    stride::{Dash, InTerrain},
};
use crate::{
    combat::{TurnPhase, Umpire, UnitId},
    words,
};

impl Umpire<'_> {
    /// A question about a unit. While its owner has anything hidden, the others are told only the phase.
    fn about_unit(self, unit: UnitId, key: &str, text: String) -> Ask {
        let seat = self.owner(unit);
        let cover = if self.battle.turns.round == 0 {
            "Deploying".into()
        } else {
            format!("The {} phase", self.phase())
        };
        let ask = Ask::seat(seat, key, text)
            .private_if(self.battle.forces.has_secrets(seat) || !self.is_public(unit), cover);
        if self.is_down(self.outside(unit)) {
            ask.unit(self.number(self.outside(unit)))
        } else {
            ask
        }
    }

    fn option(self, unit: UnitId, plan: Plan) -> Choice {
        let name = |other: UnitId| &self.state.unit(other).name;
        let at = |verb: &str, label: String, other| {
            Choice::new(format!("{verb}-{}", self.number(other)), label)
        };
        match plan {
            Plan::Stay => Choice::new("stay", "Do nothing"),
            Plan::Move => {
                Choice::new("move", "Move").detail(format!("Up to {}\".", self.allowance(unit)))
            }
            Plan::GetOut => Choice::new("get-out", "Get out"),
            Plan::Board(other) => {
                at("board", format!("Board {}", name(other)), other).unit(self.number(other))
            }
            Plan::Join(other) => {
                at("join", format!("Join {}", name(other)), other).unit(self.number(other))
            }
            Plan::Part(other) => at("part", format!("{} leaves", name(other)), other),
            Plan::Arrive(Way::OwnEdge) => Choice::new("walk-on", "From your own edge"),
            Plan::Arrive(Way::Flank) => Choice::new("outflank", "Outflank"),
            Plan::Arrive(Way::DeepStrike) => Choice::new("deep-strike", "Deep Strike"),
            Plan::Shoot(other) => at("shoot", format!("Shoot {}", name(other)), other)
                .unit(self.number(other))
                .detail(self.outlook(unit, other, false)),
            Plan::ShootToCharge(other) => {
                at("soften", format!("Shoot {}, and keep the charge", name(other)), other)
                    .detail(self.outlook(unit, other, true))
            }
            Plan::Charge(other) => at("charge", format!("Charge {}", name(other)), other)
                .unit(self.number(other))
                .detail(self.charge_outlook(unit, other)),
            Plan::Dash => match self.stride(unit).dash {
                Dash::Boost(most) => Choice::new("run", "Go flat out")
                    .detail(format!("Up to {most}\", in place of shooting.")),
                Dash::Run | Dash::None => {
                    Choice::new("run", "Run").detail("D6\", in place of shooting.")
                }
            },
            Plan::Use => {
                Choice::new("use", "Use smoke").detail("Once in a battle, in place of shooting.")
            }
            Plan::Repair => Choice::new("repair", "Try a repair").detail("In place of shooting."),
            Plan::Thrust => Choice::new("thrust", "Thrust"),
        }
    }

    /// `14", 5+ cover, 7 weapons firing. About 1.8 fall.`
    fn outlook(self, firer: UnitId, target: UnitId, then_charges: bool) -> String {
        let Ok(aimed) = self.aim_at(firer, target, then_charges) else { return String::new() };
        let cover =
            aimed.orders.sight.cover.map_or("in the open".into(), |save| format!("{save}+ cover"));
        let guns = words::count(aimed.firings.iter().map(|it| it.count).sum::<u16>(), "weapon");
        let harm = match self.state.models(target) {
            _ if aimed.orders.sight.snap => "Only snap shots.".into(),
            1 => format!(
                "About {:.0}% of the way to destroying it.",
                (aimed.harm * 100.0).min(100.0)
            ),
            models => format!("About {:.1} fall.", aimed.harm.min(models as f32)),
        };
        format!(
            "{}, {cover}, {guns} firing. {harm}",
            self.gap(firer, target).max(Inches::ZERO).on_tape()
        )
    }

    fn charge_outlook(self, unit: UnitId, target: UnitId) -> String {
        let needs = (1..=self.stride(unit).charge)
            .find(|it| self.is_within(unit, *it, target) && self.reaches(unit, target, *it).1);
        let terrain = if self.charges_through_terrain(unit, target) {
            ", through difficult terrain"
        } else {
            ""
        };
        format!("It needs {}\"{terrain}.", needs.unwrap_or(self.stride(unit).charge))
    }

    /// The plans that would come to something, and sentences that say why the rest would not.
    fn sift(self, unit: UnitId, plans: &[Plan]) -> (Vec<Plan>, Vec<String>) {
        let (mut kept, mut reasons) = (Vec::new(), Vec::new());
        let guns = |target, then_charges| {
            self.aim_at(unit, target, then_charges).ok().map(|it| it.firings)
        };
        for &plan in plans {
            match (plan, self.why_not(unit, plan)) {
                (Plan::Shoot(target), Some(why)) => {
                    reasons.push(("shot", self.state.unit(target).name.as_str(), why));
                }
                (Plan::Charge(target), Some(why)) => {
                    reasons.push(("charge", self.state.unit(target).name.as_str(), why));
                }
                (Plan::ShootToCharge(target), None)
                    if guns(target, true) == guns(target, false) => {}
                (_, None) => kept.push(plan),
                (_, Some(_)) => {}
            }
        }
        (kept, words::ruled_out(&reasons))
    }

    fn preview(self, id: UnitId, goal: Point, most: u8) -> Preview {
        let (name, from, stride) = (&self.state.unit(id).name, self.middle(id), self.stride(id));
        let Some(party) = self.marched(id, goal, most) else {
            return Preview { models: Vec::new(), text: format!("{name} stays where it is.") };
        };
        let is_slowed = stride.in_terrain == InTerrain::Slowed
            && self.phase() == TurnPhase::Movement
            && self.is_hard_going(Segment::new(from, goal), false);
        let risk = match () {
            () if is_slowed => ", or less if it rolls badly for difficult terrain",
            () if self.endangered(id, &party) > 0 => ", through dangerous terrain",
            () => "",
        };
        Preview {
            models: party.bases().map(|it| it.centre).collect(),
            text: format!("{name} moves {:.1}\"{risk}.", party.middle().distance(from).as_f64()),
        }
    }
}

impl<T: Table> Seats<'_, T> {
    pub(super) fn ask_unit(
        &mut self,
        seat: Seat,
        phase: TurnPhase,
        ready: &[UnitId],
    ) -> Result<Option<UnitId>, T::Wait> {
        let umpire = self.umpire;
        let option = |&unit: &UnitId| {
            let choice = Choice::new(umpire.number(unit), &umpire.state.unit(unit).name);
            let choice = match umpire.state.units.transport_of(unit) {
                Some(transport) => {
                    choice.detail(format!("In {}", umpire.state.unit(transport).name))
                }
                None => choice.unit(umpire.number(unit)),
            };
            (Some(unit), choice)
        };
        let able = ready
            .iter()
            .filter(|it| umpire.sift(**it, &umpire.plans(**it, phase)).0 != [Plan::Stay]);
        let options: Vec<_> = able.map(option).collect();
        if options.is_empty() {
            return Ok(None);
        }
        let input = Input::one(
            options
                .into_iter()
                .chain([(None, Choice::new("end", format!("End the {phase} phase")))]),
        );
        let text = format!("The {phase} phase");
        let ask = Ask::seat(seat, phase.key(), &text)
            .private_if(umpire.battle.forces.has_secrets(seat), text);
        self.ask(ask.with(input.suggest("end")))
    }

    /// There is none if the player goes back. A unit that can only move is not asked whether it does.
    pub(super) fn ask_plan(
        &mut self,
        unit: UnitId,
        plans: &[Plan],
    ) -> Result<Option<Plan>, T::Wait> {
        let (umpire, (plans, reasons)) = (self.umpire, self.umpire.sift(unit, plans));
        if plans == [Plan::Move, Plan::Stay] {
            return Ok(Some(Plan::Move));
        }
        let back = plans.contains(&Plan::Stay).then(|| (None, Choice::new("back", "Back")));
        let options = plans.iter().map(|it| (Some(*it), umpire.option(unit, *it))).chain(back);
        let ask = umpire.about_unit(unit, "plan", umpire.state.unit(unit).name.clone());
        self.ask(ask.help_all(reasons).with(Input::one(options)))
    }

    pub(super) fn ask_spot(
        &mut self,
        seat: Seat,
        unit: UnitId,
        placing: Placing,
    ) -> Result<Point, T::Wait> {
        let (umpire, name) = (self.umpire, &self.umpire.state.unit(unit).name);
        let (table, here) = (umpire.battle.terms.table, umpire.middle(unit));
        let (key, text, help) = match placing {
            Placing::Deploy(_) => {
                ("deploy-unit", format!("Deploy {name}"), "Its models form up round the spot.")
            }
            Placing::Infiltrate => (
                "infiltrate",
                format!("Set {name} up again"),
                "Its models take the nearest spots that are far enough from every enemy.",
            ),
            Placing::Scout(_) => (
                "scout",
                format!("A Scout move for {name}"),
                "Leave it where it stands to make none.",
            ),
            Placing::Redeploy(_) => {
                ("redeploy-unit", format!("Redeploy {name}"), "It stays in your zone.")
            }
            Placing::WalkOn(_) => ("walk-on", format!("Bring {name} on"), "That is its move."),
            Placing::DeepStrike => (
                "deep-strike-point",
                format!("Name the point for {name}"),
                "It scatters from there.",
            ),
            Placing::Misplace => (
                "misplace",
                format!("A mishap: you pick the spot for {name}"),
                "Anywhere on the table.",
            ),
            Placing::Move(_) => {
                ("move", format!("Move {name}"), "Leave it where it stands to stay.")
            }
            Placing::GetOut(_) => (
                "get-out",
                format!("Where does {name} get out?"),
                "Its models take the nearest spots.",
            ),
        };
        let suggested = match placing {
            Placing::Deploy(zone) | Placing::WalkOn(zone) => {
                let down = umpire.army(seat).filter(|it| umpire.is_down(*it)).count();
                zone.vacancy(table, down)
            }
            Placing::DeepStrike | Placing::Misplace => table.centre(),
            Placing::GetOut(_) => here.towards(
                umpire.stand(umpire.outside(unit)).facing,
                umpire.stand(umpire.outside(unit)).radius + inches(2),
            ),
            Placing::Infiltrate | Placing::Scout(_) | Placing::Redeploy(_) | Placing::Move(_) => {
                here
            }
        };
        let input = Input::spot(umpire.area(unit, placing), suggested);
        let mut ask = umpire.about_unit(unit, key, text).help(help);
        ask.seat = Some(seat);
        let Placing::Move(most) = placing else { return self.ask(ask.with(input)) };
        let reach = umpire.field().rays(here).step_by(3).map(|ray| {
            table
                .bounds()
                .nearest(here.step_towards(ray.to, inches(most) - Inches::from_hundredths(2)))
        });
        self.ask(
            ask.with(input.reaching(reach.collect()))
                .previewed(move |goal| umpire.preview(unit, goal, most)),
        )
    }
}
