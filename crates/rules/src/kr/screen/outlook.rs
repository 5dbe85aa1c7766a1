//! What a player is told before choosing a target: the odds, from where the models stand.

use std::collections::BTreeMap;

use board::Inches;
use dice::{Chain, Distribution, Seeded};
use engine::{Autoplay, Suggestions};

use super::{OnScreen, Screen};
use crate::{
    counts::{Counts, LossCounts},
    kr::{
        Aim, Area, Cover, Fire, Pace, Sight, Skirmish, Stride, Trigger, Unit,
        play::{Casualty, Salvo, Scored, Settled, SideEffects},
    },
    words::{self, percent},
};

/// How many volleys are played for an estimate.
const TRIALS: u32 = 400;
/// The largest target that a blast's odds are exact for.
const MOST_UNDER_A_BLAST: usize = 30;

impl<'a> Screen<'a> {
    /// `14", light cover, 7 firing. 1.8 fall on average; at least one, 85%.`
    pub(super) fn outlook(self, shooter: &'a Unit, target: &'a Unit) -> String {
        let aim = Aim { shooter, target, trigger: Trigger::Turn, held: &[] };
        let Some(sight) = self.sight_with_marks(aim) else {
            return "No model has a clear shot.".into();
        };
        let parts = self.skirmish.parts_in_volley(aim, sight.cover, |_| true);
        let kr = self.skirmish.under(&Settled::foreseen(self.skirmish, &parts, &[]));
        let now = Screen { skirmish: Skirmish { kr: &kr, ..self.skirmish }, ..self };
        let aim =
            Aim { shooter: now.skirmish.own(shooter), target: now.skirmish.own(target), ..aim };
        let left_out = if parts.iter().any(|it| it.has_gates()) {
            " That leaves out rules with needs or a test."
        } else {
            ""
        };
        now.worded(aim, &sight) + left_out
    }

    fn worded(self, aim: Aim<'a>, sight: &Sight) -> String {
        let (salvoes, target) = (self.skirmish.salvoes(aim, sight), aim.target);
        let guns: usize = salvoes.iter().map(|salvo| salvo.models.len()).sum();
        let cover = match sight.cover {
            Cover::Open => "in the open".into(),
            cover => format!("{} cover", cover.key()),
        };
        let (LossCounts { casualties, wounds }, basis) = match self.losses(aim, sight) {
            Some(exact) => (exact, String::new()),
            None => (self.estimate(aim, sight), format!(" That is from {TRIALS} trial volleys.")),
        };
        let any = percent(casualties.at_least(1));
        let odds = match (self.skirmish.headcount(target), target.wounds(0)) {
            (1, 2..) => format!("{:.1} Wounds on average. Destroyed: {any}.", wounds.mean()),
            (1, _) => format!("Destroyed: {any}."),
            _ => format!("{:.1} fall on average. At least one: {any}.", casualties.mean()),
        };
        let (range, guns) = (sight.distance.on_tape(), words::count(guns, "weapon"));
        format!("{range}, {cover}, {guns} firing. {odds}{basis}")
    }

    /// Exactly what a target loses if it makes no Reaction, and no hit picks out a model. There is
    /// none if the dice can fall in too many ways to count, as they do for a second blast.
    pub fn losses(self, aim: Aim<'a>, sight: &Sight) -> Option<LossCounts> {
        let (unhurt, salvoes) =
            (Casualty::new(self.skirmish, aim.target), self.skirmish.salvoes(aim, sight));
        let alive: Vec<_> = unhurt.wounds().into_iter().filter(|wounds| *wounds > 0).collect();
        let is_countable = |(nth, salvo): (usize, &Salvo<'_>)| {
            let each_rolls_more = aim.target.is_vehicle()
                || (salvo.arm.damage.fixed().is_none() && alive.iter().any(|wounds| *wounds > 1));
            let is_one_small_blast = (nth, salvo.fire.shots, salvo.fire.sustained) == (0, 1, 0)
                && alive.len() <= if each_rolls_more { 1 } else { MOST_UNDER_A_BLAST };
            salvo.arm.has_few_dice() && (!salvo.has_area() || is_one_small_blast)
        };
        let is_squadron = aim.target.is_vehicle() && alive.len() > 1;
        if is_squadron || !salvoes.iter().enumerate().all(is_countable) {
            return None;
        }
        let start = Distribution::certain(unhurt.wounds());
        let after = salvoes.iter().fold(start, |now, it| self.after(aim, sight, it, &unhurt, &now));
        Some(odds(&unhurt.wounds(), &after))
    }

