//! The odds of a volley.

use std::collections::BTreeMap;

use dice::{Chain, Distribution, Seat};

use super::{
    Remarks, Spread, VehicleOdds,
    survivors::{Kind, Survivors},
    volley::{Gun, Salvoes, Target, Volley},
};
use crate::{
    house::Kr,
    kr::{Area, Blow, Body, Cover, Hits, Landed, Needs, Shots, Watch, strike},
    odds::{Counts, ShootOdds, Unanswerable, limits},
};

/// What a volley does.
pub fn shoot(rules: &Kr, Volley(ways): &Volley) -> Result<ShootOdds, Unanswerable> {
    let each = ways.iter().map(|(salvoes, chance)| Ok((in_one_way(rules, salvoes)?, *chance)));
    let each = each.collect::<Result<Vec<_>, Unanswerable>>()?;
    let counts = |of: fn(&ShootOdds) -> &Counts| {
        Counts::mixed(each.iter().map(|(it, chance)| (of(it), *chance)))
    };
    Ok(ShootOdds {
        casualties: counts(|it| &it.casualties),
        wounds: counts(|it| &it.wounds),
        vehicle: VehicleOdds::mixed(&Vec::from_iter(
            each.iter().filter_map(|(it, chance)| Some((it.vehicle?, *chance))),
        )),
        remarks: Remarks::mixed(&Vec::from_iter(
            each.iter().map(|(it, chance)| (&it.remarks, *chance)),
        )),
    })
}

fn in_one_way(rules: &Kr, volley: &Salvoes) -> Result<ShootOdds, Unanswerable> {
    let odds = match &volley.target {
        Target::Models(kinds) => at_models(rules, volley, kinds)?,
        Target::Vehicle(vehicle) => {
            let odds = VehicleOdds::of(rules, volley, vehicle);
            let lost = Counts(vec![1.0 - odds.destroyed, odds.destroyed]);
            ShootOdds { vehicle: Some(odds), ..ShootOdds::of(lost.clone(), lost) }
        }
    };
    Ok(ShootOdds { remarks: Remarks::of(rules, volley), ..odds })
}

fn at_models(rules: &Kr, volley: &Salvoes, kinds: &[Kind]) -> Result<ShootOdds, Unanswerable> {
    let (unhurt, mut ways) = (Survivors::unhurt(kinds), 0);
    let left = volley.guns.iter().fold(Distribution::certain(unhurt.clone()), |left, gun| {
        let blow = gun.blow.against_bonus(volley.shelter(rules, gun));
        // A way costs more to find than to follow again, as it is for each further shot.
        let cost = 2 + gun.shots() as usize / 500;
        let mut known = BTreeMap::new();
        volley.fire(rules, gun, &left, |before: &Survivors, chances: &[f64]| {
            let (mut line, mut after) = (before.in_line(), vec![(before.clone(), 1.0)]);
            let mut all = Vec::new();
            for (hits, chance) in chances.iter().enumerate() {
                if ways > limits::WAYS {
                    return Vec::new();
                }
                let next = if hits > 0 { line.next() } else { None };
                if let Some(model @ (kind, wounds)) = next {
                    let lefts = known.entry(model).or_insert_with(|| {
                        let kind = kinds[usize::from(kind)];
                        let body = if gun.area.is_some() { kind.under_blast } else { kind.body };
                        wounds_left(rules, blow, 1, Body { wounds, ..body })
                    });
                    ways += after.len() * lefts.iter().len() * cost;
                    let each = after.iter().flat_map(|(now, chance)| {
                        lefts
                            .iter()
                            .map(move |(left, given)| (now.with(model, *left), chance * given))
                    });
                    after = merged(each.collect());
                }
                let likely = after.iter().filter(|_| *chance > 0.0);
                all.extend(likely.map(|(now, given)| (now.clone(), chance * given)));
            }
            ways += all.len() * cost;
            all
        })
    });
    Unanswerable::unless_within(ways, limits::WAYS, "ways for the dice to fall")?;
    let lost =
        |count: fn(&Survivors) -> u32| Counts::of(&left.map(|it| count(&unhurt) - count(it)));
    Ok(ShootOdds::of(lost(Survivors::models), lost(Survivors::wounds)))
}

