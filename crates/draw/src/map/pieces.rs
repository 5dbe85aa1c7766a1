//! Markers, units and the arrows that show how they scattered.

use board::{Hour, Scene, SceneArrow, SceneMarker, SceneUnit};

use super::{
    Canvas,
    labels::Label,
    pen::{Frame, Outline, TextStyle, xy},
    projection::Projection,
};
use crate::drawing::{Anchor, Ink, Mark, Xy};

/// From a marker's centre to a corner of its diamond.
const MARKER: f32 = 10.0;
/// How far a marker's symbol stands off from a unit that is on its spot.
const PIN: f32 = 19.0;
/// The radius that a unit needs to carry its number.
const SMALLEST_UNIT: f32 = 6.0;
/// How far the pointer of a unit with a facing sticks out.
const POINTER: f32 = 6.5;
const WIDEST_NAME: f32 = 84.0;
/// Any more names than this would bury the map.
const MOST_UNIT_NAMES: usize = 8;

pub(super) fn claim_room(canvas: &mut Canvas, scene: &Scene) {
    let view = canvas.view;
    for marker in &scene.markers {
        canvas.claim(Frame::round(marker_position(view, marker, scene), MARKER - 1.0));
    }
    for unit in &scene.units {
        let (centre, radius) = (view.at(unit.disc.centre), radius(view, unit));
        canvas.claim(Frame::round(centre, radius));
        if let Some(hour) = unit.facing {
            canvas.claim(Frame::round(centre + view.direction(hour) * (radius + 3.0), 3.0));
        }
    }
    for arrow in &scene.arrows {
        canvas.claim_line(view.at(arrow.from), view.at(arrow.to));
    }
}

pub(super) fn label_markers_and_arrows(canvas: &mut Canvas, scene: &Scene) {
    let view = canvas.view;
    for marker in scene.markers.iter().filter(|marker| !fits_on_a_piece(&marker.label)) {
        let label = Label::new(&marker.label, TextStyle::bold(9.5, ink(marker)), WIDEST_NAME);
        canvas.place(
            &label,
            label.beside(Frame::round(marker_position(view, marker, scene), MARKER)),
        );
    }
    for arrow in scene.arrows.iter().rev() {
        let (from, to) = (view.at(arrow.from), view.at(arrow.to));
        let label = Label::new(&arrow.label, TextStyle::plain(9.5, Ink::Line), 1.5 * WIDEST_NAME);
        let near = [Frame::round(from, 3.0), Frame::between(from, to).grown(3.0)];
        let around_tip = label.beside(Frame::round(to, MARKER));
        canvas.place(&label, near.iter().flat_map(|&it| label.beside(it)).chain(around_tip));
    }
}

pub(super) fn label_units(canvas: &mut Canvas, units: &[SceneUnit]) {
    let view = canvas.view;
    for unit in
        units.iter().rev().filter(|unit| !fits_on_a_piece(&unit.label)).take(MOST_UNIT_NAMES)
    {
        let label =
            Label::new(&unit.label, TextStyle::plain(9.0, Ink::Seat(unit.seat)), WIDEST_NAME);
        let room = Frame::round(view.at(unit.disc.centre), radius(view, unit));
        let [below, above, right, left, ..] = label.beside(room);
        canvas.place(&label, [below, above, right, left]);
    }
}

pub(super) fn draw(canvas: &mut Canvas, scene: &Scene) {
    let view = canvas.view;
    canvas.marks.extend(scene.units.iter().flat_map(|shown| unit(view, shown)));
    for shown in &scene.markers {
        let (spot, at) = (view.at(shown.at), marker_position(view, shown, scene));
        if at != spot {
            let pin = Outline::default().line(spot, at).circle(spot, 1.0);
            canvas.marks.push(pin.stroke(Ink::Line, 1.0));
        }
        canvas.marks.push(diamond(at, MARKER, ink(shown), shown.removed));
        if fits_on_a_piece(&shown.label) {
            let style = TextStyle::bold(10.0, if shown.removed { Ink::Muted } else { Ink::Paper });
            canvas.marks.push(written_on(at, MARKER * 0.7, &shown.label, style));
        }
        if shown.removed {
            canvas.marks.push(struck_out(at, MARKER));
        }
    }
    canvas.marks.extend(scene.arrows.iter().flat_map(|shown| arrow(view, shown, scene)));
}

