//! The lines of a checklist, for players who referee a game themselves. Each part of the rules
//! words its own steps, with the numbers of the house rules. These are the steps that all share.

use super::{Scoring, Terms, field, forces, score, turns, turns::Length};
use crate::{Edition, Step, house::Needs, words};

/// Something for the players to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Task {
    pub name: &'static str,
    pub text: String,
    pub rule: &'static str,
}

/// A task, whose text is a format string.
macro_rules! task {
    ($name:literal, $rule:expr, $($text:tt)+) => {
        $crate::battle::Task { name: $name, text: format!($($text)+), rule: $rule }
    };
}
pub(crate) use task;

/// What the players do in one of the steps that all games have.
#[rustfmt::skip]
pub fn of_step(terms: &Terms, step: &Step) -> Vec<Task> {
    let conventions = terms.scenario.conventions();
    match step {
        Step::Field(field::Step::Terrain) => those([
            (conventions.scoring == Scoring::Entered).then(|| task!("Mission", "6E-8", "Agree the \
                zones, the objectives and what each is worth.")),
            Some(task!("Terrain", conventions.terrain_rule.unwrap_or("RE-2"), "Agree which way is \
                12 o'clock, and cover about a quarter of the table.")),
        ]),
        Step::Field(field::Step::Zones) => vec![task!("Zones", conventions.zones_rule, "The winner \
            of a roll-off picks one, and {}.", conventions.after_zones)],
        Step::Forces(forces::Step::Deploy { reserves: true, .. }) => vec![task!("Deploy", "6E-10",
            "Up to half the units may wait in reserve.")],
        Step::Turns(turns::Step::FirstTurn) => vec![task!("First turn", "4E-4", "The winner of a \
            roll-off goes first or second.")],
        Step::Score(score::Step::Reckon) => vec![task!("Result", "6E-8", "Most VP wins, and equal \
            VP is a draw. Ending any game turn with no model on the table loses.")],
        _ => Vec::new(),
    }
}

pub(crate) fn reserves(terms: &Terms) -> Task {
    let (needs, rule) = match terms.edition {
        Edition::Fourth => (terms.house.fourth.reserves, "4E-5"),
        Edition::Sixth | Edition::Kr => (terms.house.sixth.reserves, "6E-10"),
    };
    let [second, third, later] = needs.map(on);
    let text = format!("They arrive in turn 2 {second}, in turn 3 {third}, and later {later}.");
    Task { name: "Reserves", text, rule }
}

pub fn last_turn(length: Length<'_>, rule: &'static str) -> Task {
    let extra = (usize::from(length.turns)..).zip(length.goes_on);
    let extra = extra.map(|(turn, needs)| format!("after turn {turn} {}", on(*needs)));
    let last = usize::from(length.turns) + length.goes_on.len();
    let text = match length.goes_on.len() {
        0 => format!("The game ends after turn {last}."),
        1..=4 => format!("Play on {}. Turn {last} is the last.", words::list(extra)),
        _ => format!("From the end of turn {}, roll to play on, up to turn {last}.", length.turns),
    };
    Task { name: "Length", text, rule }
}

/// When a D6 passes: "on a 4+".
pub(crate) fn on(needs: Needs) -> String {
    match needs.get() {
        1 => "without a roll".into(),
        6 => "on a 6".into(),
        7 => "on no roll".into(),
        needs => format!("on a {needs}+"),
    }
}

/// Those of some tasks that apply.
pub(crate) fn those<const N: usize>(tasks: [Option<Task>; N]) -> Vec<Task> {
    tasks.into_iter().flatten().collect()
}
