//! 2E-4: models that are set alight, and burn.

use dice::{Purpose, Roll, Seat};

use super::casualty::{Casualty, Hit};
use crate::{
    Outcome, Played,
    kr::{Blow, Fact, Players, Skirmish, Unit, Who},
};

const CATCH: Purpose =
    Purpose::new("catch-fire", "Survivors catch fire").rule("2E-4").verdicts("alight", "safe");
const GO_OUT: Purpose =
    Purpose::new("fire-goes-out", "The flames go out").rule("2E-4").verdicts("out", "burning");

impl<'a> Skirmish<'a> {
    /// The models of a unit's company that are on fire, each with the hit that it takes.
    pub(in crate::kr) fn burning(self, unit: &'a Unit) -> impl Iterator<Item = (Who, Blow)> {
        self.company(unit).flat_map(|member| {
            member.survivors().filter_map(|who| Some((who, member.models[who.1].burning?)))
        })
    }

    /// Which of the `survivors` of a flame's hits catch fire. They are the next in line for hits.
    pub(super) fn kindle<P: Players>(
        self,
        by: Seat,
        struck: &Casualty<'_>,
        survivors: usize,
        players: &mut P,
    ) -> Result<Vec<Who>, P::Wait> {
        let roll =
            Roll::d6(&CATCH, by).times(survivors as u16).at_least(self.rules().catches_fire.get());
        let alight = usize::from(players.roll(roll)?.passes());
        Ok(struck.living().skip(struck.living().count().saturating_sub(alight)).collect())
    }

    /// As its owner's turn begins, each fire goes out or lands its hit again.
    pub(super) fn burn<P: Players>(self, unit: &Unit, players: &mut P) -> Played<P> {
        let (seat, needs) = (unit.owner(), self.rules().fire_goes_out.get());
        let (mut outcome, mut casualty) = (Outcome::nothing(), Casualty::new(self, unit));
        for (number, (who, blow)) in (0..).zip(self.burning(unit)) {
            players.about(number, || self.model(who).unwrap_or_default());
            if players.roll(Roll::d6(&GO_OUT, seat).at_least(needs))?.passed() {
                outcome = outcome.and(Fact::Doused(who));
            } else {
                casualty.take(players, Hit::plain(seat, blow), 1, Some(who))?;
            }
        }
        Ok(casualty.settle(outcome))
    }
}
