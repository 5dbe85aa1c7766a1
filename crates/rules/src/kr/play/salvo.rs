//! Like weapons fired together: from the roll to hit, through sustained fire and blasts, to wounds.

use army::second::{Arm, Mark, Reach, Special};
use board::{Hour, Inches};
use dice::{Die, Pool, Purpose, Roll};

use super::{
    casualty::{Casualty, Hit},
    reach,
};
use crate::kr::{
    Aim, Blow, Cover, Drill, Exposure, Fact, Fire, Modifier, Needs, Players, Sight, Skirmish,
    Stance, State, Trigger, Unit, Watch, Who,
};

const SUSTAINED: Purpose = Purpose::new("sustained-fire", "Sustained fire").rule("2E-4");
const PARTLY: Purpose =
    Purpose::new("partly-covered", "Partly covered").rule("2E-4").verdicts("hit", "missed");
const SCATTER: Purpose = Purpose::new("scatter", "A miss scatters").rule("2E-4");
const ARTILLERY: Purpose =
    Purpose::new("artillery", "Artillery die: twice the face, or 6 for Misfire").rule("2E-4");

/// The models of a unit that fire one weapon in one way.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::kr) struct Salvo<'a> {
    position: usize,
    pub(super) arm: &'a Arm,
    fire: Fire,
    models: Vec<usize>,
    cover: Cover,
    modifiers: Vec<Modifier>,
    /// There is none if it can't hit.
    needs: Option<Needs>,
}

pub(super) fn has_area(arm: &Arm) -> bool {
    arm.blast.is_some() || arm.reach == Reach::Template
}

impl Unit {
    fn stance(&self, trigger: Trigger) -> Stance {
        let moved = self.is(State::Moved) || self.is(State::CountsAsMoved);
        Stance {
            trigger,
            order: self.order,
            moved: moved && !self.is_vehicle(),
            rapid_fire: self.has(Special::RapidFire),
        }
    }

    /// The weapons that a model could fire, and how.
    pub(super) fn guns(
        &self,
        model: usize,
        trigger: Trigger,
    ) -> impl Iterator<Item = (usize, Fire)> {
        let (fired, stance) = (&self.models[model].fired, self.stance(trigger));
        let arms = self.sheet.models[model].weapons.iter().filter(move |&&position| {
            let arm = &self.sheet.weapons[position];
            let special = arm.is(Mark::Heavy)
                || arm.is(Mark::RapidFire)
                || arm.sustained > 0
                || arm.reach == Reach::Template;
            let spent = match trigger {
                Trigger::Turn => !fired.is_empty(),
                Trigger::Charged => special && fired.contains(&position),
                Trigger::Overwatch | Trigger::Snap => false,
            };
            !spent && self.is_ready(model, position)
        });
        arms.filter_map(move |&arm| {
            Some((arm, stance.fire(self.stats(model).bs, &self.sheet.weapons[arm])?))
        })
    }

    fn exposure(&self, sight: &Sight) -> Exposure {
        Exposure {
            large: (self.is_vehicle() && !self.has(Special::Bike)) || self.has(Special::Monster),
            models: self.strength(),
            pinned: self.is(State::Pinned),
            dispersed: sight.dispersed || self.reaction == Some(Drill::Disperse),
            moved: if self.has(Special::JumpPack) { 0 } else { sight.moved },
            fleeting: sight.fleeting,
            ducking: self.is(State::Ducking),
            taking_cover: self.is(State::TakingCover) || self.reaction == Some(Drill::TakeCover),
        }
    }
}

impl Salvo<'_> {
    /// "Rifle: BS3, light cover, short range +1".
    pub(super) fn caption(&self) -> String {
        let cover = if self.cover == Cover::Open {
            "in the open".into()
        } else {
            format!("{} cover", self.cover.key())
        };
        let modifiers: String =
            self.modifiers.iter().map(|(name, by)| format!(", {name} {by:+}")).collect();
        match self.arm.reach {
            Reach::Template => self.arm.name.clone(),
            _ => format!("{} (BS{}, {cover}{modifiers})", self.arm.name, self.fire.bs),
        }
    }

    /// What comes of firing at a target that is out of range or sight.
    pub(super) fn wasted(&self, aim: Aim<'_>) -> impl Iterator<Item = Fact> {
        let (unit, target) = (aim.shooter.id, aim.target.id);
        let missed = Fact::Scored { unit, arm: self.position, target, hits: Some(0) };
        [missed].into_iter().chain(self.spent(aim))
    }

    /// What firing costs, whatever the dice say. A weapon that could not hit need not recharge.
    pub(super) fn spent(&self, aim: Aim<'_>) -> Vec<Fact> {
        let (unit, arm) = (aim.shooter.id, self.position);
        let fired = (aim.trigger == Trigger::Turn).then(|| Fact::Fired {
            unit,
            arm,
            models: self.models.clone(),
        });
        let recharging =
            self.models.iter().filter(|_| self.arm.is(Mark::Recharges) && self.needs.is_some());
        fired
            .into_iter()
            .chain(recharging.map(|model| Fact::Idled { who: Who(unit, *model), arm, turns: 1 }))
            .collect()
    }
}

