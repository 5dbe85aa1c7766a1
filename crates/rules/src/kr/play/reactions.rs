//! KR-24: offering Reactions, and what each does at once.

use board::Hour;
use dice::{Die, Pool, Purpose, Roll, Seat};

use super::{Act, UnitAct, pick};
use crate::{
    Outcome, Played,
    kr::{
        Condition, Decision, Drill, Fact, Mechanism, Need, Occasion, Pick, Players, Response,
        RuleId, Skirmish, State, Test, Travel, Trigger, Unit, Until,
    },
};

const REACTION: Purpose = Purpose::new("reaction-test", "Reaction").rule("KR-24");
const SHIFT: Purpose = Purpose::new("shift", "Inches to shift").rule("KR-28");
const DIRECTION: Purpose = Purpose::new("scramble", "Hour to scramble towards").rule("KR-38");
const SPOT: Purpose = Purpose::new("spot-test", "Initiative, to keep it in sight").rule("KR-29");

impl<'a> Skirmish<'a> {
    /// The Reactions of an occasion that a unit may try, and that `fit`.
    pub(super) fn responses(
        self,
        unit: &Unit,
        occasion: Occasion,
        fits: impl Fn(Drill) -> bool,
    ) -> Vec<Response> {
        let drills = self.rules().drills.of(occasion).filter(|drill| fits(*drill));
        let tests = drills.filter_map(|drill| Some((drill, self.test_for(unit, drill, 0).ok()?)));
        tests.map(|reaction| Response { unit: unit.id, reaction: Some(reaction) }).collect()
    }

    /// Fire from Overwatch, if a unit is on it.
    pub(super) fn overwatch(self, unit: &Unit) -> Option<Response> {
        (unit.is(State::Overwatch) && self.may_fire(unit, Trigger::Overwatch))
            .then_some(Response { unit: unit.id, reaction: None })
    }

    /// Offers each enemy whatever it can do about the moves of `mover`.
    pub(in crate::kr) fn offer_answers_to_moves<P: Players>(
        self,
        mover: Seat,
        players: &mut P,
    ) -> Result<Option<Act>, P::Wait> {
        let moving = self.moving(players);
        for seat in self.battle.enemies(mover) {
            let watchers = (!moving.is_empty()).then(|| self.army(seat)).into_iter().flatten();
            let answers = watchers.flat_map(|unit| self.answers_to_moves(unit, &moving, players));
            let answers: Vec<_> = answers.collect();
            if let Some(Response { unit, reaction }) = players.react(seat, &answers)? {
                let drill = reaction.map(|(drill, _)| self.entry(drill).id);
                return Ok(Some(Act::Unit(unit, UnitAct::AnswerMove(drill))));
            }
        }
        Ok(None)
    }

    fn answers_to_moves<P: Players>(
        self,
        unit: &Unit,
        moving: &[&'a Unit],
        players: &P,
    ) -> Vec<Response> {
        let answers = |reacts| self.movers(unit, moving, reacts, players).next().is_some();
        let mut responses = Vec::from_iter(self.overwatch(unit).filter(|_| answers(false)));
        let mut reactions = self.rules().drills.of(Occasion::EnemyMoves);
        if reactions.any(|drill| self.test_for(unit, drill, 0).is_ok()) && answers(true) {
            let fits = |drill: Drill| {
                !drill.needs(Need::InAreaTerrain)
                    || players.may_hold(unit, Condition::InAreaTerrain)
            };
            responses.extend(self.responses(unit, Occasion::EnemyMoves, fits));
        }
        responses
    }

    /// The active player's units whose moves could be answered.
    fn moving<P: Players>(self, players: &P) -> Vec<&'a Unit> {
        let is_moving = |unit: &Unit| {
            Some(unit.owner()) == self.battle.turns.active && players.may_be_moving(unit)
        };
        self.kr
            .units
            .hosts(is_moving)
            .filter(|mover| !mover.is(State::Hidden) && !self.is_engaged(mover))
            .collect()
    }

    /// Those of them that one unit could be answering. A Reaction needs one that has moved,
    /// but Overwatch may catch one as it sets off.
    fn movers<P: Players>(
        self,
        unit: &Unit,
        moving: &[&'a Unit],
        reacts: bool,
        players: &P,
    ) -> impl Iterator<Item = &'a Unit> {
        let answerable = move |mover: &&Unit| match reacts {
            true => {
                // In quick play a unit walks without the app being told.
                let may_have_walked = self.battle.terms.quick && !mover.is(State::Settled);
                (mover.is(State::Moved) || mover.is(State::Landed) || may_have_walked)
                    && players.may_hold(unit, Condition::IsSurprisedBy(mover))
            }
            false => {
                players.may_hold(unit, Condition::Watches(mover))
                    && self.bears_on(unit, Trigger::Overwatch, mover, players)
            }
        };
        moving.iter().copied().filter(answerable)
    }

