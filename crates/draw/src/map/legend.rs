//! The key under the map.

use board::{Counter, Scene, SceneZone};

use super::{
    Canvas, counters,
    frame::grid_pitch,
    pen::{Frame, Outline, TextStyle, xy},
    pieces,
    projection::Projection,
    shaded_as_legal,
    terrain::{self, Footprint, Look},
};
use crate::drawing::{Anchor, Ink, Mark, Xy};

const WORDS: TextStyle = TextStyle::plain(9.0, Ink::Line);
const MARGIN: f32 = 22.0;
const ROW: f32 = 16.0;
/// Half the width and half the height of a sample.
const SAMPLE: Xy = xy(8.0, 6.0);

#[derive(Clone, Copy)]
enum Symbol {
    Terrain(Look),
    /// A model with this counter.
    Model(Counter),
    Impassable,
    Marker(Ink),
    Removed,
    Unit,
    Legal,
}

/// Explains the symbols that `scene` uses, and returns the height of the finished canvas.
pub(super) fn draw(canvas: &mut Canvas, scene: &Scene) -> f32 {
    let mut y = 2.0 * canvas.view.canvas().half.y + ROW / 2.0;
    let mut scale = format!("{} table, {} squares.", scene.table, grid_pitch(scene.table));
    if !scene.terrain.is_empty() {
        scale += " Woods, ruins and hills block sight. All but hills give cover.";
    }
    canvas.marks.push(TextStyle::plain(8.0, Ink::Line).write(scale, xy(MARGIN, y), Anchor::Start));

    let indent = 2.0 * SAMPLE.x + 3.0;
    let mut x = Projection::WIDTH;
    for (symbol, words) in entries(scene) {
        let words = WORDS.shortened(&words, Projection::WIDTH - 2.0 * MARGIN - indent);
        let width = indent + WORDS.width(&words);
        if x + width > Projection::WIDTH - MARGIN / 2.0 {
            (x, y) = (MARGIN, y + ROW);
        }
        canvas.marks.extend(symbol.sample(Frame { centre: xy(x + SAMPLE.x, y), half: SAMPLE }));
        canvas.marks.push(WORDS.write(words, xy(x + indent, y), Anchor::Start));
        x += width + 5.0;
    }
    (y + ROW * 0.8).ceil()
}

fn entries(scene: &Scene) -> Vec<(Symbol, String)> {
    let terrain = Look::ALL.map(|look| {
        (
            Symbol::Terrain(look),
            look.name(),
            scene.terrain.iter().any(|piece| Look::of(piece) == look),
        )
    });
    let (none, has_models) = (Counter::default(), !scene.squads.is_empty());
    let has_zone =
        |seat: Option<u8>| seat.is_some() && scene.zones.iter().any(|it| it.seat == seat);
    let common = [
        (Symbol::Model(Counter { leader: true, ..none }), "Leader", has_models),
        (Symbol::Model(Counter { heavy: true, ..none }), "Heavy weapon", has_models),
        (Symbol::Model(Counter { wounds_lost: 2, ..none }), "Wounds lost", has_models),
        (Symbol::Impassable, "Impassable", scene.terrain.iter().any(|piece| piece.impassable)),
        (Symbol::Legal, "Legal area", scene.legal.is_some()),
        (Symbol::Unit, "Unit", !scene.units.is_empty()),
        (Symbol::Marker(Ink::Line), "Marker", scene.markers.iter().any(|it| !has_zone(it.seat))),
        (Symbol::Removed, "Removed", scene.markers.iter().any(|marker| marker.removed)),
    ];
    let used = terrain
        .into_iter()
        .chain(common)
        .filter(|entry| entry.2)
        .map(|entry| (entry.0, entry.1.into()));
    used.chain(scene.zones.iter().filter_map(|zone| markers_of(zone, scene))).collect()
}

/// The markers that a zone's owner placed, so that colour is not all that tells whose they are.
fn markers_of(zone: &SceneZone, scene: &Scene) -> Option<(Symbol, String)> {
    let seat = zone.seat?;
    let own = scene.markers.iter().filter(|marker| marker.seat == Some(seat));
    let labels: Vec<_> = own.map(|marker| marker.label.as_str()).collect();
    let words = format!("{}: {}", WORDS.shortened(&zone.label, 120.0), labels.join(", "));
    (!labels.is_empty()).then_some((Symbol::Marker(Ink::Seat(seat)), words))
}

impl Symbol {
    fn sample(self, frame: Frame) -> Vec<Mark> {
        let piece = [Footprint { frame, round: false }];
        let (at, reach) = (frame.centre, frame.half.y + 1.0);
        match self {
            Self::Terrain(look @ (Look::Ruin | Look::Rubble)) => look.draw(&piece),
            Self::Terrain(look) => {
                look.draw(&[Footprint { frame: Frame::round(at, reach), round: true }])
            }
            Self::Model(counter) => counters::sample(at, counter),
            Self::Impassable => terrain::impassable(&piece).into_iter().collect(),
            Self::Marker(ink) => vec![pieces::diamond(at, reach, ink, false)],
            Self::Removed => {
                vec![pieces::diamond(at, reach, Ink::Line, true), pieces::struck_out(at, reach)]
            }
            Self::Unit => vec![Outline::default().circle(at, 5.0).fill(Ink::Line, 1.0)],
            Self::Legal => shaded_as_legal(Outline::default().rect(frame)).into_iter().collect(),
        }
    }
}
