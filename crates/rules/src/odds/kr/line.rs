//! 41kR's stat lines: the usual words, with its own such as `Mod-1`, `DamD6` and `Sv3+/2D6`.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

use army::{Amount, second::Armour};
use dice::{Die, Distribution, Seat};
use effects::{Ability, Bearing, Conditions, Gate, Held, InForce, Number, Rule, SpecialRules};

use super::survivors::Kind;
use crate::{
    attack::{
        BadLine, Fault, Key, Occasion, StatLine, Stats, Tester, label_and_value, only_line,
        read_each, words_of,
    },
    kr::{Blow, Body, Quarry},
    odds::{Unanswerable, tested},
};

/// The words that mean the same in every edition.
const USUAL: [&str; 12] = ["m", "ws", "bs", "s", "t", "w", "i", "a", "ld", "sv", "inv", "shots"];
const MOST_DICE: u8 = 4;

/// Like models or weapons.
#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    pub(super) count: Option<u16>,
    pub(super) stats: Stats,
    pub(super) parries: Option<u8>,
    /// The Strength of a model's blows, if it is not its own.
    pub(super) blow_strength: Option<u8>,
    /// What is added to a model's score in hand-to-hand.
    pub(super) score: Option<i8>,
    pub(super) sustained: Option<u8>,
    /// How many models a blast or template hits.
    pub(super) covers: Option<u8>,
    /// A blast's radius, in tenths of an inch.
    pub(super) radius: Option<u8>,
    /// The millimetres across a model's base.
    pub(super) base: Option<u8>,
    pub(super) penetration: Option<Vec<Amount>>,
    pub(super) rules: Held,
    /// The words of the rules whose needs it takes to be met.
    met: Vec<String>,
    pub(super) template: bool,

    no_save: bool,
    save_modifier: Option<i8>,
    damage: Option<Amount>,
    armour_on_two_dice: Option<Armour>,
    /// The saves that a model has against blasts and templates, where they differ.
    blast_armour: Option<Armour>,
    blast_invulnerable: Option<u8>,
}

impl Line {
    /// Reads some lines, each with the numbers in `needs`.
    pub(super) fn read_all(
        rules: &SpecialRules,
        text: &str,
        needs: &'static [Key],
    ) -> Result<Vec<Self>, BadLine> {
        read_each(text, |line| Self::read_one(rules, line, needs))
    }

    /// As [`Self::read_all`], where only one line will do.
    pub(super) fn read(
        rules: &SpecialRules,
        text: &str,
        needs: &'static [Key],
    ) -> Result<Self, BadLine> {
        only_line(text, Self::read_all(rules, text, needs)?)
    }

    /// Takes 41kR's own words, and leaves the rest to [`StatLine`].
    fn read_one(rules: &SpecialRules, text: &str, needs: &'static [Key]) -> Result<Self, Fault> {
        let (mut line, mut usual) = (Self::default(), StatLine::default());
        for (span, word) in words_of(text) {
            let rule = rules.get(&word).filter(|_| word != "parry");
            if let Some(rule) = rule.filter(|rule| is_left_out(rules, rule)) {
                return Err((span, format!("{} is not worked out in these odds.", rule.name())));
            }
            line.rules.extend(rule);
            let held = rule.filter(|_| !word.ends_with('?')).and_then(|it| rules.as_held(&it.id));
            let needy = held.filter(|it| matches!(it.gate, Some(Gate::Needs(_))));
            line.met.extend(needy.map(|it| it.word.clone()));
            line.met
                .extend(rule.filter(|_| word.ends_with('!')).map(|it| it.word.replace('!', "")));
            let absent =
                rules.absent(&word).filter(|_| rule.is_none() && !word.starts_with("blast"));
            if let Some(name) = absent {
                return Err((span, format!("{name} is not a rule of 41kR.")));
            }
            if rule.is_none() && !line.take(&word).map_err(|why| (span.clone(), why))? {
                usual.add(rules, &word).map_err(|why| (span, why))?;
            }
        }
        let usual = usual.having(needs, text)?;
        if line.armour_on_two_dice.is_some() && usual.stats.known(Key::Sv).is_some() {
            return Err((0..text.len(), "Armour save is given twice.".into()));
        }
        line.rules.resolve(rules, None, &InForce::NOTHING);
        Ok(Self { count: usual.count, stats: usual.stats, ..line })
    }

