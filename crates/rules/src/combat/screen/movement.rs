//! A unit's own moves, and what terrain does to them (4E-7, 6E-2).

use board::{Inches, Point, Segment};
use dice::{Dice, Pool, Purpose, Roll};
use effects::Number;
use engine::Table;
use field::{Going, March, Party};

use super::{
    Deed, Fact, Hits, Placing, Seats, Step,
    hits::Source,
    measure::{SLOW, inches},
    plans::COHERENCY,
    stride::{Dash, InTerrain},
};
use crate::{
    Outcome, Played,
    attack::{Ability, Crippled},
    combat::{self, Event, TurnPhase, Umpire, UnitId},
};

const DIFFICULT: Purpose = Purpose::new("difficult-terrain", "Difficult terrain").rule("6E-2");
const DANGEROUS: Purpose =
    Purpose::new("dangerous-terrain", "Dangerous terrain").rule("6E-2").verdicts("safe", "harmed");
const DANGEROUS_AGAIN: Purpose =
    Purpose::new("dangerous-terrain-again", "Dangerous terrain, rerolled")
        .rule("6E-2")
        .verdicts("safe", "harmed");

impl Umpire<'_> {
    pub(super) fn is_rough(self, at: Point) -> bool {
        self.field().ground.features.at(at).is_some_and(|it| it.going > Going::Open)
    }

    /// Whether a move along a line is through difficult terrain. A flier minds only its two ends.
    pub(super) fn is_hard_going(self, line: Segment, flies: bool) -> bool {
        match flies {
            true => self.is_rough(line.from) || self.is_rough(line.to),
            false => self.field().ground.features.going(line) > Going::Open,
        }
    }

    /// The most that a unit moves in the Movement phase.
    pub(super) fn allowance(self, id: UnitId) -> u8 {
        self.stride(id).inches.saturating_add_signed(self.effects_on(id).by(Number::Move))
    }

    /// A unit after it has gone up to some inches towards a spot, if it moves at all.
    pub(super) fn marched(self, id: UnitId, goal: Point, most: u8) -> Option<Party> {
        let (unit, from) = (self.state.unit(id), self.middle(id));
        let to = from.step_towards(self.battle.terms.table.bounds().nearest(goal), inches(most));
        // A vehicle pivots freely, so it ends with its front to the enemy as any unit does.
        self.field().march(
            unit,
            to,
            March { allowance: inches(most), going: Going::Difficult, ..March::default() },
        )
    }

    /// How many of a party have moved through difficult terrain.
    pub(super) fn endangered(self, id: UnitId, party: &Party) -> u16 {
        let (ground, flies) = (self.field().ground, self.stride(id).flies);
        let crosses = |(who, to): &(field::Who, Point)| {
            ground
                .base(*who)
                .is_some_and(|from| self.is_hard_going(Segment::new(from.centre, *to), flies))
        };
        match self.stride(id).in_terrain {
            InTerrain::Endangered => party.centres().iter().filter(|it| crosses(it)).count() as u16,
            InTerrain::Slowed | InTerrain::Unhindered => 0,
        }
    }

    /// A character walks up to a unit and joins it, which ends the move of both.
    pub(super) fn walk_into(self, character: UnitId, unit: UnitId) -> Outcome {
        let goal = self
            .stand(unit)
            .nearest(self.middle(character))
            .map_or(self.middle(unit), |it| it.centre);
        let party = self.marched(character, goal, self.allowance(character));
        let is_near = match &party {
            Some(party) => {
                party.bases().any(|base| self.stand(unit).is_near(inches(COHERENCY), base))
            }
            None => self.is_within(character, COHERENCY, unit),
        };
        let joined: [crate::Fact; 3] = [
            Event::Joined { character, unit }.into(),
            combat::Fact::Attached(character, Some(unit)).into(),
            Fact::Acted(unit, TurnPhase::Movement).into(),
        ];
        self.went(character, party.as_ref(), Deed::Moved)
            .and_all(joined.into_iter().filter(|_| is_near))
    }

    /// The facts of a move.
    fn went(self, id: UnitId, party: Option<&Party>, deed: fn(Inches) -> Deed) -> Outcome {
        let from = Point::mean(self.field().figures(self.state.unit(id)).map(|it| it.base.centre));
        let deed = party.zip(from).map(|(party, from)| {
            deed(party.middle().distance(from).max(Inches::from_hundredths(1))).by(id)
        });
        Outcome::nothing().and_all(party.into_iter().flat_map(Fact::stood)).and_all(deed)
    }

    /// 4E-11, 6E-5: a unit falls back towards its edge, and is lost if it gets there.
    pub(super) fn run_away(self, id: UnitId, most: u8) -> Outcome {
        if !self.is_down(id) {
            return Outcome::of(combat::Fact::Footing(id, combat::unit::Footing::Steady));
        }
        match self.field().fall_back(self.state.unit(id), self.home_edge(id), inches(most)) {
            Some(party) => Outcome::nothing().and_all(Fact::stood(&party)),
            None => Outcome::of(Deed::LeftTheTable.by(id))
                .and_all(self.destroy(id))
                .then(combat::Step::CountDead),
        }
    }
}

