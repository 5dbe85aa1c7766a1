//! KR-12 and KR-18: what 41kR makes of the lines of sight.

use army::second::Height;
use board::{Disc, Inches, Point, Segment};
use effects::Ability;
use field::Figure;

use super::Screen;
use crate::kr::{Aim, Area, Cover, Gun, Marks, Sight, Trigger, Unit, UnitId, reach};

impl Unit {
    fn is_tank(&self) -> bool {
        self.sheet.vehicle.as_ref().is_some_and(|vehicle| vehicle.speeds.is_some())
    }
}

impl Screen<'_> {
    /// How a unit sees a target, if it does.
    pub fn sight(self, Aim { shooter, target, trigger, .. }: Aim<'_>) -> Option<Sight> {
        if let Some(transport) = self.skirmish.transport(shooter) {
            // 2E-9: passengers see and measure from the hull, in any direction.
            let sight = self.sight(Aim { shooter: transport, target, trigger, held: &[] })?;
            let ranges = self.skirmish.models(shooter).map(|who| (who, sight.distance)).collect();
            return Some(Sight { ranges, blocked: Vec::new(), masked: Vec::new(), ..sight });
        }
        let (own, theirs) = (self.ground.stand(shooter.id), self.ground.stand(target.id));
        let (mut sight, over_friends) = self.field.sight(shooter, target, shooter.is_tank())?;
        if shooter.is_tank() && (over_friends || !own.faces(theirs.middle())) {
            let fixed = shooter
                .sheet
                .weapons
                .iter()
                .enumerate()
                .filter(|(_, arm)| !arm.is(Ability::Turret));
            sight.masked = fixed.map(|(arm, _)| Gun(shooter.id, arm)).collect();
        }
        sight.moved = target.inches_moved;
        sight.fleeting = trigger == Trigger::Overwatch && self.is_fleeting(shooter, target);
        sight.flank = target.is_vehicle() && !theirs.faces(own.middle());
        Some(sight)
    }

    /// As [`Self::sight`], with the models that each salvo can see and reach.
    pub fn sight_with_marks(self, aim: Aim<'_>) -> Option<Sight> {
        let sight = self.sight(aim)?;
        if !aim.shooter.is_present() {
            return Some(sight);
        }
        let mut obstacles = self.obstacles(aim.shooter, aim.target);
        let middle = self.ground.stand(aim.target.id).middle();
        let marks = self.skirmish.salvoes(aim, &sight).into_iter().map(|salvo| {
            let (stand, range) =
                (self.ground.stand(salvo.gun.0), Inches::whole(reach(salvo.arm).into()));
            let in_hull = aim.shooter.is_tank() && !salvo.arm.is(Ability::Turret);
            let over = if in_hull { Height::Short } else { stand.height };
            let firers = stand.spots.iter().filter(|spot| salvo.models.contains(&spot.0));
            let firers: Vec<_> = firers.map(|spot| Disc::new(spot.1, stand.radius)).collect();
            let is_open = |mark: &Figure| {
                firers.iter().any(|firer| {
                    (firer.is_within(range, mark.base) || firer.gap(mark.base) <= range)
                        && obstacles.leave_open(Segment::new(firer.centre, mark.base.centre), over)
                })
            };
            let mut open: Vec<_> = self.figures(aim.target).filter(is_open).collect();
            let focus = match Area::of(salvo.arm) {
                Some(Area::Blast) => middle,
                _ => Point::mean(firers.iter().map(|firer| firer.centre)).unwrap_or(middle),
            };
            open.sort_by_key(|mark| mark.base.centre.distance_squared(focus));
            Marks {
                of: (salvo.firer(), salvo.gun.1),
                models: open.iter().map(|it| it.who).collect(),
            }
        });
        Some(Sight { marks: marks.collect(), ..sight })
    }

    /// 2E-3: whether a target is charging the firer, or has just gone into or out of cover.
    fn is_fleeting(self, shooter: &Unit, target: &Unit) -> bool {
        let stand = self.ground.stand(target.id);
        let sheltered = |at| self.ground.features.at(at).is_some_and(|piece| piece.is_shelter());
        self.skirmish.kr.charging == Some([target.id, shooter.id])
            || sheltered(stand.was) != sheltered(stand.middle())
    }

    /// 2E-2: an enemy who has a clear view of a hidden unit, or is within its Initiative in inches.
    pub(super) fn spotter(self, unit: &Unit) -> Option<UnitId> {
        let stand = self.ground.stand(unit.id);
        let spots = |enemy: &&Unit| {
            let theirs = self.ground.stand(enemy.id);
            theirs.is_within(Inches::whole(enemy.initiative().into()), stand)
                || (self.ground.sees(enemy.id, unit.id)
                    && self.ground.features.is_clear(Segment::new(theirs.middle(), stand.middle()))
                    && self.ground.cover(enemy.id, unit.id) == Cover::Open)
        };
        self.skirmish.enemies(unit.owner()).find(spots).map(|enemy| enemy.id)
    }
}
