//! Sorts the weapon profiles on one selection into weapons.

use army::{Guess, Range, Reading, Weapon, WeaponClass};

use super::{
    Selection,
    armoury::{self, is_ammunition, is_grenade},
    names::{self, covers, head, resemblance},
};

/// One weapon, with each of its profiles.
#[derive(Clone, Debug)]
pub(super) struct Arm {
    pub(super) profiles: Vec<Weapon>,
    pub(super) sort: Sort,
    /// What was guessed in reading it.
    pub(super) doubt: Option<Doubt>,
}

/// A guess about a weapon, before its unit is known.
#[derive(Clone, Debug)]
pub(super) struct Doubt {
    pub(super) guess: Guess,
    /// The other answer, and the one profile that the weapon would then have.
    pub(super) other: (String, Weapon),
}

/// What a weapon is for. A trooper seldom has two of a sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    Gun,
    Pistol,
    Blade,
    /// Grenades, what is used once, and what has no profile.
    Extra,
}

impl Sort {
    fn of(profiles: &[Weapon], name: &str) -> Self {
        let is_lasting =
            |weapon: &&Weapon| !covers(&weapon.kind, "one use") && weapon.has_profile();
        let classes: Vec<_> = profiles.iter().filter(is_lasting).map(class).collect();
        if classes.is_empty() || is_grenade(name) {
            Self::Extra
        } else if classes.contains(&Some(WeaponClass::Pistol)) {
            Self::Pistol
        } else if classes.iter().all(|class| *class == Some(WeaponClass::Melee)) {
            Self::Blade
        } else {
            Self::Gun
        }
    }
}

impl Arm {
    pub(super) fn name(&self) -> &str {
        let Some(Weapon { name, profile_of, .. }) = self.profiles.first() else { return "" };
        if profile_of.is_empty() { name } else { profile_of }
    }

    pub(super) fn is_heavy(&self) -> bool {
        let is_heavy = |it| matches!(it, Some(WeaponClass::Heavy | WeaponClass::Ordnance));
        self.profiles.iter().map(class).all(is_heavy)
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        self.name().eq_ignore_ascii_case(other.name())
    }
}

fn class(weapon: &Weapon) -> Option<WeaponClass> {
    weapon.kind().value().map(|kind| kind.class)
}

/// The weapons of a miniature or a unit. Profiles are of one weapon if they are named alike.
pub(super) fn carried(selection: &Selection) -> Vec<Arm> {
    by_name(profiles(selection))
}

/// The weapons that an upgrade called `name` stands for: one, unless its name lists several.
pub(super) fn chosen(selection: &Selection, name: &str) -> Vec<Arm> {
    let mut profiles = profiles(selection);
    let stray = take_stray(&mut profiles, name);
    let is_several = (armoury::is_list(name) && !is_ammunition(name))
        || names::is_group(name)
        || is_grenade(name);
    let mut arms = match by_name(profiles.clone()) {
        arms if is_several || arms.len() < 2 => arms,
        _ => vec![arm(profiles, name)],
    };
    if let [only] = arms.as_mut_slice() {
        only.doubt = only.doubt.take().or_else(|| {
            let (stray, taken) = (stray?, only.name());
            let question = format!("Which weapon is {name}? The list gives it two profiles.");
            Some(Doubt { guess: Guess::new(question, taken), other: (stray.name.clone(), stray) })
        });
        if let [weapon] = only.profiles.as_mut_slice() {
            fit(weapon, selection, name);
        }
    }
    if !selection.custom_name.is_empty() {
        for weapon in arms.iter_mut().flat_map(|arm| &mut arm.profiles) {
            weapon.name = format!("{} ({})", selection.custom_name, weapon.name);
        }
    }
    arms
}

fn profiles(selection: &Selection) -> Vec<Weapon> {
    let mut weapons: Vec<Weapon> = Vec::new();
    for weapon in selection.weapons() {
        if !weapons.contains(&weapon) {
            weapons.push(weapon);
        }
    }
    weapons
}

fn by_name(profiles: Vec<Weapon>) -> Vec<Arm> {
    let mut groups: Vec<(String, Vec<Weapon>)> = Vec::new();
    for weapon in profiles {
        let name = head(&weapon.name).to_owned();
        match groups.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(&name)) {
            Some((_, group)) => group.push(weapon),
            None => groups.push((name, vec![weapon])),
        }
    }
    groups.into_iter().map(|(name, profiles)| arm(profiles, &name)).collect()
}

fn arm(mut profiles: Vec<Weapon>, name: &str) -> Arm {
    let doubt = match profiles.as_mut_slice() {
        [only] => restore_plus(only),
        several => {
            several.iter_mut().for_each(|profile| name.clone_into(&mut profile.profile_of));
            None
        }
    };
    Arm { sort: Sort::of(&profiles, name), profiles, doubt }
}

/// Takes out the second of two melee profiles if the upgrade is named for the first alone. Some
/// catalogues attach another army's version of a weapon to every army's.
fn take_stray(profiles: &mut Vec<Weapon>, name: &str) -> Option<Weapon> {
    let [first, second] = profiles.as_slice() else { return None };
    let is_melee = |weapon: &Weapon| weapon.range() == Reading::Value(Range::Melee);
    let is_stray = |stray: &Weapon, named: &Weapon| {
        is_melee(stray)
            && is_melee(named)
            && !armoury::is_list(name)
            && covers(name, &named.name)
            && resemblance(name, &stray.name) == 0
    };
    let at = [is_stray(first, second), is_stray(second, first)].iter().position(|it| *it)?;
    Some(profiles.remove(at))
}

/// Some catalogues have lost the plus sign of a melee weapon's "+1".
fn restore_plus(weapon: &mut Weapon) -> Option<Doubt> {
    let written = weapon.clone();
    if class(weapon) != Some(WeaponClass::Melee) || !matches!(&*weapon.strength, "1" | "2") {
        return None;
    }
    weapon.strength.insert(0, '+');
    let Weapon { name, strength, .. } = &written;
    let question = format!("What is the Strength of {name}? The list says \"{strength}\".");
    let guess = Guess::new(question, &weapon.strength);
    Some(Doubt { guess, other: (strength.clone(), written) })
}

/// Adds what the upgrade says and its profile does not: "Turret Twin-linked Cannon".
fn fit(weapon: &mut Weapon, selection: &Selection, name: &str) {
    let is_twin_linked =
        covers(name, "twin linked") || selection.rules.iter().any(|rule| rule.is("Twin-linked"));
    let is_twin_linked = is_twin_linked || covers(&weapon.name, "twin linked");
    let lacks_it =
        |kind: army::WeaponType| kind.class != WeaponClass::Melee && !kind.has_rule("Twin-linked");
    if is_twin_linked && weapon.kind().value().is_some_and(lacks_it) {
        weapon.kind.push_str(", Twin-linked");
    }
    // The name of several, or of an exchange, is not the name of a weapon.
    let names_one = name == selection.name
        && !names::is_plural(name)
        && !names::has_any(name, &["single", "additional", "extra"])
        && !names::is_standard_issue(name)
        && !weapon.name.contains('/');
    if names_one && covers(name, &weapon.name) && !covers(&weapon.name, name) {
        name.clone_into(&mut weapon.name);
    }
}
