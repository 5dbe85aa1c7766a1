//! The board's answers to the rules' questions, and the moves that they call for.

use army::second::Reach;
use board::{Hour, Inches, Point, Segment, Template};
use dice::Seat;
use engine::Table;
use field::{CONTACT, Party, blast};

use super::{Fact, OnScreen, Placing, Screen};
use crate::kr::{
    Act, Aim, AreaShot, Commanders, Condition, Cover, Covered, Decision, Mechanism, Pace, Pairing,
    Path, Sight, Space, State, Stride, Travel, Travelled, Unit, UnitAct, UnitId, Who, reach,
};

fn whole(inches: u8) -> Inches {
    Inches::whole(inches.into())
}

impl<T: Table> Space<Unit> for OnScreen<'_, T> {
    fn may_be_moving(&self, unit: &Unit) -> bool {
        self.screen.board.mover.as_ref().is_some_and(|(mover, _)| *mover == unit.id)
    }

    fn sight(&mut self, aim: Aim<'_>) -> Result<Option<Sight>, T::Wait> {
        Ok(self.screen.sight_with_marks(aim))
    }

    fn covered(&mut self, aim: Aim<'_>, shot: AreaShot<'_>) -> Result<Covered, T::Wait> {
        let template = self.screen.template(aim, shot);
        Ok(template.map(|template| self.screen.under(template, aim.target)).unwrap_or_default())
    }

    /// A flame is fired between the models of its own unit.
    fn bystanders(&self, aim: Aim<'_>, shot: AreaShot<'_>) -> Vec<(UnitId, Covered, Cover)> {
        let (screen, ground) = (self.screen, self.screen.ground);
        let Some(template) = screen.template(aim, shot) else { return Vec::new() };
        let firer = screen.skirmish.outside(aim.shooter).id;
        let spared =
            |unit| unit == aim.target.id || (unit == firer && shot.arm.reach == Reach::Template);
        let cover = |unit| ground.cover(firer, unit);
        let others = screen.skirmish.hosts().filter(|unit| !spared(unit.id));
        let caught = others.map(|unit| (unit.id, screen.under(template, unit)));
        caught
            .filter(|(_, covered)| !covered.models.is_empty())
            .map(|(unit, covered)| (unit, covered, cover(unit)))
            .collect()
    }

    fn models_near(&self, unit: &Unit, inches: u8, of: Who) -> Option<Vec<Who>> {
        let from = self.screen.ground.base(of)?;
        let near = self.screen.figures(unit).filter(|it| it.base.is_within(whole(inches), from));
        let mut near: Vec<_> = near.collect();
        near.sort_by_key(|it| it.base.centre.distance_squared(from.centre));
        Some(near.into_iter().map(|figure| figure.who).collect())
    }

    fn models_by(
        &mut self,
        vehicle: Who,
        inches: u8,
        among: &[&Unit],
    ) -> Result<Vec<(UnitId, Covered)>, T::Wait> {
        let hull = self.screen.board.hull(vehicle);
        let near = |unit: &&Unit| {
            let near = self
                .screen
                .figures(unit)
                .filter(|it| hull.is_some_and(|hull| it.base.is_within(whole(inches), hull)));
            let models: Vec<_> = near.map(|it| it.who).collect();
            (!models.is_empty())
                .then_some((unit.id, Covered { wholly: models.len() as u8, partly: 0, models }))
        };
        Ok(among.iter().filter_map(near).collect())
    }

    fn touching(&mut self, units: [&Unit; 2]) -> Result<Vec<Pairing>, T::Wait> {
        Ok(self.screen.pairs(units))
    }

    fn near(
        &mut self,
        _: Seat,
        units: &[&Unit],
        inches: u8,
        others: &[&Unit],
    ) -> Result<Vec<UnitId>, T::Wait> {
        let is_near = |unit: &&&Unit| {
            others.iter().any(|other| self.screen.is_within(unit, whole(inches), other))
        };
        Ok(units.iter().filter(is_near).map(|unit| unit.id).collect())
    }

    fn holds(&mut self, unit: &Unit, condition: Condition<'_>) -> Result<bool, T::Wait> {
        let Condition::AdvancesOn(firer) = condition else {
            return Ok(self.may_hold(unit, condition));
        };
        let advances = self.decides(unit, Decision::AdvanceOn(firer))?;
        self.shunned.extend((!advances).then_some(firer.id));
        Ok(advances)
    }

    #[inline]
    fn may_hold(&self, unit: &Unit, condition: Condition<'_>) -> bool {
        let (screen, ground) = (self.screen, self.screen.ground);
        let unit = screen.skirmish.outside(unit);
        // How a unit that has just moved, and is now in sight, stood before.
        let before = |other: &Unit| {
            let mover = screen.board.mover.as_ref().filter(|(mover, _)| *mover == other.id);
            mover.filter(|_| ground.sees(unit.id, other.id)).map(|(_, before)| before)
        };
        match condition {
            Condition::InCover => screen.is_in_cover(unit),
            Condition::NearCover(inches) => screen.is_near_cover(unit, whole(inches)),
            Condition::CanDisperse(firer) => {
                let (from, inches) = (screen.middle(firer), screen.skirmish.movement(unit));
                screen.disperse(unit, from, whole(inches)).is_some()
            }
            Condition::Near(inches, who) => screen.is_near(unit, whole(inches), who),
            Condition::InAreaTerrain => screen.is_sheltered(unit),
            Condition::FitToRally => {
                screen.is_in_cover(unit)
                    && screen.nearest_friend(unit).is_none_or(|friend| !friend.is(State::Broken))
            }
            Condition::Sees(other) => ground.sees(unit.id, screen.skirmish.outside(other).id),
            Condition::Faces(other) => ground.stand(unit.id).faces(ground.stand(other.id).middle()),
            Condition::Watches(other) => before(other).is_some(),
            Condition::IsSurprisedBy(other) => {
                before(other).is_some_and(|before| !ground.in_sight(before, ground.stand(unit.id)))
            }
            Condition::Within(inches, other) | Condition::InChargeRange(inches, other) => {
                screen.is_within(unit, whole(inches), other)
            }
            Condition::AdvancesOn(_) => true,
            Condition::Touches(other) => match &self.moving {
                Some(party) => screen.touches(party, other),
                None => screen.is_within(unit, CONTACT, other),
            },
            Condition::Infiltrated => ground.stand(unit.id).infiltrated,
        }
    }

    fn path(&mut self, unit: &Unit, stride: Stride) -> Result<Path, T::Wait> {
        let screen = self.screen;
        if stride.pace == Pace::Charge {
            return Ok(self
                .other()
                .map_or_else(Path::default, |target| screen.charge_path(unit, target)));
        }
        let (from, goal) =
            (screen.ground.stand(unit.id).middle(), self.place(unit, Placing::Move(stride))?);
        let advance = screen.advance(unit, stride, goal);
        let nears = |firer: &UnitId| {
            let firer = screen.ground.stand(*firer).middle();
            advance.end.distance_squared(firer) < from.distance_squared(firer)
        };
        if self.shunned.iter().any(nears) {
            return Ok(Path::default());
        }
        let path = if advance.party.is_some() { advance.path } else { Path::default() };

        self.advance = Some(advance);
        Ok(path)
    }

    fn landing(&mut self, unit: &Unit, _: bool) -> Result<Path, T::Wait> {
        Ok(self.screen.landing(unit, Point::whole(0, 0)))
    }

    fn travel(&mut self, unit: &Unit, travel: Travel) -> Result<Travelled, T::Wait> {
        let screen = self.screen;
        let from = screen.ground.stand(unit.id).middle();
        let threat = || {
            self.other()
                .or(screen.opponents(unit.id).next())
                .map_or(from, |other| screen.middle(other))
        };
        let (party, arrived) = match travel {
            Travel::Advance(_) => (self.advance.as_ref().and_then(|it| it.party.clone()), true),
            Travel::Charge(target, inches) => {
                let (party, arrived) = screen
                    .skirmish
                    .unit(target)
                    .map(|target| screen.charge(unit, target, inches))
                    .unzip();
                (party, arrived == Some(true))
            }
            Travel::Flee(inches) => {
                let party = screen.flee(unit, screen.home_edge(unit, from), whole(inches));
                let on_table = party.is_some();
                (party, on_table)
            }
            Travel::StayBack(inches) => {
                (Some(screen.stay_back(unit, threat(), whole(inches))), true)
            }
            Travel::Disperse(inches) => {
                let party = screen.disperse(unit, threat(), whole(inches));
                let has_room = party.is_some();
                (party, has_room)
            }
            Travel::Scramble(hour, inches) => {
                (Some(screen.scramble(unit, hour, whole(inches))), true)
            }
            Travel::PushedBack(inches) => {
                (Some(screen.back_off(unit, threat(), whole(inches))), true)
            }
            Travel::FollowUp(inches) => self.follow_up(unit, whole(inches))?,
            Travel::Land(drift) => self.land(unit, drift),
            Travel::WalkOn => self
                .bring_on(unit, Placing::WalkOn(screen.threshold(unit)))
                .map(|()| (None, true))?,
            Travel::Board => {
                let lift = |it: &Unit| Fact::Stood {
                    unit: it.id,
                    spots: Vec::new(),
                    facing: Hour::TWELVE,
                };
                self.facts.extend(
                    screen
                        .skirmish
                        .company(unit)
                        .filter(|it| screen.ground.stand(it.id).is_down())
                        .map(lift),
                );
                (None, true)
            }
            Travel::GetOut | Travel::BailOut => {
                let party = self.step_out(unit, travel == Travel::GetOut)?;
                let has_room = party.is_some();
                (party, has_room)
            }
            Travel::Misplaced => self.bring_on(unit, Placing::Misplace).map(|()| (None, true))?,
        };
        let went = party
            .as_ref()
            .map_or(0, |party| (party.middle().distance(from).hundredths() + 50) / 100);
        let inches = match travel {
            Travel::Advance(most) | Travel::Charge(_, most) => {
                went.max(party.is_some().into()).min(most.into()) as u8
            }
            _ => 0,
        };
        let party = match self.advance.take() {
            Some(advance) => self.set_off(unit, advance),
            None => party,
        };
        self.stand(party);
        Ok(Travelled { inches, arrived })
    }
}

