//! Drawings as SVG.

use std::fmt::{self, Display, Formatter};
use std::ops::Range;

use crate::drawing::{Anchor, Drawing, Fill, Ink, Mark, Path, Piece, Segment, Stroke, Text, Xy};

/// A file of its own needs this, and a page does not.
const NAMESPACE: &str = r#" xmlns="http://www.w3.org/2000/svg""#;

/// An `<svg class="drawing">` element, fit both to stand alone and to go inline in a page.
///
/// It has no styles, scripts or ids, and fills the width that it is given. Every element is painted
/// in `currentColor` and has its ink's class, so `.ink-line { color: … }` rethemes it. A map ends
/// with an empty `<g class="table-space">` whose user units are table inches.
pub fn svg(drawing: &Drawing, title: &str) -> String {
    fmt::from_fn(|f| write_svg(f, drawing, title, NAMESPACE, |f| write_whole(f, drawing)))
        .to_string()
}

/// Only what changes as a battle is played. It goes in a page, over the [`still_part`] of any map of that battle.
pub fn moving_part(drawing: &Drawing, title: &str) -> String {
    fmt::from_fn(|f| write_svg(f, drawing, title, "", |f| write_pieces(f, drawing))).to_string()
}

/// The rest of a battle's map.
pub fn still_part(drawing: &Drawing, title: &str) -> String {
    let (marks, moving) = (&drawing.marks, drawing.moving());
    let still = |f: &mut Formatter<'_>| {
        write_marks(f, &marks[..moving.start]).and(write_marks(f, &marks[moving.end..]))
    };
    fmt::from_fn(|f| write_svg(f, drawing, title, "", still)).to_string()
}

impl Drawing {
    /// The positions of all its pieces' marks.
    fn moving(&self) -> Range<usize> {
        let ends = self.pieces.first().zip(self.pieces.last());
        ends.map_or(0..0, |(first, last)| first.marks.start..last.marks.end)
    }
}

fn write_marks(f: &mut Formatter<'_>, marks: &[Mark]) -> fmt::Result {
    marks.iter().try_for_each(|mark| match mark {
        Mark::Path(path) => write_path(f, path),
        Mark::Text(text) => write_text(f, text),
    })
}

