//! Choosing what stays on a card that cannot hold everything.

use std::slice;

use super::contents::{Priority, Section};
use crate::{Block, sheet::Theme};

/// More rows than any card holds, which bounds the search for how many do fit.
const MOST_ROWS: usize = 48;

/// A front's contents, each in exactly one of two places, except that headings may be in both.
#[derive(Default)]
pub(super) struct Split {
    pub(super) card: Vec<Block>,
    pub(super) sheet: Vec<Block>,
    /// The most needed thing that had to leave the card.
    pub(super) lost: Option<Priority>,
}

/// Fills a space with what is most needed. Rule wording gets in only if everything else has.
pub(super) fn divide(sections: &[Section], theme: Theme<'_>, width: f64, height: f64) -> Split {
    let mut space = Space { theme, width, left: height };
    let mut shares: Vec<_> = sections.iter().map(SectionSplit::new).collect();
    let mut lost = None;

    for share in shares.iter_mut().filter(|share| share.section.always_shown) {
        if !share.admit_heading(&mut space) {
            lost = Some(Priority::UnitNames);
        }
    }
    let mut queue: Vec<_> = (sections.iter().enumerate())
        .flat_map(|(at, it)| it.entries.iter().enumerate().map(move |(n, it)| (it.0, at, n)))
        .collect();
    queue.sort_unstable();
    for (need, section, entry) in queue {
        let barred = need == Priority::Wording && lost.is_some_and(|lost| lost < need);
        if barred || !shares[section].admit(entry, &mut space) {
            lost = lost.or(Some(need));
        }
    }

    let mut split = Split { lost, ..Split::default() };
    shares.into_iter().for_each(|share| share.add_to(&mut split));
    split
}

/// The part of a card that is still blank.
struct Space<'a> {
    theme: Theme<'a>,
    width: f64,
    left: f64,
}

impl Space<'_> {
    /// Uses up the room for some blocks, if there is room for them all.
    fn claim(&mut self, blocks: &[Block]) -> bool {
        let flow = self.theme.flow(blocks, self.width);
        let needed = flow.gap() + flow.height();
        let fits = needed <= self.left;
        if fits {
            self.left -= needed;
        }
        fits
    }
}

/// Where the parts of one section are going. Each entry starts on the sheet.
struct SectionSplit<'a> {
    section: &'a Section,
    heading_on_card: bool,
    card: Vec<Option<Block>>,
    sheet: Vec<Option<Block>>,
}

impl<'a> SectionSplit<'a> {
    fn new(section: &'a Section) -> Self {
        let sheet: Vec<_> = section.entries.iter().map(|(_, block)| Some(block.clone())).collect();
        Self { section, heading_on_card: false, card: vec![None; sheet.len()], sheet }
    }

    fn admit_heading(&mut self, space: &mut Space<'_>) -> bool {
        self.heading_on_card = space.claim(slice::from_ref(&self.section.heading));
        self.heading_on_card
    }

    /// Moves as much of an entry to the card as fits, and says whether that was all of it.
    fn admit(&mut self, entry: usize, space: &mut Space<'_>) -> bool {
        let heading = (!self.heading_on_card).then_some(&self.section.heading);
        let mut fits = |part: &Block| {
            space.claim(&heading.into_iter().chain([part]).cloned().collect::<Vec<_>>())
        };
        let (_, block) = &self.section.entries[entry];
        let Some((part, rest)) = cuts(block).find(|(part, _)| fits(part)) else { return false };
        self.heading_on_card = true;
        self.card[entry] = Some(part);
        self.sheet[entry] = rest;
        self.sheet[entry].is_none()
    }

    fn add_to(self, split: &mut Split) {
        let heading = &self.section.heading;
        if self.heading_on_card {
            split.card.push(heading.clone());
        }
        if self.sheet.iter().any(Option::is_some)
            || (self.section.always_shown && !self.heading_on_card)
        {
            split.sheet.push(heading.clone());
        }
        split.card.extend(self.card.into_iter().flatten());
        split.sheet.extend(self.sheet.into_iter().flatten());
    }
}

/// The ways to keep a block's start and leave its rest, longest start first. Only tables are cut.
fn cuts(block: &Block) -> impl Iterator<Item = (Block, Option<Block>)> {
    let table = if let Block::Table(table) = block { Some(table) } else { None };
    let shorter = table.into_iter().flat_map(|table| {
        let part = |rows: &[Vec<_>]| Block::table(table.columns.clone(), rows.to_vec());
        (1..table.rows.len().min(MOST_ROWS)).rev().map(move |count| {
            let (start, rest) = table.rows.split_at(count);
            (part(start), Some(part(rest)))
        })
    });
    [(block.clone(), None)].into_iter().chain(shorter)
}
