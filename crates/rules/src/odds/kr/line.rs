//! 41kR's stat lines: the usual words, with `Mod-1`, `DamD6`, `Sv3+/2D6` and `Parry1`.

use std::ops::Range;

use army::{Amount, second::Armour};
use dice::Die;

use crate::{
    attack::{BadLine, Key, StatLine, Stats},
    kr::{Blow, Body},
};

/// The words that mean the same in every edition.
const USUAL: [&str; 12] = ["m", "ws", "bs", "s", "t", "w", "i", "a", "ld", "sv", "inv", "shots"];
const MOST_DAMAGE_DICE: u8 = 4;
const MOST_PARRIES: u8 = 5;

/// Like models or weapons.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Line {
    pub(super) count: Option<u16>,
    pub(super) stats: Stats,
    pub(super) parries: Option<u8>,
    save_modifier: Option<i8>,
    damage: Option<Amount>,
    armour_on_two_dice: Option<u8>,
}

impl Line {
    /// Reads lines with semicolons or line breaks between them, each with the numbers in `needs`.
    pub(super) fn read_all(text: &str, needs: &'static [Key]) -> Result<Vec<Self>, BadLine> {
        if text.len() > StatLine::LONGEST {
            StatLine::read_all(text, |_| needs)?;
        }
        let mut parts = pieces(text, |c| matches!(c, ';' | '\n'));
        if parts.is_empty() {
            parts.push(0..0);
        }
        let read = |part: Range<usize>| {
            Self::read_one(&text[part.clone()], needs).map_err(|(span, expected)| BadLine {
                line: text.to_owned(),
                span: part.start + span.start..part.start + span.end,
                expected,
            })
        };
        parts.into_iter().map(read).collect()
    }

    /// As [`Self::read_all`], where only one line will do.
    pub(super) fn read(text: &str, needs: &'static [Key]) -> Result<Self, BadLine> {
        match Self::read_all(text, needs)?[..] {
            [line] => Ok(line),
            _ => Err(BadLine {
                line: text.to_owned(),
                span: text.find([';', '\n']).map_or(0..0, |at| at..at + 1),
                expected: "expected just one stat line here.".into(),
            }),
        }
    }

    /// Takes 41kR's own words, and leaves the rest, in their places, to [`StatLine`].
    fn read_one(text: &str, needs: &'static [Key]) -> Result<Self, (Range<usize>, String)> {
        let (mut line, mut rest) = (Self::default(), text.to_owned());
        let named = text.rfind(':').map_or(0, |colon| colon + 1);
        for word in pieces(&text[named..], |c| c.is_whitespace() || c == ',') {
            let word = named + word.start..named + word.end;
            let lowered = text[word.clone()].to_lowercase().replace(['−', '–'], "-");
            if line.take(&lowered).map_err(|why| (word.clone(), why))? {
                rest.replace_range(word.clone(), &" ".repeat(word.len()));
            }
        }
        let usual = StatLine::read(&rest, |_| needs).map_err(|bad| (bad.span, bad.expected))?;
        if line.armour_on_two_dice.is_some() && usual.stats.known(Key::Sv).is_some() {
            return Err((0..text.len(), "Armour save is given twice.".into()));
        }
        Ok(Self { count: usual.count, stats: usual.stats, ..line })
    }

    /// Says whether the word was one of 41kR's own.
    fn take(&mut self, word: &str) -> Result<bool, String> {
        if let Some(value) = word.strip_prefix("mod") {
            let value = value.parse().ok().filter(|value| (-12..=0).contains(value));
            return set(&mut self.save_modifier, value, "Mod", "from -12 to 0, as in Mod-1");
        }
        if let Some(value) = word.strip_prefix("dam") {
            let expected =
                format!("as a number or up to {MOST_DAMAGE_DICE} dice, as in Dam2 or DamD6");
            return set(&mut self.damage, Amount::parse(value).filter(is_damage), "Dam", &expected);
        }
        if let Some(value) = word.strip_prefix("parry") {
            let value = if value.is_empty() { Some(1) } else { value.parse().ok() };
            let expected = format!("from 0 to {MOST_PARRIES}, as in Parry1");
            return set(
                &mut self.parries,
                value.filter(|n| *n <= MOST_PARRIES),
                "Parry",
                &expected,
            );
        }
        if let Some(value) = word.strip_prefix("sv").and_then(|rest| rest.strip_suffix("/2d6")) {
            let value = value.trim_end_matches('+').parse().ok().filter(|n| (2..=12).contains(n));
            return set(&mut self.armour_on_two_dice, value, "Sv", "from 2 to 12, as in Sv3+/2D6");
        }
        match word.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default() {
            label if USUAL.contains(&label) || word.ends_with(['x', '×']) => Ok(false),
            "ap" => Err("41kR has no AP; expected a save modifier, as in Mod-1.".into()),
            _ => Err("expected a count such as 10x, or a stat such as WS4, T4, Sv3+, Sv3+/2D6, \
                      Mod-1 or DamD6."
                .into()),
        }
    }

    pub(super) fn body(&self) -> Body {
        let on_two = self.armour_on_two_dice.map(|needs| Armour { needs, on_two_dice: true });
        let on_one = self.stats.optional(Key::Sv).map(|needs| Armour { needs, on_two_dice: false });
        Body {
            toughness: self.stats.get(Key::T),
            armour: on_two.or(on_one),
            invulnerable: self.stats.optional(Key::Inv),
            wounds: self.stats.wounds(),
        }
    }

    pub(super) fn blow(&self) -> Blow {
        Blow {
            strength: self.stats.get(Key::S),
            save_modifier: Some(self.save_modifier.unwrap_or(0)),
            damage: self.damage.unwrap_or(Amount::Fixed(1)),
        }
    }
}

fn set<T>(slot: &mut Option<T>, value: Option<T>, name: &str, form: &str) -> Result<bool, String> {
    let value = value.ok_or_else(|| format!("expected {name} {form}."))?;
    slot.replace(value).map_or(Ok(true), |_| Err(format!("{name} is given twice.")))
}

fn is_damage(amount: &Amount) -> bool {
    match *amount {
        Amount::Fixed(number) => number > 0,
        Amount::Rolled { dice, sides, .. } => {
            dice <= MOST_DAMAGE_DICE && Die::with_at_least(sides).sides() == sides
        }
    }
}

/// The stretches between separators that are not blank.
fn pieces(text: &str, separator: fn(char) -> bool) -> Vec<Range<usize>> {
    let mut spans = crate::attack::pieces(text, 0..text.len(), separator);
    spans.retain(|span| !text[span.clone()].trim().is_empty());
    spans
}
