//! From stat lines to a question about shooting.

use army::{Amount, second::Vehicle};
use board::Inches;
use effects::{Ability, Bearing, Condition, Conditions, InForce, SpecialRules};
use field::InRanks;

use super::{blast, line::Line, survivors::Kind, vehicle};
use crate::{
    attack::Key,
    house::Kr,
    kr::{Area, Blow, Cover, Quarry, under_fire},
    odds::{Unanswerable, limits},
};

/// The millimetres across a base, unless a line says, and across a vehicle's.
pub(super) const BASE: u8 = 25;
const VEHICLE_BASE: u8 = 90;

/// Shooting: each way that it can stand once both sides' rules have taken their tests, with its chance.
#[derive(Clone, Debug)]
pub struct Volley(pub(super) Vec<(Salvoes, f64)>);

/// Who fires what, and at whom.
#[derive(Clone, Debug)]
pub(super) struct Salvoes {
    pub(super) guns: Vec<Gun>,
    /// What the firers are like, if their line has a Toughness.
    pub(super) firer: Option<Kind>,
    pub(super) target: Target,
    /// The millimetres across each of the target's bases.
    pub(super) base: u8,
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
    /// How far off it is, or 0 if nobody has said. It tells on penetration and on a blast's drift.
    pub inches: u8,
}

/// Like weapons, in like hands.
#[derive(Clone, Debug)]
pub(super) struct Gun {
    pub(super) bs: u8,
    pub(super) count: u16,
    /// How many shots each fires.
    pub(super) each: u8,
    pub(super) sustained: u8,
    pub(super) area: Option<Area>,
    /// How many models its blast or template hits when it is on target, if its line says.
    pub(super) covers: Option<u16>,
    /// Its blast's, in tenths of an inch, if its line says.
    pub(super) radius: Option<u8>,
    pub(super) gets_hot: bool,
    pub(super) linked: bool,
    pub(super) ignores_cover: bool,
    /// What special rules add, for firers who stand still.
    pub(super) to_hit: i8,
    pub(super) blow: Blow,
    pub(super) penetration: Option<Vec<Amount>>,
}

#[derive(Clone, Debug)]
pub(super) enum Target {
    /// In the order that they take wounds.
    Models(Vec<Kind>),
    Vehicle(Vehicle),
}

impl Volley {
    /// Reads a question, as [`crate::odds::Salvoes::read`] does. A weapon may have its own BS, and
    /// the target may be a vehicle's hit locations.
    pub fn read(
        rules: &Kr,
        firers: &str,
        weapons: &str,
        target: &str,
        shot: Shot,
    ) -> Result<Self, Unanswerable> {
        let rules = &rules.special_rules;
        let firers = Line::read(rules, firers, &[Key::Bs])?;
        let guns = Line::read_all(rules, weapons, &[Key::S])?;
        Unanswerable::unless_within(guns.len(), limits::KINDS, "kinds of weapon")?;
        let (quarry, targets) = match vehicle::read(rules, target)? {
            Some(vehicle) => (
                Quarry::having(true, |_| false).conditions(),
                vec![((Target::Vehicle(vehicle), VEHICLE_BASE), 1.0)],
            ),
            None => models(rules, target, shot.cover)?,
        };
        let conditions = quarry.with(Condition::Shooting).with(Condition::Stationary);
        let own = Vec::from_iter([&firers].into_iter().chain(&guns));
        let mut ways = Vec::new();
        for (now, chance) in Line::settled(rules, &own, Bearing::Shooting, conditions)?.iter() {
            let guns: Vec<_> =
                guns.iter().map(|gun| gun.under(rules, Some(&firers), now)).collect();
            for (target, given) in &targets {
                ways.push((
                    Salvoes::new(&firers.under(rules, None, now), &guns, target.clone(), shot)?,
                    chance * given,
                ));
            }
        }
        Ok(Self(ways))
    }
}

/// A target, with the millimetres across the widest of its bases.
type Based = (Target, u8);

impl Salvoes {
    fn new(
        firers: &Line,
        guns: &[Line],
        (target, base): Based,
        shot: Shot,
    ) -> Result<Self, Unanswerable> {
        let mut guns: Vec<_> = guns.iter().map(|gun| Gun::of(gun.clone(), firers)).collect();
        if matches!(target, Target::Vehicle(_)) {
            guns.iter_mut().for_each(|gun| gun.covers = gun.covers.map(|_| 1));
        }
        let shots: u64 = guns.iter().map(|gun| u64::from(gun.shots()) * gun.spread()).sum();
        Unanswerable::unless_within(shots, limits::SHOTS.into(), "shots")?;
        let ways = guns.iter().map(|gun| gun.ways(&target)).fold(0, u64::saturating_add);
        Unanswerable::unless_within(ways, limits::WAYS as u64, "ways for the dice to fall")?;
        let firer = firers.stats.known(Key::T).map(|_| firers.kind());
        Ok(Self { guns, firer, target, base, shot })
    }

