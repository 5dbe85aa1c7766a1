use board::{Area, Inches, Mirror, Rect, Shape, Table, Terrain, TerrainKind, fair_layout};
use proptest::prelude::*;

use crate::at;

fn any_table() -> impl Strategy<Value = Table> {
    let side = || prop_oneof![100..1200i64, 2400..12_000i64, 100..=120_000i64];
    (side(), side()).prop_map(|(width, depth)| {
        Table::new(Inches::from_hundredths(width), Inches::from_hundredths(depth)).unwrap()
    })
}

fn frame(piece: &Terrain) -> Rect {
    match piece.shape {
        Shape::Rectangle(rect) => rect,
        Shape::Circle(disc) => {
            let corner = |by| board::Point::new(disc.centre.x + by, disc.centre.y + by);
            Rect::new(corner(-disc.radius), corner(disc.radius))
        }
    }
}

/// The share of a table under some pieces that do not overlap, in whole per cent.
fn per_cent<'a>(table: Table, pieces: impl IntoIterator<Item = &'a Terrain>) -> u8 {
    let size = |rect: Rect| rect.width().as_f64() * rect.depth().as_f64();
    let covered = pieces.into_iter().map(|piece| match piece.shape {
        Shape::Rectangle(rect) => size(rect),
        Shape::Circle(disc) => std::f64::consts::PI * disc.radius.as_f64().powi(2),
    });
    (100.0 * covered.sum::<f64>() / size(table.bounds())).round() as u8
}

proptest! {
    /// RE-2
    #[test]
    fn a_layout_covers_about_a_quarter_in_equal_thirds(table in any_table(), seed: u64) {
        let layout = fair_layout(table, seed);
        prop_assert!((20..=30).contains(&per_cent(table, &layout)));
        for kind in TerrainKind::ALL {
            let third = per_cent(table, layout.iter().filter(|piece| piece.kind == kind));
            prop_assert!((6..=11).contains(&third), "{third}% is {kind:?}");
        }
    }

    #[test]
    fn pieces_are_on_the_table_and_apart(table in any_table(), seed: u64) {
        let frames: Vec<_> = fair_layout(table, seed).iter().map(frame).collect();
        for (index, a) in frames.iter().enumerate() {
            prop_assert!(table.bounds().contains(a.min()) && table.bounds().contains(a.max()));
            for b in &frames[..index] {
                let before = |a: &Rect, b: &Rect| a.max().x <= b.min().x || a.max().y <= b.min().y;
                prop_assert!(before(a, b) || before(b, a), "{a:?} and {b:?}");
            }
        }
    }

    #[test]
    fn a_layout_looks_the_same_from_both_sides(table in any_table(), seed: u64) {
        let layout = fair_layout(table, seed);
        for piece in &layout {
            let shape = piece.shape.mirrored(table, Mirror::ThreeAndNine);
            let twin = Terrain { shape: shape.mirrored(table, Mirror::TwelveAndSix), ..piece.clone() };
            prop_assert!(layout.contains(&twin));
        }
    }

    #[test]
    fn a_few_small_pieces_are_impassable(table in any_table(), seed: u64) {
        let mut layout = fair_layout(table, seed);
        layout.retain(|piece| piece.impassable);
        prop_assert!((2..=4).contains(&layout.len()));
        prop_assert!(per_cent(table, &layout) <= 3);
        prop_assert!(Area::new(table, Inches::ZERO).clear_of_impassable(&layout).has_room());
    }
}

#[test]
fn a_seed_always_gives_the_same_layout() {
    let layout = fair_layout(Table::STANDARD, 1);
    assert_eq!(layout.len(), 21);
    assert_eq!(frame(&layout[20]), Rect::new(at(42.5, 2.0), at(49.0, 8.5)));
    assert_ne!(layout, fair_layout(Table::STANDARD, 2));
}
