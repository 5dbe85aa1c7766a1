//! How plans, Reactions and options are put to a player.

use crate::kr::Phase;
use dice::Distribution;
use effects::Bearing;
use effects::{Ability, Entry};
use engine::Reminder;
use engine::{Ask, Choice, Input, Question, Refusal, Table};

use super::Tabletop;
use crate::{
    kr::{
        Cast, Chance, Contest, Gun, Mechanism, Menu, Pace, Plan, Response, State, Test, Unit, cast,
    },
    words::{self, percent},
};

fn odds(test: Test) -> String {
    match test {
        Test::Automatic => "No test".into(),
        Test::Leadership(value) => format!("Ld {value}, {}", percent(test.chance())),
        Test::Characteristic(value) => format!("Initiative {value}, {}", percent(test.chance())),
    }
}

/// An option's id for one of a unit's models or weapons. A joined character's has his own id too.
pub(super) fn part_id(unit: &Unit, position: usize) -> String {
    match unit.joined {
        Some(_) => format!("{}-{position}", unit.id.0),
        None => position.to_string(),
    }
}

fn drill_choice(id: String, drill: &Entry, test: Test) -> Choice {
    Choice::new(id, &drill.name).detail(format!("{}. {}", odds(test), drill.text).trim_end())
}

impl<T: Table> Tabletop<'_, T> {
    /// The rules of a unit and its characters that the players must apply at such a time. Outside an
    /// attack, those are the ones that no attack would bring up.
    pub(super) fn reminders(&self, unit: &Unit, bearing: Bearing) -> Vec<Reminder> {
        let bears = |it: &&army::Reminder| match bearing {
            Bearing::Other => {
                it.weapon.is_empty()
                    && (it.text.is_empty()
                        || [Bearing::Shooting, Bearing::BeingShot, Bearing::Melee]
                            .iter()
                            .all(|attack| !it.when.has(*attack)))
            }
            bearing => it.when.has(bearing),
        };
        let of_each = self.skirmish.company(unit).flat_map(|member| {
            member.sheet.unplayed.iter().filter(bears).map(|it| Reminder {
                rule: it.rule.clone(),
                of: if it.weapon.is_empty() { member.name().into() } else { it.weapon.clone() },
                text: it.text.clone(),
            })
        });
        of_each.collect()
    }

    fn plan_choice(&self, unit: &Unit, plan: Plan, test: Option<Test>) -> Choice {
        match plan {
            Plan::Go(Pace::Walk) if unit.is(State::Pinned) => {
                Choice::new("walk", "Break for cover").detail("It is Pinned, and can't advance.")
            }
            Plan::Go(Pace::Walk) if unit.is(State::Shaken) => {
                Choice::new("walk", "Walk").detail("It is shaken, and can't go nearer the enemy.")
            }
            Plan::Go(pace @ (Pace::Walk | Pace::Run)) if unit.is(State::Broken) => {
                let (id, label) = if pace == Pace::Run { ("run", "Run") } else { ("walk", "Walk") };
                Choice::new(id, label).detail("It is Broken, and can't go nearer the enemy.")
            }
            Plan::Go(Pace::Walk)
                if self.skirmish.usual_stride(unit, Pace::Walk, None).leap.is_some() =>
            {
                Choice::new("walk", "Jump").detail("Over any ground. Only where it lands counts.")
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
            Plan::Order(drill) => {
                let order = self.skirmish.entry(drill);
                drill_choice(order.id.to_string(), order, test.unwrap_or(Test::Automatic))
                    .group(if unit.is_vehicle() { "Or stand still" } else { "Or try an Order" })
            }
            Plan::Shoot(target) => {
                let verb = if unit.is_under(Mechanism::Suppress) { "Suppress" } else { "Shoot at" };
                Choice::new(format!("shoot-{}", target.0), format!("{verb} {}", self.name(target)))
                    .unit(target.0)
            }
            Plan::Join(host) => {
                let choice =
                    Choice::new(format!("join-{}", host.0), format!("Join {}", self.name(host)));
                choice.group("A unit within 2\"")
            }
            Plan::Board(transport) => Choice::new(
                format!("board-{}", transport.0),
                format!("Board {}", self.name(transport)),
            )
            .unit(transport.0),
            Plan::GetOut if self.skirmish.outside(unit).is(State::Moved) => {
                Choice::new("get-out", "Get out")
                    .detail("It stands beside the hull, and moves no more.")
            }
            Plan::GetOut => {
                Choice::new("get-out", "Get out").detail("It may then move, or charge.")
            }
            Plan::Ram(target) => {
                let choice =
                    Choice::new(format!("ram-{}", target.0), format!("Ram {}", self.name(target)));
                choice
                    .detail(format!(
                        "Up to {}\", and no shooting.",
                        self.skirmish.ramming_reach(unit)
                    ))
                    .group("Or ram a unit ahead")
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

    /// `detail` is what more there is to say of a plan. `walks` are other ways to walk, and the answer says if one of
    /// them was picked. `missing` says why anything that might be expected is not offered.
    pub(in crate::kr) fn ask_plan<W: Copy>(
        &mut self,
        unit: &Unit,
        menu: &Menu,
        detail: impl Fn(Plan) -> Option<String>,
        walks: Vec<(W, Choice)>,
        missing: Vec<String>,
    ) -> Result<(Option<Plan>, Option<W>), T::Wait> {
        let mut plans: Vec<_> = menu
            .plans
            .iter()
            .map(|&(plan, test)| {
                let choice = self.plan_choice(unit, plan, test);
                ((Some(plan), None), Choice { detail: detail(plan).or(choice.detail), ..choice })
            })
            .collect();
        let after_moves =
            plans.iter().take_while(|((plan, _), _)| matches!(plan, Some(Plan::Go(_)))).count();
        plans.splice(
            after_moves..after_moves,
            walks
                .into_iter()
                .map(|(way, choice)| ((Some(Plan::Go(Pace::Walk)), Some(way)), choice)),
        );
        let plans = plans.into_iter();
        if self.skirmish.kr.phase.is_none() {
            let (name, rides) =
                (unit.name(), menu.plans.iter().any(|it| matches!(it.0, Plan::Board(_))));
            let (key, text, neither, rule) = match rides {
                true => (
                    "mount",
                    format!("Does {name} start in a transport?"),
                    "It starts on foot",
                    "2E-9",
                ),
                false => ("attach", format!("Who does {name} start with?"), "Nobody", "KR-21"),
            };
            let input = Input::one(
                [((None, None), Choice::new("alone", neither))].into_iter().chain(plans),
            );
            return self.table.ask(Ask::seat(unit.owner(), key, text).rule(rule).with(input));
        }
        let input = Input::one(
            plans.chain([((None, None), Choice::new("back", "Back").group("Or do nothing yet"))]),
        );
        let barred = menu
            .barred
            .iter()
            .map(|(drill, why)| (self.skirmish.entry(*drill), why))
            .map(|(drill, why)| (drill.id.to_string(), format!("{}: {why}", drill.name)));
        let reasons = menu
            .barred
            .chunk_by(|a, b| a.1 == b.1)
            .filter(|_| unit.is_infantry() && !unit.is(State::TriedOrder));
        let reasons = reasons.map(|alike| {
            format!(
                "No {}: {}",
                words::list(alike.iter().map(|(drill, _)| &self.skirmish.entry(*drill).name)),
                alike[0].1
            )
        });
        let is_no_rule =
            |sentence: &&String| unit.sheet.unplayed.iter().all(|it| !sentence.contains(&it.rule));
        let bearing = if self.skirmish.kr.phase == Some(Phase::Shooting) {
            Bearing::Shooting
        } else {
            Bearing::Other
        };
        let ask = Ask::seat(unit.owner(), "plan", unit.name())
            .unit(self.skirmish.outside(unit).id.0)
            .help(self.skirmish.standing(unit).join(", "))
            .help_all(missing)
            .help_all(reasons);
        self.table.ask(
            ask.help_all(unit.sheet.reminders.iter().filter(is_no_rule))
                .reminding(self.reminders(unit, bearing))
                .rule("KR-20")
                .with(input.suggest("back").barring(barred)),
        )
    }

    pub(in crate::kr) fn weapons<'q>(
        &self,
        unit: &Unit,
        guns: &'q [Gun],
    ) -> Question<'q, Vec<Gun>> {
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
        match unit.is_under(Mechanism::SplitFire) {
            true => ask.help("The rest may take another target.").rule("KR-32"),
            false => ask,
        }
        .with(input)
    }

    pub(in crate::kr) fn response(&self, Response { unit, reaction }: Response) -> Choice {
        let choice = match reaction {
            Some((drill, test)) => {
                let reaction = self.skirmish.entry(drill);
                drill_choice(format!("{}-{}", reaction.id, unit.0), reaction, test)
            }
            None => Choice::new(format!("overwatch-{}", unit.0), "Fire from Overwatch"),
        };
        choice.group(self.name(unit))
    }

    pub(in crate::kr) fn chance(&self, unit: &Unit, chance: Chance) -> Ask {
        let (key, label, rule) = match chance {
            Chance::Relay(who, test) => {
                ("relay", format!("{} relays it ({})", self.name(who.0), odds(test)), "KR-59")
            }
            Chance::Repeat(who, test) => {
                ("repeat", format!("{} repeats it ({})", self.name(who.0), odds(test)), "KR-59")
            }
            Chance::BreakOff if unit.has(Ability::Monstrous) || unit.is_vehicle() => {
                ("break-off", "Walk away".into(), "2E-5")
            }
            Chance::BreakOff => ("break-off", "Break off".into(), "2E-5"),
        };
        Ask::seat(unit.owner(), key, label).rule(rule)
    }
}
