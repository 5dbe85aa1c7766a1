//! Which unit goes where for the mission.

use rules::{
    battle::Goal,
    kr::{State, Unit},
};

use super::Mind;
use crate::posts::{Holder, Post, Rota};

impl Mind<'_> {
    pub(super) fn post(self, unit: &Unit, goals: &[Goal]) -> Option<Post> {
        if goals == [Goal::Casualties] {
            return None;
        }
        let view = self.view;
        let holder = |unit: &Unit| Holder {
            id: unit.id,
            at: if view.stand(unit).is_down() {
                view.stand(unit).middle()
            } else {
                view.home(unit)
            },
            is_able: !unit.is(State::Broken) && !unit.is(State::Immobilised),
            scores: unit.scores(),
            is_on_foot: !unit.is_vehicle(),
        };
        let rota = Rota { table: view.table(), duty: self.temper.duty };
        let mut theirs = view.goals(view.seat.opponent());
        theirs.retain(|goal| !goals.contains(goal));
        rota.post(holder(unit), view.friends().map(holder).collect(), goals, &theirs)
    }
}
