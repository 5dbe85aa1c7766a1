//! What a value's text turned out to mean.

/// The meaning of a value that a list gave as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading<T> {
    Value(T),
    /// A dash: the value does not apply.
    None,
    /// Missing, unreadable, or dependent on circumstances. A rule that needs it must ask.
    Unclear,
}

impl<T> Reading<T> {
    /// The value, if there is a clear one.
    pub fn value(self) -> Option<T> {
        match self {
            Self::Value(value) => Some(value),
            Self::None | Self::Unclear => None,
        }
    }

    pub fn is_unclear(&self) -> bool {
        matches!(self, Self::Unclear)
    }

    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Reading<U> {
        self.narrow(|value| Some(convert(value)))
    }

    /// Converts the value, which becomes unclear if `convert` has no answer for it.
    pub(crate) fn narrow<U>(self, convert: impl FnOnce(T) -> Option<U>) -> Reading<U> {
        match self {
            Self::Value(value) => convert(value).map_or(Reading::Unclear, Reading::Value),
            Self::None => Reading::None,
            Self::Unclear => Reading::Unclear,
        }
    }

    /// Reads `text` with `parse`, which is given it in lower case without spaces or footnote marks.
    pub(crate) fn of(text: &str, parse: impl FnOnce(&str) -> Option<T>) -> Self {
        match plain(text).as_str() {
            "-" | "--" | "_" | "n/a" | "na" | "none" => Self::None,
            text => Reading::Value(text).narrow(parse),
        }
    }
}

/// Lower case, with one kind of dash, and without spaces or footnote marks.
pub(crate) fn plain(text: &str) -> String {
    let letters = text.to_lowercase().replace(['–', '—', '−'], "-").replace('×', "x");
    let mut plain: String = letters.chars().filter(|c| !c.is_whitespace() && *c != '*').collect();
    plain.truncate(plain.trim_end_matches('.').len());
    plain
}

/// `text` without anything in round or square brackets.
pub(crate) fn without_remarks(text: &str) -> String {
    let mut depth = 0_usize;
    text.chars()
        .filter(|c| {
            let before = depth;
            match c {
                '(' | '[' => depth += 1,
                ')' | ']' => depth = depth.saturating_sub(1),
                _ => {}
            }
            before == 0 && depth == 0
        })
        .collect()
}

/// Whether a player can use `text` as it stands: it is one value, or a choice of them with
/// remarks, such as "4(5)" or "4 (shot) / 8 (beam)". `clear` judges a single value.
pub(crate) fn is_legible(text: &str, clear: impl Fn(&str) -> bool) -> bool {
    clear(text) || without_remarks(text).replace(" or ", "/").split('/').all(clear)
}

/// A number written with digits alone.
pub(crate) fn digits<N: std::str::FromStr>(text: &str) -> Option<N> {
    text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok())?
}

/// The runs of letters in lower case, with single spaces between them and one at each end, so
/// that one phrase holds another only as whole words.
pub(crate) fn spaced_words(text: &str, is_letter: fn(char) -> bool) -> String {
    let lower = text.to_lowercase();
    let words: Vec<_> = lower.split(|c| !is_letter(c)).filter(|word| !word.is_empty()).collect();
    format!(" {} ", words.join(" "))
}