impl Skirmish<'_> {
    /// Who fires what. A vehicle fires every weapon, and anyone else one, a pistol last of all.
    pub(in crate::kr) fn salvoes<'u>(self, aim: Aim<'u>, sight: &Sight) -> Vec<Salvo<'u>> {
        let Aim { shooter, target, trigger, held } = aim;
        let arms = &shooter.sheet.weapons;
        let mut salvoes = Vec::<Salvo<'_>>::new();
        for model in shooter.living().rev().filter(|model| !sight.blocked.contains(model)) {
            let bears = |(position, _): &(usize, Fire)| {
                let arm = &arms[*position];
                let in_range = sight.distance <= Inches::whole(reach(arm).into());
                in_range && !held.contains(position) && (has_area(arm) || !target.is(State::Hidden))
            };
            let mut guns: Vec<_> = shooter.guns(model, trigger).filter(bears).collect();
            guns.sort_by_key(|(position, _)| arms[*position].is(Mark::CloseCombat));
            guns.truncate(if shooter.is_vehicle() { guns.len() } else { 1 });
            for (position, fire) in guns {
                if let Some(alike) = salvoes
                    .iter_mut()
                    .find(|salvo| (salvo.position, salvo.fire) == (position, fire))
                {
                    alike.models.push(model);
                    continue;
                }
                let (arm, cover) = (&arms[position], sight.cover);
                let modifiers: Vec<_> = shooter
                    .stance(trigger)
                    .modifiers(self.rules(), arm, sight.distance, target.exposure(sight))
                    .collect();
                let needs = Needs::of(
                    self.rules(),
                    fire.bs,
                    cover,
                    modifiers.iter().map(|(_, by)| by).sum(),
                );
                salvoes.push(Salvo {
                    position,
                    arm,
                    fire,
                    models: vec![model],
                    cover,
                    modifiers,
                    needs,
                });
            }
        }
        salvoes
    }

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
        let Salvo { position, arm, fire, ref models, needs, .. } = *salvo;
        let (seat, unit, target) = (aim.shooter.owner(), aim.shooter.id, aim.target.id);
        let shots = models.len() as u16 * u16::from(fire.shots);
        let blow = Blow::of(arm, aim.shooter.stats(models[0]).s);
        let mut firers = models.iter().copied().cycle();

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
            for model in firers.by_ref().take(rolled.ones.into()) {
                own.take(
                    players,
                    Hit::plain(
                        seat,
                        Blow { save_modifier: Some(0), damage: army::Amount::Fixed(1), ..blow },
                    ),
                    1,
                    Some(model),
                )?;
                facts.push(Fact::Idled { who: Who(unit, model), arm: position, turns: 1 });
            }
        }
        players.about(position as u32, || arm.name.clone());
        if fire.sustained > 0 {
            let hitters = usize::from(hits).min(models.len());
            let faces =
                players.roll(Roll::d6(&SUSTAINED, seat).times(hits * u16::from(fire.sustained)))?;
            let worth =
                |face: u8| u16::from(self.rules().sustained_fire[usize::from(face) - 1].get());
            hits = faces.iter().map(|(face, count)| worth(face) * count).sum();
            let jams: u16 =
                faces.iter().filter(|(face, _)| worth(*face) == 0).map(|(_, count)| count).sum();
            // Only a weapon that hit can jam, and each of its jams costs it a turn.
            for (nth, model) in firers.by_ref().take(hitters.min(jams.into())).enumerate() {
                let turns = (usize::from(jams) - nth).div_ceil(hitters) as u8;
                facts.push(Fact::Idled { who: Who(unit, model), arm: position, turns });
            }
        }
        if has_area(arm) {
            let mut landed = vec![None; hits.into()];
            for model in firers.take(if arm.blast.is_some() { strays.into() } else { 0 }) {
                match Self::stray(seat, sight.distance, players)? {
                    Stray::Lands(drift) => landed.push(drift),
                    Stray::Detonates => {
                        own.take(players, Hit::plain(seat, blow), 1, Some(model))?;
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
        let hit = Hit {
            penetration: arm.penetration.as_deref(),
            inches: u8::try_from(sight.distance.hundredths() / 100).unwrap_or(u8::MAX),
            flank: sight.flank,
            bonus: cover + u8::from(aim.target.reaction == Some(Drill::Incoming)),
            ..Hit::plain(seat, blow)
        };
        let mut unpicked = hits;
        for _ in 0..picked {
            let mut kinds: Vec<_> = struck.living().rev().collect();
            kinds.dedup_by_key(|model| &aim.target.sheet.models[*model]);
            if kinds.len() < 2 {
                break;
            }
            let model = players.pick_model(seat, aim.target, &kinds)?;
            struck.take(players, hit, 1, Some(model))?;
            unpicked -= 1;
        }
        struck.take(players, hit, unpicked, None)?;
        Ok(hits > 0)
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
        let prone = aim.target.reaction == Some(Drill::Incoming);
        let needs =
            if prone { self.rules().partly_covered_prone } else { self.rules().partly_covered };
        Ok(certain
            + players
                .roll(Roll::d6(&PARTLY, aim.shooter.owner()).times(doubtful).at_least(needs.get()))?
                .passes())
    }
}

enum Stray {
    Lands(Option<(Hour, u8)>),
    Detonates,
    Dud,
}
