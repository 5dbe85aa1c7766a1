//! The players' decisions, as questions.

use army::second::Arm;
use dice::Seat;
use engine::{Ask, Choice, Fields, Input, Table};

use super::{Carded, Tabletop, sight::covers, wording::part_id};
use crate::{
    kr::{
        Aim, Chance, Commanders, Cover, Covered, Decision, Gun, Mechanism, Menu, Needed, Phase,
        Pick, Plan, Response, Unit, UnitId, Who,
    },
    words,
};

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
        let walks = (self.skirmish.battle.terms.quick && phase == Phase::Movement).then_some("A unit that just walks needs no tap. Pick one to run, charge, drive, cross bad ground or take an Order.");
        self.table.ask(
            Ask::seat(seat, words::slug(name), text)
                .help_all(walks)
                .rule("2E-1")
                .with(Input::one(options).suggest("end")),
        )
    }

    fn plan(&mut self, unit: &Unit, menu: &Menu) -> Result<Option<Plan>, T::Wait> {
        Ok(self.ask_plan::<()>(unit, menu, |_| None, Vec::new(), Vec::new())?.0)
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
        let question = self.weapons(unit, guns);
        match unit.is_under(Mechanism::SplitFire) {
            true => self.table.ask(question),
            false => Ok(self.table.offer(question).unwrap_or_default()),
        }
    }

    fn affected(&mut self, seat: Seat, unit: &Unit, most: usize) -> Result<usize, T::Wait> {
        if most < 2 {
            return Ok(most);
        }
        let text = format!("How many models of {} does the power affect?", unit.name());
        let input = Input::number(0..=most as u16, most as u16).map(usize::from);
        self.table.ask(Ask::seat(seat, "affected", text).rule("KR-57").with(input))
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
            Decision::FollowUpInto(enemy) => (
                "follow-up",
                format!("Does {name} follow up into {}?", enemy.name()),
                "Follow up",
                "Stay",
                "2E-5",
            ),
            Decision::AdvanceOn(firer) => (
                "advances",
                format!("Is {name} advancing on {}?", firer.name()),
                "Yes",
                "No",
                "KR-31",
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

    fn react(&mut self, seat: Seat, responses: &[Response]) -> Result<Option<Response>, T::Wait> {
        if responses.is_empty() || self.carded.is_some_and(|it| it.by_app) {
            return Ok(None);
        }
        let input =
            Input::one(responses.iter().map(|&response| (response, self.response(response))));
        Ok(self
            .table
            .offer(Ask::seat(seat, "react", "React").rule("KR-24").prominent().with(input)))
    }

    fn takes(&mut self, unit: &Unit, chance: Chance) -> Result<bool, T::Wait> {
        if self.carded.is_some() {
            return Ok(false);
        }
        let ask = self.chance(unit, chance).prominent();
        let input = Input::confirm(&ask.text);
        Ok(self.table.offer(ask.with(input)).is_some())
    }

    fn also_caught(&mut self, seat: Seat, arm: &Arm, units: &[&Unit]) -> Option<UnitId> {
        let ask = Ask::seat(seat, "also-caught", format!("{} catches another unit", arm.name))
            .rule("2E-4");
        self.table.offer(ask.with(Input::one(units.iter().map(|unit| self.option(unit)))))
    }

    fn caught(&mut self, aim: Aim<'_>, arm: &Arm) -> Result<(Covered, Cover), T::Wait> {
        let form =
            self.covered_fields(aim.target, 0).and(Input::one(covers()).field("cover", "Cover"));
        let ask = Ask::seat(
            aim.shooter.owner(),
            "caught",
            format!("{}: who of {} is under it?", arm.name, aim.target.name()),
        );
        self.table.ask(ask.rule("2E-4").with(form.submit("That's who is under it")))
    }

    fn meets(&mut self, needs: &[Needed<'_>]) -> Result<Vec<bool>, T::Wait> {
        if let Some(Carded { ticked, .. }) = self.carded {
            return Ok(needs
                .iter()
                .map(|it| ticked.contains(&(it.unit.id, it.rule.word.clone())))
                .collect());
        }
        let fields = needs.iter().map(|Needed { unit, rule, circumstances, .. }| {
            let needs = words::list(circumstances.iter().map(|it| it.name()));
            let (key, label) = (
                format!("rule-{}-{}", unit.id.0, rule.id),
                format!("{}: {needs}", rule.full_name()),
            );
            Input::toggle(false).field(key, label).under(unit.name())
        });
        let when = if needs.iter().any(|it| it.enemy.is_some()) {
            "to this attack"
        } else {
            "in this turn"
        };
        let ask = Ask::anyone("rules", format!("Which of these rules apply {when}?"));
        self.table.ask(ask.with(Fields::all(fields).submit("Go on")))
    }

    fn casualties(&mut self, seat: Seat, units: &[&Unit]) -> Option<Vec<usize>> {
        if self.carded.is_some() {
            return None;
        }
        let fields = units.iter().map(|unit| {
            let lost = Input::number(0..=self.skirmish.headcount(unit) as u16, 0).map(usize::from);
            lost.field(unit.id.0.to_string(), format!("Models that {} loses", unit.name()))
        });
        let ask = Ask::seat(seat, "enter-casualties", "Enter casualties")
            .help("Roll it all yourselves, and say what came of it.");
        self.table.offer(ask.with(Fields::all(fields).submit("Remove them")))
    }
}
