//! A weapon, with its values as numbers.

use crate::{Reminder, SpecialRule};
use effects::Holder;
use effects::{Ability, Held, SpecialRules};
use serde::{Deserialize, Serialize};

use super::{
    findings::Findings,
    mark::Specials,
    values::{self, inches, is_nothing, mentions},
};
use crate::{Amount, Strength, Weapon, reading::plain};

/// A weapon. Any dice in it have 3, 4, 6, 8, 10, 12 or 20 sides.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arm {
    pub name: String,
    pub reach: Reach,
    /// With none, it is the wielder's.
    pub strength: Option<u8>,
    pub damage: Amount,
    /// 0 or less. With none, it allows no armour save.
    pub save_modifier: Option<i8>,
    /// What is added up against a vehicle's armour. With none, it is Strength, a D6 and any Damage dice.
    pub penetration: Option<Vec<Amount>>,
    /// How many sustained fire dice it rolls.
    pub sustained: u8,
    /// The radius of its blast, in tenths of an inch.
    pub blast: Option<u8>,
    pub marks: Held,
    /// If it is a further profile of a weapon, the position of that weapon's first.
    pub instead_of: Option<usize>,
}

impl Arm {
    #[inline]
    pub fn is(&self, ability: Ability) -> bool {
        self.marks.has(ability)
    }

    /// Whether its Damage and penetration throw few enough dice to go through every way they fall.
    pub fn has_few_dice(&self) -> bool {
        let dice = |amount: &Amount| match *amount {
            Amount::Fixed(_) => 0,
            Amount::Rolled { dice, .. } => dice,
        };
        let penetration = self.penetration.as_deref().unwrap_or_default();
        dice(&self.damage) <= 3 && penetration.iter().map(dice).sum::<u8>() <= 4
    }

