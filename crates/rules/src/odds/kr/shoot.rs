//! The odds of a volley.

use std::collections::BTreeMap;

use dice::{Chain, Distribution, Seat};

use super::line::Line;
use crate::{
    attack::Key,
    house::Kr,
    kr::{Blow, Body, Cover, Hits, Needs, Watch, strike},
    odds::{Counts, ShootOdds, Unanswerable, limits},
};

/// Shooting: who fires what, and at whom.
#[derive(Clone, Debug)]
pub struct Volley {
    bs: u8,
    /// Each with its shots in all.
    guns: Vec<(Blow, u32)>,
    /// In the order that they take wounds.
    target: Vec<Body>,
    cover: Cover,
    modifier: i8,
}

impl Volley {
    /// Reads a question, as [`crate::odds::Volley::read`] does. `modifier` is the sum of KR-18's.
    pub fn read(
        firers: &str,
        weapons: &str,
        target: &str,
        cover: Cover,
        modifier: i8,
    ) -> Result<Self, Unanswerable> {
        let firers = Line::read(firers, &[Key::Bs])?;
        let (guns, kinds) =
            (Line::read_all(weapons, &[Key::S])?, Line::read_all(target, &[Key::T])?);
        Unanswerable::unless_within(guns.len(), limits::KINDS, "kinds of weapon")?;
        Unanswerable::unless_within(kinds.len(), limits::KINDS, "kinds of model")?;

        let shots = |gun: &Line| {
            let each = gun.stats.known(Key::Shots).unwrap_or(1);
            u32::from(gun.count.or(firers.count).unwrap_or(1)) * u32::from(each)
        };
        Unanswerable::unless_within(guns.iter().map(shots).sum(), limits::SHOTS, "shots")?;
        let models = |kind: &Line| std::iter::repeat_n(kind.body(), kind.count.unwrap_or(1).into());
        let target: Vec<_> = kinds.iter().flat_map(models).collect();
        let wounds = target.iter().map(|body| u32::from(body.wounds)).sum();
        Unanswerable::unless_within(wounds, limits::TARGET_WOUNDS, "wounds in the target")?;

        let guns = guns.iter().map(|gun| (gun.blow(), shots(gun))).collect();
        Ok(Self { bs: firers.stats.get(Key::Bs), guns, target, cover, modifier })
    }
}

/// What a volley does.
pub fn shoot(rules: &Kr, volley: &Volley) -> ShootOdds {
    // A state is the Wounds lost so far. For each, this is the model next in line, as it is by then.
    let next_in_line: Vec<(u32, Body)> = (0..)
        .zip(&volley.target)
        .flat_map(|(fallen, &body)| {
            (1..=body.wounds).rev().map(move |wounds| (fallen, Body { wounds, ..body }))
        })
        .collect();
    let hits = hits(rules, volley.bs, volley.cover, volley.modifier, Watch::default());

    let lost = volley.guns.iter().fold(Distribution::certain(0), |lost, &(blow, shots)| {
        let blow = blow.against_bonus(volley.cover.bonus(rules));
        let mut known = BTreeMap::new();
        Chain::default().repeat(&lost, shots, |&lost: &u32| {
            let Some(&(_, body)) = next_in_line.get(lost as usize) else {
                return Distribution::certain(lost);
            };
            let armour = body.armour.map(|armour| (armour.needs, armour.on_two_dice));
            known
                .entry((body.toughness, armour, body.invulnerable, body.wounds))
                .or_insert_with(|| hits.and_then(|shot| wounds_left(rules, blow, shot.hits, body)))
                .map(|left| lost + u32::from(body.wounds - left))
        })
    });
    let everyone = volley.target.len() as u32;
    let fallen = |&lost: &u32| next_in_line.get(lost as usize).map_or(everyone, |next| next.0);
    ShootOdds { casualties: Counts::of(&lost.map(fallen)), wounds: Counts::of(&lost) }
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