/// A `<g class="pieces">`, with a `<g data-piece>` for each squad.
fn write_pieces(f: &mut Formatter<'_>, drawing: &Drawing) -> fmt::Result {
    f.write_str(r#"<g class="pieces">"#)?;
    for Piece { marks, squad } in &drawing.pieces {
        squad.iter().try_for_each(|id| write!(f, r#"<g data-piece="{id}">"#))?;
        write_marks(f, &drawing.marks[marks.clone()])?;
        squad.iter().try_for_each(|_| f.write_str("</g>"))?;
    }
    f.write_str("</g>")
}

fn write_svg(
    f: &mut Formatter<'_>,
    drawing: &Drawing,
    title: &str,
    namespace: &str,
    content: impl Fn(&mut Formatter<'_>) -> fmt::Result,
) -> fmt::Result {
    write!(
        f,
        "<svg{namespace} class=\"drawing\" role=\"img\" \
             viewBox=\"0 0 {} {}\" font-family=\"sans-serif\" stroke-linecap=\"round\" \
             stroke-linejoin=\"round\"><title>{}</title>",
        rounded(drawing.width),
        rounded(drawing.height),
        escaped(title),
    )?;
    content(f)?;
    f.write_str("</svg>")
}

fn write_whole(f: &mut Formatter<'_>, drawing: &Drawing) -> fmt::Result {
    let (marks, moving) = (&drawing.marks, drawing.moving());
    write_marks(f, &marks[..moving.start])?;
    if !drawing.pieces.is_empty() {
        write_pieces(f, drawing)?;
    }
    write_marks(f, &marks[moving.end..])?;
    drawing.table_space.iter().try_for_each(|matrix| {
        let matrix = matrix.map(|term| term.to_string()).join(" ");
        write!(f, r#"<g class="table-space" transform="matrix({matrix})"></g>"#)
    })
}

/// An element has one colour, so a path in two inks is written twice.
fn write_path(f: &mut Formatter<'_>, path: &Path) -> fmt::Result {
    let mut element = |ink, fill, stroke| write_element(f, &path.segments, ink, fill, stroke);
    match (path.fill, path.stroke) {
        (Some(fill), Some(stroke)) if fill.ink != stroke.ink => {
            element(fill.ink, Some(fill), None)?;
            element(stroke.ink, None, Some(stroke))
        }
        (Some(Fill { ink, .. }), _) | (_, Some(Stroke { ink, .. })) => {
            element(ink, path.fill, path.stroke)
        }
        (None, None) => Ok(()),
    }
}

fn write_element(
    f: &mut Formatter<'_>,
    segments: &[Segment],
    ink: Ink,
    fill: Option<Fill>,
    stroke: Option<Stroke>,
) -> fmt::Result {
    write!(f, "<path {}", inked(ink))?;
    match fill {
        None => f.write_str(r#" fill="none""#)?,
        Some(Fill { opacity: 1.0, .. }) => f.write_str(r#" fill="currentColor""#)?,
        Some(Fill { opacity, .. }) => {
            write!(f, r#" fill="currentColor" fill-opacity="{opacity}""#)?;
        }
    }
    if let Some(Stroke { width, dash, .. }) = stroke {
        write!(f, r#" stroke="currentColor" stroke-width="{width}""#)?;
        if let Some([dash, gap]) = dash {
            write!(f, r#" stroke-dasharray="{dash} {gap}""#)?;
        }
    }
    f.write_str(r#" d=""#)?;
    // Each point is given from the one before, which is shorter. They are rounded first, so no error adds up.
    let (mut pen, mut start) = (Xy::default(), Xy::default());
    for segment in segments {
        let from = pen;
        let step = |to: Xy| {
            pair(Xy { x: rounded(to.x) - rounded(from.x), y: rounded(to.y) - rounded(from.y) })
        };
        pen = match *segment {
            Segment::Move(to) => {
                start = to;
                write!(f, "M{}", pair(to)).map(|()| to)?
            }
            Segment::Line(to) => write!(f, "l{}", step(to)).map(|()| to)?,
            Segment::Curve(a, b, to) => {
                write!(f, "c{} {} {}", step(a), step(b), step(to)).map(|()| to)?
            }
            Segment::Close => f.write_str("Z").map(|()| start)?,
        };
    }
    f.write_str(r#""/>"#)
}

fn write_text(f: &mut Formatter<'_>, text: &Text) -> fmt::Result {
    let (x, y, size) = (rounded(text.at.x), rounded(text.at.y), rounded(text.size));
    write!(
        f,
        r#"<text {} fill="currentColor" x="{x}" y="{y}" font-size="{size}""#,
        inked(text.ink)
    )?;
    if text.anchor == Anchor::Middle {
        f.write_str(r#" text-anchor="middle""#)?;
    }
    if text.bold {
        f.write_str(r#" font-weight="bold""#)?;
    }
    write!(f, ">{}</text>", escaped(&text.content))
}

/// The attributes that give an element its ink.
fn inked(ink: Ink) -> String {
    let [red, green, blue] = ink.rgb();
    format!(r##"class="{}" color="#{red:02x}{green:02x}{blue:02x}""##, ink.class())
}

/// A length, to a tenth of a unit.
fn rounded(length: f32) -> f32 {
    (length * 10.0).round() / 10.0
}

fn pair(at: Xy) -> impl Display {
    fmt::from_fn(move |f| write!(f, "{} {}", rounded(at.x), rounded(at.y)))
}

/// Text between tags, with a space for each character that XML cannot hold.
fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace(|c| matches!(c, '\0'..' ' | '\u{fffe}' | '\u{ffff}'), " ")
}
