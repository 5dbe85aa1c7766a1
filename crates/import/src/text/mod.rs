//! Lists as plain text: the exports of BattleScribe and New Recruit, and lists typed by hand.

mod entry;
pub(crate) mod heading;
pub(crate) mod label;

use army::{Force, Points};
use entry::Entry;
use heading::Heading;
use label::Priced;

use crate::{
    Problem, Rejected,
    limits::{self, MAX_DEPTH, MAX_ENTRIES},
    listing::{Group, Kind, Listing, Selection},
    spelling,
};

/// A line that means something, with any lines indented under it.
enum Block {
    Heading(Heading),
    Entry(Entry),
}

impl Block {
    fn entry(&self) -> Option<&Entry> {
        match self {
            Self::Entry(entry) => Some(entry),
            Self::Heading(_) => None,
        }
    }
}

pub(crate) fn read(text: &str) -> Result<Listing, Rejected> {
    let is_content = |(_, line): &(usize, &str)| {
        line.contains(char::is_alphanumeric) && !line.trim().starts_with("Created with")
    };
    let lines: Vec<_> = (1..).zip(text.lines().map(str::trim_end)).filter(is_content).collect();
    limits::at_most(MAX_ENTRIES, "entries", lines.len() + text.matches(',').count())?;
    let export = lines.iter().any(|(_, line)| is_exported_heading(line));
    let mut flat: Vec<_> = lines
        .iter()
        .map(|(number, line)| {
            Heading::of(line.trim(), export)
                .map_or_else(|| Block::Entry(Entry::parse(*number, line, export)), Block::Heading)
        })
        .collect();
    if !looks_like_a_list(&flat) {
        return Err(Rejected::because(
            "This does not look like an army list. To type one, put each unit on a line of its \
             own, such as \"HQ: Captain, 135 pts\". A spreadsheet needs the headings name, \
             category and points.",
        ));
    }
    if starts_with_title(&flat, export) {
        flat[0] = Block::Heading(Heading::Title(Priced::typed(lines[0].1)));
    }
    Ok(listing(nested(flat)?, export))
}

/// Whether it is a detachment's heading as a list builder writes it, with a cost in brackets.
fn is_exported_heading(line: &str) -> bool {
    line.trim_start_matches(['#', ' ']).starts_with("++")
        && Priced::bracketed(line).points.is_some()
}

/// Any cost, count or slot will do. Without one, every line must read as a name.
fn looks_like_a_list(blocks: &[Block]) -> bool {
    let entries = blocks.iter().filter_map(Block::entry);
    let has_slot = blocks
        .iter()
        .any(|block| matches!(block, Block::Heading(Heading::Slot(_) | Heading::Detachment(_))));
    let telling = entries
        .clone()
        .filter(|entry| entry.points.is_some() || entry.count.is_some() || entry.slot.is_some());
    let is_name = |entry: &Entry| {
        let name = &entry.name;
        name.starts_with(char::is_uppercase)
            && name.split(' ').count() <= 5
            && !name.ends_with(['.', '!', '?'])
            && !entry.name.contains([';', '\t', '='])
    };
    let count = entries.clone().count();
    has_slot
        || (count > 0 && telling.count() * 4 >= count)
        || (count > 1 && entries.clone().all(|entry| is_name(entry) && !entry.has_items()))
}

/// Whether the first line names the list and not a unit.
fn starts_with_title(blocks: &[Block], export: bool) -> bool {
    let [Block::Entry(first), next, ..] = blocks else { return false };
    let others = || blocks[1..].iter().filter_map(Block::entry);
    let says_so = spelling::words(&first.name)
        .iter()
        .any(|word| matches!(word.as_str(), "list" | "army" | "roster"));
    let heads_the_rest = match (next, first.points) {
        (_, Some(points)) => {
            points >= Points::whole(500)
                && points >= others().filter_map(|entry| entry.points).sum()
                && others().count() > 1
        }
        (Block::Heading(_), None) => true,
        (Block::Entry(next), None) => {
            next.slot.is_some()
                || (next.line > first.line + 1
                    && (next.points.is_some() || next.indent > first.indent))
        }
    };
    export || (first.slot.is_none() && (says_so || (first.count.is_none() && heads_the_rest)))
}

