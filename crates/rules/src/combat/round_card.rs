//! Quick play: a round is one card, with a line for each Initiative step.

use engine::{Card, Filled, Settings, Table, Then};

use super::aim::toggle;
use super::{Change, Combat, Phase, Umpire};
use crate::{Outcome, Played};

impl Umpire<'_> {
    pub(super) fn round_card<T: Table>(
        self,
        combat: &Combat,
        kept: &Settings,
        table: &mut T,
    ) -> Played<T> {
        let card = Card::new(
            toggle(!combat.chargers.is_empty(), "cover", "The charge was through cover"),
            kept,
        );
        let mut shown = combat.clone();
        if card.now() == Ok(true) {
            shown.apply(&Change::ThroughCover);
        }
        let ask = self
            .about_the_round(combat, "round")
            .help("Those who fall before their step do not strike. Count wounds actually lost.")
            .rolling(self.round_lines(&shown));
        let results = (!self.battle.terms.app_rolls).then(|| self.loss_fields(combat));
        let Filled { measured, settings, results, then } =
            table.ask(ask.with(card.with(results, "Work out the result")))?;
        let changes = [(measured, Change::ThroughCover), (then == Then::RollForMe, Change::ByApp)];
        let changes =
            changes.into_iter().filter(|it| it.0).map(|(_, change)| combat.id.change(change));
        Ok(match then {
            Then::Show => Outcome::nothing().then(combat.step(Phase::Card(settings))),
            Then::Enter => Outcome::nothing().and_all(results).then(combat.step(Phase::Result)),
            Then::RollForMe | Then::DieByDie => {
                Outcome::nothing().and_all(changes).then(combat.step(Phase::Strike(u8::MAX)))
            }
        })
    }
}
