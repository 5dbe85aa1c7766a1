//! The table top, its grid and the clock face round it.

use board::{Hour, Inches, Point, Table};

use super::{
    Canvas,
    pen::{Frame, Outline, TextStyle, xy},
};
use crate::drawing::{Anchor, Ink};

/// The side of a grid square: the finest that does not crowd the map.
pub(super) fn grid_pitch(table: Table) -> Inches {
    let mut pitches = [1, 3, 6, 12, 24, 60].map(Inches::whole).into_iter();
    pitches.find(|&pitch| table.long_side() <= pitch * 16).unwrap_or(Inches::whole(120))
}

pub(super) fn ground(canvas: &mut Canvas) {
    let view = canvas.view;
    let (width, depth, pitch) = (view.table.width(), view.table.depth(), grid_pitch(view.table));
    let lines = |side| (1..).map(move |line| pitch * line).take_while(move |&at| at < side);
    let down = lines(width).map(|x| (Point::new(x, Inches::ZERO), Point::new(x, depth)));
    let across = lines(depth).map(|y| (Point::new(Inches::ZERO, y), Point::new(width, y)));
    let grid = down
        .chain(across)
        .fold(Outline::default(), |grid, (from, to)| grid.line(view.at(from), view.at(to)));

    canvas.marks.push(Outline::default().rect(view.frame).fill(Ink::Ground, 1.0));
    if !grid.is_empty() {
        canvas.marks.push(grid.stroke(Ink::Muted, 0.18));
    }
}

/// The table's border, with each hour where a line that way from the centre crosses it.
pub(super) fn clock(canvas: &mut Canvas) {
    let view = canvas.view;
    let mut hours: Vec<_> = Hour::all().collect();
    hours.sort_by_key(|hour| hour.get() % 3);

    let mut ticks = Outline::default();
    for hour in hours {
        let direction = view.direction(hour);
        let style = match hour.get() % 3 {
            0 => TextStyle::bold(12.0, Ink::Line),
            _ => TextStyle::plain(10.0, Ink::Muted),
        };
        let (number, crossing) = (hour.get().to_string(), view.frame.exit(direction));
        let centre = crossing + direction * 3.0 + view.frame.outwards(direction) * 10.0;
        let room = Frame { centre, half: xy(style.width(&number), style.size) * 0.5 };
        if canvas.is_free(room) {
            canvas.claim(room);
            canvas.marks.push(style.write(number, centre, Anchor::Middle));
            ticks = ticks.line(crossing, crossing + direction * 4.5);
        }
    }
    canvas.marks.push(ticks.rect(view.frame).stroke(Ink::Line, 1.4));
}
