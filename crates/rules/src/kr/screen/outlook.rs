//! What a player is told before choosing a target: the exact odds, from where the models stand.

use std::collections::BTreeMap;

use board::Inches;
use dice::{Chain, Distribution};
use engine::{Autoplay, Suggestions};

use super::{OnScreen, Screen};
use crate::{
    kr::{
        Aim, Cover, Fire, Pace, Sight, Trigger, Unit,
        play::{Casualty, Salvo, Toll},
    },
    odds::{Counts, ShootOdds},
    words::{self, percent},
};

impl<'a> Screen<'a> {
    /// `14", light cover, 7 firing. 1.8 fall on average; at least one, 85%.`
    pub(super) fn outlook(self, shooter: &'a Unit, target: &'a Unit) -> String {
        let aim = Aim { shooter, target, trigger: Trigger::Turn, held: &[] };
        let Some(sight) = self.sight(aim) else { return "No model has a clear shot.".into() };
        let salvoes = self.skirmish.salvoes(aim, &sight);
        let guns: usize = salvoes.iter().map(|salvo| salvo.models.len()).sum();
        let cover = match sight.cover {
            Cover::Open => "in the open".into(),
            cover => format!("{} cover", cover.key()),
        };
        let odds = match self.losses(aim, &sight) {
            None => "Its dice can fall in too many ways to count.".into(),
            Some(ShootOdds { casualties, wounds, .. }) if self.skirmish.headcount(target) == 1 => {
                let hurt = (target.wounds(0) > 1)
                    .then(|| format!("{:.1} Wounds on average. ", wounds.mean()));
                format!(
                    "{}Destroyed: {}.",
                    hurt.unwrap_or_default(),
                    percent(casualties.at_least(1))
                )
            }
            Some(ShootOdds { casualties: losses, .. }) => format!(
                "{:.1} fall on average. At least one: {}.",
                losses.mean(),
                percent(losses.at_least(1))
            ),
        };
        format!(
            "{}, {cover}, {} firing. {odds}",
            sight.distance.on_tape(),
            words::count(guns, "weapon")
        )
    }

    /// What a target loses if it makes no Reaction, and no hit picks out a model.
    pub fn losses(self, aim: Aim<'a>, sight: &Sight) -> Option<ShootOdds> {
        let unhurt = Casualty::new(self.skirmish, aim.target);
        let mut wounds = Distribution::certain(unhurt.wounds());
        for salvo in self.skirmish.salvoes(aim, sight) {
            let (hits, hit) =
                (self.hits_of_one_shot(aim, sight, &salvo)?, self.skirmish.hit(aim, sight, &salvo));
            let mut known = BTreeMap::new();
            let mut one_hit = |before: &Vec<u8>| {
                let after = || {
                    Distribution::of(|dice| {
                        let mut struck = unhurt.with_wounds(before);
                        let next = struck.living().last();
                        next.map_or(Ok(()), |next| struck.take(dice, hit, 1, Some(next)))?;
                        Ok(struck.wounds())
                    })
                };
                known.entry(before.clone()).or_insert_with(after).clone()
            };
            let shots = salvo.models.len() as u32 * u32::from(salvo.fire.shots);
            wounds = Chain::default().repeat(&wounds, shots, |before| {
                hits.and_then(|&hits| {
                    (0..hits).fold(Distribution::certain(before.clone()), |now, _| {
                        now.and_then(&mut one_hit)
                    })
                })
            });
        }
        let living = |wounds: &[u8]| wounds.iter().filter(|left| **left > 0).count() as u32;
        let total = |wounds: &[u8]| wounds.iter().copied().map(u32::from).sum::<u32>();
        let lost = |count: &dyn Fn(&[u8]) -> u32| {
            Counts::of(&wounds.map(|after| count(&unhurt.wounds()) - count(after)))
        };
        Some(ShootOdds { casualties: lost(&living), wounds: lost(&total), vehicle: None })
    }

    fn hits_of_one_shot(
        self,
        aim: Aim<'a>,
        sight: &Sight,
        salvo: &Salvo<'_>,
    ) -> Option<Distribution<u16>> {
        let mut shot = salvo.clone();
        shot.models.truncate(1);
        shot.fire = Fire { shots: 1, ..salvo.fire };
        let sustained_blast = salvo.fire.sustained > 0 && salvo.has_area();
        (salvo.arm.has_few_dice() && !sustained_blast).then(|| {
            Distribution::of(|dice| {
                let (mut table, mut own) = (
                    Autoplay { dice, policy: Suggestions },
                    Casualty::new(self.skirmish, aim.shooter),
                );
                let mut board = OnScreen::new(self, &mut table, &mut []);
                let scored = self.skirmish.score(
                    aim,
                    sight,
                    &shot,
                    &mut own,
                    &mut Toll::default(),
                    &mut board,
                );
                Ok(scored.ok().flatten().map_or(0, |scored| scored.hits))
            })
        })
    }

    /// How far off each enemy that a unit might reach is, against how far it would charge.
    pub(super) fn charges(self, unit: &'a Unit) -> String {
        let stride = self.skirmish.usual_stride(unit, Pace::Charge, None);
        let near = self
            .skirmish
            .enemies(unit.owner())
            .filter(|enemy| self.is_within(unit, Inches::whole(stride.farthest().into()), enemy));
        let charges = near.map(|enemy| {
            let gap = self.ground.stand(unit.id).gap(self.ground.stand(enemy.id)).on_tape();
            let (inches, die) = (
                stride.inches(self.charge_path(unit, enemy)),
                if stride.lumbers() { " and a die" } else { "" },
            );
            format!("{} is {gap} off, and the ground allows {inches}\"{die}.", enemy.name())
        });
        charges.collect::<Vec<_>>().join(" ")
    }
}
