//! The order of a game: how its edition, scenario and modules take turns.

use dice::Seat;
use engine::Table;
use rules::{
    Edition, Module, Outcome, Played, Scenario, Stage, Step,
    battle::{field, forces, score, turns},
    combat,
    engagement::{self, Engagement},
    fog_bank::{self, FogBank},
    fourth::{self, Fourth},
    kr::{self, Act, Skirmish},
    master_roster::MasterRoster,
    sixth,
};

use crate::state::State;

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
                .then_all(self.start_of_round())
                .then(Stage::Turns),
            Stage::Turns => {
                let turns = self.battle.turns.order.iter().copied().map(Stage::Turn);
                Outcome::nothing().then_all(turns).then(Stage::EndOfRound)
            }
            Stage::Turn(seat) if self.battle.takes_turns(seat) => {
                Outcome::of(turns::Fact::TurnBegan(seat)).then_all(self.turn(seat))
            }
            Stage::Turn(_) => Outcome::nothing(),
            Stage::EndOfRound => self.end_of_round(table)?,
            Stage::Forfeit => Outcome::of(self.battle.forfeit(self.scenario_awards())),
        })
    }

    /// Master Roster comes after the missions are known and before deployment (MR-10).
    fn opening(&self) -> Vec<Step> {
        let terms = &self.battle.terms;
        let (set_up, deployment) = match terms.scenario() {
            Scenario::Standard => (Fourth::set_up(), Fourth::deployment()),
            Scenario::Engagement => (Engagement::set_up(), Engagement::deployment(terms.edition)),
            Scenario::FogBank => (FogBank::set_up(), FogBank::deployment()),
            Scenario::Straight => Skirmish::straight_fight().into(),
            Scenario::Own => {
                let deploy = forces::Step::Deploy {
                    seats: Seat::BOTH.into(),
                    reserves: true,
                    advice: Vec::new(),
                };
                let deployment = [
                    turns::Step::BeginDeployment.into(),
                    deploy.into(),
                    turns::Step::FirstTurn.into(),
                ];
                (vec![field::Step::Terrain.into()], deployment.into())
            }
        };
        let muster = vec![forces::Step::Muster.into()];
        match terms.has(Module::MasterRoster) {
            true => [muster, set_up, MasterRoster::before_deployment().into(), deployment].concat(),
            false if terms.edition == Edition::Kr => {
                let lay_out = vec![forces::Step::LayOpen.into(), kr::Step::Enlist.into()];
                let infiltrators = terms.screen.then_some(kr::screen::Step::Infiltrators.into());
                let prepare = infiltrators.into_iter().chain([Act::Prepare.into()]).collect();
                [muster, lay_out, set_up, deployment, prepare].concat()
            }
            false => [muster, vec![forces::Step::LayOpen.into()], set_up, deployment].concat(),
        }
    }

    /// A step for the editions whose attacks are those of [`combat`].
    fn fighting_step(&self, step: combat::Step) -> Option<Step> {
        self.umpire().map(|_| step.into())
    }

    fn start_of_round(&self) -> Option<Step> {
        match self.battle.terms.scenario() {
            Scenario::Engagement if self.battle.terms.edition != Edition::Kr => {
                Some(sixth::Step::Nightfall.into())
            }
            Scenario::FogBank => Some(fog_bank::Step::TurnOrder.into()),
            _ => None,
        }
    }

    fn turn(&self, seat: Seat) -> impl Iterator<Item = Step> {
        let (battle, terms) = (&self.battle, &self.battle.terms);
        let reserves = match terms.edition {
            Edition::Fourth => fourth::reserves(battle, seat),
            Edition::Sixth | Edition::Kr => self.sixth.reserves(battle, seat),
        };
        let fuses_burn =
            terms.house.sixth.sabotage_each_player_turn || battle.turns.order.last() == Some(&seat);
        let sabotage =
            (terms.has(Module::Engagement) && fuses_burn).then_some(sixth::Step::Sabotaged(seat));
        let act = |act: Act| self.skirmish().is_on().then(|| act.into());
        let play = [
            act(Act::Turn(seat)),
            Some(turns::Step::Play(seat).into()),
            act(Act::EndTurn),
            self.fighting_step(combat::Step::Advance(None)),
        ];
        [reserves.map(Step::from)]
            .into_iter()
            .chain(play)
            .chain([sabotage.map(Step::from)])
            .flatten()
    }

    fn end_of_round<T: Table>(&self, table: &mut T) -> Played<T> {
        let battle = &self.battle;
        if battle.wipe_out_loses() && battle.seats().any(|seat| battle.is_wiped_out(seat)) {
            return Ok(Outcome::nothing().then(Stage::Forfeit));
        }
        let (length, reckoning) = match battle.terms.scenario() {
            Scenario::Standard => (self.fourth.length(battle), Fourth::reckoning()),
            Scenario::Straight => (kr::length(&battle.terms), vec![kr::Step::Reckon.into()]),
            Scenario::Own => (sixth::length(&battle.terms), vec![score::Step::Reckon.into()]),
            Scenario::Engagement => {
                (sixth::length(&battle.terms), vec![engagement::Step::Reckon.into()])
            }
            Scenario::FogBank => {
                (fog_bank::length(&battle.terms), vec![fog_bank::Step::Reckon.into()])
            }
        };
        let roller = battle.turns.active.unwrap_or(Seat::FIRST);
        if !battle.turns.time_called && length.goes_on(table, battle.turns.round, roller)? {
            let expiry = self.skirmish().is_on().then_some(kr::Fact::GameTurnEnded);
            return Ok(Outcome::nothing().and_all(expiry).then(Stage::Round));
        }
        Ok(Outcome::of(turns::Fact::LastRoundEnded).then_all(reckoning))
    }
}
