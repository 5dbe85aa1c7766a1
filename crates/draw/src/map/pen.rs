//! Shapes and lettering, in the units of the drawing.

use crate::drawing::{Anchor, Fill, Ink, Mark, Path, Segment, Stroke, Text, Xy};

pub(super) const fn xy(x: f32, y: f32) -> Xy {
    Xy { x, y }
}

impl Xy {
    pub(super) fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// One unit in the same direction, or nothing if it has none.
    pub(super) fn unit(self) -> Self {
        self * (1.0 / self.length().max(f32::EPSILON))
    }

    /// One unit, a share of the way round from pointing right.
    pub(super) fn at_angle(turns: f32) -> Self {
        let (y, x) = (turns * std::f32::consts::TAU).sin_cos();
        xy(x, y)
    }

    pub(super) fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// Turned a quarter of the way round, clockwise.
    pub(super) const fn turned(self) -> Self {
        xy(-self.y, self.x)
    }
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub(super) centre: Xy,
    /// Half its width and half its height.
    pub(super) half: Xy,
}

impl Frame {
    /// With its top left corner at the origin.
    pub(super) fn sized(width: f32, height: f32) -> Self {
        Self::between(xy(0.0, 0.0), xy(width, height))
    }

    pub(super) fn between(a: Xy, b: Xy) -> Self {
        Self { centre: (a + b) * 0.5, half: xy((a.x - b.x).abs(), (a.y - b.y).abs()) * 0.5 }
    }

    pub(super) const fn round(centre: Xy, radius: f32) -> Self {
        Self { centre, half: xy(radius, radius) }
    }

    pub(super) fn grown(self, by: f32) -> Self {
        Self { half: self.half + xy(by, by), ..self }
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        let (apart, reach) = (self.centre - other.centre, self.half + other.half);
        apart.x.abs() < reach.x && apart.y.abs() < reach.y
    }

    pub(super) fn holds(self, other: Self) -> bool {
        let (apart, room) = (self.centre - other.centre, self.half - other.half);
        apart.x.abs() <= room.x && apart.y.abs() <= room.y
    }

    /// Where a ray from its centre leaves it.
    pub(super) fn exit(self, direction: Xy) -> Xy {
        let steps = (self.half.x / direction.x.abs()).min(self.half.y / direction.y.abs());
        self.centre + direction * steps
    }

    /// One unit straight out from the side where a ray from its centre leaves it.
    pub(super) fn outwards(self, direction: Xy) -> Xy {
        if self.half.x * direction.y.abs() < self.half.y * direction.x.abs() {
            xy(direction.x.signum(), 0.0)
        } else {
            xy(0.0, direction.y.signum())
        }
    }
}

/// The segments of a path that has yet to be inked.
#[derive(Clone, Default)]
pub(super) struct Outline(Vec<Segment>);

impl Outline {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn line(mut self, from: Xy, to: Xy) -> Self {
        self.0.extend([Segment::Move(from), Segment::Line(to)]);
        self
    }

    pub(super) fn polygon(mut self, corners: impl IntoIterator<Item = Xy>) -> Self {
        let mut corners = corners.into_iter();
        if let Some(first) = corners.next() {
            self.0.push(Segment::Move(first));
            self.0.extend(corners.map(Segment::Line).chain([Segment::Close]));
        }
        self
    }

    pub(super) fn rect(self, Frame { centre, half }: Frame) -> Self {
        let other = xy(half.x, -half.y);
        self.polygon([centre - half, centre + other, centre + half, centre - other])
    }

    pub(super) fn circle(mut self, centre: Xy, radius: f32) -> Self {
        /// How far along its tangent a control point lies, for a quarter of a circle.
        const HANDLE: f32 = 0.552_285;
        let mut from = xy(radius, 0.0);
        self.0.push(Segment::Move(centre + from));
        for _ in 0..4 {
            let to = from.turned();
            let (a, b) = (centre + from + to * HANDLE, centre + to + from * HANDLE);
            self.0.push(Segment::Curve(a, b, centre + to));
            from = to;
        }
        self.0.push(Segment::Close);
        self
    }

