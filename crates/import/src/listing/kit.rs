//! Collects a unit's weapons, gear and rules, and notes whom the list gives each to.

use std::collections::{BTreeMap, BTreeSet};

use army::{Points, Role, SpecialRule, Unit, Weapon};

use super::{
    RawProfile, Selection,
    armoury::{identity, is_grenade},
    arms::{self, Arm, Sort},
    bodies::Part,
    effects::Effects,
    names, tidy,
};
use crate::spelling;

/// What the selections of one unit carry.
#[derive(Default)]
pub(super) struct Kit {
    pub(super) weapons: Vec<Lot<Arm>>,
    /// What changes a save or a unit type.
    pub(super) worn: Vec<Lot<Effects>>,
    /// The gear that the list says nothing about but its name.
    pub(super) unexplained: Vec<Lot<()>>,
    /// Each item, and how many there are.
    gear: Vec<(String, u16)>,
    rules: Vec<SpecialRule>,
    /// The selections under a heading such as "Standard Wargear".
    standard_issue: BTreeSet<String>,
    /// The selections under a heading such as "Replace Rifle with", and what they replace.
    exchanges: BTreeMap<String, String>,
    /// The selections that are still to be taken, and the heading that each is directly under.
    headings: BTreeMap<String, String>,
    /// Whether the first part, which is the unit itself, has been taken.
    started: bool,
}

/// Some of one thing, as one selection gives it.
#[derive(Clone, Default)]
pub(super) struct Lot<T> {
    pub(super) thing: T,
    /// What the list calls the selection.
    pub(super) name: String,
    pub(super) count: u16,
    pub(super) share: Share,
    /// The member of the unit that it is listed under, if any.
    pub(super) holder: Option<usize>,
    /// Whether it is a selection of its own, as against a profile on a miniature or a unit.
    pub(super) is_chosen: bool,
    pub(super) cost: Points,
    /// The words that name what it is taken instead of.
    pub(super) replaces: String,
    /// The heading that it is listed under, which may say whose it is.
    pub(super) heading: String,
}

/// How many of its holders have a thing that is listed for several models.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Share {
    /// As many as the list says.
    #[default]
    Counted,
    /// Each has this many.
    Each(u16),
    /// It is listed once, in the plural, and paid for: probably one each.
    Plural,
    /// A gun that is listed on the unit itself: probably for those who have no other.
    Unassigned,
}