/// Among models, a marker is near its true size, and lies under them.
pub(super) fn draw_small_markers(canvas: &mut Canvas, scene: &Scene) {
    const REACH: f32 = MARKER * 0.6;
    for marker in scene.markers.iter().filter(|marker| !marker.removed) {
        let at = canvas.view.at(marker.at);
        canvas.claim(Frame::round(at, REACH * 0.8));
        canvas.marks.push(diamond(at, REACH, ink(marker), false));
        canvas.marks.push(written_on(
            at,
            REACH * 0.7,
            &marker.label,
            TextStyle::bold(REACH, Ink::Paper),
        ));
    }
}

/// Where a marker's symbol goes: on its spot, or on a pin beside it if it would hide a unit there.
fn marker_position(view: Projection, marker: &SceneMarker, scene: &Scene) -> Xy {
    let spot = view.at(marker.at);
    let is_clear = |at: &Xy| {
        scene
            .units
            .iter()
            .all(|unit| (*at - view.at(unit.disc.centre)).length() >= MARKER + SMALLEST_UNIT)
    };
    let beside = Hour::all().map(|hour| spot + view.direction(hour) * PIN);
    let mut clear = [spot].into_iter().chain(beside).filter(is_clear).peekable();
    let middle = view.at(scene.table.centre());
    let inmost = |a: &Xy, b: &Xy| (*a - middle).length().total_cmp(&(*b - middle).length());
    clear.next_if_eq(&spot).or_else(|| clear.min_by(inmost)).unwrap_or(spot)
}

/// A marker's symbol, hollow if it has been removed.
pub(super) fn diamond(at: Xy, reach: f32, ink: Ink, removed: bool) -> Mark {
    let (across, down) = (xy(reach, 0.0), xy(0.0, reach));
    let outline = Outline::default().polygon([at - down, at + across, at + down, at - across]);
    if removed { outline.solid(Ink::Paper, ink, 1.0) } else { outline.solid(ink, Ink::Paper, 1.2) }
}

pub(super) fn struck_out(at: Xy, reach: f32) -> Mark {
    let arm = xy(reach, -reach) * 0.8;
    Outline::default().line(at - arm, at + arm).stroke(Ink::Line, 1.2)
}

fn unit(view: Projection, unit: &SceneUnit) -> [Mark; 2] {
    let (centre, radius) = (view.at(unit.disc.centre), radius(view, unit));
    let mut outline = Outline::default().circle(centre, radius);
    if let Some(hour) = unit.facing {
        let along = view.direction(hour);
        outline = outline.head(centre + along * (radius + POINTER), along, POINTER + 4.0);
    }
    let seat = (u16::from(unit.seat) + 1).to_string();
    let words = if fits_on_a_piece(&unit.label) { &unit.label } else { &seat };
    let style = TextStyle::bold((radius * 1.5).min(11.0), Ink::Paper);
    [outline.fill(Ink::Seat(unit.seat), 1.0), written_on(centre, radius, words, style)]
}

/// A ring where the scatter began, and an arrow that stops at the rim of whatever landed.
fn arrow(view: Projection, arrow: &SceneArrow, scene: &Scene) -> Vec<Mark> {
    let (from, to) = (view.at(arrow.from), view.at(arrow.to));
    let markers = scene.markers.iter().filter(|it| it.at == arrow.to).map(|_| MARKER - 1.0);
    let units = scene.units.iter().filter(|it| it.disc.centre == arrow.to);
    let rim = markers.chain(units.map(|unit| radius(view, unit))).fold(0.0, f32::max);
    let (along, length) = ((to - from).unit(), (to - from).length() - rim);
    if length <= 0.0 {
        return Vec::new();
    }
    let tip = from + along * length;
    let shaft = Outline::default().line(from, tip).head(tip, along, (length - 2.0).clamp(0.0, 5.5));
    let start = Outline::default().circle(from, 2.0);
    vec![shaft.tint(Ink::Line, 1.0, 1.2), start.solid(Ink::Paper, Ink::Line, 1.0)]
}

/// Words in the middle of a piece, made smaller if they would spill over it.
fn written_on(centre: Xy, radius: f32, words: &str, style: TextStyle) -> Mark {
    let size = style.size * (1.7 * radius / style.width(words)).min(1.0);
    TextStyle { size, ..style }.write(words, centre, Anchor::Middle)
}

fn fits_on_a_piece(label: &str) -> bool {
    (1..=2).contains(&label.chars().count())
}

fn radius(view: Projection, unit: &SceneUnit) -> f32 {
    view.length(unit.disc.radius).max(SMALLEST_UNIT)
}

fn ink(marker: &SceneMarker) -> Ink {
    marker.seat.map_or(Ink::Line, Ink::Seat)
}
