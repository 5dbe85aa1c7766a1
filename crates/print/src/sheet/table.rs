//! Setting tables and lists of pairs.

use std::{iter, ops::Range, rc::Rc};

use kurbo::Rect;

use super::{Align, TextTable, Theme, flow::Strip};
use crate::{
    Prose,
    page::{Mark, Paint, Pen},
    text::{Face, Paragraph, Style},
};

/// The width of the widest letter, in ems. No column is squeezed below it.
const WIDEST_LETTER: f64 = 2.1;
/// The width, in ems, at which columns of single figures do not read as one number.
const FIGURE_COLUMN: f64 = 1.1;
/// The room that a column takes beyond what it needs, if there is any to spare, in ems.
const EXTRA_WIDTH: f64 = 1.2;
/// Headings of more lines than this are not repeated, since they could fill every page.
const REPEATED_LINES: usize = 4;

/// Where a column's text goes.
#[derive(Clone, Copy)]
struct Slot {
    left: f64,
    width: f64,
    align: Align,
}

/// A column's cells, heading first.
struct Measured<'a> {
    cells: Vec<Paragraph<'a>>,
    align: Align,
    /// The width at which no word is broken.
    narrowest: f64,
    /// The width at which no cell wraps.
    widest: f64,
}

/// Sets a table. Columns that cannot share the width go in a second table below.
pub(super) fn table(theme: &Theme<'_>, table: &TextTable, width: f64) -> Vec<Strip> {
    let columns = measure(theme, table);
    bands(theme, &columns, width).flat_map(|band| set(theme, &columns[band], width)).collect()
}

/// Sets keys and values, with the keys taking at most two fifths of the width.
pub(super) fn pairs(theme: &Theme<'_>, pairs: &[(Prose, Prose)], width: f64) -> Vec<Strip> {
    let bold = Style { face: Face::Bold, ..theme.body };
    let paragraph = |text, style| Paragraph::new(theme.fonts, text, style);
    let rows: Vec<_> = pairs
        .iter()
        .map(|(key, value)| [paragraph(key, bold), paragraph(value, theme.body)])
        .collect();
    let keys = rows.iter().map(|[key, _]| key.widest()).fold(0.0, f64::max).min(width * 0.4);
    let values = keys + theme.body.size;
    let slots = [
        Slot { left: 0.0, width: keys, align: Align::Left },
        Slot { left: values, width: width - values, align: Align::Left },
    ];
    rows.iter().flat_map(|cells| row(theme, cells.iter(), &slots, theme.padding / 2.0)).collect()
}

fn measure<'a>(theme: &Theme<'a>, table: &TextTable) -> Vec<Measured<'a>> {
    let heading_style = Style::new(Face::Bold, theme.body.size * 0.9);
    let count = table.rows.iter().map(Vec::len).fold(table.columns.len(), usize::max);
    let blank = Prose::default();
    let measure = |index: usize| {
        let column = table.columns.get(index).cloned().unwrap_or_default();
        let heading = Paragraph::new(theme.fonts, &column.heading, heading_style);
        let body = table.rows.iter().map(|row| row.get(index).unwrap_or(&blank));
        let body = body.map(|text| Paragraph::new(theme.fonts, text, theme.body));
        let cells: Vec<_> = iter::once(heading).chain(body).collect();
        Measured {
            narrowest: cells.iter().map(Paragraph::narrowest).fold(0.0, f64::max),
            widest: cells.iter().map(Paragraph::widest).fold(0.0, f64::max),
            align: column.align,
            cells,
        }
    };
    (0..count).map(measure).collect()
}

