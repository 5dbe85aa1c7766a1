//! A unit's fire: who may shoot at whom, the Reactions to it, and what follows.

use army::second::{Arm, Reach};
use dice::Purpose;
use effects::Ability;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Act, Casualty, Results, Salvo, SideEffects, UnitAct};
use crate::{
    Outcome, Played,
    kr::{
        Aim, Condition, Cover, Drill, Fact, Gun, Mechanism, Need, Occasion, Players, Response,
        Sight, Skirmish, State, Test, Trigger, Unit, UnitId, Until,
    },
};

const STEADY: Purpose =
    Purpose::new("overwatch-test", "Leadership, to stay on Overwatch").rule("2E-3");

/// Fire that has been declared and measured.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Volley {
    pub target: UnitId,
    pub trigger: Trigger,
    pub held: Vec<Gun>,
    pub sight: Sight,
}

impl<'a> Skirmish<'a> {
    /// Whether a unit could fire at something.
    pub(in crate::kr) fn may_fire(self, unit: &Unit, trigger: Trigger) -> bool {
        !self.is_silent(unit) && self.usable_guns(unit, trigger).next().is_some()
    }

    fn is_silent(self, unit: &Unit) -> bool {
        (unit.is(State::Broken) && !unit.obeys_though_broken())
            || unit.is(State::Dazed)
            || self.is_engaged(self.outside(unit))
            || self.transport(unit).is_some_and(|it| it.is(State::Ran))
    }

    /// The farthest that a unit could fire, if it could at all.
    pub(in crate::kr) fn range(self, unit: &Unit, trigger: Trigger) -> Option<u8> {
        if self.is_silent(unit) {
            return None;
        }
        let mut farthest = None;
        for member in self.firers(unit, trigger) {
            let longest = member.sheet.weapons.iter().map(reach).max();
            for model in member.living() {
                if farthest >= longest {
                    break;
                }
                let guns = member.guns(model, trigger);
                farthest =
                    farthest.max(guns.map(|(arm, _)| reach(&member.sheet.weapons[arm])).max());
            }
        }
        farthest
    }

    /// Whether a unit could fire, and a target may be in its sight and range.
    pub(super) fn bears_on<P: Players>(
        self,
        unit: &Unit,
        trigger: Trigger,
        target: &Unit,
        players: &P,
    ) -> bool {
        self.range(unit, trigger).is_some_and(|range| in_reach(unit, range, target, players))
    }

    /// Each weapon that each model of a unit's company could fire, at some range.
    fn usable_guns(self, unit: &'a Unit, trigger: Trigger) -> impl Iterator<Item = (Gun, &'a Arm)> {
        self.firers(unit, trigger).flat_map(move |member| {
            let guns = member.living().flat_map(move |model| member.guns(model, trigger));
            guns.map(|(arm, _)| (Gun(member.id, arm), &member.sheet.weapons[arm]))
        })
    }

