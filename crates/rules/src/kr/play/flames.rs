//! 2E-4: models that are set alight, and burn.

use army::second::Attack;
use dice::{Dice, Purpose, Roll};
use effects::Ability;

use super::casualty::{Casualty, Hit};
use crate::{
    Outcome, Played,
    kr::{Blow, Fact, Gun, Players, Skirmish, Unit, Who},
};

const CATCH: Purpose =
    Purpose::new("catch-fire", "Survivors catch fire").rule("2E-4").verdicts("alight", "safe");
const GO_OUT: Purpose =
    Purpose::new("fire-goes-out", "The flames go out").rule("2E-4").verdicts("out", "burning");

impl<'a> Skirmish<'a> {
    /// The models of a unit's company that are on fire, each with the hit that it takes.
    pub(in crate::kr) fn burning(self, unit: &'a Unit) -> impl Iterator<Item = (Who, Blow)> {
        self.company(unit).flat_map(move |member| {
            member.survivors().filter_map(move |who| {
                let (by, gun) = member.model_states[who.1].burning?;
                Some((who, self.blow(by, self.kr.unit(gun.0)?.sheet.weapons.get(gun.1)?)))
            })
        })
    }

    /// If a weapon sets alight, which of the models that it has hit, and that live, catch fire.
    pub(super) fn kindle<D: Dice>(
        self,
        by: Who,
        gun: Gun,
        struck: &Casualty<'_>,
        hit: Vec<Who>,
        dice: &mut D,
    ) -> Result<Option<Fact>, D::Wait> {
        let burns = |firer: &&Unit| firer.sheet.weapons[gun.1].is(Ability::SetsAlight);
        let Some(firer) = self.kr.unit(by.0).filter(burns) else { return Ok(None) };
        let mut survivors = struck.in_line(Some(&hit));
        survivors.retain(|who| self.kr.unit(who.0).is_some_and(|unit| !unit.is_vehicle()));
        let (roll, mut models) = (Roll::d6(&CATCH, firer.owner()), Vec::new());
        for alike in self.kr.units.sorts(survivors) {
            let roll = roll.times(alike.len() as u16).at_least(self.rules().catches_fire.get());
            models.extend(&alike[..dice.roll(roll)?.passes().into()]);
        }
        Ok((!models.is_empty()).then_some(Fact::Alight { models, by, gun }))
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
                let hit = Hit { attack: Attack::Blast, ..Hit::plain(seat, blow) };
                casualty.take(players, hit, 1, Some(&[who]))?;
            }
        }
        Ok(casualty.settle(outcome))
    }
}
