//! A game's state, and the way from each step and fact to the part of the rules that owns it.

use rules::teaching;
use std::sync::Arc;

use board::Scene;
use dice::Seat;
use engine::{AnyTable, Hand, Line, Ruleset, Table};
use rules::{
    Bots, Fact, NewBots, Outcome, Parts, Played, Section, Step, Terms,
    battle::{
        Army, Battle, Placed, Task, field, forces,
        score::{self, Award, Reason},
        task, turns,
    },
    combat::{
        Umpire,
        screen::{Leader, Seats},
    },
    engagement::{self, Engaged},
    fog_bank,
    fourth::Fourth,
    kr::{
        self, Skirmish,
        screen::{Captain, OnScreen, Screen},
    },
    master_roster,
    sixth::{self, Sixth},
    standard::{self, Standard},
};

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub(crate) battle: Battle,
    pub(crate) parts: Parts,
    /// They are made afresh whenever the armies change.
    pub(crate) bots: Arc<dyn Bots>,
    new_bots: NewBots,
    /// Made once, since the terms never change.
    house_rules: Arc<Option<Section>>,
}

/// The bot of each seat, or none where a person plays. A game has those of its own edition.
#[derive(Default)]
pub(crate) struct Players {
    captains: Vec<Option<Box<dyn Captain>>>,
    leaders: Vec<Option<Box<dyn Leader>>>,
}

impl State {
    pub(crate) fn new(terms: Terms, armies: Vec<Army>, new_bots: NewBots) -> Self {
        let (parts, bots) = (Parts::default(), new_bots());
        let house_rules = Arc::new(terms.brief());
        Self { battle: Battle::new(terms, armies), parts, bots, new_bots, house_rules }
    }

    pub(crate) fn engaged(&self) -> Engaged<'_> {
        Engaged::new(&self.battle, &self.parts)
    }

    pub(crate) fn skirmish(&self) -> Skirmish<'_> {
        Skirmish { battle: &self.battle, kr: &self.parts.kr }
    }

    pub(crate) fn screen(&self) -> Screen<'_> {
        Screen::new(&self.battle, &self.parts)
    }

    pub(crate) fn scene(&self) -> Scene {
        let scene = self.battle.field.scene(&self.battle);
        match self.umpire() {
            _ if !self.battle.terms.screen => scene,
            Some(umpire) => umpire.draw(scene),
            None => self.screen().draw(scene),
        }
    }

    /// A new bot for each seat that one plays.
    pub(crate) fn seat_bots(&self) -> Players {
        let bots = self.battle.terms.bots.iter();
        match self.umpire() {
            Some(_) => Players {
                leaders: bots.map(|bot| Some(self.bots.leader((*bot)?))).collect(),
                ..Players::default()
            },
            None => Players {
                captains: bots.map(|bot| Some(self.bots.captain((*bot)?))).collect(),
                ..Players::default()
            },
        }
    }

    pub(crate) fn run_on_screen<T: Table>(
        &self,
        step: &Step,
        table: &mut T,
        bots: &mut Players,
    ) -> Played<T> {
        if let Some(umpire) = self.umpire() {
            return Seats::new(umpire, step, table, &mut bots.leaders)
                .play(|seats| self.run_scenario(step, &mut AnyTable::new(seats)));
        }
        let mut board = OnScreen::new(self.screen(), table, &mut bots.captains);
        let taken = board.take_over(step);
        taken.unwrap_or_else(|| self.run_scenario(step, &mut AnyTable::new(&mut board)))
    }

    /// The steps that go the same way on screen as with miniatures.
    fn run_scenario<T: Table>(&self, step: &Step, table: &mut T) -> Played<T> {
        let battle = &self.battle;
        match step {
            Step::Stage(stage) => self.stage(*stage, table),
            Step::Forces(step) => forces::run(battle, &self.parts, step, table),
            Step::Field(step) => field::run(battle, step, table),
            Step::Turns(step) => turns::run(battle, step, table),
            Step::Score(step) => score::run(battle, step, table),
            Step::Fourth(step) => {
                let tracked = |placed: &Placed<'_>, position| {
                    self.umpire().map(|umpire| umpire.fate(placed, position)).unwrap_or_default()
                };
                self.parts.fourth.run(battle, &self.parts, &tracked, step, table)
            }
            Step::MasterRoster(step) => self.parts.master_roster.run(battle, step, table),
            Step::Standard(step) => self.parts.standard.run(battle, &self.parts, step, table),
            Step::Sixth(step) => self.parts.sixth.run(battle, step, table),
            Step::Engagement(step) => self.engaged().run(step, table),
            Step::FogBank(step) => self.parts.fog_bank.run(battle, &self.parts, step, table),
            Step::Kr(step) => self.skirmish().run_scenario(step, table),
            _ => Ok(Outcome::nothing()),
        }
    }

    pub(crate) fn umpire(&self) -> Option<Umpire<'_>> {
        Umpire::new(&self.battle, &self.parts)
    }

    /// What the scenario would score if the game ended on what is known now.
    pub(crate) fn scenario_awards(&self) -> Vec<Award<Reason>> {
        self.battle.terms.scenario.standing(&self.battle, &self.parts)
    }

    /// The final score, or until there is one, the running score.
    pub(crate) fn awards(&self) -> Vec<Award> {
        match &self.battle.score.verdict {
            Some(verdict) => verdict.awards.clone(),
            None => self
                .scenario_awards()
                .iter()
                .chain(&self.battle.score.awards)
                .map(Award::worded)
                .collect(),
        }
    }

    pub(crate) fn briefing(&self) -> Vec<Section> {
        let mut sections = self.battle.terms.scenario.brief(&self.battle, &self.parts);
        sections.extend(self.umpire().into_iter().flat_map(Umpire::brief));
        sections.extend(
            self.battle.terms.screen.then(|| {
                self.umpire().map_or_else(|| self.screen().brief(), Umpire::brief_terrain)
            }),
        );
        sections.extend(self.house_rules.as_ref().clone());
        sections
    }

    /// What a checklist says of a step.
    pub(crate) fn tasks(&self, step: &Step) -> Vec<Task> {
        let terms = &self.battle.terms;
        match step {
            Step::Forces(_) | Step::Field(_) | Step::Turns(_) | Step::Score(_) => {
                task::of_step(terms, step)
            }
            Step::Fourth(step) => self.parts.fourth.tasks(terms, step),
            Step::Sixth(step) => sixth::tasks(terms, step),
            Step::Standard(step) => standard::tasks(step),
            Step::MasterRoster(step) => master_roster::tasks(terms, step),
            Step::Engagement(step) => self.engaged().tasks(step),
            Step::FogBank(step) => fog_bank::tasks(terms, step),
            Step::Kr(step) => self.skirmish().tasks(step),
            Step::Stage(_) | Step::Combat(_) | Step::Screen(_) | Step::Teaching(_) => Vec::new(),
        }
    }
}

