//! A club's psychic powers, which a 41kR list has by naming them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::Takes::{self, Number, Word};
use crate::clause::Written;
use crate::definition::check_wording;
use crate::{MOST_EFFECTS, RuleId, Term, list};

pub const MOST_POWERS: usize = 60;

pub type PowerDefinitions = Arc<BTreeMap<RuleId, PowerDefinition>>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PowerDefinition {
    name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    text: String,
    #[serde(default = "first_level")]
    level: u8,
    /// In inches. With 0, it reaches only the psyker's own unit.
    #[serde(default)]
    range: u8,
    effects: Vec<Map<String, Value>>,
}

fn first_level() -> u8 {
    1
}

#[derive(Clone, Debug, PartialEq)]
pub struct Power {
    pub id: RuleId,
    pub name: String,
    /// Its author's words, or else its `sentences`.
    pub text: String,
    /// What it does, made from its effects.
    pub sentences: String,
    pub level: u8,
    pub range: Option<u8>,
    pub working: Working,
}

/// The one thing that a power does.
#[derive(Clone, Debug, PartialEq)]
pub enum Working {
    Attack(Bolt),
    /// A change to the characteristic with this label, until the psyker's next Psychic phase.
    Change(&'static str, i8),
    /// A friendly unit moves up to so many inches.
    Move(u8),
    /// A friendly unit's living models regain so many Wounds between them.
    Heal(u8),
    Hide,
    Pin,
}

/// The hits of a power that attacks. Its amounts are as a list writes them: `2` or `d6`.
#[derive(Clone, Debug, PartialEq)]
pub struct Bolt {
    pub hits: String,
    pub strength: u8,
    /// With none, armour is no help.
    pub save_modifier: Option<i8>,
    pub damage: String,
}

/// What an effect is of: the hits, another part of an attack, or a characteristic.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Part {
    Hits,
    OfAnAttack,
    Change(&'static str),
    Whole,
}

const fn term(part: Part, verb: &'static str, takes: Takes, says: &'static str) -> (Part, Term) {
    (part, Term { verb, takes, says })
}

#[rustfmt::skip]
const TERMS: &[(Part, Term)] = &[
    term(Part::Hits, "hits", Word("d3"), "takes D3 hits"),
    term(Part::Hits, "hits", Word("d6"), "takes D6 hits"),
    term(Part::Hits, "hits", Word("2d6"), "takes 2D6 hits"),
    term(Part::Hits, "hits", Number(1, 12), "takes {} hits"),
    term(Part::OfAnAttack, "hit_strength", Number(1, 10), "is struck at Strength {}"),
    term(Part::OfAnAttack, "save_modifier", Number(-6, 0), "has {+} to its armour save"),
    term(Part::OfAnAttack, "ignore", Word("armour"), "has no armour save"),
    term(Part::OfAnAttack, "damage", Word("d3"), "loses D3 Wounds to each wound"),
    term(Part::OfAnAttack, "damage", Word("d6"), "loses D6 Wounds to each wound"),
    term(Part::OfAnAttack, "damage", Number(1, 6), "loses {} Wounds to each wound"),
    term(Part::Whole, "move", Number(1, 24), "moves up to {}\" at once"),
    term(Part::Whole, "heal", Number(1, 6), "regains up to {} Wounds among its living models"),
    term(Part::Whole, "does", Word("hide"), "is hidden until it is spotted or gives itself away"),
    term(Part::Whole, "does", Word("pin"), "is Pinned until the end of its next turn"),
    term(Part::Change("M"), "movement", Number(-6, 6), "has {+} Movement for a turn"),
    term(Part::Change("WS"), "ws", Number(-6, 6), "has {+} Weapon Skill for a turn"),
    term(Part::Change("BS"), "bs", Number(-6, 6), "has {+} Ballistic Skill for a turn"),
    term(Part::Change("S"), "strength", Number(-6, 6), "has {+} Strength for a turn"),
    term(Part::Change("T"), "toughness", Number(-6, 6), "has {+} Toughness for a turn"),
    term(Part::Change("I"), "initiative", Number(-6, 6), "has {+} Initiative for a turn"),
    term(Part::Change("A"), "attacks", Number(-6, 6), "has {+} Attacks for a turn"),
    term(Part::Change("Ld"), "leadership", Number(-6, 6), "has {+} Leadership for a turn"),
];

impl Power {
    /// The whole vocabulary of powers.
    pub fn terms() -> impl Iterator<Item = Term> + Clone {
        TERMS.iter().map(|(_, term)| *term)
    }

