//! 4E-9: the wounds that 4th edition keeps from falling on the rank and file. They are those of a
//! torrent of fire, and those dealt to models whose armour differs from the majority's.

use dice::Dice;
use effects::Condition;

use super::{Batch, Charts, Dealt, Key, Rank, Rerolls, Roller, Target};

impl<'a> Target<'a> {
    /// Its ranks that have the commonest armour. They come first.
    pub(super) fn in_usual_armour(self) -> Self {
        let first = self.ranks.len() - self.singled.len();
        let is_usual = |rank: &&Rank| rank.stats.get(Key::Sv) == self.ranks[0].stats.get(Key::Sv);
        let more = self.ranks[first..].iter().take_while(is_usual).count();
        Self { ranks: &self.ranks[..first + more], singled: &self.singled[..more], ..self }
    }
}

impl Charts<'_> {
    /// Takes those wounds out of what is waiting for the target at a `position`, and resolves them.
    /// The owner gives each such model the wounds that he is likeliest to survive.
    pub(super) fn spread_wounds<D: Dice>(
        self,
        dice: &mut D,
        rerolls: &mut impl Rerolls<D>,
        (batches, dealt): (&[Batch], &mut [Dealt]),
        position: usize,
        target: &mut Target<'_>,
    ) -> Result<(), D::Wait> {
        let pools = itertools::iproduct!(0..batches.len(), 0..Dealt::POOLS)
            .filter(|(batch, _)| batches[*batch].target == position);
        let wounds = pools.clone().map(|(batch, pool)| u32::from(dealt[batch].waiting[pool])).sum();
        let is_fire = batches.iter().all(|it| it.attack.now.has(Condition::Shooting));

        for (nth, (rank, share)) in shares(*target, wounds, is_fire).into_iter().enumerate() {
            let rank = [rank];
            let mut apart = Target { stance: target.stance, ..Target::new(target.owner, &rank) };
            let threat = |&(batch, pool): &(usize, usize)| {
                let batch = &batches[batch];
                let bite = batch.hits[pool / 2].bites[pool % 2];
                let guard = self.guard(&rank[0].stats, &batch.attack, bite);
                (guard.save, guard.outright, guard.feel_no_pain)
            };
            let mut mildest_first = Vec::from_iter(pools.clone());
            mildest_first.sort_by_key(threat);
            let mut left = share;
            for (batch, pool) in mildest_first {
                let now = left.min(dealt[batch].waiting[pool].into()) as u16;
                if now > 0 {
                    (left, dealt[batch].waiting[pool]) =
                        (left - u32::from(now), dealt[batch].waiting[pool] - now);
                    let given = std::array::from_fn(|it| if it == pool { now } else { 0 });
                    let roller = Roller::Defender(batch);
                    rerolls.turn_to(dice, roller);
                    dealt[batch].unsaved +=
                        self.take(dice, rerolls, roller, &batches[batch], given, &mut apart)?;
                }
            }
            let lost = u32::from(target.harm.aside[nth]) + apart.harm.lost;
            target.harm.aside[nth] = lost.try_into().unwrap_or(u8::MAX);
            target.harm.pinning |= apart.harm.pinning;
        }
        Ok(())
    }
}

/// Each rank that stands apart, with how many of some wounds it takes. Wounds are dealt one to a
/// model, starting with the commonest armour, and then round again.
fn shares(target: Target<'_>, wounds: u32, is_fire: bool) -> Vec<(Rank, u32)> {
    let models = |it: Target<'_>| it.standing().map(|rank| u32::from(rank.health.models)).sum();
    let (usual, all): (_, u32) = (target.in_usual_armour(), models(target));
    let (rounds, mut spare) =
        (wounds / all.max(1), (wounds % all.max(1)).saturating_sub(models(usual)));
    let is_a_torrent = is_fire && wounds >= all.max(target.models);
    let apart = target.standing().skip(target.ranks.len() - target.singled.len());
    let share = |(nth, rank): (usize, Rank)| {
        let models = u32::from(rank.health.models);
        if nth < usual.singled.len() {
            return (rank, models.min(is_a_torrent.into()));
        }
        let more = spare.min(models);
        spare -= more;
        (rank, rounds * models + more)
    };
    apart.enumerate().map(share).collect()
}
