//! Which game a list is for.
//!
//! Derived games keep the id of the one that they were copied from, so the id and name are hints
//! and the shape of the stat lines decides.

use super::{Listing, Selection, second};
use crate::spelling;

const SECOND_EDITION_IDS: [&str; 2] = ["9ea8-c89d-9104-ed03", "c4b9-a6a1-afa3-b191"];

/// 3rd to 7th edition, and the first edition of the Horus Heresy.
const CLASSIC_IDS: [&str; 7] = [
    "96e2-b781-50d7-3d18",
    "sys-b41a-8226-286b-0dea",
    "sys-9c90-407d-0876-14fb",
    "sys-282a-b1c7-7a9a-c326",
    "3d1a4963-0629-4025-a90b-76ab3d63c5c5",
    "e1ebd931-a209-3ce4-87b4-d9918d25530b",
    "ca571888-56a9-c58e-ddaf-54f4713538bc",
];

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Game {
    /// One with the stat lines of 3rd to 7th edition.
    Classic,
    SecondEdition,
    /// Any other, by name.
    Other(String),
}

impl Game {
    pub(super) fn of(listing: &Listing) -> Self {
        let selections: Vec<_> = listing.top_selections().flat_map(Selection::tree).collect();
        let profiles = selections.iter().flat_map(|selection| &selection.profiles);
        let classic = profiles.clone().filter(|profile| profile.is_classic()).count();
        let moving = profiles.clone().filter(|profile| profile.has_movement()).count();
        let fits_second = moving == 0 || profiles.clone().any(second::is_body);
        let has_second_weapons = profiles.clone().any(second::has_penetration);

        let (id, name) = (listing.game_id.as_str(), spelling::key(&listing.game_name));
        let is_40k = |editions: &[&str]| {
            (name.contains("40k") || name.contains("40000"))
                && editions.iter().any(|edition| name.contains(edition))
        };
        let named_classic = CLASSIC_IDS.contains(&id)
            || is_40k(&["3rd", "4th", "5th", "5e", "6th", "7th"])
            || name.contains("30000");
        let named_second =
            SECOND_EDITION_IDS.contains(&id) || (is_40k(&["2nd"]) && !name.contains("killteam"));
        let later = later_edition(listing);
        let names_no_edition = matches!(name.as_str(), "" | "warhammer40000" | "warhammer40k");
        if classic > moving {
            Self::Classic
        } else if fits_second
            && (named_second || (has_second_weapons && (name.is_empty() || is_40k(&[""]))))
        {
            Self::SecondEdition
        } else if moving == 0 && (named_classic || (later.is_none() && names_no_edition)) {
            Self::Classic
        } else if names_no_edition {
            Self::Other(later.unwrap_or("a game whose stat lines have a Movement value").to_owned())
        } else {
            Self::Other(listing.game_name.clone())
        }
    }

    /// What to tell the owner of a list for this game.
    pub(super) fn warning(&self) -> Option<String> {
        match self {
            Self::Classic => None,
            Self::SecondEdition => Some(
                "This is a 2nd edition list. Wargear that changes a stat line may not have been applied.".to_owned(),
            ),
            Self::Other(name) => Some(format!(
                "This list is for another game: {name}. Its names, slots and points were read, but \
             not its stat lines."
            )),
        }
    }
}

/// The later game that a list's slots and costs point to, for lists that do not name theirs.
fn later_edition(listing: &Listing) -> Option<&'static str> {
    let has_slot =
        |slot| listing.top_selections().any(|selection| spelling::words(&selection.slot) == slot);
    let has_option = |start| {
        listing.top_selections().any(|selection| spelling::key(&selection.name).starts_with(start))
    };
    if listing.has_later_costs {
        Some("Warhammer 40,000 8th or 9th edition")
    } else if has_slot(["epic", "hero"].as_slice())
        || (has_option("battlesize") && !has_slot(&["hq"]))
    {
        Some("Warhammer 40,000 10th edition")
    } else if has_slot(&["battleline"]) {
        Some("Warhammer 40,000 10th edition or Age of Sigmar")
    } else {
        None
    }
}
