//! Finding, among many things on the table, the few that are near a place.

use crate::{Inches, Point, Rect};

/// The table is cut into this many bands each way.
const BANDS: usize = 64;

/// Things that don't move, filed by the bands of the table that they lie across.
#[derive(Clone, Debug)]
pub struct Filed<T> {
    /// A band is two to this power wide, in hundredths of an inch.
    scale: u32,
    drawers: Vec<Drawer<T>>,
}

/// As many things as a word has bits. Each table is by axis and band, with a bit for each thing.
#[derive(Clone, Debug)]
struct Drawer<T> {
    things: Vec<T>,
    /// Those that begin in that band, or before it.
    begun: [[u64; BANDS]; 2],
    /// Those that end in that band, or after it.
    unended: [[u64; BANDS]; 2],
}

impl<T> Default for Filed<T> {
    fn default() -> Self {
        Self { scale: 0, drawers: Vec::new() }
    }
}

impl<T: Clone> Filed<T> {
    pub fn new(things: &[T], bounds: impl Fn(&T) -> Rect) -> Self {
        let far = things.iter().map(|it| bounds(it).max()).map(|at| at.x.max(at.y)).max();
        let width = far.unwrap_or_default().hundredths().unsigned_abs() / BANDS as u64 + 1;
        let mut filed = Self { scale: width.next_power_of_two().ilog2(), drawers: Vec::new() };
        for things in things.chunks(u64::BITS as usize) {
            let (mut begun, mut unended) = ([[0; BANDS]; 2], [[0; BANDS]; 2]);
            for (bit, bounds) in things.iter().map(&bounds).enumerate() {
                let (first, last) = (filed.bands(bounds.min()), filed.bands(bounds.max()));
                for axis in 0..2 {
                    begun[axis][first[axis]..].iter_mut().for_each(|bits| *bits |= 1 << bit);
                    unended[axis][..=last[axis]].iter_mut().for_each(|bits| *bits |= 1 << bit);
                }
            }
            filed.drawers.push(Drawer { things: things.to_vec(), begun, unended });
        }
        filed
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        self.drawers.iter().flat_map(|drawer| &drawer.things)
    }

    /// All that touch a rectangle, and some that nearly do, in the order that they were filed.
    #[inline(always)]
    pub fn near(&self, bounds: Rect) -> impl Iterator<Item = &T> {
        let (first, last) = (self.bands(bounds.min()), self.bands(bounds.max()));
        Near { first, last, drawers: &self.drawers, things: &[], bits: 0 }
    }

    #[inline(always)]
    fn bands(&self, at: Point) -> [usize; 2] {
        [self.band(at.x), self.band(at.y)]
    }

    #[inline(always)]
    fn band(&self, along: Inches) -> usize {
        ((along.hundredths() >> self.scale).max(0) as usize).min(BANDS - 1)
    }
}

/// A search between two bands on each axis.
struct Near<'a, T> {
    first: [usize; 2],
    last: [usize; 2],
    /// Those that it has yet to open.
    drawers: &'a [Drawer<T>],
    /// The open one's things, with a bit for each that is still to come.
    things: &'a [T],
    bits: u64,
}

impl<'a, T> Iterator for Near<'a, T> {
    type Item = &'a T;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a T> {
        let ([left, top], [right, bottom]) = (self.first, self.last);
        while self.bits == 0 {
            let Drawer { things, begun, unended } = self.drawers.split_off_first()?;
            self.bits = begun[0][right] & unended[0][left] & begun[1][bottom] & unended[1][top];
            self.things = things;
        }
        let position = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        self.things.get(position)
    }
}
