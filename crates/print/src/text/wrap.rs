//! Breaking text into lines.

use std::{mem, rc::Rc};

use kurbo::Point;
use unicode_segmentation::UnicodeSegmentation;

use super::{Face, Fonts, Prose, Word};
use crate::{
    Align,
    page::{Mark, Paint},
};

/// Allows for rounding, so that text fits a column of exactly its own width.
const SLACK: f64 = 1e-6;

/// How text is set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Style {
    pub(crate) face: Face,
    pub(crate) size: f64,
    /// Extra space after each letter, in ems.
    pub(crate) tracking: f64,
}

impl Style {
    pub(crate) const fn new(face: Face, size: f64) -> Self {
        Self { face, size, tracking: 0.0 }
    }

    /// Bold and widely spaced, for capitals.
    pub(crate) const fn label(size: f64) -> Self {
        Self { face: Face::Bold, size, tracking: 0.12 }
    }

    pub(crate) fn line_height(self) -> f64 {
        self.size * 1.22
    }

    /// How far the baseline is below the top of its line.
    pub(crate) fn ascent(self) -> f64 {
        self.size * 0.96
    }

    /// How far the pen moves after a glyph, in ems. An accent takes no room, spaced or not.
    pub(crate) fn spaced(self, advance: f64) -> f64 {
        if advance > 0.0 { advance + self.tracking } else { advance }
    }

    fn width(self, words: &[Rc<Word>]) -> f64 {
        let glyphs = words.iter().flat_map(|word| &word.glyphs);
        glyphs.map(|glyph| self.spaced(glyph.advance)).sum::<f64>() * self.size
    }
}

/// One line of text.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Run {
    pub(crate) style: Style,
    pub(crate) words: Vec<Rc<Word>>,
}

impl Run {
    pub(crate) fn width(&self) -> f64 {
        self.style.width(&self.words)
    }

    /// The line set within `width`, with its top at `corner`.
    pub(crate) fn place(self, corner: impl Into<Point>, width: f64, align: Align) -> Mark {
        let spare = width - self.width();
        let indent = match align {
            Align::Left => 0.0,
            Align::Centre => spare / 2.0,
            Align::Right => spare,
        };
        Mark::Text(corner.into() + (indent, self.style.ascent()), self, Paint::BLACK)
    }
}

/// What lies between two places where a line may break.
struct Chunk {
    words: Vec<Rc<Word>>,
    /// What parts it from the next chunk, if they share a line.
    space: Option<Rc<Word>>,
    ends_line: bool,
}

/// Text that has been measured, and can be wrapped to any width.
pub(crate) struct Paragraph<'a> {
    fonts: &'a Fonts,
    style: Style,
    chunks: Vec<Chunk>,
}

impl<'a> Paragraph<'a> {
    pub(crate) fn new(fonts: &'a Fonts, text: &Prose, style: Style) -> Self {
        let all = text.as_str();
        let mut start = 0;
        let chunks = breaks(all).map(|end| {
            let start = mem::replace(&mut start, end);
            let chunk = &all[start..end];
            let ink = chunk.trim_end_matches([' ', '\n']);
            let words = text.parts(start..start + ink.len());
            Chunk {
                words: words.map(|(it, face)| fonts.word(it, face.unwrap_or(style.face))).collect(),
                space: chunk.ends_with(' ').then(|| fonts.word(" ", style.face)),
                ends_line: chunk.ends_with('\n'),
            }
        });
        Self { fonts, style, chunks: chunks.collect() }
    }

    /// The least width at which no word is broken.
    pub(crate) fn narrowest(&self) -> f64 {
        self.chunks.iter().map(|chunk| self.style.width(&chunk.words)).fold(0.0, f64::max)
    }

    /// The least width at which only a newline ends a line.
    pub(crate) fn widest(&self) -> f64 {
        self.wrap(f64::INFINITY).iter().map(Run::width).fold(0.0, f64::max)
    }

    /// All of the text, in lines no wider than `width` or than one character, whichever is more.
    /// A word is broken only if it is too long for a line of its own.
    pub(crate) fn wrap(&self, width: f64) -> Vec<Run> {
        let mut lines = Lines::new(self.style, width);
        for chunk in &self.chunks {
            if lines.could_hold(&chunk.words) {
                lines.add(&chunk.words);
            } else {
                chunk.words.iter().for_each(|word| self.spell_out(word, &mut lines));
            }
            lines.space = chunk.space.clone();
            if chunk.ends_line {
                lines.end_line();
            }
        }
        lines.end_line();
        lines.done
    }

    /// At most `limit` lines, and whether they hold all of the text. If not, they end in "…".
    pub(crate) fn clamp(&self, width: f64, limit: usize) -> (Vec<Run>, bool) {
        let lines = self.wrap(width);
        if lines.len() <= limit {
            return (lines, true);
        }
        let ellipsis = [self.fonts.word("…", self.style.face)];
        let mut lines = self.wrap(width - self.style.width(&ellipsis));
        lines.truncate(limit);
        if let Some(last) = lines.last_mut() {
            last.words.extend(ellipsis);
        }
        (lines, false)
    }

    /// Adds a word letter by letter, keeping accents with their letters where there is room.
    fn spell_out(&self, word: &Word, lines: &mut Lines) {
        for letter in word.text.graphemes(true) {
            let whole = [self.fonts.word(letter, word.face)];
            if lines.could_hold(&whole) {
                lines.add(&whole);
            } else {
                for part in letter.split_inclusive(|_| true) {
                    lines.add(&[self.fonts.word(part, word.face)]);
                }
            }
        }
    }
}

/// Where a line may break: where Unicode allows, except within a save such as "3+/4++", whose
/// start alone would read as another save.
fn breaks(text: &str) -> impl Iterator<Item = usize> {
    unicode_linebreak::linebreaks(text).map(|(at, _)| at).filter(|&at| {
        let (before, after) = text.split_at(at);
        let in_save = after.starts_with('+') || before.ends_with("+/");
        !in_save || after.is_empty() || before.ends_with([' ', '\n'])
    })
}

/// Lines being filled from the left.
struct Lines {
    style: Style,
    width: f64,
    done: Vec<Run>,
    line: Vec<Rc<Word>>,
    used: f64,
    /// The space to put before the next word, unless that starts a line.
    space: Option<Rc<Word>>,
}

impl Lines {
    fn new(style: Style, width: f64) -> Self {
        Self { style, width: width + SLACK, done: vec![], line: vec![], used: 0.0, space: None }
    }

    fn could_hold(&self, words: &[Rc<Word>]) -> bool {
        self.style.width(words) <= self.width
    }

    fn add(&mut self, words: &[Rc<Word>]) {
        let space = self.space.take();
        let (gap, width) = (self.style.width(space.as_slice()), self.style.width(words));
        if self.line.is_empty() || self.used + gap + width > self.width {
            self.end_line();
        } else {
            self.line.extend(space);
            self.used += gap;
        }
        self.line.extend_from_slice(words);
        self.used += width;
    }

    fn end_line(&mut self) {
        if !self.line.is_empty() {
            self.done.push(Run { style: self.style, words: mem::take(&mut self.line) });
        }
        self.used = 0.0;
    }
}