    pub(super) fn answer_move<P: Players>(
        self,
        unit: &Unit,
        drill: Option<RuleId>,
        players: &mut P,
    ) -> Played<P> {
        let mut movers: Vec<_> =
            self.movers(unit, &self.moving(players), drill.is_some(), players).collect();
        movers.sort_by_key(|mover| Some(mover.id) != self.kr.last_mover);
        // Only Get Down! is made against one enemy in particular.
        let reaction = drill.and_then(|id| self.rules().drills.get(&id));
        if reaction.is_some_and(|reaction| !reaction.does(Mechanism::GetDown)) {
            movers.truncate(1);
        }
        let deed = pick(players, unit.owner(), Pick::Mover, &movers)?.map(|mover| match drill {
            Some(drill) => UnitAct::React { drill, against: mover.id },
            None => UnitAct::Aim(mover.id, Trigger::Overwatch),
        });
        Ok(Outcome::nothing().then_all(deed.map(|deed| unit.does(deed))))
    }

    pub(super) fn react<P: Players>(
        self,
        unit: &Unit,
        id: RuleId,
        enemy: &Unit,
        players: &mut P,
    ) -> Played<P> {
        let Some(drill) = self.rules().drills.get(&id) else { return Ok(Outcome::nothing()) };
        let (seat, tried) =
            (unit.owner(), Outcome::of(unit.becomes(State::Reacted, Until::EndOfGameTurn)));
        players.about(0, || format!("{} for {}", self.entry(drill).name, unit.name()));
        if !self
            .test_for(unit, drill, 0)
            .map_or(Ok(false), |test| test.take(players, &REACTION, seat))?
        {
            return Ok(tried.and(Fact::Faltered(unit.id, id)));
        }
        players.about(0, || unit.name().to_owned());
        // Under fire it is Pinned only once the attack is over, so that it is no easier to hit.
        let is_due = |state: &State| state.waits() || drill.when != Occasion::EnemyShoots;
        let reacted = |tried: Outcome| {
            let reacted = tried.and(Fact::Reacted(unit.id, id)).and_all(self.statuses(unit, drill));
            reacted.and_all(self.price(unit, drill, is_due))
        };
        let d3 = Roll::of(Pool::one(Die::D3), &SHIFT, seat);
        let travel = match drill.effects.mechanism {
            Some(Mechanism::StayBack) => Travel::StayBack(players.roll(d3)?.score()),
            Some(Mechanism::Disperse) => Travel::Disperse(self.movement(unit)),
            Some(Mechanism::Scramble) => {
                let hour = Hour::new(
                    players.roll(Roll::of(Pool::one(Die::D12), &DIRECTION, seat))?.score(),
                );
                Travel::Scramble(hour.unwrap_or(Hour::TWELVE), players.roll(d3)?.score())
            }
            Some(Mechanism::GetDown) => return self.get_down(reacted(tried), unit, enemy, players),
            Some(Mechanism::FireAtCharger) => {
                return Ok(reacted(tried).then(unit.does(UnitAct::Aim(enemy.id, Trigger::Charged))));
            }
            Some(
                Mechanism::Hide
                | Mechanism::PickOnSixes
                | Mechanism::Suppress
                | Mechanism::SplitFire
                | Mechanism::PushBack,
            )
            | None => return Ok(reacted(tried)),
        };
        Ok(match players.travel(unit, travel)?.arrived {
            true => reacted(tried).and(Fact::Shifted(unit.id, travel)),
            false => tried.and(Fact::Faltered(unit.id, id)),
        })
    }

    /// KR-29.
    fn get_down<P: Players>(
        self,
        outcome: Outcome,
        unit: &Unit,
        enemy: &Unit,
        players: &mut P,
    ) -> Played<P> {
        players.about(0, || enemy.name().to_owned());
        if !Test::Characteristic(self.initiative(enemy)).take(players, &SPOT, enemy.owner())? {
            return Ok(outcome.and(enemy.becomes(State::CantTarget(unit.id), Until::EndOfTurn)));
        }
        if !self.may_fire(enemy, Trigger::Turn)
            || !self.targets(enemy, Trigger::Snap, players).any(|target| target.id == unit.id)
            || !players.decides(enemy, Decision::SnapAt(unit))?
        {
            return Ok(outcome);
        }
        Ok(outcome
            .and(enemy.becomes(State::HasShot, Until::EndOfTurn))
            .then(enemy.does(UnitAct::Aim(unit.id, Trigger::Snap))))
    }
}
