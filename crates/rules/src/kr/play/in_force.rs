//! The special rules that wait on a condition, a need or a test.
//!
//! Each attack settles them for the units in it, and is then played on a copy of the battle in which
//! those units have them in force. A gate that bears on anything but an attack is settled as each
//! player's turn begins, and stays so for that turn.

use std::borrow::Cow;

use army::second::Arm;
use effects::{Bearing, Circumstance, Condition, Conditions, Gate, InForce, Rule, RuleSet};

use crate::attack::{Key, Occasion, Tester, tested};
use crate::kr::{
    Aim, Cover, Fact, Gun, Kr, Melee, Needed, Players, Quarry, Skirmish, Trigger, Unit, UnitId,
    in_a_round, is_in_hand, under_fire,
};

const OUTSIDE_ATTACKS: Occasion<'_> =
    Occasion { bearings: &[Bearing::Morale, Bearing::Other], possible: Conditions::ALL };

/// One unit's or one character's part in an attack, or in a turn.
pub(in crate::kr) struct Part<'a> {
    unit: &'a Unit,
    enemy: Option<&'a Unit>,
    /// Its own rules, and those of the weapons that it uses.
    rules: RuleSet,
    /// Those that have yet to be settled.
    gates: Vec<&'a Rule>,
    /// How things stand before they are.
    now: InForce,
}

/// How things stand for each of some units, and what the log says of that.
#[derive(Default)]
pub(in crate::kr) struct Settled {
    units: Vec<(UnitId, InForce)>,
    pub(super) facts: Vec<Fact>,
}

impl Settled {
    /// With nothing rolled, and no gate open but those that are known to be or that are `ticked`.
    pub(in crate::kr) fn foreseen(
        skirmish: Skirmish<'_>,
        parts: &[Part<'_>],
        ticked: &[(UnitId, String)],
    ) -> Self {
        let now = |part: &Part<'_>| {
            let known = part.gates.iter().filter(|rule| {
                skirmish.needed(part, rule).is_some_and(|it| it.circumstances.is_empty())
            });
            let ticked =
                ticked.iter().filter(|(unit, _)| *unit == part.unit.id).map(|(_, word)| word);
            let mut now = part.now.clone();
            now.open.extend(known.map(|rule| &rule.word).chain(ticked).cloned());
            (part.unit.id, now)
        };
        Self { units: parts.iter().map(now).collect(), facts: Vec::new() }
    }

    pub(super) fn of(&self, unit: UnitId) -> InForce {
        self.units
            .iter()
            .find(|(id, _)| *id == unit)
            .map(|(_, now)| now.clone())
            .unwrap_or_default()
    }

    pub(super) fn with(mut self, unit: &Unit, now: InForce) -> Self {
        self.units.extend(unit.sheet.varies().then_some((unit.id, now)));
        self
    }
}

impl Part<'_> {
    pub(in crate::kr) fn has_gates(&self) -> bool {
        !self.gates.is_empty()
    }
}

