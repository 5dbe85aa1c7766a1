//! The card for a round of hand-to-hand: a line for each pair, with who fell.

use effects::Bearing;
use engine::{
    Ask, Card, Choice, Fields, Filled, Input, Refusal, Role, Settings, Table, Then, ToRoll,
};
use itertools::Itertools;

use super::{Carded, Tabletop};
use crate::kr::play::Settled;
use crate::kr::{Act, Fighter, Skirmish, Step, Throw, Unit, UnitAct, UnitId, Who};
use crate::{Outcome, Played, words};

/// One pair, as its line shows it.
struct Line {
    fighters: [Who; 2],
    names: [String; 2],
    to_roll: ToRoll,
    /// What can come of it: for each, the Wounds that it may lose, or a vehicle's hits, as the step for that.
    outcomes: Vec<(Vec<Act>, Choice)>,
}

impl<'a, T: Table> Tabletop<'a, T> {
    pub(in crate::kr) fn round_card(&mut self, ids: [UnitId; 2], kept: &Settings) -> Played<T> {
        let skirmish = self.skirmish;
        let host = |id| skirmish.unit(skirmish.host(skirmish.kr.unit(id)?).id);
        let units = host(ids[0]).zip(host(ids[1])).map(<[_; 2]>::from);
        let Some((units, melee)) =
            units.and_then(|it| Some((it, skirmish.melee(it.map(|unit| unit.id))?)))
        else {
            return Ok(Outcome::nothing());
        };
        let parts = skirmish.parts_in_round(melee, units);
        let form = Card::new(
            self.contact_fields(units).playing(Role::RareSetting).and(self.gate_fields(&parts)),
            kept,
        );
        let (pairs, ticked) = form.now().unwrap_or_default();
        let bouts =
            skirmish.bouts(melee, units, &pairs, &Settled::foreseen(skirmish, &parts, &ticked));
        let lines = skirmish.pair_lines(&bouts);

        let ask = Ask::anyone("round", format!("{} fights {}", units[0].name(), units[1].name()))
            .help(skirmish.how_to_fight())
            .reminding(units.into_iter().flat_map(|unit| self.reminders(unit, Bearing::Melee)))
            .rolling(lines.iter().map(|line| line.to_roll.clone()).collect())
            .rule("KR-39");
        let results = (!skirmish.battle.terms.app_rolls).then(|| skirmish.pair_fields(&lines));
        let form = form.with(results, "That's the round").and_then(|filled| {
            let is_stale = filled.then == Then::Enter && filled.measured.0 != pairs;
            Refusal::unless(!is_stale, "The pairs have changed. Show their numbers first.")
                .map(|()| filled)
        });
        let again = |settings| Step::Round(ids, settings);
        let Filled { measured: (pairs, ticked), settings, results, then } =
            match self.table.ask(ask.with(form)) {
                Ok(filled) => filled,
                Err(wait) => {
                    let facts = skirmish.breaking_off(melee, units, self)?;
                    return (!facts.is_empty())
                        .then(|| Outcome::nothing().and_all(facts).then(again(kept.clone())))
                        .ok_or(wait);
                }
            };
        Ok(match then {
            Then::Show => Outcome::nothing().then(again(settings)),
            Then::Enter => {
                Outcome::nothing().then_all(results).then(skirmish.after_the_round(units))
            }
            Then::RollForMe | Then::DieByDie => {
                let act = units[0].does(UnitAct::Fight(units[1].id));
                Outcome::nothing().then(Carded {
                    act,
                    ticked,
                    pairs,
                    by_app: then == Then::RollForMe,
                })
            }
        })
    }
}

