//! BattleScribe's HTML export.

mod item;
mod page;

use std::collections::BTreeMap;

use item::Item;
use page::Piece;

use crate::{
    Rejected,
    limits::{self, MAX_DEPTH, MAX_ENTRIES},
    listing::{Group, Listing, RawProfile, Selection},
    text::{
        heading,
        label::{self, Priced},
    },
};

/// Whether markup is a web page, as against a saved roster or other XML.
pub(crate) fn is_html(markup: &str) -> bool {
    let start = markup.chars().take(1000).collect::<String>().to_lowercase();
    !start.contains("<roster")
        && ["<html", "<!doctype html", "<body", "<head", "<div"]
            .iter()
            .any(|tag| start.contains(tag))
}

pub(crate) fn read(html: &str) -> Result<Listing, Rejected> {
    let pieces = page::pieces(html);
    if !pieces.iter().any(
        |piece| matches!(piece, Piece::Open(class) if class == "force" || class == "rootselection"),
    ) {
        return Err(Rejected::because(
            "This web page is not BattleScribe's export of a list. Use the saved list (.rosz or \
             .ros), or copy the page's text and paste it.",
        ));
    }
    let entries = |piece: &Piece| match piece {
        Piece::Paragraph { text, .. } => text.matches(',').count(),
        Piece::Open(_) | Piece::Row { .. } => 1,
        Piece::Close | Piece::Heading(..) => 0,
    };
    limits::at_most(MAX_ENTRIES, "entries", pieces.iter().map(entries).sum())?;

    let mut reader = Reader::default();
    for piece in pieces {
        reader.take(piece);
        limits::check_profiles(reader.profiles.len())?;
        if reader.open.len() > MAX_DEPTH {
            return Err(limits::too_deep());
        }
    }
    if !reader.open.is_empty() {
        return Err(Rejected::because(
            "The page is damaged: it was cut short. Export the list again.",
        ));
    }
    let Reader { mut listing, wordings, .. } = reader;
    for selection in listing.groups.iter_mut().flat_map(|group| &mut group.selections) {
        word_rules(selection, &wordings);
    }
    Ok(listing)
}

#[derive(Default)]
struct Reader {
    listing: Listing,
    /// The list items that have not ended: a selection, or nothing for a force or a slot.
    open: Vec<Option<Item>>,
    slot: String,
    /// The headings of the table being read.
    headings: Vec<String>,
    /// The table rows of the unit being read.
    profiles: Vec<RawProfile>,
    /// The wording of each rule, from the summary at the foot of the page.
    wordings: BTreeMap<String, String>,
}

impl Reader {
    fn take(&mut self, piece: Piece) {
        match (piece, self.open.last_mut()) {
            (Piece::Open(class), _) => {
                self.open.push((class != "force" && class != "category").then(Item::default));
            }
            (Piece::Close, _) => self.close(),
            (Piece::Heading(level, text), _) => self.heading(level, &Priced::bracketed(&text)),
            (Piece::Paragraph { class, text }, Some(Some(item))) => {
                item.add_paragraph(&class, &text);
            }
            (Piece::Paragraph { text, .. }, Some(None)) => {
                let rules = text.strip_prefix("Rules:").map(label::items).unwrap_or_default();
                self.group().rules.extend(rules.into_iter().map(|rule| rule.name));
            }
            (Piece::Paragraph { text, .. }, None) => {
                let wording = text.split_once(':').map(|(name, wording)| {
                    (name.to_owned(), wording.trim_end_matches("()").trim().to_owned())
                });
                self.wordings.extend(wording);
            }
            (Piece::Row { header: true, cells }, _) => self.headings = cells,
            (Piece::Row { cells, .. }, Some(Some(_))) => {
                let cells = self.headings.iter().zip(cells);
                let mut columns = cells.map(|(heading, cell)| RawProfile::column(heading, &cell));
                if let Some((kind, name)) = columns.next() {
                    self.profiles.push(RawProfile { name, kind, columns: columns.collect() });
                }
            }
            (Piece::Row { .. }, _) => {}
        }
    }

    fn heading(&mut self, level: u8, heading: &Priced) {
        self.listing.has_later_costs |= heading.has_later_costs;
        match (level, self.open.last_mut()) {
            (_, Some(Some(item))) => item.set_heading(heading),
            (1, None) => heading::read_title(&mut self.listing, heading),
            (2, Some(None)) => self.listing.groups.push(heading::detachment(&heading.text)),
            (3, Some(None)) => self.slot.clone_from(&heading.text),
            _ => {}
        }
    }

    fn close(&mut self) {
        let Some(item) = self.open.pop().flatten() else { return };
        if let Some(Some(parent)) = self.open.last_mut() {
            parent.nested.push(item);
            return;
        }
        let unit = Selection {
            slot: self.slot.clone(),
            ..item.into_unit(std::mem::take(&mut self.profiles))
        };
        if !unit.name.is_empty() {
            self.group().selections.push(unit);
        }
    }

    fn group(&mut self) -> &mut Group {
        let groups = &mut self.listing.groups;
        if groups.is_empty() {
            groups.push(Group::default());
        }
        let last = groups.len() - 1;
        &mut groups[last]
    }
}

fn word_rules(selection: &mut Selection, wordings: &BTreeMap<String, String>) {
    for rule in &mut selection.rules {
        rule.text = wordings.get(&rule.name).cloned().unwrap_or_default();
    }
    selection.children.iter_mut().for_each(|child| word_rules(child, wordings));
}
