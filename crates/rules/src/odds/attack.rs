//! Where one batch of shots or blows leads, die by die.

use dice::{Chain, Distribution, Enumerated};

use super::{Unanswerable, limits};
use crate::attack::{Batch, Charts, Dealt, Harm, Rerolls, Roller, Target};

/// What a shot or a blow can change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct AtStake {
    pub(super) harm: Harm,
    pub(super) rerolls: BossRerolls,
    /// Whether the model that is attacking has its one more reroll left.
    one_more: bool,
    /// The wounds that wait for an earlier pool to be finished, and the hits that follow them all.
    waiting: [u16; Dealt::POOLS],
    follow_ups: u16,
}

/// The policy for Get 'im Boss: blow by blow, each reroll goes on the first die that fails.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct BossRerolls {
    pub(super) striker: u8,
    pub(super) struck: u8,
}

impl<D: dice::Dice> Rerolls<D> for BossRerolls {
    fn one_die(&mut self, _: &mut D, roller: Roller) -> bool {
        let left = match roller {
            Roller::Attacker(_) => &mut self.striker,
            Roller::Defender(_) => &mut self.struck,
        };
        left.checked_sub(1).map(|fewer| *left = fewer).is_some()
    }
}

impl AtStake {
    pub(super) fn new(harm: Harm, rerolls: BossRerolls) -> Self {
        Self { harm, rerolls, ..Self::default() }
    }
}

/// One kind of shot or blow against one target. It keeps where one die leads from each state.
pub(super) struct Dealing {
    /// One die of it.
    die: Batch,
    /// Whether later pools of wounds must wait, as they do in play.
    in_order: bool,
    /// Whether what its hits on a vehicle count as is wanted.
    scores: bool,
    chain: Chain<AtStake>,
}

impl Dealing {
    pub(super) fn new(charts: Charts<'_>, batch: Batch, target: Target<'_>, scores: bool) -> Self {
        let (die, in_order) = (batch.single().cooled(), charts.order_matters(&batch, target));
        Self { die, in_order, scores, chain: Chain::default() }
    }

    pub(super) fn size(&self) -> usize {
        self.chain.size()
    }

    /// Where `start` ends up after all the dice of a batch of this kind.
    pub(super) fn deal(
        &mut self,
        charts: Charts<'_>,
        batch: Batch,
        target: Target<'_>,
        start: Distribution<AtStake>,
    ) -> Result<Distribution<AtStake>, Unanswerable> {
        if self.in_order {
            let what = "attacks with two kinds of wound, on models that differ";
            Unanswerable::unless_within(batch.attack.most_dice(), limits::IN_ORDER, what)?;
        }
        let Self { die, in_order, scores, chain } = self;
        let step = |state: &AtStake| {
            played(*state, target, *scores, |dice, state, target| {
                let mut die = *die;
                die.attack.hit.one_more = state.one_more;
                let Ok(dealt) = match *in_order {
                    true => charts.roll_attacks(dice, &mut state.rerolls, &[die]),
                    false => charts.resolve(
                        dice,
                        &mut state.rerolls,
                        &[die],
                        std::slice::from_mut(target),
                    ),
                };
                state.one_more &= !dealt[0].took_one_more;
                if *in_order {
                    let [first, ..] = dealt[0].waiting;
                    (1..Dealt::POOLS)
                        .for_each(|pool| state.waiting[pool] += dealt[0].waiting[pool]);
                    take(charts, dice, &die, (0, first), state, target);
                }
            })
        };
        let fires =
            Distribution::of(|dice| Ok(!charts.misfires(dice, &batch, &mut Dealt::default())?));
        let mut states = start;
        for own in batch.attack.by_model() {
            let fresh = states.map(|state| AtStake { one_more: own.hit.one_more, ..*state });
            let after = super::rolled::repeat(chain, &fresh, own, step);
            let after = after.map(|state| AtStake { one_more: false, ..*state });
            states = fires.and_then(|fires| if *fires { after.clone() } else { states.clone() });
        }

        let mut rest = Chain::default();
        let is_done = |state: &AtStake| state.waiting == [0; Dealt::POOLS] && state.follow_ups == 0;
        while !states.iter().all(|(state, _)| is_done(state)) {
            states = rest.repeat(&states, 16, |state| {
                played(*state, target, *scores, |dice, state, target| {
                    if let Some(pool) = state.waiting.iter().position(|wounds| *wounds > 0) {
                        state.waiting[pool] -= 1;
                        take(charts, dice, die, (pool, 1), state, target);
                    } else if state.follow_ups > 0 {
                        state.follow_ups -= 1;
                        let Ok(()) = charts.follow_up(dice, &mut state.rerolls, 0, die, 1, target);
                    }
                })
            });
        }
        Ok(states)
    }
}

/// The target takes some wounds of one pool.
fn take(
    charts: Charts<'_>,
    dice: &mut Enumerated,
    die: &Batch,
    (pool, wounds): (usize, u16),
    state: &mut AtStake,
    target: &mut Target<'_>,
) {
    let pools = std::array::from_fn(|it| if it == pool { wounds } else { 0 });
    let Ok(unsaved) =
        charts.take(dice, &mut state.rerolls, Roller::Defender(0), die, pools, target);
    state.follow_ups += unsaved * die.hits_for_a_wound();
}

/// Every way that something can go from one state.
fn played(
    start: AtStake,
    target: Target<'_>,
    scores: bool,
    play: impl Fn(&mut Enumerated, &mut AtStake, &mut Target<'_>),
) -> Distribution<AtStake> {
    Distribution::of(|dice| {
        let (mut state, mut target) = (start, Target { harm: start.harm, ..target });
        play(dice, &mut state, &mut target);
        state.harm = target.harm.lasting();
        state.harm.scored = if scores { target.harm.scored } else { 0 };
        if target.front().is_none() {
            (state.waiting, state.follow_ups) = Default::default();
        }
        Ok(state)
    })
}
