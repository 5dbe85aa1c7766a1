//! An army's cards, to print and cut out.

mod back;
mod contents;
mod emblem;
mod front;
mod on_paper;
mod overflow;
mod second;
mod style;
#[cfg(test)]
mod tests;

use std::str::FromStr;

use army::Roster;
use serde::{Deserialize, Serialize};

pub(crate) use self::style::Caption;
use self::{front::Front, on_paper::PageMaker};
use crate::{
    Fit, Paper, Pdf, PrintError, UnknownChoice,
    page::{Layout, Page},
    pdf, sheet,
    text::Fonts,
};

/// Prints a 3 by 5 inch card for every selection (MR-3), with each roster starting on a new sheet.
///
/// A card that cannot hold all of its text continues on a page of its own, after the roster's
/// cards, so that there are always as many backs as selections (MR-11). Identical cards share it.
///
/// ```
/// use army::{Card, Roster};
///
/// let card = Card { name: "Rifle Section".into(), ..Card::default() };
/// let roster = Roster { cards: vec![card], ..Roster::default() };
/// assert!(print::cards(&[&roster], Default::default())?.bytes.starts_with(b"%PDF"));
/// # Ok::<(), print::PrintError>(())
/// ```
pub fn cards(rosters: &[&Roster], options: CardOptions) -> Result<Pdf, PrintError> {
    let layout = lay_out(&Fonts::load()?, rosters, options);
    if layout.pages.is_empty() {
        return Err(PrintError::NoCards);
    }
    pdf::write("Army cards", options.paper, layout)
}

/// How cards are printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct CardOptions {
    pub paper: Paper,
    pub layout: CardLayout,
}

effects::choices! {
    /// How a card's back gets behind its front.
    #[derive(Default)]
    pub enum CardLayout {
        /// Four fronts to a page and their backs on the next, for a printer that flips on the long edge.
        #[default]
        Duplex = "duplex", "two-sided";
        /// Two cards to a page, each front joined to its back by a fold.
        FoldOver = "fold-over", "to fold over";
    }
}

/// Reads a [key](CardLayout::key), in any case.
impl FromStr for CardLayout {
    type Err = UnknownChoice;

    fn from_str(name: &str) -> Result<Self, UnknownChoice> {
        UnknownChoice::pick("card layout", name, &Self::ALL, Self::key)
    }
}

fn lay_out(fonts: &Fonts, rosters: &[&Roster], options: CardOptions) -> Layout {
    let mut layout = Layout::default();
    for (number, roster) in (1..).zip(rosters) {
        if roster.cards.is_empty() {
            layout.warnings.push(format!("List {number} has no cards."));
            continue;
        }
        if options.layout == CardLayout::Duplex && layout.pages.len() % 2 == 1 {
            layout.pages.push(Page::new());
        }

        let (mut sides, mut continuations) = (Vec::new(), Vec::new());
        for card in &roster.cards {
            let Front { marks, continuation } = front::draw(fonts, card, roster);
            sides.push((marks, back::draw(fonts, &card.back())));
            continuations.extend(continuation.filter(|sheet| !continuations.contains(sheet)));
        }
        let maker = PageMaker::new(fonts, roster, options);
        if !maker.names_the_roster_in_full() {
            layout
                .warnings
                .push(format!("The name of list {number} is too long to print in full."));
        }
        layout.pages.extend(maker.pages(&sides));
        for rest in &continuations {
            layout.pages.extend(sheet::lay_out(fonts, rest, options.paper, Fit::OnePage).pages);
        }
    }
    layout
}