/// Some weighted states, with each state once.
fn merged<S: Ord>(mut ways: Vec<(S, f64)>) -> Vec<(S, f64)> {
    ways.sort_by(|a, b| a.0.cmp(&b.0));
    ways.dedup_by(|later, kept| {
        let same = later.0 == kept.0;
        kept.1 += if same { later.1 } else { 0.0 };
        same
    });
    ways
}

impl Salvoes {
    /// KR-17: what cover adds to the target's armour against a weapon.
    pub(super) fn shelter(&self, rules: &Kr, gun: &Gun) -> u8 {
        if gun.ignores_cover { 0 } else { rules.cover_bonus(self.shot.cover) }
    }

    /// How one of a weapon's shots fares.
    pub(super) fn one_shot(&self, rules: &Kr, gun: &Gun) -> Distribution<(Hits, Landed)> {
        let modifier = self.shot.modifier.saturating_add(gun.to_hit);
        let shot = Shots {
            weapons: 1,
            each: 1,
            needs: Needs::of(rules, gun.bs, self.shot.cover, modifier),
            area: gun.area,
            sustained: gun.sustained,
            gets_hot: gun.gets_hot,
            linked: gun.linked,
            picks: false,
        };
        Distribution::of(|dice| match shot.roll_to_hit(dice, Seat::FIRST)? {
            Some(hits) => Ok((hits, shot.land(dice, rules, Seat::FIRST, hits)?)),
            None => Ok(Default::default()),
        })
    }

    /// How many different models are hit by one of a weapon's hits, and by one of its misses.
    fn spread(&self, rules: &Kr, gun: &Gun) -> Spread {
        if gun.area != Some(Area::Blast) {
            let on_target = Distribution::certain(gun.covers.unwrap_or(1));
            return Spread { on_target, astray: Distribution::certain(0) };
        }
        let ranks = self.ranks();
        Spread::covering(rules, &ranks, gun.radius(rules, &ranks), self.range(), gun.covers)
    }

    /// The states of the target after all of a weapon's shots. `hit` gives where one blow leads
    /// from a state, given its chance of falling on each number of different models, from 0.
    pub(super) fn fire<S: Ord + Clone>(
        &self,
        rules: &Kr,
        gun: &Gun,
        before: &Distribution<S>,
        mut hit: impl FnMut(&S, &[f64]) -> Vec<(S, f64)>,
    ) -> Distribution<S> {
        let (shot, spread) = (self.one_shot(rules, gun), self.spread(rules, gun));
        let counts = |numbers: Distribution<u16>| Counts::of(&numbers.map(|it| (*it).into())).0;
        // The first blow is a hit or a miss. Sustained fire may follow a hit with more.
        let [on_target, astray] = [spread.on_target, spread.astray].map(counts);
        let strays = shot.chance(|(_, landed)| landed.strays > 0);
        let idle = shot.chance(|(_, landed)| landed.strays == 0 && landed.hits == 0);

        let hits = counts(shot.map(|(_, landed)| landed.hits));
        Chain::default().repeat(before, gun.shots(), |state| {
            let mut ways = vec![(state.clone(), strays)];
            for _ in 0..=u8::from(gun.linked) {
                let each =
                    ways.iter().filter(|(_, chance)| *chance > 0.0).flat_map(|(now, so_far)| {
                        hit(now, &astray).into_iter().map(move |(it, given)| (it, so_far * given))
                    });
                ways = merged(each.collect());
            }
            ways.push((state.clone(), idle));
            let mut after = vec![(state.clone(), 1.0)];
            for chance in &hits[1..] {
                let mut next = Vec::new();
                for (now, so_far) in &after {
                    next.extend(
                        hit(now, &on_target).into_iter().map(|(it, given)| (it, so_far * given)),
                    );
                }
                after = merged(next);
                ways.extend(after.iter().map(|(state, given)| (state.clone(), chance * given)));
            }
            ways.into_iter().collect()
        })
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
