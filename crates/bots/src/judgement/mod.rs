//! How the bots judge, in every edition. Everything is reckoned in army points.
//!
//! An edition describes its units as [`Body`]s and gives their odds against each other. From those
//! come each unit's post, what each enemy and each spot is worth to it, and where it starts.

mod appraisal;
mod body;
mod deployment;
mod foe;
mod markers;
mod posts;
mod stakes;
mod temper;

pub(crate) use appraisal::{Appraisal, Firing, Rating, Setting, shoot_or_charge};
use board::{Inches, Point, Rect};
pub(crate) use body::{Body, Charge};
pub(crate) use deployment::{inside, out_of_the_way, waits};
pub(crate) use foe::{Enemy, Foe, Round, round};
pub(crate) use markers::marker_spot;
pub(crate) use posts::{Holder, Post, Rota, has_posts};
pub(crate) use stakes::weight;
pub use temper::Temper;

/// The one that is worth most, or of equals the first.
pub(crate) fn best<T>(options: impl IntoIterator<Item = (T, f32)>) -> Option<(T, f32)> {
    options.into_iter().reduce(|best, next| if next.1 > best.1 { next } else { best })
}

pub(crate) fn inches(length: Inches) -> f32 {
    length.hundredths() as f32 / 100.0
}

pub(crate) fn length(inches: f32) -> Inches {
    Inches::from_hundredths((inches * 100.0) as i64)
}

#[inline]
pub(crate) fn apart(one: Point, other: Point) -> f32 {
    (one.distance_squared(other) as f32).sqrt() / 100.0
}

/// Spots spread evenly over a rectangle, edges included, about `step` inches apart. There are no
/// more than `most` steps to a side.
pub(crate) fn lattice(bounds: Rect, step: i64, most: i64) -> impl Iterator<Item = Point> {
    let parts = |side: Inches| (side.hundredths() / 100 / step).clamp(1, most);
    let (across, down) = (parts(bounds.width()), parts(bounds.depth()));
    (0..=across).flat_map(move |x| {
        (0..=down).map(move |y| {
            bounds.min()
                + Point::from_hundredths(
                    bounds.width().hundredths() * x / across,
                    bounds.depth().hundredths() * y / down,
                )
        })
    })
}
