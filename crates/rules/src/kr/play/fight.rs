//! 2E-5 and KR-39 to KR-49: a round of hand-to-hand, pair by pair.

use army::second::{Arm, Attack};
use dice::Seat;
use effects::{Ability, InForce};

use super::{
    Act, PairInForce, Settled, UnitAct,
    casualty::{Casualty, Hit},
};
use crate::{
    Outcome, Played,
    kr::{
        Chance, Fact, Fighter, Melee, Occasion, Pairing, Players, Quarry, Skirmish, State, Unit,
        UnitId, Until, Who, armed,
    },
};

impl<'a> Skirmish<'a> {
    /// What a unit's assault Order or its Reaction does, which is nothing after the first round.
    fn drill_in(self, melee: Melee, unit: &Unit) -> effects::Melee {
        let has_charged = self.host(unit).id == melee.units[0];
        let order = unit.order.filter(|order| order.when == Occasion::WithTheCharge && has_charged);
        let reaction = unit.reaction.filter(|drill| drill.when == Occasion::EnemyCharges);
        order
            .or(reaction)
            .filter(|_| melee.first_round)
            .map(|it| it.effects.melee)
            .unwrap_or_default()
    }

    pub(in crate::kr) fn melee(self, units: [UnitId; 2]) -> Option<Melee> {
        self.kr.melees.iter().copied().find(|melee| melee.units == units)
    }

    pub(super) fn fight<P: Players>(
        self,
        charger: &Unit,
        other: &Unit,
        players: &mut P,
    ) -> Played<P> {
        let units = [charger, other];
        let Some(melee) = self.melee(units.map(|unit| unit.id)) else {
            return Ok(Outcome::nothing());
        };
        let seat = self.battle.turns.active.unwrap_or(charger.owner());
        let aftermath = self.after_the_round(units);
        let mut outcome = Outcome::nothing().and_all(self.breaking_off(melee, units, players)?);
        if let Some(lost) = players.casualties(seat, &units) {
            for (unit, lost) in units.into_iter().zip(lost) {
                let mut casualty = Casualty::new(self, unit);
                casualty.remove(lost);
                outcome = casualty.settle(outcome);
            }
            return Ok(outcome.then(aftermath));
        }
        let pairs = players.touching(units)?;
        let settled = self.settle(self.parts_in_round(melee, units), players)?;
        Ok(outcome
            .then_all(self.bouts(melee, units, &pairs, &settled))
            .then(aftermath)
            .and_all(settled.facts))
    }

    pub(in crate::kr) fn after_the_round(self, units: [&Unit; 2]) -> Act {
        units[0].does(UnitAct::Aftermath(units[1].id, units.map(|unit| self.headcount(unit))))
    }

    /// 2E-5: after the first round, the player whose turn it is may break off.
    pub(in crate::kr) fn breaking_off<P: Players>(
        self,
        melee: Melee,
        units: [&Unit; 2],
        players: &mut P,
    ) -> Result<Vec<Fact>, P::Wait> {
        let seat = self.battle.turns.active.unwrap_or(units[0].owner());
        let held = !melee.first_round && !units.iter().any(|unit| unit.is(State::BreakingOff));
        let mut facts = Vec::new();
        for unit in units.into_iter().filter(|unit| held && unit.owner() == seat) {
            if players.takes(unit, Chance::BreakOff)? {
                facts.push(unit.becomes(State::BreakingOff, Until::EndOfTurn));
            }
        }
        Ok(facts)
    }

    /// A bout for each pair.
    pub(in crate::kr) fn bouts(
        self,
        melee: Melee,
        units: [&Unit; 2],
        pairs: &[Pairing],
        settled: &Settled,
    ) -> Vec<Act> {
        // Each who meets a model that has fought already is one more of those who outnumber it.
        // A lone model also counts those whom it has met from other units.
        let met = units.map(|unit| match self.headcount(unit) {
            1 => unit.living().map(|lone| unit.model_states[lone].bouts).sum(),
            _ => 0_u8,
        });
        let bouts = pairs.iter().enumerate().map(|(position, pair)| {
            let Pairing { fighters, higher, obstacle } = *pair;
            let nth = [1, 0].map(|rival| {
                let earlier =
                    pairs[..position].iter().filter(|it| it.fighters[rival] == fighters[rival]);
                met[rival].saturating_add(earlier.count() as u8)
            });
            let hampered = |side| obstacle && melee.first_round && side == 0;
            let footing =
                [0, 1].map(|side| i8::from(higher == Some(side)) - i8::from(hampered(side)));
            let in_force = self.for_pair(fighters, |unit, rival| {
                settled.of(unit.id).and(Quarry::of(&rival.sheet).conditions())
            });
            Act::Bout { fighters, nth, footing, in_force }
        });
        bouts.collect()
    }

    /// What a step must carry of how things stand for each of a pair, against the other.
    pub(in crate::kr) fn for_pair(
        self,
        pair: [Who; 2],
        now: impl Fn(&Unit, &Unit) -> InForce,
    ) -> PairInForce {
        let [one, other] = [self.kr.unit(pair[0].0)?, self.kr.unit(pair[1].0)?];
        (one.sheet.varies() || other.sheet.varies())
            .then(|| Box::new([now(one, other), now(other, one)]))
    }

