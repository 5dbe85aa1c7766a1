//! A small vector picture that any backend can paint.
//!
//! Coordinates start at the top left and `y` grows downwards. A unit is about one CSS pixel or one
//! printer's point; a backend may scale the whole picture.

use derive_more::{Add, Mul, Sub};

/// Marks on a sheet, painted in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    pub width: f32,
    pub height: f32,
    pub marks: Vec<Mark>,
    /// For a map, the matrix `[a, b, c, d, e, f]` that takes table inches to the drawing:
    /// `(x, y)` is drawn at `(a·x + c·y + e, b·x + d·y + f)`.
    pub table_space: Option<[f32; 6]>,
    /// For a battle on screen, the marks that change as it is played. They follow one another.
    pub pieces: Vec<Piece>,
}

/// Some of a drawing's marks, by their positions.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub marks: std::ops::Range<usize>,
    /// The id of the squad that they show, if they show one.
    pub squad: Option<u16>,
}

/// One thing painted.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Path(Path),
    Text(Text),
}

/// A position on a [`Drawing`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Add, Sub, Mul)]
pub struct Xy {
    pub x: f32,
    pub y: f32,
}

/// An outline, filled by the non-zero rule and then stroked.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub segments: Vec<Segment>,
    pub fill: Option<Fill>,
    pub stroke: Option<Stroke>,
}

/// One step of the pen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Segment {
    Move(Xy),
    Line(Xy),
    /// A cubic Bézier curve: two control points, then its end.
    Curve(Xy, Xy, Xy),
    Close,
}

/// How the inside of a [`Path`] is painted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fill {
    pub ink: Ink,
    /// From 0, unseen, to 1, solid.
    pub opacity: f32,
}

/// How the outline of a [`Path`] is painted. Caps and joins are round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub ink: Ink,
    pub width: f32,
    /// The length of a dash, then of a gap.
    pub dash: Option<[f32; 2]>,
}

/// One upright line of sans-serif text.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub content: String,
    /// A point on the baseline; `anchor` says which.
    pub at: Xy,
    pub anchor: Anchor,
    /// The font size.
    pub size: f32,
    pub bold: bool,
    pub ink: Ink,
}

/// The part of a [`Text`] that sits at its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
}

/// A colour named for its job, so that a stylesheet can choose another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// The background, and lettering on a solid colour.
    Paper,
    /// The table top.
    Ground,
    /// Outlines and lettering.
    Line,
    /// Grid lines, and whatever matters less.
    Muted,
    /// Walls and rubble.
    Stone,
    /// Trees.
    Leaf,
    /// Hills and craters.
    Earth,
    /// Where something may be placed.
    Legal,
    /// A player, counted from 0. The colours repeat after eight.
    Seat(u8),
}

const SEATS: [(&str, [u8; 3]); 8] = [
    ("ink-seat-0", [0xa8, 0x2a, 0x22]),
    ("ink-seat-1", [0x1f, 0x55, 0x9b]),
    ("ink-seat-2", [0x8a, 0x5a, 0x00]),
    ("ink-seat-3", [0x6b, 0x3a, 0x96]),
    ("ink-seat-4", [0x00, 0x6d, 0x70]),
    ("ink-seat-5", [0xa8, 0x2c, 0x72]),
    ("ink-seat-6", [0x4a, 0x66, 0x10]),
    ("ink-seat-7", [0x3a, 0x40, 0x4c]),
];

const SEAT_COLOURS: [&str; SEATS.len()] =
    ["red", "blue", "ochre", "violet", "teal", "magenta", "olive", "slate"];

impl Ink {
    /// The CSS class of everything painted in this ink.
    pub fn class(self) -> &'static str {
        self.swatch().0
    }

    /// Red, green and blue, for paper and for light screens.
    pub fn rgb(self) -> [u8; 3] {
        self.swatch().1
    }

    /// What a seat's colour is called.
    pub fn seat_colour(seat: u8) -> &'static str {
        SEAT_COLOURS[usize::from(seat) % SEATS.len()]
    }

    fn swatch(self) -> (&'static str, [u8; 3]) {
        match self {
            Self::Paper => ("ink-paper", [0xff, 0xfd, 0xf7]),
            Self::Ground => ("ink-ground", [0xe9, 0xe3, 0xc2]),
            Self::Line => ("ink-line", [0x26, 0x25, 0x1f]),
            Self::Muted => ("ink-muted", [0x69, 0x64, 0x54]),
            Self::Stone => ("ink-stone", [0x5c, 0x5a, 0x55]),
            Self::Leaf => ("ink-leaf", [0x47, 0x6b, 0x2c]),
            Self::Earth => ("ink-earth", [0x8a, 0x5f, 0x2e]),
            Self::Legal => ("ink-legal", [0x14, 0x85, 0x4a]),
            Self::Seat(seat) => SEATS[usize::from(seat) % SEATS.len()],
        }
    }
}
