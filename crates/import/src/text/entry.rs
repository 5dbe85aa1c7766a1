//! One line of a list that names a unit, a model or an upgrade, and the lines indented under it.

use army::{Category, Points, SpecialRule};

use super::label::{self, Priced, split_outside_brackets};
use crate::{
    listing::{Kind, Selection, is_group, resemblance, split_count},
    slots, spelling,
};

#[derive(Debug)]
pub(super) struct Entry {
    pub(super) line: usize,
    /// The width of the spaces and bullets before it.
    pub(super) indent: usize,
    pub(super) name: String,
    pub(super) count: Option<u16>,
    pub(super) points: Option<Points>,
    pub(super) has_later_costs: bool,
    /// Whether its items have costs, which `points` may or may not include.
    pub(super) has_item_costs: bool,
    /// The slot, where the line itself gives one.
    pub(super) slot: Option<String>,
    /// What follows the name on its line.
    items: Vec<Selection>,
    pub(super) beneath: Vec<Entry>,
}

impl Entry {
    /// A line of an `export` has its cost in brackets and its items after a colon. A typed line
    /// may have its cost anywhere, and commas where a name cannot.
    pub(super) fn parse(line: usize, text: &str, export: bool) -> Self {
        let content = without_bullets(text);
        let indent =
            text[..text.len() - content.len()].chars().map(|c| if c == '\t' { 4 } else { 1 }).sum();
        let (slot, content) = if export { (None, content.to_owned()) } else { take_slot(content) };
        let (priced, items) = if export { exported(&content) } else { typed(&content) };
        let (count, name) = match split_count(&priced.text) {
            (None, name) if !export => leading_number(name),
            counted => counted,
        };
        Self {
            line,
            indent,
            name: spelling::tidy(name),
            count,
            points: priced.points,
            has_later_costs: priced.has_later_costs,
            has_item_costs: Priced::typed(&items).points.is_some(),
            slot,
            items: label::items(&items),
            beneath: Vec::new(),
        }
    }

    pub(super) fn has_items(&self) -> bool {
        !self.items.is_empty()
    }

    /// The costs written on the lines beneath it.
    pub(super) fn points_beneath(&self) -> Points {
        self.beneath
            .iter()
            .map(|entry| entry.points.unwrap_or_default() + entry.points_beneath())
            .sum()
    }

    /// The entry as a selection without a cost or a slot.
    pub(super) fn into_selection(self, kind: Kind, export: bool) -> Selection {
        let number = self.count.unwrap_or(1);
        let mut selection = Selection {
            name: self.name,
            number,
            kind,
            cost: Some(Points::ZERO),
            children: self.items,
            ..Selection::default()
        };
        if kind == Kind::Unit && self.count.is_some() && !self.beneath.is_empty() {
            selection.children.insert(
                0,
                Selection { kind: Kind::Model, children: Vec::new(), ..selection.clone() },
            );
        }
        let is_squad =
            self.count.is_none() && self.beneath.iter().any(|entry| entry.count.is_some());
        for entry in self.beneath {
            let name = spelling::key(&entry.name);
            if matches!(name.as_str(), "rules" | "specialrules") {
                selection
                    .rules
                    .extend(entry.items.iter().map(|item| SpecialRule::named(&item.name)));
            } else if !matches!(
                name.as_str(),
                "categories" | "abilities" | "profiles" | "unit" | "weapon"
            ) {
                let is_transport = name.contains("transport");
                let is_trooper = (is_squad
                    && (export || entry.count.is_some() || !entry.items.is_empty()))
                    || resemblance(&entry.name, &selection.name) > 0;
                let is_model =
                    kind == Kind::Unit && (is_transport || (is_trooper && !is_group(&entry.name)));
                let child = entry
                    .into_selection(if is_model { Kind::Model } else { Kind::Upgrade }, export);
                selection.children.push(if is_model && is_transport {
                    transport(child)
                } else {
                    child
                });
            }
        }
        selection
    }
}

