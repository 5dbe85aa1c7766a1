//! Writing a layout as PDF.

use std::collections::BTreeSet;

use itertools::Itertools;
use krilla::{
    Document,
    color::{Color, luma, rgb},
    geom::{self, PathBuilder, Transform},
    metadata::Metadata,
    num::NormalizedF32,
    page::PageSettings,
    paint::{Fill, LineCap, LineJoin, Stroke, StrokeDash},
    surface::Surface,
    text::{Font, GlyphId, KrillaGlyph},
};
use kurbo::{BezPath, PathEl, Point};

use crate::{
    Paper, PrintError,
    page::{Layout, Mark, Paint, Pen},
    text::{Face, Fonts, Run, Word},
};

/// A finished document. The same input always gives the same bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pdf {
    pub bytes: Vec<u8>,
    /// What did not print as written, in a player's words.
    pub warnings: Vec<String>,
}

/// Writes the pages, embedding only the glyphs that they use.
pub(crate) fn write(title: &str, paper: Paper, layout: Layout) -> Result<Pdf, PrintError> {
    let size = paper.size();
    let settings = PageSettings::from_wh(size.width as f32, size.height as f32).unwrap_or_default();
    let mut painter = Painter {
        fonts: Face::load_all(|file| Font::new(file.into(), 0))?,
        flaws: Flaws::default(),
    };
    let mut document = Document::new();
    document.set_metadata(Metadata::new().title(title.into()).creator("Sandtable".into()));
    for marks in &layout.pages {
        painter.paint(&mut document.start_page_with(settings.clone()).surface(), marks);
    }
    let bytes = document.finish().map_err(|error| PrintError::Write(error.to_string()))?;
    Ok(Pdf {
        bytes,
        warnings: layout.warnings.into_iter().chain(painter.flaws.warnings()).collect(),
    })
}

/// The [warnings](Pdf::warnings) that any document with this text in it would have about its characters.
pub fn unprintable(text: &str) -> Vec<String> {
    let words = text.split(|letter: char| letter.is_ascii() || letter.is_whitespace());
    let words: BTreeSet<_> = words.filter(|word| !word.is_empty()).collect();
    let mut flaws = Flaws::default();
    if let Some(Ok(fonts)) = (!words.is_empty()).then(Fonts::load) {
        words.into_iter().for_each(|word| flaws.note(&fonts.word(word, Face::Regular)));
    }
    flaws.warnings().collect()
}

struct Painter {
    fonts: Vec<Font>,
    flaws: Flaws,
}

impl Painter {
    fn paint(&mut self, surface: &mut Surface<'_>, marks: &[Mark]) {
        for mark in marks {
            match mark {
                Mark::Text(start, run, paint) => self.text(surface, *start, run, *paint),
                Mark::Fill(path, paint) => draw(surface, path, Some(fill(*paint)), None),
                Mark::Stroke(path, pen) => draw(surface, path, None, Some(stroke(*pen))),
                Mark::Group(place, marks) => {
                    let [a, b, c, d, e, f] = place.as_coeffs().map(|it| it as f32);
                    surface.push_transform(&Transform::from_row(a, b, c, d, e, f));
                    self.paint(surface, marks);
                    surface.pop();
                }
            }
        }
    }

    fn text(&mut self, surface: &mut Surface<'_>, mut start: Point, run: &Run, paint: Paint) {
        surface.set_fill(Some(fill(paint)));
        surface.set_stroke(None);
        for words in run.words.chunk_by(|a, b| a.face == b.face) {
            let at = geom::Point::from_xy(start.x as f32, start.y as f32);
            let (mut text, mut glyphs) = (String::new(), Vec::new());
            for word in words {
                self.flaws.note(word);
                for glyph in &word.glyphs {
                    let advance = run.style.spaced(glyph.advance);
                    let (x, y) = (glyph.offset.0 as f32, glyph.offset.1 as f32);
                    let source = text.len() + glyph.source.start..text.len() + glyph.source.end;
                    let id = GlyphId::new(glyph.id);
                    glyphs.push(KrillaGlyph::new(id, advance as f32, x, y, 0.0, source, None));
                    start.x += advance * run.style.size;
                }
                text.push_str(&word.text);
            }
            let font = self.fonts[words[0].face as usize].clone();
            surface.draw_glyphs(at, &glyphs, font, &text, run.style.size as f32, false);
        }
    }
}

/// What the fonts and the layout could not print as written.
#[derive(Default)]
struct Flaws {
    missing: BTreeSet<String>,
    right_to_left: bool,
}

impl Flaws {
    /// How many missing characters a warning names.
    const NAMED: usize = 20;

    fn note(&mut self, word: &Word) {
        self.missing.extend(word.missing().map(str::to_owned));
        self.right_to_left |= word.right_to_left;
    }

    fn warnings(&self) -> impl Iterator<Item = String> {
        let missing = (!self.missing.is_empty()).then(|| {
            let named = self.missing.iter().take(Self::NAMED).join(" ");
            let rest = match self.missing.len().saturating_sub(Self::NAMED) {
                0 => String::new(),
                more => format!(" and {more} more"),
            };
            format!("The font lacks these characters, which print as boxes: {named}{rest}")
        });
        let reversed = "Words of right-to-left scripts are printed in left-to-right order.";
        missing.into_iter().chain(self.right_to_left.then(|| reversed.into()))
    }
}

fn draw(surface: &mut Surface<'_>, path: &BezPath, fill: Option<Fill>, stroke: Option<Stroke>) {
    let mut builder = PathBuilder::new();
    for element in path {
        match element {
            PathEl::MoveTo(to) => builder.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => builder.line_to(to.x as f32, to.y as f32),
            PathEl::QuadTo(a, to) => {
                builder.quad_to(a.x as f32, a.y as f32, to.x as f32, to.y as f32);
            }
            PathEl::CurveTo(a, b, to) => {
                let [ax, ay, bx, by, x, y] = [a.x, a.y, b.x, b.y, to.x, to.y].map(|it| it as f32);
                builder.cubic_to(ax, ay, bx, by, x, y);
            }
            PathEl::ClosePath => builder.close(),
        }
    }
    if let Some(path) = builder.finish() {
        surface.set_fill(fill);
        surface.set_stroke(stroke);
        surface.draw_path(&path);
    }
}

/// A grey is written as one, so that a printer uses only its black ink for it.
fn colour(paint: Paint) -> Color {
    match paint.rgb {
        [red, green, blue] if red == green && green == blue => luma::Color::new(red).into(),
        [red, green, blue] => rgb::Color::new(red, green, blue).into(),
    }
}

fn opacity(paint: Paint) -> NormalizedF32 {
    NormalizedF32::new(paint.opacity.clamp(0.0, 1.0)).unwrap_or(NormalizedF32::ONE)
}

fn fill(paint: Paint) -> Fill {
    Fill { paint: colour(paint).into(), opacity: opacity(paint), ..Fill::default() }
}

fn stroke(pen: Pen) -> Stroke {
    let dash =
        |lengths: [f64; 2]| StrokeDash { array: lengths.map(|it| it as f32).into(), offset: 0.0 };
    Stroke {
        paint: colour(pen.paint).into(),
        opacity: opacity(pen.paint),
        line_cap: if pen.round { LineCap::Round } else { LineCap::Butt },
        line_join: if pen.round { LineJoin::Round } else { LineJoin::Miter },
        width: pen.width as f32,
        dash: pen.dash.map(dash),
        ..Stroke::default()
    }
}
