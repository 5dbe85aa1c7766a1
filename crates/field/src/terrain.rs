//! Terrain, with what each piece does, and the lines that can be drawn across it.

use std::str::FromStr;

use board::{Disc, Filed, Inches, Point, Rect, Segment, Shape, Terrain, TerrainKind};
use smallvec::SmallVec;

use crate::Stand;

effects::choices! {
    #[derive(Default)]
    pub enum Cover {
        #[default]
        Open = "open", "Open";
        Light = "light", "Light";
        Medium = "medium", "Medium";
        Heavy = "heavy", "Heavy";
    }

    /// The worst ground that a move crosses.
    #[derive(Default)]
    pub enum Going {
        #[default]
        Open = "open", "Open";
        Difficult = "difficult", "Difficult";
        Dangerous = "dangerous", "Treacherous or Dangerous";
        /// Dangerous, and a failed test is death.
        Deadly = "deadly", "Deadly";
    }
}

impl FromStr for Cover {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found =
            Self::ALL.into_iter().find(|cover| cover.key().eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| format!("Cover in 41kR is open, light, medium or heavy, not “{text}”."))
    }
}

/// A piece of terrain.
#[derive(Clone, Copy, Debug)]
pub struct Feature {
    /// Its kind, as a rules file calls it.
    pub name: &'static str,
    pub shape: Shape,
    pub(crate) bounds: Rect,
    /// Models in it can see and be seen, but nobody sees through it.
    pub blocks_sight: bool,
    pub cover: Cover,
    pub going: Going,
    pub impassable: bool,
}

/// All the terrain on a table.
#[derive(Clone, Debug, Default)]
pub struct Features {
    all: Filed<Feature>,
    /// Those that block sight and those that give cover, since a line asks about one or the other.
    opaque: Filed<Feature>,
    sheltering: Filed<Feature>,
}

/// The few pieces that could come between two units.
pub(crate) struct Screens<'a>(SmallVec<[&'a Feature; 8]>);

impl<'a> Screens<'a> {
    #[inline(always)]
    fn new(among: &'a Filed<Feature>, from: Disc, to: Disc) -> Self {
        let (line, spread) = (Segment::new(from.centre, to.centre), from.radius.max(to.radius));
        let mut screens = SmallVec::new();
        for feature in among.near(from.bounds().spanning(to.bounds())) {
            if line.from == line.to || line.passes(feature.bounds, spread) {
                screens.push(feature);
            }
        }
        Self(screens)
    }

    #[inline]
    pub(crate) fn leave_open(&self, line: Segment) -> bool {
        !self.0.iter().any(|feature| feature.hides(line))
    }
}

/// How far a move gets, and the worst ground on the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stretch {
    pub end: Point,
    pub going: Going,
}

impl Feature {
    /// What a rules file calls each kind.
    pub const NAMES: [&str; 5] = ["wood", "ruin", "crater", "rubble", "hill"];

    fn new(piece: &Terrain, [wood, ruin, crater, rubble, hill]: [(Cover, Going); 5]) -> Self {
        let (name, (cover, going)) = match (piece.kind, piece.shape) {
            (TerrainKind::SightAndCover, Shape::Circle(_)) => ("wood", wood),
            (TerrainKind::SightAndCover, Shape::Rectangle(_)) => ("ruin", ruin),
            (TerrainKind::Cover, Shape::Circle(_)) => ("crater", crater),
            (TerrainKind::Cover, Shape::Rectangle(_)) => ("rubble", rubble),
            (TerrainKind::Sight, _) => ("hill", hill),
        };
        Self {
            name,
            shape: piece.shape,
            bounds: piece.shape.bounds(),
            blocks_sight: piece.kind != TerrainKind::Cover,
            cover,
            going,
            impassable: piece.impassable,
        }
    }

    pub fn middle(&self) -> Point {
        self.bounds.centre()
    }

    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        self.bounds.contains(point) && self.shape.contains(point)
    }

    #[inline(always)]
    fn hides(&self, line: Segment) -> bool {
        line.crosses(self.shape) && !self.shape.contains(line.from) && !self.shape.contains(line.to)
    }

    /// Whether a line ends in it or crosses it. A piece that the firer stands in is no obstacle.
    #[inline(always)]
    fn shelters(&self, line: Segment) -> bool {
        self.contains(line.to) || (line.crosses(self.shape) && !self.contains(line.from))
    }

    /// Whether models can shelter in it.
    pub fn is_shelter(&self) -> bool {
        self.cover != Cover::Open && !self.impassable
    }

    /// Whether models on it stand above those who are not.
    pub(crate) fn is_high(&self) -> bool {
        self.blocks_sight && self.cover == Cover::Open
    }
}

