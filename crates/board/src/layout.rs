//! Suggested terrain.
//!
//! The table is cut into plots of unequal size, and each gets one piece that fills a quarter of it.
//! So pieces cannot overlap, are spread out without lining up, and cover a quarter of any table.
//! Lengths here are in hundredths of an inch.

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{RngCore, SeedableRng},
};

use crate::{Disc, Inches, Mirror, Point, Rect, Shape, Table, Terrain, TerrainKind};

/// Terrain that meets RE-2 and favours nobody: it looks the same after half a turn of the table.
///
/// One piece stands at the centre and the rest come in pairs, of which one or two are small and
/// impassable. No pieces overlap. The same table and seed give the same layout.
pub fn fair_layout(table: Table, seed: u64) -> Vec<Terrain> {
    let mut planner = Planner::new(table, seed);
    let (centre, others) = planner.plan();
    let (beside, end) = others.split_at(1);

    // A band across the middle holds the centre piece, so that no lane runs from edge to edge.
    let band = centre.share + weight(beside);
    let (end_plot, _) =
        cut(table.bounds(), planner.lengthways, weight(end), weight(end) + 2 * band);
    let band_plot = between(end_plot, table, planner.lengthways);
    let crossways = planner.lengthways.other();
    let (beside_plot, _) = cut(band_plot, crossways, weight(beside), band + centre.share);
    let centre_plot = between(beside_plot, table, crossways);

    let mut half = Vec::new();
    planner.fill(beside_plot, beside, &mut half);
    planner.fill(end_plot, end, &mut half);

    let mut layout = vec![planner.centre_piece(centre_plot, centre)];
    for piece in half {
        let twin = Terrain { shape: half_turned(piece.shape, table), ..piece.clone() };
        layout.extend([piece, twin]);
    }
    layout
}

/// A piece that has yet to be given a place.
#[derive(Clone, Copy)]
struct Planned {
    kind: TerrainKind,
    impassable: bool,
    /// Its part of one half of the table, against the other pieces' shares.
    share: i64,
}

impl Planned {
    fn with_shape(self, shape: Shape) -> Terrain {
        let (round, square) = match self.kind {
            _ if self.impassable => ("Rock spire", "Sealed bunker"),
            TerrainKind::SightAndCover => ("Wood", "Ruin"),
            TerrainKind::Cover => ("Crater", "Rubble"),
            TerrainKind::Sight => ("Hill", "Ridge"),
        };
        let name = if matches!(shape, Shape::Circle(_)) { round } else { square };
        Terrain { name: name.into(), shape, kind: self.kind, impassable: self.impassable }
    }
}

struct Planner {
    table: Table,
    random: ChaCha8Rng,
    lengthways: Axis,
    /// Sizes and places are multiples of this, to be easy to measure.
    grain: i64,
}

impl Planner {
    /// The table that each pair of one kind of piece needs, which makes a piece about 7" across.
    const TABLE_PER_PAIR: i64 = 3600 * 3200;

    fn new(table: Table, seed: u64) -> Self {
        Self {
            table,
            random: ChaCha8Rng::seed_from_u64(seed),
            lengthways: Axis::longer(table.bounds()),
            grain: if table.short_side() >= Inches::whole(36) { 50 } else { 1 },
        }
    }

    /// The centre piece, and one of each pair in a random order. Each kind has the same share.
    fn plan(&mut self) -> (Planned, Vec<Planned>) {
        let pairs = (area(self.table.bounds()) / Self::TABLE_PER_PAIR).clamp(2, 8);
        let mut pieces = Vec::new();
        for kind in TerrainKind::ALL {
            let mut sizes: Vec<_> = (0..pairs).map(|_| (self.pick(70, 130), false)).collect();
            if kind == TerrainKind::Sight {
                sizes.extend((1..pairs.min(3)).map(|_| (self.pick(22, 32), true)));
            }
            let total: i64 = sizes.iter().map(|(size, _)| size).sum();
            let planned =
                |(size, impassable)| Planned { kind, impassable, share: size * 10_000 / total };
            pieces.extend(sizes.into_iter().map(planned));
        }
        let centre = pieces.remove(0);
        pieces.sort_by_cached_key(|_| self.random.next_u32());
        (centre, pieces)
    }

    /// Shares `plot` among `pieces`.
    fn fill(&mut self, plot: Rect, pieces: &[Planned], placed: &mut Vec<Terrain>) {
        match pieces {
            [] => {}
            [piece] => placed.push(piece.with_shape(self.shape_in(plot))),
            _ => {
                let (first, second) = pieces.split_at(pieces.len() / 2);
                let plots = cut(plot, Axis::longer(plot), weight(first), weight(second));
                self.fill(plots.0, first, placed);
                self.fill(plots.1, second, placed);
            }
        }
    }

