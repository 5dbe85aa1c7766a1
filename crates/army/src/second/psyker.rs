//! Psykers and their powers.

use super::Reach;
use effects::Working;
use std::fmt;

use effects::SpecialRules;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    Arm,
    findings::Findings,
    values::{self, inches, is_nothing, mentions},
};
use crate::{Amount, Model, PsychicPower, Stat, Unit, Weapon, reading::plain};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Psyker {
    /// The Mastery Level, from 1 to 4.
    pub level: u8,
    pub powers: Vec<Power>,
    /// Whether he draws his powers from those at random, as against knowing them all.
    pub draws: bool,
    /// KR-52: the summed levels of the powers that he must pay for. His free ones are his highest.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub levels_bought: u16,
}

fn is_zero(levels: &u16) -> bool {
    *levels == 0
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Power {
    pub name: String,
    pub level: u8,
    /// In inches. With none, it reaches only the psyker's own unit.
    pub range: Option<u8>,
    pub effect: Effect,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    /// So many automatic hits on an enemy unit.
    Attack { hits: Amount, arm: Arm },
    /// A change to a unit's profile until the psyker's next Psychic phase. A loss is cast at an enemy.
    Change { stat: Stat, by: i8 },
    /// A friendly unit moves up to so many inches.
    Move(u8),
    /// A friendly unit's living models regain so many Wounds between them.
    Heal(u8),
    /// A friendly unit is hidden.
    Hide,
    /// An enemy unit is Pinned.
    Pin,
    /// The players apply its text.
    Text,
}

/// What the app does when it is cast, as a sentence.
impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Attack { hits, arm } => {
                write!(f, "{hits} {}", if hits.fixed() == Some(1) { "hit" } else { "hits" })?;
                arm.strength.iter().try_for_each(|strength| write!(f, " at S{strength}"))?;
                match arm.save_modifier {
                    None => f.write_str(", no armour save")?,
                    Some(0) => {}
                    Some(by) => write!(f, ", save {by}")?,
                }
                match arm.damage {
                    Amount::Fixed(1) => f.write_str("."),
                    damage => write!(f, ", Damage {damage}."),
                }
            }
            Self::Change { stat, by } => write!(f, "{by:+} {} for a turn.", stat.label()),
            Self::Move(inches) => write!(f, "A friendly unit moves up to {inches}\"."),
            Self::Heal(wounds) => write!(f, "A friendly unit regains up to {wounds} W."),
            Self::Hide => f.write_str("A friendly unit is hidden."),
            Self::Pin => f.write_str("An enemy unit is Pinned."),
            Self::Text => f.write_str("The players apply it."),
        }
    }
}

const HIGHEST_LEVEL: u8 = 4;
/// The characteristics that a power may change.
const CHANGEABLE: [Stat; 8] =
    [Stat::M, Stat::WS, Stat::BS, Stat::S, Stat::T, Stat::I, Stat::A, Stat::Ld];

impl Psyker {
    /// The model as a psyker, if it is one. It has those of the unit's `powers` that are not
    /// above its level (KR-52).
    pub(super) fn read(
        unit: &Unit,
        model: &Model,
        powers: &[Power],
        findings: &mut Findings,
    ) -> Option<Self> {
        let level = Some(model.mastery).filter(|level| *level > 0)?;
        if level > HIGHEST_LEVEL {
            let wanted = "a number from 1 to 4";
            findings.unusable("Mastery Level", &model.name, &level.to_string(), wanted);
        }
        let powers: Vec<_> = powers.iter().filter(|power| power.level <= level).cloned().collect();
        if powers.is_empty() {
            findings.flag(&format!("{} is a psyker with no power to cast", model.name));
        }
        let levels = powers.iter().map(|power| u16::from(power.level)).sorted();
        let bought = levels.rev().skip(level.into()).filter(|_| !unit.random_powers);
        let levels_bought = bought.fold(0, u16::saturating_add);
        Some(Self { level, powers, draws: unit.random_powers, levels_bought })
    }
}

impl Power {
    /// An attack, a loss or a pin goes on an enemy.
    pub fn is_hostile(&self) -> bool {
        matches!(self.effect, Effect::Attack { .. } | Effect::Change { by: ..0, .. } | Effect::Pin)
    }

