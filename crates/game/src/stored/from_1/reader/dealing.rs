//! Hands a unit's weapons out to its models.

use std::cmp::Reverse;

use super::{
    Notes, add_once,
    arm::{Arm, Reach, is_thrown},
    listed::Weapon,
    models::Trooper,
    text::words,
};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Gun,
    Pistol,
    Blade,
    Grenade,
}

/// A weapon, followed by its other profiles: those listed after it with a count of 0.
struct Lot<'a> {
    profiles: &'a [Weapon],
    carried_by: &'a str,
    count: usize,
    kind: Kind,
}

impl<'a> Lot<'a> {
    fn of(profiles: &'a [Weapon]) -> Option<Self> {
        let first = profiles.first()?;
        let kind = match Arm::read(first, 1, &mut Notes::default()) {
            _ if is_thrown(&first.range) => Kind::Grenade,
            Some(arm) if arm.reach == Reach::HandToHand => Kind::Blade,
            Some(arm) if arm.marks.contains(&"close-combat") => Kind::Pistol,
            _ => Kind::Gun,
        };
        Some(Self {
            profiles,
            carried_by: &first.carried_by,
            count: first.count.max(1).into(),
            kind,
        })
    }

    /// The models that it names, or else the one group that is exactly as many, or else all.
    fn candidates(&self, models: &[Trooper]) -> Vec<usize> {
        let called = |name: &str| -> Vec<_> {
            let singular = |name| words(name).trim_end().trim_end_matches('s').to_owned();
            let exact = models.iter().any(|model| model.name == name);
            let is_it = |at: &usize| match exact {
                true => models[*at].name == name,
                false => singular(&models[*at].name) == singular(name),
            };
            (0..models.len()).filter(is_it).collect()
        };
        if !self.carried_by.trim().is_empty() {
            return called(self.carried_by);
        }
        let groups = models.chunk_by(|one, other| one.name == other.name);
        match groups.filter(|group| group.len() == self.count).collect::<Vec<_>>()[..] {
            [[first, _, ..]] => called(&first.name),
            _ => (0..models.len()).collect(),
        }
    }
}

/// Arms the models, which come leader first, and returns the weapons that they refer to.
pub(super) fn deal(weapons: &[Weapon], models: &mut [Trooper], notes: &mut Notes) -> Vec<Arm> {
    let lots: Vec<_> = weapons.chunk_by(|_, next| next.count == 0).filter_map(Lot::of).collect();
    let (hands, mut arms) = (share_out(&lots, models), Vec::new());
    for (at, lot) in lots.iter().enumerate() {
        for (model, hand) in models.iter_mut().zip(&hands) {
            let copies = hand.iter().filter(|held| **held == at).count();
            let mut first = None;
            for profile in lot.profiles.iter().filter(|_| copies > 0) {
                let Some(mut arm) = Arm::read(profile, model.stats["s"], notes) else { continue };
                arm.instead_of = first;
                add_once(&mut arms, arm.clone());
                let position = arms.iter().position(|known| *known == arm);
                first = first.or(position);
                model.weapons.extend(position.into_iter().cycle().take(copies));
            }
        }
    }
    for group in models.chunk_by_mut(|one, other| one.name == other.name) {
        let loads: Vec<_> = group.iter().map(|model| model.weapons.clone()).collect();
        let alike = |model: &Trooper| loads.iter().filter(|load| **load == model.weapons).count();
        group.sort_by_cached_key(alike);
    }
    arms
}

/// For each model, what it holds as positions in `lots`.
fn share_out(lots: &[Lot<'_>], models: &[Trooper]) -> Vec<Vec<usize>> {
    let mut order: Vec<_> = lots.iter().enumerate().collect();
    order.sort_by_key(|(_, lot)| {
        (lot.carried_by.is_empty(), lot.kind != Kind::Gun, Reverse(lot.count))
    });
    let mut hands = vec![Vec::<usize>::new(); models.len()];
    for (at, lot) in order {
        let mut candidates = lot.candidates(models);
        let from_the_back = lot.kind == Kind::Gun || lot.count * 2 > candidates.len();
        if from_the_back {
            candidates.reverse();
        }
        candidates.sort_by_cached_key(|model| {
            let held = |kind| hands[*model].iter().filter(|at| lots[**at].kind == kind).count();
            (!from_the_back && held(Kind::Gun) > 0, held(lot.kind))
        });
        let enough = candidates.len() * 9;
        for model in candidates.into_iter().cycle().take(lot.count.min(enough)) {
            hands[model].push(at);
        }
    }
    hands
}
