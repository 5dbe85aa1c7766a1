//! A sheet's title, footer and pages.

use kurbo::Rect;

use super::{
    Align, Fit, Sheet, Theme,
    flow::{Flow, Strip},
};
use crate::{
    Paper,
    page::{Layout, Mark, Page, Pen, double_rule},
    paper::INCH,
    text::{Face, Fonts, Paragraph, Run, Style},
};

const MARGIN: f64 = 0.6 * INCH;
/// The sizes of body type, from the usual one to the least that is legible on a page.
const SIZES: [f64; 8] = [10.0, 9.5, 9.0, 8.5, 8.0, 7.5, 7.0, 6.5];
/// The share of a page's height that a figure may take at the usual size.
const FIGURE_SHARE: f64 = 0.4;

const FOOTER: Style = Style::new(Face::Regular, 7.0);
const FOOTER_LINES: usize = 3;
/// The space above the footer's text, with a line in it.
const FOOTER_GAP: f64 = 12.0;
/// The width kept for "Page 2 of 3".
const PAGE_NUMBER_WIDTH: f64 = 80.0;

/// Lays a sheet out on one page or more.
pub(crate) fn lay_out(fonts: &Fonts, sheet: &Sheet, paper: Paper, fit: Fit) -> Layout {
    let frame = Frame::new(fonts, sheet, paper);
    let mut flow = frame.set(SIZES[0]);
    if fit == Fit::OnePage {
        for size in &SIZES[1..] {
            if flow.height() > frame.room() {
                flow = frame.set(*size);
            }
        }
    }

    let mut bodies = vec![flow.take_page(frame.room())];
    while !flow.is_empty() {
        bodies.push(flow.take_page(frame.room()));
    }
    let count = bodies.len();
    let overrun = (fit == Fit::OnePage && count > 1)
        .then(|| format!("This is too long for one page in legible type, so it takes {count}."));
    Layout {
        pages: (1..).zip(bodies).map(|(number, body)| frame.page(body, number, count)).collect(),
        warnings: overrun.into_iter().collect(),
    }
}

/// What all of a sheet's pages share.
struct Frame<'a> {
    fonts: &'a Fonts,
    sheet: &'a Sheet,
    /// The page within its margins.
    area: Rect,
    /// The footer's lines, unless there are too many to repeat.
    footer: Option<Vec<Run>>,
}

impl<'a> Frame<'a> {
    fn new(fonts: &'a Fonts, sheet: &'a Sheet, paper: Paper) -> Self {
        let area = paper.size().to_rect().inset(-MARGIN);
        let footer = Paragraph::new(fonts, &(&sheet.footer).into(), FOOTER);
        let footer = Some(footer.wrap(area.width() - PAGE_NUMBER_WIDTH));
        Self { fonts, sheet, area, footer: footer.filter(|lines| lines.len() <= FOOTER_LINES) }
    }

    /// The height above the footer.
    fn room(&self) -> f64 {
        let lines = self.footer.as_ref().map_or(0, Vec::len).max(1);
        self.area.height() - FOOTER_GAP - lines as f64 * FOOTER.line_height()
    }

    /// The title and the blocks, with body type of `size`.
    fn set(&self, size: f64) -> Flow {
        let width = self.area.width();
        let theme = Theme::sheet(self.fonts, size, self.room() * FIGURE_SHARE * size / SIZES[0]);
        let lines = |text: &str, style| theme.lines(&text.into(), style, 0.0, width);

        let mut flow = Flow::default();
        flow.add(0.0, lines(&self.sheet.title, Style::new(Face::Display, size * 2.2)));
        flow.add(size * 0.2, lines(&self.sheet.subtitle, Style::new(Face::Italic, size * 1.1)));
        if !flow.is_empty() {
            let marks = double_rule(0.0, width).into();
            flow.add(size * 0.6, vec![Strip { height: size * 0.5, marks, ..Strip::default() }]);
        }
        theme.extend(&mut flow, &self.sheet.blocks, width);
        if self.footer.is_none() {
            flow.add(size, lines(&self.sheet.footer, FOOTER));
        }
        flow
    }

    fn page(&self, mut marks: Vec<Mark>, number: usize, count: usize) -> Page {
        let (width, top) = (self.area.width(), self.room() + FOOTER_GAP);
        marks.push(Mark::rule(top - 3.0, width, Pen::THIN));
        for (index, line) in self.footer.iter().flatten().enumerate() {
            let top = top + index as f64 * FOOTER.line_height();
            marks.push(line.clone().place((0.0, top), width, Align::Left));
        }
        if count > 1 {
            let folio = format!("Page {number} of {count}").into();
            let lines = Paragraph::new(self.fonts, &folio, FOOTER).wrap(width);
            marks.extend(lines.into_iter().map(|line| line.place((0.0, top), width, Align::Right)));
        }
        vec![Mark::at(self.area.origin().to_vec2(), marks)]
    }
}
