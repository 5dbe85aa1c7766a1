//! Deployment zones, with their names and measurements.

use board::{Area, Edge, Inches, SceneZone, Zone};

use super::{
    Canvas,
    labels::Label,
    pen::{Frame, Outline, TextStyle, xy},
};
use crate::drawing::{Ink, Xy};

/// How far in from the table's side a dimension line runs, which keeps it clear of most markers.
const INSET: f32 = 15.0;

pub(super) fn shade(canvas: &mut Canvas, zones: &[SceneZone]) {
    let view = canvas.view;
    for shown in zones {
        let outline = view.area(&Area::new(view.table, Inches::ZERO).inside(shown.zone));
        if !outline.is_empty() {
            let ink = shown.seat.map_or(Ink::Muted, Ink::Seat);
            canvas.marks.push(outline.clone().fill(ink, 0.13));
            canvas.marks.push(outline.dashed(ink, 1.3, [5.0, 3.5]));
        }
    }
}

pub(super) fn measure(canvas: &mut Canvas, zones: &[SceneZone]) {
    let view = canvas.view;
    let (table, centre) = (view.table, view.frame.centre);
    let mut centre_line = None;
    for shown in zones {
        match shown.zone {
            Zone::Strip { edge, depth } => in_from(canvas, edge, Inches::ZERO, depth),
            Zone::End { edge, centre_gap } => {
                let half = table.distance_from(edge, table.centre());
                in_from(canvas, edge, Inches::ZERO, half - centre_gap);
                in_from(canvas, edge, (half - centre_gap).max(Inches::ZERO), half);
                centre_line = Some(view.direction(edge.hour()).turned());
            }
            Zone::Triangle { corner, centre_gap } => {
                // The line from the centre meets the zone's long side at a right angle.
                let [a, b] = corner.edges().map(|edge| {
                    view.direction(edge.hour())
                        * (1.0 / view.length(table.distance_from(edge, table.centre())))
                });
                dimension(
                    canvas,
                    centre,
                    centre + (a + b).unit() * view.length(centre_gap),
                    centre_gap,
                );
            }
            Zone::Quarter { corner, centre_gap } => {
                let [a, b] = corner.edges().map(|edge| view.direction(edge.hour()));
                let rim = centre + (a + b).unit() * view.length(centre_gap);
                dimension(canvas, centre, rim, centre_gap);
            }
        }
    }
    if let Some(along) = centre_line {
        let line = Outline::default().line(view.frame.exit(along), view.frame.exit(along * -1.0));
        canvas.marks.push(line.dashed(Ink::Muted, 0.9, [9.0, 4.0]));
    }
}

/// Writes each zone's label as near to its middle as there is room.
pub(super) fn label(canvas: &mut Canvas, zones: &[SceneZone]) {
    let view = canvas.view;
    for shown in zones {
        let frame = view.rect(shown.zone.bounds(view.table));
        let style = TextStyle::bold(11.0, shown.seat.map_or(Ink::Line, Ink::Seat));
        let lines = wrapped(&shown.label, style, (2.0 * frame.half.x - 10.0).max(60.0));
        let rooms = |top: Xy| {
            let below = [top, top + xy(0.0, style.size * 1.2)];
            lines.iter().zip(below).map(|(line, centre)| (line, line.room(centre)))
        };

        // A quarter's middle lies farther out than its rectangle's.
        let outwards = match shown.zone {
            Zone::Quarter { .. } => 0.25,
            Zone::Triangle { .. } => 0.7,
            Zone::Strip { .. } | Zone::End { .. } => 0.0,
        };
        let middle = frame.centre + (frame.centre - view.frame.centre) * outwards;
        let spots: Vec<_> = spots_round(middle, frame).collect();
        let free = |top: &&Xy| rooms(**top).all(|(_, room)| canvas.is_free(room));
        let inside = |top: &&Xy| rooms(**top).all(|(_, room)| frame.holds(room));
        let best = spots.iter().filter(inside).find(free).or_else(|| spots.iter().find(free));
        for (line, room) in best.into_iter().flat_map(|&top| rooms(top)) {
            canvas.write(line, room.centre);
        }
    }
}

/// `words` on one line, or on two if they are wider than `width`.
fn wrapped(words: &str, style: TextStyle, width: f32) -> Vec<Label> {
    let breaks = words.match_indices(' ').map(|(at, _)| words.split_at(at));
    let split = breaks.take_while(|(first, _)| style.width(first) <= width).last();
    match split.filter(|_| style.width(words) > width) {
        Some((first, rest)) => {
            vec![Label::new(first, style, width), Label::new(rest, style, width)]
        }
        None => vec![Label::new(words, style, width)],
    }
}

/// Spots spread over `frame`, nearest to `middle` first.
fn spots_round(middle: Xy, frame: Frame) -> impl Iterator<Item = Xy> {
    let steps = || (-5..=5).map(|step: i8| f32::from(step) / 6.0);
    let mut offsets: Vec<_> = steps()
        .flat_map(|x| steps().map(move |y| xy(x * frame.half.x, y * frame.half.y)))
        .collect();
    offsets.sort_by(|a, b| a.length().total_cmp(&b.length()));
    offsets.into_iter().map(move |offset| middle + offset)
}

/// A dimension between two distances from `edge`, on the left of whoever stands there.
fn in_from(canvas: &mut Canvas, edge: Edge, near: Inches, far: Inches) {
    let view = canvas.view;
    let outwards = view.direction(edge.hour());
    let to_side = view.frame.exit(outwards.turned()) - view.frame.centre;
    let start =
        view.frame.exit(outwards) + to_side - outwards.turned() * INSET.min(to_side.length());
    let at = |distance| start - outwards * view.length(distance);
    dimension(canvas, at(near), at(far), far - near);
}

/// A line with an arrowhead at each end, and its length written on it or, if it is short, beside it.
fn dimension(canvas: &mut Canvas, from: Xy, to: Xy, length: Inches) {
    if length <= Inches::ZERO {
        return;
    }
    let (along, middle, drawn) = ((to - from).unit(), (from + to) * 0.5, (to - from).length());
    let head = (drawn / 3.0).min(4.5);
    let line =
        Outline::default().line(from, to).head(to, along, head).head(from, along * -1.0, head);
    canvas.marks.push(line.tint(Ink::Line, 1.0, 0.7));

    let label = Label::new(&length.to_string(), TextStyle::bold(10.0, Ink::Line), f32::MAX);
    let needed = 2.0 * ((label.room(middle).exit(along) - middle).length() + head);
    let on_line = (drawn >= needed).then_some(middle);
    canvas.place(
        &label,
        on_line.into_iter().chain(label.beside(Frame::between(from, to).grown(2.0))),
    );
    canvas.claim_line(from, to);
}