    /// The weapon in the hands of a model of Strength `wielder`.
    ///
    /// There is none if its range, Strength or Damage is unusable. That is a gap if the list says
    /// nothing in their place, and otherwise leaves the weapon to the players.
    pub(super) fn read(
        weapon: &Weapon,
        wielder: u8,
        rules: &SpecialRules,
        findings: &mut Findings,
    ) -> Option<Self> {
        let Specials { mut marks, sustained, blast, template, mut unknown } =
            Specials::read(&format!("{}, {}", weapon.special, weapon.kind), rules);
        let unread = unknown.clone();
        let modifiers = to_hit(&weapon.to_hit).unwrap_or_else(|| {
            unknown.push(format!("to hit \"{}\"", weapon.to_hit));
            (0, 0)
        });
        let reach = match Reach::read(&weapon.range, wielder, modifiers) {
            _ if template => Some(Reach::Template),
            Some((reach, guessed)) => {
                unknown.extend(guessed.then(|| weapon.range.clone()));
                Some(reach)
            }
            None if is_nothing(&weapon.range) && marks.has(Ability::Pistol) => {
                Some(Reach::HandToHand)
            }
            None => None,
        };
        let damage = match weapon.damage.trim() {
            "" => Some(Amount::Fixed(1)),
            damage => values::amount(damage),
        };
        let (reach, strength, damage) = match (reach, strength(&weapon.strength, wielder), damage) {
            (Some(reach), Some(strength), Some(damage)) => (reach, strength, damage),
            (reach, strength, damage) => {
                let usable = [reach.is_some(), strength.is_some(), damage.is_some()];
                set_aside(weapon, usable, &unknown, findings);
                return None;
            }
        };

        let save_modifier = save_modifier(&weapon.save_modifier).unwrap_or_else(|| {
            unknown.push(format!("save modifier \"{}\"", weapon.save_modifier));
            Some(0)
        });
        let penetration = penetration(&weapon.penetration, strength.unwrap_or(wielder))
            .unwrap_or_else(|| {
                unknown.push(format!("penetration \"{}\"", weapon.penetration));
                None
            });
        if !is_nothing(&weapon.ap) {
            unknown.push(format!("AP {}", weapon.ap));
        }
        if reach == Reach::HandToHand {
            let held = marks.ids().iter().filter_map(|id| rules.get(id));
            marks = held.filter(|rule| !rule.set.has(Ability::Pistol)).collect();
        } else if mentions(&weapon.name, &["pistol"]) {
            marks.extend(rules.get("close-combat"));
        }
        if reach == Reach::Template && mentions(&weapon.name, &["flame", "flamer", "flamers"]) {
            marks.extend(rules.get("sets-alight"));
        }
        let name = weapon.name.clone();
        let holder = if reach == Reach::HandToHand { Holder::MeleeWeapon } else { Holder::Gun };
        for reminder in
            unread.iter().filter_map(|it| Reminder::of(&SpecialRule::named(it), holder, None))
        {
            let reminder = Reminder { weapon: name.clone(), ..reminder };
            if !findings.unplayed.contains(&reminder) {
                findings.unplayed.push(reminder);
            }
        }
        if !unknown.is_empty() {
            findings.flag(&format!("{name} is rolled without this: {}", unknown.join("; ")));
        }
        Some(Self {
            name,
            reach,
            strength,
            damage,
            save_modifier,
            penetration,
            sustained,
            blast,
            marks,
            instead_of: None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reach {
    HandToHand,
    Template,
    /// The upper bound of each band in inches, and its modifier to hit.
    Bands {
        short: u8,
        long: u8,
        short_modifier: i8,
        long_modifier: i8,
    },
}

impl Reach {
    /// Reads "12/24", "24", "Guess 12-48", "template", "thrown" or "close combat". It also says
    /// whether the range is one that the firer must guess.
    fn read(text: &str, wielder: u8, modifiers: (i8, i8)) -> Option<(Self, bool)> {
        let (short_modifier, long_modifier) = modifiers;
        let bands = |short: Option<u8>, long: u8, guessed| {
            let short = short.unwrap_or(long / 2);
            let bands = Self::Bands { short, long, short_modifier, long_modifier };
            (long > 0 && short <= long).then_some((bands, guessed))
        };
        if mentions(text, &["template", "flame"]) {
            return Some((Self::Template, false));
        } else if mentions(text, &["cc", "combat", "melee", "hth", "hand to hand"]) {
            return Some((Self::HandToHand, false));
        } else if is_thrown(text) {
            return bands(None, wielder.saturating_mul(2).saturating_add(2), false);
        }
        let upper = |band: &str| inches(band.rsplit('-').next()?);
        let text = plain(text);
        match (text.strip_prefix("guess"), text.split_once('/')) {
            (Some(band), _) => bands(None, upper(band)?, true),
            (None, Some((short, long))) if is_nothing(short) => bands(None, upper(long)?, false),
            (None, Some((short, long))) => bands(Some(upper(short)?), upper(long)?, false),
            (None, None) => {
                bands(None, upper(&text)?, text.contains('-') && !text.starts_with('0'))
            }
        }
    }
}

/// Whether a range is that of a grenade, which goes 2" and twice its thrower's Strength.
pub(super) fn is_thrown(range: &str) -> bool {
    mentions(range, &["thrown", "grenade"]) && !mentions(range, &["as"])
}

/// Reads "+1/-1". One modifier alone is for short range.
fn to_hit(text: &str) -> Option<(i8, i8)> {
    let (short, long) = text.split_once('/').filter(|_| !is_nothing(text)).unwrap_or((text, ""));
    Some((values::modifier(short)?, values::modifier(long)?))
}

/// The value of [`Arm::strength`], if the text gives one.
fn strength(text: &str, wielder: u8) -> Option<Option<u8>> {
    match Strength::read(text).value()? {
        Strength::User => Some(None),
        Strength::Fixed(fixed) => (1..=10).contains(&fixed).then_some(Some(fixed)),
        other => other.wielded_by(wielder).map(|strength| Some(strength.clamp(1, 10))),
    }
}

/// The value of [`Arm::save_modifier`], if the text gives one. The wielder's own is 0 (KR-43).
fn save_modifier(text: &str) -> Option<Option<i8>> {
    match plain(text).as_str() {
        "nosave" | "nosaves" | "noarmoursave" => Some(None),
        "user" | "asuser" | "asstr" | "asstrength" => Some(Some(0)),
        _ => values::modifier(text).filter(|modifier| *modifier <= 0).map(Some),
    }
}

/// The value of [`Arm::penetration`], if the text gives one.
fn penetration(text: &str, strength: u8) -> Option<Option<Vec<Amount>>> {
    if is_nothing(text) || matches!(plain(text).as_str(), "s+d6" | "d6+s") {
        return Some(None);
    }
    values::sum(text, strength).map(Some)
}

/// Reports a weapon of which the range, Strength or Damage is not `usable`.
fn set_aside(weapon: &Weapon, usable: [bool; 3], unknown: &[String], findings: &mut Findings) {
    let columns = [
        ("range", &weapon.range, "a range such as 12/24, template, thrown or close combat"),
        ("Strength", &weapon.strength, "a number from 1 to 10, or user"),
        ("Damage", &weapon.damage, "a number, or dice such as D6"),
    ];
    let unusable: Vec<_> = columns.iter().zip(usable).filter(|(_, usable)| !usable).collect();
    let tells =
        |text: &str| if unknown.is_empty() { !text.trim().is_empty() } else { !is_nothing(text) };
    let written = unusable.iter().filter(|((_, text, _), _)| tells(text));
    let mut reasons: Vec<_> =
        written.map(|((column, text, _), _)| format!("{column} \"{text}\"")).collect();
    reasons.extend_from_slice(unknown);
    if reasons.is_empty() {
        for ((column, _, wanted), _) in unusable {
            findings.unusable(column, &weapon.name, "", wanted);
        }
    } else {
        findings.flag(&format!("{} is left to the players: {}", weapon.name, reasons.join("; ")));
    }
}
