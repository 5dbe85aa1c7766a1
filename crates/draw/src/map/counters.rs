//! One unit's models: discs for troops, with marks for leaders, heavy weapons and wounds, and a shape for each vehicle.

use board::{Build, Counter, SceneSquad};

use super::pen::{Outline, xy};
use super::projection::Projection;
use super::squads::MOST_MODELS;
use crate::drawing::{Ink, Mark, Xy};

/// The most lost Wounds that are marked on a model.
const MOST_NOTCHES: u8 = 8;

/// One model's base. Its shapes are given ahead of its centre and to its right, in radii.
#[derive(Clone, Copy)]
struct Base {
    centre: Xy,
    /// One radius in the way that it faces.
    ahead: Xy,
}

impl Base {
    fn at(self, [ahead, right]: [f32; 2]) -> Xy {
        self.centre + self.ahead * ahead + self.ahead.turned() * right
    }

    fn shape(self, outline: Outline, corners: &[[f32; 2]]) -> Outline {
        outline.polygon(corners.iter().map(|corner| self.at(*corner)))
    }

    fn bar(self, outline: Outline, [back, front]: [f32; 2], [left, right]: [f32; 2]) -> Outline {
        self.shape(outline, &[[back, left], [front, left], [front, right], [back, right]])
    }

    fn disc(self, outline: Outline, at: [f32; 2], size: f32) -> Outline {
        outline.circle(self.at(at), self.ahead.length() * size)
    }

    /// A star whose points reach so far out, and whose notches so far in.
    fn star(self, outline: Outline, points: u8, reach: [f32; 2]) -> Outline {
        outline.polygon((0..2 * points).map(|nth| {
            let out =
                Xy::at_angle(f32::from(nth) / f32::from(2 * points)) * reach[usize::from(nth % 2)];
            self.at([out.x, out.y])
        }))
    }

    fn body(self, outline: Outline, build: Build) -> Outline {
        match build {
            Build::Troops => self.disc(outline, [0.0; 2], 1.0),
            Build::Monster => self.star(outline, 9, [1.0, 0.78]),
            Build::Bike => self.shape(
                outline,
                &[[1.0, 0.0], [0.3, 0.45], [-0.9, 0.35], [-0.9, -0.35], [0.3, -0.45]],
            ),
            Build::Walker => self.shape(
                outline,
                &[[0.85, 0.4], [0.2, 0.95], [-0.7, 0.7], [-0.7, -0.7], [0.2, -0.95], [0.85, -0.4]],
            ),
            Build::Tank => self.shape(
                outline,
                &[
                    [0.9, 0.35],
                    [0.75, 0.62],
                    [-0.78, 0.62],
                    [-0.78, -0.62],
                    [0.75, -0.62],
                    [0.9, -0.35],
                ],
            ),
        }
    }

    /// What is drawn on the body. `is_marked` tells every other seat's troops apart without colour.
    fn emblem(self, outline: Outline, build: Build, counter: Counter, is_marked: bool) -> Outline {
        match build {
            Build::Tank => {
                let tracks = [[-0.54, -0.42], [0.42, 0.54]]
                    .into_iter()
                    .fold(outline, |all, side| self.bar(all, [-0.68, 0.66], side));
                self.bar(self.disc(tracks, [-0.15, 0.0], 0.28), [0.0, 0.95], [-0.055, 0.055])
            }
            Build::Walker => [[-0.66, -0.48], [0.48, 0.66]]
                .into_iter()
                .fold(self.disc(outline, [0.0; 2], 0.26), |all, side| {
                    self.bar(all, [-0.3, 0.7], side)
                }),
            Build::Bike => self.shape(outline, &[[0.7, 0.0], [0.0, 0.22], [0.0, -0.22]]),
            _ if counter.leader => self.star(outline, 5, [0.8, 0.34]),
            _ if counter.heavy => self.shape(outline, &[[0.72, 0.0], [-0.42, 0.6], [-0.42, -0.6]]),
            _ if is_marked => self.disc(outline, [0.0; 2], 0.3),
            _ => outline,
        }
    }

    /// A dot on its rim for each Wound that it has lost.
    fn notches(self, outline: Outline, lost: u8) -> Outline {
        (0..lost.min(MOST_NOTCHES)).fold(outline, |all, nth| {
            let out = Xy::at_angle(f32::from(nth + 1) / 10.0) * self.ahead.length();
            all.circle(self.centre + out, 0.75)
        })
    }
}

pub(super) fn draw(view: Projection, squad: &SceneSquad) -> Vec<Mark> {
    let ahead =
        squad.facing.map_or(xy(0.0, -1.0), |hour| view.direction(hour)) * view.length(squad.radius);
    let counters = squad.counters.iter().copied().chain(std::iter::repeat(Counter::default()));
    let models = squad
        .models
        .iter()
        .take(MOST_MODELS)
        .map(|at| Base { centre: view.at(*at), ahead })
        .zip(counters);
    marks(models, squad.build, Ink::Seat(squad.seat), squad.seat % 2 == 1)
}

/// One model, for the legend.
pub(super) fn sample(centre: Xy, counter: Counter) -> Vec<Mark> {
    marks(
        [(Base { centre, ahead: xy(0.0, -4.5) }, counter)].into_iter(),
        Build::Troops,
        Ink::Muted,
        false,
    )
}

fn marks(
    models: impl Iterator<Item = (Base, Counter)> + Clone,
    build: Build,
    ink: Ink,
    is_marked: bool,
) -> Vec<Mark> {
    let all = |add: &dyn Fn(Outline, Base, Counter) -> Outline| {
        Some(
            models.clone().fold(Outline::default(), |all, (base, counter)| add(all, base, counter)),
        )
        .filter(|it| !it.is_empty())
    };
    let marks = [
        all(&|all, base, _| base.body(all, build)).map(|it| it.solid(ink, Ink::Paper, 0.3)),
        all(&|all, base, counter| base.emblem(all, build, counter, is_marked))
            .map(|it| it.fill(Ink::Paper, 1.0)),
        all(&|all, base, counter| base.notches(all, counter.wounds_lost))
            .map(|it| it.solid(Ink::Line, Ink::Paper, 0.25)),
    ];
    marks.into_iter().flatten().collect()
}
