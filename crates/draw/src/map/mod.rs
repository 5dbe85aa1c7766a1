//! The table seen from above.

mod frame;
mod labels;
mod legend;
mod pen;
mod pieces;
mod squads;
mod terrain;
#[cfg(test)]
mod tests;
mod view;
mod zones;

use board::{Area, Edge, Scene};

use self::{labels::Labels, pen::Outline, view::View};
use crate::drawing::{Drawing, Ink, Mark};

/// A map of `scene` as it looks to someone standing at `seen_from`, with its legend below.
///
/// It is 360 units wide, and stays legible at about as many pixels. A label with no room is left out.
pub fn map(scene: &Scene, seen_from: Edge) -> Drawing {
    let view = View::new(scene.table, seen_from);
    let mut sheet = Sheet { view, marks: Vec::new(), labels: Labels::new(view.sheet()) };

    frame::ground(&mut sheet);
    zones::shade(&mut sheet, &scene.zones);
    terrain::draw(&mut sheet, &scene.terrain);
    if let Some(area) = &scene.legal {
        sheet.marks.extend(shaded_as_legal(view.area(area)));
    }
    frame::clock(&mut sheet);

    // Labels claim room in order of importance, but pieces are painted over everything.
    if scene.squads.is_empty() {
        pieces::claim_room(&mut sheet, scene);
        zones::measure(&mut sheet, &scene.zones);
        terrain::claim_room(&mut sheet, &scene.terrain);
        pieces::label_markers_and_arrows(&mut sheet, scene);
        zones::label(&mut sheet, &scene.zones);
        pieces::label_units(&mut sheet, &scene.units);
        pieces::draw(&mut sheet, scene);
    } else {
        squads::claim_room(&mut sheet, scene);
        pieces::draw_small_markers(&mut sheet, scene);
        squads::draw(&mut sheet, scene);
        squads::label(&mut sheet, scene);
    }
    let height = legend::draw(&mut sheet, scene);
    let paper =
        Outline::default().rect(pen::Frame::sized(View::WIDTH, height)).fill(Ink::Paper, 1.0);
    sheet.marks.insert(0, paper);
    Drawing { width: View::WIDTH, height, marks: sheet.marks, table_space: Some(view.matrix()) }
}

/// A map that is being drawn.
struct Sheet {
    view: View,
    marks: Vec<Mark>,
    labels: Labels,
}

impl View {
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
