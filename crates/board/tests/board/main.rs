//! The board's geometry, through its public interface.

#![cfg(test)]

mod areas;
mod formations;
mod layouts;
mod lines;
mod measuring;
mod properties;
mod room;
mod scatter;
mod zones;

use board::{Inches, Point, Rect, Shape, Table, Terrain, TerrainKind};

fn inches(inches: f64) -> Inches {
    Inches::try_from(inches).unwrap()
}

fn at(x: f64, y: f64) -> Point {
    Point::new(inches(x), inches(y))
}

fn table(width: i32, depth: i32) -> Table {
    Table::new(Inches::whole(width), Inches::whole(depth)).unwrap()
}

fn bunker(from: Point, to: Point) -> Terrain {
    let shape = Shape::Rectangle(Rect::new(from, to));
    Terrain { name: "Bunker".into(), shape, kind: TerrainKind::Sight, impassable: true }
}
