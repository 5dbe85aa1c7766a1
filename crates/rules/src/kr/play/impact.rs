//! A salvo at the table: whom its hits, blasts and templates fall on, and what it does to its firers.

use army::second::{Arm, Attack, Reach};
use dice::Dice;
use effects::InForce;
use itertools::Itertools;

use super::{
    Act, UnitAct,
    casualty::{Casualty, Hit},
    salvo::Salvo,
};
use crate::{
    Outcome, Played,
    kr::{
        Aim, AreaShot, Blow, Cover, Covered, Fact, Gun, Players, Sight, Skirmish, Stray, Trigger,
        Unit, Who, attack_of, partly_hit,
    },
};

/// What some fire has come to, besides its hits on the target.
#[derive(Default)]
pub(in crate::kr) struct SideEffects {
    pub(super) facts: Vec<Fact>,
    /// The hits on other units, which are still to be rolled.
    pub(super) splashes: Vec<Act>,
}

/// What a salvo puts on its target.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::kr) struct Scored {
    pub(in crate::kr) hits: u16,
    /// KR-30: those of the hits that the shooter may place.
    sixes: u16,
    /// Who is under each of its blasts or templates.
    pub(in crate::kr) areas: Vec<Covered>,
}

/// The models that one blast or template hits, once each.
enum Caught {
    /// So many, where the table does not say which.
    Any(usize),
    These(Vec<Who>),
}

impl Caught {
    fn count(&self) -> usize {
        match self {
            Self::Any(models) => *models,
            Self::These(models) => models.len(),
        }
    }
}

