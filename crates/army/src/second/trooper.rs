//! One miniature: its characteristics and saves.

use effects::Bonuses;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{
    Psyker, SpecialSave,
    findings::{Findings, Gap},
    save::Save,
    values::is_nothing,
};
use crate::{Model, Reading, Stat};

/// One miniature.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trooper {
    pub name: String,
    pub stats: Stats,
    pub armour: Option<Armour>,
    /// An unmodifiable save, taken as well as armour.
    pub invulnerable: Option<u8>,
    /// Those that it has against some attacks only. [`Self::saves`] counts them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub special_saves: Vec<SpecialSave>,
    /// What it carries, as positions in [`Sheet::weapons`](super::Sheet::weapons).
    pub weapons: Vec<usize>,
    pub psyker: Option<Psyker>,
}

/// A vehicle has 0 for whatever it lacks, and 1 Wound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    pub m: u8,
    pub ws: u8,
    pub bs: u8,
    pub s: u8,
    pub t: u8,
    pub w: u8,
    pub i: u8,
    pub a: u8,
    pub ld: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
#[display("{needs}+{}", if *on_two_dice { " on 2D6" } else { "" })]
pub struct Armour {
    pub needs: u8,
    pub on_two_dice: bool,
}

impl Armour {
    /// Some armour, or none, with a bonus to its save.
    pub fn improved(armour: Option<Self>, by: i8) -> Option<Self> {
        let Self { needs, on_two_dice } = armour.unwrap_or(Self { needs: 7, on_two_dice: false });
        let needs = needs.saturating_sub_signed(by).max(2);
        (needs <= if on_two_dice { 12 } else { 6 }).then_some(Self { needs, on_two_dice })
    }
}

/// What kind of model a stat line is for, which decides the characteristics that it needs.
#[derive(Clone, Copy)]
pub(super) enum Body {
    Living,
    Vehicle { walks: bool, shoots: bool },
}

impl Body {
    fn needs(self, stat: Stat) -> bool {
        match self {
            Self::Living => true,
            Self::Vehicle { walks, shoots } => {
                (walks && stat == Stat::M) || (shoots && stat == Stat::BS)
            }
        }
    }
}

impl Trooper {
    /// Changes its profile and saves by what some rules give. What it lacks, it still lacks.
    pub(super) fn improve(&mut self, by: Bonuses) {
        let changes = [
            (Stat::M, by.movement),
            (Stat::WS, by.ws),
            (Stat::BS, by.bs),
            (Stat::T, by.toughness),
            (Stat::I, by.initiative),
            (Stat::A, by.attacks),
            (Stat::Ld, by.leadership),
        ];
        for (stat, by) in changes {
            if let Some(value) = self.stats.get_mut(stat).filter(|value| **value > 0) {
                *value = value.saturating_add_signed(by).clamp(1, *bounds(stat).end());
            }
        }
        self.armour = Armour::improved(self.armour, by.save);
        for save in self.special_saves.iter_mut().filter(|save| !save.unmodifiable) {
            save.roll = Armour::improved(Some(save.roll), by.save).unwrap_or(save.roll);
        }
        self.invulnerable = self.invulnerable.into_iter().chain(by.invulnerable).min();
    }

    /// The model, as yet without weapons or powers.
    pub(super) fn read(model: &Model, body: Body, findings: &mut Findings) -> Self {
        let mut trooper = Self { name: model.name.clone(), ..Self::default() };
        if model.stats.is_empty() && matches!(body, Body::Living) {
            findings.gap(Gap::StatLine(model.name.clone()));
            return trooper;
        }
        trooper.stats = Stats::read(model, body, findings);
        for stat in [Stat::Sv, Stat::Inv] {
            let text = model.stats.text(stat).unwrap_or_default();
            match Save::all_in(text) {
                Some(saves) => trooper.wear(&saves, stat == Stat::Inv, text, findings),
                None => {
                    let wanted = "a roll such as 4+ or 3+ on 2D6, or a dash";
                    findings.unusable(stat.name(), &model.name, text, wanted);
                }
            }
        }
        trooper
    }
}

impl Stats {
    /// The characteristic, if it is one of the nine.
    pub fn get(&self, stat: Stat) -> Option<u8> {
        let mut stats = *self;
        stats.get_mut(stat).copied()
    }

    /// The characteristic, if it is one of the nine.
    pub fn get_mut(&mut self, stat: Stat) -> Option<&mut u8> {
        Some(match stat {
            Stat::M => &mut self.m,
            Stat::WS => &mut self.ws,
            Stat::BS => &mut self.bs,
            Stat::S => &mut self.s,
            Stat::T => &mut self.t,
            Stat::W => &mut self.w,
            Stat::I => &mut self.i,
            Stat::A => &mut self.a,
            Stat::Ld => &mut self.ld,
            Stat::Front | Stat::Side | Stat::Rear | Stat::HP | Stat::Sv | Stat::Inv => return None,
        })
    }

    fn read(model: &Model, body: Body, findings: &mut Findings) -> Self {
        let mut stats = Self::default();
        for stat in Stat::ALL {
            let Some(value) = stats.get_mut(stat) else { continue };
            let (text, bounds) = (model.stats.text(stat).unwrap_or_default(), bounds(stat));
            let number = match model.stats.number(stat) {
                _ if is_nothing(text) && !body.needs(stat) => continue,
                Reading::None if !text.is_empty() => Some(0),
                reading => reading.value(),
            };
            match number.filter(|number| bounds.contains(number)) {
                Some(number) => *value = number,
                None => {
                    let wanted = format!("one number from {} to {}", bounds.start(), bounds.end());
                    findings.unusable(stat.name(), &model.name, text, &wanted);
                }
            }
        }
        if let Body::Vehicle { .. } = body {
            stats.w = 1;
        }
        stats
    }
}

fn bounds(stat: Stat) -> RangeInclusive<u8> {
    match stat {
        Stat::M => 0..=30,
        Stat::T => 1..=10,
        Stat::W => 1..=20,
        Stat::Ld => 1..=12,
        _ => 0..=10,
    }
}
