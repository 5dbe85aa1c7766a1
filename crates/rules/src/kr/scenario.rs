//! KR-60: the straight fight, and how any scenario takes up 41kR's units.

use army::{Points, Roster, second::Sheet};
use board::{Deployment, Inches};
use dice::{Purpose, Roll, Seat};
use effects::Ability;
use engine::Table;

use super::{Fact, Skirmish, State, Step, Unit, powers_cost, screen};
use crate::{
    Finding, Outcome, Parts, Played, Report, Section, Terms,
    battle::{
        Battle, Bombarded, Conventions, Fate, ListRules, Moment, Placed, RollOff, Scenario,
        Scoring, field, forces,
        score::{Award, Reason, Vp},
        task::{Task, task},
        turns,
    },
    words,
};

pub(crate) fn length(terms: &Terms) -> turns::Length<'_> {
    turns::Length { turns: terms.house.kr.turns.get(), goes_on: &[] }
}

/// The least depth of a zone in a straight fight.
const SHALLOWEST: Inches = Inches::whole(4);

/// KR-60: what is left for each zone once the armies are far enough apart.
fn zone_depth(terms: &Terms) -> Inches {
    (terms.table.short_side() - terms.house.kr.armies_apart.inches()).half()
}

/// What casualties are worth, in words.
fn aim(terms: &Terms) -> String {
    format!(
        "A destroyed unit is 1 VP for each {} points or part. Half strength, Broken or disabled is \
         half that.",
        terms.house.kr.points_per_vp
    )
}

#[derive(Debug)]
pub(crate) struct StraightFight;

impl Scenario for StraightFight {
    fn conventions(&self) -> &'static Conventions {
        &Conventions {
            needs_lists: true,
            zones_rule: "KR-60",
            length_rule: "KR-60",
            scoring: Scoring::Casualties,
            ..Conventions::USUAL
        }
    }

    fn check_table(&self, terms: &Terms) -> Result<(), String> {
        let apart = terms.house.kr.armies_apart.inches();
        match terms.screen && zone_depth(terms) < SHALLOWEST {
            true => Err(format!(
                "the armies start {apart} apart, and each needs {SHALLOWEST} to stand in"
            )),
            false => Ok(()),
        }
    }

    fn deployment_advice(&self, battle: &Battle, _: &Parts) -> Vec<String> {
        vec![
            format!(
                "Start at least {} from the enemy.",
                battle.terms.house.kr.armies_apart.inches()
            ),
            "Infiltrators and ambushers go last. Deep Strikers start in reserve.".to_owned(),
        ]
    }

    fn set_up(&self) -> Vec<crate::Step> {
        vec![field::Step::Terrain.into(), forces::Step::Ratings.into()]
    }

    fn deployment(&self, _: &Terms) -> Vec<crate::Step> {
        vec![turns::Step::BeginDeployment.into(), Step::Deploy.into(), Step::FirstTurn.into()]
    }

    fn length<'a>(&self, terms: &'a Terms, _: &Parts) -> turns::Length<'a> {
        length(terms)
    }

    fn reckoning(&self) -> Vec<crate::Step> {
        vec![Step::Reckon.into()]
    }

    fn standing(&self, battle: &Battle, parts: &Parts) -> Vec<Award<Reason>> {
        Skirmish { battle, kr: &parts.kr }.standing_awards()
    }

    fn brief(&self, battle: &Battle, _: &Parts) -> Vec<Section> {
        let section = Section::new("A straight fight", "KR-60").item("Aim", aim(&battle.terms));
        vec![section.item("Length", length(&battle.terms).describe())]
    }

    /// On screen the armies keep apart by deploying in zones.
    fn observe(&self, battle: &Battle, _: &Parts, moment: Moment, outcome: Outcome) -> Outcome {
        if moment != Moment::TerrainSet {
            return outcome;
        }
        let zones = Deployment::LongEdges { depth: zone_depth(&battle.terms) };
        outcome.and(field::Fact::Deployment(zones)).then(field::Step::Zones)
    }
}

/// What 41kR asks of army lists, in any scenario.
#[derive(Debug)]
pub(crate) struct Armies;

impl ListRules for Armies {
    fn check(&self, terms: &Terms, roster: &Roster) -> Report {
        let mut report = super::check(roster, terms.points, &terms.house);
        let too_large = screen::size_problems(roster, terms).into_iter();
        report.problems.extend(too_large.map(|message| Finding { rule: "KR-1", message }));
        report
    }

    fn check_room(&self, terms: &Terms) -> Result<(), String> {
        if terms.screen { crate::battle::size::check_room(terms) } else { Ok(()) }
    }

    fn fit_sample(&self, terms: &Terms, sample: &Roster) -> Roster {
        super::fit_sample(sample, terms)
    }
}

impl<'a> Skirmish<'a> {
    /// What a checklist says of a step.
    #[rustfmt::skip]
    pub fn tasks(self, step: &Step) -> Vec<Task> {
        let apart = self.rules().armies_apart.inches();
        match step {
            Step::Deploy => vec![task!("Deploy", "KR-60", "The lower Strategy Rating deploys \
                first, {apart} from the enemy.")],
            Step::FirstTurn => vec![task!("First turn", "KR-60", "Each adds a D6 to their Strategy \
                Rating. The higher starts.")],
            Step::Reckon => vec![task!("Result", "KR-60", "{} Most VP wins.",
                aim(&self.battle.terms))],
            _ => Vec::new(),
        }
    }

