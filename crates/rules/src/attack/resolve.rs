//! One unit's attacks, from the roll to hit to the casualties.

use dice::{Dice, Purpose, Roll};

use super::batch::{Bite, Heat, Hit};
use super::{Batch, Charts, Rank, Singled, Target, Test, Throw};

effects::choices! {
    /// MR-6: the rolls that qualify. Saves, tests and enemy dice never do.
    pub enum RerollKind {
        Hit = "hit", "to hit";
        Wound = "wound", "to wound";
        Penetrate = "penetrate", "to penetrate";
    }
}

/// Whose dice are being rolled, by the position of the batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Roller {
    Attacker(usize),
    Defender(usize),
}

/// The rerolls that players choose to take. `()` takes none.
pub trait Rerolls<D: Dice> {
    /// Why the attack can't go on yet, if a player has been asked about the last dice.
    fn waits(&mut self) -> Option<D::Wait> {
        None
    }

    /// Says whose dice come next.
    fn turn_to(&mut self, _dice: &mut D, _roller: Roller) {}

    /// Whether one of the failed dice just thrown is rerolled (CH-7).
    fn one_die(&mut self, _dice: &mut D, _roller: Roller) -> bool {
        false
    }

    /// Whether all of the unit's dice for this roll are taken up (MR-6).
    fn all_dice(
        &mut self,
        _dice: &mut D,
        _kind: RerollKind,
        _throws: &mut dyn Iterator<Item = Throw>,
    ) -> bool {
        false
    }
}

impl<D: Dice> Rerolls<D> for () {}

/// What one batch has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dealt {
    pub hits: u16,
    /// The wounds that have yet to be saved against, by [`Dealt::POOLS`]. Against a vehicle they
    /// are the penetrating and then the glancing hits, of the usual hits and then of the 6s.
    pub waiting: [u16; Dealt::POOLS],
    pub wounds: u16,
    pub unsaved: u16,
    /// How often its guns overheated, and the wounds and the models that its firers lost to that.
    pub overheats: u16,
    pub burns: u16,
    pub firers_lost: u16,
    /// Whether a model took its one more reroll to hit.
    pub took_one_more: bool,
}

impl Dealt {
    /// A batch's wounds are taken in this many pools, in turn: those of its usual hits and then
    /// those of its 6s to hit, each with the 6s to wound after the rest.
    pub const POOLS: usize = 4;
}

/// Some dice that are rolled together, for the batch at a position.
struct Handful {
    position: usize,
    /// Whether they come of 6s to hit.
    of_sixes: bool,
    test: Test,
    times: u16,
    throw: Throw,
}

