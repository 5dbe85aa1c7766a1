//! Stat lines as people type them: `10x WS4 S4 T4 Sv3+ fearless`.

use effects::{Bearing, Conditions, Holder, Rule};
use std::ops::Range;

use army::{Amount, Profile, Reading, Stat};
use effects::SpecialRules;

use super::{Ability, Fault, Key, Rolled, Stats, name_of, only_line, read_each, words_of};

/// Like models or weapons: words in any order and letter case, perhaps after a name and a colon.
///
/// ```
/// # use rules::attack::{Key, StatLine};
/// # let rules = effects::SpecialRules::built_in(rules::Edition::Sixth);
/// let line = StatLine::read(rules, "sv3+ 10x T4", |_| &[]).unwrap();
/// assert_eq!((line.count, line.stats.get(Key::Sv)), (Some(10), 3));
/// assert_eq!(StatLine::read(rules, "T4 Sv9+", |_| &[]).unwrap_err().word(), "Sv9+");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StatLine {
    pub count: Option<u16>,
    pub stats: Stats,
}

/// What is wrong with a stat line, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("“{}”: {expected}", self.word())]
pub struct BadLine {
    pub line: String,
    /// The bytes of the line that are at fault.
    pub span: Range<usize>,
    pub expected: String,
}

impl BadLine {
    pub fn word(&self) -> &str {
        self.line.get(self.span.clone()).unwrap_or(&self.line)
    }
}

impl StatLine {
    /// The largest count.
    pub const MOST: u16 = 1000;
    /// The most bytes in a line.
    pub const LONGEST: usize = 2000;

    /// Reads lines with semicolons or line breaks between them, and makes sure that each has the
    /// numbers that `needs` names for it.
    pub fn read_all(
        rules: &SpecialRules,
        text: &str,
        needs: impl Fn(&Stats) -> &'static [Key],
    ) -> Result<Vec<Self>, BadLine> {
        read_each(text, |text| {
            let mut line = Self::default();
            for (span, word) in words_of(text) {
                line.add(rules, &word).map_err(|why| (span, why))?;
            }
            line.having(needs(&line.stats), text)
        })
    }

    /// As [`Self::read_all`], where only one line will do.
    pub fn read(
        rules: &SpecialRules,
        text: &str,
        needs: impl Fn(&Stats) -> &'static [Key],
    ) -> Result<Self, BadLine> {
        only_line(text, Self::read_all(rules, text, needs)?)
    }

    /// The kinds and the special rules that have a bearing on an attack.
    pub fn words(rules: &SpecialRules) -> impl Iterator<Item = &str> {
        let bearings = [Bearing::Shooting, Bearing::BeingShot, Bearing::Melee, Bearing::Morale];
        let is_named = |rule: &&Rule| {
            [Holder::Unit, Holder::Gun, Holder::MeleeWeapon].iter().any(|it| rule.is_for(*it))
        };
        let bears = move |rule: &&Rule| {
            bearings.iter().any(|it| rules.bears_on(rule, *it, Conditions::ALL))
        };
        let ids = rules.all().filter(is_named).filter(bears).map(|rule| &*rule.id);
        Ability::kinds().map(|kind| kind.word() as &str).chain(ids)
    }

    /// The name of one line, which is empty if it has none.
    pub fn name(line: &str) -> &str {
        name_of(line).0
    }

    /// This line, which was read from `text`, unless it lacks one of some numbers.
    pub(crate) fn having(self, needs: &[Key], text: &str) -> Result<Self, Fault> {
        let Some(key) = needs.iter().find(|key| self.stats.known(**key).is_none()) else {
            return Ok(self);
        };
        Err((0..text.len(), format!("{} is missing; add it, as in {}.", key.name(), example(*key))))
    }

    pub(crate) fn add(&mut self, rules: &SpecialRules, word: &str) -> Result<(), String> {
        let is_number = |text: &&str| text.starts_with(|c: char| c.is_ascii_digit());
        if let Some(count) = word.strip_suffix(['x', '×']).filter(is_number) {
            let count = count.parse().ok().filter(|count| (1..=Self::MOST).contains(count));
            let count = count.ok_or(format!("expected a count from 1x to {}x.", Self::MOST))?;
            return self.count.replace(count).map_or(Ok(()), |_| Err(twice("the count")));
        }
        if let Some(rule) = rules.get(word) {
            self.stats = self.stats.with_rules(rule.set);
            return Ok(());
        }
        // The answer says that this edition lacks it.
        if rules.absent(word).is_some() && Ability::kinds().all(|kind| kind.word() != word) {
            return Ok(());
        }
        if let Some(ability) = Ability::kinds().find(|kind| kind.word() == word) {
            let vehicle = matches!(ability, Ability::Walker);
            self.stats = self.stats.with_if(true, ability).with_if(vehicle, Ability::Vehicle);
            return Ok(());
        }
        if let Some((key, rolled)) = Key::ROLLED.into_iter().find_map(|key| rolled(key, word)) {
            if self.stats.known(key).is_some() {
                return Err(twice(key.name()));
            }
            self.stats = self.stats.with_rolled(key, rolled);
            return Ok(());
        }
        let (label, value) = label_and_value(word);
        let key = Key::ALL.iter().copied().find(|key| key.label().eq_ignore_ascii_case(label));
        let key = key.or((label == "hp").then_some(Key::W)).ok_or_else(|| unknown(rules, word))?;
        for (key, number) in numbers(key, value)? {
            if self.stats.known(key).is_some() {
                return Err(twice(key.name()));
            }
            self.stats = self.stats.with(key, number).with_if(key.is_armour(), Ability::Vehicle);
        }
        Ok(())
    }
}

