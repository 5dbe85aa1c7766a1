//! A salvo's dice: from the roll to hit, through sustained fire and blasts, to wounds.

use army::second::{Arm, Mark, Reach};
use board::{Hour, Inches};
use dice::{Die, Pool, Purpose, Roll};

use super::{
    Act, Deed,
    casualty::{Casualty, Hit},
    salvo::{Salvo, has_area},
};
use crate::{
    Outcome, Played,
    kr::{
        Aim, Blow, Burst, Cover, Covered, Drill, Fact, Gun, Hits, Players, Sight, Skirmish,
        Trigger, Unit, Watch, Who, partly_hit, sustain,
    },
};

const SCATTER: Purpose = Purpose::new("scatter", "A miss scatters").rule("2E-4");
const ARTILLERY: Purpose =
    Purpose::new("artillery", "Artillery die: twice the face, or 6 for Misfire").rule("2E-4");

/// What some fire has come to, besides its hits on the target.
#[derive(Default)]
pub(in crate::kr) struct Toll {
    pub(super) facts: Vec<Fact>,
    /// The hits on other units, which are still to be rolled.
    pub(super) splashes: Vec<Act>,
}

impl Skirmish<'_> {
    /// Fires a salvo, and says whether it hit. `casualties` are the target and the shooter.
    pub(super) fn resolve<P: Players>(
        self,
        aim: Aim<'_>,
        sight: &Sight,
        salvo: &Salvo<'_>,
        [struck, own]: [&mut Casualty<'_>; 2],
        toll: &mut Toll,
        players: &mut P,
    ) -> Result<bool, P::Wait> {
        let Salvo { gun: gun @ Gun(unit, position), arm, ref models, .. } = *salvo;
        let scored = self.score(aim, sight, salvo, own, toll, players)?;
        toll.facts.push(Fact::Scored {
            unit,
            arm: position,
            target: aim.target.id,
            hits: scored.map(|scored| scored.hits),
        });
        let Some(Hits { hits, sixes, .. }) = scored else { return Ok(false) };

        let hit = self.hit(aim, sight, salvo);
        let before = struck.living().count();
        let picked = self.pick_off(struck, hit, sixes, players)?;
        struck.take(players, hit, hits - picked, None)?;
        if arm.is(Mark::SetsAlight) && !aim.target.is_vehicle() {
            let slain = before - struck.living().count();
            let survivors = usize::from(hits).min(before).saturating_sub(slain);
            let (by, models) =
                (Who(unit, models[0]), self.kindle(hit.by, struck, survivors, players)?);
            toll.facts.extend((!models.is_empty()).then_some(Fact::Alight { models, by, gun }));
        }
        Ok(hits > 0)
    }

    /// The hits that a salvo scores on its target, unless it can't hit.
    pub(in crate::kr) fn score<P: Players>(
        self,
        aim: Aim<'_>,
        sight: &Sight,
        salvo: &Salvo<'_>,
        own: &mut Casualty<'_>,
        toll: &mut Toll,
        players: &mut P,
    ) -> Result<Option<Hits>, P::Wait> {
        let Salvo { gun: Gun(unit, position), arm, fire, ref models, needs, .. } = *salvo;
        let (seat, blow) = (aim.shooter.owner(), self.blow(Who(unit, models[0]), arm));
        let shots = models.len() as u16 * u16::from(fire.shots);
        let mut firers = models.iter().map(|model| Who(unit, *model)).cycle();
        let mut scored = Hits { hits: shots, ..Hits::default() };
        if arm.reach != Reach::Template {
            let Some(needs) = needs else { return Ok(None) };
            let watch = Watch { ones: arm.is(Mark::GetsHot), sixes: fire.picks && !has_area(arm) };
            scored = needs.roll(players, seat, shots, watch)?;
            // KR-19.
            players.about(position as u32, || format!("{} Gets Hot!", arm.name));
            let burn = Blow { save_modifier: Some(0), damage: army::Amount::Fixed(1), ..blow };
            for who in firers.by_ref().take(scored.ones.into()) {
                own.take(players, Hit::plain(seat, burn), 1, Some(who))?;
                toll.facts.push(Fact::Idled { who, arm: position, turns: 1 });
            }
        }
        let strays = if arm.blast.is_some() { shots - scored.hits - scored.ones } else { 0 };
        players.about(position as u32, || arm.name.clone());
        if fire.sustained > 0 {
            let hitters = usize::from(scored.hits).min(models.len());
            let dice = scored.hits * u16::from(fire.sustained);
            let Burst { hits, jams } = sustain(players, self.rules(), seat, dice)?;
            scored.hits = hits;
            // Only a weapon that hit can jam, and each of its jams costs it a turn.
            for (nth, who) in firers.by_ref().take(hitters.min(jams.into())).enumerate() {
                let turns = (usize::from(jams) - nth).div_ceil(hitters) as u8;
                toll.facts.push(Fact::Idled { who, arm: position, turns });
            }
        }
        if has_area(arm) {
            let mut landed = vec![None; std::mem::take(&mut scored.hits).into()];
            for who in firers.take(strays.into()) {
                match Self::stray(seat, sight.distance, players)? {
                    Stray::Lands(drift) => landed.push(drift),
                    Stray::Detonates => own.take(players, Hit::plain(seat, blow), 1, Some(who))?,
                    Stray::Dud => {}
                }
            }
            for drift in landed {
                scored.hits = scored.hits.saturating_add(self.caught(aim, arm, drift, players)?);
                let splash = |(other, covered, cover)| {
                    Act::Unit(
                        other,
                        Deed::Splash { by: Who(unit, models[0]), arm: position, covered, cover },
                    )
                };
                toll.splashes.extend(players.bystanders(aim, arm, drift).into_iter().map(splash));
            }
        }
        Ok(Some(scored))
    }

    /// What each of a salvo's hits does to its target.
    pub(in crate::kr) fn hit<'s>(self, aim: Aim<'_>, sight: &Sight, salvo: &Salvo<'s>) -> Hit<'s> {
        let Salvo { gun: Gun(unit, _), arm, ref models, .. } = *salvo;
        let scrambled = aim.target.reaction.filter(|drill| *drill == Drill::Incoming);
        Hit {
            penetration: arm.penetration.as_deref(),
            inches: u8::try_from(sight.distance.hundredths() / 100).unwrap_or(u8::MAX),
            flank: sight.flank,
            bonus: self.cover_bonus(arm, sight.cover) + scrambled.map_or(0, Drill::save_bonus),
            ..Hit::plain(aim.shooter.owner(), self.blow(Who(unit, models[0]), arm))
        }
    }

    /// KR-17.
    fn cover_bonus(self, arm: &Arm, cover: Cover) -> u8 {
        if arm.is(Mark::IgnoresCover) { 0 } else { cover.bonus(self.rules()) }
    }

    fn blow(self, Who(unit, model): Who, arm: &Arm) -> Blow {
        Blow::of(arm, self.kr.unit(unit).map_or(0, |unit| unit.stats(model).s))
    }

    /// 2E-4: a unit that is under a blast or template which was meant for another.
    pub(super) fn splash<P: Players>(
        self,
        unit: &Unit,
        (by, position): (Who, usize),
        covered: Covered,
        cover: Cover,
        players: &mut P,
    ) -> Played<P> {
        let firer = self
            .kr
            .unit(by.0)
            .and_then(|firer| Some((firer.owner(), firer.sheet.weapons.get(position)?)));
        let Some((seat, arm)) = firer else { return Ok(Outcome::nothing()) };
        players.about(0, || format!("{} on {}", arm.name, unit.name()));
        let hits = u16::from(covered.wholly)
            + partly_hit(players, self.rules(), seat, covered.partly.into(), None)?;
        let hit = Hit {
            penetration: arm.penetration.as_deref(),
            bonus: self.cover_bonus(arm, cover),
            ..Hit::plain(seat, self.blow(by, arm))
        };
        let mut casualty = Casualty::new(self, unit);
        casualty.take(players, hit, hits, None)?;
        let scored = Fact::Scored { unit: by.0, arm: position, target: unit.id, hits: Some(hits) };
        Ok(casualty.settle(Outcome::of(scored)).then(unit.does(Deed::Nerve)))
    }

    /// KR-30: puts some hits on models of the shooter's choice, for as long as there is a choice,
    /// and says how many.
    fn pick_off<P: Players>(
        self,
        struck: &mut Casualty<'_>,
        hit: Hit<'_>,
        hits: u16,
        players: &mut P,
    ) -> Result<u16, P::Wait> {
        for done in 0..hits {
            let mut kinds: Vec<_> = struck.living().collect();
            kinds.reverse();
            kinds.dedup_by_key(|who| {
                self.kr.unit(who.0).map(|unit| (unit.id, &unit.sheet.models[who.1]))
            });
            if kinds.len() < 2 {
                return Ok(done);
            }
            let who = players.pick_model(hit.by, &kinds)?;
            struck.take(players, hit, 1, Some(who))?;
        }
        Ok(hits)
    }

    /// 2E-4: where a blast that missed comes down. It drifts no more than half the range.
    fn stray<P: Players>(
        seat: dice::Seat,
        range: Inches,
        players: &mut P,
    ) -> Result<Stray, P::Wait> {
        let hour =
            Hour::new(players.roll(Roll::of(Pool::one(Die::Scatter), &SCATTER, seat))?.score())
                .ok();
        let most = u8::try_from(range.half().hundredths() / 100).unwrap_or(u8::MAX);
        Ok(match (players.roll(Roll::d6(&ARTILLERY, seat))?.score(), hour) {
            (6, None) => Stray::Detonates,
            (6, Some(_)) => Stray::Dud,
            (face, hour) => Stray::Lands(hour.map(|hour| (hour, (face * 2).min(most)))),
        })
    }

    /// How many models one blast or template hits, with KR-38 and KR-49.
    fn caught<P: Players>(
        self,
        aim: Aim<'_>,
        arm: &Arm,
        drift: Option<(Hour, u8)>,
        players: &mut P,
    ) -> Result<u16, P::Wait> {
        let covered = players.covered(aim, arm, drift)?;
        let (mut certain, mut doubtful) = (u16::from(covered.wholly), u16::from(covered.partly));
        if aim.trigger == Trigger::Charged && arm.reach == Reach::Template {
            doubtful += std::mem::take(&mut certain);
        }
        let (by, reaction) = (aim.shooter.owner(), aim.target.reaction);
        Ok(certain + partly_hit(players, self.rules(), by, doubtful, reaction)?)
    }
}

enum Stray {
    Lands(Option<(Hour, u8)>),
    Detonates,
    Dud,
}
