//! The blows of one round on one front, folded Initiative step by Initiative step.

use super::attack::{AtStake, BossRerolls, Dealing};
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use dice::{Distribution, Seat};

use super::{Band, Unanswerable, limits, question::wounds};
use crate::{
    attack::{Batch, Charts, Contest, Harm, Key, Part, Posture, Rank, Side, Stance, Target},
    house::Challenges,
};

/// Two bodies of models that strike only each other. It keeps what it has worked out, so asking
/// for another round costs little.
pub(super) struct Exchange<'a> {
    charts: Charts<'a>,
    ranks: [Vec<Rank>; 2],
    stances: [Stance; 2],
    /// Each side's rerolls for a round.
    rerolls: [u8; 2],
    /// For each kind of blow, where one leads.
    kinds: BTreeMap<Batch, Dealing>,
    /// For each number of them, where they all do.
    volleys: BTreeMap<(Batch, AtStake), Distribution<AtStake>>,
    ways: usize,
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
        let (kinds, volleys) = Default::default();
        let stances = bands.each_ref().map(|band| band.stance);
        Ok(Self { charts, ranks, stances, rerolls, kinds, volleys, ways: 0 })
    }

    pub(super) fn target(&self, side: Side, harm: Harm) -> Target<'_> {
        Target {
            singled: &[],
            models: 0,
            harm,
            stance: self.stances[side],
            ..Target::new(Seat::BOTH[side], &self.ranks[side])
        }
    }

    /// The harm that each side has taken after one more round.
    pub(super) fn round(
        &mut self,
        harm: [Harm; 2],
    ) -> Result<Distribution<[Harm; 2]>, Unanswerable> {
        let mut states = Distribution::certain(Progress { harm, rerolls: self.rerolls });
        for step in Charts::initiative_steps() {
            let due = |side: Side| {
                self.ranks[side]
                    .iter()
                    .any(|rank| self.charts.strikes_at(&rank.stats, self.stances[side], step))
            };
            if Side::BOTH.into_iter().any(due) {
                let mut after = Vec::new();
                for (&state, chance) in states.iter() {
                    after.extend(self.step(state, chance, step)?);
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
    ) -> Result<Vec<(Progress, f64)>, Unanswerable> {
        let mut states = vec![(start, chance)];
        for side in Side::BOTH {
            let (charts, stance) = (self.charts, self.stances[side]);
            let enemy = self.target(side.other(), start.harm[side.other()]);
            let strikers = self.target(side, start.harm[side]).living();
            let batches: Vec<_> = strikers
                .filter(|_| enemy.front().is_some())
                .flat_map(|rank| charts.attacks_at(step, &rank, stance, enemy, Posture::default()))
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
        let mut after = Vec::new();
        for &(mut state, chance) in states {
            let rerolls =
                BossRerolls { striker: state.rerolls[side], struck: state.rerolls[enemy] };
            let start = AtStake::new(state.harm[enemy], rerolls);
            let ends = match self.volleys.entry((*batch, start)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(place) => {
                    let kind = self
                        .kinds
                        .entry(batch.single())
                        .or_insert_with(|| Dealing::new(charts, *batch, target, true));
                    let ends = kind.deal(charts, *batch, target, Distribution::certain(start))?;
                    // A step along a chain costs a small part of what merging a state does.
                    self.ways += kind.size() * batch.attack.most_dice() as usize / 16;
                    place.insert(ends)
                }
            };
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
