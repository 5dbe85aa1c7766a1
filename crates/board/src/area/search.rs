//! Finding the best legal spot, by halving the table and dropping what cannot hold it.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{Area, Limit, bound::in_doubt};
use crate::{Inches, Point, Rect, Table};

impl Area {
    /// Searches consider every spot on a grid of this pitch, laid out from the table's centre.
    pub const RESOLUTION: Inches = Inches::from_hundredths(10);

    /// `point` itself if it is legal, or else the nearest legal spot on the grid.
    ///
    /// `None` means that no spot on the grid is legal: see [`Self::RESOLUTION`].
    pub fn legal_spot_near(&self, point: Point) -> Option<Point> {
        if self.bounds().iter().all(|bound| bound.allows(point)) {
            return Some(point);
        }
        self.cheapest(|cell| cell.reach_to(Rect::at(point)).0)
    }

    /// Whether any spot on the grid is legal.
    pub fn has_room(&self) -> bool {
        self.legal_spot_near(self.table.centre()).is_some()
    }

    /// Where a marker goes when spacing leaves no legal spot (RE-5): the one that keeps all the
    /// other limits and is farthest from the nearest of the points given to [`Self::away_from`].
    ///
    /// `None` means that the other limits leave no spot either.
    pub fn farthest_spot(&self) -> Option<Point> {
        let spaced_from = |limit: &Limit| match limit {
            Limit::AwayFrom { point, .. } => Some(Rect::at(*point)),
            _ => None,
        };
        let others: Vec<_> = self.limits.iter().filter_map(spaced_from).collect();
        self.keeping(|limit| spaced_from(limit).is_none())
            .cheapest(|cell| -others.iter().map(|&other| cell.reach_to(other).1).min().unwrap_or(0))
    }

    /// The legal spot on the grid that costs least, and of equals the nearest to the centre.
    ///
    /// The cost of a cell must be no more than that of any spot in it.
    fn cheapest(&self, cost: impl Fn(Rect) -> i64) -> Option<Point> {
        let bounds = self.bounds();
        let centre = Rect::at(self.table.centre());
        let rank = |cell: Rect| Reverse((cost(cell), cell.reach_to(centre).0));

        let whole = grid(self.table);
        let mut cells = vec![(whole, in_doubt(&bounds.iter().collect::<Vec<_>>(), whole)?)];
        let mut queue = BinaryHeap::from([(rank(whole), 0)]);
        while let Some((_, index)) = queue.pop() {
            let (cell, doubtful) = (cells[index].0, std::mem::take(&mut cells[index].1));
            if cell.min() == cell.max() {
                return Some(cell.min());
            }
            for half in halves(cell) {
                if let Some(doubtful) = in_doubt(&doubtful, half) {
                    queue.push((rank(half), cells.len()));
                    cells.push((half, doubtful));
                }
            }
        }
        None
    }
}

const PITCH: i64 = Area::RESOLUTION.hundredths();

/// The smallest cell that holds every grid spot on the table.
fn grid(table: Table) -> Rect {
    let centre = table.centre();
    let min = Point::from_hundredths(centre.x.hundredths() % PITCH, centre.y.hundredths() % PITCH);
    Rect::new(min, Point::new(table.width() - min.x, table.depth() - min.y))
}

/// Shares the grid spots of a cell between two smaller cells.
fn halves(cell: Rect) -> [Rect; 2] {
    let (min, max) = (cell.min(), cell.max());
    let half = |side: Inches| Inches::from_hundredths(side.hundredths() / PITCH / 2 * PITCH);
    let (first_max, second_min) = if cell.width() >= cell.depth() {
        let x = min.x + half(cell.width());
        (Point { x, ..max }, Point { x: x + Area::RESOLUTION, ..min })
    } else {
        let y = min.y + half(cell.depth());
        (Point { y, ..max }, Point { y: y + Area::RESOLUTION, ..min })
    };
    [Rect::new(min, first_max), Rect::new(second_min, max)]
}
