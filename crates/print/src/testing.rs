//! Reading a layout back, for tests.

use kurbo::{Affine, Rect, Shape};
use proptest::prelude::*;

use crate::page::Mark;

/// A line of text, where it ended up.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) text: String,
    /// From the top of its capitals to the bottom of its descenders.
    pub(crate) bounds: Rect,
    pub(crate) size: f64,
    pub(crate) upright: bool,
}

fn walk(marks: &[Mark], place: Affine, visit: &mut impl FnMut(&Mark, Affine)) {
    for mark in marks {
        match mark {
            Mark::Group(inner, marks) => walk(marks, place * *inner, visit),
            mark => visit(mark, place),
        }
    }
}

/// Every line of text, in painting order.
pub(crate) fn lines(marks: &[Mark]) -> Vec<Line> {
    let mut lines = Vec::new();
    walk(marks, Affine::IDENTITY, &mut |mark, place| {
        if let Mark::Text(at, run, _) = mark {
            let em = run.style.size;
            let bounds = Rect::new(at.x, at.y - 0.76 * em, at.x + run.width(), at.y + 0.24 * em);
            let [a, b, ..] = place.as_coeffs();
            lines.push(Line {
                text: run.words.iter().map(|word| word.text.as_str()).collect(),
                bounds: place.transform_rect_bbox(bounds),
                size: em * place.determinant().sqrt(),
                upright: a > 0.0 && b == 0.0,
            });
        }
    });
    lines
}

/// The bounds of everything that is not text.
pub(crate) fn shapes(marks: &[Mark]) -> Vec<Rect> {
    let mut shapes = Vec::new();
    walk(marks, Affine::IDENTITY, &mut |mark, place| {
        if let Mark::Fill(path, _) | Mark::Stroke(path, _) = mark {
            shapes.push((place * path).bounding_box());
        }
    });
    shapes
}

/// All the text, with one space between words and between lines.
pub(crate) fn text(marks: &[Mark]) -> String {
    let lines = lines(marks);
    lines.iter().flat_map(|line| line.text.split_whitespace()).collect::<Vec<_>>().join(" ")
}

/// The first line that starts with some words.
pub(crate) fn line(marks: &[Mark], start: &str) -> Line {
    let found = lines(marks).into_iter().find(|line| line.text.starts_with(start));
    found.unwrap_or_else(|| panic!("no line starts with {start:?} in {:?}", text(marks)))
}

/// Checks that everything is inside `area`, and that no text is printed over other text.
pub(crate) fn assert_tidy(marks: &[Mark], area: Rect) {
    let area = area.inflate(0.01, 0.01);
    for shape in shapes(marks) {
        assert!(area.contains_rect(shape), "{shape:?} is outside {area:?}");
    }
    let lines = lines(marks);
    for (index, line) in lines.iter().enumerate() {
        assert!(area.contains_rect(line.bounds), "{line:?} is outside {area:?}");
        for other in &lines[..index] {
            let shared = line.bounds.intersect(other.bounds).area();
            assert!(shared < 0.01, "{line:?} is printed over {other:?}");
        }
    }
}

/// Checks that no letter of [`awkward`] text was lost. Those letters are in none of our own words.
pub(crate) fn assert_nothing_dropped(given: &str, printed: &str) {
    for letter in ['Щ', 'ж', 'é', '\u{301}', '軍', '‱', 'ש', '\u{1f468}'] {
        let (given, printed) = (given.matches(letter).count(), printed.matches(letter).count());
        assert!(printed >= given, "only {printed} of {given} {letter:?} were printed");
    }
}

/// Text that is empty, endless, unbroken, all breaks, or in a script that the font lacks.
pub(crate) fn awkward() -> impl Strategy<Value = String> {
    prop_oneof![
        2 => Just(String::new()),
        10 => "[Щжé ]{1,12}",
        2 => "[Щ‱]{20,150}",
        2 => "([жé]{1,9} ){20,120}",
        1 => "(ж\n){1,90}",
        3 => "[Щжé\u{301}軍ש \t\r\n\u{0}\u{a0}\u{ad}\u{200b}\u{202e}/-]{1,40}",
        1 => "(\u{1f468}\u{200d}){1,40}",
        1 => any::<String>(),
    ]
}
