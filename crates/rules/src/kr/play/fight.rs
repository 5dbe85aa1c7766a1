//! 2E-5 and KR-39 to KR-49: a round of hand-to-hand, pair by pair.

use army::{
    Amount,
    second::{Arm, Mark, Reach, Special},
};

use super::{
    Act, Deed,
    casualty::{Casualty, Hit},
};
use crate::{
    Outcome, Played,
    kr::{
        Blow, Chance, Drill, Fact, Fighter, Melee, Occasion, Players, Skirmish, State, Travel,
        Unit, UnitId, Until, Who,
    },
};

/// KR-46.
const PUSH: u8 = 2;

impl Skirmish<'_> {
    fn melee(self, units: [UnitId; 2]) -> Option<Melee> {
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
        let aftermath = charger.does(Deed::Aftermath(other.id, units.map(Unit::strength)));
        let mut outcome = Outcome::nothing();
        for unit in units.into_iter().filter(|unit| unit.owner() == seat && !melee.first_round) {
            if players.takes(unit, Chance::BreakOff) {
                outcome = outcome.and(unit.becomes(State::BreakingOff, Until::EndOfTurn));
            }
        }
        if let Some(lost) = players.casualties(seat, &units) {
            for (unit, lost) in units.into_iter().zip(lost) {
                let mut casualty = Casualty::new(self.rules(), unit);
                casualty.remove(lost);
                outcome = outcome.and_all(casualty.facts());
            }
            return Ok(outcome.then(aftermath));
        }
        let pairs = players.touching(units)?;
        // Each who meets a model that has fought already is one more of those who outnumber it.
        // A lone model also counts those whom it has met from other units.
        let met = units.map(|unit| match unit.living().collect::<Vec<_>>()[..] {
            [lone] => unit.models[lone].bouts,
            _ => 0,
        });
        let bouts = pairs.iter().enumerate().map(|(position, pair)| Act::Bout {
            fighters: [0, 1].map(|side| Who(units[side].id, pair[side])),
            nth: [1, 0].map(|rival| {
                let earlier = pairs[..position].iter().filter(|other| other[rival] == pair[rival]);
                met[rival].saturating_add(earlier.count() as u8)
            }),
        });
        Ok(outcome.then_all(bouts).then(aftermath))
    }

    /// One pair. The first is of the unit that charged.
    pub(super) fn bout<P: Players>(
        self,
        who: [Who; 2],
        nth: [u8; 2],
        players: &mut P,
    ) -> Played<P> {
        let standing = |Who(id, model)| self.unit(id).filter(|unit| unit.wounds(model) > 0);
        let (Some(first), Some(second), Some(melee)) =
            (standing(who[0]), standing(who[1]), self.melee(who.map(|who| who.0)))
        else {
            return Ok(Outcome::nothing());
        };
        let (units, rules) = ([first, second], self.rules());
        let fighters = [0, 1].map(|side| {
            let (unit, rival, rival_model) = (units[side], units[1 - side], who[1 - side].1);
            let drill =
                unit.order.filter(|order| order.occasion() == Occasion::WithTheCharge && side == 0);
            let reaction = unit.reaction.filter(|drill| drill.occasion() == Occasion::EnemyCharges);
            let leads = rival_model == 0 || rival.has(Special::IndependentCharacter);
            let fighter = self.armed(unit, who[side].1).0;
            Fighter {
                attacks: fighter.attacks.saturating_add(nth[side]).min(MOST_DICE)
                    * u8::from(fighter.attacks > 0),
                bonus: fighter.bonus + nth[side].min(MOST_DICE) as i8,
                charging: melee.first_round && side == 0,
                drill: drill.or(reaction).filter(|_| melee.first_round),
                faces_leader: leads,
                ..fighter
            }
        });

        // A vehicle that can't fight back is hit by every attack.
        let (scores, hits) = if fighters.iter().any(|fighter| fighter.attacks == 0) {
            ([0, 0], fighters.map(|fighter| fighter.attacks))
        } else {
            let [own, other] = [0, 1].map(|side| {
                players.about(side as u32, || self.model(who[side]).unwrap_or_default());
                fighters[side].throw(players, units[side].owner(), &fighters[1 - side])
            });
            let throws = [own?, other?];
            let against = |side: usize| (&fighters[1 - side], throws[1 - side]);
            let scores =
                [0, 1].map(|side| fighters[side].score(rules, throws[side], against(side)));
            (scores, [0, 1].map(|side| fighters[side].hits(rules, throws[side], against(side))))
        };

        let blows = (0..2).filter(|side| hits[*side] > 0).map(|side| Act::Blows {
            by: who[side],
            on: who[1 - side],
            hits: hits[side],
            save_bonus: fighters[1 - side].save_bonus(),
        });
        Ok(Outcome::of(Fact::Fought { fighters: who, scores, hits }).then_all(blows))
    }

    /// The hits that one of a pair has landed on the other.
    pub(super) fn blows<P: Players>(
        self,
        [by, on]: [Who; 2],
        hits: u8,
        save_bonus: u8,
        players: &mut P,
    ) -> Played<P> {
        let (Some(winner), Some(loser)) = (self.unit(by.0), self.unit(on.0)) else {
            return Ok(Outcome::nothing());
        };
        let (_, blow, arm) = self.armed(winner, by.1);
        let penetration = arm.and_then(|arm| arm.penetration.as_deref());
        let hit = Hit { penetration, bonus: save_bonus, ..Hit::plain(winner.owner(), blow) };
        let mut casualty = Casualty::new(self.rules(), loser);
        players.about(0, || arm.map_or("bare hands", |arm| &arm.name).to_owned());
        casualty.take(players, hit, hits.into(), Some(on.1))?;
        Ok(Outcome::nothing().and_all(casualty.facts()))
    }

    /// A model as it fights with its best weapon, its blow, and that weapon.
    fn armed(self, unit: &Unit, model: usize) -> (Fighter, Blow, Option<&Arm>) {
        let stats = unit.stats(model);
        let carried = unit.sheet.models[model].weapons.iter().map(|arm| &unit.sheet.weapons[*arm]);
        let in_hand = carried
            .clone()
            .filter(|arm| arm.reach == Reach::HandToHand || arm.is(Mark::CloseCombat));
        let fists = Blow { strength: stats.s, save_modifier: Some(0), damage: Amount::Fixed(1) };
        let blows = in_hand.clone().map(|arm| (Blow::of(arm, stats.s), Some(arm)));
        let worth = |(blow, _): &(Blow, _)| (blow.strength, -blow.save_modifier.unwrap_or(-10));
        let (mut blow, arm) =
            [(fists, None)].into_iter().chain(blows).max_by_key(worth).unwrap_or((fists, None));
        // KR-43.
        if unit.has(Special::Monster) {
            let brawn =
                self.rules().strength_modifiers[usize::from(stats.s.clamp(1, 10)) - 1].get();
            blow.save_modifier = blow.save_modifier.map(|own| own.min(-(brawn as i8)));
        }
        // Grenades, whose blast is thrown, take up no hand.
        let larger = carried.clone().any(|arm| {
            arm.reach != Reach::HandToHand && !arm.is(Mark::CloseCombat) && !is_thrown(arm)
        });
        let fighter = Fighter {
            ws: match () {
                () if unit.is(State::BreakingOff) => 0,
                () if unit.is(State::Unnerved) => stats.ws.div_ceil(2),
                () => stats.ws,
            },
            initiative: stats.i,
            attacks: stats
                .a
                .saturating_add((stats.a > 0 && in_hand.clone().count() >= 2 && !larger).into()),
            bonus: -i8::from(!unit.is_vehicle() && carried.clone().any(|arm| arm.is(Mark::Heavy))),
            strength: stats.s,
            blow_strength: blow.strength,
            parries: in_hand.filter(|arm| arm.is(Mark::Parry)).count() as u8,
            ..Fighter::default()
        };
        (fighter, blow, arm)
    }

    /// Push Them Back!, breaking off, and then each unit's nerve.
    pub(super) fn aftermath<P: Players>(
        self,
        charger: &Unit,
        other: UnitId,
        before: [usize; 2],
        players: &mut P,
    ) -> Played<P> {
        let Some(other) = self.kr.unit(other) else { return Ok(Outcome::nothing()) };
        let mut outcome = Outcome::nothing();
        let first_round = self.melee([charger.id, other.id]).is_some_and(|melee| melee.first_round);
        let [own, theirs] = [(charger, before[0]), (other, before[1])]
            .map(|(unit, had)| had.saturating_sub(unit.strength()));
        if first_round && charger.order == Some(Drill::PushThemBack) && theirs > own {
            players.travel(other, Travel::PushedBack(PUSH))?;
            outcome = outcome
                .and(Fact::Shifted(other.id, Travel::PushedBack(PUSH)))
                .and(Fact::Disengaged(other.id));
        }
        for unit in [charger, other] {
            outcome = match unit.is(State::BreakingOff) && unit.strength() > 0 {
                // What is too big to be held simply walks away.
                true if unit.is_vehicle() || unit.has(Special::Monster) => {
                    outcome.and(Fact::Disengaged(unit.id))
                }
                true => unit.routs(outcome),
                false => outcome.then(unit.does(Deed::Nerve)),
            };
        }
        Ok(outcome)
    }
}

/// More dice than any one model throws.
const MOST_DICE: u8 = 20;

fn is_thrown(arm: &Arm) -> bool {
    arm.blast.is_some() && super::reach(arm) <= 12
}
