//! The title of a list and the headings of its detachments, in text and in HTML.

use super::label::{Priced, with_remark};
use crate::{
    listing::{Group, Listing, is_allied},
    spelling,
};

/// Reads "Night Raid (Game) [1500pts]" into the listing. A cost there may be the list's limit as
/// easily as its total, so it is not kept.
pub(crate) fn read_title(listing: &mut Listing, title: &Priced) {
    let (name, remark) = with_remark(&title.text);
    let key = spelling::key(remark);
    let is_game = ["warhammer", "edition", "40k", "heresy", "sigmar", "game"]
        .iter()
        .any(|word| key.contains(word));
    listing.name = if is_game { name } else { &title.text }.to_owned();
    listing.game_name = if is_game { remark } else { "" }.to_owned();
    listing.has_later_costs |= title.has_later_costs;
}

/// A detachment from its heading: "Detachment (Codex)", or in some exports "Codex (Detachment)".
pub(crate) fn detachment(heading: &str) -> Group {
    let is_detachment = |text| spelling::key(text).contains("detachment");
    let (name, faction) = match with_remark(heading) {
        (outer, inner) if is_detachment(inner) && !is_detachment(outer) => (inner, outer),
        parts => parts,
    };
    Group { faction: faction.to_owned(), allied: is_allied(name), ..Group::default() }
}
