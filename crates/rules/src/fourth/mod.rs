//! 4th edition: its five standard missions, at three levels.

mod casualties;
mod costs;
mod mission;
mod on_screen;
mod scenario;
mod scoring;
mod tasks;

use std::collections::BTreeMap;

use army::Points;
use dice::{Die, Pool, Purpose, Roll, Seat};
use engine::{Ask, Input, Line, Table};
pub(crate) use scenario::StandardMissions;
use serde::{Deserialize, Serialize};

use crate::{
    Item, Outcome, Played, Section, Terms,
    battle::{
        Battle, Fate, Place, Placed, RollOff, forces,
        score::Vp,
        turns::{self, Length},
    },
    house::fourth::{Level, Mission},
    words,
};

/// The standard mission being played.
#[derive(Clone, Debug, Default)]
pub struct Fourth {
    mission: Option<Mission>,
    level: Option<Level>,
    loot: u8,
    /// What each player without a list says that their losses are worth.
    losses: Vec<(Seat, Vp)>,
    /// What each unit on a card costs, where its owner had to say.
    costs: BTreeMap<Place, Vec<Points>>,
    /// The players who have said.
    costed: Vec<Seat>,
}

/// What the app has seen become of the unit at a position on a card.
pub type Tracked<'a> = &'a dyn Fn(&Placed<'_>, usize) -> Fate;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Mission,
    /// The mission die showed a 6.
    WinnerChooses,
    Level,
    Loot,
    /// On screen, a seat places one counter.
    PlaceLoot(Seat),
    Deploy,
    DuskAndDawn,
    Casualties,
    Reckon,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    Mission(Mission),
    Level(Level),
    Loot(u8),
    Losses {
        seat: Seat,
        vp: Vp,
    },
    /// How a player shares the cost of some cards among their units.
    Costs {
        seat: Seat,
        cards: Vec<(Place, Vec<Points>)>,
    },
}

/// MR-12: the winner of a Strategy roll. Each rolls a D6 for each point of Strategy Rating.
pub(crate) fn strategy_roll<T: Table>(battle: &Battle, table: &mut T) -> Result<Seat, T::Wait> {
    const STRATEGY: Purpose = Purpose::new("strategy", "Strategy roll").rule("MR-12");
    let pool = |seat| Pool::best_of(battle.army(seat).rating.unwrap_or(1));
    RollOff::new(battle, &STRATEGY, Seat::BOTH).with_pools(pool).winner(table)
}

/// A seat's rolls for reserves this turn (4E-5).
pub fn reserves(battle: &Battle, seat: Seat) -> Option<forces::Step> {
    let needs = battle.turns.reserves_need(&battle.terms.house.fourth.reserves)?;
    Some(forces::Step::Reserves { seat, needs, may_reroll: false })
}

