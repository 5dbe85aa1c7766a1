//! MR-5 to MR-9: Tactical Rerolls.

use dice::Seat;
use engine::{Ask, Choice, Input, Table};

use super::{Fact, MasterRoster};
use crate::{Outcome, Played, attack::RerollKind, battle::Battle, words};

/// The most Tactical Rerolls that players can agree to hold.
const MOST_REROLLS: i16 = 9;

pub(super) fn spend<T: Table>(seat: Seat, table: &mut T) -> Played<T> {
    let ask = Ask::seat(seat, "spend-reroll", "Spend a Tactical Reroll")
        .rule("MR-6")
        .prominent()
        .between_rolls()
        .help_all([
            "This is for dice that the app did not see. Those that it asks for have a \
             button of their own.",
            "Declare it before any other die is rolled. Take up all of one unit's dice, \
             passes too, but leave any that were rerolled already.",
            "In an assault it covers one Initiative step.",
        ]);
    let kinds = [RerollKind::Hit, RerollKind::Wound, RerollKind::Penetrate];
    let options = kinds.map(|kind| {
        (kind, Choice::new(words::slug(kind.name()), format!("Reroll {}", kind.name())))
    });
    Ok(Outcome::of(Fact::Rerolled { seat, kind: table.ask(ask.with(Input::one(options)))? }))
}

impl MasterRoster {
    pub(super) fn adjust_rerolls<T: Table>(
        &self,
        battle: &Battle,
        asker: Seat,
        table: &mut T,
    ) -> Played<T> {
        let left = |seat| i16::from(self.rerolls(battle, seat).unwrap_or(0));
        let options = Seat::BOTH.into_iter().flat_map(|seat| {
            [(1, "more"), (-1, "fewer")].map(|(by, word): (i8, _)| {
                (
                    (seat, by),
                    Choice::new(
                        format!("{}{by:+}", seat.0),
                        format!("One {word} for {}", battle.name(seat)),
                    ),
                )
            })
        });
        let possible = options
            .filter(|((seat, by), _)| (0..=MOST_REROLLS).contains(&(left(*seat) + i16::from(*by))));
        let ask = Ask::seat(asker, "adjust-rerolls", "Adjust Tactical Rerolls")
            .help("Both players must agree.");
        let (seat, by) = table.ask(ask.with(Input::one(possible)))?;
        let text = format!(
            "{} asks to change {}'s Tactical Rerolls by {by:+}.",
            battle.name(asker),
            battle.name(seat)
        );
        let agreed = table.agree([asker.opponent()], &text)?;
        Ok(Outcome::nothing().and_all(agreed.then_some(Fact::RerollsAdjusted { seat, by })))
    }
}
