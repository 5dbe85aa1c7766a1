//! Which systems can be played together, and on what terms.

use dice::Seat;

use crate::{
    Edition, Module, Terms,
    battle::{Players, System},
    words,
};

/// Some systems as a sentence names them.
fn named(systems: impl Iterator<Item = &'static dyn System>) -> String {
    words::list(systems.map(System::about).map(|about| [about.article, about.name].concat()))
}

impl Module {
    /// How many players a game of some modules has seats for.
    pub fn seats(modules: &[Self]) -> usize {
        let for_many = |module: &Self| module.about().players == Some(Players::TwoToEight);
        if modules.iter().any(for_many) { Terms::MOST_PLAYERS } else { 2 }
    }
}

impl Terms {
    /// Every reason why a game can't be played on these terms.
    pub fn problems(&self) -> Vec<String> {
        let (modules, mut problems) = (self.modules.iter().copied(), self.seating_problems());
        problems.extend(modules.clone().filter_map(|it| it.refusal(self.edition)).map(Into::into));
        let mut refuse = |wrong: bool, reason: &str| problems.extend(wrong.then(|| reason.into()));
        let scenarios = modules.clone().filter(|system| system.scenario().is_some());
        refuse(
            scenarios.clone().count() > 1,
            &format!("{} each set up the table. Pick one of them.", named(scenarios)),
        );
        refuse(
            self.edition == Edition::Kr && self.one_combat,
            "One combat is for 4th and 6th edition.",
        );
        let fights = |system: &&dyn System| system.about().challenges.is_some();
        refuse(
            self.one_combat && !self.modules.iter().all(fights),
            &format!(
                "One combat has no set-up or mission, so the only module that it takes is {}.",
                named(Module::ALL.into_iter().map(Module::system).filter(fights))
            ),
        );
        refuse(
            self.screen && self.one_combat,
            "One combat is for miniatures, and not for the screen.",
        );
        refuse(
            !self.screen && self.bots.iter().any(Option::is_some),
            "A bot can play only a battle on screen.",
        );
        for limit in self.house.limits_in(self.edition) {
            let most = limit.points.filter(|most| self.points > army::Points::whole(*most));
            problems.extend(
                most.map(|most| format!("{} is for games of at most {most} points.", limit.name)),
            );
        }
        let room = self
            .scenario
            .check_table(self)
            .and_then(|()| self.list_rules.check_room(self))
            .and_then(|()| self.board_rules.check_room(self));
        let (width, depth) = (self.table.width(), self.table.depth());
        problems.extend(
            room.err().map(|why| format!("A table {width} by {depth} is too small: {why}.")),
        );
        problems
    }

    fn seating_problems(&self) -> Vec<String> {
        let players = self.players.len();
        let wrong_number = |system: &&'static dyn System| {
            let name = words::capitalised(&named([*system].into_iter()));
            match system.about().players? {
                Players::Two => {
                    (players != 2).then(|| format!("{name} is for two players, not {players}."))
                }
                Players::TwoToEight => (!(2..=Self::MOST_PLAYERS).contains(&players))
                    .then(|| format!("{name} is for two to eight players.")),
            }
        };
        let mut problems: Vec<_> = self.modules.iter().filter_map(wrong_number).collect();
        if players != 2 && self.modules.iter().all(|system| system.about().players.is_none()) {
            let for_many = Module::ALL.into_iter().filter(|module| Module::seats(&[*module]) > 2);
            let for_many = named(for_many.map(Module::system));
            problems.push(format!("Outside {for_many}, a game is for two players."));
        }
        if players > 1 && self.sides.iter().all(|side| *side == Seat::FIRST) {
            problems.push("Everyone is on one team. There must be at least two sides.".into());
        }
        problems
    }
}
