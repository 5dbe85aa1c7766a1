//! Arranging cards on paper, with the marks to cut and fold by.

use army::Roster;
use kurbo::{Affine, Line, Rect, Size};

use super::{
    CardLayout, CardOptions,
    style::{CARD, Caption},
};
use crate::{
    Align, Prose,
    page::{Mark, Page, Pen},
    text::{Face, Fonts, Style},
};

/// Two cards by two, touching, so that one cut serves both neighbours.
const GRID: Size = Size::new(2.0 * CARD.width, 2.0 * CARD.height);
/// How far from the cards a cut mark starts and ends. Letter paper leaves half an inch above and
/// below them, and a home printer cannot reach the outer half of that.
const CUT_MARK: (f64, f64) = (3.0, 16.0);
/// How far from the cards the notes in the side margins are.
const NOTE_GAP: f64 = 22.0;
const NOTE: Style = Style::new(Face::Regular, 8.0);
const NOTE_LINES: usize = 3;

/// A card's front and back.
pub(super) type Sides = (Vec<Mark>, Vec<Mark>);

/// Makes the pages of one roster's cards.
pub(super) struct PageMaker {
    layout: CardLayout,
    /// Centred on the paper, so that it is in the same place on both sides.
    grid: Rect,
    instructions: Caption,
    owner: Caption,
}

impl PageMaker {
    pub(super) fn new(fonts: &Fonts, roster: &Roster, options: CardOptions) -> Self {
        let note = |text| Caption::fit(fonts, &text, GRID.height, &[(NOTE, NOTE_LINES)]);
        Self {
            layout: options.layout,
            grid: Rect::from_center_size(options.paper.size().to_rect().center(), GRID),
            instructions: note(instructions(options)),
            owner: note(owner(roster)),
        }
    }

    pub(super) fn names_the_roster_in_full(&self) -> bool {
        self.owner.whole
    }

    pub(super) fn pages(&self, cards: &[Sides]) -> Vec<Page> {
        match self.layout {
            CardLayout::Duplex => cards.chunks(4).flat_map(|cards| self.duplex(cards)).collect(),
            CardLayout::FoldOver => cards.chunks(2).map(|cards| self.fold_over(cards)).collect(),
        }
    }

    /// Turning a page on its long edge swaps left and right. The page of backs has no cut marks,
    /// which a printer's drift would move on to some cards and not others.
    fn duplex(&self, cards: &[Sides]) -> [Page; 2] {
        let (mut fronts, mut backs) = (self.margins(cards.len().div_ceil(2)), Page::new());
        for (index, (front, back)) in cards.iter().enumerate() {
            let (column, row) = (index % 2, index / 2);
            fronts.push(self.card(column, row, front));
            backs.push(self.card(1 - column, row, back));
        }
        [fronts, backs]
    }

    /// Side by side, like the covers of a book, both halves are upright once folded.
    fn fold_over(&self, cards: &[Sides]) -> Page {
        let mut page = self.margins(cards.len());
        for (row, (front, back)) in cards.iter().enumerate() {
            page.extend([self.card(0, row, front), self.card(1, row, back)]);
        }
        page
    }

    fn card(&self, column: usize, row: usize, marks: &[Mark]) -> Mark {
        let offset = (column as f64 * CARD.width, row as f64 * CARD.height);
        Mark::at((self.grid.origin() + offset).to_vec2(), marks.to_vec())
    }

    /// The cut marks, fold line and notes around some rows of cards.
    fn margins(&self, rows: usize) -> Page {
        let Rect { x0: left, y0: top, x1: right, .. } = self.grid;
        let (middle, bottom) = (left + CARD.width, top + rows as f64 * CARD.height);
        let (near, far) = CUT_MARK;
        let line = |from, to, pen| Mark::stroke(Line::new(from, to), pen);

        let mut marks = Page::new();
        let mut upright_cuts = vec![left, right];
        match self.layout {
            CardLayout::Duplex => upright_cuts.push(middle),
            CardLayout::FoldOver => {
                marks.push(line((middle, top - far), (middle, bottom + far), Pen::DASHED));
            }
        }
        for x in upright_cuts {
            marks.push(line((x, top - near), (x, top - far), Pen::THIN));
            marks.push(line((x, bottom + near), (x, bottom + far), Pen::THIN));
        }
        for y in (0..=rows).map(|row| top + row as f64 * CARD.height) {
            marks.push(line((left - near, y), (left - far, y), Pen::THIN));
            marks.push(line((right + near, y), (right + far, y), Pen::THIN));
        }

        let outer = left - NOTE_GAP - self.instructions.size().height;
        marks.push(self.upwards(outer, &self.instructions));
        marks.push(self.upwards(right + NOTE_GAP, &self.owner));
        marks
    }

    /// A note that reads up the page, with its top at `x`.
    fn upwards(&self, x: f64, note: &Caption) -> Mark {
        let quarter_turn = Affine::new([0.0, -1.0, 1.0, 0.0, x, self.grid.y1]);
        Mark::Group(quarter_turn, vec![note.clone().place((0.0, 0.0), Align::Centre)])
    }
}

fn instructions(CardOptions { paper, layout }: CardOptions) -> Prose {
    let (how, then) = match layout {
        CardLayout::Duplex => ("on both sides, flipping on the long edge", "Cut along the marks."),
        CardLayout::FoldOver => {
            ("on one side", "Cut along the solid marks, fold back along the dashed line, and glue.")
        }
    };
    let size = format!("Use {} paper at actual size (100%): a card is 3 × 5 inches.", paper.name());
    Prose::default().bold(format!("Print {how}. ")).plain(format!("{size} {then}"))
}

fn owner(roster: &Roster) -> Prose {
    let rating = roster.stated_rating().map(|rating| format!("Strategy Rating {rating}"));
    let parts = [Some(roster.name.clone()), roster.faction.clone(), rating].into_iter().flatten();
    parts.filter(|part| !part.trim().is_empty()).collect::<Vec<_>>().join(" · ").into()
}