    /// Whether the app is keeping track of units, which it does only if everyone has a list.
    pub fn is_on(self) -> bool {
        !self.kr.units.is_empty()
    }

    pub(super) fn enlist(self) -> Outcome {
        let seats = self.battle.seats();
        let listed = seats.clone().all(|seat| self.battle.army(seat).roster.is_some());
        let cards = seats.filter(|_| listed).flat_map(|seat| self.battle.forces.fielded(seat));
        let (mut facts, mut names) = (Vec::new(), Vec::new());
        for placed in cards {
            // Namesakes are numbered. A number must not tell of a unit in another player's hidden list.
            if placed.place.1 == 1 && !self.battle.terms.screen {
                names.clear();
            }
            for (position, unit) in placed.card.all_units().enumerate() {
                let Ok(mut sheet) = Sheet::read(unit, &self.rules().special_rules) else {
                    continue;
                };
                sheet.name =
                    words::numbered(&sheet.name, |it| names.iter().any(|taken| taken == it));
                names.push(sheet.name.clone());
                facts.push(Fact::Enlisted(placed.place, position, sheet.into()));
            }
        }
        Outcome::nothing().and_all(facts)
    }

    /// The facts of the units that differ once they are read under other special rules.
    pub(crate) fn reread(self, rules: &effects::SpecialRules) -> Vec<Fact> {
        let reread = |unit: &Unit| {
            let nth =
                self.kr.units.iter().filter(|it| it.place == unit.place && it.id < unit.id).count();
            let card = self.battle.forces.card(unit.place)?.card;
            let sheet =
                card.all_units().filter_map(|listed| Sheet::read(listed, rules).ok()).nth(nth)?;
            let sheet = Sheet { name: unit.sheet.name.clone(), ..sheet };
            let fits = (sheet.models.len(), sheet.weapons.len())
                == (unit.sheet.models.len(), unit.sheet.weapons.len());
            (fits && sheet != *unit.sheet).then(|| Fact::Reread(unit.id, sheet.into()))
        };
        self.kr.units.iter().filter_map(reread).collect()
    }

    /// RE-22: what a barrage comes to for a unit. Its wounds fall on the last model that lives.
    pub(crate) fn shelled(self, hit: Bombarded) -> Option<Fact> {
        let unit =
            self.kr.units.iter().find(|it| (it.place, it.position) == (hit.place, hit.position))?;
        let (mut wounds, mut due) =
            (Vec::from_iter(unit.models().iter().map(|it| it.wounds)), hit.wounds);
        for left in wounds.iter_mut().rev() {
            let lost = due.min((*left).into());
            (*left, due) = (*left - lost as u8, due - lost);
        }
        Some(Fact::Shelled(unit.id, wounds, hit.pinned))
    }

    /// KR-2: a Veteran Sergeant leads with one less than the usual commander, and at least 1.
    fn rating(self, seat: Seat) -> u8 {
        let has =
            |ability| self.kr.units.iter().any(|unit| unit.owner() == seat && unit.has(ability));
        let sergeant = has(Ability::Sergeant) && !has(Ability::Commander);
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
        let deploy = |seat| forces::Step::Deploy { seats: vec![seat], reserves: true };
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
    fn standing_awards(self) -> Vec<Award<Reason>> {
        let award = |(placed, vp, destroyed): (Placed<'_>, _, _)| {
            let name = placed.card.name.clone();
            let reason =
                if destroyed { Reason::Loss(name, Fate::Destroyed) } else { Reason::Mauled(name) };
            Award::new(placed.place.0.opponent(), Vp::whole(vp), reason, "KR-60")
        };
        Seat::BOTH.into_iter().flat_map(|seat| self.cards_lost(seat)).map(award).collect()
    }

    /// What a player's casualties have given away.
    pub(super) fn vp_lost(self, seat: Seat) -> u32 {
        self.cards_lost(seat).map(|(_, vp, _)| vp).sum()
    }

    /// Each of a player's cards that has given VP away, with how many, and whether it is destroyed.
    fn cards_lost(self, seat: Seat) -> impl Iterator<Item = (Placed<'a>, u32, bool)> {
        let mauled = |unit: &Unit| {
            unit.strength() * 2 <= unit.models().len()
                || unit.is(State::Broken)
                || unit.is(State::Immobilised)
        };
        let cards = self.kr.units.chunk_by(|a, b| a.place == b.place);
        cards.filter(move |units| units[0].owner() == seat && units.iter().all(mauled)).filter_map(
            move |units| {
                let (rules, placed) = (self.rules(), self.battle.forces.card(units[0].place)?);
                let powers = units.iter().map(|unit| powers_cost(&unit.sheet, rules));
                let cost: Points = powers.chain([placed.card.points?]).sum();
                let is_minor = units.iter().all(|unit| unit.has(Ability::Independent))
                    && cost < Points::whole(rules.minor_character_points.get().into());
                let worth = (cost.as_f64() / f64::from(rules.points_per_vp.get())).ceil() as u32;
                let destroyed = units.iter().all(|unit| unit.strength() == 0);
                let vp = if destroyed { worth } else { worth / 2 };
                (vp > 0 && !is_minor).then_some((placed, vp, destroyed))
            },
        )
    }

    pub(super) fn reckon(self) -> Outcome {
        Outcome::of(self.battle.verdict(self.standing_awards(), Vp::ZERO, "KR-60"))
    }
}
