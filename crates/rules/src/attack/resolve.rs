//! One unit's attacks, from the roll to hit to the casualties.

use std::cmp::Reverse;

use dice::{Dice, Roll, Seat};

use super::{Abilities, Ability, Again, Charts, Facing, Key, Rank, Rolled, Target, Test, Throw};

effects::choices! {
    /// MR-6: the rolls that qualify. Saves, tests and enemy dice never do.
    pub enum RerollKind {
        Hit = "hit", "to hit";
        Wound = "wound", "to wound";
        Penetrate = "penetrate", "to penetrate";
    }
}

/// Like shots or blows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Attack {
    pub dice: u16,
    /// More dice that have yet to be rolled for, and how many times.
    pub rolled_dice: Option<(Rolled, u16)>,
    pub hit: Test,
    pub strength: u8,
    /// What has yet to be rolled in place of `strength`.
    pub rolled_strength: Option<Rolled>,
    pub ap: Option<u8>,
    /// What always wounds, whatever the Toughness.
    pub poison: Option<u8>,
    /// Those that bear on what follows the roll to hit.
    pub abilities: Abilities,
    /// The cover save, which in the open is one that never passes. There is none if the attack
    /// allows no cover at all.
    pub(super) cover: Option<u8>,
    pub(super) facing: Facing,
    pub(super) glances_only: bool,
}

impl Attack {
    /// The AP that no armour stands up to.
    pub(super) const ANY_ARMOUR: u8 = 2;

    /// The abilities that an attack keeps from its weapon.
    pub(super) const KEPT: &[Ability] = &[
        Ability::RerollsWounds,
        Ability::InstantDeath,
        Ability::PenetratesOnTwoDice,
        Ability::Ordnance,
        Ability::Pinning,
        Ability::IgnoresArmour,
    ];

    /// Wounds that need no roll, and that a model may take its saves against.
    pub fn wounds(count: u16) -> Self {
        Self { dice: count, hit: Test::needing(1), poison: Some(1), ..Self::default() }
    }

    /// The two as one, if they differ only in how many dice they are.
    pub fn with(self, other: Self) -> Option<Self> {
        let rolled_dice = match (self.rolled_dice, other.rolled_dice) {
            (Some((one, _)), Some((another, _))) if one != another => return None,
            (Some((rolled, times)), Some((_, more))) => Some((rolled, times.saturating_add(more))),
            (one, another) => one.or(another),
        };
        let both = Self { dice: self.dice.saturating_add(other.dice), rolled_dice, ..self };
        (both == Self { dice: both.dice, rolled_dice, ..other }).then_some(both)
    }
}

/// An attack on its way to a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Batch {
    pub attack: Attack,
    /// Its target's position among those of the unit.
    pub target: usize,
    /// The roll to wound or to penetrate. It is fixed before anyone falls.
    pub harm: Test,
    armour: bool,
    /// Its latest roll.
    pub throw: Throw,
}

/// Whose dice are being rolled, by the position of the batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Roller {
    Attacker(usize),
    Defender(usize),
}

/// The rerolls that players choose to take. `()` takes none.
pub trait Rerolls<D> {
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

impl<D> Rerolls<D> for () {}

impl Batch {
    /// Whether its dice could do anything at all.
    pub fn can_hurt(&self) -> bool {
        self.attack.most_dice() > 0 && self.attack.hit.is_possible() && self.harm.is_possible()
    }

    /// One of its shots or blows.
    pub fn single(self) -> Self {
        Self { attack: Attack { dice: 1, rolled_dice: None, ..self.attack }, ..self }
    }

    fn rolls(&self, kind: RerollKind) -> bool {
        self.can_hurt()
            && match kind {
                RerollKind::Hit => true,
                RerollKind::Wound => !self.armour,
                RerollKind::Penetrate => self.armour,
            }
    }
}

impl Charts<'_> {
    /// Sets an attack against a target as it now stands, which is at `position` among the unit's.
    pub fn aim(self, by: Seat, attack: Attack, position: usize, target: Target<'_>) -> Batch {
        let vehicle = target.front().filter(|front| front.stats.has(Ability::Vehicle));
        let harm = vehicle.map_or_else(
            || {
                let needs = self.to_wound(attack.strength, self.toughness(target));
                let shreds = attack.abilities.has(Ability::RerollsWounds);
                let test = Test::needing(needs.min(attack.poison.unwrap_or(needs)));
                Test { again: if shreds { Again::Failures } else { Again::Never }, ..test }
            },
            |vehicle| self.to_penetrate(&attack, &vehicle.stats),
        );
        Batch { attack, target: position, harm, armour: vehicle.is_some(), throw: Throw::none(by) }
    }

