//! The table, as questions for those with the tape measure.

use army::second::Reach;
use dice::Seat;
use effects::Ability;
use engine::{Ask, Choice, Fields, Input, Refusal, Table};

use super::Tabletop;
use crate::{
    kr::{
        Aim, AreaShot, Commanders, Condition, Covered, Decision, Going, Mechanism, Pairing, Path,
        Sight, Space, Stride, Travel, Travelled, Unit, UnitId, Who,
    },
    words,
};

/// KR-18: the least that makes a target fast, and very fast.
pub(super) const SPEEDS: [(u8, &str); 3] =
    [(0, "Under 12\""), (12, "12\" to 24\""), (25, "Over 24\"")];

const GROUNDS: [(Going, &str); 4] = [
    (Going::Open, "Open"),
    (Going::Difficult, "Difficult"),
    (Going::Dangerous, "Treacherous or Dangerous"),
    (Going::Deadly, "Deadly"),
];

impl<T: Table> Space<Unit> for Tabletop<'_, T> {
    fn sight(&mut self, aim: Aim<'_>) -> Result<Option<Sight>, T::Wait> {
        self.ask_sight(aim)
    }

    fn covered(&mut self, aim: Aim<'_>, shot: AreaShot<'_>) -> Result<Covered, T::Wait> {
        let AreaShot { arm, drift, .. } = shot;
        let models = self.headcount(aim.target);
        let scrambled = aim.target.is_under(Mechanism::Scramble);
        let on_target = drift.is_none() && arm.reach != Reach::Template && !scrambled;
        if models == 1 && on_target {
            return Ok(Covered { wholly: 1, ..Covered::default() });
        }
        let size = arm.blast.map_or("template".into(), |tenths| {
            format!("{}\" radius blast", f64::from(tenths) / 10.0)
        });
        let place = drift.map(|(hour, inches)| {
            format!("It lands {inches}\" towards {hour}, or half the range if that  is less.")
        });
        let form = self
            .covered_fields(aim.target, drift.is_none().into())
            .submit("That's who is under it");
        let text = format!("{}: who is under the {size}?", arm.name);
        self.table.ask(
            Ask::seat(aim.shooter.owner(), "covered", text).help_all(place).rule("2E-4").with(form),
        )
    }

    fn models_by(
        &mut self,
        vehicle: Who,
        inches: u8,
        among: &[&Unit],
    ) -> Result<Vec<(UnitId, Covered)>, T::Wait> {
        let is_a_wreck =
            self.skirmish.kr.unit(vehicle.0).is_some_and(|it| it.wounds(vehicle.1) == 0);
        let field = |unit: &&Unit| {
            let (id, count) =
                (unit.id, Input::number(0..=self.headcount(unit), u8::from(!is_a_wreck)));
            count
                .field(id.0.to_string(), unit.name())
                .map(move |wholly| (id, Covered { wholly, ..Covered::default() }))
        };
        let text = format!("How many models are within {inches}\" of {}?", self.name(vehicle.0));
        let form = Fields::all(among.iter().map(field)).submit("Just those");
        let all = self.table.ask(Ask::anyone("models-by", text).rule("2E-10").with(form))?;
        Ok(all.into_iter().filter(|it| it.1.wholly > 0).collect())
    }

    fn touching(&mut self, units: [&Unit; 2]) -> Result<Vec<Pairing>, T::Wait> {
        self.carded.map_or_else(|| self.ask_contact(units), |it| Ok(it.pairs.clone()))
    }

    fn near(
        &mut self,
        seat: Seat,
        units: &[&Unit],
        inches: u8,
        others: &[&Unit],
    ) -> Result<Vec<UnitId>, T::Wait> {
        let others: Vec<_> = others.iter().map(|unit| unit.name()).collect();
        let ask = Ask::seat(
            seat,
            "near",
            format!("Who is within {inches}\" of {}?", others.join(" or ")),
        );
        let options = units.iter().map(|unit| (unit.id, Choice::new(unit.id.0, unit.name())));
        self.table.ask(ask.with(Input::many(options, "Just those, or nobody")))
    }

    fn holds(&mut self, unit: &Unit, condition: Condition<'_>) -> Result<bool, T::Wait> {
        let (key, what) = match condition {
            Condition::InCover | Condition::NearCover(_) => ("in-cover", "in cover".into()),
            Condition::CanDisperse(_) => ("can-disperse", "able to spread to 4\" apart".into()),
            Condition::Near(inches, who) => {
                let model = self.skirmish.model(who).unwrap_or_default();
                ("within", format!("within {inches}\" of {model}"))
            }
            Condition::InAreaTerrain => ("in-terrain", "in area terrain".into()),
            Condition::FitToRally => {
                ("fit-to-rally", "in cover, with its nearest friends unbroken".into())
            }
            Condition::Sees(other)
            | Condition::Watches(other)
            | Condition::IsSurprisedBy(other) => ("sees", format!("in sight of {}", other.name())),
            Condition::Within(inches, other) | Condition::InChargeRange(inches, other) => {
                ("within", format!("within {inches}\" of {}", other.name()))
            }
            Condition::Faces(other) => ("faces", format!("facing {}", other.name())),
            Condition::Touches(other) => ("touches", format!("touching {}", other.name())),
            Condition::Infiltrated => ("infiltrated", "set up as an infiltrator".into()),
            Condition::AdvancesOn(other) => return self.decides(unit, Decision::AdvanceOn(other)),
        };
        let mut ask = Ask::seat(unit.owner(), key, format!("Is {} {what}?", unit.name()));
        ask.seat = ask.seat.filter(|_| !self.is_for_anyone());
        self.table.ask(ask.with(Input::either("Yes", "No")))
    }

    /// The players can see for themselves.
    fn may_hold(&self, _: &Unit, _: Condition<'_>) -> bool {
        true
    }

    fn path(&mut self, unit: &Unit, stride: Stride) -> Result<Path, T::Wait> {
        let grounds = GROUNDS.map(|(going, name)| {
            let inches = stride.inches(Path { going, ..Path::default() });
            (going, Choice::new(format!("{going:?}").to_lowercase(), format!("{name}: {inches}\"")))
        });
        let quick = grounds.iter().take(3).map(|(going, choice)| (Some(*going), choice.clone()));
        let quick =
            Input::one(quick.chain([(None, Choice::new("more", "A climb, or something else"))]));
        let ask = |key| {
            Ask::seat(unit.owner(), key, format!("What ground does {} cross?", unit.name()))
                .rule("KR-4")
        };
        if let Some(going) = self.table.ask(ask("ground").with(quick))? {
            return Ok(Path { going, ..Path::default() });
        }
        let models = self.headcount(unit);
        let form = Input::one(grounds)
            .field("ground", "The worst of it")
            .and(Input::number(0..=11, 0).field("height", "Inches leapt or climbed"))
            .and(Input::number(0..=models, models).field("crossing", "Models that cross it"));
        let ((going, height), crossing) = self.table.ask(
            ask("path").help("On deadly ground, a failed test is death.").with(form.submit("Move")),
        )?;
        Ok(Path { going, height, crossing: Some(crossing) })
    }

    /// An opponent will pick the worst ground, so then it is asked. Otherwise it is an option.
    fn landing(&mut self, unit: &Unit, misplaced: bool) -> Result<Path, T::Wait> {
        let grounds =
            GROUNDS.into_iter().filter(|(going, _)| misplaced || *going >= Going::Dangerous);
        let grounds = grounds
            .map(|(going, name)| (going, Choice::new(format!("{going:?}").to_lowercase(), name)));
        let models = self.headcount(unit);
        let form = Input::one(grounds)
            .field("ground", "The worst of it")
            .and(Input::number(0..=models, models).field("crossing", "Models that land on it"))
            .submit("Land")
            .map(|(going, crossing)| Path { going, height: 0, crossing: Some(crossing) });
        let ask = |text| Ask::seat(unit.owner(), "landing", text).rule("KR-10");
        if misplaced {
            return self
                .table
                .ask(ask(format!("What ground does {} land on?", unit.name())).with(form));
        }
        let option = ask(format!("{} lands on dangerous ground", unit.name()));
        Ok(self.table.offer(option.with(form)).unwrap_or_default())
    }

    /// The log tells the players where to move. They are asked only what the rules need to know.
    fn travel(&mut self, unit: &Unit, travel: Travel) -> Result<Travelled, T::Wait> {
        let ask = |key, text| Ask::seat(unit.owner(), key, text);
        let name = unit.name();
        let (inches, arrived) = match travel {
            Travel::Advance(most) => (self.ask_distance(unit, most)?, true),
            Travel::Charge(target, most) => {
                let verb = if unit.is_vehicle() && !unit.sheet.is_monstrous() {
                    "drives"
                } else {
                    "charges"
                };
                let text = format!("{name} {verb} {most}\". Does it reach {}?", self.name(target));
                let input = Input::either("It reaches", "It falls short");
                let reaches = self.table.ask(ask("reach", text).rule("2E-1").with(input))?;
                // One that falls short has gone as far as it can.
                (if reaches { self.ask_distance(unit, most)? } else { most }, reaches)
            }
            Travel::Land(Some((hour, inches))) => {
                let text = format!("{name} lands {inches}\" towards {hour}. Is that on the table?");
                (
                    0,
                    self.table.ask(
                        ask("on-table", text)
                            .rule("KR-9")
                            .with(Input::either("On the table", "Off it")),
                    )?,
                )
            }
            Travel::FollowUp(inches) => {
                let label = "Follow up into another unit";
                let option = ask("follow-up", label.into())
                    .help(format!("{name} is then in hand-to-hand with it, from next turn."))
                    .rule("2E-5");
                let possible = self.skirmish.fresh_foes(unit).next().is_some();
                (inches, possible && self.table.offer(option.with(Input::confirm(label))).is_some())
            }
            _ => (0, true),
        };
        Ok(Travelled { inches, arrived })
    }
}