    /// A unit and then its characters, less any that have spent their turn's fire.
    pub(in crate::kr) fn firers(
        self,
        unit: &'a Unit,
        trigger: Trigger,
    ) -> impl Iterator<Item = &'a Unit> {
        self.company(unit).rev().filter(move |member| {
            let spent = [State::HasShot, State::Ran, State::CantFire];
            trigger != Trigger::Turn || !spent.into_iter().any(|state| member.is(state))
        })
    }

    /// KR-12: any unit in sight that is neither hidden nor locked in hand-to-hand.
    pub(super) fn targets<P: Players>(
        self,
        shooter: &Unit,
        trigger: Trigger,
        players: &P,
    ) -> impl Iterator<Item = &'a Unit> {
        let range = self.range(shooter, trigger);
        let has_blast =
            move || self.usable_guns(shooter, trigger).any(|(_, arm)| super::salvo::has_area(arm));
        let suppresses = trigger == Trigger::Turn && shooter.is_under(Mechanism::Suppress);
        let enemies = range.map(|_| self.enemies(shooter.owner())).into_iter().flatten();
        enemies.filter(move |target| {
            (!target.is(State::Hidden) || (target.is(State::Detected) && has_blast()))
                && (!suppresses || target.can_be_suppressed())
                && !self.is_engaged(target)
                && !shooter.is(State::CantTarget(target.id))
                && range.is_some_and(|range| in_reach(shooter, range, target, players))
        })
    }

    pub(super) fn could_suppress<P: Players>(self, shooter: &Unit, players: &P) -> bool {
        self.targets(shooter, Trigger::Turn, players).any(Unit::can_be_suppressed)
    }

    pub(super) fn aim<P: Players>(
        self,
        shooter: &Unit,
        target: &Unit,
        trigger: Trigger,
        players: &mut P,
    ) -> Played<P> {
        if !self.may_fire(shooter, trigger) {
            return Ok(Outcome::nothing().and_all(shooter.done_firing(trigger)));
        }
        if trigger == Trigger::Turn && shooter.is_under(Mechanism::Suppress) {
            let range = self.range(shooter, trigger);
            let reaches = players.holds(shooter, Condition::Within(range.unwrap_or(0), target))?;
            let pinned = if reaches { self.pin(shooter, trigger, target, players)? } else { None };
            let suppressed = target.becomes(State::SuppressedBy(shooter.id), Until::NextTurn);
            return Ok(Outcome::nothing()
                .and_all(shooter.done_firing(trigger))
                .and_all(reaches.then_some(suppressed))
                .and_all(pinned));
        }
        let guns = self.choice_of_guns(shooter, trigger);
        let held = if guns.len() > 1 { players.hold_fire(shooter, &guns)? } else { Vec::new() };
        // Range is measured after declaring, so a shot that falls short is spent.
        let aim = Aim { shooter, target, trigger, held: &held };
        let Some(sight) = players.sight(aim)? else {
            return Ok(Outcome::nothing().and_all(self.wasted(aim)));
        };
        let volley = Volley { target: target.id, trigger, held, sight };
        Ok(Outcome::nothing().then(shooter.does(UnitAct::Fire(Box::new(volley)))))
    }

    /// Each weapon that a unit and its characters could fire, once.
    pub(in crate::kr) fn choice_of_guns(self, shooter: &'a Unit, trigger: Trigger) -> Vec<Gun> {
        self.usable_guns(shooter, trigger).map(|(gun, _)| gun).sorted().dedup().collect()
    }

    /// The facts of firing at a target that turns out to be out of range or sight.
    pub(in crate::kr) fn wasted(self, aim: Aim<'a>) -> Vec<Fact> {
        let salvoes = self.salvoes(aim, &Sight::default());
        let spent = salvoes.iter().flat_map(|salvo| salvo.wasted(aim));
        spent.chain(aim.shooter.done_with_target(aim.trigger, !salvoes.is_empty())).collect()
    }

    /// The target's Reaction to some salvoes, if it makes one.
    pub(in crate::kr) fn reaction_to<P: Players>(
        self,
        aim: Aim<'_>,
        cover: Cover,
        salvoes: &[Salvo<'_>],
        players: &mut P,
    ) -> Result<Option<Act>, P::Wait> {
        let blasts = salvoes
            .iter()
            .any(|salvo| salvo.arm.blast.is_some() || salvo.arm.is(Ability::Ordnance));
        let responses = self.answers_to_fire(aim, cover, blasts, players);
        let reaction =
            players.react(aim.target.owner(), &responses)?.and_then(|response| response.reaction);
        let react =
            |(drill, _)| UnitAct::React { drill: self.entry(drill).id, against: aim.shooter.id };
        Ok(reaction.map(|it| aim.target.does(react(it))))
    }

    pub(super) fn fired<P: Players>(
        self,
        shooter: &Unit,
        target: &Unit,
        (volley, results): &(Volley, Results),
        players: &mut P,
    ) -> Played<P> {
        let aim = Aim { shooter, target, trigger: volley.trigger, held: &volley.held };
        self.land(
            (aim, &volley.sight, &self.salvoes(aim, &volley.sight)),
            Some(results),
            Outcome::nothing(),
            players,
        )
    }

    pub(super) fn fire<P: Players>(
        self,
        shooter: &Unit,
        target: &Unit,
        volley: &Volley,
        players: &mut P,
    ) -> Played<P> {
        let aim = Aim { shooter, target, trigger: volley.trigger, held: &volley.held };
        let salvoes = self.salvoes(aim, &volley.sight);
        if let Some(reaction) = self.reaction_to(aim, volley.sight.cover, &salvoes, players)? {
            let again = shooter.does(UnitAct::Fire(Box::new(volley.clone())));
            return Ok(Outcome::nothing().then_all([reaction, again]));
        }
        let parts = self
            .parts_in_volley(aim, volley.sight.cover, |gun| salvoes.iter().any(|it| it.gun == gun));
        if parts.is_empty() {
            return self.land((aim, &volley.sight, &salvoes), None, Outcome::nothing(), players);
        }
        let settled = self.settle(parts, players)?;
        let kr = self.under(&settled);
        let now = Skirmish { kr: &kr, ..self };
        let aim = Aim { shooter: now.own(shooter), target: now.own(target), ..aim };
        let told = Outcome::nothing().and_all(settled.facts);
        now.land((aim, &volley.sight, &now.salvoes(aim, &volley.sight)), None, told, players)
    }

    /// Adds what comes of a volley. Its dice are rolled, unless the players have given their `results`.
    fn land<P: Players>(
        self,
        volley @ (aim, sight, salvoes): (Aim<'_>, &Sight, &[Salvo<'_>]),
        results: Option<&Results>,
        outcome: Outcome,
        players: &mut P,
    ) -> Played<P> {
        let Aim { shooter, target, trigger, .. } = aim;
        let (mut struck, mut own) = (Casualty::new(self, target), Casualty::new(self, shooter));
        let (mut side_effects, mut was_hit) = (SideEffects::default(), false);
        let lost =
            results.is_none().then(|| players.casualties(shooter.owner(), &[target])).flatten();
        if let Some(results) = results {
            was_hit = self.take_results(
                volley,
                results,
                [&mut struck, &mut own],
                &mut side_effects,
                players,
            )?;
        }
        for (number, salvo) in (0..).zip(salvoes) {
            if results.is_none() && lost.is_none() && struck.living().next().is_some() {
                players.about(number, || salvo.caption());
                was_hit |= self.resolve(
                    aim,
                    sight,
                    salvo,
                    [&mut struck, &mut own],
                    &mut side_effects,
                    players,
                )?;
            }
            side_effects.facts.extend(salvo.spent(aim));
        }
        if let Some(&[lost]) = lost.as_deref() {
            struck.remove(lost);
            was_hit = lost > 0;
        }
        let rattled = was_hit
            && target.is(State::Overwatch)
            && !target.is_fearless()
            && struck.living().next().is_some()
            && {
                let test = Test::Leadership(self.leadership(target, players)?);
                players.about(0, || target.name().to_owned());
                !test.take(players, &STEADY, target.owner())?
            };

        let is_under_fire = was_hit && struck.living().next().is_some();
        let pinned =
            if is_under_fire { self.pin(shooter, trigger, target, players)? } else { None };
        side_effects.splashes.extend(self.others_caught(aim, salvoes, players));
        let reacted = target.reaction.filter(|drill| drill.when == Occasion::EnemyShoots);
        let still_to_pay = |drill| self.price(target, drill, |state| !state.waits());
        let backfired = own.living().count() < self.headcount(shooter);
        let outcome = outcome
            .and_all(salvoes.is_empty().then_some(Fact::NoShot([shooter.id, target.id])))
            .and_all(side_effects.facts)
            .and_all(shooter.done_with_target(trigger, !salvoes.is_empty()))
            .and_all(target.ceases(State::Overwatch).filter(|_| rattled))
            .and_all(pinned)
            .and_all(reacted.into_iter().flat_map(still_to_pay))
            .and_all(reacted.map(|_| Fact::Lapsed(target.id)));
        Ok(own
            .settle(struck.settle(outcome))
            .then_all(side_effects.splashes)
            .then(target.does(UnitAct::Nerve))
            .then_all(backfired.then(|| shooter.does(UnitAct::Nerve))))
    }

    /// Where an Order pins, its target tests.
    fn pin<P: Players>(
        self,
        shooter: &Unit,
        trigger: Trigger,
        target: &Unit,
        players: &mut P,
    ) -> Result<Option<Fact>, P::Wait> {
        const PINNING: Purpose = Purpose::new("pinning", "Leadership, or be Pinned").rule("KR-18");
        if !shooter.stance(trigger).firing().pins || !target.can_be_pinned() {
            return Ok(None);
        }
        let test = Test::Leadership(self.leadership(target, players)?);
        players.about(0, || target.name().to_owned());
        let holds = test.take(players, &PINNING, target.owner())?;
        Ok((!holds).then(|| target.becomes(State::Pinned, Until::NextTurn)))
    }

    /// KR-24: nobody reacts to a hidden shooter.
    fn answers_to_fire<P: Players>(
        self,
        aim: Aim<'_>,
        cover: Cover,
        blasts: bool,
        players: &P,
    ) -> Vec<Response> {
        let Aim { shooter, target, .. } = aim;
        let sees = players.may_hold(target, Condition::Sees(shooter));
        let needs = [
            (Need::SeesEnemy, sees),
            (Need::InTheOpen, cover == Cover::Open),
            (Need::UnderBlast, blasts),
            (Need::NotTakingCover, !target.is(State::TakingCover)),
        ];
        let fits = |drill: Drill| {
            !shooter.is(State::Hidden)
                && needs.iter().all(|(need, met)| *met || !drill.needs(*need))
        };
        let mut responses = self.responses(target, Occasion::EnemyShoots, fits);
        // This is the dearest thing to measure, so it is asked last.
        responses.retain(|response| {
            !response.reaction.is_some_and(|(drill, _)| drill.does(Mechanism::Disperse))
                || (self.headcount(target) > 1
                    && players.may_hold(target, Condition::CanDisperse(shooter)))
        });
        responses
    }
}