    /// Says whether the word was one of 41kR's own.
    fn take(&mut self, word: &str) -> Result<bool, String> {
        if let Some(value) = word.strip_prefix("dam") {
            let form = format!("as a number or up to {MOST_DICE} dice, as in Dam2 or DamD6");
            let damage = amount(value).filter(|damage| *damage != Amount::Fixed(0));
            return set(&mut self.damage, damage, "Dam", &form);
        }
        if let Some(value) = word.strip_prefix("pen") {
            let sum = value.split('+').map(amount).collect();
            return set(&mut self.penetration, sum, "Pen", "as a sum, as in PenD6+D20+8");
        }
        if let Some(value) = word.strip_prefix("sv").filter(|rest| rest.ends_with("/2d6")) {
            let form = "from 2 to 12, as in Sv3+/2D6";
            return set(&mut self.armour_on_two_dice, armour(value), "Sv", form);
        }
        if let Some(value) = word.strip_prefix("blastsv") {
            let form = "as a save, as in BlastSv5+";
            return set(&mut self.blast_armour, armour(value), "BlastSv", form);
        }
        if let Some(value) = word.strip_prefix("blastinv") {
            let value = value.trim_end_matches('+');
            return number(&mut self.blast_invulnerable, value, ("BlastInv", 4), 2..=6);
        }
        if let Some(value) = word.strip_prefix("blast") {
            let inches = value.trim_end_matches('"').parse::<f64>().ok();
            let tenths =
                inches.filter(|it| (0.1..=6.0).contains(it)).map(|it| (it * 10.0).round() as u8);
            let form = "as a radius of up to 6 inches, as in Blast1.5";
            return set(&mut self.radius, tenths, "Blast", form);
        }
        let (label, value) = label_and_value(word);
        let or_one = if value.is_empty() { "1" } else { value };
        let mark = |mark: &mut bool| {
            *mark = true;
            Ok(true)
        };
        match label {
            "mod" => number(&mut self.save_modifier, value, ("Mod", -1), -12..=0),
            "parry" => number(&mut self.parries, or_one, ("Parry", 1), 0..=5),
            "blow" => number(&mut self.blow_strength, value, ("Blow", 8), 1..=10),
            "score" => number(&mut self.score, value, ("Score", -1), -10..=10),
            "sustained" | "sf" => number(&mut self.sustained, or_one, ("Sustained", 2), 0..=6),
            "covers" => number(&mut self.covers, value, ("Covers", 3), 1..=20),
            "base" => number(&mut self.base, value, ("Base", 40), 20..=120),
            _ if word == "template" => mark(&mut self.template),
            _ if word == "no-save" => mark(&mut self.no_save),
            _ if USUAL.contains(&label) || word.ends_with(['x', '×']) => Ok(false),
            "ap" => Err("41kR has no AP; expected a save modifier, as in Mod-1.".into()),
            _ => Err("expected a count such as 10x, or a stat such as WS4, T4, Sv3+, Sv3+/2D6, \
                      Mod-1, DamD6 or Sustained2."
                .into()),
        }
    }

    /// The ways that things can stand for some lines of one side, once it has taken its tests.
    pub(super) fn settled(
        rules: &SpecialRules,
        lines: &[&Self],
        bearing: Bearing,
        conditions: Conditions,
    ) -> Result<Distribution<InForce>, Unanswerable> {
        let before =
            InForce { open: lines.iter().flat_map(|line| line.met.clone()).collect(), conditions };
        let set = before.opening(rules, lines.iter().map(|line| line.rules.set(rules)).collect());
        let mut gates = Occasion { bearings: &[bearing], possible: conditions }.gates(rules, set);
        gates.retain(|gate| !before.open.contains(&gate.word));
        let best = |key| lines.iter().filter_map(|line| line.stats.known(key)).max();
        let bonus = lines[0].rules.lasting;
        let tester = Tester {
            seat: Seat::FIRST,
            leadership: Number::changed(best(Key::Ld).unwrap_or(0), bonus.leadership),
            initiative: Number::changed(best(Key::I).unwrap_or(0), bonus.initiative),
            is_vehicle: false,
            feels_no_fear: set.has(Ability::PassesFear),
        };
        tested::check(rules, set, gates.clone(), tester.feels_no_fear, |key| best(key).is_some())?;
        Ok(Distribution::of(|dice| {
            let passed = tester.take(dice, rules, set, gates.clone(), |_, _| ())?;
            Ok(InForce { open: [before.open.clone(), passed].concat(), conditions })
        }))
    }

