//! The players' decisions, as questions.

use army::second::Special;
use dice::{Distribution, Seat};
use engine::{Ask, Choice, Fields, Input, Refusal, Table};

use super::Tabletop;
use crate::{
    kr::{
        Cast, Chance, Commanders, Contest, Decision, Drill, Gun, Menu, Pace, Phase, Pick, Plan,
        Response, State, Test, Unit, UnitId, Who, cast,
    },
    words,
};

fn percent(chance: f64) -> String {
    format!("{:.0}%", chance * 100.0)
}

fn odds(test: Test) -> String {
    match test {
        Test::Automatic => "No test".into(),
        Test::Leadership(value) => format!("Ld {value}, {}", percent(test.chance())),
        Test::Characteristic(value) => format!("Initiative {value}, {}", percent(test.chance())),
    }
}

/// An option's id for one of a unit's models or weapons. A joined character's has his own id too.
fn part_id(unit: &Unit, position: usize) -> String {
    match unit.joined {
        Some(_) => format!("{}-{position}", unit.id.0),
        None => position.to_string(),
    }
}

fn drill_choice(id: String, drill: Drill, test: Test) -> Choice {
    Choice::new(id, drill.name()).detail(format!("{}. {}", odds(test), drill.effect()))
}

impl<T: Table> Tabletop<'_, T> {
    fn plan_choice(&self, unit: &Unit, plan: Plan, test: Option<Test>) -> Choice {
        match plan {
            Plan::Go(Pace::Walk) if unit.is(State::Pinned) => {
                Choice::new("walk", "Break for cover").detail("It is Pinned, and can't advance.")
            }
            Plan::Go(Pace::Walk) if unit.is(State::Shaken) => {
                Choice::new("walk", "Walk").detail("It is shaken, and can't go nearer the enemy.")
            }
            Plan::Go(Pace::Walk) => Choice::new("walk", "Walk"),
            Plan::Go(Pace::Run) => {
                Choice::new("run", "Run").detail("Twice as far, and no shooting.")
            }
            Plan::Go(Pace::Charge) => Choice::new("charge", "Charge"),
            Plan::Drive(speed) => {
                let name = ["slow", "combat", "fast"][speed];
                Choice::new(name, format!("Drive at {name} speed"))
            }
            Plan::Order(drill) => drill_choice(drill.key(), drill, test.unwrap_or(Test::Automatic))
                .group("Or try an Order"),
            Plan::Shoot(target) => {
                let verb = if unit.order == Some(Drill::SuppressingFire) {
                    "Suppress"
                } else {
                    "Shoot at"
                };
                Choice::new(format!("shoot-{}", target.0), format!("{verb} {}", self.name(target)))
            }
            Plan::Join(host) => {
                let choice =
                    Choice::new(format!("join-{}", host.0), format!("Join {}", self.name(host)));
                choice.group("A unit within 2\"")
            }
            Plan::Detach(character) => Choice::new(
                format!("detach-{}", character.0),
                format!("{} leaves it", self.name(character)),
            ),
            Plan::Cast { model, power: position } => {
                let leadership = unit.casting_leadership(model);
                let chance = Distribution::of(|dice| cast(dice, unit.owner(), leadership))
                    .chance(|cast| *cast >= Cast::Passed);
                let power = unit.power(model, position);
                let reach = power
                    .and_then(|power| power.range)
                    .map(|range| format!(" Range {range}\"."))
                    .unwrap_or_default();
                let text = power.map_or(String::new(), |it| format!("{} {}", it.effect, it.text));
                Choice::new(
                    format!("cast-{model}-{position}"),
                    format!("Cast {}", power.map_or("", |power| &power.name)),
                )
                .detail(format!("Ld {leadership}, {}.{reach} {text}", percent(chance)))
            }
            Plan::Contest { model, contest: Contest::MindWar } => {
                Choice::new(format!("mind-war-{model}"), "Mind War")
                    .detail("In place of casting. The loser can't cast next turn.")
            }
            Plan::Contest { model, contest: Contest::DestroyPower } => {
                Choice::new(format!("destroy-power-{model}"), "Destroy Power")
                    .detail("In place of casting. The loser has a power locked.")
            }
        }
    }
}

