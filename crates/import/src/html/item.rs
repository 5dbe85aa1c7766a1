//! A selection on a page, and the placing of its tables' rows on what they describe.
//!
//! The page keeps every profile of a unit in tables at its end. Each selection inside only lists
//! the names of its own, and older pages do not even do that.

use army::{Model, Points, Range, Reading, Weapon};

use crate::{
    listing::{
        Kind, RawProfile, Selection, covers, head, is_group, resemblance, sounds_like_blade,
        sounds_like_weapon,
    },
    spelling,
    text::label::{self, Priced},
};

#[derive(Debug, Default)]
pub(super) struct Item {
    /// With the upgrades of its "Selections:" line as children.
    selection: Selection,
    points: Option<Points>,
    /// Its line of profile names: "Unit: Warden, Weapon: Rifle, Knife".
    profile_names: String,
    pub(super) nested: Vec<Item>,
}

impl Item {
    pub(super) fn set_heading(&mut self, heading: &Priced) {
        self.selection = Selection::labelled(&heading.text.replace(" ,", ","));
        self.points = heading.points;
    }

    pub(super) fn add_paragraph(&mut self, class: &str, text: &str) {
        match (class, text.split_once(':')) {
            (_, Some(("Categories", list))) => {
                self.selection.keywords = list.split(',').map(spelling::tidy).collect();
            }
            ("category-names", _) => {}
            ("profile-names", _) => self.profile_names = format!("{text},"),
            (_, Some(("Selections", list))) => self.selection.children.extend(upgrades(list)),
            (_, Some(("Rules", list))) => self.selection.rules.extend(label::rules(list)),
            _ => {
                self.selection.notes =
                    format!("{}\n{text}", self.selection.notes).trim().to_owned();
            }
        }
    }

    /// The item as a top-level selection.
    pub(super) fn into_unit(mut self, profiles: Vec<RawProfile>) -> Selection {
        let lines: Vec<_> = profiles.iter().filter_map(RawProfile::stat_line).collect();
        let is_unlisted = |profile: &&RawProfile| !self.any(&|item| item.lists(profile));
        let unlisted: Vec<_> = profiles.iter().filter(is_unlisted).collect();
        let is_stray = |profile: &&&RawProfile| !self.any(&|item| item.is_described_by(profile));
        let strays: Vec<_> = unlisted.iter().filter(is_stray).copied().collect();
        self.place(&|item| {
            let listed = profiles.iter().filter(|profile| item.lists(profile));
            let described = unlisted.iter().copied().filter(|it| item.is_described_by(it));
            listed.chain(described).cloned().collect()
        });
        self.take(strays.into_iter().cloned().collect());
        Selection { kind: Kind::Unit, ..self.into_selection(&lines) }
    }

    fn any(&self, is_it: &dyn Fn(&Self) -> bool) -> bool {
        is_it(self) || self.nested.iter().any(|item| item.any(is_it))
    }

    fn lists(&self, profile: &RawProfile) -> bool {
        [':', ',']
            .iter()
            .any(|before| self.profile_names.contains(&format!("{before} {},", profile.name)))
    }

    fn is_described_by(&self, profile: &RawProfile) -> bool {
        [&self.selection].into_iter().chain(&self.selection.children).any(|selection| {
            is_named_for(profile, selection)
                || (profile.weapon().is_some() && is_part_of(profile, selection))
        })
    }

    /// Gives each item the profiles that it `holds`.
    fn place(&mut self, holds: &dyn Fn(&Self) -> Vec<RawProfile>) {
        self.take(holds(self));
        self.nested.iter_mut().for_each(|item| item.place(holds));
    }

