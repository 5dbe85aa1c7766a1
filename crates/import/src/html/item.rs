//! A selection on a page, and the placing of its tables' rows on what they describe.
//!
//! The page keeps every profile of a unit in tables at its end. Each selection inside only lists
//! the names of its own, and older pages do not even do that.

use army::{Points, SpecialRule};

use crate::{
    listing::{Kind, RawProfile, Selection, covers, is_group, resemblance},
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
        self.selection = Selection::labelled(&heading.text);
        self.points = heading.points;
    }

    pub(super) fn add_paragraph(&mut self, class: &str, text: &str) {
        match (class, text.split_once(':')) {
            ("category-names", _) | (_, Some(("Categories", _))) => {}
            ("profile-names", _) => self.profile_names = format!("{text},"),
            (_, Some(("Selections", list))) => self.selection.children.extend(label::items(list)),
            (_, Some(("Rules", list))) => self
                .selection
                .rules
                .extend(label::items(list).into_iter().map(|rule| SpecialRule::named(rule.name))),
            _ => {
                self.selection.notes =
                    format!("{}\n{text}", self.selection.notes).trim().to_owned();
            }
        }
    }

    /// The item as a top-level selection.
    pub(super) fn into_unit(mut self, profiles: Vec<RawProfile>) -> Selection {
        let lines: Vec<_> =
            profiles.iter().filter_map(RawProfile::stat_line).map(|line| line.name).collect();
        for profile in profiles {
            if !self.place(&profile, &|item| item.lists(&profile))
                && !self.place(&profile, &|item| item.is_described_by(&profile))
            {
                self.selection.profiles.push(profile);
            }
        }
        Selection { kind: Kind::Unit, ..self.into_selection(&lines) }
    }

    fn lists(&self, profile: &RawProfile) -> bool {
        [':', ',']
            .iter()
            .any(|before| self.profile_names.contains(&format!("{before} {},", profile.name)))
    }

    fn is_described_by(&self, profile: &RawProfile) -> bool {
        [&self.selection]
            .into_iter()
            .chain(&self.selection.children)
            .any(|selection| describes(profile, selection))
    }

    /// Gives the profile to every item that `holds` it, or to that item's upgrade of the same name.
    fn place(&mut self, profile: &RawProfile, holds: &dyn Fn(&Self) -> bool) -> bool {
        let mut placed = holds(self);
        if placed {
            let upgrades = &mut self.selection.children;
            let exact = upgrades
                .iter()
                .position(|upgrade| upgrade.name.eq_ignore_ascii_case(&profile.name));
            match exact.or_else(|| upgrades.iter().position(|upgrade| describes(profile, upgrade)))
            {
                Some(at) => upgrades[at].profiles.push(profile.clone()),
                None => self.selection.profiles.push(profile.clone()),
            }
        }
        for item in &mut self.nested {
            placed |= item.place(profile, holds);
        }
        placed
    }

    /// The page does not say which items are models, so those named like one of `lines` are.
    fn into_selection(self, lines: &[String]) -> Selection {
        let Self { mut selection, nested, points, .. } = self;
        let is_named_like_one = lines.iter().any(|line| resemblance(line, &selection.name) > 0);
        let is_model = !is_group(&selection.name)
            && (selection.number > 1 || is_named_like_one || lines.is_empty());
        selection.children.extend(nested.into_iter().map(|item| item.into_selection(lines)));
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

/// Whether the profile is named for the selection. A weapon's may add a firing mode, or leave out
/// its mounting.
fn describes(profile: &RawProfile, selection: &Selection) -> bool {
    let [described, name] = [&profile.name, &selection.name]
        .map(|name| spelling::key(name).trim_end_matches('s').to_owned());
    described == name
        || (profile.weapon().is_some()
            && (described.starts_with(&name) || covers(&selection.name, &profile.name)))
}
