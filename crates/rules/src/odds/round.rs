//! The odds of one whole round of a 6th-edition Combat: blows, result, checks and pursuit.

use super::tested;
use crate::attack::{Occasion, Stance};
use itertools::Itertools;
use std::convert::Infallible;

use dice::{Distribution, Enumerated, Seat};

use super::{Band, Unanswerable, exchange::Exchange, limits};
use crate::{
    HouseRules,
    attack::{
        Ability, Charts, Check, Contest, Flight, Harm, Judgement, Losses, Lot, Method, Nerve, Part,
        Rank, Side, Target,
    },
};

/// How a round ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ending {
    /// How far the attackers are ahead on the tally.
    pub lead: i64,
    pub fates: [Fate; 2],
}

/// How a round ends for one unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fate {
    pub wins: bool,
    /// Whether its Champion falls to a blow.
    pub champion_slain: bool,
    pub demoralized: bool,
    pub inspired: bool,
    /// Whether it breaks, and gets away.
    pub falls_back: bool,
    /// Whether it is wiped out, by blows or by a sweeping advance.
    pub destroyed: bool,
}

/// What the blows left of one unit, or of its part in one front.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Remains {
    losses: Losses,
    nerve: Option<Nerve>,
}

impl Remains {
    fn with(self, other: Self) -> Self {
        let nerve = self.nerve.into_iter().chain(other.nerve).reduce(Nerve::with);
        let losses = Losses {
            champion: self.losses.champion + other.losses.champion,
            others: self.losses.others + other.losses.others,
            champion_slain: self.losses.champion_slain || other.losses.champion_slain,
            wiped_out: nerve.is_none(),
        };
        Self { losses, nerve }
    }
}

impl Band {
    pub(super) fn nerve(&self, charts: Charts<'_>) -> Option<Nerve> {
        nerve(charts, self.ranks.iter().copied())
    }

    /// The ways that two units can stand once they have taken their tests, each with its chance.
    /// Unless the round is their `first`, neither has charged.
    pub(super) fn tested(
        charts: Charts<'_>,
        bands: &[Self; 2],
        first: bool,
    ) -> Result<Vec<([Self; 2], f64)>, Unanswerable> {
        let models = |side: Side| {
            bands[side].ranks.iter().map(|it| u32::from(it.health.models)).sum::<u32>()
        };
        let stances = Side::BOTH.map(|side| {
            let [own, enemy] = [side, side.other()]
                .map(|it| if first { bands[it].stance } else { Stance::default() });
            Stance {
                was_charged: enemy.charged,
                is_fresh: own.is_fresh || own.charged || enemy.charged,
                outnumbered: models(side) < models(side.other()),
                outnumbering: models(side) > models(side.other()),
                ..own
            }
        });
        let [one, other] = Side::BOTH.map(|side| {
            let enemy = bands[side.other()].ranks.iter().map(|rank| rank.stats.rules).collect();
            let aura = charts.aura(enemy, charts.in_a_round(stances[side.other()]));
            tested::ranks(
                charts,
                &bands[side].ranks,
                aura,
                Occasion::round(charts.in_a_round(stances[side])),
            )
        });
        let band = |side: Side, ranks| Self { ranks, stance: stances[side], ..bands[side].clone() };
        let ways = one?.into_iter().cartesian_product(other?);
        Ok(ways
            .map(|((a, one), (b, other))| {
                ([band(Side::Attackers, a), band(Side::Defenders, b)], one * other)
            })
            .collect())
    }

    /// Those who are in no front.
    fn onlookers(&self, charts: Charts<'_>, contest: Option<Contest>, side: Side) -> Remains {
        let fights = Contest::fronts(contest).iter().any(|parts| parts[side].holds(false));
        Remains {
            nerve: nerve(charts, self.part(Part::Others)).filter(|_| !fights),
            ..Remains::default()
        }
    }

    fn remains(&self, charts: Charts<'_>, part: Part, target: Target<'_>) -> Remains {
        let standing = target.standing();
        let positions = (0..self.ranks.len()).filter(|at| part.holds(Some(*at) == self.champion));
        let mut losses = Losses::default();
        for (position, rank) in positions.zip(standing.clone()) {
            let lost = match rank.stats.has(Ability::Vehicle) {
                true => target.harm.scored.into(),
                false => self.ranks[position].wounds_left() - rank.wounds_left(),
            };
            if Some(position) == self.champion {
                (losses.champion, losses.champion_slain) = (lost, rank.health.models == 0);
            } else {
                losses.others += lost;
            }
        }
        Remains { losses, nerve: nerve(charts, standing) }
    }
}

fn nerve(charts: Charts<'_>, ranks: impl Iterator<Item = Rank>) -> Option<Nerve> {
    charts.nerve(ranks.filter(|rank| rank.health.models > 0).map(|rank| rank.stats))
}

/// One round between two units, on these terms. Nobody takes a Tactical Reroll.
pub fn round(
    house: &HouseRules,
    bands: &[Band; 2],
    contest: Option<Contest>,
) -> Result<Distribution<Ending>, Unanswerable> {
    let ways = Band::tested(Charts::sixth(house), bands, true)?;
    tested::mixed(
        ways.iter().map(|(bands, chance)| Ok((after_tests(house, bands, contest)?, *chance))),
    )
}

