//! The headings of a list, in text and in HTML.

use army::{Category, Force, Points};

use super::label::{Priced, with_remark};
use crate::{
    listing::{Group, Listing, is_allied},
    slots, spelling,
};

/// A line that is not a selection.
#[derive(Debug)]
pub(super) enum Heading {
    Title(Priced),
    Detachment(Priced),
    Force(Force),
    Slot(String),
    Total(Option<Points>),
    /// A line with a cost that ends in "total", and could as well be a unit's.
    DoubtfulTotal(String),
}

impl Heading {
    /// Exports mark their headings with `+` or `#`. In a typed list the words must tell.
    pub(super) fn of(line: &str, export: bool) -> Option<Self> {
        let is_decoration = |c: char| c.is_whitespace() || "+#*=_-~:".contains(c);
        let priced = Priced::typed(line.trim_matches(is_decoration));
        let text = priced.text.replace("++", "").trim_matches(is_decoration).to_owned();
        let marked = line.trim_start_matches(['#', ' ']);
        let pluses = marked.bytes().take_while(|byte| *byte == b'+').count();
        let pluses =
            if marked[pluses..].contains(" +") || marked.ends_with('+') { pluses } else { 0 };

        let words = spelling::words(&text);
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let category = Category::named(with_remark(&text).0);
        let priced = Priced { text: text.clone(), ..priced };
        Some(match (pluses, &words[..]) {
            (
                _,
                ["total"]
                | ["grand" | "army" | "list" | "points", "total"]
                | ["total", "points" | "cost" | "army", ..],
            ) => Self::Total(priced.points),
            (_, [of @ .., "total"]) if priced.points.is_some() && !is_section(&of.join(" ")) => {
                Self::DoubtfulTotal(line.to_owned())
            }
            (_, ["subtotal"] | [.., "total"]) => Self::Total(None),
            (3.., _) => Self::Title(priced),
            (2, _) => Self::Detachment(priced),
            (1, _) => Self::Slot(text),
            _ if export && line.starts_with("##") => Self::Slot(text),
            (_, ["allies"] | ["allied" | "primary", "detachment", ..]) => Self::Detachment(priced),
            _ if text.len() > 2
                && let Ok(force) = text.parse() =>
            {
                Self::Force(force)
            }
            _ if line.starts_with("##") => Self::Slot(text),
            _ if line.starts_with("# ") && !slots::is_known_slot(&category) => Self::Title(priced),
            _ if slots::is_known_slot(&category)
                || slots::is_slotless(&category) && words.len() <= 4 && !text.contains(':') =>
            {
                Self::Slot(with_remark(&text).0.to_owned())
            }
            _ => return None,
        })
    }
}

/// Whether the words before "total" name a part of a list.
fn is_section(name: &str) -> bool {
    name == "sub" || name.parse::<Force>().is_ok() || slots::is_known_slot(&Category::named(name))
}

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
