//! The blows of one round on one front, folded Initiative step by Initiative step.

use std::collections::BTreeMap;

use dice::{Chain, Distribution, Seat};

use super::{Band, Unanswerable, limits, question::wounds, rolled};
use crate::{
    attack::{
        Attack, Batch, Charts, Contest, Harm, Key, Part, Posture, Rank, Rerolls, Roller, Side,
        Stance, Target, Test,
    },
    house::Challenges,
};

/// Two bodies of models that strike only each other. It keeps what it has worked out, so asking
/// for another round costs little.
pub(super) struct Exchange<'a> {
    charts: Charts<'a>,
    ranks: [Vec<Rank>; 2],
    /// Each side's rerolls for a round.
    cheers: [u8; 2],
    /// For each kind of blow, where one leads.
    chains: BTreeMap<(Side, Attack, Test), Chain<Struck>>,
    /// For each number of them, where they all do.
    volleys: BTreeMap<(Side, Attack, Test, Struck), Distribution<Struck>>,
    ways: usize,
}

/// What a blow can change: its target, and the rerolls of the striker and the struck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Struck {
    harm: Harm,
    cheers: Eager,
}

/// The policy for Get 'im Boss: blow by blow, each reroll goes on the first die that fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Eager {
    striker: u8,
    struck: u8,
}

impl<D> Rerolls<D> for Eager {
    fn one_die(&mut self, _: &mut D, roller: Roller) -> bool {
        let left = match roller {
            Roller::Attacker(_) => &mut self.striker,
            Roller::Defender(_) => &mut self.struck,
        };
        left.checked_sub(1).map(|fewer| *left = fewer).is_some()
    }
}

/// Where a round stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Fray {
    harm: [Harm; 2],
    cheers: [u8; 2],
}

impl Band {
    /// Its ranks in a part of it.
    pub(super) fn part(&self, part: Part) -> impl Iterator<Item = Rank> {
        let held = move |(position, _): &(usize, _)| part.holds(Some(*position) == self.champion);
        self.ranks.iter().copied().enumerate().filter(held).map(|(_, rank)| rank)
    }

    fn others(&self) -> u32 {
        self.part(Part::Others).map(|rank| u32::from(rank.health.models)).sum()
    }
}

impl<'a> Exchange<'a> {
    pub(super) fn new(
        charts: Charts<'a>,
        house: &Challenges,
        bands: &[Band; 2],
        contest: Option<Contest>,
        parts: [Part; 2],
    ) -> Result<Self, Unanswerable> {
        let ranks = Side::BOTH.map(|side| Vec::from_iter(bands[side].part(parts[side])));
        for ranks in &ranks {
            Unanswerable::unless_within(wounds(ranks), limits::MELEE_WOUNDS, "wounds in a unit")?;
            if ranks.iter().any(|rank| rank.stats.rolled(Key::S).is_some()) {
                return Err(Unanswerable::Unfit("In a melee, give Strength as one number."));
            }
        }
        let cheers = Side::BOTH.map(|side| {
            let (own, enemy) = (bands[side].others(), bands[side.other()].others());
            let cheered = contest.filter(|_| parts[side] == Part::Champion);
            cheered.map_or(0, |contest| contest.cheers(side, own, enemy > 0, house))
        });
        Ok(Self {
            charts,
            ranks,
            cheers,
            chains: BTreeMap::new(),
            volleys: BTreeMap::new(),
            ways: 0,
        })
    }

    pub(super) fn target(&self, side: Side, harm: Harm) -> Target<'_> {
        Target { harm, ..Target::new(Seat::BOTH[side], &self.ranks[side]) }
    }

    /// The harm that each side has taken after one more round.
    pub(super) fn round(
        &mut self,
        harm: [Harm; 2],
        stances: [Stance; 2],
    ) -> Result<Distribution<[Harm; 2]>, Unanswerable> {
        let mut frays = Distribution::certain(Fray { harm, cheers: self.cheers });
        for step in Charts::initiative_steps() {
            let due = |side: Side| {
                self.ranks[side]
                    .iter()
                    .any(|rank| self.charts.initiative(&rank.stats, stances[side]) == step)
            };
            if Side::BOTH.into_iter().any(due) {
                let mut after = Vec::new();
                for (&fray, chance) in frays.iter() {
                    after.extend(self.step(fray, chance, step, stances)?);
                }
                frays = after.into_iter().collect();
            }
        }
        Ok(frays.map(|fray| fray.harm))
    }

    /// Everyone who stands at the start of a step strikes in it, even if he falls in it.
    fn step(
        &mut self,
        start: Fray,
        chance: f64,
        step: u8,
        stances: [Stance; 2],
    ) -> Result<Vec<(Fray, f64)>, Unanswerable> {
        let mut frays = vec![(start, chance)];
        for side in Side::BOTH {
            let (charts, stance) = (self.charts, stances[side]);
            let enemy = self.target(side.other(), start.harm[side.other()]);
            let strikers = self.target(side, start.harm[side]).living();
            let batches: Vec<_> = strikers
                .filter(|rank| {
                    charts.initiative(&rank.stats, stance) == step && enemy.front().is_some()
                })
                .map(|rank| charts.blows(&rank, stance, enemy, Posture::default()))
                .map(|attack| charts.aim(Seat::BOTH[side], attack, 0, enemy))
                .filter(Batch::can_hurt)
                .collect();
            for (number, batch) in batches.iter().enumerate() {
                if number > 0 {
                    frays = Distribution::from_iter(frays)
                        .iter()
                        .map(|(f, chance)| (*f, chance))
                        .collect();
                }
                frays = self.strike(&frays, side, batch)?;
            }
        }
        Ok(frays)
    }

    fn strike(
        &mut self,
        frays: &[(Fray, f64)],
        side: Side,
        batch: &Batch,
    ) -> Result<Vec<(Fray, f64)>, Unanswerable> {
        let (charts, enemy) = (self.charts, side.other());
        let target = Target::new(Seat::BOTH[enemy], &self.ranks[enemy]);
        let blow = |&Struck { harm, cheers }: &Struck| {
            Distribution::of(|dice| {
                let (mut targets, mut cheers) = ([Target { harm, ..target }], cheers);
                charts.resolve(dice, &mut cheers, &mut [batch.single()], &mut targets)?;
                let mut harm = targets[0].harm.lasting();
                harm.scored = targets[0].harm.scored;
                Ok(Struck { harm, cheers })
            })
        };
        let mut after = Vec::new();
        for &(mut fray, chance) in frays {
            let cheers = Eager { striker: fray.cheers[side], struck: fray.cheers[enemy] };
            let start = Struck { harm: fray.harm[enemy], cheers };
            let ends =
                self.volleys.entry((side, batch.attack, batch.harm, start)).or_insert_with(|| {
                    let chain =
                        self.chains.entry((side, batch.single().attack, batch.harm)).or_default();
                    let ends =
                        rolled::repeat(chain, &Distribution::certain(start), batch.attack, blow);
                    // A step along a chain costs a small part of what merging a state does.
                    self.ways += chain.size() * batch.attack.most_dice() as usize / 16;
                    ends
                });
            self.ways += ends.iter().len();
            Unanswerable::unless_within(self.ways, limits::WAYS, "ways for a melee to go")?;
            for (end, given) in ends.iter() {
                fray.harm[enemy] = end.harm;
                (fray.cheers[side], fray.cheers[enemy]) = (end.cheers.striker, end.cheers.struck);
                after.push((fray, chance * given));
            }
        }
        Ok(after)
    }
}
