//! The questions that a person is asked on screen and not with miniatures.

use board::{Inches, Point};
use dice::Seat;
use effects::Ability;
use engine::{Ask, Choice, Input, Preview, Table};

use itertools::Itertools;

use super::{Fact, Formation, OnScreen, Placing, Screen};
use crate::{
    kr::{
        Act, Chance, Going, Gun, Mechanism, Menu, Pace, Path, Plan, Response, State, Stride,
        Trigger, Unit, UnitAct, UnitId, reach,
    },
    words,
};

impl<T: Table> OnScreen<'_, T> {
    /// Only shots that would be fired are offered, each with its odds. Each move shows its inches, and a charge whether it reaches.
    pub(super) fn ask_plan(&mut self, unit: &Unit, menu: &Menu) -> Result<Option<Plan>, T::Wait> {
        let (screen, (menu, reasons)) = (self.screen, self.screen.without_empty_shots(unit, menu));
        let inches = |pace, speed| screen.skirmish.usual_stride(unit, pace, speed).farthest();
        let charges = menu.plans.iter().any(|it| it.0 == Plan::Go(Pace::Charge)).then(|| {
            screen
                .skirmish
                .chargeable(unit, self)
                .map(|target| screen.charge_outlook(unit, target))
                .join(" ")
        });
        let detail = |plan| match plan {
            Plan::Shoot(_) if unit.is_under(Mechanism::Suppress) => None,
            Plan::Shoot(target) => Some(screen.outlook(unit, screen.skirmish.unit(target)?)),
            Plan::Go(Pace::Run) => {
                Some(format!("Up to {}\", and no shooting.", inches(Pace::Run, None)))
            }
            Plan::Go(Pace::Charge) => charges.clone(),
            Plan::Drive(speed) => Some(format!("Up to {}\".", inches(Pace::Walk, Some(speed)))),
            _ => None,
        };
        let ways = [
            (
                Formation::Spread,
                "walk-spread",
                "Walk, spread out",
                "With 3\" between all its models, it is harder to hit.",
            ),
            (
                Formation::Singly,
                "walk-singly",
                "Walk, and place single models",
                "The unit moves first.",
            ),
        ];
        let is_free =
            [State::Pinned, State::Shaken, State::Broken].into_iter().all(|state| !unit.is(state));
        let walks = is_free
            && screen.skirmish.headcount(unit) > 1
            && menu.plans.iter().any(|it| it.0 == Plan::Go(Pace::Walk));
        let ways = ways.into_iter().filter(|_| walks).map(|(formation, id, label, detail)| {
            (formation, Choice::new(id, label).detail(detail))
        });
        let (plan, formation) =
            self.tabletop().ask_plan(unit, &menu, detail, ways.collect(), reasons)?;
        let formation = formation.unwrap_or_default();
        let changes =
            matches!(plan, Some(Plan::Go(_))) && formation != screen.board.formation(unit.id);
        self.facts.extend(changes.then_some(Fact::Formed(unit.id, formation)));
        Ok(plan)
    }

    pub(super) fn ask_charge_target(
        &mut self,
        seat: Seat,
        units: &[&Unit],
    ) -> Result<UnitId, T::Wait> {
        let screen = self.screen;
        let charger = self.act.and_then(|act| {
            if let Act::Unit(id, _) = act { screen.skirmish.unit(*id) } else { None }
        });
        let option = |unit: &&Unit| {
            let choice = Choice::new(unit.id.0, unit.name()).unit(unit.id.0);
            (
                unit.id,
                Choice {
                    detail: charger.map(|charger| screen.charge_outlook(charger, unit)),
                    ..choice
                },
            )
        };
        let mut ask = Ask::seat(seat, "charge-target", "Charge which unit?");
        ask.unit = charger.map(|it| it.id.0);
        self.table.ask(ask.with(Input::one(units.iter().map(option))))
    }

    pub(super) fn ask_spot(
        &mut self,
        seat: Seat,
        unit: &Unit,
        placing: Placing,
    ) -> Result<Point, T::Wait> {
        let (screen, name) = (self.screen, unit.name());
        let (table, middle) =
            (screen.skirmish.battle.terms.table, screen.ground.stand(unit.id).middle());
        let (key, text, help, rule): (_, _, String, _) = match placing {
            Placing::Deploy(_) => ("deploy-unit", format!("Deploy {name}"), "Its models form up round the spot.".into(), "KR-60"),
            Placing::Infiltrate => ("infiltrate", format!("Set {name} up again"), "Its models take the nearest spots that are far enough from every enemy, seen or unseen.".into(), "KR-11"),
            Placing::WalkOn(_) => ("walk-on", format!("Bring {name} on"), "It may then move, but not charge.".into(), "KR-11"),
            Placing::DeepStrike => ("deep-strike-point", format!("Name the point for {name}"), "It scatters from there.".into(), "KR-9"),
            Placing::Misplace => ("misplace", format!("A mishap: you pick the spot for {name}"), "Anywhere on the table.".into(), "KR-10"),
            Placing::GetOut(_) => ("get-out", format!("Where does {name} get out?"), "Its models stand on that side of the hull.".into(), "2E-9"),
            Placing::Move(stride) => {
                let help = format!("Up to {}\" over open ground. Bad ground slows the whole move.", stride.inches(Path::default()));
                ("move", format!("Move {name}"), help, "KR-4")
            }
        };
        let area = self.shunned.iter().fold(screen.area(unit, placing), |area, firer| {
            let at = screen.ground.stand(*firer).middle();
            area.away_from(
                screen.skirmish.name(*firer),
                at,
                middle.distance(at) - Inches::from_hundredths(1),
            )
        });
        let input = match placing {
            Placing::Move(stride) => Input::spot(area, middle).reaching(screen.reach(unit, stride)),
            Placing::Deploy(zone) | Placing::WalkOn(zone) => {
                Input::spot(area, screen.vacancy(unit, zone))
            }
            Placing::Infiltrate => Input::spot(area, middle),
            Placing::GetOut(hull) => Input::spot(area, screen.lee(unit, hull)),
            Placing::DeepStrike | Placing::Misplace => Input::spot(area, table.centre()),
        };
        let question = Ask::seat(seat, key, text)
            .help(help)
            .rule(rule)
            .unit(screen.skirmish.outside(unit).id.0)
            .with(input);
        self.table.ask(match placing {
            Placing::Move(stride) => {
                question.previewed(move |goal| screen.preview(unit, stride, goal))
            }
            _ => question,
        })
    }

    pub(super) fn wants_to_infiltrate(&mut self, unit: &Unit) -> Result<bool, T::Wait> {
        let terrain = unit.sheet.ambush_in.as_deref().unwrap_or("cover");
        let ambush =
            self.screen.has_a_lair(unit).then(|| format!("In {terrain} it may lie in ambush."));
        let ask =
            Ask::seat(unit.owner(), "infiltrates", format!("Does {} infiltrate?", unit.name()))
                .help("If so, it can't charge in its first turn.")
                .help_all(ambush)
                .rule("KR-11")
                .unit(unit.id.0);
        self.table.ask(ask.with(Input::either("Set it up again", "Leave it").suggest("no")))
    }

    /// Only under Split Fire, or if some model has a choice of guns that reach.
    pub(super) fn ask_weapons(&mut self, unit: &Unit, guns: &[Gun]) -> Result<Vec<Gun>, T::Wait> {
        let (screen, target) = (self.screen, self.other());
        let has_choice = |member: &Unit| {
            let is_an_option = |position: &&usize| {
                let arm = &member.sheet.weapons[**position];
                guns.contains(&Gun(member.id, **position))
                    && !arm.is(Ability::Pistol)
                    && (!member.is_vehicle() || arm.instead_of.is_some())
                    && target.is_some_and(|target| {
                        screen.is_within(unit, Inches::whole(reach(arm).into()), target)
                    })
            };
            let needed = if member.is_vehicle() { 1 } else { 2 };
            member.living().any(|model| {
                member.sheet.models[model].weapons.iter().filter(is_an_option).count() >= needed
            })
        };
        if !unit.is_under(Mechanism::SplitFire) && !screen.skirmish.company(unit).any(has_choice) {
            return Ok(Vec::new());
        }
        let question = self.tabletop().weapons(unit, guns);
        self.table.ask(question)
    }

    pub(super) fn ask_response(
        &mut self,
        seat: Seat,
        responses: &[Response],
    ) -> Result<Option<Response>, T::Wait> {
        let (skirmish, mover) = (self.screen.skirmish, self.screen.board.mover.as_ref());
        let (by, does) = match self.act {
            Some(Act::Unit(by, UnitAct::Fire(volley))) => {
                (Some(*by), format!("fires at {}", skirmish.name(volley.target)))
            }
            Some(&Act::Unit(by, UnitAct::ChargeHome(target))) => {
                (Some(by), format!("charges {}", skirmish.name(target)))
            }
            _ => (mover.map(|(mover, _)| *mover), "has moved".into()),
        };
        let (screen, mover) = (self.screen, by.and_then(|by| skirmish.unit(by)));
        let is_empty = |it: &Response| {
            let shot = skirmish.unit(it.unit).zip(mover).filter(|_| it.reaction.is_none());
            shot.is_some_and(|(watcher, mover)| {
                screen.why_no_shot(watcher, mover, Trigger::Overwatch).is_some()
            })
        };
        let responses: Vec<_> = responses.iter().copied().filter(|it| !is_empty(it)).collect();
        if responses.is_empty() {
            return Ok(None);
        }
        let tabletop = self.tabletop();
        let options: Vec<_> = responses
            .iter()
            .map(|&response| (Some(response), tabletop.response(response)))
            .collect();
        let input =
            Input::one([(None, Choice::new("none", "No Reaction"))].into_iter().chain(options));
        let text = format!("{} {does}", by.map_or("The enemy", |by| skirmish.name(by)));
        let mut ask = Ask::seat(seat, "react", text).rule("KR-24");
        ask.unit = by.map(|by| by.0);
        self.table.ask(ask.with(input))
    }

    pub(super) fn ask_chance(&mut self, unit: &Unit, chance: Chance) -> Result<bool, T::Wait> {
        let ask = self.tabletop().chance(unit, chance);
        let (text, otherwise) = match chance {
            Chance::BreakOff => (format!("{} is in hand-to-hand", unit.name()), "Fight on"),
            Chance::Relay(..) => (format!("{} tests for its Order", unit.name()), "It tests alone"),
            Chance::Repeat(..) => {
                (format!("{} fails to get its Order", unit.name()), "Let it fail")
            }
        };
        let input = Input::one([
            (false, Choice::new("no", otherwise)),
            (true, Choice::new("yes", &ask.text)),
        ]);
        self.table
            .ask(Ask::seat(unit.owner(), ask.key, text).rule(ask.rule).unit(unit.id.0).with(input))
    }
}

