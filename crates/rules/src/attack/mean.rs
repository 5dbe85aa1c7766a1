//! What an attack does on average, for choosing between weapons and between targets.

use dice::{Distribution, Seat};

use super::{Ability, Attack, Charts, Health, Key, Rank, Stats, Target};

/// What being immobilised, losing a weapon, and being shaken or stunned count as, of a vehicle.
const DAMAGE: [f64; 3] = [0.25, 0.15, 0.05];

impl Attack {
    pub fn mean_dice(self) -> f64 {
        Distribution::of(|dice| self.settle_dice(dice, Seat::FIRST)).mean(|it| it.dice.into())
    }

    /// One of its dice, with no risk to its firer.
    pub fn one_die(self) -> Self {
        Self { dice: 1, rolled_dice: None, models: 0, ..self.cooled() }
    }
}

impl Charts<'_> {
    /// How much of one model an attack removes, counting a wound as its share of him. Its dice are
    /// enumerated through the rules.
    pub fn mean_harm(self, one: Attack, model: Stats) -> f64 {
        let ranks = [Rank { stats: model, health: Health { models: 1, hurt: 0 } }];
        let harms = Distribution::of(|dice| {
            let mut targets = [Target::new(Seat::SECOND, &ranks)];
            let batch =
                self.aim(Seat::FIRST, one.settle_strength(dice, Seat::FIRST)?, 0, targets[0]);
            self.resolve(dice, &mut (), &[batch], &mut targets)?;
            Ok(targets[0].harm)
        });
        let is_armed = model.has(Ability::Vehicle) && model.get(Key::Guns) > 0;
        harms.mean(|harm| {
            let upset = is_armed && (harm.shaken || harm.stunned);
            let suffered = [harm.crippled.immobilised, harm.crippled.weapons_lost > 0, upset];
            let damage: f64 = DAMAGE.iter().zip(suffered).filter(|it| it.1).map(|it| it.0).sum();
            (f64::from(harm.lost) / f64::from(model.wounds()) + damage).min(1.0)
        })
    }
}
