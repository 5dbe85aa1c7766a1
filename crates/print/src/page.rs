//! A finished layout: marks on pages, which know nothing of PDF.

use kurbo::{Affine, BezPath, Line, Point, Shape, Vec2};

use crate::text::Run;

/// How far a flattened curve may stray from the true one.
const TOLERANCE: f64 = 0.001;

/// One side of a piece of paper, with its marks in painting order.
pub(crate) type Page = Vec<Mark>;

/// Pages ready to be written, and whatever laying them out had to give up.
#[derive(Debug, Default)]
pub(crate) struct Layout {
    pub(crate) pages: Vec<Page>,
    pub(crate) warnings: Vec<String>,
}

/// Something drawn.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Mark {
    /// Text whose baseline starts at a point.
    Text(Point, Run, Paint),
    Fill(BezPath, Paint),
    Stroke(BezPath, Pen),
    /// Marks drawn in coordinates of their own.
    Group(Affine, Vec<Mark>),
}

impl Mark {
    pub(crate) fn fill(shape: impl Shape, paint: Paint) -> Self {
        Self::Fill(shape.into_path(TOLERANCE), paint)
    }

    pub(crate) fn stroke(shape: impl Shape, pen: Pen) -> Self {
        Self::Stroke(shape.into_path(TOLERANCE), pen)
    }

    /// A level line from the left edge.
    pub(crate) fn rule(y: f64, width: f64, pen: Pen) -> Self {
        Self::stroke(Line::new((0.0, y), (width, y)), pen)
    }

    /// Marks moved so that their origin is at `offset`.
    pub(crate) fn at(offset: impl Into<Vec2>, marks: Vec<Self>) -> Self {
        Self::Group(Affine::translate(offset), marks)
    }
}

/// A colour. Only figures use any but greys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Paint {
    pub(crate) rgb: [u8; 3],
    /// From 0, unseen, to 1, solid.
    pub(crate) opacity: f32,
}

impl Paint {
    pub(crate) const BLACK: Self = Self::solid([0; 3]);
    /// For lines that guide the eye.
    pub(crate) const FAINT: Self = Self::solid([160; 3]);
    /// For areas, light enough to print over.
    pub(crate) const TINT: Self = Self::solid([232; 3]);
    pub(crate) const WHITE: Self = Self::solid([255; 3]);

    pub(crate) const fn solid(rgb: [u8; 3]) -> Self {
        Self { rgb, opacity: 1.0 }
    }
}

/// How a line is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pen {
    pub(crate) width: f64,
    pub(crate) paint: Paint,
    /// The lengths of a dash and of the gap after it.
    pub(crate) dash: Option<[f64; 2]>,
    /// Whether its ends and corners are round, and not square.
    pub(crate) round: bool,
}

impl Pen {
    pub(crate) const FAINT: Self = Self { width: 0.3, paint: Paint::FAINT, ..Self::THIN };
    /// For a line to fold or cut along.
    pub(crate) const DASHED: Self =
        Self { paint: Paint::FAINT, dash: Some([3.0, 3.0]), ..Self::THIN };
    pub(crate) const THIN: Self = Self::solid(0.45);
    pub(crate) const HEAVY: Self = Self::solid(1.4);

    pub(crate) const fn solid(width: f64) -> Self {
        Self { width, paint: Paint::BLACK, dash: None, round: false }
    }
}

/// The heavy and thin pair of lines that closes a title, starting at `y`.
pub(crate) fn double_rule(y: f64, width: f64) -> [Mark; 2] {
    [Mark::rule(y, width, Pen::HEAVY), Mark::rule(y + 2.0, width, Pen::THIN)]
}

/// The closed figure through some corners.
pub(crate) fn polygon(corners: impl IntoIterator<Item = impl Into<Point>>) -> BezPath {
    let mut path = BezPath::new();
    let mut corners = corners.into_iter();
    if let Some(first) = corners.next() {
        path.move_to(first);
        corners.for_each(|corner| path.line_to(corner));
        path.close_path();
    }
    path
}
