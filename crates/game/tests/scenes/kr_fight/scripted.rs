//! A second table for the rules: units on a line, with scripted choices and dice and no prompts.

use std::{collections::VecDeque, sync::Arc};

use board::Inches;
use dice::{Dice, Roll, Script, ScriptError, Tally};
use rules::{
    Fact, Step,
    battle::{Army, Battle, Place, forces, turns},
    kr::{
        self, Act, Aim, AreaShot, Chance, Commanders, Condition, Covered, Decision, Gun, Kr, Menu,
        Pace, Pairing, Path, Phase, Pick, Response, Sight, Skirmish, Space, State, Stride, Travel,
        Travelled, Unit, UnitId, Who,
    },
};

use super::{ANN, BO, Seat, army, game, rifle, troop};

const GUNNERS: UnitId = UnitId(0);
const BLADE: UnitId = UnitId(1);
const PICKETS: UnitId = UnitId(2);
const SENTRY: UnitId = UnitId(3);

type Answer<T> = Result<T, ScriptError>;

/// Open ground with no width. Ann faces up the line, and Bo down it.
struct Line {
    /// Each unit's inches along the line.
    spots: [i16; 4],
    /// What is to be done, in order.
    plans: VecDeque<(Phase, UnitId, kr::Plan)>,
    dice: Script,
}

impl Line {
    fn gap(&self, one: UnitId, other: UnitId) -> u8 {
        self.spots[usize::from(one.0)].abs_diff(self.spots[usize::from(other.0)]) as u8
    }
}

impl Dice for Line {
    type Wait = ScriptError;

    fn throw(&mut self, roll: Roll) -> Answer<Tally> {
        self.dice.throw(roll)
    }
}

impl Space<Unit> for Line {
    fn sight(&mut self, aim: Aim<'_>) -> Answer<Option<Sight>> {
        let distance = Inches::whole(self.gap(aim.shooter.id, aim.target.id).into());
        Ok(Some(Sight { distance, ..Sight::default() }))
    }

    fn covered(&mut self, _: Aim<'_>, shot: AreaShot<'_>) -> Answer<Covered> {
        Ok(Covered { wholly: shot.drift.is_none().into(), ..Covered::default() })
    }

    fn models_by(&mut self, _: Who, _: u8, _: &[&Unit]) -> Answer<Vec<(UnitId, Covered)>> {
        Ok(Vec::new())
    }

    fn touching(&mut self, [one, other]: [&Unit; 2]) -> Answer<Vec<Pairing>> {
        let touch = self.gap(one.id, other.id) == 0;
        Ok(one
            .survivors()
            .zip(other.survivors())
            .filter(|_| touch)
            .map(|pair| Pairing::level(pair.into()))
            .collect())
    }

    fn near(
        &mut self,
        _: Seat,
        units: &[&Unit],
        inches: u8,
        others: &[&Unit],
    ) -> Answer<Vec<UnitId>> {
        let is_near = |id: &UnitId| others.iter().any(|other| self.gap(*id, other.id) <= inches);
        Ok(units.iter().map(|unit| unit.id).filter(is_near).collect())
    }

    fn holds(&mut self, unit: &Unit, condition: Condition<'_>) -> Answer<bool> {
        Ok(self.may_hold(unit, condition))
    }

    fn may_hold(&self, unit: &Unit, condition: Condition<'_>) -> bool {
        match condition {
            Condition::InCover
            | Condition::NearCover(_)
            | Condition::CanDisperse(_)
            | Condition::InAreaTerrain
            | Condition::FitToRally
            | Condition::Infiltrated => false,
            Condition::Sees(_)
            | Condition::Watches(_)
            | Condition::IsSurprisedBy(_)
            | Condition::InChargeRange(..)
            | Condition::Faces(_)
            | Condition::AdvancesOn(_) => true,
            Condition::Near(inches, Who(other, _)) => self.gap(unit.id, other) <= inches,
            Condition::Touches(other) => self.gap(unit.id, other.id) == 0,
            Condition::Within(inches, other) => self.gap(unit.id, other.id) <= inches,
        }
    }

    fn path(&mut self, _: &Unit, _: Stride) -> Answer<Path> {
        Ok(Path::default())
    }

    fn landing(&mut self, _: &Unit, _: bool) -> Answer<Path> {
        Ok(Path::default())
    }

    fn travel(&mut self, unit: &Unit, travel: Travel) -> Answer<Travelled> {
        let forward = if unit.owner() == ANN { 1 } else { -1 };
        let (inches, way, arrived) = match travel {
            Travel::Advance(inches) => (inches, forward, true),
            Travel::Charge(target, most) => {
                let gap = self.gap(unit.id, target);
                (gap.min(most), forward, gap <= most)
            }
            Travel::Flee(inches) | Travel::PushedBack(inches) => (inches, -forward, true),
            Travel::FollowUp(_) => (0, forward, false),
            _ => (0, forward, true),
        };
        self.spots[usize::from(unit.id.0)] += i16::from(inches) * way;
        Ok(Travelled { inches, arrived })
    }
}

impl Commanders for Line {
    fn activate(&mut self, _: Seat, phase: Phase, _: &[&Unit]) -> Answer<Option<UnitId>> {
        Ok(self.plans.front().filter(|next| next.0 == phase).map(|next| next.1))
    }

    fn plan(&mut self, _: &Unit, menu: &Menu) -> Answer<Option<kr::Plan>> {
        let (.., plan) = self.plans.pop_front().unwrap();
        assert!(menu.plans.iter().any(|(offered, _)| *offered == plan), "{plan:?} is not allowed");
        Ok(Some(plan))
    }