impl Kit {
    /// Takes what `part` itself carries. Parents come before their children, and `holder` is the
    /// miniature that it is or is beneath.
    pub(super) fn take(&mut self, part: &Part<'_>, holder: Option<usize>) {
        let selection = part.selection;
        let is_item = self.started && part.body.is_none();
        self.started = true;
        let beneath = || selection.tree().into_iter().map(|item| item.name.clone());
        if is_item && names::is_standard_issue(&selection.name) {
            self.standard_issue.extend(beneath());
        }
        if let Some((_, old)) = names::exchange(&selection.name).filter(|_| is_item) {
            self.exchanges.extend(beneath().map(|name| (name, old.to_owned())));
        }

        let is_plain_item = !selection.has_weapon()
            && (selection.children.is_empty() || !selection.profiles.is_empty());
        if is_item && is_plain_item && !names::is_group(&selection.name) && part.bodies().is_empty()
        {
            self.add_gear(selection.shown_name(), selection.number);
        }
        if is_item {
            self.take_item(selection, holder);
            let items = selection.children.iter();
            self.headings.extend(items.map(|item| (item.name.clone(), selection.name.clone())));
        } else {
            self.take_own(selection, holder, part.body.is_some());
        }
        for capacity in selection.profiles.iter().filter_map(RawProfile::capacity) {
            self.add_gear(&format!("Capacity: {capacity}"), 0);
        }

        for points in selection.profiles.iter().filter_map(RawProfile::fire_points) {
            self.add_gear(&format!("Fire Points: {points}"), 0);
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

    /// Takes an upgrade.
    fn take_item(&mut self, selection: &Selection, holder: Option<usize>) {
        let given =
            names::exchange(&selection.name).map(|(new, _)| new).filter(|it| !it.is_empty());
        let (each, name) = match names::count_in_name(given.unwrap_or(&selection.name)) {
            (1, name) if selection.number == 1 && tidy::is_pair(name) => (2, name),
            (1, name) => count_after_weapon(selection, name).unwrap_or((1, name)),
            counted => counted,
        };
        let cost = selection.total().unwrap_or_default();
        let count = selection.number.saturating_mul(each);
        let is_plural = names::is_plural(name) || is_grenade(name);
        let share = match selection.number {
            1 if self.standard_issue.contains(&selection.name) => Share::Each(each),
            _ if count != 1 || !is_plural => Share::Counted,
            _ if cost > Points::ZERO => Share::Plural,
            _ => Share::Each(1),
        };
        let replaces = self.exchanges.get(&selection.name).cloned().unwrap_or_default();
        let lot = Lot {
            thing: (),
            name: name.to_owned(),
            count,
            share,
            holder,
            is_chosen: true,
            cost,
            replaces,
            heading: self.headings.remove(&selection.name).unwrap_or_default(),
        };

        // A weapon that is chosen again beneath this one is counted there.
        let below: Vec<_> =
            selection.tree().into_iter().skip(1).flat_map(Selection::weapons).collect();
        let is_chosen_again = |arm: &Arm| below.iter().any(|weapon| weapon.name == arm.name());
        let arms = arms::chosen(selection, name).into_iter().filter(|arm| !is_chosen_again(arm));
        self.weapons.extend(arms.map(|arm| lot.of(arm)));

        if selection.children.is_empty()
            && selection.profiles.is_empty()
            && selection.rules.is_empty()
        {
            self.unexplained.push(lot.clone());
        }

        let mut effects = Effects::default();
        let own_rules = selection.rules.iter().filter(|rule| {
            let (rule, item) = (identity(&rule.name), identity(name));
            rule.is_subset(&item)
                || item.is_subset(&rule)
                || rule.iter().any(|it| it.starts_with("invu"))
        });
        let wordings = selection.profiles.iter().flat_map(RawProfile::wordings);
        let of_rules = own_rules.flat_map(|rule| [rule.name.clone(), rule.text.clone()]);
        wordings.chain(of_rules).chain([name.to_owned()]).for_each(|text| effects.read(&text));
        if selection.children.is_empty() || !selection.profiles.is_empty() {
            effects.read_type(name);
        }
        selection.rules.iter().for_each(|rule| effects.read_type(&rule.name));
        if effects != Effects::default() {
            // A squad's armour is listed once and in the singular, as is anything that is free.
            let is_uniform =
                count == 1 && (names::has_any(name, &["armour", "armor"]) || cost == Points::ZERO);
            let share = if is_uniform { Share::Each(1) } else { share };
            self.worn.push(Lot { share, ..lot.of(effects) });
        }
    }

    /// Takes what is written on a miniature or on the unit itself.
    fn take_own(&mut self, selection: &Selection, holder: Option<usize>, is_body: bool) {
        let lot = |name: &str| Lot {
            name: name.to_owned(),
            count: 1,
            share: Share::Each(1),
            holder,
            ..Lot::default()
        };
        let tree = selection.tree();
        for arm in arms::carried(selection) {
            let mut below = tree[1..].iter().flat_map(|child| &child.profiles);
            let is_chosen_again =
                below.any(|it| arm.profiles.iter().any(|own| own.name == it.name));
            let share = match (is_body, arm.sort) {
                (false, Sort::Gun) if is_chosen_again => continue,
                (false, Sort::Gun) => Share::Unassigned,
                _ => Share::Each(1),
            };
            self.weapons.push(Lot { share, ..lot(arm.name()).of(arm) });
        }

        for profile in &selection.profiles {
            let mut effects = Effects::default();
            profile.wordings().iter().for_each(|text| effects.read(text));
            self.worn
                .extend((effects != Effects::default()).then(|| lot(&profile.name).of(effects)));
        }
        // Rules mention saves for many reasons, so only what they plainly give is taken.
        let keywords = selection.keywords.iter().map(SpecialRule::named);
        for rule in selection.rules.iter().cloned().chain(keywords) {
            let mut effects = Effects::default();
            [&rule.name, &rule.text].into_iter().for_each(|text| effects.read(text));
            effects = Effects { unit_type: None, at_times: None, ..effects };
            effects.read_type(&rule.name);
            self.worn.extend(effects.is_certain().then(|| lot(&rule.name).of(effects)));
        }
    }

    fn add_gear(&mut self, name: &str, number: u16) {
        match self.gear.iter_mut().find(|(known, _)| known == name) {
            Some((_, count)) => *count = count.saturating_add(number),
            None => self.gear.push((name.to_owned(), number)),
        }
    }

    /// Gives the unit its gear and rules, and leaves the weapons.
    pub(super) fn describe(&self, unit: &mut Unit) {
        let label = |(name, count): &(String, u16)| match count {
            2.. => format!("{count}x {name}"),
            _ => name.clone(),
        };
        unit.gear.extend(self.gear.iter().map(label));
        self.rules.iter().for_each(|rule| add_rule(&mut unit.rules, rule.clone()));
    }

    /// Gives the unit everything, without saying who carries what.
    pub(super) fn issue_to(self, unit: &mut Unit) {
        self.describe(unit);
        let models = u16::try_from(unit.model_count()).unwrap_or(u16::MAX);
        let (for_all, counted): (Vec<_>, Vec<_>) = (self.weapons.into_iter())
            .partition(|lot| matches!(lot.share, Share::Each(_) | Share::Plural));
        for Lot { thing, count, .. } in counted {
            for weapon in thing.profiles {
                add_weapon(&mut unit.weapons, Weapon { count, ..weapon });
            }
        }
        for weapon in for_all.into_iter().flat_map(|lot| lot.thing.profiles) {
            match unit.weapons.iter_mut().find(|known| same_weapon(known, &weapon)) {
                Some(known) => known.count = known.count.max(models),
                None => unit.weapons.push(Weapon { count: models, ..weapon }),
            }
        }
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

/// The count in "Cannon (2)", and the rest, if the selection has the profile of a Cannon.
fn count_after_weapon<'a>(selection: &Selection, name: &'a str) -> Option<(u16, &'a str)> {
    let (weapon, count) = name.strip_suffix(')')?.rsplit_once(" (")?;
    let count = count.parse().ok().filter(|count| (2..=12).contains(count))?;
    selection.weapons().any(|it| it.name.eq_ignore_ascii_case(weapon)).then_some((count, weapon))
}

impl Lot<()> {
    fn of<T>(&self, thing: T) -> Lot<T> {
        let Self { name, count, share, holder, is_chosen, cost, replaces, heading, thing: () } =
            self.clone();
        Lot { thing, name, count, share, holder, is_chosen, cost, replaces, heading }
    }
}

/// What two entries have in common if they are the same profile, however each is spelt.
pub(super) fn likeness(weapon: &Weapon) -> (String, [&String; 4], String) {
    let Weapon { name, range, strength, ap, profile_of, kind, .. } = weapon;
    (name.to_lowercase(), [range, strength, ap, profile_of], spelling::key(kind))
}

fn same_weapon(one: &Weapon, other: &Weapon) -> bool {
    one.carried_by == other.carried_by && likeness(one) == likeness(other)
}

pub(super) fn add_weapon(weapons: &mut Vec<Weapon>, weapon: Weapon) {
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
