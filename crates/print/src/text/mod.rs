//! Words, and how they become lines of glyphs.

mod font;
mod wrap;

use std::ops::Range;

pub(crate) use font::{Face, Fonts, Word};
pub(crate) use wrap::{Paragraph, Run, Style};

/// Words that wrap as one paragraph, some of them in bold or italics.
///
/// A newline starts a new line. Runs of white space count once, and control characters not at all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Prose {
    words: String,
    /// Stretches that cover `words` in order, each with its face if that is not the usual one.
    spans: Vec<(Range<usize>, Option<Face>)>,
}

impl Prose {
    /// This text, followed by more in the usual face.
    pub(crate) fn plain(self, words: impl AsRef<str>) -> Self {
        self.followed_by(words.as_ref(), None)
    }

    /// This text, followed by more in bold.
    pub(crate) fn bold(self, words: impl AsRef<str>) -> Self {
        self.followed_by(words.as_ref(), Some(Face::Bold))
    }

    /// This text, followed by more in italics.
    pub(crate) fn italic(self, words: impl AsRef<str>) -> Self {
        self.followed_by(words.as_ref(), Some(Face::Italic))
    }

    /// Its words, without their emphasis.
    pub(crate) fn as_str(&self) -> &str {
        self.words.trim_end()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.as_str().is_empty()
    }

    fn followed_by(mut self, words: &str, face: Option<Face>) -> Self {
        let start = self.words.len();
        for letter in words.chars() {
            let last = self.words.chars().next_back().unwrap_or('\n');
            match tidied(letter) {
                Some('\n' | ' ') if last == '\n' => {}
                Some(' ') if last == ' ' => {}
                letter => self.words.extend(letter),
            }
        }
        self.spans.push((start..self.words.len(), face));
        self
    }

    /// The differently set parts of one stretch of the words.
    fn parts(&self, stretch: Range<usize>) -> impl Iterator<Item = (&str, Option<Face>)> {
        self.spans.iter().filter_map(move |(span, face)| {
            let part = self.words.get(span.start.max(stretch.start)..span.end.min(stretch.end))?;
            (!part.is_empty()).then_some((part, *face))
        })
    }
}

/// What a character counts as: a newline, a space, itself or nothing.
fn tidied(letter: char) -> Option<char> {
    const NO_BREAK_SPACE: char = '\u{a0}';
    const SOFT_HYPHEN: char = '\u{ad}';
    match letter {
        '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        NO_BREAK_SPACE => Some(letter),
        SOFT_HYPHEN => None,
        _ if letter.is_whitespace() => Some(' '),
        _ if letter.is_control() => None,
        _ => Some(letter),
    }
}

impl<T: AsRef<str>> From<T> for Prose {
    fn from(words: T) -> Self {
        Self::default().plain(words)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_of_white_space_count_once() {
        let rule = Prose::default().bold("Seize. ").plain("On a\t 6, go first.");
        assert_eq!(rule.as_str(), "Seize. On a 6, go first.");
    }
}