    /// Every model's Wounds after one more salvo.
    fn after(
        self,
        aim: Aim<'a>,
        sight: &Sight,
        salvo: &Salvo<'_>,
        unhurt: &Casualty<'_>,
        now: &Distribution<Vec<u8>>,
    ) -> Distribution<Vec<u8>> {
        let (shot, hit) = (self.one_shot(aim, sight, salvo), self.skirmish.hit(aim, sight, salvo));
        let mut known = BTreeMap::new();
        let mut one_hit = |before: &Vec<u8>| {
            let after = || {
                Distribution::of(|dice| {
                    let mut struck = unhurt.with_wounds(before);
                    struck.take(dice, hit, 1, salvo.marks(sight))?;
                    Ok(struck.wounds())
                })
            };
            known.entry(before.clone()).or_insert_with(after).clone()
        };
        let shots = salvo.models.len() as u32 * u32::from(salvo.fire.shots);
        Chain::default().repeat(now, shots, |before| {
            shot.and_then(|scored| {
                let swept = Distribution::of(|dice| {
                    let mut struck = unhurt.with_wounds(before);
                    self.skirmish.sweep(aim, salvo.arm, &scored.areas, hit, &mut struck, dice)?;
                    Ok(struck.wounds())
                });
                (0..scored.hits).fold(swept, |now, _| now.and_then(&mut one_hit))
            })
        })
    }

    fn one_shot(self, aim: Aim<'a>, sight: &Sight, salvo: &Salvo<'_>) -> Distribution<Scored> {
        let mut shot = salvo.clone();
        shot.models.truncate(1);
        shot.fire = Fire { shots: 1, picks: false, ..salvo.fire };
        Distribution::of(|dice| {
            let mut table = Autoplay { dice, policy: Suggestions };
            let mut board = OnScreen::new(self, &mut table, &mut []);
            let mut sides = [aim.target, aim.shooter].map(|it| Casualty::new(self.skirmish, it));
            let side_effects = &mut SideEffects::default();
            let scored =
                self.skirmish.score(aim, sight, &shot, sides.each_mut(), side_effects, &mut board);
            Ok(scored.ok().flatten().unwrap_or_default())
        })
    }

    /// What a target loses, from playing the volley many times with dice that are always the same.
    pub fn estimate(self, aim: Aim<'a>, sight: &Sight) -> LossCounts {
        let (salvoes, mut dice) = (self.skirmish.salvoes(aim, sight), Seeded::new(0));
        let mut table = Autoplay { dice: &mut dice, policy: Suggestions };
        let mut board = OnScreen::new(self, &mut table, &mut []);
        let trials = (0..TRIALS).filter_map(|_| {
            let mut sides = [aim.target, aim.shooter].map(|it| Casualty::new(self.skirmish, it));
            let side_effects = &mut SideEffects::default();
            for salvo in &salvoes {
                self.skirmish
                    .resolve(aim, sight, salvo, sides.each_mut(), side_effects, &mut board)
                    .ok()?;
            }
            Some((sides[0].wounds(), 1.0 / f64::from(TRIALS)))
        });
        odds(&Casualty::new(self.skirmish, aim.target).wounds(), &trials.collect())
    }

    /// Why a unit's fire at a target would come to nothing, if it would.
    pub(super) fn why_no_shot(
        self,
        shooter: &'a Unit,
        target: &'a Unit,
        trigger: Trigger,
    ) -> Option<&'static str> {
        let aim = Aim { shooter, target, trigger, held: &[] };
        let Some(sight) = self.sight_with_marks(aim) else {
            return Some("models or terrain are in the way");
        };
        let salvoes = self.skirmish.salvoes(aim, &sight);
        let mut open = salvoes
            .iter()
            .filter(|it| it.marks(&sight).is_none_or(|marks| !marks.is_empty()))
            .peekable();
        if open.peek().is_none() {
            return Some("no weapon has the sight, the range and the arc");
        }
        open.all(|it| it.shots().needs.is_none() && it.shots().area != Some(Area::Template))
            .then_some("it would need 7 or more to hit")
    }

    /// Whether a charge would make contact, as a sentence.
    pub(super) fn charge_outlook(self, unit: &'a Unit, target: &'a Unit) -> String {
        let (stride, path) =
            (self.skirmish.usual_stride(unit, Pace::Charge, None), self.charge_path(unit, target));
        let reaches = |extra: &i8| {
            self.charge(unit, target, Stride { extra: stride.extra + extra, ..stride }.inches(path))
                .1
        };
        let most = if stride.lumbers { Stride::extra_die(stride.m).die().sides() as i8 } else { 0 };
        let (name, inches) = (target.name(), stride.inches(path));
        let gap = self.ground.stand(unit.id).gap(self.ground.stand(target.id));
        match (most.min(1)..=most).find(reaches) {
            Some(..=1) => format!("It reaches {name}."),
            Some(least) => format!("It reaches {name} on a roll of {least} or more."),
            None if gap > Inches::whole(i32::from(inches) + i32::from(most)) => format!(
                "It falls short of {name}, which is {} off: the ground allows {inches}\".",
                gap.on_tape()
            ),
            None => {
                format!("It falls short of {name}: models or impassable terrain are in the way.")
            }
        }
    }
}

/// The odds of losses, from every model's Wounds before and after.
fn odds(before: &[u8], after: &Distribution<Vec<u8>>) -> LossCounts {
    let living = |wounds: &[u8]| wounds.iter().filter(|left| **left > 0).count() as u32;
    let total = |wounds: &[u8]| wounds.iter().copied().map(u32::from).sum::<u32>();
    let lost =
        |count: &dyn Fn(&[u8]) -> u32| Counts::of(&after.map(|it| count(before) - count(it)));
    LossCounts { casualties: lost(&living), wounds: lost(&total) }
}