impl Skirmish<'_> {
    /// Fires a salvo, and says whether it hit. `casualties` are the target and the shooter.
    pub(in crate::kr) fn resolve<P: Players>(
        self,
        aim: Aim<'_>,
        sight: &Sight,
        salvo: &Salvo<'_>,
        [struck, own]: [&mut Casualty<'_>; 2],
        side_effects: &mut SideEffects,
        players: &mut P,
    ) -> Result<bool, P::Wait> {
        let (gun @ Gun(unit, arm), marks) = (salvo.gun, salvo.marks(sight));
        if marks.is_some_and(|marks| !marks.iter().any(|who| struck.lives(*who))) {
            return Ok(false);
        }

        let told = |hits| Fact::Scored { unit, arm, target: aim.target.id, hits };
        let Some(scored) = self.score(aim, sight, salvo, [struck, own], side_effects, players)?
        else {
            side_effects.facts.push(told(None));
            return Ok(false);
        };
        let hit = self.hit(aim, sight, salvo);
        let picked = self.pick_off(struck, hit, scored.sixes, marks, players)?;
        struck.take(players, hit, scored.hits - picked, marks)?;
        let (caught, models) = self.sweep(aim, salvo.arm, &scored.areas, hit, struck, players)?;
        let hits = scored.hits.saturating_add(caught);
        side_effects.facts.push(told(Some(hits)));
        side_effects.facts.extend(self.kindle(salvo.firer(), gun, struck, models, players)?);
        Ok(hits > 0)
    }

    /// What a salvo puts on its target, unless it can't hit. Its mishaps fall on `own`.
    pub(in crate::kr) fn score<P: Players>(
        self,
        aim: Aim<'_>,
        sight: &Sight,
        salvo: &Salvo<'_>,
        [struck, own]: [&mut Casualty<'_>; 2],
        side_effects: &mut SideEffects,
        players: &mut P,
    ) -> Result<Option<Scored>, P::Wait> {
        let Salvo { gun: Gun(unit, position), arm, ref models, .. } = *salvo;
        let (seat, by, shots) = (aim.shooter.owner(), salvo.firer(), salvo.shots());
        let mut firers = models.iter().map(|model| Who(unit, *model)).cycle();
        let Some(hits) = shots.roll_to_hit(players, seat)? else { return Ok(None) };
        // KR-19.
        players.about(position as u32, || format!("{} Gets Hot!", arm.name));
        for who in firers.by_ref().take(hits.ones.into()) {
            own.take(players, Hit::plain(seat, self.blow(by, arm).overheated()), 1, Some(&[who]))?;
            side_effects.facts.push(Fact::Idled { who, arm: position, turns: 1 });
        }
        players.about(position as u32, || arm.name.clone());
        let landed = shots.land(players, self.rules(), seat, hits)?;
        for (turns, who) in landed.jams.into_iter().zip(firers.by_ref()) {
            side_effects.facts.push(Fact::Idled { who, arm: position, turns });
        }
        if shots.area.is_none() {
            return Ok(Some(Scored { hits: landed.hits, sixes: hits.sixes, areas: Vec::new() }));
        }

        let mut drifts = vec![None; landed.hits.into()];
        for who in firers.take(landed.strays.into()) {
            match Stray::roll(players, seat, sight.range(who).unwrap_or(sight.distance))? {
                Stray::Lands(drift) => drifts.push(drift),
                Stray::Detonates => {
                    let hit = Hit { attack: Attack::Blast, ..Hit::plain(seat, self.blow(by, arm)) };
                    own.take(players, hit, 1, Some(&[who]))?;
                }
                Stray::Dud => {}
            }
        }
        let at = salvo.marks(sight).into_iter().flatten().copied().find(|who| struck.lives(*who));
        let mut areas = Vec::new();
        for shot in drifts.into_iter().map(|drift| AreaShot { by, arm, at, drift }) {
            areas.push(players.covered(aim, shot)?);
            let splash = |(other, covered, cover)| {
                let in_force = self.kr.unit(unit).map(|it| it.in_force.clone()).unwrap_or_default();
                Act::Unit(other, UnitAct::Splash { by, arm: position, covered, cover, in_force })
            };
            side_effects.splashes.extend(players.bystanders(aim, shot).into_iter().map(splash));
        }
        Ok(Some(Scored { areas, ..Scored::default() }))
    }

    /// What each of a salvo's hits does to its target.
    pub(in crate::kr) fn hit<'s>(self, aim: Aim<'_>, sight: &Sight, salvo: &Salvo<'s>) -> Hit<'s> {
        let range = sight.range(salvo.firer()).unwrap_or(sight.distance);
        let hit = self.hit_in_cover(aim, salvo.firer(), salvo.arm, sight.cover);
        Hit {
            inches: u8::try_from(range.hundredths() / 100).unwrap_or(u8::MAX),
            flank: sight.flank,
            bonus: hit.bonus + aim.target.defence().save,
            ..hit
        }
    }

    /// KR-17.
    fn hit_in_cover<'s>(self, aim: Aim<'_>, by: Who, arm: &'s Arm, cover: Cover) -> Hit<'s> {
        let firer = self.kr.unit(by.0).unwrap_or(aim.shooter);
        let stance = firer.stance(aim.trigger);
        let blow = Blow::plain(arm, firer.stats(by.1).s).with(stance.wounding(arm));
        Hit {
            attack: attack_of(arm),
            penetration: arm.penetration.as_deref(),
            bonus: stance.shelter(self.rules(), arm, cover),
            ..Hit::plain(firer.owner(), blow)
        }
    }

    pub(in crate::kr) fn blow(self, Who(unit, model): Who, arm: &Arm) -> Blow {
        Blow::of(arm, self.kr.unit(unit).map_or(0, |unit| unit.stats(model).s))
    }

    /// 2E-4: a unit that is under a blast or template which was meant for another.
    pub(super) fn splash<P: Players>(
        self,
        unit: &Unit,
        (by, position, in_force): (Who, usize, &InForce),
        covered: &Covered,
        cover: Cover,
        players: &mut P,
    ) -> Played<P> {
        let Some(firer) = self.kr.unit(by.0) else { return Ok(Outcome::nothing()) };
        let settled = self
            .settle(self.parts_under_fire(unit, firer, cover).collect(), players)?
            .with(firer, in_force.clone());
        let kr = self.under(&settled);
        let now = Skirmish { kr: &kr, ..self };
        let (shooter, unit) = (now.own(firer), now.own(unit));
        let Some(arm) = shooter.sheet.weapons.get(position) else { return Ok(Outcome::nothing()) };
        players.about(0, || format!("{} on {}", arm.name, unit.name()));
        let is_own_turn = self.battle.turns.active == Some(shooter.owner());
        let trigger = if is_own_turn { Trigger::Turn } else { Trigger::Overwatch };
        let aim = Aim { shooter, target: unit, trigger, held: &[] };
        let (hit, areas) = (now.hit_in_cover(aim, by, arm, cover), std::slice::from_ref(covered));
        let mut casualty = Casualty::new(now, unit);
        let (hits, models) = now.sweep(aim, arm, areas, hit, &mut casualty, players)?;
        let alight = now.kindle(by, Gun(by.0, position), &casualty, models, players)?;

        let scored = Fact::Scored { unit: by.0, arm: position, target: unit.id, hits: Some(hits) };
        Ok(casualty
            .settle(Outcome::nothing().and_all(settled.facts).and(scored).and_all(alight))
            .then(unit.does(UnitAct::Nerve)))
    }

    /// The steps for any other units that the players say that a volley's blasts and templates caught.
    pub(super) fn others_caught<P: Players>(
        self,
        aim: Aim<'_>,
        salvoes: &[Salvo<'_>],
        players: &mut P,
    ) -> Vec<Act> {
        let mut acts = Vec::new();
        for salvo in salvoes
            .iter()
            .filter(|it| it.has_area() && !self.battle.terms.screen)
            .unique_by(|it| (it.gun.0.0, it.gun.1))
        {
            let others: Vec<_> = self.hosts().filter(|unit| unit.id != aim.target.id).collect();
            players.about(salvo.gun.1 as u32, String::new);
            let caught = players.also_caught(aim.shooter.owner(), salvo.arm, &others);
            acts.extend(caught.map(|unit| {
                Act::Unit(unit, UnitAct::Caught { by: salvo.firer(), arm: salvo.gun.1 })
            }));
        }
        acts
    }

    /// Finds who of such a unit is under it, and what cover they have.
    pub(super) fn caught_too<P: Players>(
        self,
        unit: &Unit,
        by: Who,
        position: usize,
        players: &mut P,
    ) -> Played<P> {
        let firer = self.kr.unit(by.0).and_then(|it| Some((it, it.sheet.weapons.get(position)?)));
        let Some((shooter, arm)) = firer else { return Ok(Outcome::nothing()) };
        let aim = Aim { shooter, target: unit, trigger: Trigger::Turn, held: &[] };
        let (covered, cover) = players.caught(aim, arm)?;
        Ok(Outcome::nothing().then(unit.does(UnitAct::Splash {
            by,
            arm: position,
            covered,
            cover,
            in_force: shooter.in_force.clone(),
        })))
    }

    /// KR-30: puts some hits on models of the shooter's choice, for as long as there is a choice,
    /// and says how many.
    fn pick_off<P: Players>(
        self,
        struck: &mut Casualty<'_>,
        hit: Hit<'_>,
        hits: u16,
        marks: Option<&[Who]>,
        players: &mut P,
    ) -> Result<u16, P::Wait> {
        for done in 0..hits {
            let kinds: Vec<_> =
                self.kr.units.sorts(struck.in_line(marks)).iter().map(|it| it[0]).collect();
            if kinds.len() < 2 {
                return Ok(done);
            }
            let who = players.pick_model(hit.by, &kinds)?;
            struck.take(players, hit, 1, Some(&[who]))?;
        }
        Ok(hits)
    }

    /// 2E-4: resolves some blasts or templates, each of which hits a model once at most. It gives
    /// how many hits they score, and the models that take them.
    pub(in crate::kr) fn sweep<D: Dice>(
        self,
        aim: Aim<'_>,
        arm: &Arm,
        areas: &[Covered],
        hit: Hit<'_>,
        struck: &mut Casualty<'_>,
        dice: &mut D,
    ) -> Result<(u16, Vec<Who>), D::Wait> {
        let catches = areas.iter().map(|covered| self.caught(aim, arm, covered, struck, dice));
        let mut catches = catches.collect::<Result<Vec<_>, _>>()?;
        let hits: usize = catches.iter().map(Caught::count).sum();
        // Among enough like models of one Wound, one roll for all comes to the same.
        if areas.len() > 1
            && areas.iter().all(|it| it.models.is_empty())
            && struck.has_expendable(hits)
        {
            catches = vec![Caught::Any(hits)];
        }
        let mut all = Vec::new();
        for caught in catches {
            let models = match caught {
                Caught::Any(models) => struck.next(dice, hit.by, models)?,
                Caught::These(models) => models,
            };
            struck.take_each(dice, hit, &models)?;
            all.extend(models);
        }
        Ok((u16::try_from(hits).unwrap_or(u16::MAX), all))
    }

    /// Who is hit of those under one blast or template, with KR-38 and KR-49.
    fn caught<D: Dice>(
        self,
        aim: Aim<'_>,
        arm: &Arm,
        covered: &Covered,
        struck: &Casualty<'_>,
        dice: &mut D,
    ) -> Result<Caught, D::Wait> {
        let hurried = aim.trigger == Trigger::Charged && arm.reach == Reach::Template;
        let certain = if hurried { 0 } else { usize::from(covered.wholly) };
        let (by, reaction) = (aim.shooter.owner(), aim.target.defence());
        let mut hit_of = |models: usize| {
            partly_hit(dice, self.rules(), by, models as u16, reaction).map(usize::from)
        };
        let Some((sure, doubtful)) =
            covered.models.split_at_checked(certain).filter(|_| !covered.models.is_empty())
        else {
            let all = usize::from(covered.wholly) + usize::from(covered.partly);
            return Ok(Caught::Any(certain + hit_of(all - certain)?));
        };
        let lives = |who: &Who| struck.lives(*who);
        let mut models: Vec<_> = sure.iter().copied().filter(lives).collect();
        for alike in self.kr.units.sorts(doubtful.iter().copied().filter(lives)) {
            models.extend(&alike[..hit_of(alike.len())?]);
        }
        Ok(Caught::These(models))
    }
}
