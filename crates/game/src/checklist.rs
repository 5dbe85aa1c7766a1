//! A game's steps from set-up to the final score, for players who referee it themselves.

use rules::{
    Step,
    battle::{Task, task, turns::Length},
};

use crate::state::State;

/// What to do in a game, in order, with the numbers of its house rules. None of it is secret.
#[derive(Clone, Debug)]
pub struct Checklist<'a> {
    /// Each stage under its title.
    pub stages: [(&'static str, Vec<Task>); 4],
    pub length: Length<'a>,
}

impl<'a> Checklist<'a> {
    /// The steps that the game itself would run, for the missions that are known so far.
    pub(crate) fn new(state: &'a State) -> Self {
        let (terms, scenario) = (&*state.battle.terms, state.battle.terms.scenario);
        let tasks = |steps: Vec<Step>| {
            let mut tasks: Vec<_> = steps.iter().flat_map(|step| state.tasks(step)).collect();
            tasks.dedup();
            tasks
        };
        let length = scenario.length(terms, &state.parts);
        let battle = [
            terms.modules.iter().flat_map(|system| system.battle_tasks(terms)).collect(),
            tasks(Vec::from_iter(scenario.start_of_round(terms))),
            scenario.turn_tasks(terms, &state.parts),
            vec![task::last_turn(length, scenario.conventions().length_rule)],
        ];
        let stages = [
            ("Set-up", tasks(terms.set_up())),
            ("Deployment", tasks(scenario.deployment(terms))),
            ("The battle", battle.concat()),
            ("Final scoring", tasks(scenario.reckoning())),
        ];
        Self { stages, length }
    }
}