impl Screen<'_> {
    /// A menu without the shots that would come to nothing, and sentences that say why.
    pub(super) fn without_empty_shots(self, unit: &Unit, menu: &Menu) -> (Menu, Vec<String>) {
        let (mut menu, mut reasons) = (menu.clone(), Vec::new());
        menu.plans.retain(|(plan, _)| {
            let (Plan::Shoot(target), false) = (plan, unit.is_under(Mechanism::Suppress)) else {
                return true;
            };
            let why = self
                .skirmish
                .unit(*target)
                .and_then(|target| self.why_no_shot(unit, target, Trigger::Turn));
            reasons.extend(why.map(|why| ("shot", self.skirmish.name(*target), why)));
            why.is_none()
        });
        (menu, words::ruled_out(&reasons))
    }

    fn preview(self, unit: &Unit, stride: Stride, goal: Point) -> Preview {
        let (advance, from) =
            (self.advance(unit, stride, goal), self.ground.stand(unit.id).middle());
        let Some(party) = &advance.party else {
            let why = if from.is_within(field::NEAR_ENOUGH, goal) {
                ""
            } else {
                ": it can't go that way"
            };
            return Preview {
                models: Vec::new(),
                text: format!("{} stays where it is{why}.", unit.name()),
            };
        };
        let why = match advance.path.going {
            _ if !advance.arrives() => ", held up by models or impassable terrain".to_owned(),
            Going::Open => String::new(),
            going => format!(", over {going:?} ground"),
        };
        let text =
            format!("{} moves {:.1}\"{why}.", unit.name(), party.middle().distance(from).as_f64());
        Preview { models: party.bases().map(|base| base.centre).collect(), text }
    }
}
