//! KR-20 to KR-23: trying for an Order, with Telepathy (KR-59), and what getting one does at once.

use dice::Purpose;
use effects::Ability;

use crate::{
    Outcome, Played,
    kr::{
        Chance, Condition, Discipline, Drill, Fact, Mechanism, Menu, Need, Occasion, Plan, Players,
        RuleId, Skirmish, State, Test, Trigger, Unit, Until, Who,
    },
};

const ORDER: Purpose = Purpose::new("order-test", "Order").rule("KR-21");
const REPEATED: Purpose = Purpose::new("order-repeated", "Order, repeated").rule("KR-59");

impl Skirmish<'_> {
    /// Some plans, and the Orders of an occasion.
    pub(super) fn with_orders<P: Players>(
        self,
        plans: Vec<Plan>,
        unit: &Unit,
        occasion: Option<Occasion>,
        players: &P,
    ) -> Menu {
        let mut menu = Menu {
            plans: plans.into_iter().map(|plan| (plan, None)).collect(),
            barred: Vec::new(),
        };
        let leadership = occasion.map_or(0, |_| self.own_leadership(unit));
        for drill in occasion.into_iter().flat_map(|when| self.rules().drills.of(when)) {
            let cover = || match (drill.needs(Need::InCover), drill.needs(Need::NearCover)) {
                (false, false) => None,
                (false, true) if !unit.is(State::Moved) => {
                    Some(Condition::NearCover(self.movement(unit)))
                }
                _ => Some(Condition::InCover),
            };
            match self.test_for(unit, drill, leadership) {
                Ok(_) if cover().is_some_and(|cover| !players.may_hold(unit, cover)) => {
                    menu.barred.push((drill, "It needs cover."));
                }
                Ok(_) if drill.does(Mechanism::Suppress) && !self.could_suppress(unit, players) => {
                    menu.barred.push((drill, "Every target is immune."));
                }
                Ok(test) => menu.plans.push((Plan::Order(drill), Some(test))),
                Err(why) => menu.barred.push((drill, why)),
            }
        }
        menu
    }

    /// A unit's test for an Order or a Reaction, or why it may not try.
    pub(super) fn test_for(
        self,
        unit: &Unit,
        drill: Drill,
        leadership: u8,
    ) -> Result<Test, &'static str> {
        let reaction = drill.is_reaction();
        let slow = (reaction && self.any_has(unit, Ability::CantReact))
            || (drill.effects.moving.extra_die && self.any_has(unit, Ability::Lumbers));
        let moved = unit.is(State::CountsAsMoved) || unit.is(State::Moved);
        // 2E-3: a vehicle sets Overwatch with no Order, and so with no test.
        let watches = unit.is_vehicle()
            && !reaction
            && self.entry(drill).lasting.iter().any(|it| it.0 == effects::Status::Overwatch);
        let bars = [
            (!unit.is_infantry() && !watches, "Only infantry take Orders."),
            (self.is_engaged(unit), "It is locked in hand-to-hand."),
            (unit.is(State::Landed) || unit.is(State::Dazed), "It has only just landed."),
            (!reaction && unit.is(State::TriedOrder), "It has had its one try this turn."),
            (reaction && unit.is(State::Reacted), "It has tried to react this game turn."),
            (slow, "It is Slow & Purposeful."),
            (drill.needs(Need::Stationary) && moved, "It counts as having moved."),
            (drill.needs(Need::AbleToFire) && unit.is(State::CantFire), "It can't fire this turn."),
        ];
        if let Some((_, why)) = bars.into_iter().find(|(applies, _)| *applies) {
            return Err(why);
        }
        let test = match watches {
            true => Test::Automatic,
            false => self.discipline(unit, drill, leadership).test(self.rules(), drill)?,
        };
        if drill.needs(Need::AbleToFire) && !self.may_fire(unit, Trigger::Overwatch) {
            return Err("It has nothing to fire.");
        }
        Ok(test)
    }

    fn discipline(self, unit: &Unit, drill: Drill, leadership: u8) -> Discipline {
        let (full, left) = (unit.models().len(), unit.strength());
        let characters = self.characters(unit);
        let joined = characters.clone().map(Unit::initiative).max();
        Discipline {
            quality: unit.quality(),
            led: characters.clone().any(|other| other.has(Ability::Independent)),
            just_rallied: unit.is(State::Rallied),
            broken: unit.is(State::Broken),
            leadership,
            initiative: match drill.does(Mechanism::Scramble) {
                true => unit.initiative_to_scramble(joined),
                false => self.initiative(unit),
            },
            quarters_lost: ((full - left) * 4 / full) as u8,
        }
    }

    /// The best in a unit and among the characters who have joined it.
    pub(super) fn initiative(self, unit: &Unit) -> u8 {
        self.company(unit).map(Unit::initiative).max().unwrap_or(0)
    }

    pub(super) fn order<P: Players>(self, unit: &Unit, id: RuleId, players: &mut P) -> Played<P> {
        let Some(drill) = self.rules().drills.get(&id) else { return Ok(Outcome::nothing()) };
        let test_on = |leadership| self.test_for(unit, drill, leadership).ok();
        let Some(mut test) = test_on(self.own_leadership(unit)) else {
            return Ok(Outcome::nothing());
        };
        let mut outcome = Outcome::of(unit.becomes(State::TriedOrder, Until::EndOfTurn));
        let telepaths = || {
            self.army(unit.owner()).flat_map(|host| self.company(host)).flat_map(|other| {
                let able = other.psykers().filter(|(who, _)| !other.is_silenced(who.1));
                able.filter_map(move |(who, _)| Some((other, who, test_on(other.stats(who.1).ld)?)))
            })
        };
        if test != Test::Automatic {
            test = test_on(self.leadership(unit, players)?).unwrap_or(test);
            let helps = |(psyker, who, better): &(&Unit, Who, Test)| {
                psyker.casts_left(who.1) > 0 && better.chance() > test.chance()
            };
            if let Some((who, better)) =
                volunteer(players, unit, Chance::Relay, telepaths().filter(helps))?
            {
                (test, outcome) = (better, outcome.and(Fact::Relayed(who)));
            }
        }
        players.about(0, || format!("{} for {}", self.entry(drill).name, unit.name()));
        let mut passed = test.take(players, &ORDER, unit.owner())?;
        let fresh = telepaths()
            .filter(|(psyker, who, _)| !passed && !psyker.model_states[who.1].mind.strained);
        if let Some((who, again)) = volunteer(players, unit, Chance::Repeat, fresh)? {
            outcome = outcome.and(Fact::Repeated(who));
            passed = again.take(players, &REPEATED, unit.owner())?;
        }
        if !passed {
            return Ok(outcome.and(Fact::Faltered(unit.id, id)));
        }
        let mut facts = self.under_order(unit, drill);
        if drill.does(Mechanism::Hide) && !players.may_hold(unit, Condition::InCover) {
            facts.retain(|fact| !matches!(fact, Fact::Set(_, State::Hidden, _)));
            facts.push(unit.becomes(State::SeekingCover, Until::EndOfPhase));
        }
        let outcome = outcome.and_all(facts);
        // A Broken Elite that has just fled adds the die to its flight.
        if drill.effects.moving.extra_die && unit.is(State::Broken) && unit.is(State::Moved) {
            let inches = Self::extra_inches(unit, self.movement(unit), players)?;
            return self.flee_by(outcome, unit, inches, players);
        }
        Ok(outcome)
    }

    /// What follows at once from getting an Order. The rest is done where it moves, fires or fights.
    pub(in crate::kr) fn under_order(self, unit: &Unit, drill: Drill) -> Vec<Fact> {
        let states = [
            (drill.does(Mechanism::Hide), State::Hidden, Until::Cleared),
            (drill.effects.firing.no_fire, State::HasShot, Until::EndOfTurn),
            (drill.effects.moving.no_move, State::Settled, Until::EndOfTurn),
        ];
        let states = states.into_iter().filter(|(applies, ..)| *applies);
        [Fact::Ordered(unit.id, Some(self.entry(drill).id))]
            .into_iter()
            .chain(self.statuses(unit, drill))
            .chain(states.map(|(_, state, until)| unit.becomes(state, until)))
            .chain(self.price(unit, drill, |_| true))
            .collect()
    }

    /// The statuses that a drill puts a unit in.
    pub(super) fn statuses(self, unit: &Unit, drill: Drill) -> impl Iterator<Item = Fact> {
        let lasting = self.entry(drill).lasting.iter();
        lasting.filter_map(|&(status, lasts)| Some(unit.becomes(State::of(status)?, lasts.into())))
    }

    /// What a drill costs a unit in its next turn, of the states that are `due` now.
    pub(super) fn price(
        self,
        unit: &Unit,
        drill: Drill,
        due: impl Fn(&State) -> bool,
    ) -> impl Iterator<Item = Fact> {
        let states = self.entry(drill).next_turn.iter().map(|cost| State::from(*cost));
        states.filter(due).map(|state| unit.becomes(state, Until::NextTurn))
    }
}

/// KR-59: the first of some psykers whose help a unit takes.
fn volunteer<'u, P: Players>(
    players: &mut P,
    unit: &Unit,
    chance: fn(Who, Test) -> Chance,
    psykers: impl Iterator<Item = (&'u Unit, Who, Test)>,
) -> Result<Option<(Who, Test)>, P::Wait> {
    for (_, who, test) in psykers {
        if players.takes(unit, chance(who, test))? {
            return Ok(Some((who, test)));
        }
    }
    Ok(None)
}

impl Unit {
    /// KR-38: a joined character's if higher, else the unit's mean if lower, else the leader's.
    fn initiative_to_scramble(&self, character: Option<u8>) -> u8 {
        let all = self.living().map(|model| self.stats(model).i);
        let leader = all.clone().next().unwrap_or(0);
        let mean =
            (all.map(usize::from).sum::<usize>() + self.strength() / 2) / self.strength().max(1);
        character.filter(|own| *own > leader).unwrap_or(leader.min(mean as u8))
    }
}
