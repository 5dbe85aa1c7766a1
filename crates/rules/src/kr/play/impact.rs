//! A salvo's dice: from the roll to hit, through sustained fire and blasts, to wounds.

use army::second::{Arm, Mark, Reach};
use board::{Hour, Inches};
use dice::{Die, Pool, Purpose, Roll};

use super::{
    casualty::{Casualty, Hit},
    salvo::{Salvo, has_area},
};
use crate::kr::{
    Aim, Blow, Burst, Drill, Fact, Gun, Players, Sight, Skirmish, Trigger, Watch, Who, partly_hit,
    sustain,
};

const SCATTER: Purpose = Purpose::new("scatter", "A miss scatters").rule("2E-4");
const ARTILLERY: Purpose =
    Purpose::new("artillery", "Artillery die: twice the face, or 6 for Misfire").rule("2E-4");

impl Skirmish<'_> {
    /// Fires a salvo, and says whether it hit. `casualties` are the target and the shooter.
    pub(super) fn resolve<P: Players>(
        self,
        aim: Aim<'_>,
        sight: &Sight,
        salvo: &Salvo<'_>,
        [struck, own]: [&mut Casualty<'_>; 2],
        facts: &mut Vec<Fact>,
        players: &mut P,
    ) -> Result<bool, P::Wait> {
        let Salvo { gun: gun @ Gun(unit, position), arm, fire, ref models, needs, .. } = *salvo;
        let (seat, target, first) = (aim.shooter.owner(), aim.target.id, Who(unit, models[0]));
        let shots = models.len() as u16 * u16::from(fire.shots);
        let blow = Blow::of(arm, self.kr.unit(unit).map_or(0, |unit| unit.stats(first.1).s));
        let mut firers = models.iter().map(|model| Who(unit, *model)).cycle();

        let (mut hits, mut picked, mut strays) = (shots, 0, 0);
        if arm.reach != Reach::Template {
            let Some(needs) = needs else {
                facts.push(Fact::Scored { unit, arm: position, target, hits: None });
                return Ok(false);
            };
            let rolled = needs.roll(
                players,
                seat,
                shots,
                Watch { ones: arm.is(Mark::GetsHot), sixes: fire.picks && !has_area(arm) },
            )?;
            (hits, picked, strays) = (rolled.hits, rolled.sixes, shots - rolled.hits - rolled.ones);
            // KR-19.
            players.about(position as u32, || format!("{} Gets Hot!", arm.name));
            for who in firers.by_ref().take(rolled.ones.into()) {
                own.take(
                    players,
                    Hit::plain(
                        seat,
                        Blow { save_modifier: Some(0), damage: army::Amount::Fixed(1), ..blow },
                    ),
                    1,
                    Some(who),
                )?;
                facts.push(Fact::Idled { who, arm: position, turns: 1 });
            }
        }
        players.about(position as u32, || arm.name.clone());
        if fire.sustained > 0 {
            let hitters = usize::from(hits).min(models.len());
            let dice = hits * u16::from(fire.sustained);
            let jams;
            Burst { hits, jams } = sustain(players, self.rules(), seat, dice)?;
            // Only a weapon that hit can jam, and each of its jams costs it a turn.
            for (nth, who) in firers.by_ref().take(hitters.min(jams.into())).enumerate() {
                let turns = (usize::from(jams) - nth).div_ceil(hitters) as u8;
                facts.push(Fact::Idled { who, arm: position, turns });
            }
        }
        if has_area(arm) {
            let mut landed = vec![None; hits.into()];
            for who in firers.take(if arm.blast.is_some() { strays.into() } else { 0 }) {
                match Self::stray(seat, sight.distance, players)? {
                    Stray::Lands(drift) => landed.push(drift),
                    Stray::Detonates => {
                        own.take(players, Hit::plain(seat, blow), 1, Some(who))?;
                    }
                    Stray::Dud => {}
                }
            }
            hits = landed
                .into_iter()
                .try_fold(0, |hits, drift| Ok(hits + self.caught(aim, arm, drift, players)?))?;
        }
        facts.push(Fact::Scored { unit, arm: position, target, hits: Some(hits) });

        let cover = if arm.is(Mark::IgnoresCover) { 0 } else { sight.cover.bonus(self.rules()) };
        let scrambled = aim.target.reaction.filter(|drill| *drill == Drill::Incoming);
        let hit = Hit {
            penetration: arm.penetration.as_deref(),
            inches: u8::try_from(sight.distance.hundredths() / 100).unwrap_or(u8::MAX),
            flank: sight.flank,
            bonus: cover + scrambled.map_or(0, Drill::save_bonus),
            ..Hit::plain(seat, blow)
        };
        let before = struck.living().count();
        let picked = self.pick_off(struck, hit, picked, players)?;
        struck.take(players, hit, hits - picked, None)?;
        if arm.is(Mark::SetsAlight) && !aim.target.is_vehicle() {
            let slain = before - struck.living().count();
            let survivors = usize::from(hits).min(before).saturating_sub(slain);
            let models = self.kindle(seat, struck, survivors, players)?;
            facts.extend((!models.is_empty()).then_some(Fact::Alight { models, by: first, gun }));
        }
        Ok(hits > 0)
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