impl Charts<'_> {
    /// Makes one unit's attacks: all its rolls to hit, then all to wound or to penetrate, and then
    /// the saves, batch by batch. What they do is left in each target's `harm`.
    pub fn resolve<D: Dice>(
        self,
        dice: &mut D,
        rerolls: &mut impl Rerolls<D>,
        batches: &[Batch],
        targets: &mut [Target<'_>],
    ) -> Result<Vec<Dealt>, D::Wait> {
        let mut all = self.roll_attacks(dice, rerolls, batches)?;
        for (position, target) in targets.iter_mut().enumerate() {
            if self.fourth && !target.singled.is_empty() {
                self.spread_wounds(dice, rerolls, (batches, &mut all), position, target)?;
            }
        }
        for (position, (batch, dealt)) in batches.iter().zip(&mut all).enumerate() {
            let Some(whole) = targets.get_mut(batch.target) else { continue };
            let target = &mut if self.fourth { whole.in_usual_armour() } else { *whole };
            let roller = Roller::Defender(position);
            rerolls.turn_to(dice, roller);
            dealt.unsaved += self.take(dice, rerolls, roller, batch, dealt.waiting, target)?;
            let more = dealt.unsaved.saturating_mul(batch.more_hits[2].into());
            if more > 0 && target.front().is_some() {
                self.follow_up(dice, rerolls, position, batch, more, target)?;
            }
            whole.harm = target.harm;
        }
        Ok(all)
    }

    /// The attacker's part of [`Self::resolve`], as far as the wounds.
    pub fn roll_attacks<D: Dice>(
        self,
        dice: &mut D,
        rerolls: &mut impl Rerolls<D>,
        batches: &[Batch],
    ) -> Result<Vec<Dealt>, D::Wait> {
        let (mut dealt, mut handfuls) = (vec![Dealt::default(); batches.len()], Vec::new());
        let handful = |position: usize, of_sixes, test, times| Handful {
            position,
            of_sixes,
            test,
            times,
            throw: Throw::none(batches[position].by),
        };
        let is_rolled =
            |batch: &Batch| batch.can_hurt() || (batch.can_hit() && self.acts_on_a_hit(batch));
        for (position, batch) in batches.iter().enumerate().filter(|(_, batch)| is_rolled(batch)) {
            for own in batch.attack.by_model() {
                rerolls.turn_to(dice, Roller::Attacker(position));
                if !self.misfires(dice, batch, &mut dealt[position])? {
                    handfuls.push(handful(position, false, own.hit, own.dice));
                }
            }
        }
        self.roll_all(dice, rerolls, RerollKind::Hit, &mut handfuls)?;

        let mut hits = vec![[0_u16; 2]; batches.len()];
        for Handful { position, throw, .. } in handfuls {
            let (batch, count, dealt) = (&batches[position], throw.count(), &mut dealt[position]);
            let [each, on_a_six, _] = batch.more_hits.map(u16::from);
            let more = count
                .passes
                .saturating_mul(each)
                .saturating_add(count.sixes.saturating_mul(on_a_six));
            let apart =
                if batch.hits[0] == batch.hits[1] && !batch.is_precise { 0 } else { count.sixes };
            hits[position][0] =
                hits[position][0].saturating_add((count.passes - apart).saturating_add(more));
            hits[position][1] += apart;
            dealt.hits = hits[position][0].saturating_add(hits[position][1]);
            dealt.took_one_more |= throw.took_one_more;
            rerolls.turn_to(dice, Roller::Attacker(position));
            self.overheat(dice, batch, count.hot_passes + count.hot_failures, dealt)?;
        }

        for (kind, armour) in [(RerollKind::Wound, false), (RerollKind::Penetrate, true)] {
            let mut handfuls = Vec::new();
            for (position, batch) in
                batches.iter().enumerate().filter(|(_, it)| it.armour == armour)
            {
                for (sixes, Hit { test, .. }) in batch.hits.into_iter().enumerate() {
                    if test.is_possible() && hits[position][sixes] > 0 {
                        handfuls.push(handful(position, sixes == 1, test, hits[position][sixes]));
                    }
                }
            }
            self.roll_all(dice, rerolls, kind, &mut handfuls)?;
            for Handful { position, of_sixes, throw, .. } in handfuls {
                let (count, dealt) = (throw.count(), &mut dealt[position]);
                let later = if armour { count.glances } else { count.sixes };
                dealt.waiting[2 * usize::from(of_sixes)..][..2]
                    .copy_from_slice(&[count.passes - later, later]);
                dealt.wounds = dealt.wounds.saturating_add(count.passes);
            }
        }
        Ok(dealt)
    }

    /// Whether one shot hits.
    pub fn hits<D: Dice>(self, dice: &mut D, by: dice::Seat, test: Test) -> Result<bool, D::Wait> {
        Ok(Throw::make(dice, &self.rolls().hit, by, Test { overheats_on: 0, ..test }, 1)?.passes()
            > 0)
    }

    /// Whether a batch's rolls to hit matter even if it can't wound.
    fn acts_on_a_hit(self, batch: &Batch) -> bool {
        batch.attack.heat.is_some()
            || self.inflicted(&batch.attack, effects::Condition::Hit).next().is_some()
    }

    fn roll_all<D: Dice>(
        self,
        dice: &mut D,
        rerolls: &mut impl Rerolls<D>,
        kind: RerollKind,
        handfuls: &mut [Handful],
    ) -> Result<(), D::Wait> {
        let rolls = self.rolls();
        let purposes = [&rolls.hit, &rolls.wound, &rolls.penetrate][kind as usize];
        for Handful { position, test, times, throw, .. } in handfuls.iter_mut() {
            rerolls.turn_to(dice, Roller::Attacker(*position));
            *throw = Throw::make(dice, purposes, throw.by(), *test, *times)?;
            if kind != RerollKind::Penetrate {
                boss_reroll(dice, rerolls, Roller::Attacker(*position), throw)?;
            }
        }
        if rerolls.all_dice(dice, kind, &mut handfuls.iter().map(|it| it.throw)) {
            for Handful { position, throw, .. } in handfuls {
                rerolls.turn_to(dice, Roller::Attacker(*position));
                throw.take_up(dice)?;
            }
        }
        rerolls.waits().map_or(Ok(()), Err)
    }

    /// Whether a gun that rolls no dice to hit overheats on the die that it rolls first.
    pub fn misfires<D: Dice>(
        self,
        dice: &mut D,
        batch: &Batch,
        dealt: &mut Dealt,
    ) -> Result<bool, D::Wait> {
        const HEAT: Purpose =
            Purpose::new("gets-hot", "Gets Hot").verdicts("it fires", "it overheats");
        let is_at_risk = batch.attack.heat.is_some() && batch.attack.hit.needs <= 1;
        let misfires = is_at_risk && !dice.roll(Roll::d6(&HEAT, batch.by).at_least(2))?.passed();
        self.overheat(dice, batch, misfires.into(), dealt)?;
        Ok(misfires)
    }

    /// One firer takes his saves for the times that his gun has overheated.
    fn overheat<D: Dice>(
        self,
        dice: &mut D,
        batch: &Batch,
        times: u16,
        dealt: &mut Dealt,
    ) -> Result<(), D::Wait> {
        const SAVE: Purpose =
            Purpose::new("overheat-save", "Saves against Gets Hot").verdicts("saved", "failed");
        let Some(Heat { save, feel_no_pain, wounds }) = batch.attack.heat else { return Ok(()) };
        let failed = dice.roll(Roll::d6(&SAVE, batch.by).times(times).at_least(save))?.failures();
        let pain = Roll::d6(&self.rolls().pain, batch.by).times(failed).at_least(feel_no_pain);
        let felt = dice.roll(pain)?.failures();
        // Where guns fire one shot each they are rolled together, and each die is another firer's.
        let (firers, each) = if batch.attack.models > 0 { (felt.min(1), felt) } else { (felt, 1) };
        dealt.overheats += times;
        dealt.burns += firers * each.min(wounds.into());
        dealt.firers_lost += if each >= wounds.into() { firers } else { 0 };
        Ok(())
    }

    /// The defender's part: his saves against some of a batch's pools of wounds, and the damage. It
    /// gives how many wounds were not saved.
    pub fn take<D: Dice>(
        self,
        dice: &mut D,
        rerolls: &mut impl Rerolls<D>,
        roller: Roller,
        batch: &Batch,
        pools: [u16; Dealt::POOLS],
        target: &mut Target<'_>,
    ) -> Result<u16, D::Wait> {
        let mut unsaved = 0;
        for ((hit, pools), is_precise) in
            batch.hits.iter().zip(pools.chunks(2)).zip([false, batch.is_precise])
        {
            if batch.armour {
                self.hit_vehicle(dice, batch, hit.bites[0], [pools[0], pools[1]], target)?;
                continue;
            }
            for (bite, wounds) in hit.bites.into_iter().zip(pools) {
                unsaved += self.take_saves(
                    dice,
                    rerolls,
                    roller,
                    batch,
                    (bite, *wounds, is_precise),
                    target,
                )?;
            }
        }
        Ok(unsaved)
    }

    /// The hits that unsaved wounds add. Nothing follows from them, or from their 6s.
    pub fn follow_up<D: Dice>(
        self,
        dice: &mut D,
        rerolls: &mut impl Rerolls<D>,
        position: usize,
        batch: &Batch,
        hits: u16,
        target: &mut Target<'_>,
    ) -> Result<(), D::Wait> {
        let test = Test { counts_sixes: false, ..batch.harm() };
        rerolls.turn_to(dice, Roller::Attacker(position));
        let wounds = Throw::make(dice, &self.rolls().wound, batch.by, test, hits)?.passes();
        rerolls.turn_to(dice, Roller::Defender(position));
        self.take(dice, rerolls, Roller::Defender(position), batch, [wounds, 0, 0, 0], target)
            .map(drop)
    }

    /// Whether the order in which a batch's pools are taken could change what they do.
    pub fn order_matters(self, batch: &Batch, target: Target<'_>) -> bool {
        let bites = || batch.hits.iter().flat_map(|hit| hit.bites);
        let has_pools = bites().any(|it| it != batch.hits[0].bites[0]) || batch.more_hits[2] > 0;
        let Some(front) = target.front().filter(|_| has_pools && !batch.armour) else {
            return false;
        };
        let guard = |rank: &Rank, bite| self.guard(&rank.stats, &batch.attack, bite);
        let outright = guard(&front, batch.hits[0].bites[0]).outright;
        bites().any(|bite| {
            guard(&front, bite).outright != outright
                || target.living().any(|rank| guard(&rank, bite) != guard(&front, bite))
        })
    }

    /// Saves are rolled together for as long as they could only fall on models that save alike.
    fn take_saves<D: Dice>(
        self,
        dice: &mut D,
        rerolls: &mut impl Rerolls<D>,
        roller: Roller,
        batch: &Batch,
        (bite, mut wounds, is_precise): (Bite, u16, bool),
        target: &mut Target<'_>,
    ) -> Result<u16, D::Wait> {
        let mut unsaved = 0;
        while wounds > 0
            && let Some(front) = target.front()
        {
            let exposed = target.exposed(is_precise);
            let singled = match exposed {
                Some((_, singled, _)) if is_looked_out_for(dice, target.owner, singled)? => None,
                exposed => exposed,
            };
            let front = singled.map_or(front, |(.., rank)| rank);
            let guard = self.guard(&front.stats, &batch.attack, bite);
            let alike = |rank: &Rank| self.guard(&rank.stats, &batch.attack, bite) == guard;
            let takes = |rank: Rank| match guard.outright {
                true => rank.health.models.into(),
                false => rank.wounds_left(),
            };
            let each = 1 + u16::from(guard.doubled);
            let now = match wounds == 1 || target.living().all(|rank| alike(&rank)) {
                true => wounds,
                false => {
                    let room = target.living().take_while(alike).map(takes).sum::<u32>();
                    room.div_ceil(each.into()).min(wounds.into()) as u16
                }
            };
            let now =
                if exposed.is_some() { 1 } else { target.until_exposed().min(now.into()) as u16 };
            let (rolls, owner) = (self.rolls(), target.owner);
            let mut saves = Throw::make(dice, &rolls.save, owner, Test::needing(guard.save), now)?;
            boss_reroll(dice, rerolls, roller, &mut saves)?;
            let pain = Roll::d6(&rolls.pain, owner).times(saves.count().failures);
            let felt = dice.roll(pain.at_least(guard.feel_no_pain))?.failures();
            target.harm.pinning |= felt > 0 && batch.pins;
            for _ in 0..felt.saturating_mul(each) {
                match singled {
                    Some((nth, _, rank)) => {
                        target.harm.aside[nth] +=
                            if guard.outright { rank.stats.wounds() } else { 1 }
                    }
                    None => target.wound(guard.outright),
                }
            }
            unsaved += felt;
            wounds -= now;
        }
        Ok(unsaved)
    }
}

/// 6E-3: whether a character passes a wound on to the next model.
fn is_looked_out_for<D: Dice>(
    dice: &mut D,
    owner: dice::Seat,
    singled: Singled,
) -> Result<bool, D::Wait> {
    const LOOK_OUT: Purpose =
        Purpose::new("look-out", "Look Out, Sir").rule("6E-3").verdicts("passed on", "he takes it");
    let Some(needs) = singled.look_out else { return Ok(false) };
    Ok(dice.roll(Roll::d6(&LOOK_OUT, owner).at_least(needs))?.passed())
}

fn boss_reroll<D: Dice>(
    dice: &mut D,
    rerolls: &mut impl Rerolls<D>,
    roller: Roller,
    throw: &mut Throw,
) -> Result<(), D::Wait> {
    while throw.has_a_die_to_reroll() && rerolls.one_die(dice, roller) {
        throw.reroll_one(dice)?;
    }
    Ok(())
}
