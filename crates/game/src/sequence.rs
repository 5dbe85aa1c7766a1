//! The order of a game: how its edition, scenario and modules take turns.

use dice::Seat;
use engine::Table;
use rules::{
    Bot, Edition, Fact, Outcome, Played, Stage, Step,
    battle::{forces, turns},
    combat::{self, screen},
    fourth,
    kr::{self, Act},
};

use crate::{simulation::Imagined, state::State};

impl State {
    pub(crate) fn stage<T: Table>(&self, stage: Stage, table: &mut T) -> Played<T> {
        Ok(match stage {
            Stage::Opening if self.battle.terms.one_combat => Outcome::nothing()
                .then_all([forces::Step::Muster, forces::Step::LayOpen])
                .then(combat::Step::OneCombat),
            Stage::Opening => Outcome::nothing()
                .then_all(self.opening())
                .then_all(self.fighting_step(combat::Step::TrackBombarded))
                .then(Stage::Round),
            Stage::Round => Outcome::of(turns::Fact::RoundBegan)
                .then_all(self.battle.terms.scenario.start_of_round(&self.battle.terms))
                .then(Stage::Turns),
            Stage::Turns => {
                let turns = self.battle.turns.order.iter().copied().map(Stage::Turn);
                Outcome::nothing().then_all(turns).then(Stage::EndOfRound)
            }
            Stage::Turn(seat) if self.battle.takes_turns(seat) => {
                Outcome::of(turns::Fact::TurnBegan(seat))
                    .and_all(self.search(seat))
                    .then_all(self.turn(seat))
            }
            Stage::Turn(_) => Outcome::nothing(),
            Stage::EndOfRound => self.end_of_round(table)?,
            Stage::Forfeit => Outcome::of(self.battle.forfeit(self.scenario_awards())),
        })
    }

    /// The deep bot thinks as its turn begins.
    fn search(&self, seat: Seat) -> Option<Fact> {
        let stances = || Imagined::new(self, seat).map(|future| self.bots.search(&future));
        (self.battle.terms.bot(seat) == Some(Bot::Deep))
            .then(|| Fact::Stances(stances().unwrap_or_default()))
    }

    fn opening(&self) -> Vec<Step> {
        let terms = &self.battle.terms;
        let is_kr = terms.edition == Edition::Kr;
        let on_board = |step: screen::Step| (terms.screen && !is_kr).then(|| step.into());
        let muster = [
            Some(forces::Step::Muster.into()),
            (!terms.hides_lists()).then(|| forces::Step::LayOpen.into()),
            is_kr.then(|| kr::Step::Enlist.into()),
            on_board(screen::Step::Read),
        ];
        let prepare = [
            (terms.screen && is_kr).then(|| kr::screen::Step::Infiltrators.into()),
            on_board(screen::Step::EarlyMoves),
            is_kr.then(|| Act::Prepare.into()),
        ];
        let scenario = terms
            .set_up()
            .into_iter()
            .chain(on_board(screen::Step::Enlist))
            .chain(terms.scenario.deployment(terms));
        muster.into_iter().flatten().chain(scenario).chain(prepare.into_iter().flatten()).collect()
    }

    /// A step for the editions whose attacks are those of [`combat`].
    fn fighting_step(&self, step: combat::Step) -> Option<Step> {
        self.umpire().map(|_| step.into())
    }

    fn turn(&self, seat: Seat) -> impl Iterator<Item = Step> {
        let (battle, terms) = (&self.battle, &self.battle.terms);
        let reserves = match terms.edition {
            Edition::Fourth => fourth::reserves(battle, seat),
            Edition::Sixth | Edition::Kr => self.parts.sixth.reserves(battle, seat),
        };
        let act = |act: Act| self.skirmish().is_on().then(|| act.into());
        let steps = [
            reserves.map(Step::from),
            act(Act::Turn(seat)),
            Some(turns::Step::Play(seat).into()),
            act(Act::EndTurn),
            self.fighting_step(combat::Step::Advance(None)),
            terms.scenario.end_of_turn(battle, seat),
        ];
        steps.into_iter().flatten()
    }

    fn end_of_round<T: Table>(&self, table: &mut T) -> Played<T> {
        let battle = &self.battle;
        if battle.wipe_out_loses() && battle.seats().any(|seat| battle.is_wiped_out(seat)) {
            return Ok(Outcome::nothing().then(Stage::Forfeit));
        }
        let scenario = battle.terms.scenario;
        let length = scenario.length(&battle.terms, &self.parts);
        let roller = battle.turns.active.unwrap_or(Seat::FIRST);
        if !battle.turns.time_called && length.goes_on(table, battle.turns.round, roller)? {
            let expiry = self.skirmish().is_on().then_some(kr::Fact::GameTurnEnded);
            return Ok(Outcome::nothing().and_all(expiry).then(Stage::Round));
        }
        Ok(Outcome::of(turns::Fact::LastRoundEnded).then_all(scenario.reckoning()))
    }
}
