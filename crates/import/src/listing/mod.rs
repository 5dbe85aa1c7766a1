//! A list as list builders think of it: forces that hold trees of selections.

mod armoury;
mod arms;
mod bodies;
mod cards;
mod effects;
mod game;
mod kit;
mod library;
mod names;
mod profiles;
mod second;
mod source;
mod squad;
mod tidy;
mod units;

pub(crate) use armoury::{sounds_like_blade, sounds_like_weapon};
use army::{Force, Guess, Model, Points, SourceLine, SpecialRule, Weapon};
pub(crate) use names::{covers, head, is_group, resemblance, split_count};
pub(crate) use profiles::RawProfile;

use crate::{Problem, draft::Leftovers, text::words::mentions};

/// A whole list, before it is made into cards.
#[derive(Debug, Default)]
pub(crate) struct Listing {
    pub(crate) name: String,
    pub(crate) game_id: String,
    pub(crate) game_name: String,
    /// Whether it counts Power Levels or Command Points as well as points.
    pub(crate) has_later_costs: bool,
    /// What the list says that it adds up to.
    pub(crate) total: Option<Points>,
    /// The most that it says it may cost.
    pub(crate) limit: Option<Points>,
    /// Its detachments, with any nested ones following their parent.
    pub(crate) groups: Vec<Group>,
    pub(crate) warnings: Vec<Problem>,
    pub(crate) leftovers: Leftovers,
}

/// A detachment.
#[derive(Debug, Default)]
pub(crate) struct Group {
    pub(crate) custom_name: String,
    pub(crate) faction: String,
    pub(crate) allied: bool,
    pub(crate) force: Force,
    /// The names of its army-wide rules.
    pub(crate) rules: Vec<String>,
    pub(crate) selections: Vec<Selection>,
}

/// Whether a detachment's name marks it as allies.
pub(crate) fn is_allied(detachment: &str) -> bool {
    mentions(detachment, "allied allies ally")
}

/// A unit, a model, a piece of wargear or an option, with whatever was chosen for it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Selection {
    pub(crate) name: String,
    pub(crate) custom_name: String,
    pub(crate) notes: String,
    /// How many there are in all, not for each of the parent.
    pub(crate) number: u16,
    pub(crate) kind: Kind,
    /// For all of `number`, and without the children. None if the list gave no readable cost.
    pub(crate) cost: Option<Points>,
    pub(crate) slot: String,
    /// The list's other categories for it, which may include a unit type.
    pub(crate) keywords: Vec<String>,
    pub(crate) profiles: Vec<RawProfile>,
    pub(crate) rules: Vec<SpecialRule>,
    pub(crate) children: Vec<Selection>,
    /// At the top level of a text: the lines that it was read from.
    pub(crate) source: Vec<SourceLine>,
    /// At the top level: what the reader guessed about it.
    pub(crate) guesses: Vec<Guess>,
}

/// What the list calls a selection, which is only a hint at whether it is a miniature.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    Unit,
    Model,
    #[default]
    Upgrade,
}

impl Listing {
    pub(crate) fn top_selections(&self) -> impl Iterator<Item = &Selection> + Clone {
        self.groups.iter().flat_map(|group| &group.selections)
    }
}

impl Selection {
    /// A free upgrade, from text such as "4x Rifle".
    pub(crate) fn labelled(label: &str) -> Self {
        let (number, name) = split_count(label);
        Self::free(name, number.unwrap_or(1), Kind::Upgrade)
    }

    pub(crate) fn free(name: &str, number: u16, kind: Kind) -> Self {
        Self { name: name.to_owned(), number, kind, cost: Some(Points::ZERO), ..Self::default() }
    }

    /// Those of its own profiles that are stat lines.
    pub(crate) fn stat_lines(&self) -> impl Iterator<Item = Model> {
        self.profiles.iter().filter_map(RawProfile::stat_line)
    }

    pub(crate) fn has_stat_line(&self) -> bool {
        self.stat_lines().next().is_some()
    }

    /// Those of its own profiles that are weapons.
    fn weapons(&self) -> impl Iterator<Item = Weapon> {
        self.profiles.iter().filter_map(RawProfile::weapon)
    }

    fn has_weapon(&self) -> bool {
        self.weapons().next().is_some()
    }

    /// Its cost with that of everything beneath it.
    pub(crate) fn total(&self) -> Option<Points> {
        self.tree().into_iter().map(|selection| selection.cost).sum()
    }

    /// Itself and everything beneath it, parents first.
    fn tree(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.children.iter().flat_map(Self::tree)).collect()
    }

    fn shown_name(&self) -> &str {
        if self.custom_name.is_empty() { &self.name } else { &self.custom_name }
    }
}
