//! From stat lines to a question about shooting.

use army::{Amount, second::Vehicle};

use super::{line::Line, vehicle};
use crate::{
    attack::Key,
    kr::{Blow, Body, Cover},
    odds::{Unanswerable, limits},
};

/// Shooting: who fires what, and at whom.
#[derive(Clone, Debug)]
pub struct Volley {
    pub(super) guns: Vec<Gun>,
    pub(super) target: Target,
    pub(super) shot: Shot,
}

/// How the target is seen.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shot {
    pub cover: Cover,
    /// The sum of KR-18's modifiers.
    pub modifier: i8,
    /// Whether a vehicle is hit in the side or rear.
    pub flank: bool,
    /// How far off a vehicle is.
    pub inches: u8,
}

/// Like weapons, in like hands.
#[derive(Clone, Debug)]
pub(super) struct Gun {
    pub(super) bs: u8,
    /// All that they fire between them.
    pub(super) shots: u32,
    pub(super) sustained: u8,
    /// How many models each hit falls on.
    pub(super) covers: u8,
    pub(super) template: bool,
    pub(super) ignores_cover: bool,
    pub(super) blow: Blow,
    pub(super) penetration: Option<Vec<Amount>>,
}

#[derive(Clone, Debug)]
pub(super) enum Target {
    /// In the order that they take wounds.
    Models(Vec<Body>),
    Vehicle(Vehicle),
}

impl Volley {
    /// Reads a question, as [`crate::odds::Volley::read`] does. A weapon may have its own BS, and
    /// the target may be a vehicle's hit locations.
    pub fn read(
        firers: &str,
        weapons: &str,
        target: &str,
        shot: Shot,
    ) -> Result<Self, Unanswerable> {
        let firers = Line::read(firers, &[Key::Bs])?;
        let guns = Line::read_all(weapons, &[Key::S])?;
        Unanswerable::unless_within(guns.len(), limits::KINDS, "kinds of weapon")?;
        let mut guns: Vec<_> = guns.into_iter().map(|gun| Gun::of(gun, &firers)).collect();
        let target = match vehicle::read(target)? {
            Some(vehicle) => {
                guns.iter_mut().for_each(|gun| gun.covers = 1);
                Target::Vehicle(vehicle)
            }
            None => Target::Models(models(target)?),
        };

        let shots: u64 = guns.iter().map(|gun| u64::from(gun.shots) * gun.spread()).sum();
        Unanswerable::unless_within(shots, limits::SHOTS.into(), "shots")?;
        let ways = guns.iter().map(|gun| gun.ways(&target)).fold(0, u64::saturating_add);
        Unanswerable::unless_within(ways, limits::WAYS as u64, "ways for the dice to fall")?;
        Ok(Self { guns, target, shot })
    }
}

fn models(target: &str) -> Result<Vec<Body>, Unanswerable> {
    let kinds = Line::read_all(target, &[Key::T])?;
    Unanswerable::unless_within(kinds.len(), limits::KINDS, "kinds of model")?;
    let alike = |kind: &Line| std::iter::repeat_n(kind.body(), kind.count.unwrap_or(1).into());
    let models: Vec<_> = kinds.iter().flat_map(alike).collect();
    Unanswerable::unless_within(wounds(&models), limits::TARGET_WOUNDS, "wounds in the target")?;
    Ok(models)
}

fn wounds(models: &[Body]) -> u32 {
    models.iter().map(|body| u32::from(body.wounds)).sum()
}

impl Gun {
    fn of(line: Line, firers: &Line) -> Self {
        let each = line.stats.known(Key::Shots).unwrap_or(1);
        Self {
            bs: line.stats.known(Key::Bs).unwrap_or(firers.stats.get(Key::Bs)),
            shots: u32::from(line.count.or(firers.count).unwrap_or(1)) * u32::from(each),
            sustained: line.sustained.unwrap_or(0),
            covers: line.covers.unwrap_or(1),
            template: line.template,
            ignores_cover: line.ignores_cover,
            blow: line.blow(),
            penetration: line.penetration,
        }
    }

    /// How many plain shots one of its shots counts as.
    fn spread(&self) -> u64 {
        u64::from(self.sustained.max(1)) * u64::from(self.covers)
    }

    /// Roughly how many paths it takes to follow one shot from each state of a target.
    fn ways(&self, target: &Target) -> u64 {
        let faces = |amount: &Amount| match *amount {
            Amount::Fixed(_) => 1,
            Amount::Rolled { dice, sides, .. } => u64::from(sides).saturating_pow(dice.into()),
        };
        match (target, &self.penetration) {
            (Target::Models(_), _) if self.sustained == 0 && self.covers == 1 => 0,
            (Target::Models(models), _) => 10 * self.spread() * u64::from(wounds(models)).pow(2),
            (Target::Vehicle(_), Some(listed)) => {
                listed.iter().map(faces).fold(6 * 6, u64::saturating_mul)
            }
            (Target::Vehicle(_), None) => 6 * 6 * 6 * faces(&self.blow.damage),
        }
    }
}
