//! Setting blocks to a width, for sheets and cards alike.

use kurbo::Rect;

use super::{
    Block, figure,
    flow::{Flow, Strip},
    table,
};
use crate::{
    Prose,
    page::{Mark, Pen},
    text::{Face, Fonts, Paragraph, Style},
};

/// The space between columns, in ems.
const GUTTER: f64 = 1.8;
/// The narrowest column worth reading, in ems.
const NARROWEST_COLUMN: f64 = 9.0;

/// The type and spacing that blocks are set in.
#[derive(Clone, Copy)]
pub(crate) struct Theme<'a> {
    pub(super) fonts: &'a Fonts,
    pub(super) body: Style,
    heading: Style,
    /// The space between blocks.
    gap: f64,
    /// The space around the text of a table's cell.
    pub(super) padding: f64,
    /// The greatest height of a figure.
    figure_height: f64,
}

impl<'a> Theme<'a> {
    /// Open spacing, for a page.
    pub(super) fn sheet(fonts: &'a Fonts, size: f64, figure_height: f64) -> Self {
        Self {
            fonts,
            body: Style::new(Face::Regular, size),
            heading: Style::new(Face::Display, size * 1.25),
            gap: size * 0.6,
            padding: size * 0.45,
            figure_height,
        }
    }

    /// Tight spacing, for a card.
    pub(crate) fn card(fonts: &'a Fonts, size: f64) -> Self {
        Self {
            heading: Style::new(Face::Display, size * 1.1),
            gap: size * 0.32,
            padding: size * 0.22,
            ..Self::sheet(fonts, size, 0.0)
        }
    }

    /// Sets blocks one below the other.
    pub(crate) fn flow(&self, blocks: &[Block], width: f64) -> Flow {
        let mut flow = Flow::default();
        self.extend(&mut flow, blocks, width);
        flow
    }

    pub(super) fn extend(&self, flow: &mut Flow, blocks: &[Block], width: f64) {
        for block in blocks {
            match block {
                Block::Heading(text) => flow.add(self.gap * 2.2, self.heading(text, width)),
                Block::Paragraph(text) => {
                    flow.add(self.gap, self.lines(text, self.body, 0.0, width));
                }
                Block::Pairs(pairs) => flow.add(self.gap, table::pairs(self, pairs, width)),
                Block::Table(table) => flow.add(self.gap, table::table(self, table, width)),
                Block::Checklist(items) => {
                    items.iter().for_each(|item| flow.add(self.gap, self.tick_box(item, width)));
                }
                Block::Columns(columns) => self.columns(flow, columns, width),
                Block::Figure(drawing) => {
                    let strip = figure::strip(self.fonts, drawing, width, self.figure_height);
                    flow.add(self.gap * 1.5, strip.into_iter().collect());
                }
            }
        }
    }

    /// Wrapped text, whose first and last lines are never left alone on a page.
    pub(super) fn lines(&self, text: &Prose, style: Style, indent: f64, width: f64) -> Vec<Strip> {
        let runs = Paragraph::new(self.fonts, text, style).wrap(width - indent);
        let count = runs.len();
        let keep = |index| (index == 0 && count > 1) || index + 2 == count;
        let strip = |(index, run)| Strip { keep: keep(index), ..Strip::line(run, indent) };
        runs.into_iter().enumerate().map(strip).collect()
    }

    fn heading(&self, text: &Prose, width: f64) -> Vec<Strip> {
        let mut strips = self.lines(text, self.heading, 0.0, width);
        strips.iter_mut().for_each(|strip| strip.keep = true);
        if let Some(last) = strips.last_mut() {
            last.height += self.padding / 2.0;
            last.marks.push(Mark::rule(last.height, width, Pen::THIN));
        }
        strips
    }

    fn tick_box(&self, item: &Prose, width: f64) -> Vec<Strip> {
        let em = self.body.size;
        let mut strips = self.lines(item, self.body, em * 1.5, width);
        if strips.is_empty() {
            strips.push(Strip { height: self.body.line_height(), ..Strip::default() });
        }
        let square = Rect::from_origin_size((em * 0.05, em * 0.15), (em * 0.9, em * 0.9));
        strips[0].marks.push(Mark::stroke(square, Pen::solid(0.7)));
        strips
    }

    fn columns(&self, flow: &mut Flow, columns: &[Vec<Block>], width: f64) {
        let gutter = GUTTER * self.body.size;
        let most = (width + gutter) / (NARROWEST_COLUMN * self.body.size + gutter);
        let abreast = columns.len().min(most as usize).max(1);
        let pitch = (width + gutter) / abreast as f64;
        for row in columns.chunks(abreast) {
            let set = row.iter().map(|blocks| self.flow(blocks, pitch - gutter));
            flow.add_columns(set.enumerate().map(|(n, flow)| (n as f64 * pitch, flow)).collect());
        }
    }
}