    /// The target, as the board would draw it up.
    pub(super) fn ranks(&self) -> InRanks {
        let models = match &self.target {
            Target::Models(kinds) => kinds.iter().map(|kind| usize::from(kind.count)).sum(),
            Target::Vehicle(_) => 1,
        };
        InRanks::new(models, self.base)
    }

    /// If nobody has said, it is too long to hold back a blast's drift.
    pub(super) fn range(&self) -> Inches {
        Inches::whole(if self.shot.inches == 0 { u8::MAX } else { self.shot.inches }.into())
    }
}

/// The conditions that hold for those who fire at some models, and the ways that their tests can leave them.
fn models(
    rules: &SpecialRules,
    target: &str,
    cover: Cover,
) -> Result<(Conditions, Vec<(Based, f64)>), Unanswerable> {
    let lines = Line::read_all(rules, target, &[Key::T])?;
    Unanswerable::unless_within(lines.len(), limits::KINDS, "kinds of model")?;
    let kinds = |now: &InForce| {
        Vec::from_iter(lines.iter().map(|line| line.under(rules, None, now).kind()))
    };
    Unanswerable::unless_within(
        wounds(&kinds(&InForce::NOTHING)),
        limits::TARGET_WOUNDS,
        "wounds in the target",
    )?;
    let base = lines.iter().filter_map(|line| line.base).max().unwrap_or(BASE);
    let ways = Line::settled(
        rules,
        &Vec::from_iter(&lines),
        Bearing::BeingShot,
        under_fire(cover != Cover::Open),
    )?;
    let ways = ways.iter().map(|(now, chance)| ((Target::Models(kinds(now)), base), chance));
    Ok((lines[0].as_quarry(), ways.collect()))
}

fn wounds(kinds: &[Kind]) -> u32 {
    kinds.iter().map(|kind| u32::from(kind.count) * u32::from(kind.body.wounds)).sum()
}

impl Gun {
    fn of(line: Line, firers: &Line) -> Self {
        let listed = line.stats.known(Key::Bs).unwrap_or(firers.stats.get(Key::Bs));
        let is_blast = line.covers.is_some() || line.radius.is_some();
        Self {
            bs: [firers, &line].iter().fold(listed, |bs, it| {
                if bs > 0 { effects::Number::changed(bs, it.rules.bonuses.bs) } else { 0 }
            }),
            count: line.count.or(firers.count).unwrap_or(1),
            each: line.stats.known(Key::Shots).unwrap_or(1),
            sustained: line.sustained.unwrap_or(0),
            area: line.template.then_some(Area::Template).or(is_blast.then_some(Area::Blast)),
            covers: line.covers.map(u16::from),
            radius: line.radius,
            gets_hot: line.rules.has(Ability::Overheats),
            linked: line.rules.has(Ability::Linked),
            ignores_cover: line.rules.has(Ability::IgnoresCover),
            to_hit: line.rules.to_hit[1],
            blow: line.blow(),
            penetration: line.penetration,
        }
    }

    /// All that they fire between them.
    pub(super) fn shots(&self) -> u32 {
        u32::from(self.count) * u32::from(self.each)
    }

    /// Its blast's radius, or else the one that best fits how many models it covers.
    pub(super) fn radius(&self, rules: &Kr, target: &InRanks) -> u8 {
        self.radius
            .unwrap_or_else(|| blast::radius_covering(rules, target, self.covers.unwrap_or(1)))
    }

    /// How many plain shots one of its shots counts as.
    fn spread(&self) -> u64 {
        u64::from(self.sustained.max(1))
            * u64::from(self.covers.unwrap_or(1))
            * (1 + u64::from(self.linked))
    }

    /// Roughly how many paths it takes to follow one shot from each state of a target.
    fn ways(&self, target: &Target) -> u64 {
        let faces = |amount: &Amount| match *amount {
            Amount::Fixed(_) => 1,
            Amount::Rolled { dice, sides, .. } => u64::from(sides).saturating_pow(dice.into()),
        };
        match (target, &self.penetration) {
            (Target::Models(_), _) if self.sustained == 0 => 0,
            (Target::Models(kinds), _) => 10 * self.spread() * u64::from(wounds(kinds)).pow(2),
            (Target::Vehicle(_), Some(listed)) => {
                listed.iter().map(faces).fold(6 * 6, u64::saturating_mul)
            }
            (Target::Vehicle(_), None) => 6 * 6 * 6 * faces(&self.blow.damage),
        }
    }
}