impl Fourth {
    fn length<'a>(&self, terms: &'a Terms) -> Length<'a> {
        let house = &terms.house.fourth;
        let goes_on = if self.level == Some(Level::Omega) { &house.omega_goes_on[..] } else { &[] };
        Length { turns: house.turns.get(), goes_on }
    }

    /// Whether the level is Gamma or Omega, which share most of their rules.
    fn is_advanced(&self) -> bool {
        self.level.is_some_and(|level| level != Level::Alpha)
    }

    pub fn run<T: Table>(
        &self,
        battle: &Battle,
        parts: &crate::Parts,
        tracked: Tracked<'_>,
        step: &Step,
        table: &mut T,
    ) -> Played<T> {
        match step {
            Step::Mission => mission::pick_mission(battle, table),
            Step::WinnerChooses => mission::winner_chooses(battle, table),
            Step::Level => mission::pick_level(battle, table),
            Step::Loot => self.place_loot(battle, table),
            Step::Deploy => Ok(self.deploy()),
            Step::DuskAndDawn => self.dusk_and_dawn(battle, table),
            Step::PlaceLoot(seat) => battle.place_marker(*seat, on_screen::LOOT_GAPS, None, table),
            Step::Casualties if battle.terms.screen => Ok(Self::count_casualties(battle, tracked)),
            Step::Casualties => self.casualties(battle, tracked, table),
            Step::Reckon => self.reckon(battle, parts, table),
        }
    }

    fn place_loot<T: Table>(&self, battle: &Battle, table: &mut T) -> Played<T> {
        const LOOT: Purpose = Purpose::new("loot", "Loot counters").rule("4E-4");
        if self.mission != Some(Mission::SecureAndControl) {
            return Ok(Outcome::nothing());
        }
        let rolled = table.roll(Roll::of(Pool::one(Die::D3), &LOOT, Seat::FIRST))?.score();
        let loot = rolled + battle.terms.house.fourth.extra_loot.get();
        let ask =
            Ask::anyone("place-loot", format!("Place {}", words::count(loot, "loot counter")))
                .rule("4E-4")
                .help(
                    "Toss a coin to start, then take turns. Keep each out of impassable terrain, \
             and 12\" from the edges and from the others.",
                );
        table.ask(ask.with(Input::confirm("They are placed")))?;
        let seats =
            Seat::BOTH.into_iter().cycle().take(loot.into()).filter(|_| battle.terms.screen);
        Ok(Outcome::of(Fact::Loot(loot)).then_all(seats.map(Step::PlaceLoot)))
    }

    fn deploy(&self) -> Outcome {
        let deploy =
            forces::Step::Deploy { seats: Seat::BOTH.into(), reserves: self.is_advanced() };
        Outcome::nothing().then_all(self.mission.map(|_| deploy))
    }

    fn deployment_advice(&self, battle: &Battle) -> Vec<String> {
        let Some(mission) = self.mission else { return Vec::new() };
        let first = self.staging(battle).alternating.unwrap_or(Seat::FIRST);
        let apart = mission.zone_size(&battle.terms.house).apart;
        let advice = [
            Some(format!(
                "Take turns, {} first: Heavy Support, Troops, Elites, HQ, then Fast Attack.",
                battle.name(first)
            )),
            (apart.get() > 0).then(|| format!("Stay {} from the enemy.", apart.inches())),
            self.is_advanced()
                .then(|| "Infiltrators go last. Deep Strikers start in reserve.".into()),
            (self.level == Some(Level::Omega)).then(|| {
                "Escalation: only Scouts, and infantry with no transport, deploy. The rest wait in reserve."
                    .into()
            }),
            Some("Once both armies are down, Scouts who are not passengers make one normal move.".into()),
        ];
        advice.into_iter().flatten().collect()
    }

    fn dusk_and_dawn<T: Table>(&self, battle: &Battle, table: &mut T) -> Played<T> {
        const DUSK_AND_DAWN: Purpose = Purpose::new("dusk-and-dawn", "Dusk & Dawn").rule("4E-5");
        if !self.is_advanced() {
            return Ok(Outcome::nothing());
        }
        let house = &battle.terms.house.fourth;
        let (early, late) = (house.night_on_first_turn, house.night_on_last_turn);
        table.about(0, || format!("night on a {early} or a {late}"));
        let score = table.roll(Roll::d6(&DUSK_AND_DAWN, Seat::FIRST))?.score();
        let dawn =
            (score <= house.night_on_first_turn.get()).then_some(turns::Fact::FirstTurnAtNight);
        let dusk = (score >= house.night_on_last_turn.get())
            .then_some(turns::Fact::NightFrom(house.turns.get()));
        Ok(Outcome::nothing().and_all(dawn).and_all(dusk))
    }

    pub fn apply(&mut self, fact: &Fact) {
        match *fact {
            Fact::Mission(mission) => self.mission = Some(mission),
            Fact::Level(level) => self.level = Some(level),
            Fact::Loot(loot) => self.loot = loot,
            Fact::Losses { seat, vp } => self.losses.push((seat, vp)),
            Fact::Costs { seat, ref cards } => {
                self.costs.extend(cards.iter().cloned());
                self.costed.push(seat);
            }
        }
    }

    pub fn tell(fact: &Fact) -> Option<Line> {
        Some(match fact {
            Fact::Mission(mission) => {
                Line::new(format!("The mission is {}.", mission.name())).rule("4E-4")
            }
            Fact::Level(level) => Line::new(format!("The level is {}.", level.name())).rule("4E-3"),
            Fact::Loot(loot) => {
                Line::new(format!("{} are placed.", words::count(*loot, "loot counter")))
            }
            Fact::Losses { .. } | Fact::Costs { .. } => return None,
        })
    }

    fn brief(&self, battle: &Battle) -> Option<Section> {
        let mission = self.mission?;
        let level = self.level.map(|level| Item::new(level.name(), level.text()));
        let scoring = self
            .is_advanced()
            .then(|| Item::new("VP", format!("Casualties, plus {}.", mission.bonus())));
        let section = Section::new(mission.name(), "4E-4")
            .item("Aim", mission.aim())
            .items(level)
            .items(scoring);
        Some(
            section
                .item("Length", self.length(&battle.terms).describe())
                .items(battle.field.zone_items(battle)),
        )
    }
}
