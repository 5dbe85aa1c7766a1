//! A game's state, and the way from each step and fact to the part of the rules that owns it.

use std::sync::Arc;

use board::Scene;
use bots::Homework;
use dice::Seat;
use engine::{Hand, Line, Ruleset, Table};
use rules::{
    Fact, Outcome, Played, Scenario, Section, Step, Terms,
    battle::{
        Army, Battle, Bombarded, Placed, field, forces,
        score::{self, Award},
        turns,
    },
    combat::{Fighting, Umpire},
    engagement::{self, Engaged, Engagement},
    fog_bank::FogBank,
    fourth::Fourth,
    kr::{
        self, Kr, Skirmish,
        screen::{Captain, Captains, Ground, OnScreen, Screen},
    },
    master_roster::MasterRoster,
    sixth::Sixth,
};

/// A part that is not in the game stays as it began.
#[derive(Clone, Debug)]
pub(crate) struct State {
    pub(crate) battle: Battle,
    pub(crate) fourth: Fourth,
    pub(crate) sixth: Sixth,
    pub(crate) master_roster: MasterRoster,
    engagement: Engagement,
    fog_bank: FogBank,
    fighting: Fighting,
    kr: Kr,
    ground: Ground,
    /// What the bots have worked out about the armies. It follows from the lists alone.
    homework: Homework,
    /// Made once, since the terms never change.
    house_rules: Arc<Option<Section>>,
}

impl State {
    pub(crate) fn new(terms: Terms, armies: Vec<Army>) -> Self {
        let (fourth, sixth, master_roster, engagement, fog_bank, fighting, kr, ground, homework) =
            Default::default();
        let house_rules = Arc::new(terms.brief());
        Self {
            battle: Battle::new(terms, armies),
            fourth,
            sixth,
            master_roster,
            engagement,
            fog_bank,
            fighting,
            kr,
            ground,
            homework,
            house_rules,
        }
    }

