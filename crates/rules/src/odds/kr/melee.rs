//! The odds of one round of hand-to-hand between two models.

use dice::{Distribution, Seat};
use effects::{Bearing, Number};
use serde::Serialize;

use super::line::Line;
use crate::{
    attack::Key,
    house::Kr,
    kr::{Fighter, Throw, in_a_round},
    odds::{Counts, Unanswerable, limits},
};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MeleeOdds {
    pub first_hits: Counts,
    pub second_hits: Counts,
}

/// Two models who fight each other.
#[derive(Clone, Copy, Debug)]
pub struct Pair(pub [Fighter; 2]);

/// Each way that a pair can stand once their rules have taken their tests, with its chance.
#[derive(Clone, Debug)]
pub struct Bout(pub Vec<(Pair, f64)>);

impl Bout {
    /// Reads two stat lines. Strength is needed only if either parries.
    pub fn read(
        rules: &Kr,
        first: &str,
        second: &str,
        first_charged: bool,
    ) -> Result<Self, Unanswerable> {
        use Key::{A, I, S, Ws};
        let both = |needs| {
            Line::read(&rules.special_rules, first, needs)
                .and_then(|a| Ok([a, Line::read(&rules.special_rules, second, needs)?]))
        };
        let lines = both(&[Ws, I, A])?;
        if lines.iter().any(|line| line.parries > Some(0)) {
            both(&[S])?;
        }
        if lines.iter().any(|line| line.count > Some(1)) {
            return Err(Unanswerable::Unfit("A melee is between two models: leave out the count."));
        }
        let special = &rules.special_rules;
        let [firsts, seconds] = [0, 1].map(|side| {
            let conditions =
                in_a_round(first_charged.then_some(side == 0)) | lines[1 - side].as_quarry();
            Line::settled(special, &[&lines[side]], Bearing::Melee, conditions)
        });
        let (firsts, seconds, mut ways) = (firsts?, seconds?, Vec::new());
        for ((first, chance), (second, given)) in
            itertools::iproduct!(Vec::from_iter(firsts.iter()), Vec::from_iter(seconds.iter()))
        {
            let lines =
                [lines[0].under(special, None, first), lines[1].under(special, None, second)];
            ways.push((Pair::of(lines, first_charged)?, chance * given));
        }
        Ok(Self(ways))
    }
}

impl Pair {
    fn of(lines: [Line; 2], first_charged: bool) -> Result<Self, Unanswerable> {
        use Key::{A, I, S, Ws};
        let [first, second] =
            lines.map(|Line { stats, parries, blow_strength, score, rules, .. }| Fighter {
                ws: Number::changed(stats.get(Ws), rules.bonuses.ws),
                initiative: Number::changed(stats.get(I), rules.bonuses.initiative),
                attacks: if stats.get(A) > 0 {
                    stats.get(A).saturating_add_signed(rules.bonuses.attacks).max(1)
                } else {
                    0
                },
                hates: rules.has(effects::Ability::RerollsAttackDice),
                first_round: first_charged,
                strength: stats.get(S),
                blow_strength: Number::changed(
                    blow_strength.unwrap_or(stats.get(S)),
                    rules.blow.strength,
                ),
                bonus: score.unwrap_or(0),
                parries: parries.unwrap_or(0),
                ..Fighter::default()
            });
        let ways = ways(&first, &second).max(ways(&second, &first));
        Unanswerable::unless_within(ways, limits::WAYS as u64, "ways for the dice to fall")?;
        Ok(Self([Fighter { charging: first_charged, ..first }, second]))
    }
}

/// The most paths through a fighter's throw: its dice as counts of each face, then each parried die.
fn ways(fighter: &Fighter, against: &Fighter) -> u64 {
    let counts = (1..=5).fold(1, |ways, n| ways * (u64::from(fighter.attacks) + n) / n);
    counts
        .saturating_pow(1 + u32::from(fighter.hates && fighter.first_round))
        .saturating_mul(6_u64.pow(against.parries.min(fighter.attacks).into()))
}

pub fn melee(rules: &Kr, Bout(ways): &Bout) -> MeleeOdds {
    let each: Vec<_> = ways.iter().map(|(pair, _)| exchange(rules, pair, &throws(pair))).collect();
    let [first_hits, second_hits] = [0, 1].map(|side| {
        let counts: Vec<_> =
            each.iter().map(|hits| Counts::of(&hits.map(|hits| hits[side].into()))).collect();
        Counts::mixed(counts.iter().zip(ways.iter().map(|(_, chance)| *chance)))
    });
    MeleeOdds { first_hits, second_hits }
}

/// How each fighter's dice can end up. Weapon Skill has no part in it.
pub fn throws(Pair([first, second]): &Pair) -> [Distribution<Throw>; 2] {
    [(first, Seat::FIRST, second), (second, Seat::SECOND, first)]
        .map(|(fighter, seat, against)| Distribution::of(|dice| fighter.throw(dice, seat, against)))
}

/// The hits that each lands, given their [`throws`].
pub fn exchange(
    rules: &Kr,
    Pair([first, second]): &Pair,
    [firsts, seconds]: &[Distribution<Throw>; 2],
) -> Distribution<[u8; 2]> {
    firsts.and_then(|&a| {
        seconds.map(|&b| [first.hits(rules, a, (second, b)), second.hits(rules, b, (first, a))])
    })
}