    pub(in crate::kr) fn in_pair(self, pair: [Who; 2], in_force: &PairInForce) -> Settled {
        let units = pair.into_iter().filter_map(|who| self.kr.unit(who.0));
        let each = units.zip(in_force.iter().flat_map(|it| it.iter()));
        each.fold(Settled::default(), |all, (unit, now)| all.with(unit, now.clone()))
    }

    /// Two who are to fight, if both still stand. The first is of the unit that charged.
    pub(in crate::kr) fn fighters(
        self,
        who: [Who; 2],
        nth: [u8; 2],
        footing: [i8; 2],
    ) -> Option<[Fighter; 2]> {
        let standing = |Who(id, model)| self.unit(id).filter(|unit| unit.wounds(model) > 0);
        let (units, rules) = ([standing(who[0])?, standing(who[1])?], self.rules());
        let melee = self.melee(units.map(|unit| self.host(unit).id))?;
        Some([0, 1].map(|side| {
            let (unit, rival, rival_model) = (units[side], units[1 - side], who[1 - side].1);

            let leads = rival_model == 0 || rival.has(Ability::Independent);
            let fighter = armed(rules, &unit.sheet, who[side].1, unit.stats(who[side].1)).0;
            // Numbers tell only against what fights back.
            let nth = if rival.stats(rival_model).a > 0 { nth[side] } else { 0 };
            Fighter {
                ws: match () {
                    () if unit.is(State::BreakingOff) => 0,
                    () if unit.is(State::Unnerved) => fighter.ws.div_ceil(2),
                    () => fighter.ws,
                },
                attacks: fighter.attacks.saturating_add(nth).min(MOST_DICE)
                    * u8::from(fighter.attacks > 0),
                bonus: fighter.bonus + nth.min(MOST_DICE) as i8 + footing[side],
                charging: melee.first_round && side == 0,
                drill: self.drill_in(melee, unit),
                first_round: melee.first_round,
                faces_leader: leads,
                ..fighter
            }
        }))
    }

    pub(super) fn bout<P: Players>(
        self,
        who: [Who; 2],
        nth: [u8; 2],
        footing: [i8; 2],
        players: &mut P,
    ) -> Played<P> {
        let Some(fighters) = self.fighters(who, nth, footing) else {
            return Ok(Outcome::nothing());
        };
        let (rules, owners) =
            (self.rules(), who.map(|it| self.kr.unit(it.0).map_or(Seat::FIRST, |it| it.owner())));
        let [own, other] = [0, 1].map(|side| {
            players.about(side as u32, || self.model(who[side]).unwrap_or_default());
            fighters[side].throw(players, owners[side], &fighters[1 - side])
        });
        let throws = [own?, other?];
        let against = |side: usize| (&fighters[1 - side], throws[1 - side]);
        let scores = [0, 1].map(|side| fighters[side].score(rules, throws[side], against(side)));
        let hits = [0, 1].map(|side| fighters[side].hits(rules, throws[side], against(side)));

        let blows = (0..2).filter(|side| hits[*side] > 0).map(|side| Act::Blows {
            by: who[side],
            on: who[1 - side],
            hits: hits[side],
            save_bonus: fighters[1 - side].drill.save,
            in_force: self.for_pair([who[side], who[1 - side]], |unit, _| unit.in_force.clone()),
        });
        Ok(Outcome::of(Fact::Fought { fighters: who, scores, hits }).then_all(blows))
    }

    /// What each hit does that one of a pair lands on the other, and the weapon that it is made with.
    pub(in crate::kr) fn blow_on(
        self,
        [by, on]: [Who; 2],
        save_bonus: u8,
    ) -> Option<(Hit<'a>, Option<&'a Arm>)> {
        let (winner, loser) = (self.unit(by.0)?, self.unit(on.0)?);
        let (_, blow, arm) = armed(self.rules(), &winner.sheet, by.1, winner.stats(by.1));
        let hosts = [winner, loser].map(|unit| self.host(unit).id);
        let melee = self.kr.melees.iter().find(|melee| melee.is_between(hosts));
        let blow = melee.map_or(blow, |melee| blow.with(self.drill_in(*melee, winner).wounding));
        let penetration = arm.and_then(|arm| arm.penetration.as_deref());
        let stationary =
            loser.stats(on.1).a == 0 && (loser.inches_moved == 0 || loser.is_immobilised(on.1));
        let hit = Hit {
            attack: Attack::Blow,
            penetration,
            stationary,
            bonus: save_bonus,
            ..Hit::plain(winner.owner(), blow)
        };
        Some((hit, arm))
    }

    /// The hits that one of a pair has landed on the other.
    pub(super) fn blows<P: Players>(
        self,
        [by, on]: [Who; 2],
        hits: u8,
        save_bonus: u8,
        players: &mut P,
    ) -> Played<P> {
        let (Some((hit, arm)), Some(loser)) = (self.blow_on([by, on], save_bonus), self.unit(on.0))
        else {
            return Ok(Outcome::nothing());
        };
        let mut casualty = Casualty::new(self, loser);
        players.about(0, || arm.map_or("bare hands", |arm| &arm.name).to_owned());
        casualty.take(players, hit, hits.into(), Some(&[on]))?;
        let slew = (!casualty.lives(on)).then_some(Fact::Slew(by));
        Ok(casualty.settle(Outcome::nothing().and_all(slew)))
    }
}

/// More dice than any one model throws.
const MOST_DICE: u8 = 20;
