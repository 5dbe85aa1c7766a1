//! A battle on screen: every model, each unit's name, and the last turn's moves and attacks.

use board::{Scene, SceneArrow, SceneSquad};

use super::{
    Canvas, counters,
    labels::Label,
    pen::{Frame, Outline, TextStyle, xy},
    pieces,
    projection::Projection,
};
use crate::drawing::{Ink, Mark, Xy};

const NAME: f32 = 4.6;
const WIDEST_NAME: f32 = 80.0;

/// More than any real battle has. A game file may claim anything.
const MOST_SQUADS: usize = 400;
pub(super) const MOST_MODELS: usize = 100;
/// How far a unit's outline stands from its bases.
const OUTLINE: f32 = 0.9;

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
    for model in shown(scene)
        .flat_map(|squad| squad.models.iter().take(MOST_MODELS).map(move |at| (at, squad.radius)))
    {
        canvas.claim(Frame::round(view.at(*model.0), view.length(model.1) + OUTLINE));
    }
}

pub(super) fn draw(canvas: &mut Canvas, scene: &Scene) {
    let view = canvas.view;
    canvas.piece(None, |canvas| {
        pieces::draw_small_markers(canvas, scene);
        canvas
            .marks
            .extend(scene.arrows.iter().take(MOST_SQUADS).flat_map(|arrow| trace(view, arrow)));
        let fallen = scene
            .fallen
            .iter()
            .take(MOST_SQUADS)
            .fold(Outline::default(), |all, at| all.cross(view.at(*at), 1.6));
        canvas.marks.extend((!fallen.is_empty()).then(|| fallen.stroke(Ink::Line, 0.9)));
    });
    for squad in shown(scene).filter(|squad| !squad.models.is_empty()) {
        canvas.piece(Some(squad.id), |canvas| {
            canvas
                .marks
                .extend(outline(view, squad).into_iter().chain(counters::draw(view, squad)));
            label(canvas, squad);
        });
    }
}

/// A name goes beside its unit, as near as there is room for it to cover no model.
fn label(canvas: &mut Canvas, squad: &SceneSquad) {
    let Some(frame) = frame(canvas.view, squad) else { return };
    let style = TextStyle::bold(NAME, Ink::Seat(squad.seat));
    let words = [style.shortened(&squad.name, WIDEST_NAME)]
        .into_iter()
        .chain(squad.states.iter().take(3).cloned());
    let label = Label::new(&words.collect::<Vec<_>>().join(" · "), style, 2.0 * WIDEST_NAME);
    canvas.place(
        &label,
        [0.0, 0.7, 1.4, 2.1]
            .into_iter()
            .flat_map(|out| label.beside(frame.grown(OUTLINE + out * NAME))),
    );
}

/// A band round all of a unit's models. It is broken if the unit is in any state.
fn outline(view: Projection, squad: &SceneSquad) -> Vec<Mark> {
    if squad.models.len() < 2 && squad.states.is_empty() {
        return Vec::new();
    }
    let (reach, ink) = (view.length(squad.radius) + OUTLINE, Ink::Seat(squad.seat));
    let centres: Vec<_> =
        squad.models.iter().take(MOST_MODELS).map(|model| view.at(*model)).collect();
    // Each corner is beside the model that stands farthest out in its direction.
    let corners = (0..24_u8).filter_map(|step| {
        let out = Xy::at_angle(f32::from(step) / 24.0);
        let farthest = centres.iter().max_by(|a, b| a.dot(out).total_cmp(&b.dot(out)))?;
        Some(*farthest + out * reach)
    });
    let band = Outline::default().polygon(corners);
    match squad.states.is_empty() {
        true => vec![band.tint(ink, 0.16, 0.3)],
        false => vec![band.clone().fill(ink, 0.1), band.dashed(ink, 0.7, [1.4, 1.4])],
    }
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
