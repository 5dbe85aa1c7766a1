//! KR-60: the straight fight, and how any scenario takes up 41kR's units.

use army::{
    Points,
    second::{Sheet, Special},
};
use dice::{Purpose, Roll, Seat};
use engine::Table;

use super::{Fact, Skirmish, State, Step, Unit, powers_cost};
use crate::{
    Outcome, Played, Section, Terms,
    battle::{
        Placed, RollOff, field, forces,
        score::{Award, Vp},
        turns,
    },
    words,
};

pub fn length(terms: &Terms) -> turns::Length<'_> {
    turns::Length { turns: terms.house.kr.turns.get(), goes_on: &[] }
}

impl Skirmish<'_> {
    /// The straight fight's steps, up to its first turn.
    pub fn straight_fight() -> [Vec<crate::Step>; 2] {
        let deployment =
            vec![turns::Step::BeginDeployment.into(), Step::Deploy.into(), Step::FirstTurn.into()];
        [vec![field::Step::Terrain.into(), forces::Step::Ratings.into()], deployment]
    }

    /// Whether the app is keeping track of units, which it does only if everyone has a list.
    pub fn is_on(self) -> bool {
        !self.kr.units.is_empty()
    }

    pub(super) fn enlist(self) -> Outcome {
        let seats = self.battle.seats();
        let listed = seats.clone().all(|seat| self.battle.army(seat).roster.is_some());
        let cards = seats.filter(|_| listed).flat_map(|seat| self.battle.forces.fielded(seat));
        let units = cards.flat_map(|placed| {
            placed.card.all_units().enumerate().filter_map(move |(position, unit)| {
                Some(Fact::Enlisted(placed.place, position, Sheet::read(unit).ok()?.into()))
            })
        });
        Outcome::nothing().and_all(units)
    }

    /// KR-2: a Veteran Sergeant leads with one less than the usual commander, and at least 1.
    fn rating(self, seat: Seat) -> u8 {
        let has =
            |special| self.kr.units.iter().any(|unit| unit.owner() == seat && unit.has(special));
        let sergeant = has(Special::VeteranSergeant) && !has(Special::Commander);
        self.battle.army(seat).rating.unwrap_or(1).saturating_sub(sergeant.into()).max(1)
    }

    /// The lower rating deploys first.
    pub(super) fn deploy<T: Table>(self, table: &mut T) -> Played<T> {
        const TIE: Purpose =
            Purpose::new("deploy-roll", "Roll off: the loser deploys first").rule("KR-60");
        let [first, second] = Seat::BOTH.map(|seat| self.rating(seat));
        let lower = match first.cmp(&second) {
            std::cmp::Ordering::Equal => {
                RollOff::new(self.battle, &TIE, Seat::BOTH).winner(table)?.opponent()
            }
            order => Seat(order.is_gt().into()),
        };
        let advice = vec![
            format!("Start at least {} from the enemy.", self.rules().armies_apart.inches()),
            "Infiltrators and ambushers go last. Deep Strikers start in reserve.".to_owned(),
        ];
        let deploy = |seat| forces::Step::Deploy {
            seats: vec![seat],
            reserves: true,
            advice: advice.clone(),
        };
        Ok(Outcome::nothing().then_all([lower, lower.opponent()].map(deploy)))
    }

    /// A D6 and the Strategy Rating. A tie is rolled again.
    pub(super) fn first_turn<T: Table>(self, table: &mut T) -> Played<T> {
        const FIRST_TURN: Purpose = Purpose::new("first-turn-roll", "First turn").rule("KR-60");
        loop {
            let [first, second] = Seat::BOTH.map(|seat| {
                table.about(0, || format!("plus {}", self.rating(seat)));
                Ok(table
                    .roll(Roll::d6(&FIRST_TURN, seat))?
                    .score()
                    .saturating_add(self.rating(seat)))
            });
            let (first, second) = (first?, second?);
            if first != second {
                let starter = Seat((second > first).into());
                return Ok(Outcome::of(turns::Fact::Order(vec![starter, starter.opponent()])));
            }
        }
    }

    /// A unit's share of its card's points, and the cost of its extra powers.
    pub fn points(self, unit: &Unit) -> f64 {
        let sharers = self.kr.units.iter().filter(|other| other.place == unit.place).count();
        let cost = self.battle.forces.card(unit.place).and_then(|placed| placed.card.points);
        cost.map_or(0.0, |cost| cost.as_f64() / sharers.max(1) as f64)
            + powers_cost(&unit.sheet, self.rules()).as_f64()
    }

    /// What each player has scored for casualties.
    pub fn standing_awards(self) -> Vec<Award> {
        let cards = Seat::BOTH.into_iter().flat_map(|seat| self.battle.forces.fielded(seat));
        let award = |placed: Placed<'_>| {
            let (vp, fate) = self.loss(placed)?;
            let reason = format!("{} {fate}", placed.card.name);
            Some(Award::new(placed.place.0.opponent(), Vp::whole(vp), reason, "KR-60"))
        };
        cards.filter_map(award).collect()
    }

    /// What a player's casualties have given away.
    pub(super) fn vp_lost(self, seat: Seat) -> u32 {
        self.battle.forces.fielded(seat).filter_map(|placed| Some(self.loss(placed)?.0)).sum()
    }

    /// The VP that a card has given away, if any, and why.
    fn loss(self, placed: Placed<'_>) -> Option<(u32, &'static str)> {
        let units = || self.kr.units.iter().filter(|unit| unit.place == placed.place);
        let mauled = |unit: &Unit| {
            unit.strength() * 2 <= unit.models.len()
                || unit.is(State::Broken)
                || unit.is(State::Immobilised)
        };
        if units().next().is_none() || !units().all(mauled) {
            return None;
        }
        let rules = self.rules();
        let powers = units().map(|unit| powers_cost(&unit.sheet, rules));
        let cost: Points = powers.chain([placed.card.points?]).sum();
        let is_minor = units().all(|unit| unit.has(Special::IndependentCharacter))
            && cost < Points::whole(rules.minor_character_points.get().into());
        let worth = (cost.as_f64() / f64::from(rules.points_per_vp.get())).ceil() as u32;
        let (vp, fate) = match units().all(|unit| unit.strength() == 0) {
            true => (worth, "destroyed"),
            false => (worth / 2, "at half strength, Broken or disabled"),
        };
        (vp > 0 && !is_minor).then_some((vp, fate))
    }

    pub(super) fn reckon(self) -> Outcome {
        Outcome::of(self.battle.verdict(self.standing_awards(), Vp::ZERO, "KR-60"))
    }

    pub fn brief(self) -> Section {
        let rules = self.rules();
        let aim = format!(
            "A destroyed unit is 1 VP for each {} points or part. Half strength, Broken or \
             disabled is half that.",
            rules.points_per_vp
        );
        Section::new("A straight fight", "KR-60")
            .item("Aim", aim)
            .item("Length", words::count(rules.turns.get(), "turn"))
    }
}