impl Ruleset for State {
    type Step = Step;
    type Fact = Fact;

    fn players(&self) -> &[String] {
        &self.battle.terms.players
    }

    fn markings(&self, key: &str) -> Option<Vec<String>> {
        let terms = &self.battle.terms;
        kr::markings(&terms.house.kr, key).filter(|_| terms.edition == rules::Edition::Kr)
    }

    fn run<T: Table>(&self, step: &Step, table: &mut T) -> Played<T> {
        let (battle, table) = (&self.battle, &mut AnyTable::new(table));
        if battle.terms.app_rolls {
            table.hand(Hand::App);
        }
        match step {
            _ if battle.terms.screen => self.run_on_screen(step, table, &mut self.seat_bots()),
            Step::Kr(step) => self.skirmish().run(step, table),
            Step::Teaching(step) => teaching::run(battle, &self.parts, step, table),
            Step::Combat(step) => {
                self.umpire().map_or(Ok(Outcome::nothing()), |umpire| umpire.run(step, table))
            }
            _ => self.run_scenario(step, table),
        }
    }

    fn actions(&self, seat: Seat) -> Vec<Step> {
        let battle = &self.battle;
        if self.finished() {
            return Vec::from_iter(forces::last_action(battle, seat).map(Step::from));
        }
        if battle.terms.screen {
            let is_a_wish = |step: &turns::Step| !matches!(step, turns::Step::WipeOut(_));
            let wishes = turns::actions(battle, seat).filter(is_a_wish).map(Step::from);
            return score::actions(battle, seat).map(Step::from).chain(wishes).collect();
        }
        let fighting =
            self.umpire().into_iter().flat_map(|umpire| umpire.actions(seat)).map(Step::from);
        let fighting = fighting.chain(teaching::action(battle, &self.parts, seat).map(Step::from));
        if battle.terms.one_combat {
            return fighting.chain([turns::Step::Concede(seat).into()]).collect();
        }
        let mut actions = battle.terms.scenario.actions(battle, &self.parts, seat);
        actions.extend(fighting);
        let systems = battle.terms.modules.iter();
        actions.extend(systems.flat_map(|system| system.actions(battle, &self.parts, seat)));
        match self.skirmish().is_on() {
            true => actions.extend(self.skirmish().actions(seat).map(Step::from)),
            false => actions.extend(forces::actions(battle, seat).map(Step::from)),
        }
        actions.extend(score::actions(battle, seat).map(Step::from));
        actions.extend(turns::actions(battle, seat).map(Step::from));
        actions
    }

