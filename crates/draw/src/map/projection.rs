//! From table inches to the drawing.

use board::{Edge, Hour, Inches, Point, Rect, Table};

use super::pen::{Frame, xy};
use crate::drawing::Xy;

/// The table, turned and scaled to fit the canvas.
#[derive(Clone, Copy)]
pub(super) struct Projection {
    pub(super) table: Table,
    /// Where the table top is drawn.
    pub(super) frame: Frame,
    /// The step that an inch towards 3 o'clock makes.
    inch: Xy,
}

impl Projection {
    pub(super) const WIDTH: f32 = 360.0;
    /// Room round the table for the clock's hours.
    const MARGIN: f32 = 22.0;
    const TALLEST_TABLE: f32 = 420.0;

    pub(super) fn new(table: Table, seen_from: Edge) -> Self {
        let (width, depth) = (inches(table.width()), inches(table.depth()));
        let (three_o_clock, size) = match seen_from {
            Edge::Six => (xy(1.0, 0.0), xy(width, depth)),
            Edge::Three => (xy(0.0, 1.0), xy(depth, width)),
            Edge::Twelve => (xy(-1.0, 0.0), xy(width, depth)),
            Edge::Nine => (xy(0.0, -1.0), xy(depth, width)),
        };
        let scale = ((Self::WIDTH - 2.0 * Self::MARGIN) / size.x).min(Self::TALLEST_TABLE / size.y);
        let half = size * (scale / 2.0);
        let frame = Frame { centre: xy(Self::WIDTH / 2.0, Self::MARGIN + half.y), half };
        Self { table, frame, inch: three_o_clock * scale }
    }

    /// The canvas, down to where the legend starts.
    pub(super) fn canvas(self) -> Frame {
        Frame::sized(Self::WIDTH, 2.0 * self.frame.centre.y)
    }

    pub(super) fn at(self, point: Point) -> Xy {
        let centre = self.table.centre();
        self.frame.centre
            + self.inch * inches(point.x - centre.x)
            + self.inch.turned() * inches(point.y - centre.y)
    }

    pub(super) fn rect(self, rect: Rect) -> Frame {
        Frame::between(self.at(rect.min()), self.at(rect.max()))
    }

    pub(super) fn length(self, length: Inches) -> f32 {
        self.inch.length() * inches(length)
    }

    /// One unit towards `hour`.
    pub(super) fn direction(self, hour: Hour) -> Xy {
        let far = self.table.centre().towards(hour, Inches::whole(1000));
        (self.at(far) - self.frame.centre).unit()
    }

    pub(super) fn matrix(self) -> [f32; 6] {
        let (x, y, origin) = (self.inch, self.inch.turned(), self.at(Point::whole(0, 0)));
        // Adding zero turns -0 into 0.
        [x.x, x.y, y.x, y.y, origin.x, origin.y].map(|term| term + 0.0)
    }
}

fn inches(length: Inches) -> f32 {
    length.as_f64() as f32
}