impl<'a, T: Table> OnScreen<'a, T> {
    /// The enemy that the step in hand is about.
    pub(super) fn other(&self) -> Option<&'a Unit> {
        let skirmish = self.screen.skirmish;
        match *self.act? {
            Act::Unit(
                _,
                UnitAct::ChargeHome(other)
                | UnitAct::Ram(other)
                | UnitAct::Aim(other, _)
                | UnitAct::React { against: other, .. },
            ) => Some(skirmish.host(skirmish.kr.unit(other)?)),
            _ => None,
        }
    }

    /// 2E-9: passengers stand beside their transport, on a side that their owner `chooses`, or else in its lee.
    fn step_out(&mut self, unit: &Unit, chooses: bool) -> Result<Option<Party>, T::Wait> {
        /// How near its hull they stand, or if there is no room for that, may stand.
        const BESIDE: [u8; 2] = [2, 4];
        let screen = self.screen;
        let Some(hull) = screen.board.hull(Who(screen.skirmish.outside(unit).id, 0)) else {
            return Ok(None);
        };
        let side =
            if chooses { self.place(unit, Placing::GetOut(hull))? } else { screen.lee(unit, hull) };
        Ok(screen.set_down_beside(unit, hull, side, BESIDE))
    }

    /// 2E-5: killers close on whoever is left, or with nobody left, may go for another enemy.
    fn follow_up(&mut self, unit: &Unit, inches: Inches) -> Result<(Option<Party>, bool), T::Wait> {
        let screen = self.screen;
        let has_slain =
            |who: Who| screen.skirmish.kr.unit(who.0).is_some_and(|it| it.has_slain(who.1));
        let opponents: Vec<_> = screen.opponents(unit.id).collect();
        if !opponents.is_empty() {
            return Ok((Some(screen.close_in(unit, &opponents, inches, has_slain)), false));
        }
        let near =
            screen.skirmish.fresh_foes(unit).filter(|enemy| screen.is_within(unit, inches, enemy));
        for enemy in near {
            let party = screen.close_in(unit, &[enemy], inches, has_slain);
            if screen.touches(&party, enemy) && self.decides(unit, Decision::FollowUpInto(enemy))? {
                self.moving = Some(party.clone());
                return Ok((Some(party), true));
            }
        }
        Ok((None, false))
    }

    /// KR-9. If it scatters again, that is from where it came down.
    fn land(&mut self, unit: &Unit, drift: Option<(Hour, u8)>) -> (Option<Party>, bool) {
        let screen = self.screen;
        let (beacon, table) =
            (screen.ground.stand(unit.id).beacon, screen.skirmish.battle.terms.table.bounds());
        let at: Point = drift.map_or(beacon, |(hour, inches)| beacon.towards(hour, whole(inches)));
        self.facts.push(Fact::Aimed(unit.id, table.nearest(at)));
        (screen.set_down(unit, Placing::DeepStrike, table.nearest(at)), table.contains(at))
    }
}