impl<T: Table> Seats<'_, T> {
    pub(super) fn advance(&mut self, id: UnitId) -> Played<T> {
        let (umpire, stride, mut most) =
            (self.umpire, self.umpire.stride(id), self.umpire.allowance(id));
        let (from, goal) =
            (umpire.middle(id), self.place(umpire.owner(id), id, Placing::Move(most))?);
        let line = Segment::new(from, from.step_towards(goal, inches(most)));
        let lumbers = umpire.record(id).listed.has(Ability::Lumbers) && umpire.charts.is_fourth();
        if from != goal
            && stride.in_terrain == InTerrain::Slowed
            && (lumbers || umpire.is_hard_going(line, false))
        {
            most = most.min(self.roll_through_terrain(id)?);
        }
        self.travel(id, goal, most, Deed::Moved)
    }

    /// The best of two dice, or of three for those who are less slowed.
    pub(super) fn roll_through_terrain(&mut self, id: UnitId) -> Result<u8, T::Wait> {
        let (umpire, rules) = (self.umpire, self.umpire.rules_of(id));
        let dice =
            2 + u8::from(rules.has(Ability::IgnoresBadGround) || rules.has(Ability::Monstrous));
        self.about(0, || umpire.state.unit(id).name.clone());
        Ok(self.roll(Roll::of(Pool::best_of(dice), &DIFFICULT, umpire.owner(id)))?.score())
    }

    /// A run takes no notice of difficult terrain. Fleet rerolls a poor one.
    pub(super) fn dash(&mut self, id: UnitId) -> Played<T> {
        const RUN: Purpose = Purpose::new("run", "Inches to run").rule("6E-2");
        const RUN_AGAIN: Purpose =
            Purpose::new("run-again", "Inches to run, rerolled").rule("6E-2");
        let (umpire, seat) = (self.umpire, self.umpire.owner(id));
        let most = match umpire.stride(id).dash {
            Dash::Boost(inches) => inches,
            Dash::Run | Dash::None => {
                let rules = umpire.rules_of(id);
                let pool = Pool::best_of(1 + u8::from(rules.has(Ability::RunsOnTwoDice)));
                self.about(0, || umpire.state.unit(id).name.clone());
                match self.roll(Roll::of(pool, &RUN, seat))?.score() {
                    ..=3 if umpire.is_fleet(id) => {
                        self.roll(Roll::of(pool, &RUN_AGAIN, seat))?.score()
                    }
                    inches => inches,
                }
            }
        };
        let goal = self.place(seat, id, Placing::Move(most))?;
        self.travel(id, goal, most, Deed::Ran)
    }

    pub(super) fn thrust(&mut self, id: UnitId) -> Played<T> {
        const THRUST: Purpose = Purpose::new("thrust", "Inches to thrust").rule("6E-2");
        let seat = self.umpire.owner(id);
        let most = if self.umpire.charts.is_fourth() {
            SLOW
        } else {
            self.roll(Roll::of(Pool::TWO_D6, &THRUST, seat))?.score()
        };
        let goal = self.place(seat, id, Placing::Move(most))?;
        self.travel(id, goal, most, Deed::Thrust)
    }

    pub(super) fn consolidate(&mut self, id: UnitId, most: u8) -> Played<T> {
        let umpire = self.umpire;
        if !umpire.is_down(id)
            || umpire.state.unit(id).is_dead()
            || umpire.state.combat_of(id).is_some()
            || umpire.is_halted(id)
        {
            return Ok(Outcome::nothing());
        }
        let party =
            umpire.marched(id, self.place(umpire.owner(id), id, Placing::Move(most))?, most);
        Ok(Outcome::nothing().and_all(party.iter().flat_map(Fact::stood)))
    }

    /// A vehicle that is stuck stops where it came into the terrain.
    fn travel(&mut self, id: UnitId, goal: Point, most: u8, deed: fn(Inches) -> Deed) -> Played<T> {
        let umpire = self.umpire;
        let mut party = umpire.marched(id, goal, most);
        let harm =
            self.brave_terrain(id, party.as_ref().map_or(0, |it| umpire.endangered(id, it)))?;
        if !harm.facts().is_empty() && !umpire.stride(id).flies {
            let open = |going| if going == Going::Open { inches(most) } else { Inches::ZERO };
            party = umpire.marched(
                id,
                umpire
                    .field()
                    .ground
                    .features
                    .stretch(Segment::new(umpire.middle(id), goal), open)
                    .end,
                most,
            );
        }
        Ok(harm.after(umpire.went(id, party.as_ref(), deed).into_parts().0))
    }

    /// Tests for so many of a unit's models. Each 1 is a wound, or immobilises a vehicle.
    pub(super) fn brave_terrain(&mut self, id: UnitId, models: u16) -> Played<T> {
        let (umpire, seat) = (self.umpire, self.umpire.owner(id));
        let rules = if models > 0 { umpire.rules_of(id) } else { effects::RuleSet::default() };
        if models == 0 || rules.has(Ability::PassesTerrain) || umpire.traits(id).is_pod {
            return Ok(Outcome::nothing());
        }
        self.about(1, || umpire.state.unit(id).name.clone());
        let mut count = self.roll(Roll::d6(&DANGEROUS, seat).times(models).at_least(2))?.failures();
        if rules.has(Ability::RerollsTerrain) {
            count =
                self.roll(Roll::d6(&DANGEROUS_AGAIN, seat).times(count).at_least(2))?.failures();
        }
        let stuck = Crippled { immobilised: true, ..umpire.state.unit(id).condition.crippled };
        Ok(match count {
            0 => Outcome::nothing(),
            _ if rules.has(Ability::Vehicle) => {
                Outcome::of(combat::Fact::Crippled(id, stuck)).and(Deed::Stuck.by(id))
            }
            _ => Outcome::nothing().then(Step::Hits(Hits {
                unit: id,
                count,
                from: umpire.middle(id),
                source: Source::Terrain,
            })),
        })
    }
}