impl Features {
    /// `footings` says what a wood, a ruin, a crater, rubble and a hill do.
    pub fn new(terrain: &[Terrain], footings: [(Cover, Going); 5]) -> Self {
        let all: Vec<_> = terrain.iter().map(|piece| Feature::new(piece, footings)).collect();
        let those = |keep: fn(&&Feature) -> bool| {
            Filed::new(&Vec::from_iter(all.iter().filter(keep).copied()), |it| it.bounds)
        };
        Self {
            all: those(|_| true),
            opaque: those(|f| f.blocks_sight),
            sheltering: those(|f| f.is_shelter()),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Feature> + Clone {
        self.all.iter()
    }

    /// The piece that a spot is in.
    #[inline]
    pub fn at(&self, point: Point) -> Option<&Feature> {
        self.near(Rect::at(point)).find(|feature| feature.contains(point))
    }

    /// All that touch a rectangle, and some that nearly do.
    #[inline]
    pub fn near(&self, bounds: Rect) -> impl Iterator<Item = &Feature> {
        self.all.near(bounds)
    }

    /// Those that could block a line from one circle to another.
    #[inline]
    pub(crate) fn between(&self, from: Disc, to: Disc) -> Screens<'_> {
        Screens::new(&self.opaque, from, to)
    }

    /// Whether terrain leaves a line of sight open.
    #[inline]
    pub fn is_clear(&self, line: Segment) -> bool {
        !self.opaque.near(line.bounds()).any(|feature| feature.hides(line))
    }

    /// The cover that the far end of a line has.
    pub fn cover(&self, line: Segment) -> Cover {
        let shelters = self.sheltering.near(line.bounds()).filter(|feature| feature.shelters(line));
        shelters.map(|feature| feature.cover).max().unwrap_or_default()
    }

    /// The cover that at least half of a unit has, from a spot.
    pub(crate) fn cover_of(&self, target: &Stand, from: Point) -> Cover {
        let Screens(shelters) =
            Screens::new(&self.sheltering, Disc::new(from, Inches::ZERO), target.hull);
        let half_have = |cover: &Cover| {
            let is_covered = |to: &Point| {
                shelters.iter().any(|it| it.cover >= *cover && it.shelters(Segment::new(from, *to)))
            };
            let half = target.spots.len().div_ceil(2);
            shelters.iter().any(|it| it.cover == *cover)
                && target.points().filter(is_covered).take(half).count() == half
        };
        Cover::ALL.into_iter().rev().find(half_have).unwrap_or_default()
    }

    /// The worst ground that a line crosses.
    pub fn going(&self, line: Segment) -> Going {
        let crossed = self
            .near(line.bounds())
            .filter(|feature| feature.going > Going::Open && line.crosses(feature.shape));
        crossed.map(|feature| feature.going).max().unwrap_or_default()
    }

    /// How many times a line crosses the low wall that runs round each ruin.
    pub fn walls(&self, line: Segment) -> u8 {
        let ruins =
            self.near(line.bounds()).filter(|it| it.name == "ruin" && line.crosses(it.shape));
        ruins.map(|it| u8::from(!it.contains(line.from)) + u8::from(!it.contains(line.to))).sum()
    }

    /// How far a unit's middle gets along a line, given what it is `allowed` on each ground. Bad
    /// ground slows the whole move, so a unit that could not get into it then halts at its edge.
    pub fn stretch(&self, line: Segment, allowed: impl Fn(Going) -> Inches) -> Stretch {
        let mut stretch = Stretch {
            end: line.from.step_towards(line.to, allowed(Going::Open)),
            going: Going::Open,
        };
        loop {
            let line = Segment::new(line.from, stretch.end);
            let worse = self.near(line.bounds()).filter(|feature| feature.going > stretch.going);
            let Some((entry, going)) =
                worse.filter_map(|feature| Some((line.entry(feature.shape)?, feature.going))).min()
            else {
                return stretch;
            };
            if entry >= allowed(going) {
                let edge = entry - Inches::from_hundredths(5);
                return Stretch { end: line.from.step_towards(line.to, edge), ..stretch };
            }
            stretch = Stretch { end: line.from.step_towards(line.to, allowed(going)), going };
        }
    }
}