impl<'a> Screen<'a> {
    /// A flame runs from its firer. A blast is aimed at where a model stood before any scramble (KR-38).
    fn template(self, aim: Aim<'_>, shot: AreaShot<'_>) -> Option<Template> {
        let hatch = self.skirmish.transport(aim.shooter).map(|it| Who(it.id, 0));
        let (from, theirs) =
            (self.ground.base(hatch.unwrap_or(shot.by))?, self.ground.stand(aim.target.id));
        let mark = shot.at.and_then(|who| self.ground.base(who));
        let mut at = mark.or_else(|| theirs.nearest(theirs.middle()))?.centre;
        if shot.arm.reach == Reach::Template {
            let ends = [Inches::ZERO, Inches::whole(reach(shot.arm).into())];
            let [point, far] = ends.map(|end| from.centre.along(at, from.radius + end));
            return Some(Template::Flame(Segment::new(point, far)));
        }
        if aim.target.is_under(Mechanism::Scramble) {
            at = at - (theirs.middle() - theirs.was);
        }
        Some(blast(shot.arm.blast?, at, shot.drift))
    }

    /// The middle of a unit, or of its transport.
    pub(super) fn middle(self, unit: &Unit) -> Point {
        self.ground.stand(self.skirmish.outside(unit).id).middle()
    }

    fn nearest_friend(self, unit: &Unit) -> Option<&'a Unit> {
        let middle = |unit: &Unit| self.ground.stand(unit.id).middle();
        let friends = self.skirmish.army(unit.owner()).filter(|friend| friend.id != unit.id);
        friends.min_by_key(|friend| middle(friend).distance_squared(middle(unit)))
    }
}
