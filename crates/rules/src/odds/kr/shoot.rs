//! The odds of a volley.

use std::collections::BTreeMap;

use dice::{Chain, Distribution, Seat};

use super::{
    VehicleOdds,
    volley::{Gun, Target, Volley},
};
use crate::{
    house::Kr,
    kr::{Blow, Body, Cover, Hits, Needs, Watch, strike, sustain},
    odds::{Counts, ShootOdds},
};

/// What a volley does.
pub fn shoot(rules: &Kr, volley: &Volley) -> ShootOdds {
    match &volley.target {
        Target::Models(models) => at_models(rules, volley, models),
        Target::Vehicle(vehicle) => {
            let odds = VehicleOdds::of(rules, volley, vehicle);
            let lost = Counts(vec![1.0 - odds.destroyed, odds.destroyed]);
            ShootOdds { casualties: lost.clone(), wounds: lost, vehicle: Some(odds) }
        }
    }
}

fn at_models(rules: &Kr, volley: &Volley, models: &[Body]) -> ShootOdds {
    // A state is the Wounds lost so far. For each, this is the model next in line, as it is by then.
    let next_in_line: Vec<(u32, Body)> = (0..)
        .zip(models)
        .flat_map(|(fallen, &body)| {
            (1..=body.wounds).rev().map(move |wounds| (fallen, Body { wounds, ..body }))
        })
        .collect();

    let lost = volley.guns.iter().fold(Distribution::certain(0), |lost, gun| {
        let blow = gun.blow.against_bonus(volley.shelter(rules, gun));
        let mut known = BTreeMap::new();
        volley.fire(rules, gun, &lost, |&lost: &u32| {
            let Some(&(_, body)) = next_in_line.get(lost as usize) else {
                return Distribution::certain(lost);
            };
            let armour = body.armour.map(|armour| (armour.needs, armour.on_two_dice));
            known
                .entry((body.toughness, armour, body.invulnerable, body.wounds))
                .or_insert_with(|| wounds_left(rules, blow, 1, body))
                .map(|left| lost + u32::from(body.wounds - left))
        })
    });
    let everyone = models.len() as u32;
    let fallen = |&lost: &u32| next_in_line.get(lost as usize).map_or(everyone, |next| next.0);
    let casualties = Counts::of(&lost.map(fallen));
    ShootOdds { casualties, wounds: Counts::of(&lost), vehicle: None }
}

impl Volley {
    /// KR-17: what cover adds to the target's armour against a weapon.
    pub(super) fn shelter(&self, rules: &Kr, gun: &Gun) -> u8 {
        if gun.ignores_cover { 0 } else { self.shot.cover.bonus(rules) }
    }

    /// The states of the target after all of a weapon's shots, given where one hit takes it.
    pub(super) fn fire<S: Ord + Copy>(
        &self,
        rules: &Kr,
        gun: &Gun,
        before: &Distribution<S>,
        mut hit: impl FnMut(&S) -> Distribution<S>,
    ) -> Distribution<S> {
        let Counts(chances) = self.hits_of_one_shot(rules, gun);
        let Some((&miss, chances)) = chances.split_first() else { return before.clone() };
        Chain::default().repeat(before, gun.shots, |state| {
            let (mut ways, mut after) = (vec![(*state, miss)], hit(state));
            for (earlier, chance) in chances.iter().enumerate() {
                if earlier > 0 {
                    after = after.and_then(&mut hit);
                }
                ways.extend(after.iter().map(|(state, given)| (*state, chance * given)));
            }
            ways.into_iter().collect()
        })
    }

    fn hits_of_one_shot(&self, rules: &Kr, gun: &Gun) -> Counts {
        let rolled = match gun.template {
            true => Distribution::certain(1),
            false => hits(rules, gun.bs, self.shot.cover, self.shot.modifier, Watch::default())
                .map(|shot| shot.hits),
        };
        let landed = rolled.and_then(|&hits| match hits * u16::from(gun.sustained) {
            0 => Distribution::certain(hits),
            count => Distribution::of(|dice| Ok(sustain(dice, rules, Seat::FIRST, count)?.hits)),
        });
        Counts::of(&landed.map(|hits| u32::from(*hits) * u32::from(gun.covers)))
    }
}

/// How one shot fares.
pub fn hits(rules: &Kr, bs: u8, cover: Cover, modifier: i8, watch: Watch) -> Distribution<Hits> {
    match Needs::of(rules, bs, cover, modifier) {
        Some(needs) => Distribution::of(|dice| needs.roll(dice, Seat::FIRST, 1, watch)),
        None => Distribution::certain(Hits::default()),
    }
}

/// The Wounds that one model has left after a few hits.
pub fn wounds_left(rules: &Kr, blow: Blow, hits: u16, body: Body) -> Distribution<u8> {
    Distribution::of(|dice| {
        let mut bodies = [body];
        strike(dice, rules, [Seat::FIRST, Seat::SECOND], blow, hits, &mut bodies)?;
        Ok(bodies[0].wounds)
    })
}
