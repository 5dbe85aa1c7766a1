//! What a volley risks for those who fire it, and what its odds assume.

use dice::{Chain, Distribution};
use serde::Serialize;

use super::{
    Salvoes, blast,
    volley::{Gun, Target},
    wounds_left,
};
use crate::{
    house::Kr,
    kr::{Area, Body, Stray},
    odds::{Counts, ShootOdds, percent},
    words,
};

/// Each risk is there only if some weapon runs it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Remarks {
    /// 2E-4: each jam costs its weapon a turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub jams: Option<Risk>,
    /// KR-19.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overheats: Option<Risk>,
    /// 2E-4: blasts that go off on their firers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub misfires: Option<Risk>,
    /// Firers who die of those two, if their Toughness is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub firers_lost: Option<Risk>,
    /// A sentence each.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub assumptions: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Risk {
    /// The chance of at least one.
    pub chance: f64,
    pub mean: f64,
}

impl Risk {
    /// The sum of some counts that are independent, each taken so many times.
    pub(crate) fn of(counts: impl Iterator<Item = (Distribution<u16>, u32)>) -> Option<Self> {
        let (mut none, mut mean) = (1.0, 0.0);
        for (count, times) in counts {
            none *= count.chance(|count| *count == 0).powf(times.into());
            mean += count.mean(|count| (*count).into()) * f64::from(times);
        }
        (mean > 0.0).then_some(Self { chance: 1.0 - none, mean })
    }
}

/// What one shot does to its firer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Backfire {
    Overheats,
    Detonates,
}

impl Remarks {
    /// Several as one, each with its own chance. They all assume the same.
    pub(super) fn mixed(parts: &[(&Self, f64)]) -> Self {
        let sum = |of: fn(&Self) -> Option<Risk>| {
            let risks = parts
                .iter()
                .filter_map(|(it, weight)| of(it).map(|it| (it.chance * weight, it.mean * weight)));
            risks.reduce(|a, b| (a.0 + b.0, a.1 + b.1)).map(|(chance, mean)| Risk { chance, mean })
        };
        Self {
            jams: sum(|it| it.jams),
            overheats: sum(|it| it.overheats),
            misfires: sum(|it| it.misfires),
            firers_lost: sum(|it| it.firers_lost),
            assumptions: parts.first().map(|(it, _)| it.assumptions.clone()).unwrap_or_default(),
        }
    }

    pub(super) fn of(rules: &Kr, volley: &Salvoes) -> Self {
        let each_shot = |count: &dyn Fn(&Gun) -> Distribution<u16>| {
            Risk::of(volley.guns.iter().map(|gun| (count(gun), gun.shots())))
        };
        let backfires =
            |how| each_shot(&|gun| volley.backfire(rules, gun).map(|it| (*it == Some(how)).into()));
        let jams = |gun: &Gun| {
            let shot = volley.one_shot(rules, gun);
            shot.map(|(_, landed)| landed.jams.iter().copied().map(u16::from).sum())
        };
        let firers_lost = volley.firer.and_then(|firer| {
            Risk::of(
                volley.guns.iter().map(|gun| (volley.dies(rules, gun, firer), gun.count.into())),
            )
        });
        Self {
            jams: each_shot(&jams),
            overheats: backfires(Backfire::Overheats),
            misfires: backfires(Backfire::Detonates),
            firers_lost,
            assumptions: volley.assumptions(rules),
        }
    }
}

impl Salvoes {
    fn backfire(&self, rules: &Kr, gun: &Gun) -> Distribution<Option<Backfire>> {
        self.one_shot(rules, gun).and_then(|(hits, landed)| match landed.strays {
            0 => Distribution::certain((hits.ones > 0).then_some(Backfire::Overheats)),
            _ => blast::strays(self.range())
                .map(|stray| (*stray == Stray::Detonates).then_some(Backfire::Detonates)),
        })
    }

    /// Whether one firer dies of his own shots.
    fn dies(&self, rules: &Kr, gun: &Gun, firer: super::survivors::Kind) -> Distribution<u16> {
        let (backfire, unhurt) =
            (self.backfire(rules, gun), Distribution::certain(firer.body.wounds));
        let left = Chain::default().repeat(&unhurt, gun.each.into(), |&wounds| {
            let hit = |blow, body| wounds_left(rules, blow, 1, Body { wounds, ..body });
            backfire.and_then(|how| match how {
                Some(Backfire::Overheats) => hit(gun.blow.overheated(), firer.body),
                Some(Backfire::Detonates) => hit(gun.blow, firer.under_blast),
                None => Distribution::certain(wounds),
            })
        });
        left.map(|left| (*left == 0).into())
    }

    fn assumptions(&self, rules: &Kr) -> Vec<String> {
        let mut blasts = self.guns.iter().filter(|gun| gun.area == Some(Area::Blast)).peekable();
        if blasts.peek().is_none() {
            return Vec::new();
        }
        let (ranks, base) = (self.ranks(), self.base);
        let target = match &self.target {
            Target::Models(kinds) => match kinds.iter().map(|kind| kind.count).sum() {
                1 => format!("one model on a {base} mm base"),
                models => format!(
                    "{models} models on {base} mm bases, in the board's own ranks, {} wide",
                    ranks.wide
                ),
            },
            Target::Vehicle(_) => format!("one vehicle on a {base} mm base"),
        };
        let range = match self.shot.inches {
            0 => "With no range given, it may drift the full 10\".".into(),
            inches => format!("At {inches}\" it drifts no more than {}\".", (inches / 2).min(10)),
        };
        let mut sentences = vec![format!("A blast that misses scatters over {target}. {range}")];
        for gun in blasts.filter(|gun| gun.radius.is_none()) {
            let (models, radius) = (gun.covers.unwrap_or(1), gun.radius(rules, &ranks));
            let (models, radius) = (words::count(models, "model"), f64::from(radius) / 10.0);
            sentences.push(format!(
                "A blast that covers {models} is taken to have a {radius}\" radius."
            ));
        }
        sentences.dedup();
        sentences
    }
}

impl ShootOdds {
    /// Losses, with nothing more to be said.
    pub fn of(casualties: Counts, wounds: Counts) -> Self {
        Self { casualties, wounds, vehicle: None, remarks: Remarks::default() }
    }

    /// Its risks and assumptions, a sentence each.
    pub fn notes(&self) -> Vec<String> {
        let Remarks { jams, overheats, misfires, firers_lost, assumptions } = &self.remarks;
        let risks = [
            ("A weapon jams", jams),
            ("A weapon Gets Hot!", overheats),
            ("A blast goes off on its firer", misfires),
            ("A firer dies", firers_lost),
        ];
        let risks = risks.into_iter().filter_map(|(what, risk)| {
            risk.map(|it| {
                format!("{what} in {} of volleys; {:.2} on average.", percent(it.chance), it.mean)
            })
        });
        risks.chain(assumptions.iter().cloned()).collect()
    }
}