    /// A closed line through some points, which bulges outwards between each two.
    pub(super) fn scalloped(mut self, points: &[Xy], bulge: f32) -> Self {
        self.0.extend(points.first().copied().map(Segment::Move));
        for (from, to) in points.iter().zip(points.iter().cycle().skip(1)) {
            let out = (*from - *to).turned() * bulge;
            self.0.push(Segment::Curve(*from + out, *to + out, *to));
        }
        self.0.push(Segment::Close);
        self
    }

    /// A saltire that reaches `arm` each way from `centre`.
    pub(super) fn cross(self, centre: Xy, arm: f32) -> Self {
        let arm = xy(arm, arm);
        self.line(centre - arm, centre + arm).line(centre - arm.turned(), centre + arm.turned())
    }

    /// An arrowhead that points along the unit vector `along`.
    pub(super) fn head(self, tip: Xy, along: Xy, length: f32) -> Self {
        let (back, side) = (tip - along * length, along.turned() * (length * 0.42));
        self.polygon([tip, back + side, back - side])
    }

    pub(super) fn fill(self, ink: Ink, opacity: f32) -> Mark {
        self.inked(Some(Fill { ink, opacity }), None)
    }

    pub(super) fn stroke(self, ink: Ink, width: f32) -> Mark {
        self.inked(None, Some(Stroke { ink, width, dash: None }))
    }

    pub(super) fn dashed(self, ink: Ink, width: f32, dash: [f32; 2]) -> Mark {
        self.inked(None, Some(Stroke { ink, width, dash: Some(dash) }))
    }

    /// Filled and outlined in one ink.
    pub(super) fn tint(self, ink: Ink, opacity: f32, width: f32) -> Mark {
        self.inked(Some(Fill { ink, opacity }), Some(Stroke { ink, width, dash: None }))
    }

    /// Filled solid in one ink and outlined in another.
    pub(super) fn solid(self, fill: Ink, outline: Ink, width: f32) -> Mark {
        let stroke = Stroke { ink: outline, width, dash: None };
        self.inked(Some(Fill { ink: fill, opacity: 1.0 }), Some(stroke))
    }

    fn inked(self, fill: Option<Fill>, stroke: Option<Stroke>) -> Mark {
        Mark::Path(Path { segments: self.0, fill, stroke })
    }
}

/// A style of lettering.
#[derive(Clone, Copy)]
pub(super) struct TextStyle {
    pub(super) size: f32,
    pub(super) bold: bool,
    pub(super) ink: Ink,
}

impl TextStyle {
    pub(super) const fn plain(size: f32, ink: Ink) -> Self {
        Self { size, bold: false, ink }
    }

    pub(super) const fn bold(size: f32, ink: Ink) -> Self {
        Self { size, bold: true, ink }
    }

    /// A generous guess, since the reader's device picks the font.
    pub(super) fn width(self, words: &str) -> f32 {
        let ems = |character| match character {
            ' ' | '\'' | '.' | ',' | ':' | 'i' | 'j' | 'l' | 'I' => 0.3,
            '"' | 'f' | 'r' | 't' => 0.42,
            'm' | 'w' | 'M' | 'W' | '\u{1100}'.. => 1.0,
            _ if char::is_uppercase(character) => 0.7,
            _ => 0.62,
        };
        words.chars().map(ems).sum::<f32>() * self.size * if self.bold { 1.13 } else { 1.0 }
    }

    /// `words`, cut short with an ellipsis if they are wider than `width`.
    pub(super) fn shortened(self, words: &str, width: f32) -> String {
        if self.width(words) <= width {
            return words.into();
        }
        let mut left = width - self.size;
        let fits = |character: &char| {
            left -= self.width(character.encode_utf8(&mut [0; 4]));
            left >= 0.0
        };
        format!("{}…", words.chars().take_while(fits).collect::<String>().trim_end())
    }

    /// Lettering whose middle line passes through `at`.
    pub(super) fn write(self, words: impl Into<String>, at: Xy, anchor: Anchor) -> Mark {
        let Self { size, bold, ink } = self;
        let at = at + xy(0.0, size * 0.36);
        Mark::Text(Text { content: words.into(), at, anchor, size, bold, ink })
    }
}