impl<T: Table> Commanders for Tabletop<'_, T> {
    fn activate(
        &mut self,
        seat: Seat,
        phase: Phase,
        ready: &[&Unit],
    ) -> Result<Option<UnitId>, T::Wait> {
        let name = phase.name();
        let units = ready.iter().map(|unit| (Some(unit.id), self.option(unit).1.card(unit.place)));
        let options = units.chain([(None, Choice::new("end", format!("End the {name} phase")))]);
        let text = format!("{}'s {name} phase", self.skirmish.battle.name(seat));
        self.table.ask(
            Ask::seat(seat, words::slug(name), text)
                .rule("2E-1")
                .with(Input::one(options).suggest("end")),
        )
    }

    fn plan(&mut self, unit: &Unit, menu: &Menu) -> Result<Option<Plan>, T::Wait> {
        let plans =
            menu.plans.iter().map(|&(plan, test)| (Some(plan), self.plan_choice(unit, plan, test)));
        if self.skirmish.kr.phase.is_none() {
            let ask =
                Ask::seat(unit.owner(), "attach", format!("Who does {} start with?", unit.name()));
            let input =
                Input::one([(None, Choice::new("alone", "Nobody"))].into_iter().chain(plans));
            return self.table.ask(ask.rule("KR-21").with(input));
        }
        let input = Input::one(
            plans.chain([(None, Choice::new("back", "Back").group("Or do nothing yet"))]),
        );
        let barred = menu
            .barred
            .iter()
            .map(|(drill, why)| (drill.key(), format!("{}: {why}", drill.name())));
        let reasons = menu
            .barred
            .chunk_by(|a, b| a.1 == b.1)
            .filter(|_| unit.is_infantry() && !unit.is(State::TriedOrder));
        let reasons = reasons.map(|alike| {
            format!(
                "No {}: {}",
                words::list(alike.iter().map(|(drill, _)| drill.name())),
                alike[0].1
            )
        });
        let ask = Ask::seat(unit.owner(), "plan", unit.name())
            .help(self.skirmish.standing(unit).join(", "))
            .help_all(reasons);
        self.table.ask(
            ask.help_all(&unit.sheet.reminders)
                .rule("KR-20")
                .with(input.suggest("back").barring(barred)),
        )
    }

    fn pick(&mut self, seat: Seat, why: Pick, units: &[&Unit]) -> Result<UnitId, T::Wait> {
        let (key, text) = match why {
            Pick::ToCharge => ("charge-target", "Charge which unit?"),
            Pick::Mover => ("mover", "Which unit moved?"),
            Pick::Met => ("met", "Which unit does it meet?"),
            Pick::ForPower => ("power-target", "On which unit in range?"),
            Pick::ToContest => ("contest-target", "Against which psyker?"),
        };
        let input = Input::one(units.iter().map(|unit| self.option(unit)));
        self.table.ask(Ask::seat(seat, key, text).with(input))
    }

    fn pick_model(&mut self, seat: Seat, models: &[Who]) -> Result<Who, T::Wait> {
        let options = models.iter().filter_map(|&who @ Who(id, model)| {
            let unit = self.skirmish.kr.unit(id)?;
            let choice = Choice::new(part_id(unit, model), &unit.sheet.models[model].name);
            Some((who, choice.detail(Self::arms(unit, model))))
        });
        self.table.ask(
            Ask::seat(seat, "pick-model", "A 6: which model in range is hit?")
                .rule("KR-30")
                .with(Input::one(options)),
        )
    }

    fn hold_fire(&mut self, unit: &Unit, guns: &[Gun]) -> Result<Vec<Gun>, T::Wait> {
        let options = guns.iter().filter_map(|&gun @ Gun(id, arm)| {
            let firer = self.skirmish.kr.unit(id)?;
            let choice = Choice::new(part_id(firer, arm), &firer.sheet.weapons[arm].name);
            Some((gun, if id == unit.id { choice } else { choice.detail(firer.name()) }))
        });
        let all: Vec<_> = options.clone().map(|(_, choice)| choice.id).collect();
        let input = Input::many(options, "Fire these").suggest(all).and_then(|firing| {
            Refusal::unless(!firing.is_empty(), "Pick at least one weapon.")?;
            Ok(guns.iter().copied().filter(|gun| !firing.contains(gun)).collect())
        });
        let ask = Ask::seat(unit.owner(), "weapons", "Choose weapons")
            .help("Each model fires one, and a pistol only if it has nothing else.");
        match unit.order {
            Some(Drill::SplitFire) => self
                .table
                .ask(ask.help("The rest may take another target.").rule("KR-32").with(input)),
            _ => Ok(self.table.offer(ask.with(input)).unwrap_or_default()),
        }
    }

    fn decides(&mut self, unit: &Unit, decision: Decision<'_>) -> Result<bool, T::Wait> {
        let name = unit.name();
        let (key, text, yes, no, rule) = match decision {
            Decision::DeepStrike => (
                "arrive",
                format!("{name} arrives. Name a point to Deep Strike?"),
                "Deep Strike",
                "Walk on",
                "KR-9",
            ),
            Decision::Ambush => {
                let terrain = unit.sheet.ambush_in.as_deref().unwrap_or("cover");
                (
                    "ambush",
                    format!("Is {name} lying in ambush in {terrain}?"),
                    "Hidden, on Overwatch",
                    "No",
                    "KR-51",
                )
            }
            Decision::SnapAt(target) => (
                "snap",
                format!("Does {name} fire at {} now?", target.name()),
                "Fire at half BS",
                "Keep its shots",
                "KR-29",
            ),
            Decision::DefyTheWarp => (
                "defy",
                format!("{name} is being eaten"),
                "Take a Wound, roll again",
                "Let him go",
                "KR-55",
            ),
        };
        self.table.ask(Ask::seat(unit.owner(), key, text).rule(rule).with(Input::either(yes, no)))
    }

    fn react(&mut self, seat: Seat, responses: &[Response]) -> Option<Response> {
        responses.first()?;
        let options = responses.iter().map(|&response| {
            let choice = match response.reaction {
                Some((drill, test)) => {
                    drill_choice(format!("{}-{}", drill.key(), response.unit.0), drill, test)
                }
                None => {
                    Choice::new(format!("overwatch-{}", response.unit.0), "Fire from Overwatch")
                }
            };
            (response, choice.group(self.name(response.unit)))
        });
        let input = Input::one(options);
        self.table.offer(Ask::seat(seat, "react", "React").rule("KR-24").prominent().with(input))
    }

    fn takes(&mut self, unit: &Unit, chance: Chance) -> bool {
        let (key, label, rule) = match chance {
            Chance::Relay(who, test) => {
                ("relay", format!("{} relays it ({})", self.name(who.0), odds(test)), "KR-59")
            }
            Chance::Repeat(who, test) => {
                ("repeat", format!("{} repeats it ({})", self.name(who.0), odds(test)), "KR-59")
            }
            Chance::BreakOff if unit.has(Special::Monster) || unit.is_vehicle() => {
                ("break-off", "Walk away".into(), "2E-5")
            }
            Chance::BreakOff => ("break-off", "Break off".into(), "2E-5"),
        };
        self.table
            .offer(
                Ask::seat(unit.owner(), key, &label)
                    .rule(rule)
                    .prominent()
                    .with(Input::confirm(label)),
            )
            .is_some()
    }

    fn casualties(&mut self, seat: Seat, units: &[&Unit]) -> Option<Vec<usize>> {
        let fields = units.iter().map(|unit| {
            let lost = Input::number(0..=self.skirmish.headcount(unit) as u16, 0).map(usize::from);
            lost.field(unit.id.0.to_string(), format!("Models that {} loses", unit.name()))
        });
        let ask = Ask::seat(seat, "enter-casualties", "Enter casualties")
            .help("Roll it all yourselves, and say what came of it.");
        self.table.offer(ask.with(Fields::all(fields).submit("Remove them")))
    }
}