impl Skirmish<'_> {
    /// KR-39 to KR-41.
    fn how_to_fight(self) -> String {
        let sixes = if self.rules().every_six_counts { "each 6" } else { "each 6 after the first" };
        format!(
            "Each adds its number to its best die, and 1 for {sixes} and for each 1 that the other rolls. \
            The winner hits by the margin, up to its dice, and once more for each 6."
        )
    }

    fn pair_lines(self, bouts: &[Act]) -> Vec<Line> {
        let mut met: Vec<Who> = Vec::new();
        let mut line = |(position, bout): (usize, &Act)| {
            let Act::Bout { fighters: who, nth, footing, ref in_force } = *bout else {
                return None;
            };
            let kr = self.under(&self.in_pair(who, in_force));
            let now = Skirmish { kr: &kr, ..self };
            let (fighters, units) =
                (now.fighters(who, nth, footing)?, [now.unit(who[0].0)?, now.unit(who[1].0)?]);
            met.extend(who.into_iter().filter(|it| !met.contains(it)).collect_vec());
            let names = [0, 1].map(|side| name(units[side], who[side], units[1 - side], &met));
            let mut to_roll = ToRoll::new(format!("{} against {}", names[0], names[1]));
            to_roll.field = Some(format!("pair-{}", position + 1));
            let unhurt = Act::Entered { fighters: who, lost: [0; 2] };
            let mut outcomes = vec![(vec![unhurt], Choice::new("none", "Nobody"))];
            for side in 0..2 {
                to_roll = now.with_fighter(
                    to_roll,
                    &names[side],
                    [who[side], who[1 - side]],
                    [fighters[side], fighters[1 - side]],
                );
                outcomes.extend(now.losses_of(side, who, fighters, &names[side]));
            }
            Some(Line { fighters: who, names, to_roll, outcomes })
        };
        bouts.iter().enumerate().filter_map(&mut line).collect()
    }

    /// Adds what one of a pair rolls against the other.
    fn with_fighter(
        self,
        line: ToRoll,
        name: &str,
        pair: [Who; 2],
        [own, other]: [Fighter; 2],
    ) -> ToRoll {
        let (rules, none) = (self.rules(), Throw::default());
        let roll = match (own.dice(), other.dice()) {
            (0, _) => return line.number(name, "can't fight"),
            (dice, 0) => words::count(dice, "hit"),
            (dice, _) => {
                format!("{} {:+}", words::dice(dice), own.score(rules, none, (&other, none)))
            }
        };
        let harm =
            self.blow_on(pair, other.drill.save).and_then(|(hit, _)| self.harm(hit, pair[1]));
        let after = harm.as_ref().map(|it| {
            let damage = it.damage.map(|it| format!(", Damage {it}")).unwrap_or_default();
            format!("\nwound {}, save {}{damage}", it.wound, it.save)
        });
        let drill = self
            .unit(pair[0].0)
            .and_then(|unit| unit.order.or(unit.reaction))
            .filter(|_| own.drill != Default::default());
        let parries = own.parries_against(&other).saturating_sub(other.parries_against(&own));
        let notes = [
            (parries > 0).then(|| format!("{name} parries {}.", words::dice(parries))),
            (own.hates && own.first_round).then(|| format!("{name} rerolls 1s, 2s and 3s.")),
            drill.map(|it| format!("{name}: {} {}", self.entry(it).name, self.entry(it).text)),
        ];
        let parts = [
            Some(format!("WS{}", own.ws)),
            own.charging.then(|| "+1 for the charge".into()),
            (own.bonus != 0)
                .then(|| format!("{:+} for numbers, the ground and what it carries", own.bonus)),
            Some(format!("Initiative {} on a draw", own.initiative + u8::from(own.charging))),
        ];
        let reason = format!(
            "{name}: {}. {}",
            parts.into_iter().flatten().join(", "),
            harm.map(|it| it.reason).unwrap_or_default()
        );
        line.number(name, roll + &after.unwrap_or_default())
            .notes(notes.into_iter().flatten())
            .reasons([reason])
    }

    /// The ways in which one side of a pair can come off worse.
    fn losses_of(
        self,
        side: usize,
        who: [Who; 2],
        fighters: [Fighter; 2],
        name: &str,
    ) -> Vec<(Vec<Act>, Choice)> {
        let (Some(unit), rival) = (self.unit(who[side].0), fighters[1 - side]) else {
            return Vec::new();
        };
        let id = |number| format!("{}-{number}", ["charger", "other"][side]);
        let entered = |wounds| Act::Entered {
            fighters: who,
            lost: [0, 1].map(|it| if it == side { wounds } else { 0 }),
        };
        if unit.is_vehicle() {
            let (by, on) = (who[1 - side], who[side]);
            let in_force = self.for_pair([by, on], |unit, _| unit.in_force.clone());
            let blows = |hits| Act::Blows {
                by,
                on,
                hits,
                save_bonus: fighters[side].drill.save,
                in_force: in_force.clone(),
            };
            let option = |hits| {
                (
                    vec![entered(0), blows(hits)],
                    Choice::new(id(hits), format!("{} on {name}", words::count(hits, "hit"))),
                )
            };
            return (1..=rival.dice().saturating_mul(2)).map(option).collect();
        }
        let left = unit.wounds(who[side].1);
        let label = |wounds| {
            if wounds == left { format!("{name} falls") } else { format!("{name} −{wounds}") }
        };
        (1..=left)
            .filter(|_| rival.dice() > 0)
            .map(|it| (vec![entered(it)], Choice::new(id(it), label(it))))
            .collect()
    }

    /// A model that falls fights no more, and so nothing can come of its later pairs.
    fn pair_fields<'f>(self, lines: &[Line]) -> Fields<'f, Vec<Act>> {
        let field = |line: &Line| {
            Input::one(line.outcomes.clone())
                .field(line.to_roll.field.clone().unwrap_or_default(), "Who is hurt")
        };
        let wounds = |who: Who| self.unit(who.0).map_or(0, |it| it.wounds(who.1));
        let pairs: Vec<_> = lines
            .iter()
            .map(|it| (it.fighters, it.fighters.map(wounds), it.names.clone()))
            .collect();
        Fields::all(lines.iter().map(field)).and_then(move |results| {
            let mut taken: Vec<(Who, u8)> = Vec::new();
            for ((fighters, wounds, names), acts) in pairs.iter().zip(&results) {
                let Some(&Act::Entered { lost, .. }) = acts.first() else { continue };
                for side in (0..2).filter(|_| lost != [0; 2] || acts.len() > 1) {
                    let so_far: u32 = taken
                        .iter()
                        .filter(|it| it.0 == fighters[side])
                        .map(|it| u32::from(it.1))
                        .sum();
                    let fault = format!(
                        "{} has already fallen, so {} has nobody to fight.",
                        names[side],
                        names[1 - side]
                    );
                    Refusal::unless(so_far < wounds[side].into(), fault)?;
                }
                taken.extend(fighters.iter().copied().zip(lost));
            }
            Ok(results.concat())
        })
    }
}

/// A model's name on a card. Like models are numbered in the order that they were `met`.
fn name(unit: &Unit, who: Who, rival: &Unit, met: &[Who]) -> String {
    let own = &unit.sheet.models[who.1].name;
    let is_namesake = |model: &usize| unit.sheet.models[*model].name == *own;
    let name = if rival.sheet.models.iter().any(|it| it.name == *own) {
        format!("{own} of {}", unit.name())
    } else {
        own.clone()
    };
    let mut alike = met.iter().filter(|it| it.0 == who.0 && is_namesake(&it.1));
    match alike.position(|it| *it == who).filter(|_| unit.living().filter(is_namesake).count() > 1)
    {
        Some(nth) => format!("{name} {}", nth + 1),
        None => name,
    }
}
