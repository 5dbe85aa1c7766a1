//! What befalls a psyker: Perils of the Warp (KR-55), Mind War and Destroy Power (KR-58).

use dice::{Purpose, Roll};

use super::{UnitAct, casualty::Casualty, draw, pick};
use crate::{
    Outcome, Played,
    kr::{Contest, Decision, Fact, Fighter, Peril, Pick, Players, Skirmish, Unit, Who},
};

const PERILS: Purpose = Purpose::new("perils", "Perils of the Warp").rule("KR-55");
const LOCK: Purpose = Purpose::new("lock-power", "Which power is locked").rule("KR-58");

impl Skirmish<'_> {
    pub(super) fn perils<P: Players>(
        self,
        unit: &Unit,
        model: usize,
        may_defy: bool,
        players: &mut P,
    ) -> Played<P> {
        let Some((who, psyker)) = unit.psykers().find(|(who, _)| who.1 == model) else {
            return Ok(Outcome::nothing());
        };
        players.about(0, || unit.name().to_owned());
        let peril =
            *players.roll_on(Roll::d6(&PERILS, unit.owner()), &self.rules().psychic.perils)?;
        let defies = peril == Peril::Eaten
            && may_defy
            && psyker.level > 1
            && unit.wounds(model) > 1
            && players.decides(unit, Decision::DefyTheWarp)?;
        let peril = if defies { Peril::Wounded } else { peril };
        let outcome = Outcome::of(Fact::Imperilled(who, peril))
            .then_all(defies.then(|| unit.does(UnitAct::Perils { model, may_defy: false })));
        let wounds = match peril {
            Peril::Eaten => u8::MAX,
            Peril::Wounded => 1,
            Peril::Silenced => return Self::lose(outcome, unit, model, Contest::MindWar, players),
            Peril::PowerLocked => {
                return Self::lose(outcome, unit, model, Contest::DestroyPower, players);
            }
            Peril::Shaken | Peril::Dulled => return Ok(outcome),
        };
        let mut casualty = Casualty::new(self, unit);
        casualty.wound(who, wounds);
        Ok(casualty.settle(outcome).then(unit.does(UnitAct::Nerve)))
    }

    pub(super) fn contest<P: Players>(
        self,
        unit: &Unit,
        model: usize,
        contest: Contest,
        players: &mut P,
    ) -> Played<P> {
        let rivals: Vec<_> = self.rivals(unit).collect();
        let rival = pick(players, unit.owner(), Pick::ToContest, &rivals)?;
        let own = unit.psykers().find(|(who, _)| who.1 == model).map(|psyker| (unit, psyker));
        let Some(sides) = own
            .zip(rival.and_then(|rival| Some((rival, rival.psykers().next()?))))
            .map(<[_; 2]>::from)
        else {
            return Ok(Outcome::nothing());
        };
        let minds = sides.map(|(_, (_, psyker))| Fighter {
            ws: psyker.level,
            initiative: psyker.level,
            attacks: 1,
            ..Fighter::default()
        });
        let [own, other] = [0, 1].map(|side| {
            players.about(side as u32, || sides[side].0.name().to_owned());
            minds[side].throw(players, sides[side].0.owner(), &minds[1 - side])
        });
        let throws = [own?, other?];
        let loses = |side: &usize| {
            minds[1 - side].margin(self.rules(), throws[1 - side], (&minds[*side], throws[*side]))
                > 0
        };
        let backfires = contest == Contest::DestroyPower && throws[0].ones > 0;
        let loser = if backfires { Some(0) } else { (0..2).find(loses) }
            .map(|side| (sides[side].0, sides[side].1.0));
        let outcome = Outcome::of(Fact::Contested {
            contest,
            attacker: Who(unit.id, model),
            loser: loser.map(|(_, who)| who),
        });
        match loser {
            Some((loser, who)) => Self::lose(outcome, loser, who.1, contest, players),
            None => Ok(outcome),
        }
    }

    /// Adds what losing a contest does.
    fn lose<P: Players>(
        outcome: Outcome,
        unit: &Unit,
        model: usize,
        contest: Contest,
        players: &mut P,
    ) -> Played<P> {
        if contest == Contest::MindWar {
            return Ok(outcome.and(Fact::Silenced(Who(unit.id, model))));
        }
        let mut free = unit.powers(model);
        free.retain(|power| !unit.model_states[model].mind.locked.contains(power));
        Ok(outcome.and_all(
            draw(players, &LOCK, unit.owner(), &free)?
                .map(|power| Fact::Locked(Who(unit.id, model), power)),
        ))
    }
}
