//! Words, numbers and dice.

use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Amount {
    Fixed(u8),
    Rolled { dice: u8, sides: u8, plus: i8 },
}

impl Amount {
    /// Reads "3", "2+1", "d6", "2d6-1" or "4+d6".
    pub(super) fn parse(text: &str) -> Option<Self> {
        let Some(at) = text.find(['+', '-']) else { return Self::term(text) };
        let sign = if text[at..].starts_with('-') { -1 } else { 1 };
        match (Self::term(&text[..at])?, Self::term(&text[at + 1..])?) {
            (first, Self::Fixed(more)) => first.plus(i8::try_from(more).ok()? * sign),
            (Self::Fixed(more), rolled) if sign == 1 => rolled.plus(i8::try_from(more).ok()?),
            _ => None,
        }
    }

    /// Reads a number above zero, or a handful of real dice of one kind.
    pub(super) fn usable(text: &str) -> Option<Self> {
        Self::parse(&plain(text)).filter(|amount| match *amount {
            Self::Fixed(number) => (1..=30).contains(&number),
            Self::Rolled { dice, sides, plus } => {
                dice <= 6 && [3, 4, 6, 8, 10, 12, 20].contains(&sides) && plus.unsigned_abs() <= 30
            }
        })
    }

    pub(super) fn fixed(self) -> Option<u8> {
        match self {
            Self::Fixed(number) => Some(number),
            Self::Rolled { .. } => None,
        }
    }

    fn term(text: &str) -> Option<Self> {
        let Some((dice, sides)) = text.split_once('d') else {
            return digits(text).map(Self::Fixed);
        };
        let dice = if dice.is_empty() { 1 } else { digits(dice)? };
        let sides = digits(sides)?;
        (dice > 0 && sides > 1).then_some(Self::Rolled { dice, sides, plus: 0 })
    }

    fn plus(self, plus: i8) -> Option<Self> {
        match self {
            Self::Fixed(number) => number.checked_add_signed(plus).map(Self::Fixed),
            Self::Rolled { dice, sides, .. } => Some(Self::Rolled { dice, sides, plus }),
        }
    }
}

/// Lower case, with one kind of dash, and without spaces or footnote marks.
pub(super) fn plain(text: &str) -> String {
    let letters = text.to_lowercase().replace(['–', '—', '−'], "-").replace('×', "x");
    let plain: String = letters.chars().filter(|c| !c.is_whitespace() && *c != '*').collect();
    plain.trim_end_matches('.').to_owned()
}

/// Whether the text is empty, or a dash.
pub(super) fn is_nothing(text: &str) -> bool {
    matches!(plain(text).as_str(), "" | "-" | "--" | "_" | "n/a" | "na" | "none")
}

pub(super) fn digits<N: std::str::FromStr>(text: &str) -> Option<N> {
    text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok())?
}

pub(super) fn inches(text: &str) -> Option<u8> {
    digits(plain(text).trim_end_matches(['"', '”', '“', '″', '\'']))
}

/// Reads a modifier from -12 to +12. Nothing is 0.
pub(super) fn modifier(text: &str) -> Option<i8> {
    if is_nothing(text) {
        return Some(0);
    }
    plain(text).parse().ok().filter(|modifier| (-12..=12).contains(modifier))
}

/// The runs of letters in lower case, with single spaces between them and one at each end.
pub(super) fn words(text: &str) -> String {
    let lower = text.to_lowercase();
    let words = lower.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    format!(" {} ", words.collect::<Vec<_>>().join(" "))
}

/// Whether `text` has any of the phrases as whole words, in the singular or the plural.
pub(super) fn mentions(text: &str, phrases: &[&str]) -> bool {
    let text = words(text);
    let has = |phrase| ["", "s", "z"].iter().any(|end| text.contains(&format!(" {phrase}{end} ")));
    phrases.iter().any(has)
}

/// The letters of a rule's name in lower case, without anything in brackets or a last "s".
pub(super) fn rule_key(name: &str) -> String {
    let (mut depth, mut key) = (0_usize, String::new());
    for c in name.chars() {
        match c {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ if depth == 0 => key.extend(c.to_lowercase().filter(|c| c.is_alphabetic())),
            _ => {}
        }
    }
    key.strip_suffix('s').unwrap_or(&key).to_owned()
}

/// The first of each pair is a stored name, and the second the [keys](rule_key) that meant it.
pub(super) fn look_up(table: &[(&'static str, &str)], name: &str) -> Option<&'static str> {
    let key = rule_key(name);
    table.iter().find(|(_, keys)| keys.split(' ').any(|it| it == key)).map(|(stored, _)| *stored)
}

/// The text on one line, ending as a sentence does.
pub(super) fn sentence(text: &str) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if line.ends_with(['.', '!', '?']) { line } else { line + "." }
}
