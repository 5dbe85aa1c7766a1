//! Collects a unit's weapons, gear and rules.

use army::{Role, SpecialRule, Unit, Weapon};

use super::{RawProfile, Selection, bodies::Part, names};
use crate::spelling;

/// What the selections of one unit carry.
#[derive(Default)]
pub(super) struct Kit {
    weapons: Vec<Weapon>,
    /// Weapons listed once for the whole squad, of which every model has one.
    squad_weapons: Vec<Weapon>,
    /// Each item, and how many there are.
    gear: Vec<(String, u16)>,
    rules: Vec<SpecialRule>,
    /// The selections under a heading such as "Standard Wargear".
    standard_issue: Vec<String>,
    /// Whether the first part, which is the unit itself, has been taken.
    started: bool,
}

impl Kit {
    /// Takes what `part` itself carries. Parents come before their children, and `personal` says
    /// that it is beneath a miniature.
    pub(super) fn take(&mut self, part: &Part<'_>, personal: bool) {
        let selection = part.selection;
        let is_item = self.started && part.body.is_none();
        self.started = true;
        if !personal && names::is_standard_issue(&selection.name) {
            self.standard_issue.extend(selection.tree().into_iter().map(|item| item.name.clone()));
        }

        let weapons = weapons(selection, part.body.as_ref().map(|body| body.count), is_item);
        let is_plain_item =
            weapons.is_empty() && (selection.children.is_empty() || !selection.profiles.is_empty());
        if is_item && is_plain_item && !names::is_group(&selection.name) && part.bodies().is_empty()
        {
            self.add_gear(selection.shown_name(), selection.number);
        }
        for weapon in weapons {
            let is_grenade = names::covers(&weapon.name, "grenade")
                && !names::covers(&selection.name, "launcher");
            let is_plural = spelling::key(&selection.name) == spelling::key(&weapon.name) + "s";
            let for_all = !personal
                && part.body.is_none()
                && weapon.count == 1
                && (is_grenade || is_plural || self.standard_issue.contains(&selection.name));
            if for_all {
                self.squad_weapons.push(weapon);
            } else {
                add_weapon(&mut self.weapons, weapon);
            }
        }
        for capacity in selection.profiles.iter().filter_map(RawProfile::capacity) {
            self.add_gear(&format!("Capacity: {capacity}"), 0);
        }

        let spare_lines = part.spare_lines.iter().map(|line| SpecialRule {
            name: format!("{} (stat line)", line.name),
            text: line.stats.to_string(),
        });
        let profile_rules = selection.profiles.iter().filter_map(RawProfile::rule);
        for rule in selection.rules.iter().cloned().chain(profile_rules).chain(spare_lines) {
            add_rule(&mut self.rules, rule);
        }
    }

    fn add_gear(&mut self, name: &str, number: u16) {
        match self.gear.iter_mut().find(|(known, _)| known == name) {
            Some((_, count)) => *count = count.saturating_add(number),
            None => self.gear.push((name.to_owned(), number)),
        }
    }

    pub(super) fn issue_to(self, unit: &mut Unit) {
        let models = u16::try_from(unit.model_count()).unwrap_or(u16::MAX);
        self.weapons.into_iter().for_each(|weapon| add_weapon(&mut unit.weapons, weapon));
        for weapon in self.squad_weapons {
            match unit.weapons.iter_mut().find(|known| same_weapon(known, &weapon)) {
                Some(known) => known.count = known.count.max(models),
                None => unit.weapons.push(Weapon { count: models, ..weapon }),
            }
        }
        let label = |(name, count)| if count > 1 { format!("{count}x {name}") } else { name };
        unit.gear.extend(self.gear.into_iter().map(label));
        self.rules.into_iter().for_each(|rule| add_rule(&mut unit.rules, rule));
    }

    /// Hands on the kit of a heading with no models, such as a platoon: its rules to each of its
    /// squads, and the rest to the first.
    pub(super) fn share_among(self, units: &mut [Unit]) {
        for unit in units.iter_mut().filter(|unit| unit.role == Role::Unit) {
            self.rules.iter().for_each(|rule| add_rule(&mut unit.rules, rule.clone()));
        }
        if let Some(first) = units.iter_mut().min_by_key(|unit| unit.role != Role::Unit) {
            self.issue_to(first);
        }
    }
}

/// The weapons whose profiles sit on this selection, less those that are chosen again beneath it.
/// An item's own name may say more than its profile's: "Two Sponson Cannons".
fn weapons(selection: &Selection, models: Option<u16>, is_item: bool) -> Vec<Weapon> {
    let (each, item_name) = if is_item { names::count_in_name(&selection.name) } else { (1, "") };
    let count = models.unwrap_or(selection.number.saturating_mul(each));
    let tree = selection.tree();
    let counted = |profile: &RawProfile| {
        let weapon = profile.weapon()?;
        let again = tree[1..].iter().filter(|child| child.profiles.contains(profile));
        let count = again.fold(count, |left, child| left.saturating_sub(child.number));
        (count > 0).then_some(Weapon { count, ..weapon })
    };
    let mut weapons: Vec<_> = selection.profiles.iter().filter_map(counted).collect();
    weapons.dedup();

    if let [only] = weapons.as_mut_slice()
        && names::covers(item_name, &only.name)
        && !names::covers(&only.name, item_name)
    {
        item_name.clone_into(&mut only.name);
    }
    if is_item && !selection.custom_name.is_empty() {
        for weapon in &mut weapons {
            weapon.name = format!("{} ({})", selection.custom_name, weapon.name);
        }
    }
    weapons
}

fn same_weapon(one: &Weapon, other: &Weapon) -> bool {
    one.name.eq_ignore_ascii_case(&other.name)
        && (&one.range, &one.strength, &one.ap) == (&other.range, &other.strength, &other.ap)
}

fn add_weapon(weapons: &mut Vec<Weapon>, weapon: Weapon) {
    match weapons.iter_mut().find(|known| same_weapon(known, &weapon)) {
        Some(known) => known.count = known.count.saturating_add(weapon.count),
        None => weapons.push(weapon),
    }
}

/// Adds a rule once, keeping the fullest wording. "Fleet (Moor)" and "Fleet (Fen)" are two rules.
fn add_rule(rules: &mut Vec<SpecialRule>, rule: SpecialRule) {
    match rules.iter_mut().find(|known| known.name.eq_ignore_ascii_case(&rule.name)) {
        Some(known) if known.text.len() < rule.text.len() => known.text = rule.text,
        None if !spelling::key(&rule.name).is_empty() => rules.push(rule),
        _ => {}
    }
}