    fn centre_piece(&mut self, plot: Rect, piece: Planned) -> Terrain {
        let (width, depth) = self.sides(plot);
        let Point { x, y } = self.table.centre();
        let (across, down) =
            (Inches::from_hundredths(width / 2), Inches::from_hundredths(depth / 2));
        let corners = (Point::new(x - across, y - down), Point::new(x + across, y + down));
        piece.with_shape(Shape::Rectangle(Rect::new(corners.0, corners.1)))
    }

    /// A shape that fills a quarter of `plot`, somewhere in it.
    fn shape_in(&mut self, plot: Rect) -> Shape {
        let diameter = self.rounded((area(plot) * 113 / 355).isqrt());
        let can_be_round = diameter <= usable(plot.width().min(plot.depth()));
        if can_be_round && self.pick(0, 1) == 0 {
            let min = self.corner(plot, diameter, diameter);
            let radius = Inches::from_hundredths(diameter / 2);
            Shape::Circle(Disc::new(Point::new(min.x + radius, min.y + radius), radius))
        } else {
            let (width, depth) = self.sides(plot);
            let min = self.corner(plot, width, depth);
            let max =
                Point::from_hundredths(min.x.hundredths() + width, min.y.hundredths() + depth);
            Shape::Rectangle(Rect::new(min, max))
        }
    }

    /// The width and depth of a rectangle that fills a quarter of `plot`.
    fn sides(&mut self, plot: Rect) -> (i64, i64) {
        let wanted = area(plot) / 4;
        let width = wanted.isqrt() * self.pick(70, 140) / 100;
        let width = width.max(wanted / usable(plot.depth())).min(usable(plot.width()));
        let depth = self.rounded(wanted / width.max(1));
        let width = self.rounded(width);
        if width < depth {
            (width, self.rounded(wanted / width))
        } else {
            (self.rounded(wanted / depth), depth)
        }
    }

    /// A place for the first corner of a piece, which leaves a way round it inside its plot.
    fn corner(&mut self, plot: Rect, width: i64, depth: i64) -> Point {
        let mut along = |start: Inches, room: Inches, size: i64| {
            let slack = room.hundredths() - size;
            let margin = (room.hundredths() / 12).min(slack / 2);
            let at = start.hundredths() + self.pick(margin, slack - margin);
            let on_grain = self.rounded(at);
            if (1..slack).contains(&(on_grain - start.hundredths())) { on_grain } else { at }
        };
        let x = along(plot.min().x, plot.width(), width);
        Point::from_hundredths(x, along(plot.min().y, plot.depth(), depth))
    }

    /// The nearest multiple of the grain, but never zero.
    fn rounded(&self, length: i64) -> i64 {
        ((length + self.grain / 2) / self.grain).max(1) * self.grain
    }

    /// A random number from `low` to `high`, inclusive.
    fn pick(&mut self, low: i64, high: i64) -> i64 {
        low + ((i64::from(self.random.next_u32()) * (high - low + 1)) >> 32)
    }
}

#[derive(Clone, Copy)]
enum Axis {
    X,
    Y,
}

impl Axis {
    fn longer(plot: Rect) -> Self {
        if plot.width() >= plot.depth() { Self::X } else { Self::Y }
    }

    fn other(self) -> Self {
        match self {
            Self::X => Self::Y,
            Self::Y => Self::X,
        }
    }

    fn of(self, point: Point) -> Inches {
        match self {
            Self::X => point.x,
            Self::Y => point.y,
        }
    }

    fn set(self, point: Point, to: Inches) -> Point {
        match self {
            Self::X => Point { x: to, ..point },
            Self::Y => Point { y: to, ..point },
        }
    }
}

/// Two plots, one after the other along `axis`, in the ratio `first` to `second`.
fn cut(plot: Rect, axis: Axis, first: i64, second: i64) -> (Rect, Rect) {
    let (min, max) = (plot.min(), plot.max());
    let length = (axis.of(max) - axis.of(min)).hundredths();
    let at = axis.of(min) + Inches::from_hundredths(length * first / (first + second));
    (Rect::new(min, axis.set(max, at)), Rect::new(axis.set(min, at), max))
}

/// The ground between `plot` and its mirror image farther along `axis`.
fn between(plot: Rect, table: Table, axis: Axis) -> Rect {
    let start = axis.of(plot.max());
    let end = axis.of(table.bounds().max()) - start;
    Rect::new(axis.set(plot.min(), start), axis.set(plot.max(), end))
}

fn half_turned(shape: Shape, table: Table) -> Shape {
    shape.mirrored(table, Mirror::ThreeAndNine).mirrored(table, Mirror::TwelveAndSix)
}

fn weight(pieces: &[Planned]) -> i64 {
    pieces.iter().map(|piece| piece.share).sum()
}

fn area(plot: Rect) -> i64 {
    plot.width().hundredths() * plot.depth().hundredths()
}

/// How much of a plot's side a piece may take.
fn usable(side: Inches) -> i64 {
    (side.hundredths() * 3 / 4).max(1)
}
