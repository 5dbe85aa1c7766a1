//! KR-21: a quality that depends on how near another unit is.

use dice::Seat;

use crate::{
    Outcome, Played,
    kr::{Players, Skirmish, State, Until},
};

impl Skirmish<'_> {
    /// It is measured as each of a unit's own turns begins.
    pub(super) fn measure_quality<P: Players>(self, seat: Seat, players: &mut P) -> Played<P> {
        let tethered = self.army(seat).filter_map(|it| Some((it, it.tether.as_ref()?)));
        let (mut left, mut outcome) = (Vec::from_iter(tethered), Outcome::nothing());
        while let Some(&(_, tether)) = left.first() {
            let alike = left.extract_if(.., |it| it.1 == tether);
            let units: Vec<_> = alike.map(|it| it.0).collect();
            let friends = self.kr.units.iter().filter(|it| it.owner() == seat);
            let anchors: Vec<_> = friends.filter(|it| tether.is_to(&it.sheet)).collect();
            let living: Vec<_> = anchors.iter().copied().filter(|it| it.is_present()).collect();
            let near = match (anchors.is_empty(), living.is_empty()) {
                // It names something that is not in the army, so its owner sets it by hand.
                (true, _) => continue,
                (false, true) => Vec::new(),
                (false, false) => players.near(seat, &units, tether.inches, &living)?,
            };
            for unit in units {
                outcome = outcome.and_all(match near.contains(&unit.id) == tether.is_within {
                    true if unit.is(State::OtherQuality) => None,
                    true => Some(unit.becomes(State::OtherQuality, Until::Cleared)),
                    false => unit.ceases(State::OtherQuality),
                });
            }
        }
        Ok(outcome)
    }
}
