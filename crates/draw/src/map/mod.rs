//! The table seen from above.

mod counters;
mod frame;
mod labels;
mod legend;
mod pen;
mod pieces;
mod projection;
mod squads;
mod terrain;
#[cfg(test)]
mod tests;
mod zones;

use board::{Area, Edge, Scene};

use self::{
    pen::{Frame, Outline},
    projection::Projection,
};
use crate::drawing::{Drawing, Ink, Mark, Piece};

/// A map of `scene` as it looks to someone standing at `seen_from`, with its legend below.
///
/// It is 360 units wide, and stays legible at about as many pixels. A label with no room is left out.
pub fn map(scene: &Scene, seen_from: Edge) -> Drawing {
    let view = Projection::new(scene.table, seen_from);
    let mut canvas = Canvas { view, marks: Vec::new(), taken: Vec::new(), pieces: Vec::new() };

    frame::ground(&mut canvas);
    zones::shade(&mut canvas, &scene.zones);
    terrain::draw(&mut canvas, &scene.terrain);
    if let Some(area) = &scene.legal {
        canvas.marks.extend(shaded_as_legal(view.area(area)));
    }
    frame::clock(&mut canvas);

    // Labels claim room in order of importance, but pieces are painted over everything.
    if scene.squads.is_empty() {
        pieces::claim_room(&mut canvas, scene);
        zones::measure(&mut canvas, &scene.zones);
        terrain::claim_room(&mut canvas, &scene.terrain);
        pieces::label_markers_and_arrows(&mut canvas, scene);
        zones::label(&mut canvas, &scene.zones);
        pieces::label_units(&mut canvas, &scene.units);
        pieces::draw(&mut canvas, scene);
    } else {
        squads::claim_room(&mut canvas, scene);
        squads::draw(&mut canvas, scene);
    }
    let height = legend::draw(&mut canvas, scene);
    let paper =
        Outline::default().rect(Frame::sized(Projection::WIDTH, height)).fill(Ink::Paper, 1.0);
    canvas.marks.insert(0, paper);
    let behind_paper =
        |piece: Piece| Piece { marks: piece.marks.start + 1..piece.marks.end + 1, ..piece };
    Drawing {
        width: Projection::WIDTH,
        height,
        marks: canvas.marks,
        table_space: Some(view.matrix()),
        pieces: canvas.pieces.into_iter().map(behind_paper).collect(),
    }
}

/// A map that is being drawn.
struct Canvas {
    view: Projection,
    marks: Vec<Mark>,
    /// The room that words must keep off.
    taken: Vec<Frame>,
    pieces: Vec<Piece>,
}

impl Canvas {
    /// Draws something that changes as a battle is played.
    fn piece(&mut self, squad: Option<u16>, draw: impl FnOnce(&mut Self)) {
        let first = self.marks.len();
        draw(self);
        self.pieces.push(Piece { marks: first..self.marks.len(), squad });
    }
}

impl Projection {
    fn area(self, area: &Area) -> Outline {
        let polygon = |outline: Outline, ring: Vec<_>| {
            outline.polygon(ring.into_iter().map(|point| self.at(point)))
        };
        area.outline().into_iter().fold(Outline::default(), polygon)
    }
}

fn shaded_as_legal(outline: Outline) -> Option<Mark> {
    (!outline.is_empty()).then(|| outline.tint(Ink::Legal, 0.26, 1.4))
}
