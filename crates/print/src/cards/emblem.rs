//! A geometric emblem for each category.

use std::f64::consts::TAU;

use army::Category;
use kurbo::{Affine, BezPath, Circle, Point, Rect, Shape, Vec2};

use crate::page::{Mark, Paint, Pen, polygon};

/// The emblem in solid black within a ring, to be read when small.
pub(super) fn badge(category: &Category, centre: Point, radius: f64) -> [Mark; 2] {
    [
        Mark::stroke(Circle::new(centre, radius), Pen::solid(0.8)),
        Mark::Fill(symbol(category, centre, radius * 0.76), Paint::BLACK),
    ]
}

/// The emblem in outline within a compass ring, to be read when large.
pub(super) fn seal(category: &Category, centre: Point, radius: f64) -> Vec<Mark> {
    const TICKS: u32 = 48;
    let inner = radius * 0.86;
    let mut ticks = BezPath::new();
    for tick in 0..TICKS {
        let outwards = bearing(f64::from(tick) / f64::from(TICKS));
        let reach = if tick % (TICKS / 4) == 0 { 1.12 } else { 0.93 };
        ticks.move_to(centre + outwards * inner);
        ticks.line_to(centre + outwards * radius * reach);
    }
    let symbol = symbol(category, centre, inner * 0.78);
    vec![
        Mark::stroke(Circle::new(centre, radius), Pen::HEAVY),
        Mark::stroke(Circle::new(centre, inner), Pen::THIN),
        Mark::Stroke(ticks, Pen::THIN),
        Mark::Fill(symbol.clone(), Paint::TINT),
        Mark::Stroke(symbol, Pen::solid(2.0)),
    ]
}

/// The category's shape, within a circle.
fn symbol(category: &Category, centre: Point, radius: f64) -> BezPath {
    let parts = match category.standard_counterpart() {
        // A commander's star.
        Category::Hq => vec![star(5, 0.42)],
        // Two ranks of three.
        Category::Troops => [-0.56, 0.0, 0.56]
            .into_iter()
            .flat_map(|x| [-0.32, 0.32].map(|y| Rect::from_center_size((x, y), (0.4, 0.48))))
            .map(|file| file.to_path(0.0))
            .collect(),
        // A diamond made of four.
        Category::Elites => (0..4)
            .map(|quarter| bearing(f64::from(quarter) / 4.0) * 0.56)
            .map(|offset| Affine::translate(offset) * Affine::scale(0.44) * regular(4))
            .collect(),
        // Two chevrons, at speed.
        Category::FastAttack => [-0.68, 0.0].into_iter().map(chevron).collect(),
        // A pile of round shot.
        Category::HeavySupport => (0..3)
            .map(|third| (bearing(f64::from(third) / 3.0) * 0.54).to_point())
            .map(|centre| Circle::new(centre, 0.4).to_path(1e-5))
            .collect(),
        Category::Other(_) => vec![Affine::scale(0.85) * regular(6)],
        Category::Unknown => vec![Rect::new(-0.7, -0.16, 0.7, 0.16).to_path(0.0)],
    };
    let whole: BezPath = parts.into_iter().flatten().collect();
    Affine::translate(centre.to_vec2()) * Affine::scale(radius) * whole
}

fn chevron(left: f64) -> BezPath {
    let corners = [(0.0, -0.62), (0.42, -0.62), (0.9, 0.0), (0.42, 0.62), (0.0, 0.62), (0.48, 0.0)];
    polygon(corners.map(|(x, y)| (left + x, y)))
}

fn regular(sides: u32) -> BezPath {
    polygon((0..sides).map(|corner| bearing(f64::from(corner) / f64::from(sides)).to_point()))
}

fn star(points: u32, waist: f64) -> BezPath {
    polygon((0..points * 2).map(|corner| {
        let reach = if corner % 2 == 0 { 1.0 } else { waist };
        (bearing(f64::from(corner) / f64::from(points * 2)) * reach).to_point()
    }))
}

/// The unit vector a fraction of a turn clockwise from straight up.
fn bearing(turns: f64) -> Vec2 {
    let (sin, cos) = libm::sincos(turns * TAU);
    Vec2::new(sin, -cos)
}
