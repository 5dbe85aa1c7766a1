//! Hands a unit's weapons out to its models.

use std::cmp::Reverse;

use effects::{Ability, SpecialRules};

use super::{
    Arm, Reach, Sheet, Trooper,
    arm::is_thrown,
    findings::{Findings, Gap, add_once},
    values::words,
};
use crate::Weapon;

/// Kinds of weapon. A model gets a second of a kind only once the others have one.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Gun,
    Pistol,
    Blade,
    Grenade,
}

/// A weapon, followed by its other profiles: those listed after it with a count of 0, or as
/// profiles of the same weapon.
struct Listed<'a> {
    first: &'a Weapon,
    profiles: &'a [Weapon],
    kind: Kind,
}

impl<'a> Listed<'a> {
    fn of(profiles: &'a [Weapon], rules: &SpecialRules) -> Option<Self> {
        let first = profiles.first()?;
        let kind = match Arm::read(first, 1, rules, &mut Findings::default()) {
            _ if is_thrown(&first.range) => Kind::Grenade,
            Some(arm) if arm.reach == Reach::HandToHand => Kind::Blade,
            Some(arm) if arm.is(Ability::Pistol) => Kind::Pistol,
            _ => Kind::Gun,
        };
        Some(Self { first, profiles, kind })
    }

    fn count(&self) -> usize {
        usize::from(self.first.count.max(1))
    }

    /// The models that may carry it: those that it names, or else the one group that is exactly
    /// as many, or else all.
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
        if !self.first.carried_by.trim().is_empty() {
            return called(&self.first.carried_by);
        }
        let groups = models.chunk_by(|one, other| one.name == other.name);
        match groups.filter(|group| group.len() == self.count()).collect::<Vec<_>>()[..] {
            [[first, _, ..]] => called(&first.name),
            _ => (0..models.len()).collect(),
        }
    }
}

/// Arms the models, which come leader first, and returns the weapons that they refer to.
///
/// Common weapons go to the rank and file, a rare gun to whoever has no gun and the leader last,
/// and a rare pistol or blade to the leader first.
pub(super) fn deal(
    weapons: &[Weapon],
    models: &mut [Trooper],
    rules: &SpecialRules,
    findings: &mut Findings,
) -> Vec<Arm> {
    let is_one = |one: &Weapon, next: &Weapon| next.count == 0 || one.shares_weapon_with(next);
    let listed: Vec<_> =
        weapons.chunk_by(is_one).filter_map(|weapon| Listed::of(weapon, rules)).collect();
    let hands = share_out(&listed, models, findings);

    let mut arms = Vec::new();
    for (at, weapon) in listed.iter().enumerate() {
        for (model, hand) in models.iter_mut().zip(&hands) {
            let copies = hand.iter().filter(|held| **held == at).count();
            let mut first = None;
            for profile in weapon.profiles.iter().filter(|_| copies > 0) {
                let Some(arm) = Arm::read(profile, model.stats.s, rules, findings) else {
                    continue;
                };
                let arm = Arm { instead_of: first, ..arm };
                add_once(&mut arms, arm.clone());
                let position = arms.iter().position(|known| *known == arm);
                first = first.or(position);
                model.weapons.extend(position.into_iter().cycle().take(copies));
            }
        }
    }
    for model in models.iter().filter(|model| model.weapons.len() > Sheet::MOST_WEAPONS) {
        let (name, most) = (&model.name, Sheet::MOST_WEAPONS);
        findings
            .gap(Gap::Other(format!("{name} has more than {most} weapons, which is the limit.")));
    }
    for group in models.chunk_by_mut(|one, other| one.name == other.name) {
        let loads: Vec<_> = group.iter().map(|model| model.weapons.clone()).collect();
        let alike = |model: &Trooper| loads.iter().filter(|load| **load == model.weapons).count();
        group.sort_by_cached_key(alike);
    }
    arms
}

/// For each model, what it holds as positions in `listed`. No hand grows far past the limit.
fn share_out(
    listed: &[Listed<'_>],
    models: &[Trooper],
    findings: &mut Findings,
) -> Vec<Vec<usize>> {
    let mut order: Vec<_> = listed.iter().enumerate().collect();
    order.sort_by_key(|(_, weapon)| {
        (weapon.first.carried_by.is_empty(), weapon.kind != Kind::Gun, Reverse(weapon.count()))
    });
    let mut hands = vec![Vec::<usize>::new(); models.len()];
    for (at, weapon) in order {
        let mut candidates = weapon.candidates(models);
        if candidates.is_empty() {
            let Weapon { name, carried_by, .. } = weapon.first;
            findings.unusable("carrier", name, carried_by, "the name of one of the unit's models");
        }
        let from_the_back = weapon.kind == Kind::Gun || weapon.count() * 2 > candidates.len();
        if from_the_back {
            candidates.reverse();
        }
        candidates.sort_by_cached_key(|model| {
            let held = |kind| hands[*model].iter().filter(|at| listed[**at].kind == kind).count();
            (!from_the_back && held(Kind::Gun) > 0, held(weapon.kind))
        });
        let enough = candidates.len() * (Sheet::MOST_WEAPONS + 1);
        for model in candidates.into_iter().cycle().take(weapon.count().min(enough)) {
            hands[model].push(at);
        }
    }
    hands
}
