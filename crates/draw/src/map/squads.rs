//! A battle on screen: every model, each unit's name, and the last turn's moves and attacks.

use board::{Scene, SceneArrow, SceneSquad};

use super::{
    Canvas,
    labels::Label,
    pen::{Frame, Outline, TextStyle, xy},
    projection::Projection,
};
use crate::drawing::{Ink, Mark};

const NAME: f32 = 5.2;
const WIDEST_NAME: f32 = 80.0;

/// More than any real battle has. A game file may claim anything.
const MOST_SQUADS: usize = 400;
const MOST_MODELS: usize = 100;

fn shown(scene: &Scene) -> impl Iterator<Item = &SceneSquad> {
    scene.squads.iter().take(MOST_SQUADS)
}

/// The rectangle that a squad's bases fill.
fn frame(view: Projection, squad: &SceneSquad) -> Option<Frame> {
    let spots = squad.models.iter().map(|model| view.at(*model));
    let low = spots.clone().reduce(|a, b| xy(a.x.min(b.x), a.y.min(b.y)))?;
    let high = spots.reduce(|a, b| xy(a.x.max(b.x), a.y.max(b.y)))?;
    Some(Frame::between(low, high).grown(view.length(squad.radius)))
}

pub(super) fn claim_room(canvas: &mut Canvas, scene: &Scene) {
    let view = canvas.view;
    for squad in shown(scene) {
        for model in squad.models.iter().take(MOST_MODELS) {
            canvas.claim(Frame::round(view.at(*model), view.length(squad.radius) * 0.8));
        }
    }
}

/// A name goes beside its unit if there is room, and otherwise a little farther off.
pub(super) fn label(canvas: &mut Canvas, scene: &Scene) {
    let view = canvas.view;
    for (squad, frame) in shown(scene).filter_map(|squad| Some((squad, frame(view, squad)?))) {
        let style = TextStyle::bold(NAME, Ink::Seat(squad.seat));
        let words = [style.shortened(&squad.name, WIDEST_NAME)]
            .into_iter()
            .chain(squad.states.iter().take(3).cloned());
        let label = Label::new(&words.collect::<Vec<_>>().join(" · "), style, 2.0 * WIDEST_NAME);
        canvas.place(
            &label,
            [0.0, NAME * 1.3].into_iter().flat_map(|out| label.beside(frame.grown(out))),
        );
    }
}

pub(super) fn draw(canvas: &mut Canvas, scene: &Scene) {
    let view = canvas.view;
    canvas.marks.extend(scene.arrows.iter().take(MOST_SQUADS).flat_map(|arrow| trace(view, arrow)));
    canvas.marks.extend(shown(scene).flat_map(|squad| models(view, squad)));
}

/// Every other seat's models have a pale centre, so that colour is not all that tells them apart.
fn models(view: Projection, squad: &SceneSquad) -> Vec<Mark> {
    let radius = view.length(squad.radius);
    let centres = || squad.models.iter().take(MOST_MODELS).map(|model| view.at(*model));
    let circles = |radius| centres().fold(Outline::default(), |all, at| all.circle(at, radius));
    let mut marks = vec![circles(radius).solid(Ink::Seat(squad.seat), Ink::Paper, 0.3)];
    marks.extend((squad.seat % 2 == 1).then(|| circles(radius * 0.35).fill(Ink::Paper, 1.0)));
    if let Some(along) = squad.facing.map(|hour| view.direction(hour)) {
        let nose = |all: Outline, at| all.head(along * (radius * 0.92) + at, along, radius * 0.5);
        marks.push(centres().fold(Outline::default(), nose).fill(Ink::Paper, 1.0));
    }
    if squad.models.is_empty() { Vec::new() } else { marks }
}

/// A move is a plain line up to where it ended, and an attack a dashed arrow.
fn trace(view: Projection, arrow: &SceneArrow) -> Vec<Mark> {
    let (from, to) = (view.at(arrow.from), view.at(arrow.to));
    let (line, along) = (Outline::default().line(from, to), (to - from).unit());
    match arrow.label == SceneArrow::ATTACK {
        true => vec![
            line.dashed(Ink::Line, 0.6, [2.5, 1.5]),
            Outline::default().head(to - along * 5.0, along, 4.0).fill(Ink::Line, 1.0),
        ],
        false => vec![line.circle(from, 0.7).stroke(Ink::Muted, 0.5)],
    }
}
