//! A model's stat line.

use std::collections::BTreeMap;

use crate::{Amount, Reading, Saves, Stat};

/// A stat line, each value as its list spelt it.
///
/// It prints as one line of text and parses from one, and files hold it in that form.
///
/// ```
/// # use army::{Profile, Reading, Stat};
/// let profile: Profile = "ws4 bs4 s4 t4 w1 i4 a=D6 ld8 sv3+/4++".parse().unwrap();
/// assert_eq!(profile.number(Stat::T), Reading::Value(4));
/// assert_eq!(profile.number(Stat::A), Reading::Unclear);
/// assert_eq!(profile.saves().invulnerable, Reading::Value(4));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Profile(BTreeMap<Stat, String>);

impl Profile {
    /// The value as written, if the line has that column.
    pub fn text(&self, stat: Stat) -> Option<&str> {
        self.0.get(&stat).map(String::as_str)
    }

    /// Its columns, in printing order.
    pub fn columns(&self) -> impl Iterator<Item = (Stat, &str)> + Clone {
        self.0.iter().map(|(stat, text)| (*stat, text.as_str()))
    }

    /// Whether the list gave no stat line at all.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds a column, or changes its value.
    pub fn set(&mut self, stat: Stat, text: impl Into<String>) {
        self.0.insert(stat, text.into());
    }

    pub fn remove(&mut self, stat: Stat) {
        self.0.remove(&stat);
    }

    /// The characteristic as one fixed number. For a save, that is the roll it needs.
    ///
    /// It is unclear when it is rolled ("D6"), depends on circumstances ("4(5)"), or is missing
    /// from a line that should have it. It is none for a dash, and for a column that this kind of
    /// model lacks, such as a tank's Toughness.
    pub fn number(&self, stat: Stat) -> Reading<u8> {
        self.amount(stat).narrow(Amount::fixed)
    }

    /// As [`Self::number`], but a rolled value is a value too.
    pub fn amount(&self, stat: Stat) -> Reading<Amount> {
        match (stat, self.text(stat)) {
            (Stat::Sv, _) => self.saves().armour.map(Amount::Fixed),
            (Stat::Inv, _) => self.saves().invulnerable.map(Amount::Fixed),
            (_, Some(text)) => read_amount(text),
            (_, None) if self.is_empty() || self.required().contains(&stat) => Reading::Unclear,
            (_, None) => Reading::None,
        }
    }

    /// Its armour and invulnerable saves, from the `Sv` and `Inv` columns. A save left out of a
    /// stat line is none.
    pub fn saves(&self) -> Saves {
        if self.is_empty() {
            Saves::UNCLEAR
        } else {
            Saves::read(self.text(Stat::Sv), self.text(Stat::Inv))
        }
    }

    /// The columns that a line of this kind cannot do without.
    pub(crate) fn required(&self) -> &'static [Stat] {
        use Stat::{A, BS, Front, I, Ld, Rear, S, Side, T, W, WS};
        const FACINGS: &[Stat] = &[Front, Side, Rear];
        if FACINGS.iter().any(|facing| self.0.contains_key(facing)) {
            FACINGS
        } else {
            &[WS, BS, S, T, W, I, A, Ld]
        }
    }
}

pub(crate) fn read_amount(text: &str) -> Reading<Amount> {
    Reading::of(text, |text| Amount::parse(text.trim_end_matches(['"', '”'])))
}

impl<T: Into<String>> FromIterator<(Stat, T)> for Profile {
    fn from_iter<I: IntoIterator<Item = (Stat, T)>>(columns: I) -> Self {
        Self(columns.into_iter().map(|(stat, text)| (stat, text.into())).collect())
    }
}