/// Divides the columns into as few groups as can each share the width.
fn bands(
    theme: &Theme<'_>,
    columns: &[Measured<'_>],
    width: f64,
) -> impl Iterator<Item = Range<usize>> {
    let mut bands: Vec<Range<usize>> = Vec::new();
    let mut used = 0.0;
    for (index, column) in columns.iter().enumerate() {
        let least = column.narrowest.min(WIDEST_LETTER * theme.body.size) + theme.padding * 2.0;
        used += least;
        match bands.last_mut() {
            Some(band) if used <= width => band.end += 1,
            _ => {
                bands.push(index..index + 1);
                used = least;
            }
        }
    }
    bands.into_iter()
}

/// Shares `room` between columns. Words are kept whole first, then figures kept apart, then cells
/// kept to one line, then all given extra width, and columns of words take the rest.
fn widths(columns: &[Measured<'_>], room: f64, em: f64) -> Vec<f64> {
    let is_words = |column: &Measured<'_>| column.align == Align::Left;
    let goals: [&dyn Fn(&Measured<'_>) -> f64; 6] = [
        &|column| column.narrowest,
        &|column| if is_words(column) { 0.0 } else { FIGURE_COLUMN * em },
        &|column| column.widest,
        &|column| column.widest + EXTRA_WIDTH * em,
        &|column| if is_words(column) { room } else { 0.0 },
        &|_| room,
    ];
    let mut widths = vec![0.0; columns.len()];
    for goal in goals {
        let spare = room - widths.iter().sum::<f64>();
        let wants = columns.iter().zip(&widths).map(|(column, has)| (goal(column) - has).max(0.0));
        let wants: Vec<_> = wants.collect();
        let most = fair_share(&wants, spare.max(0.0));
        widths.iter_mut().zip(wants).for_each(|(width, want)| *width += want.min(most));
    }
    widths
}

/// The most that any one column can get from `spare`, once those that want less have all they want.
fn fair_share(wants: &[f64], mut spare: f64) -> f64 {
    let mut wants = wants.to_vec();
    wants.sort_by(f64::total_cmp);
    for (met, want) in wants.iter().enumerate() {
        let share = spare / (wants.len() - met) as f64;
        if *want > share {
            return share;
        }
        spare -= want;
    }
    f64::INFINITY
}

fn set(theme: &Theme<'_>, columns: &[Measured<'_>], width: f64) -> Vec<Strip> {
    let room = width - theme.padding * 2.0 * columns.len() as f64;
    let mut edge = 0.0;
    let slots: Vec<_> = (columns.iter().zip(widths(columns, room, theme.body.size)))
        .map(|(column, width)| {
            let left = edge + theme.padding;
            edge = left + width + theme.padding;
            Slot { left, width, align: column.align }
        })
        .collect();
    let row = |index: usize| {
        row(theme, columns.iter().map(|column| &column.cells[index]), &slots, theme.padding * 0.55)
    };

    let mut strips = row(0);
    for strip in &mut strips {
        strip.marks.insert(0, Mark::fill(Rect::new(0.0, 0.0, width, strip.height), Paint::TINT));
        strip.keep = true;
    }
    let header = (strips.len() <= REPEATED_LINES).then(|| Rc::new(stacked(&strips)));
    let rows = columns.first().map_or(0, |column| column.cells.len());
    for index in 1..rows {
        let mut lines = row(index);
        if let Some(last) = lines.last_mut() {
            last.marks.push(Mark::rule(last.height, width, Pen::FAINT));
        }
        strips.extend(lines.into_iter().map(|line| Strip { header: header.clone(), ..line }));
    }
    strips
}

/// A row as one strip for each line of its tallest cell, so that a very tall row can be broken.
fn row<'a>(
    theme: &Theme<'_>,
    cells: impl Iterator<Item = &'a Paragraph<'a>>,
    slots: &[Slot],
    padding: f64,
) -> Vec<Strip> {
    let mut cells: Vec<_> =
        cells.zip(slots).map(|(cell, slot)| (cell.wrap(slot.width).into_iter(), slot)).collect();
    let count = cells.iter().map(|(lines, _)| lines.len()).fold(1, usize::max);
    let line = |index: usize| {
        let (first, last) = (index == 0, index + 1 == count);
        let top = if first { padding } else { 0.0 };
        let marks = cells.iter_mut().filter_map(|(lines, slot)| {
            let run = lines.next()?;
            let drop = (theme.body.line_height() - run.style.line_height()) / 2.0;
            Some(run.place((slot.left, top + drop), slot.width, slot.align))
        });
        let height = top + theme.body.line_height() + if last { padding } else { 0.0 };
        Strip { height, marks: marks.collect(), keep: !last, ..Strip::default() }
    };
    (0..count).map(line).collect()
}

fn stacked(strips: &[Strip]) -> Strip {
    let mut whole = Strip::default();
    for strip in strips {
        whole.marks.push(Mark::at((0.0, whole.height), strip.marks.clone()));
        whole.height += strip.height;
    }
    whole
}
