//! Which of a vehicle's weapons may fire after it has moved (4E-10, 6E-7).

use super::{Ability, Charts, Key, Pace, Stats};
use effects::{Conditions, Number};

/// The strongest weapon that 4th edition calls defensive.
const DEFENSIVE: u8 = 6;

/// How well a weapon may fire, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Accuracy {
    Full,
    Snap,
    Barred,
}

impl Charts<'_> {
    /// Whether a vehicle fires less for having moved. In 6th edition walkers and heavy vehicles don't.
    pub fn is_slowed_by_moving(self, vehicle: &Stats) -> bool {
        self.fourth || !(vehicle.has(Ability::Walker) || vehicle.has(Ability::Heavy))
    }

    /// How each of the weapons that one vehicle wants to fire may do so. Where only some fire in
    /// full, they are Ordnance first, then those that can't snap, and then the strongest.
    pub fn mounts(
        self,
        vehicle: &Stats,
        pace: Pace,
        shaken: bool,
        guns: &[Stats],
    ) -> Vec<Accuracy> {
        use Ability::{Fast, Ordnance, Walker};
        let (fast, walker) = (vehicle.has(Fast), vehicle.has(Walker));
        let in_full = match pace {
            _ if shaken => 0,
            Pace::Still => usize::MAX,
            _ if !self.is_slowed_by_moving(vehicle) => usize::MAX,
            _ if walker => 2,
            Pace::Slow if fast => usize::MAX,
            Pace::Slow => 1,
            Pace::Fast if fast => 2 - usize::from(self.fourth),
            Pace::Fast => 0,
        };
        let more =
            self.special_rules().sum(vehicle.rules, Conditions::NONE).more(Number::FullWeapons);
        let in_full = in_full.saturating_add(more.into());
        let ordnance = guns.iter().any(|gun| gun.has(Ordnance));
        let is_free = |gun: &Stats| {
            self.fourth && in_full > 0 && !walker && !ordnance && gun.get(Key::S) <= DEFENSIVE
        };
        let mut order: Vec<_> = (0..guns.len()).filter(|at| !is_free(&guns[*at])).collect();
        order.sort_by_key(|at| {
            let gun = &guns[*at];
            let cannot_snap = !self.fourth && gun.covers_an_area();
            std::cmp::Reverse((gun.has(Ordnance), cannot_snap, gun.get(Key::S)))
        });
        order.truncate(if ordnance && self.fourth { in_full.min(1) } else { in_full });
        let accuracy = |(at, gun): (usize, &Stats)| {
            let chosen = order.contains(&at) && (!ordnance || gun.has(Ordnance));
            match self.fourth {
                _ if chosen || is_free(gun) => Accuracy::Full,
                true => Accuracy::Barred,
                false => Accuracy::Snap,
            }
        };
        guns.iter().enumerate().map(accuracy).collect()
    }
}
