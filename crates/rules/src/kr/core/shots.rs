//! 2E-4: a salvo's dice, from the roll to hit through sustained fire to a blast's scatter.

use board::{Hour, Inches};
use dice::{Dice, Die, Pool, Purpose, Roll, Seat};
use effects::Defence;

use super::{Hits, Needs, Watch};
use crate::house::Kr;

const SUSTAINED: Purpose = Purpose::new("sustained-fire", "Sustained fire").rule("2E-4");
const SCATTER: Purpose = Purpose::new("scatter", "A miss scatters").rule("2E-4");
const ARTILLERY: Purpose =
    Purpose::new("artillery", "Artillery die (on a D6, twice the face, or 6 for Misfire)")
        .rule("2E-4");

/// What a weapon lays over its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Area {
    Blast,
    Template,
}

/// Like weapons that are fired together.
#[derive(Clone, Copy, Debug)]
pub struct Shots {
    pub weapons: u16,
    /// How many shots each fires.
    pub each: u8,
    /// There is none if they can't hit.
    pub needs: Option<Needs>,
    pub area: Option<Area>,
    pub sustained: u8,
    pub gets_hot: bool,
    /// Whether each hit, and each blast that strays, counts as two.
    pub linked: bool,
    /// KR-30.
    pub picks: bool,
}

/// What the hits and misses of some shots come to.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Landed {
    /// Hits, or for a blast or template, how many are on target.
    pub hits: u16,
    /// Blasts that missed, and scatter.
    pub strays: u16,
    /// How many jams each weapon that jammed has.
    pub jams: Vec<u8>,
}

impl Shots {
    fn count(self) -> u16 {
        self.weapons * u16::from(self.each)
    }

    /// There is no roll if they can't hit. A template needs none, and always hits.
    pub fn roll_to_hit<D: Dice>(self, dice: &mut D, by: Seat) -> Result<Option<Hits>, D::Wait> {
        if self.area == Some(Area::Template) {
            return Ok(Some(Hits { hits: self.count(), ..Hits::default() }));
        }
        let watch = Watch { ones: self.gets_hot, sixes: self.picks && self.area.is_none() };
        self.needs.map(|needs| needs.roll(dice, by, self.count(), watch)).transpose()
    }

    /// Rolls any sustained fire dice. Only a weapon that hit can jam.
    pub fn land<D: Dice>(
        self,
        dice: &mut D,
        rules: &Kr,
        by: Seat,
        Hits { hits, ones, .. }: Hits,
    ) -> Result<Landed, D::Wait> {
        let strays = if self.area == Some(Area::Blast) { self.count() - hits - ones } else { 0 };
        let barrels = 1 + u16::from(self.linked);
        let strays = strays * barrels;
        if self.sustained == 0 || hits == 0 {
            return Ok(Landed { hits: hits * barrels, strays, jams: Vec::new() });
        }
        let mut landed = Landed { hits: 0, strays, jams: vec![0; hits.min(self.weapons).into()] };
        // Single dice are thrown together. A weapon with more throws its own, to keep its own jams.
        let (throws, count) =
            if self.sustained == 1 { (1, hits) } else { (hits, self.sustained.into()) };
        for throw in 0..throws {
            let burst = sustain(dice, rules, by, count)?;
            landed.hits += burst.hits * barrels;
            for jam in 0..burst.jams {
                let weapon = usize::from(if self.sustained == 1 { jam } else { throw });
                let weapon = weapon % landed.jams.len();
                landed.jams[weapon] += 1;
            }
        }
        landed.jams.retain(|jams| *jams > 0);
        Ok(landed)
    }
}

/// What becomes of a blast that missed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stray {
    /// With its direction and inches, unless it lands on target after all.
    Lands(Option<(Hour, u8)>),
    /// It goes off on the firer.
    Detonates,
    Dud,
}

impl Stray {
    /// It drifts no more than half the range.
    pub fn roll<D: Dice>(dice: &mut D, by: Seat, range: Inches) -> Result<Self, D::Wait> {
        let arrow = dice.roll(Roll::of(Pool::one(Die::Scatter), &SCATTER, by))?.score();
        let most = u8::try_from(range.half().hundredths() / 100).unwrap_or(u8::MAX);
        Ok(match (dice.roll(Roll::d6(&ARTILLERY, by))?.score(), Hour::new(arrow).ok()) {
            (6, None) => Self::Detonates,
            (6, Some(_)) => Self::Dud,
            (face, hour) => Self::Lands(hour.map(|hour| (hour, (face * 2).min(most)))),
        })
    }
}

/// What each face says, if the roll with this key is made on a specially marked die.
pub fn markings(rules: &Kr, key: &str) -> Option<Vec<String>> {
    let hits = |hits: u8| if hits == 0 { "Jam".into() } else { hits.to_string() };
    if key == SUSTAINED.key {
        Some(rules.sustained_fire.iter().map(|face| hits(face.get())).collect())
    } else if key == ARTILLERY.key {
        Some(["2", "4", "6", "8", "10", "Misfire"].map(String::from).into())
    } else {
        None
    }
}

/// What some sustained fire dice come to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Burst {
    pub hits: u16,
    pub jams: u16,
}

pub fn sustain<D: Dice>(dice: &mut D, rules: &Kr, by: Seat, count: u16) -> Result<Burst, D::Wait> {
    let mut burst = Burst::default();
    for (face, dice) in dice.roll(Roll::d6(&SUSTAINED, by).times(count))?.iter() {
        match rules.sustained_fire[usize::from(face) - 1].get() {
            0 => burst.jams += dice,
            hits => burst.hits += u16::from(hits) * dice,
        }
    }
    Ok(burst)
}

/// How many partly covered models are hit, given their Reaction (KR-38).
pub fn partly_hit<D: Dice>(
    dice: &mut D,
    rules: &Kr,
    by: Seat,
    models: u16,
    reaction: Defence,
) -> Result<u16, D::Wait> {
    const PARTLY: Purpose =
        Purpose::new("partly-covered", "Partly covered").rule("2E-4").verdicts("hit", "missed");
    let needs = reaction.partly_covered.unwrap_or(rules.partly_covered.get());
    Ok(dice.roll(Roll::d6(&PARTLY, by).times(models).at_least(needs))?.passes())
}