    /// Gives each profile to the upgrades that it describes, or else keeps it for the item itself.
    fn take(&mut self, mut profiles: Vec<RawProfile>) {
        type Test = fn(&RawProfile, &Selection) -> bool;
        let upgrades = &mut self.selection.children;
        for describes in [is_named_for as Test, is_part_of, is_near] {
            // A looser match is only for an upgrade that no closer one has explained.
            let mut open: Vec<_> = upgrades.iter_mut().filter(|it| needs_profile(it)).collect();
            profiles.retain(|profile| {
                let owners = open.iter_mut().filter(|upgrade| describes(profile, upgrade));
                owners.map(|upgrade| upgrade.profiles.push(profile.clone())).count() == 0
            });
        }
        // The one weapon that is left without a profile has those that are left without a weapon.
        let is_open = |it: &&mut Selection| it.profiles.is_empty() && sounds_like_weapon(&it.name);
        if let [only] = &mut upgrades.iter_mut().filter(is_open).collect::<Vec<_>>()[..] {
            let is_blade = sounds_like_blade(&only.name);
            let fits = |it: Weapon| !is_blade || it.range() == Reading::Value(Range::Melee);
            only.profiles.extend(profiles.extract_if(.., |it| it.weapon().is_some_and(fits)));
        }
        // A combi-weapon has a second profile, which is named for the gun that it is built on.
        let is_combi = |it: &&mut Selection| covers(&it.name, "combi") && it.profiles.len() == 1;
        if let Some(combi) = upgrades.iter_mut().find(is_combi) {
            let is_gun =
                |it: &mut RawProfile| it.weapon().is_some_and(|it| covers(&it.kind, "rapid fire"));
            combi.profiles.extend(profiles.extract_if(.., is_gun));
        }
        self.selection.profiles.append(&mut profiles);
    }

    /// The page does not say which items are models, so those named like one of `lines` are, and so
    /// are several of anything that is not wargear.
    fn into_selection(self, lines: &[Model]) -> Selection {
        let Self { mut selection, nested, points, .. } = self;
        let name = &selection.name;
        let is_wargear = is_group(name)
            || sounds_like_weapon(name)
            || ["armour", "armor", "sponson"].iter().any(|word| covers(name, word))
            || selection.profiles.iter().any(|profile| is_part_of(profile, &selection));
        let is_named_like = |line: &Model| resemblance(&line.name, name) > 0;
        let is_bought = lines.is_empty() && points.is_some();
        let is_model = selection.has_stat_line()
            || !is_wargear
                && (selection.number > 1 || lines.iter().any(is_named_like) || is_bought);
        // What is beneath a character and named like it is a rank or a possession.
        let own = selection.stat_lines();
        let own: Vec<_> = own.filter(|line| line.is_character() && is_named_like(line)).collect();
        let hide = |line: &Model| if own.contains(line) { Model::default() } else { line.clone() };
        let lines: Vec<_> = lines.iter().map(hide).collect();
        selection.children.extend(nested.into_iter().map(|item| item.into_selection(&lines)));
        let has_models = selection.children.iter().any(|child| child.kind == Kind::Model);
        // A heading's cost includes everything beneath it.
        let beneath: Points = selection.children.iter().filter_map(Selection::total).sum();
        Selection {
            kind: if is_model && !has_models { Kind::Model } else { Kind::Upgrade },
            cost: Some(points.unwrap_or_default() - beneath),
            ..selection
        }
    }
}

/// The upgrades in "4x Rifle, Scope [5pts]".
fn upgrades(list: &str) -> impl Iterator<Item = Selection> {
    let labels = label::split_outside_brackets(list, ',').into_iter().map(Priced::bracketed);
    labels.filter(|label| !label.text.is_empty()).map(|Priced { text, points, .. }| Selection {
        cost: Some(points.unwrap_or_default()),
        ..Selection::labelled(&text)
    })
}

fn needs_profile(upgrade: &Selection) -> bool {
    upgrade.profiles.is_empty() || covers(&upgrade.name, "and") || upgrade.name.contains(['&', '+'])
}

/// Whether the profile has the selection's name, but for a plural or a firing mode.
fn is_named_for(profile: &RawProfile, selection: &Selection) -> bool {
    let is_same = |name: &str| covers(name, &selection.name) && covers(&selection.name, name);
    is_same(&profile.name) || (profile.weapon().is_some() && is_same(head(&profile.name)))
}

/// Whether the selection's name has that of a profile of wargear in it, or the other way round.
fn is_part_of(profile: &RawProfile, selection: &Selection) -> bool {
    profile.stat_line().is_none()
        && (covers(&selection.name, head(&profile.name)) || covers(&profile.name, &selection.name))
}

/// Whether the two are the same but for spelling, or a launcher and what it fires.
fn is_near(profile: &RawProfile, selection: &Selection) -> bool {
    let [described, name] = [head(&profile.name), &selection.name].map(spelling::key);
    let is_loaded =
        covers(&selection.name, "launcher") && resemblance(&profile.name, &selection.name) > 0;
    profile.stat_line().is_none() && (is_loaded || strsim::jaro_winkler(&described, &name) > 0.82)
}
