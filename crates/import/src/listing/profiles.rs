//! Tells what a profile describes from the names of its columns, since the names of its kinds
//! differ between editions and authors.

use army::{Model, Profile, Reading, SpecialRule, Stat, Weapon};
use itertools::Itertools;

use super::{names::covers, second};
use crate::spelling;

/// A row of one of a list's tables.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct RawProfile {
    pub(crate) name: String,
    /// The table's own name: "Unit", "Weapon", "Abilities".
    pub(crate) kind: String,
    /// Each column's heading and value.
    pub(crate) columns: Vec<(String, String)>,
}

const MOVE: &[&str] = &["m", "mv", "move", "movement"];
const FRONT: &[&str] = &["front", "frontarmor", "frontarmour", "f"];
const REAR: &[&str] = &["rear", "reararmor", "reararmour"];
const BUILDING: &[&str] = &["armourvalue", "armorvalue"];
const HULL: &[&str] = &["hp", "hullpoints"];
const CAPACITY: &[&str] = &["capacity", "transportcapacity"];
const WEAPON_NOTES: &[&str] = &["info", "notes", "abilities", "special"];
const REFERENCES: &[&str] = &["pg", "page", "ref", "book"];

/// The headings that each stat goes by in one kind of stat line.
type Layout = &'static [(Stat, &'static [&'static str])];

const INFANTRY: Layout = &[
    (Stat::M, MOVE),
    (Stat::WS, &["ws"]),
    (Stat::BS, &["bs"]),
    (Stat::S, &["s"]),
    (Stat::T, &["t"]),
    (Stat::W, &["w"]),
    (Stat::I, &["i"]),
    (Stat::A, &["a"]),
    (Stat::Ld, &["ld"]),
    (Stat::Sv, &["sv", "save"]),
    (Stat::Inv, &["inv", "invulnerable", "invulnerablesave"]),
];
const SPANISH_INFANTRY: Layout = &[
    (Stat::WS, &["ha"]),
    (Stat::BS, &["hp"]),
    (Stat::S, &["f"]),
    (Stat::T, &["r"]),
    (Stat::W, &["h"]),
    (Stat::I, &["i"]),
    (Stat::A, &["a"]),
    (Stat::Ld, &["l"]),
    (Stat::Sv, &["s"]),
];
const VEHICLE: Layout = &[
    (Stat::WS, &["ws"]),
    (Stat::BS, &["bs"]),
    (Stat::S, &["s", "str"]),
    (Stat::Front, FRONT),
    (Stat::Side, &["side", "sidearmor", "sidearmour"]),
    (Stat::Rear, REAR),
    (Stat::I, &["i"]),
    (Stat::A, &["a"]),
    (Stat::HP, HULL),
];
/// Facings headed F, S and R, which leaves STR for Strength.
const TERSE_VEHICLE: Layout = &[
    (Stat::WS, &["ws"]),
    (Stat::BS, &["bs"]),
    (Stat::S, &["str"]),
    (Stat::Front, FRONT),
    (Stat::Side, &["s"]),
    (Stat::Rear, &["r"]),
    (Stat::I, &["i"]),
    (Stat::A, &["a"]),
];
const FORTIFICATION: Layout =
    &[(Stat::Front, BUILDING), (Stat::Side, BUILDING), (Stat::Rear, BUILDING), (Stat::HP, HULL)];

impl RawProfile {
    /// A heading and its value, on one line unless the column holds a list of lines.
    pub(crate) fn column(heading: &str, value: &str) -> (String, String) {
        let separator = if second::holds_lines(heading) { "\n" } else { " " };
        (heading.to_owned(), spelling::tidy_lines(value).join(separator))
    }

    pub(super) fn value(&self, headings: &[&str]) -> Option<&str> {
        let is_it = |heading: &str| headings.iter().any(|key| spelling::has_key(heading, key));
        self.columns.iter().find(|(heading, _)| is_it(heading)).map(|(_, value)| value.as_str())
    }

    pub(super) fn has_all(&self, headings: &[&str]) -> bool {
        headings.iter().all(|heading| self.value(&[heading]).is_some())
    }

    /// Whether it is a stat line with a Movement value, which 3rd to 7th edition never have.
    pub(super) fn has_movement(&self) -> bool {
        self.value(MOVE).is_some() && self.columns.len() > 3
    }

    /// Whether it is a stat line of 3rd to 7th edition.
    pub(super) fn is_classic(&self) -> bool {
        !self.has_movement() && self.stat_line().is_some()
    }

    /// The model that it describes, with a count of one, if it is a stat line of 3rd to 7th
    /// edition or that of a 2nd-edition trooper.
    pub(crate) fn stat_line(&self) -> Option<Model> {
        let layout = if self.has_movement() {
            self.has_all(&["ws", "bs", "s", "t", "w", "i", "a", "ld"]).then_some(INFANTRY)?
        } else if self.has_all(&["ws", "t"]) {
            INFANTRY
        } else if self.has_all(&["ha", "hp", "f", "r", "h"]) {
            SPANISH_INFANTRY
        } else if self.has_all(&["bs", "f", "s", "r"]) {
            TERSE_VEHICLE
        } else if self.value(FRONT).is_some() && self.value(REAR).is_some() {
            VEHICLE
        } else {
            self.value(BUILDING).map(|_| FORTIFICATION)?
        };
        let stats: Profile = layout
            .iter()
            .filter_map(|(stat, headings)| Some((*stat, self.value(headings)?)))
            .collect();
        let kind = self.value(&["unittype", "type", "buildingtype"]).unwrap_or_default();
        // Some catalogues give the unit type only as the name of the table.
        let table = ["Monstrous Creature", "Walker", "Flyer", "Artillery"]
            .into_iter()
            .find(|table| covers(&self.kind, table) && is_blank(kind));
        let (name, kind) = (self.name.clone(), table.unwrap_or(kind).to_owned());
        Some(Model { name, count: 1, kind, stats, ..Model::default() })
    }

    /// The weapon that it describes, with a count of one.
    pub(crate) fn weapon(&self) -> Option<Weapon> {
        if let Some(weapon) = second::weapon(self) {
            return Some(weapon);
        }
        let text = |headings| self.value(headings).unwrap_or_default().to_owned();
        let weapon = Weapon { name: self.name.clone(), count: 1, ..Weapon::default() };
        if self.value(&["ap", "fp"]).is_none() {
            let is_prose = spelling::key(&self.kind).starts_with("meleeweapon");
            return is_prose.then(|| Weapon { kind: "Melee".to_owned(), ..weapon });
        }
        let parts = [
            self.value(&["type", "tipo"]),
            self.weapon_notes().filter(|notes| is_list_of_names(notes)),
        ];
        let mut weapon = Weapon {
            range: text(&["range", "alcance"]),
            strength: text(&["strength", "s", "str", "f", "fuerza"]),
            ap: text(&["ap", "fp"]),
            kind: parts.into_iter().flatten().filter(|part| !part.is_empty()).join(", "),
            ..weapon
        };
        // What has a Strength and no range, as a planted bomb has, is used in melee.
        if weapon.range() == Reading::None
            && weapon.strength().value().is_some()
            && weapon.kind().value().is_none()
        {
            let rules = Some(&weapon.kind).filter(|rules| !is_blank(rules));
            weapon.kind = rules.map_or("Melee".to_owned(), |rules| format!("Melee, {rules}"));
        }
        Some(weapon)
    }

    /// Its name and texts if it describes wargear, with a column of saves put into words.
    pub(super) fn wordings(&self) -> Vec<String> {
        let is_power = ["psychic", "power", "warlord"].iter().any(|it| covers(&self.kind, it));
        if is_power || self.stat_line().is_some() {
            return Vec::new();
        }
        let worded = |(heading, value): &(String, String)| match spelling::key(heading).as_str() {
            "sv" | "save" | "savingthrow" | "armoursave" => format!("Save {value}"),
            "inv" | "invulnerable" | "invulnerablesave" => format!("Invulnerable {value}"),
            _ => value.clone(),
        };
        self.columns.iter().map(worded).chain([self.name.clone()]).collect()
    }

    fn weapon_notes(&self) -> Option<&str> {
        self.value(WEAPON_NOTES).filter(|notes| !is_blank(notes))
    }

    /// How many passengers it says can be carried.
    pub(super) fn capacity(&self) -> Option<&str> {
        self.value(CAPACITY).filter(|capacity| !is_blank(capacity) && *capacity != "0")
    }

    /// How many of them may fire out, if it gives a number.
    pub(super) fn fire_points(&self) -> Option<u8> {
        let said = self.capacity().and(self.value(&["firepoints", "firepoint"]))?;
        said.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok().filter(|points| *points > 0)
    }

    /// Whatever it says that a stat line, a weapon or a capacity does not.
    pub(super) fn rule(&self) -> Option<SpecialRule> {
        let text = if self.stat_line().is_some()
            || self.value(CAPACITY).is_some()
            || second::is_read_elsewhere(self)
        {
            return None;
        } else if self.weapon().is_some() && self.value(&["ap", "fp"]).is_some() {
            self.weapon_notes().filter(|notes| !is_list_of_names(notes))?.to_owned()
        } else {
            let tells = |(heading, value): &&(String, String)| {
                !is_blank(value) && !REFERENCES.contains(&spelling::key(heading).as_str())
            };
            match self.columns.iter().filter(tells).collect::<Vec<_>>()[..] {
                [] if !spelling::key(&self.kind).starts_with("abilit") => return None,
                [(_, value)] => value.clone(),
                ref columns => {
                    columns.iter().map(|(heading, value)| format!("{heading}: {value}")).join("; ")
                }
            }
        };
        Some(SpecialRule { name: self.name.clone(), text })
    }
}

pub(super) fn is_blank(value: &str) -> bool {
    matches!(spelling::key(value).as_str(), "" | "na" | "none")
}

/// Whether a weapon's notes are names of rules, as against a sentence.
fn is_list_of_names(notes: &str) -> bool {
    notes.split(',').all(|name| name.split_whitespace().count() <= 3)
}