/// The numbers that one value gives, as a list would write it. "3+/4++" is two saves. Of "4(5)" the
/// second is in force, and for Toughness the first is kept too. A dash may give none at all.
fn numbers(key: Key, value: &str) -> Result<Vec<(Key, u8)>, String> {
    if key == Key::Sv {
        let saves = Profile::from_iter([(Stat::Sv, value)]).saves();
        if !saves.armour.is_unclear() && !saves.invulnerable.is_unclear() {
            let armour =
                saves.armour.value().or((saves.invulnerable == Reading::None).then_some(0));
            let both = [(Key::Sv, armour), (Key::Inv, saves.invulnerable.value())];
            return Ok(both.into_iter().filter_map(|(key, save)| Some((key, save?))).collect());
        }
    }
    let bracketed = value.strip_suffix(')').and_then(|value| value.split_once('('));
    match bracketed.filter(|_| !key.is_save()) {
        Some((own, in_force)) => {
            let (own, in_force) = (number(key, own)?, number(key, in_force)?);
            let base = (key == Key::T && own < in_force).then_some((Key::BaseT, own));
            Ok([(key, in_force)].into_iter().chain(base).collect())
        }
        None if value == "-" => Ok(Vec::from_iter(key.allows(0).then_some((key, 0)))),
        None => Ok(vec![(key, number(key, value)?)]),
    }
}

/// The dice of a word such as "shots2d6", if it has this key.
fn rolled(key: Key, word: &str) -> Option<(Key, Rolled)> {
    let dice = word.strip_prefix(&key.label().to_lowercase())?;
    Some((key, Rolled::of(Amount::parse(dice)?)?))
}

/// "sv3+" as "sv" and "3+".
pub(crate) fn label_and_value(word: &str) -> (&str, &str) {
    word.split_at(word.find(|c: char| !c.is_alphabetic()).unwrap_or(word.len()))
}

fn number(key: Key, text: &str) -> Result<u8, String> {
    let digits = if key.is_save() { text.trim_end_matches('+') } else { text };
    let number =
        Amount::parse(digits).and_then(Amount::fixed).filter(|it| key.range().contains(it));
    let (least, most) = key.range().into_inner();
    number.ok_or_else(|| {
        format!("expected {} from {least} to {most}, as in {}.", key.name(), example(key))
    })
}

fn example(key: Key) -> String {
    Stats::default().with(key, key.usual()).line(&SpecialRules::default())
}

fn twice(what: &str) -> String {
    format!("{what} is given twice.")
}

fn unknown(rules: &SpecialRules, word: &str) -> String {
    if word.starts_with("mod") || word.starts_with("dam") {
        return "Mod and Dam belong to 41kR; expected AP, as in AP5.".into();
    }
    let id = word.trim_end_matches(|it: char| it.is_ascii_digit() || it == '+');
    if let Some(rule) = rules.get(id) {
        return match rules.get(&format!("{id}3")) {
            Some(example) => {
                format!("{} can't have that number; try {}.", rule.name(), example.word)
            }
            None => format!("{} takes no number.", rule.name()),
        };
    }
    let likeness = |known: &&str| strsim::osa_distance(word, known);
    let nearest = StatLine::words(rules).min_by_key(likeness);
    if let Some(near) = nearest.filter(|near| likeness(near) <= word.len() / 4) {
        return format!("there is no such rule; did you mean {near}?");
    }
    "expected a count such as 10x, a stat such as WS4, T4, Sv3+ or AP5, or a rule such as \
     twin-linked."
        .into()
}

impl Stats {
    /// These as a stat line, which [`Self::read`] reads back.
    pub fn line(&self, rules: &SpecialRules) -> String {
        let number = |&key: &Key| {
            let hull = key == Key::W && self.has(Ability::Vehicle);
            let label = if hull { "HP" } else { key.label() };
            Some(match self.known(key)? {
                _ if let Some(rolled) = self.rolled(key) => format!("{label}{rolled}"),
                0 if key.may_lack() => format!("{label}-"),
                value => format!("{label}{value}{}", if key.is_save() { "+" } else { "" }),
            })
        };
        let kinds =
            Ability::kinds().filter(|kind| self.has(*kind)).map(|kind| kind.word().to_owned());
        let ids = rules.of(self.rules).map(|rule| rule.word.clone());
        Key::ALL.iter().filter_map(number).chain(kinds).chain(ids).collect::<Vec<_>>().join(" ")
    }

    pub fn read(rules: &SpecialRules, line: &str) -> Result<Self, BadLine> {
        StatLine::read(rules, line, |_| &[]).map(|line| line.stats)
    }
}