impl<'a> Skirmish<'a> {
    /// The battle, with some units' rules in force.
    pub(in crate::kr) fn under(self, settled: &Settled) -> Cow<'a, Kr> {
        let mut kr = Cow::Borrowed(self.kr);
        for (id, now) in &settled.units {
            if let Some(unit) = kr.to_mut().units.unit_mut(*id) {
                unit.put_in_force(&self.rules().special_rules, now.clone());
            }
        }
        kr
    }

    /// One of this battle's units, given the same unit from another copy of it.
    pub(in crate::kr) fn own(self, unit: &'a Unit) -> &'a Unit {
        self.kr.unit(unit.id).unwrap_or(unit)
    }

    /// There is none unless some rule of the unit's varies.
    fn part(
        self,
        [unit, enemy]: [&'a Unit; 2],
        bearing: Bearing,
        conditions: impl FnOnce() -> Conditions,
        rules: impl FnOnce() -> RuleSet,
    ) -> Option<Part<'a>> {
        let all = &self.rules().special_rules;
        let rules = unit.sheet.varies().then(rules)?;
        let conditions = conditions().with_if(self.battle.turns.round == 1, Condition::FirstTurn);
        let possible = match bearing {
            // Each model has its own opponent.
            Bearing::Melee => conditions | Conditions::OF_THE_MOMENT,
            _ => conditions,
        };
        let mut gates = Occasion { bearings: &[bearing], possible }.gates(all, rules);
        let for_the_turn = OUTSIDE_ATTACKS.gates(all, rules);
        gates.retain(|gate| for_the_turn.iter().all(|it| it.word != gate.word));
        Some(Part { unit, enemy: Some(enemy), rules, gates, now: unit.in_force.and(conditions) })
    }

    /// The parts of those who are shot at.
    pub(super) fn parts_under_fire(
        self,
        target: &'a Unit,
        shooter: &'a Unit,
        cover: Cover,
    ) -> impl Iterator<Item = Part<'a>> {
        self.company(target).filter_map(move |unit| {
            let rules = || unit.sheet.rules(&self.rules().special_rules, |_, _| true);
            self.part(
                [unit, shooter],
                Bearing::BeingShot,
                || under_fire(cover != Cover::Open),
                rules,
            )
        })
    }

    /// The parts of all who are in a volley in which some guns fire.
    pub(in crate::kr) fn parts_in_volley(
        self,
        Aim { shooter, target, trigger, .. }: Aim<'a>,
        cover: Cover,
        fires: impl Fn(Gun) -> bool,
    ) -> Vec<Part<'a>> {
        let firers = self.firers(shooter, trigger).filter_map(|unit| {
            let rules =
                || unit.sheet.rules(&self.rules().special_rules, |arm, _| fires(Gun(unit.id, arm)));
            self.part([unit, target], Bearing::Shooting, || firing(unit, trigger, target), rules)
        });
        firers.chain(self.parts_under_fire(target, shooter, cover)).collect()
    }

    /// The parts of all who are in a power's attack, which counts as a shot in the open.
    pub(super) fn parts_in_power(
        self,
        caster: &'a Unit,
        arm: &Arm,
        target: &'a Unit,
    ) -> Vec<Part<'a>> {
        let rules = || arm.marks.set(&self.rules().special_rules);
        let own = self.part(
            [caster, target],
            Bearing::Shooting,
            || firing(caster, Trigger::Turn, target),
            rules,
        );
        own.into_iter().chain(self.parts_under_fire(target, caster, Cover::Open)).collect()
    }

    /// The parts of all who are in a round of hand-to-hand.
    pub(in crate::kr) fn parts_in_round(self, melee: Melee, units: [&'a Unit; 2]) -> Vec<Part<'a>> {
        let of_side = |side: usize| {
            let conditions = move || {
                let [own, enemy] = [side, 1 - side].map(|it| self.headcount(units[it]));
                in_a_round(melee.first_round.then_some(side == 0))
                    .with_if(own < enemy, Condition::Outnumbered)
                    .with_if(own > enemy, Condition::Outnumbering)
            };
            self.company(units[side]).filter_map(move |unit| {
                let rules =
                    || unit.sheet.rules(&self.rules().special_rules, |_, arm| is_in_hand(arm));
                self.part([unit, units[1 - side]], Bearing::Melee, conditions, rules)
            })
        };
        (0..2).flat_map(of_side).collect()
    }

    /// Asks about the needs of some parts' rules, and then takes their tests.
    pub(super) fn settle<P: Players>(
        self,
        parts: Vec<Part<'a>>,
        players: &mut P,
    ) -> Result<Settled, P::Wait> {
        let (rules, mut settled) = (&self.rules().special_rules, Settled::default());
        let needed = |part: &Part<'a>| -> Vec<_> {
            part.gates.iter().filter_map(|rule| self.needed(part, rule)).collect()
        };
        let (mut met, asked): (Vec<_>, Vec<_>) =
            parts.iter().flat_map(needed).partition(|it| it.circumstances.is_empty());
        if !asked.is_empty() {
            let answers = players.meets(&asked)?;
            met.extend(
                asked.into_iter().zip(answers).filter_map(|(it, is_met)| is_met.then_some(it)),
            );
        }
        for Part { unit, rules: set, gates, mut now, .. } in parts {
            now.open.extend(
                met.iter().filter(|it| it.unit.id == unit.id).map(|it| it.rule.word.clone()),
            );
            let tester = self.tester(unit, &gates, players)?;
            let about = |players: &mut P, rule: &Rule| {
                players.about(unit.id.0.into(), || format!("{}, for {}", unit.name(), rule.name()));
            };
            now.open.extend(tester.take(
                players,
                rules,
                now.opening(rules, set),
                gates.clone(),
                about,
            )?);
            let reached = now.opening(rules, set);
            let opened = gates.iter().filter_map(|gate| rules.opened(gate));
            let applied = opened.filter(|it| it.gate.is_none() && reached | it.set == reached);
            settled.facts.extend(applied.map(|rule| Fact::Applies(unit.id, rule.id)));
            settled.units.push((unit.id, now));
        }
        Ok(settled)
    }

    /// The gates of some parts that wait on the players' word, and with no circumstances, on a test.
    pub(in crate::kr) fn unsettled(self, parts: &[Part<'a>]) -> Vec<Needed<'a>> {
        let gate = |part: &Part<'a>, rule: &'a Rule| match rule.gate {
            Some(Gate::Test(_)) => {
                Some(Needed { unit: part.unit, enemy: part.enemy, rule, circumstances: Vec::new() })
            }
            _ => self.needed(part, rule).filter(|it| !it.circumstances.is_empty()),
        };
        parts
            .iter()
            .flat_map(|part| part.gates.iter().filter_map(move |rule| gate(part, rule)))
            .collect()
    }

    /// What the table must say for a rule's needs to be met. There is none if it has no needs, or if
    /// one is known not to hold.
    fn needed<'p>(self, part: &Part<'p>, rule: &'p Rule) -> Option<Needed<'p>> {
        let Some(Gate::Needs(needs)) = &rule.gate else { return None };
        let (unit, enemy, mut circumstances) = (part.unit, part.enemy, Vec::new());
        for &need in needs {
            match need {
                // In quick play a unit walks without the app being told.
                Circumstance::Moved if unit.inches_moved == 0 && self.battle.terms.quick => {
                    circumstances.push(need);
                }
                Circumstance::Moved if unit.inches_moved == 0 => return None,
                Circumstance::FlatOut if !unit.went_flat_out() => return None,
                Circumstance::Moved | Circumstance::FlatOut => {}
                _ => circumstances.push(need),
            }
        }
        Some(Needed { unit, enemy, rule, circumstances })
    }

    /// The table is asked about a leader nearby only if one of some `gates` tests Leadership.
    fn tester<P: Players>(
        self,
        unit: &'a Unit,
        gates: &[&Rule],
        players: &mut P,
    ) -> Result<Tester, P::Wait> {
        let tests_leadership =
            |rule: &&Rule| matches!(rule.gate, Some(Gate::Test(it)) if tested(it) == Some(Key::Ld));
        let is_tested = !unit.is_vehicle() && gates.iter().any(tests_leadership);
        Ok(Tester {
            seat: unit.owner(),
            leadership: if is_tested { self.leadership(self.host(unit), players)? } else { 0 },
            initiative: unit.initiative(),
            is_vehicle: unit.is_vehicle(),
            feels_no_fear: unit.feels_no_fear(),
        })
    }

    /// The facts of settling the gates that hold for a whole turn.
    pub(super) fn settle_for_the_turn<P: Players>(
        self,
        players: &mut P,
    ) -> Result<Vec<Fact>, P::Wait> {
        let all = &self.rules().special_rules;
        let part = |unit: &'a Unit| {
            let rules = unit.sheet.rules(all, |_, _| true);
            Part {
                unit,
                enemy: None,
                rules,
                gates: OUTSIDE_ATTACKS.gates(all, rules),
                now: InForce::NOTHING,
            }
        };
        let parts =
            self.units().filter(|unit| unit.sheet.varies()).map(part).filter(Part::has_gates);
        let Settled { units, mut facts } = self.settle(parts.collect(), players)?;
        let has_changed =
            |(id, now): &(UnitId, InForce)| self.kr.unit(*id).is_some_and(|it| it.in_force != *now);
        facts.extend(units.into_iter().filter(has_changed).map(|(id, now)| Fact::InForce(id, now)));
        Ok(facts)
    }
}

/// The conditions that hold for a unit that fires at another.
fn firing(unit: &Unit, trigger: Trigger, target: &Unit) -> Conditions {
    Quarry::of(&target.sheet)
        .conditions()
        .with(Condition::Shooting)
        .with_if(!unit.stance(trigger).moved, Condition::Stationary)
        .with_if(matches!(trigger, Trigger::Overwatch | Trigger::Charged), Condition::Overwatch)
}