impl<T: Table> Tabletop<'_, T> {
    /// Asks how many of a unit are under a blast or template, of whom `usually` are wholly.
    pub(super) fn covered_fields<'f>(&self, unit: &Unit, usually: u8) -> Fields<'f, Covered> {
        let models = self.headcount(unit);
        let count = |key, label, usual| Input::number(0..=models, usual).field(key, label);
        count("wholly", "Wholly covered", usually)
            .and(count("partly", "Partly covered", 0))
            .and_then(move |(wholly, partly)| {
                Refusal::unless(
                    u8::checked_add(wholly, partly).is_some_and(|all| all <= models),
                    format!("It has only {}.", words::count(models, "model")),
                )?;
                Ok(Covered { wholly, partly, models: Vec::new() })
            })
    }

    /// KR-18: how far a unit goes. It is asked only if that could make it harder to hit.
    fn ask_distance(&mut self, unit: &Unit, most: u8) -> Result<u8, T::Wait> {
        if most < SPEEDS[1].0 || unit.has(Ability::Jump) {
            return Ok(most);
        }
        let speeds = SPEEDS.iter().filter(|(least, _)| *least <= most);
        let speeds = speeds.map(|&(least, label)| (least.max(1), Choice::new(least, label)));
        let text = format!("{} may move {most}\". How far does it go?", unit.name());
        self.table
            .ask(Ask::seat(unit.owner(), "distance", text).rule("KR-18").with(Input::one(speeds)))
    }
}
