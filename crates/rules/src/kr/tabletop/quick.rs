//! Quick play: a volley or a round is one card, and its dice are rolled only if the players ask.

use effects::Gate;
use engine::{Fields, Hand, Input, Settings, Table};
use serde::{Deserialize, Serialize};

use super::{ShotCard, Tabletop};
use crate::kr::{
    Act, Mechanism, Needed, Pairing, Phase, Step, Trigger, UnitAct, UnitId, play::Part,
};
use crate::{Outcome, Played, words};

/// A step of an attack, with what its card has settled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Carded {
    pub(super) act: Act,
    /// The rules whose needs are met, each with its unit.
    pub(super) ticked: Vec<(UnitId, String)>,
    /// Who is in contact, in a round.
    pub(super) pairs: Vec<Pairing>,
    pub(super) by_app: bool,
}

impl From<Carded> for crate::Step {
    fn from(carded: Carded) -> Self {
        Step::Carded(Box::new(carded)).into()
    }
}

impl<'a, T: Table> Tabletop<'a, T> {
    pub(in crate::kr) fn quickly(&mut self, act: &Act) -> Played<T> {
        let skirmish = self.skirmish;
        let suppresses = |id| skirmish.unit(id).is_some_and(|it| it.is_under(Mechanism::Suppress));
        match *act {
            Act::Unit(shooter, UnitAct::Aim(target, trigger))
                if trigger != Trigger::Turn || !suppresses(shooter) =>
            {
                let settings = skirmish.kr.measures.recall([shooter, target]);
                self.shot_card(&ShotCard { shooter, target, trigger, held: None, settings })
            }
            Act::Unit(charger, UnitAct::Fight(other)) => {
                self.round_card([charger, other], &Settings::default())
            }
            _ => {
                if self.is_for_anyone() && !skirmish.battle.terms.app_rolls {
                    self.table.hand(Hand::Anyone);
                }
                skirmish.play(act, self)
            }
        }
    }

    /// Whether either phone may answer, so that hand-to-hand needs only one.
    pub(super) fn is_for_anyone(&self) -> bool {
        self.skirmish.battle.terms.quick && self.skirmish.kr.phase == Some(Phase::HandToHand)
    }

    /// If the app rolls a round, it rolls each bout and its blows too.
    pub(in crate::kr) fn carry_out(&mut self, carded: &'a Carded) -> Played<T> {
        self.carded = Some(carded);
        if carded.by_app {
            self.table.hand(Hand::App);
        }
        let (facts, steps) = self.skirmish.play(&carded.act, self)?.into_parts();
        let follow = |step| match step {
            crate::Step::Kr(Step::Play(act @ (Act::Bout { .. } | Act::Blows { .. })))
                if carded.by_app =>
            {
                Carded { act, ticked: Vec::new(), pairs: Vec::new(), by_app: true }.into()
            }
            step => step,
        };
        Ok(Outcome::nothing().and_all(facts).then_all(steps.into_iter().map(follow)))
    }

    /// A tick box for each rule in an attack that waits on the players' word or on a test.
    pub(super) fn gate_fields<'f>(&self, parts: &[Part<'a>]) -> Fields<'f, Vec<(UnitId, String)>> {
        let field = |Needed { unit, rule, circumstances, .. }| {
            let condition = match rule.gate {
                Some(Gate::Test(trial)) => trial.name().to_owned(),
                _ => words::list(circumstances.iter().map(|it| it.name())),
            };
            let (key, ticked) =
                (format!("rule-{}-{}", unit.id.0, rule.word), (unit.id, rule.word.clone()));
            Input::toggle(false)
                .field(key, format!("{} of {}: {condition}", rule.full_name(), unit.name()))
                .map(move |is_ticked| is_ticked.then(|| ticked.clone()))
        };
        Fields::all(self.skirmish.unsettled(parts).into_iter().map(field))
            .map(|all| all.into_iter().flatten().collect())
    }
}