impl Unit {
    /// Firing ends Overwatch, and gives away a hidden unit.
    fn done_firing(&self, trigger: Trigger) -> impl Iterator<Item = Fact> + use<> {
        let spent = match trigger {
            Trigger::Turn => Some(self.becomes(State::HasShot, Until::EndOfTurn)),
            Trigger::Overwatch => self.ceases(State::Overwatch),
            Trigger::Snap | Trigger::Charged => None,
        };
        spent.into_iter().chain(self.ceases(State::Hidden))
    }

    /// KR-32: under Split Fire, once some have `fired`, the rest may take another target.
    fn done_with_target(&self, trigger: Trigger, fired: bool) -> impl Iterator<Item = Fact> {
        let splits = fired && trigger == Trigger::Turn && self.is_under(Mechanism::SplitFire);
        self.done_firing(trigger).filter(move |fact| !splits || matches!(fact, Fact::Cleared(..)))
    }

    /// Whether fire or a power could pin it, if it is not Pinned already.
    pub fn can_be_pinned(&self) -> bool {
        self.can_be_suppressed() && !self.is_fearless() && !self.is(State::Pinned)
    }

    /// KR-31.
    pub fn can_be_suppressed(&self) -> bool {
        !(self.is_vehicle()
            || self.has(Ability::Monstrous)
            || self.has(Ability::IgnoresSuppression))
    }
}

fn in_reach<P: Players>(shooter: &Unit, range: u8, target: &Unit, players: &P) -> bool {
    players.may_hold(shooter, Condition::Within(range, target))
        && players.may_hold(shooter, Condition::Sees(target))
}

/// The farthest that a weapon shoots, in inches.
pub fn reach(arm: &Arm) -> u8 {
    /// The length of a flame template.
    const TEMPLATE: u8 = 8;
    match arm.reach {
        Reach::HandToHand => 0,
        Reach::Template => TEMPLATE,
        Reach::Bands { long, .. } => long,
    }
}
