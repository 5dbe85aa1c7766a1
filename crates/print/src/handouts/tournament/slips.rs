//! A slip for each table's result, to cut out.

use kurbo::Rect;

use super::RoundDetails;
use crate::{
    Align, Paper, Pdf, PrintError, Prose,
    cards::Caption,
    page::{Layout, Mark, Page, Pen},
    paper::INCH,
    pdf,
    text::{Face, Fonts, Style},
};

const TO_A_PAGE: usize = 4;
const MARGIN: f64 = 0.5 * INCH;

/// Where the players' rows start on a slip, and how tall each is.
const ROWS: (f64, f64) = (76.0, 42.0);
/// The columns after the name: each one's heading, and its share of the width.
const COLUMNS: [(&str, f64); 4] = [("Won", 0.08), ("Drew", 0.08), ("VP", 0.15), ("Signed", 0.29)];
const NAME_SHARE: f64 = 0.4;
const TICK_BOX: f64 = 15.0;

/// Four slips to a page.
pub fn result_slips(details: RoundDetails<'_>, paper: Paper) -> Result<Pdf, PrintError> {
    let pages = lay_out(&Fonts::load()?, details, paper);
    if pages.is_empty() {
        return Err(PrintError::NoTables);
    }
    pdf::write("Result slips", paper, Layout { pages, warnings: Vec::new() })
}

pub(super) fn lay_out(fonts: &Fonts, details: RoundDetails<'_>, paper: Paper) -> Vec<Page> {
    let area = paper.size().to_rect().inset(-MARGIN);
    let (width, height) = (area.width(), area.height() / TO_A_PAGE as f64);
    let slips = details.round.tables.iter().enumerate().map(|(index, table)| {
        let names = table.players.map(|player| details.ledger.name(player));
        let mut marks = slip(fonts, details, index + 1, names, width);
        marks.push(Mark::rule(height, width, Pen::DASHED));
        Mark::at((area.x0, area.y0 + height * (index % TO_A_PAGE) as f64), marks)
    });
    slips.collect::<Vec<_>>().chunks(TO_A_PAGE).map(<[Mark]>::to_vec).collect()
}

fn slip(
    fonts: &Fonts,
    details: RoundDetails<'_>,
    table: usize,
    names: [&str; 2],
    width: f64,
) -> Vec<Mark> {
    let title = format!("Round {}, table {table}", details.number);
    let middle = width / 2.0;
    let mut texts = vec![
        (&*title, Face::Display, 17.0, Rect::new(0.0, 12.0, middle, 36.0), Align::Left),
        (details.event, Face::Italic, 10.0, Rect::new(middle, 12.0, width, 36.0), Align::Right),
        (details.brief, Face::Regular, 9.0, Rect::new(0.0, 36.0, width, 56.0), Align::Left),
    ];
    let (mut marks, (top, pitch)) = (Vec::new(), ROWS);
    let rows = [0.0, 1.0].map(|row| (top + row * pitch, top + (row + 1.0) * pitch));
    let mut left = width * NAME_SHARE;
    for (name, (top, bottom)) in names.into_iter().zip(rows) {
        texts.push((name, Face::Bold, 13.0, Rect::new(0.0, top, left - 6.0, bottom), Align::Left));
        marks.extend([top, bottom].map(|y| Mark::rule(y, width, Pen::THIN)));
    }
    for (index, (heading, share)) in COLUMNS.into_iter().enumerate() {
        let right = left + width * share;
        let above = Rect::new(left, top - 16.0, right, top);
        texts.push((heading, Face::Bold, 9.0, above, Align::Centre));
        let divider = kurbo::Line::new((left, top), (left, top + 2.0 * pitch));
        marks.push(Mark::stroke(divider, Pen::FAINT));
        marks.extend(rows.iter().filter(|_| index < 2).map(|(top, bottom)| {
            let centre = Rect::new(left, *top, right, *bottom).center();
            Mark::stroke(Rect::from_center_size(centre, (TICK_BOX, TICK_BOX)), Pen::solid(0.7))
        }));
        left = right;
    }
    // Long words get smaller type, on two lines.
    marks.extend(texts.into_iter().map(|(words, face, size, within, align)| {
        let styles = [(Style::new(face, size), 1), (Style::new(face, size * 0.75), 2)];
        let caption = Caption::fit(fonts, &Prose::from(words), within.width(), &styles);
        let top = within.center().y - caption.size().height / 2.0;
        caption.place((within.x0, top), align)
    }));
    marks
}