    /// The unit's powers. One whose values are unusable is kept as text.
    pub(super) fn all_of(unit: &Unit, rules: &SpecialRules, findings: &mut Findings) -> Vec<Self> {
        let mastery = unit.models.iter().map(|model| model.mastery).max().unwrap_or(0);
        let mut powers = Vec::new();
        for written in &unit.powers {
            let PsychicPower { name, level, text, .. } = written;
            let defined = written.defined(rules);
            let level = defined.map_or((*level).max(1), |power| power.level);
            if level > mastery {
                findings
                    .flag(&format!("{name} needs a psyker of level {level}, and there is none"));
                continue;
            }
            if let Some(power) = defined {
                let (range, text) = (power.range, power.text.clone());
                powers.push(Self {
                    name: name.clone(),
                    level,
                    range,
                    effect: Effect::of(power),
                    text,
                });
                continue;
            }
            let range = inches(&written.range).filter(|range| *range > 0);
            let effect = Effect::read(written, range, rules, findings).unwrap_or_else(|why| {
                let why = if why.trim().is_empty() { "the list gives no effect" } else { &why };
                findings.flag(&format!("{name} is cast, and then left to the players: {why}"));
                Effect::Text
            });
            powers.push(Self { name: name.clone(), level, range, effect, text: text.clone() });
        }
        powers
    }
}

impl Effect {
    /// That of a power which the house rules define.
    fn of(power: &effects::Power) -> Self {
        match power.working {
            Working::Attack(ref bolt) => {
                let amount = |text: &str| values::amount(text).unwrap_or(Amount::Fixed(1));
                let long = power.range.unwrap_or(0);
                let arm = Arm {
                    name: power.name.clone(),
                    reach: Reach::Bands {
                        short: long / 2,
                        long,
                        short_modifier: 0,
                        long_modifier: 0,
                    },
                    strength: Some(bolt.strength),
                    damage: amount(&bolt.damage),
                    save_modifier: bolt.save_modifier,
                    penetration: None,
                    sustained: 0,
                    blast: None,
                    marks: Default::default(),
                    instead_of: None,
                };
                Self::Attack { hits: amount(&bolt.hits), arm }
            }
            Working::Change(label, by) => {
                Stat::named(label).map_or(Self::Text, |stat| Self::Change { stat, by })
            }
            Working::Move(inches) => Self::Move(inches),
            Working::Heal(wounds) => Self::Heal(wounds),
            Working::Hide => Self::Hide,
            Working::Pin => Self::Pin,
        }
    }

    /// An attack or a change, or else what to tell the players about the power.
    fn read(
        power: &PsychicPower,
        range: Option<u8>,
        rules: &SpecialRules,
        findings: &mut Findings,
    ) -> Result<Self, String> {
        let unusable = |column, text: &str| match text.trim() {
            "" => format!("it has no {column}. {}", power.text),
            text => format!("{column} \"{text}\". {}", power.text),
        };
        let is_own_unit = is_nothing(&power.range)
            || plain(&power.range) == "0"
            || mentions(&power.range, &["self", "own unit"]);
        if range.is_none() && !is_own_unit {
            return Err(unusable("range", &power.range));
        }
        if power.is_attack() {
            let range = range.ok_or_else(|| unusable("range", &power.range))?;
            let hits = if power.hits.is_empty() { "1" } else { &power.hits };
            let hits = values::amount(hits).ok_or_else(|| unusable("hits", hits))?;
            let weapon = Weapon {
                name: power.name.clone(),
                range: range.to_string(),
                strength: power.strength.clone(),
                damage: power.damage.clone(),
                save_modifier: power.save_modifier.clone(),
                special: power.special.clone(),
                ..Weapon::default()
            };
            let mut own = Findings::default();
            let arm = Arm::read(&weapon, 0, rules, &mut own)
                .filter(|_| plain(&power.strength).starts_with(|c: char| c.is_ascii_digit()))
                .ok_or_else(|| format!("{}. {}", power.effect(), power.text))?;
            own.flags.iter().for_each(|flag| findings.flag(flag));
            if !power.change.is_empty() {
                findings.flag(&format!("{} is rolled without this: {}", power.name, power.change));
            }
            Ok(Self::Attack { hits, arm })
        } else if power.change.trim().is_empty() {
            Err(power.text.clone())
        } else {
            match change(&power.change).ok_or_else(|| unusable("change", &power.change))? {
                (_, ..0) if range.is_none() => Err(unusable("range", &power.range)),
                (stat, by) => Ok(Self::Change { stat, by }),
            }
        }
    }
}

/// Reads "+1 T", "BS -1" or "+2 Strength".
fn change(text: &str) -> Option<(Stat, i8)> {
    let text = plain(text);
    let number = text.trim_matches(char::is_alphabetic);
    let name = text.strip_prefix(number).or_else(|| text.strip_suffix(number))?;
    let is_it = |stat: &Stat| [stat.label(), stat.name()].iter().any(|known| plain(known) == name);
    let by = values::modifier(number).filter(|by| *by != 0)?;
    Some((CHANGEABLE.into_iter().find(is_it)?, by))
}
