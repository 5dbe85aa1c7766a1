//! The built-in typefaces, and the shaping of words in them.

use std::{cell::RefCell, collections::HashMap, ops::Range, rc::Rc};

use harfrust::{
    Direction, FontRef, GlyphBuffer, Script, ShapeOptions, ShapePlan, ShaperData, UnicodeBuffer,
};

use crate::PrintError;

/// One of the built-in typefaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Face {
    Regular,
    Bold,
    Italic,
    /// The slab serif of titles.
    Display,
}

impl Face {
    /// Loads every face from its TrueType file, in an order that `face as usize` indexes.
    pub(crate) fn load_all<T>(load: fn(&'static [u8]) -> Option<T>) -> Result<Vec<T>, PrintError> {
        // `build.rs` writes these.
        let files: [&[u8]; 4] = [
            include_bytes!(concat!(env!("OUT_DIR"), "/regular.ttf")),
            include_bytes!(concat!(env!("OUT_DIR"), "/bold.ttf")),
            include_bytes!(concat!(env!("OUT_DIR"), "/italic.ttf")),
            include_bytes!(concat!(env!("OUT_DIR"), "/display.ttf")),
        ];
        files.into_iter().map(|file| load(file).ok_or(PrintError::Font)).collect()
    }
}

/// A word as glyphs, measured in ems.
#[derive(Debug, PartialEq)]
pub(crate) struct Word {
    pub(crate) text: String,
    pub(crate) face: Face,
    pub(crate) glyphs: Vec<Glyph>,
    pub(crate) right_to_left: bool,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Glyph {
    pub(crate) id: u32,
    pub(crate) advance: f64,
    /// How far right and up it sits from where the pen is.
    pub(crate) offset: (f64, f64),
    /// The bytes of the word that it stands for.
    pub(crate) source: Range<usize>,
}

impl Word {
    /// The characters that its face has no glyph for.
    pub(crate) fn missing(&self) -> impl Iterator<Item = &str> {
        let boxes = self.glyphs.iter().filter(|glyph| glyph.id == 0);
        boxes.filter_map(|glyph| self.text.get(glyph.source.clone()))
    }
}

/// Shapes words, and remembers them: fitting a card sets the same words at several sizes.
pub(crate) struct Fonts {
    faces: Vec<(FontRef<'static>, ShaperData)>,
    plans: RefCell<HashMap<(Face, Script), ShapePlan>>,
    words: RefCell<HashMap<(Face, String), Rc<Word>>>,
}

impl Fonts {
    pub(crate) fn load() -> Result<Self, PrintError> {
        let faces = Face::load_all(|file| {
            let font = FontRef::new(file).ok()?;
            Some((font.clone(), ShaperData::new(&font)))
        })?;
        Ok(Self { faces, plans: RefCell::default(), words: RefCell::default() })
    }

    /// A word in `face`, or in the regular face, which covers the most, if `face` cannot spell it.
    pub(crate) fn word(&self, text: &str, face: Face) -> Rc<Word> {
        let mut words = self.words.borrow_mut();
        let word = words.entry((face, text.to_owned())).or_insert_with(|| {
            let word = self.shape(text, face);
            let spelt = word.missing().next().is_none();
            Rc::new(if spelt { word } else { self.shape(text, Face::Regular) })
        });
        Rc::clone(word)
    }

    fn shape(&self, text: &str, face: Face) -> Word {
        let (font, tables) = &self.faces[face as usize];
        let shaper = tables.shaper(font).build();
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.guess_segment_properties();
        let (direction, script) = (buffer.direction(), buffer.script());

        let mut plans = self.plans.borrow_mut();
        let plan = plans
            .entry((face, script))
            .or_insert_with(|| ShapePlan::new(&shaper, direction, Some(script), None, &[]));
        let shaped = shaper.shape(buffer, ShapeOptions::new().plan(Some(plan)));
        let glyphs = glyphs(&shaped, text, f64::from(shaper.units_per_em()));
        Word { text: text.into(), face, glyphs, right_to_left: direction == Direction::RightToLeft }
    }
}

fn glyphs(shaped: &GlyphBuffer, text: &str, em: f64) -> Vec<Glyph> {
    let mut starts: Vec<_> = shaped.glyph_infos().iter().map(|it| it.cluster as usize).collect();
    starts.sort_unstable();
    let source = |start: usize| {
        let next = starts.partition_point(|&other| other <= start);
        start..starts.get(next).copied().unwrap_or(text.len())
    };
    (shaped.glyph_infos().iter().zip(shaped.glyph_positions()))
        .map(|(glyph, position)| Glyph {
            id: glyph.glyph_id,
            advance: f64::from(position.x_advance) / em,
            offset: (f64::from(position.x_offset) / em, f64::from(position.y_offset) / em),
            source: source(glyph.cluster as usize),
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::{Face, Fonts};

    #[test]
    fn latin_greek_and_cyrillic_keep_their_face() {
        let fonts = Fonts::load().unwrap();
        let words = ["Żołnierz’s", "Đội", "Ce\u{301}sar", "Ήρωας", "Їжак-Ёж", "12″–2×D6"];
        for face in [Face::Regular, Face::Bold, Face::Italic, Face::Display] {
            for text in words {
                let word = fonts.word(text, face);
                assert!(word.face == face && word.missing().next().is_none(), "{text}");
            }
        }
    }

    #[test]
    fn other_scripts_and_signs_are_set_in_the_regular_face() {
        let fonts = Fonts::load().unwrap();
        for text in ["Զինվոր", "რაინდი", "אביר", "☠⚔★"] {
            let word = fonts.word(text, Face::Bold);
            assert!(word.face == Face::Regular && word.missing().next().is_none(), "{text}");
        }
    }
}