/// Files a line as a transport. "Transport: Mule, Searchlight" is a Mule with a searchlight.
fn transport(mut selection: Selection) -> Selection {
    let is_label =
        matches!(spelling::key(&selection.name).as_str(), "transport" | "dedicatedtransport");
    if is_label && !selection.children.is_empty() {
        let vehicle = selection.children.remove(0);
        selection.name = vehicle.name;
        selection.children.extend(vehicle.children);
    }
    Selection { slot: "Dedicated Transport".to_owned(), ..selection }
}

/// The line from its first word on, without bullets or a number such as "1." or "2)".
fn without_bullets(line: &str) -> &str {
    let rest = line.trim_start_matches(|c: char| c.is_whitespace() || ".-–—*•◦▪·>+".contains(c));
    let unnumbered = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let numbered = unnumbered.strip_prefix(". ").or_else(|| unnumbered.strip_prefix(") "));
    numbered.filter(|_| unnumbered.len() < rest.len()).unwrap_or(rest)
}

/// The name with its cost, and the items. A name may itself hold colons if a cost follows it.
fn exported(line: &str) -> (Priced, String) {
    let pieces = split_outside_brackets(line, ':');
    let ends_name = |piece: &&str| {
        let priced = Priced::bracketed(piece);
        (priced.points.is_some() || priced.has_later_costs)
            && split_outside_brackets(piece, ',').len() == 1
    };
    let name_ends = pieces[..pieces.len() - 1].iter().position(ends_name);
    let is_all_name = pieces.len() > 1
        && name_ends.is_none()
        && pieces.last().is_some_and(ends_name)
        && Priced::bracketed(pieces[0]).points.is_none();
    let (name, items) =
        pieces.split_at(if is_all_name { pieces.len() } else { name_ends.unwrap_or(0) + 1 });
    (Priced::bracketed(&name.join(":")), items.join(":"))
}

/// The name with its cost, and the items. The name ends at the first colon or comma.
fn typed(line: &str) -> (Priced, String) {
    let first_piece =
        |text: &str| split_outside_brackets(split_outside_brackets(text, ':')[0], ',')[0].len();
    let after = |text: &str, end: usize| text.get(end + 1..).unwrap_or_default().to_owned();
    let whole = Priced::typed(line);
    let end = first_piece(line);
    let head = Priced::typed(&line[..end]);
    if head.points > whole.points {
        return (head, after(line, end));
    }
    let end = first_piece(&whole.text);
    let items = after(&whole.text, end);
    (Priced { text: whole.text[..end].to_owned(), ..whole }, items)
}

/// Takes the slot out of "HQ: Captain", "Troops 2 - Wardens" or "Captain (HQ)".
fn take_slot(line: &str) -> (Option<String>, String) {
    let slot = |text: &str| {
        let name = text.trim().trim_end_matches(|c: char| c.is_ascii_digit());
        slots::is_known_slot(&Category::named(name)).then(|| name.to_owned())
    };
    let prefixed = [":", " - "].into_iter().find_map(|mark| {
        let (prefix, rest) = line.split_once(mark)?;
        Some((Some(slot(prefix)?), rest.trim().to_owned()))
    });
    let bracketed = || {
        label::brackets(line).into_iter().find_map(|(before, inside, after)| {
            Some((Some(slot(inside)?), format!("{}{after}", before.trim_end())))
        })
    };
    prefixed.or_else(bracketed).unwrap_or_else(|| (None, line.to_owned()))
}

/// Takes the count off "10 Wardens" or "Wardens (10)".
fn leading_number(name: &str) -> (Option<u16>, &str) {
    let counted = |(count, name): (&str, _)| Some((Some(count.parse().ok()?), name));
    let (outer, remark) = label::with_remark(name);
    name.split_once(' ')
        .and_then(counted)
        .or_else(|| counted((remark, outer)))
        .unwrap_or((None, name))
}