    fn tell(&self, fact: &Fact) -> Vec<Line> {
        let battle = &self.battle;
        match fact {
            Fact::Forces(fact) => forces::tell(battle, fact),
            Fact::Field(fact) => Vec::from_iter(field::tell(battle, fact)),
            Fact::Turns(fact) => vec![turns::tell(battle, fact)],
            Fact::Score(fact) => score::tell(battle, fact),
            Fact::Fourth(fact) => Vec::from_iter(Fourth::tell(fact)),
            Fact::Sixth(fact) => Vec::from_iter(Sixth::tell(battle, fact)),
            Fact::Standard(fact) => vec![Standard::tell(battle, fact)],
            Fact::MasterRoster(fact) => vec![self.parts.master_roster.tell(battle, fact)],
            Fact::Engagement(fact) => self.engaged().tell(fact),
            Fact::FogBank(fact) => self.parts.fog_bank.tell(battle, fact),
            Fact::Kr(fact) => Vec::from_iter(self.skirmish().tell(fact)),
            Fact::Screen(fact) => Vec::from_iter(self.screen().tell(fact)),
            Fact::Stances(_) => Vec::new(),
            Fact::Teaching(fact) => Vec::from_iter(fact.tell(battle)),
            Fact::Combat(fact) => {
                Vec::from_iter(self.umpire().and_then(|umpire| umpire.tell(fact)))
            }
        }
    }

    fn apply(&mut self, fact: &Fact) {
        match fact {
            Fact::Forces(fact) => self.battle.forces.apply(fact),
            Fact::Field(fact) => self.battle.field.apply(fact),
            Fact::Stances(stances) => {
                if let Some(seat) = self.battle.turns.active {
                    self.battle.take_stances(seat, stances.clone());
                }
            }
            Fact::Turns(fact) => {
                self.battle.turns.apply(fact);
                if let turns::Fact::Conceded(seat) = fact {
                    self.parts.kr.units.withdraw(*seat);
                    self.parts.fighting.withdraw(*seat);
                }
            }
            Fact::Score(fact) => self.battle.apply_score(fact),
            Fact::Fourth(fact) => self.parts.fourth.apply(fact),
            Fact::Sixth(fact) => self.parts.sixth.apply(fact),
            Fact::Standard(fact) => self.parts.standard.apply(fact),
            Fact::MasterRoster(fact) => self.parts.master_roster.apply(fact),
            Fact::Engagement(engagement::Fact::Shelled(shelled)) => {
                shelled.hit().into_iter().for_each(|hit| self.parts.fighting.bombard(hit));
            }
            Fact::Engagement(fact) => self.parts.engagement.apply(fact, &self.battle.turns),
            Fact::FogBank(fact) => self.parts.fog_bank.apply(fact),
            Fact::Kr(fact) => {
                self.parts.kr.apply(fact, &self.battle);
                if let kr::Fact::Enlisted(..) = fact {
                    self.bots = (self.new_bots)();
                }
                if self.battle.terms.screen {
                    self.parts.board.follow(fact, &self.parts.kr);
                }
            }
            Fact::Teaching(fact) => {
                fact.apply(&mut self.battle, &mut self.parts);
                self.house_rules = Arc::new(self.battle.terms.brief());
            }
            Fact::Screen(fact) => self.parts.board.apply(fact, &self.battle, &self.parts.kr),
            Fact::Combat(fact) => self.parts.fighting.apply(fact, &self.battle),
        }
    }

    fn reveals(fact: &Fact) -> bool {
        matches!(fact, Fact::Forces(fact) if fact.reveals())
    }

    fn remember(&mut self, undone: &Self) {
        self.battle.forces.remember(&undone.battle.forces);
    }

    fn thinker(&self, step: &Step) -> Option<Seat> {
        let Step::Stage(rules::Stage::Turn(seat)) = *step else { return None };
        (self.battle.terms.bot(seat) == Some(rules::Bot::Deep)).then_some(seat)
    }

    fn finished(&self) -> bool {
        self.battle.score.verdict.is_some()
    }
}

#[cfg(test)]
mod club_rules;
#[cfg(test)]
mod format_2;
#[cfg(test)]
mod pinned;
#[cfg(test)]
mod random_play;
