//! The other side's turn of a battle on screen, unit by unit.

use board::Scene;
use dice::Seat;
use engine::Journal;
use rules::kr::screen::{Action, Loss};
use rules::{Fact, Step, battle::turns, combat::Umpire, kr};

use crate::state::State;

/// All of it is public: it is what the map and the log have shown.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Playback {
    /// How many turns had begun before the first that it shows.
    pub from: usize,
    pub showings: Vec<Showing>,
    /// What the viewer's side lost, and to what, a sentence each.
    pub losses: Vec<String>,
}

/// What one unit did, and how the table then stood.
#[derive(Clone, Debug, PartialEq)]
pub struct Showing {
    pub sentence: String,
    pub scene: Scene,
}

impl Playback {
    /// It starts after the viewer's last finished turn. Once the game is over, it has the last turn at least.
    pub(crate) fn of(journal: &Journal<State>, viewer: Option<Seat>) -> Self {
        let now = journal.state();
        let turns: Vec<_> = journal.facts().filter_map(turn_begun).collect();
        let earlier = turns.split_last().map_or(&[][..], |(_, earlier)| earlier);
        let own = earlier.iter().rposition(|seat| viewer.is_none_or(|viewer| viewer == *seat));
        let from = own.map_or(0, |own| own + 1);
        let mut playback = Self { from, ..Self::default() };
        if !now.battle.terms.screen {
            return playback;
        }

        let is_over = now.battle.score.verdict.is_some();
        let is_shown = |begun: usize| begun > from && (is_over || Some(turns[begun - 1]) != viewer);
        if now.umpire().is_some() {
            return playback.told(journal, viewer, is_shown);
        }
        let (mut begun, mut action, mut losses) = (0, None::<Action>, Vec::new());
        let mut close = |action: Option<Action>, state: &State| {
            let Some((sentence, scene, lost)) =
                action.and_then(|it| it.close(state.screen(), state.scene()))
            else {
                return;
            };
            playback.showings.push(Showing { sentence, scene });
            losses.extend(lost);
        };
        journal.retrace(|state, step, facts| {
            let is_shown = is_shown(begun);
            if matches!(step, Step::Kr(kr::Step::Play(act)) if Action::begins_with(act))
                || !is_shown
            {
                close(action.take(), state);
            }
            let of_battle = facts
                .iter()
                .filter_map(|fact| if let Fact::Kr(fact) = fact { Some(fact) } else { None });
            for fact in of_battle.filter(|_| is_shown) {
                action
                    .get_or_insert_with(|| Action::new(state.screen()))
                    .note(state.screen(), fact);
            }
            begun += facts.iter().filter_map(turn_begun).count();
        });
        close(action, now);
        let is_own = |loss: &Loss| viewer.is_some_and(|seat| now.battle.side(seat) == loss.side);
        losses.retain(is_own);
        Self { losses: Loss::summed(&losses), ..playback }
    }
}

impl Playback {
    /// In 4th and 6th edition, a showing's sentences are the log's. `is_shown` is given how many turns have begun.
    fn told(
        mut self,
        journal: &Journal<State>,
        viewer: Option<Seat>,
        is_shown: impl Fn(usize) -> bool,
    ) -> Self {
        let (mut begun, mut lines, side) =
            (0, Vec::<String>::new(), viewer.map(|seat| journal.state().battle.side(seat)));
        let mut close = |lines: &mut Vec<String>, state: &State| {
            let sentence = std::mem::take(lines).join(" ");
            self.showings
                .extend((!sentence.is_empty()).then(|| Showing { sentence, scene: state.scene() }));
        };
        let mut losses = Vec::new();
        journal.retrace(|state, _, facts| {
            let fighting = || {
                facts.iter().filter_map(|fact| {
                    if let Fact::Combat(fact) = fact { Some(fact) } else { None }
                })
            };
            if fighting().any(Umpire::starts_an_action) || !is_shown(begun) {
                close(&mut lines, state);
            }
            if let Some(umpire) = state.umpire().filter(|_| is_shown(begun)) {
                let told = fighting()
                    .filter(|it| !Umpire::starts_an_action(it))
                    .filter_map(|it| umpire.tell(it));
                lines.extend(told.map(|line| line.text));
                losses.extend(
                    fighting()
                        .filter_map(|it| umpire.loss_in(it))
                        .filter(|it| Some(it.0) == side)
                        .map(|it| it.1),
                );
            }
            begun += facts.iter().filter_map(turn_begun).count();
        });
        close(&mut lines, journal.state());
        Self { losses, ..self }
    }
}

fn turn_begun(fact: &Fact) -> Option<Seat> {
    if let Fact::Turns(turns::Fact::TurnBegan(seat)) = fact { Some(*seat) } else { None }
}