    /// The same line, with its rules in force. A weapon also has those of its `firers`.
    pub(super) fn under(&self, rules: &SpecialRules, firers: Option<&Self>, now: &InForce) -> Self {
        let mut line = self.clone();
        line.rules.resolve(rules, firers.map(|it| &it.rules), now);
        line
    }

    /// The conditions that hold for whoever attacks it.
    pub(super) fn as_quarry(&self) -> Conditions {
        Quarry::having(false, |ability| self.rules.has(ability)).conditions()
    }

    pub(super) fn kind(&self) -> Kind {
        let body = self.body();
        let under_blast = Body {
            armour: self
                .blast_armour
                .map_or(body.armour, |it| Armour::improved(Some(it), self.rules.bonuses.save)),
            invulnerable: self.blast_invulnerable.into_iter().chain(body.invulnerable).min(),
            ..body
        };
        Kind { count: self.count.unwrap_or(1), body, under_blast }
    }

    fn body(&self) -> Body {
        let on_one = self.stats.optional(Key::Sv).map(|needs| Armour { needs, on_two_dice: false });
        let by = self.rules.bonuses;
        Body {
            toughness: Number::changed(self.stats.get(Key::T), by.toughness),
            armour: Armour::improved(self.armour_on_two_dice.or(on_one), by.save),
            invulnerable: self.stats.optional(Key::Inv).into_iter().chain(by.invulnerable).min(),
            wounds: self.stats.wounds(),
        }
    }

    pub(super) fn blow(&self) -> Blow {
        let save_modifier = (!self.no_save).then_some(self.save_modifier.unwrap_or(0));
        Blow::new(self.stats.get(Key::S), save_modifier, self.damage.unwrap_or(Amount::Fixed(1)))
            .with(self.rules.shot[1])
    }
}

/// Whether a rule could change the odds, and none of it is counted in them.
fn is_left_out(rules: &SpecialRules, rule: &Rule) -> bool {
    !counts(rules, rule)
        && (!rule.reminders.is_empty()
            || rule.set.has(Ability::RapidFire)
            || rule.set.has(Ability::SetsAlight))
}

/// Whether a rule makes a difference to these odds.
pub(super) fn counts(rules: &SpecialRules, rule: &Rule) -> bool {
    let mut held = Held::from_iter([rule]);
    held.resolve(rules, None, &InForce::NOTHING);
    let bears = |bearing| rules.bears_on(rule, bearing, Conditions::ALL);
    held.changes_a_roll()
        || (held.varies
            && [Bearing::Shooting, Bearing::BeingShot, Bearing::Melee].into_iter().any(bears))
}

fn number<N: FromStr + PartialOrd + Display>(
    slot: &mut Option<N>,
    text: &str,
    (name, example): (&str, N),
    range: RangeInclusive<N>,
) -> Result<bool, String> {
    let form = format!("from {} to {}, as in {name}{example}", range.start(), range.end());
    set(slot, text.parse().ok().filter(|value| range.contains(value)), name, &form)
}

fn set<T>(slot: &mut Option<T>, value: Option<T>, name: &str, form: &str) -> Result<bool, String> {
    let value = value.ok_or_else(|| format!("expected {name} {form}."))?;
    slot.replace(value).map_or(Ok(true), |_| Err(format!("{name} is given twice.")))
}

/// Reads "3+" or "3+/2d6".
fn armour(text: &str) -> Option<Armour> {
    let (needs, on_two_dice) = text.strip_suffix("/2d6").map_or((text, false), |it| (it, true));
    let needs = needs.trim_end_matches('+').parse().ok().filter(|n| (2..=12).contains(n))?;
    Some(Armour { needs, on_two_dice })
}

/// A number, or a few real dice.
fn amount(text: &str) -> Option<Amount> {
    Amount::parse(text).filter(|amount| match *amount {
        Amount::Fixed(_) => true,
        Amount::Rolled { dice, sides, .. } => {
            dice <= MOST_DICE && Die::with_at_least(sides).sides() == sides
        }
    })
}