    /// `settings` is the JSON of all the rules. A fault is given as the end of a sentence.
    pub fn resolve(
        definitions: &PowerDefinitions,
        settings: &Value,
    ) -> Result<Arc<[Self]>, String> {
        if definitions.len() > MOST_POWERS {
            return Err(format!("there are at most {MOST_POWERS} powers"));
        }
        definitions.iter().map(|(id, definition)| Self::new(*id, definition, settings)).collect()
    }

    fn new(id: RuleId, definition: &PowerDefinition, settings: &Value) -> Result<Self, String> {
        let PowerDefinition { name, text, level, range, effects } = definition.clone();
        check_wording(&name, "", &text)?;
        let read = |fields| {
            let Written { verb, value, conditions, unless, is_on, until } =
                Written::read(fields, settings)?;
            if !conditions.is_empty() || !unless.is_empty() || until.is_some() {
                return Err("a power's effects take no if, unless or until".into());
            }
            let ((part, term), number) =
                Term::find(TERMS.iter().map(|it| (*it, it.1)), verb, &value)?;
            Ok(is_on.then_some((part, term, number)))
        };
        let parts = effects.iter().take(MOST_EFFECTS).filter_map(|it| read(it).transpose());
        let parts: Result<Vec<_>, String> = parts.collect();
        let (working, parts) = parts
            .and_then(|parts| Ok((Working::of(&parts, effects.len())?, parts)))
            .map_err(|fault| format!("in its `effects`, {fault}"))?;
        let target = match range {
            _ if !(1..=4).contains(&level) => return Err("its `level` is from 1 to 4".into()),
            0 if working.is_hostile() => {
                return Err("it is cast at an enemy, so it needs a `range`".into());
            }
            0 => "The psyker's unit".into(),
            73.. => return Err("its `range` is at most 72".into()),
            _ if working.is_hostile() => format!("An enemy unit within {range}\""),
            _ => format!("A friendly unit within {range}\""),
        };
        let sentences =
            format!("{target} {}.", list(parts.iter().map(|(_, term, number)| term.said(*number))));
        let text = if text.is_empty() { sentences.clone() } else { text };
        Ok(Self { id, name, text, sentences, level, range: (range > 0).then_some(range), working })
    }
}

impl Working {
    fn of(parts: &[(Part, Term, i8)], written: usize) -> Result<Self, String> {
        let find = |verb| parts.iter().find(|(_, term, _)| term.verb == verb);
        let amount = |verb| {
            find(verb).map(|(_, term, number)| match term.takes {
                Word(dice) => dice.to_owned(),
                _ => number.to_string(),
            })
        };
        let is_an_attack = parts.iter().all(|it| matches!(it.0, Part::Hits | Part::OfAnAttack));
        let is_repeated =
            parts.iter().any(|it| find(it.1.verb).is_some_and(|first| !std::ptr::eq(first, it)));
        match *parts {
            _ if is_repeated || written > MOST_EFFECTS => Err("one is given twice".into()),
            [(Part::Change(_), _, 0)] => Err("a change of 0 does nothing".into()),
            [(Part::Change(label), _, by)] => Ok(Self::Change(label, by)),
            [(Part::Whole, term, number)] => Ok(match (term.verb, term.takes) {
                ("move", _) => Self::Move(number.unsigned_abs()),
                ("heal", _) => Self::Heal(number.unsigned_abs()),
                (_, Word("hide")) => Self::Hide,
                _ => Self::Pin,
            }),
            [_, ..] if is_an_attack => Ok(Self::Attack(Bolt {
                hits: amount("hits").ok_or("an attack needs its hits")?,
                strength: find("hit_strength").ok_or("an attack needs its hit_strength")?.2.unsigned_abs(),
                save_modifier: find("ignore").is_none().then(|| find("save_modifier").map_or(0, |it| it.2)),
                damage: amount("damage").unwrap_or_else(|| "1".into()),
            })),
            _ => Err("a power does one thing: it attacks, changes one characteristic, moves, heals, hides or pins".into()),
        }
    }

    fn is_hostile(&self) -> bool {
        matches!(self, Self::Attack(_) | Self::Change(_, ..0) | Self::Pin)
    }
}