    pub(crate) fn engaged(&self) -> Engaged<'_> {
        Engaged { battle: &self.battle, sixth: &self.sixth, state: &self.engagement }
    }

    pub(crate) fn skirmish(&self) -> Skirmish<'_> {
        Skirmish { battle: &self.battle, kr: &self.kr }
    }

    pub(crate) fn screen(&self) -> Screen<'_> {
        Screen { skirmish: self.skirmish(), ground: &self.ground, engaged: self.engaged() }
    }

    pub(crate) fn scene(&self) -> Scene {
        let scene = self.battle.field.scene(&self.battle);
        if self.battle.terms.screen { self.screen().draw(scene) } else { scene }
    }

    /// A new captain for each seat that a bot plays.
    pub(crate) fn captains(&self) -> Vec<Option<Box<dyn Captain>>> {
        let bots = self.battle.terms.bots.iter();
        bots.map(|bot| Some(bots::captain((*bot)?, &self.homework))).collect()
    }

    pub(crate) fn run_on_screen<T: Table>(
        &self,
        step: &Step,
        table: &mut T,
        captains: &mut Captains,
    ) -> Played<T> {
        let mut board = OnScreen::new(self.screen(), table, captains);
        board.take_over(step).unwrap_or_else(|| self.run_scenario(step, &mut board))
    }

    /// The steps that go the same way on screen as with miniatures.
    fn run_scenario<T: Table>(&self, step: &Step, table: &mut T) -> Played<T> {
        let battle = &self.battle;
        match step {
            Step::Stage(stage) => self.stage(*stage, table),
            Step::Forces(step) => forces::run(battle, step, table),
            Step::Field(step) => field::run(battle, step, table),
            Step::Turns(step) => turns::run(battle, step, table),
            Step::Score(step) => score::run(battle, step, table),
            Step::Sixth(step) => self.sixth.run(battle, step, table),
            Step::Engagement(step) => self.engaged().run(step, table),
            Step::FogBank(step) => self.fog_bank.run(battle, step, table),
            Step::Kr(step) => self.skirmish().run_scenario(step, table),
            _ => Ok(Outcome::nothing()),
        }
    }

    pub(crate) fn umpire(&self) -> Option<Umpire<'_>> {
        Umpire::new(&self.battle, &self.fighting, &self.sixth, &self.master_roster)
    }

    /// What the scenario would score if the game ended on what is known now.
    pub(crate) fn scenario_awards(&self) -> Vec<Award> {
        match self.battle.terms.scenario() {
            Scenario::Standard => self.fourth.standing(&self.battle),
            Scenario::Engagement => self.engaged().standing(),
            Scenario::Straight => self.skirmish().standing_awards(),
            Scenario::Own | Scenario::FogBank => Vec::new(),
        }
    }

    /// The final score, or until there is one, the running score.
    pub(crate) fn awards(&self) -> Vec<Award> {
        match &self.battle.score.verdict {
            Some(verdict) => verdict.awards.clone(),
            None => [self.scenario_awards(), self.battle.score.awards.clone()].concat(),
        }
    }

    pub(crate) fn briefing(&self) -> Vec<Section> {
        let mut sections = match self.battle.terms.scenario() {
            Scenario::Standard => Vec::from_iter(self.fourth.brief(&self.battle)),
            Scenario::Engagement => self.engaged().brief(),
            Scenario::FogBank => vec![self.fog_bank.brief(&self.battle)],
            Scenario::Straight => vec![self.skirmish().brief()],
            Scenario::Own => Vec::new(),
        };
        sections.extend(self.umpire().into_iter().flat_map(Umpire::brief));
        sections.extend(self.battle.terms.screen.then(|| self.screen().brief()));
        sections.extend(self.house_rules.as_ref().clone());
        sections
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
        let battle = &self.battle;
        if battle.terms.app_rolls {
            table.hand(Hand::App);
        }
        match step {
            _ if battle.terms.screen => self.run_on_screen(step, table, &mut self.captains()),
            Step::Fourth(step) => {
                let tracked = |placed: &Placed<'_>, position| {
                    self.umpire().map(|umpire| umpire.fate(placed, position)).unwrap_or_default()
                };
                self.fourth.run(battle, &tracked, step, table)
            }
            Step::MasterRoster(step) => self.master_roster.run(battle, step, table),
            Step::Kr(step) => self.skirmish().run(step, table),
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
        if battle.terms.one_combat {
            return fighting.chain([turns::Step::Concede(seat).into()]).collect();
        }
        let mut actions = match battle.terms.scenario() {
            Scenario::Engagement => self.engaged().actions(seat),
            Scenario::FogBank => self.fog_bank.actions(battle, seat).map(Step::from).collect(),
            Scenario::Standard | Scenario::Own | Scenario::Straight => Vec::new(),
        };
        actions.extend(fighting);
        actions.extend(self.master_roster.actions(battle, seat).into_iter().map(Step::from));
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
            Fact::MasterRoster(fact) => vec![self.master_roster.tell(battle, fact)],
            Fact::Engagement(fact) => self.engaged().tell(fact),
            Fact::FogBank(fact) => self.fog_bank.tell(battle, fact),
            Fact::Kr(fact) => Vec::from_iter(self.skirmish().tell(fact)),
            Fact::Screen(fact) => Vec::from_iter(self.screen().tell(fact)),
            Fact::Combat(fact) => Vec::from_iter(Fighting::tell(fact)),
        }
    }

    fn apply(&mut self, fact: &Fact) {
        match fact {
            Fact::Forces(fact) => self.battle.forces.apply(fact),
            Fact::Field(fact) => self.battle.field.apply(fact),
            Fact::Turns(fact) => self.battle.turns.apply(fact),
            Fact::Score(fact) => self.battle.score.apply(fact),
            Fact::Fourth(fact) => self.fourth.apply(fact),
            Fact::Sixth(fact) => self.sixth.apply(fact),
            Fact::MasterRoster(fact) => self.master_roster.apply(fact),
            Fact::Engagement(engagement::Fact::Shelled(shelled)) => {
                if let Some((place, position)) = shelled.listed {
                    let (wounds, pinned) = (shelled.wounds, shelled.pinned);
                    let hit = Bombarded { place, position, wounds, pinned };
                    self.fighting.bombard(hit);
                    if let Some(unit) = self.kr.shell(hit) {
                        self.ground.bury(unit, &self.battle, &self.kr);
                    }
                }
            }
            Fact::Engagement(fact) => self.engagement.apply(fact, &self.battle.turns),
            Fact::FogBank(fact) => self.fog_bank.apply(fact),
            Fact::Kr(fact) => {
                self.kr.apply(fact, &self.battle);
                if let kr::Fact::Enlisted(..) = fact {
                    self.homework = Homework::default();
                }
                if self.battle.terms.screen {
                    self.ground.follow(fact, &self.battle, &self.kr);
                }
            }
            Fact::Screen(fact) => self.ground.apply(fact, &self.battle, &self.kr),
            Fact::Combat(fact) => self.fighting.apply(fact),
        }
    }

    fn reveals(fact: &Fact) -> bool {
        matches!(fact, Fact::Forces(fact) if fact.reveals())
    }

    fn remember(&mut self, undone: &Self) {
        self.battle.forces.remember(&undone.battle.forces);
    }

    fn finished(&self) -> bool {
        self.battle.score.verdict.is_some()
    }
}

#[cfg(test)]
mod pinned;
#[cfg(test)]
mod random_play;