fn after_tests(
    house: &HouseRules,
    bands: &[Band; 2],
    contest: Option<Contest>,
) -> Result<Distribution<Ending>, Unanswerable> {
    let charts = Charts::sixth(house);
    let mut remains =
        Distribution::certain(Side::BOTH.map(|side| bands[side].onlookers(charts, contest, side)));
    for &parts in Contest::fronts(contest) {
        let mut exchange = Exchange::new(charts, &house.challenges, bands, contest, parts)?;
        let harm = exchange.round([Harm::default(); 2])?;
        let front = harm.map(|harm| {
            let target = |side| exchange.target(side, harm[side]);
            let mut left =
                Side::BOTH.map(|side| bands[side].remains(charts, parts[side], target(side)));
            // Only the difference between the squads' wounds counts.
            let both = left[0].losses.others.min(left[1].losses.others);
            left.iter_mut().for_each(|remains| remains.losses.others -= both);
            left
        });
        let ways = remains.iter().len() * front.iter().len();
        Unanswerable::unless_within(ways, limits::WAYS, "ways for a melee to go")?;
        remains = remains.and_then(|so_far| {
            front.map(|more| Side::BOTH.map(|side| so_far[side].with(more[side])))
        });
    }
    let judged = remains.map(|remains| {
        let judgement = Judgement::of(contest, remains.map(|left| left.losses), &house.challenges);
        let Judgement { tally, winner, lots } = judgement;
        let fates = Side::BOTH.map(|side| {
            let Remains { losses, nerve } = remains[side];
            let was = bands[side].ranks.iter().all(|rank| rank.stats.has(Ability::Demoralized));
            let moved = nerve.is_some_and(|nerve| !nerve.is_fearless());
            Fate {
                wins: winner == Some(side),
                champion_slain: losses.champion_slain,
                demoralized: was || (moved && lots[side].demoralizes()),
                inspired: moved && lots[side] == Lot::Triumphant,
                falls_back: nerve.is_some() && lots[side] == Lot::Routed,
                destroyed: nerve.is_none(),
            }
        });
        let lead = i64::from(tally[0]) - i64::from(tally[1]);
        let nerves = Side::BOTH
            .map(|side| remains[side].nerve.map(|nerve| Contest::nerve(contest, side, nerve)));
        (Ending { lead, fates }, lots.map(|lot| lot.check(true)), nerves)
    });
    Ok(judged.and_then(|&(ending, checks, nerves)| {
        Distribution::of(|dice| aftermath(charts, dice, ending, checks, nerves))
    }))
}

fn aftermath(
    charts: Charts<'_>,
    dice: &mut Enumerated,
    mut ending: Ending,
    checks: [Option<Check>; 2],
    nerves: [Option<Nerve>; 2],
) -> Result<Ending, Infallible> {
    let mut broken = [false; 2];
    for side in Side::BOTH {
        if let Some((nerve, check)) = nerves[side].zip(checks[side]) {
            broken[side] = !charts.holds(dice, Seat::BOTH[side], nerve, check)?;
        }
    }
    for side in Side::BOTH {
        let Some(nerve) = nerves[side].filter(|_| broken[side]) else { continue };
        let chases = |chaser: &Nerve| !broken[side.other()] && chaser.can_sweep();
        let chaser = nerves[side.other()].filter(chases).map(|it| (Seat::BOTH[side.other()], it));
        let flight =
            charts.sweep(dice, chaser.as_slice(), &[(Seat::BOTH[side], nerve)], |_, _| ())?[0];
        ending.fates[side].falls_back = !matches!(flight, Flight::Caught { .. });
        ending.fates[side].destroyed = matches!(flight, Flight::Caught { destroyed: true, .. });
    }
    Ok(ending)
}

/// A round in which the second unit's character is challenged, and accepts or refuses.
pub fn challenge(
    house: &HouseRules,
    bands: &[Band; 2],
    method: Method,
    refused: bool,
) -> Result<Distribution<Ending>, Unanswerable> {
    match refused {
        true => refusal(house, bands, method, Side::Defenders),
        false => round(house, bands, Some(method.contest())),
    }
}

/// The round that follows if one side's character refuses a challenge (6E-6, CH-5).
pub fn refusal(
    house: &HouseRules,
    bands: &[Band; 2],
    method: Method,
    by: Side,
) -> Result<Distribution<Ending>, Unanswerable> {
    let mut shamed = bands.clone();
    if method == Method::Rulebook {
        shamed[by] = bands[by].clone().with_champion(Ability::Refused);
        return round(house, &shamed, None);
    }
    let charts = Charts::sixth(house);
    let him = bands[by].part(Part::Champion).next();
    let Some(nerve) =
        him.and_then(|him| Some(bands[by].nerve(charts)?.on_his_own(charts.nerve_of(&him.stats))))
    else {
        return round(house, bands, None);
    };
    let holds = Distribution::of(|dice| charts.holds(dice, Seat::BOTH[by], nerve, Check::Half));
    shamed[by] = bands[by].clone().demoralized(charts);
    let (steady, shamed) = (round(house, bands, None)?, round(house, &shamed, None)?);
    Ok(holds.and_then(|holds| if *holds { steady.clone() } else { shamed.clone() }))
}