    /// The lowest on the line.
    fn pick(&mut self, _: Seat, _: Pick, units: &[&Unit]) -> Answer<UnitId> {
        Ok(units.iter().map(|unit| unit.id).min_by_key(|id| self.spots[usize::from(id.0)]).unwrap())
    }

    fn pick_model(&mut self, _: Seat, models: &[Who]) -> Answer<Who> {
        Ok(models[0])
    }

    fn hold_fire(&mut self, _: &Unit, _: &[Gun]) -> Answer<Vec<Gun>> {
        Ok(Vec::new())
    }

    fn decides(&mut self, _: &Unit, _: Decision<'_>) -> Answer<bool> {
        Ok(false)
    }

    fn react(&mut self, _: Seat, _: &[Response]) -> Answer<Option<Response>> {
        Ok(None)
    }

    fn takes(&mut self, _: &Unit, _: Chance) -> Answer<bool> {
        Ok(false)
    }

    fn meets(&mut self, needs: &[kr::Needed<'_>]) -> Answer<Vec<bool>> {
        Ok(vec![false; needs.len()])
    }

    fn casualties(&mut self, _: Seat, _: &[&Unit]) -> Option<Vec<usize>> {
        None
    }
}

/// Two cards a side, at the start of Ann's first turn.
fn mustered() -> (Battle, Kr) {
    let anns = [troop("Gunners", 2, "").armed(rifle()), troop("Blade", 1, "")];
    let bos = [troop("Pickets", 4, ""), troop("Sentry", 1, "")];
    let terms = game(&anns, &bos).start().game.terms().clone();
    let armies = [anns, bos]
        .map(|troops| Army::new(Some(Arc::new(terms.admit(&army(&troops)).unwrap())), None));
    let (mut battle, mut kr) = (Battle::new(terms, armies.into()), Kr::default());
    for seat in [ANN, BO] {
        battle.forces.apply(&forces::Fact::Laid { seat, cards: vec![0, 1] });
        for card in [1, 2] {
            let unit = &battle.forces.card(Place(seat, card)).unwrap().card.units[0];
            let sheet = army::second::Sheet::read(
                unit,
                effects::SpecialRules::built_in(effects::Edition::Kr),
            )
            .unwrap()
            .into();
            kr.apply(&kr::Fact::Enlisted(Place(seat, card), 0, sheet), &battle);
        }
    }
    battle.turns.apply(&turns::Fact::RoundBegan);
    battle.turns.apply(&turns::Fact::TurnBegan(ANN));
    (battle, kr)
}

/// Ann's turn: the Gunners walk and shoot at the Pickets, and the Blade charges the Sentry.
/// It gives the units, and where they end up.
fn turn(spots: [i16; 4], faces: &[u8]) -> (Kr, [i16; 4]) {
    let charge = (Phase::Movement, BLADE, kr::Plan::Go(Pace::Charge));
    let walk = (Phase::Movement, GUNNERS, kr::Plan::Go(Pace::Walk));
    let shoot = (Phase::Shooting, GUNNERS, kr::Plan::Shoot(PICKETS));
    // A charge is confirmed, since it may be made with an Order.
    let plans = [charge, charge, walk, shoot].into();
    let mut line = Line { spots, plans, dice: Script::new(faces.iter().copied()) };
    let (mut battle, mut kr) = mustered();
    let mut agenda = vec![Step::from(Act::EndTurn), Act::Turn(ANN).into()];
    while let Some(step) = agenda.pop() {
        let Step::Kr(kr::Step::Play(act)) = step else { panic!("{step:?} needs a tabletop") };
        let outcome = Skirmish { battle: &battle, kr: &kr }.play(&act, &mut line).unwrap();
        let (facts, steps) = outcome.into_parts();
        for fact in facts {
            match fact {
                Fact::Kr(fact) => kr.apply(&fact, &battle),
                Fact::Forces(fact) => battle.forces.apply(&fact),
                fact => panic!("{fact:?} is no part of a turn"),
            }
        }
        agenda.extend(steps.into_iter().rev());
    }
    assert!(line.dice.is_spent() && line.plans.is_empty());
    (kr, line.spots)
}

fn strengths(kr: &Kr) -> Vec<usize> {
    kr.units.iter().map(|unit| unit.strength()).collect()
}

#[test]
fn a_move_a_shot_a_charge_and_a_fight_are_played_with_no_prompts() {
    // At 16", BS3 needs a 4: one hit, one wound, and a Break test passed on 7.
    let shooting = [4, 3, 4, 3, 4];
    // The charger wins by 9 to 5, and his one hit wounds.
    let fight = [5, 2, 4];
    let (kr, spots) = turn([0, 10, 20, 18], &[&shooting[..], &fight].concat());
    assert_eq!(spots, [4, 18, 20, 18]);
    assert_eq!(strengths(&kr), [2, 1, 3, 0]);
    assert!(kr.unit(SENTRY).is_some_and(|sentry| sentry.wounds(0) == 0) && kr.melees.is_empty());
}

#[test]
fn the_line_decides_the_range_whether_a_charge_reaches_and_where_a_unit_flees() {
    // At 11", BS3 needs a 3: two hits, two wounds, a Break test failed on 8, and 5" of flight.
    let (kr, spots) = turn([5, 10, 20, 19], &[3, 3, 4, 4, 4, 4, 2, 3]);
    assert_eq!(spots, [9, 18, 25, 19]);
    assert_eq!(strengths(&kr), [2, 1, 2, 1]);
    assert!(kr.unit(PICKETS).unwrap().is(State::Broken) && kr.melees.is_empty());
}