/// Puts each entry beneath the nearest one above it that is indented less.
fn nested(flat: Vec<Block>) -> Result<Vec<Block>, Rejected> {
    let mut blocks = Vec::new();
    for block in flat {
        match (block, blocks.last_mut()) {
            (Block::Entry(entry), Some(Block::Entry(parent)))
                if entry.indent > parent.indent && entry.slot.is_none() =>
            {
                adopt(parent, entry, 1)?;
            }
            (block, _) => blocks.push(block),
        }
    }
    Ok(blocks)
}

fn adopt(parent: &mut Entry, entry: Entry, depth: usize) -> Result<(), Rejected> {
    match parent.beneath.last_mut() {
        _ if depth > MAX_DEPTH => return Err(limits::too_deep()),
        Some(last) if entry.indent > last.indent => adopt(last, entry, depth + 1)?,
        _ => parent.beneath.push(entry),
    }
    Ok(())
}

fn listing(blocks: Vec<Block>, export: bool) -> Listing {
    let total = blocks.iter().rev().find_map(|block| match block {
        Block::Heading(Heading::Total(total)) => *total,
        _ => None,
    });
    let own_costs: Points =
        blocks.iter().filter_map(Block::entry).filter_map(|entry| entry.points).sum();
    // An export's unit costs include the lines beneath. A typed list's do if its total says so.
    let inclusive = export || total == Some(own_costs);

    let mut listing = Listing { total, ..Listing::default() };
    let (mut group, mut slot) = (Group::default(), String::new());
    for block in blocks {
        let mut begin = |next| {
            listing.groups.push(std::mem::replace(&mut group, next));
            slot.clear();
        };
        match block {
            Block::Heading(Heading::Title(title)) => heading::read_title(&mut listing, &title),
            Block::Heading(Heading::Detachment(priced)) => {
                let force = priced.text.parse().unwrap_or(Force::Main);
                begin(Group { force, ..heading::detachment(&priced.text) });
                listing.has_later_costs |= priced.has_later_costs;
            }
            Block::Heading(Heading::Force(force)) => begin(Group { force, ..Group::default() }),
            Block::Heading(Heading::Slot(name)) => slot = name,
            Block::Heading(Heading::Total(_)) => {}
            Block::Heading(Heading::DoubtfulTotal(line)) => {
                listing.warnings.push(Problem::new(format!(
                    "\"{line}\" was left out as a subtotal. If it is a unit, take out the word \
                     \"total\"."
                )));
            }
            Block::Entry(entry) => {
                listing.has_later_costs |= entry.has_later_costs;
                let added = if inclusive { Points::ZERO } else { entry.points_beneath() };
                if added != Points::ZERO && entry.points.is_some() && total.is_none() {
                    let message = format!(
                        "The {added} points on the lines under {} were added to its cost. \
                         Correct it if they were in it already.",
                        entry.name
                    );
                    listing.warnings.push(Problem::at(entry.line, message));
                }
                if entry.has_item_costs && !export && total.is_none() {
                    let message = format!(
                        "{} has several costs on its line, and the largest was taken for the \
                         whole.",
                        entry.name
                    );
                    listing.warnings.push(Problem::at(entry.line, message));
                }
                let cost = entry.points.or(export.then_some(Points::ZERO)).map(|own| own + added);
                let slot = entry.slot.clone().unwrap_or_else(|| slot.clone());
                group.selections.push(Selection {
                    cost,
                    slot,
                    ..entry.into_selection(Kind::Unit, export)
                });
            }
        }
    }
    listing.groups.push(group);
    listing
}
