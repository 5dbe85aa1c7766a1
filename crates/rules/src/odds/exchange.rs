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
    rerolls: [u8; 2],
    /// For each kind of blow, where one leads.
    chains: BTreeMap<(Side, Attack, Test), Chain<AtStake>>,
    /// For each number of them, where they all do.
    volleys: BTreeMap<(Side, Attack, Test, AtStake), Distribution<AtStake>>,
    ways: usize,
}

/// What a blow can change: its target, and the rerolls of the striker and the struck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct AtStake {
    harm: Harm,
    rerolls: BossRerolls,
}

/// The policy for Get 'im Boss: blow by blow, each reroll goes on the first die that fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct BossRerolls {
    striker: u8,
    struck: u8,
}

impl<D> Rerolls<D> for BossRerolls {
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
struct Progress {
    harm: [Harm; 2],
    rerolls: [u8; 2],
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
        let rerolls = Side::BOTH.map(|side| {
            let (own, enemy) = (bands[side].others(), bands[side.other()].others());
            let as_champion = contest.filter(|_| parts[side] == Part::Champion);
            as_champion.map_or(0, |contest| contest.boss_rerolls(side, own, enemy > 0, house))
        });
        let (chains, volleys) = Default::default();
        Ok(Self { charts, ranks, rerolls, chains, volleys, ways: 0 })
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
        let mut states = Distribution::certain(Progress { harm, rerolls: self.rerolls });
        for step in Charts::initiative_steps() {
            let due = |side: Side| {
                self.ranks[side]
                    .iter()
                    .any(|rank| self.charts.initiative(&rank.stats, stances[side]) == step)
            };
            if Side::BOTH.into_iter().any(due) {
                let mut after = Vec::new();
                for (&state, chance) in states.iter() {
                    after.extend(self.step(state, chance, step, stances)?);
                }
                states = after.into_iter().collect();
            }
        }
        Ok(states.map(|state| state.harm))
    }

    /// Everyone who stands at the start of a step strikes in it, even if he falls in it.
    fn step(
        &mut self,
        start: Progress,
        chance: f64,
        step: u8,
        stances: [Stance; 2],
    ) -> Result<Vec<(Progress, f64)>, Unanswerable> {
        let mut states = vec![(start, chance)];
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
                    let merged = Distribution::from_iter(states);
                    states = merged.iter().map(|(state, chance)| (*state, chance)).collect();
                }
                states = self.strike(&states, side, batch)?;
            }
        }
        Ok(states)
    }

    fn strike(
        &mut self,
        states: &[(Progress, f64)],
        side: Side,
        batch: &Batch,
    ) -> Result<Vec<(Progress, f64)>, Unanswerable> {
        let (charts, enemy) = (self.charts, side.other());
        let target = Target::new(Seat::BOTH[enemy], &self.ranks[enemy]);
        let blow = |&AtStake { harm, rerolls }: &AtStake| {
            Distribution::of(|dice| {
                let (mut targets, mut rerolls) = ([Target { harm, ..target }], rerolls);
                charts.resolve(dice, &mut rerolls, &mut [batch.single()], &mut targets)?;
                let mut harm = targets[0].harm.lasting();
                harm.scored = targets[0].harm.scored;
                Ok(AtStake { harm, rerolls })
            })
        };
        let mut after = Vec::new();
        for &(mut state, chance) in states {
            let rerolls =
                BossRerolls { striker: state.rerolls[side], struck: state.rerolls[enemy] };
            let start = AtStake { harm: state.harm[enemy], rerolls };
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
                state.harm[enemy] = end.harm;
                (state.rerolls[side], state.rerolls[enemy]) =
                    (end.rerolls.striker, end.rerolls.struck);
                after.push((state, chance * given));
            }
        }
        Ok(after)
    }
}