    /// The Toughness that most of a target has. Of two as common, 4th edition takes the lower.
    fn toughness(self, target: Target<'_>) -> u8 {
        match self.fourth {
            true => target.majority(|model| Reverse(model.get(Key::T))).0,
            false => target.majority(|model| model.get(Key::T)),
        }
    }

    /// Makes one unit's attacks: all its rolls to hit, then all to wound or to penetrate, and then
    /// the saves, batch by batch. What they do is left in each target's `harm`.
    pub fn resolve<D: Dice>(
        self,
        dice: &mut D,
        rerolls: &mut impl Rerolls<D>,
        batches: &mut [Batch],
        targets: &mut [Target<'_>],
    ) -> Result<(), D::Wait> {
        for kind in RerollKind::ALL {
            self.roll_all(dice, rerolls, kind, batches)?;
        }
        for (position, batch) in batches.iter().enumerate() {
            let Some(target) = targets.get_mut(batch.target) else { continue };
            rerolls.turn_to(dice, Roller::Defender(position));
            if batch.armour {
                self.hit_vehicle(dice, batch, target)?;
            } else {
                self.take_saves(dice, rerolls, Roller::Defender(position), batch, target)?;
            }
        }
        Ok(())
    }

    fn roll_all<D: Dice>(
        self,
        dice: &mut D,
        rerolls: &mut impl Rerolls<D>,
        kind: RerollKind,
        batches: &mut [Batch],
    ) -> Result<(), D::Wait> {
        let rolls = self.rolls();
        for (position, batch) in batches.iter_mut().enumerate().filter(|(_, b)| b.rolls(kind)) {
            let (purposes, test, times) = match kind {
                RerollKind::Hit => (&rolls.hit, batch.attack.hit, batch.attack.dice),
                RerollKind::Wound => (&rolls.wound, batch.harm, batch.throw.passes()),
                RerollKind::Penetrate => (&rolls.penetrate, batch.harm, batch.throw.passes()),
            };
            rerolls.turn_to(dice, Roller::Attacker(position));
            batch.throw = Throw::make(dice, purposes, batch.throw.by(), test, times)?;
            if kind != RerollKind::Penetrate {
                boss_reroll(dice, rerolls, Roller::Attacker(position), &mut batch.throw)?;
            }
        }
        let mut throws = batches.iter().filter(|batch| batch.rolls(kind)).map(|batch| batch.throw);
        if rerolls.all_dice(dice, kind, &mut throws) {
            for (position, batch) in batches.iter_mut().enumerate().filter(|(_, b)| b.rolls(kind)) {
                rerolls.turn_to(dice, Roller::Attacker(position));
                batch.throw.take_up(dice)?;
            }
        }
        Ok(())
    }

    /// Saves are rolled together for as long as they could only fall on models that save alike.
    fn take_saves<D: Dice>(
        self,
        dice: &mut D,
        rerolls: &mut impl Rerolls<D>,
        roller: Roller,
        batch: &Batch,
        target: &mut Target<'_>,
    ) -> Result<(), D::Wait> {
        let mut wounds = batch.throw.passes();
        while wounds > 0
            && let Some(front) = target.front()
        {
            let guard = self.guard(&front.stats, &batch.attack);
            let alike = |rank: &Rank| self.guard(&rank.stats, &batch.attack) == guard;
            let takes = |rank: Rank| match guard.outright {
                true => rank.health.models.into(),
                false => rank.wounds_left(),
            };
            let now = match wounds == 1 || target.living().all(|rank| alike(&rank)) {
                true => wounds,
                false => {
                    target.living().take_while(alike).map(takes).sum::<u32>().min(wounds.into())
                        as u16
                }
            };
            let (rolls, owner) = (self.rolls(), target.owner);
            let mut saves = Throw::make(dice, &rolls.save, owner, Test::needing(guard.save), now)?;
            boss_reroll(dice, rerolls, roller, &mut saves)?;
            let pain = Roll::d6(&rolls.pain, owner).times(saves.failures());
            let felt = dice.roll(pain.at_least(guard.feel_no_pain))?.failures();
            target.harm.pinning |= felt > 0 && batch.attack.abilities.has(Ability::Pinning);
            for _ in 0..felt {
                target.wound(guard.outright);
            }
            wounds -= now;
        }
        Ok(())
    }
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
