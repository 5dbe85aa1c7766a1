//! On screen, the board answers what players with miniatures are asked (4E-4 to 4E-6).

use board::{Corner, Inches, Point, Zone};
use dice::Seat;

use super::{Fourth, Tracked};
use crate::{
    Outcome, Parts,
    battle::{Battle, Bounty, Fate, Goal, Piece, Staging, Survey, score::Vp},
    house::fourth::{Level, Mission},
};

/// How far loot stays from the edges, and from other loot.
pub(super) const LOOT_GAPS: [Inches; 2] = [Inches::whole(12); 2];
/// How near a unit holds loot, and the centre.
const LOOT: Inches = Inches::whole(6);
const CENTRE: Inches = Inches::whole(12);
/// What a bot takes one of a mission's prizes to be worth, on 6th edition's scale.
const PRIZE: u8 = 3;

fn quarter(corner: Corner) -> Zone {
    Zone::Quarter { corner, centre_gap: Inches::ZERO }
}

impl Fourth {
    pub(super) fn staging(&self, battle: &Battle) -> Staging {
        let picker = battle.field.picker();
        Staging {
            alternating: self
                .mission
                .map(|it| if it.winner_places_first() { picker } else { picker.opponent() }),
            gap: self
                .mission
                .map_or(Inches::ZERO, |it| it.zone_size(&battle.terms.house).apart.inches()),
            is_plain: !self.is_advanced(),
            is_omega: self.level == Some(Level::Omega),
            ..Staging::default()
        }
    }

    pub(super) fn goals(&self, battle: &Battle, seat: Seat) -> Vec<Goal> {
        let (centre, cards) = (battle.terms.table.centre(), battle.forces.fielded(seat).count());
        let hold = |markers: Vec<Point>, reach| Goal::Control {
            needs: markers.len() as u8,
            markers,
            reach,
            vp: PRIZE,
        };
        let occupy = |zone, needs: usize| Goal::Occupy { zone, needs: needs as u8, vp: PRIZE };
        let mut goals = match self.mission {
            Some(Mission::Cleanse) => Corner::ALL.map(|it| occupy(quarter(it), 1)).into(),
            Some(Mission::TakeAndHold) => vec![hold(vec![centre; cards], CENTRE)],
            Some(Mission::SecureAndControl) => {
                battle.markers_in_play().map(|(_, at)| hold(vec![at], LOOT)).collect()
            }
            Some(Mission::Recon) => {
                Vec::from_iter(battle.field.zone(seat.opponent()).map(|it| occupy(it, cards)))
            }
            Some(Mission::SeekAndDestroy) | None => Vec::new(),
        };
        goals.push(Goal::Casualties(Bounty::EachScorer));
        goals.extend(self.is_advanced().then_some(Goal::Casualties(Bounty::ByCost(1))));
        goals
    }

    /// In Seek and Destroy, whether a seat's scoring units outweigh the enemy's by enough to win.
    /// With hidden lists there is no knowing.
    pub(super) fn is_ahead(&self, battle: &Battle, parts: &Parts, seat: Seat) -> Option<bool> {
        let mission = self
            .mission
            .filter(|it| *it == Mission::SeekAndDestroy && !battle.terms.hides_lists())?;
        let left = self.measure(battle, parts, mission);
        Some(left[seat.index()] > left[seat.opponent().index()] + self.margin(battle))
    }

    /// Every unit's fate is known, so nobody is asked.
    pub(super) fn count_casualties(battle: &Battle, tracked: Tracked<'_>) -> Outcome {
        let cards = Seat::BOTH.into_iter().flat_map(|seat| battle.forces.fielded(seat));
        Outcome::nothing().and_all(cards.flat_map(|placed| {
            match (placed.separate_units().len(), tracked(&placed, 0)) {
                (0, Fate::Intact) => Vec::new(),
                (0, fate) => fate
                    .status()
                    .filter(|it| Some(*it) != placed.status)
                    .into_iter()
                    .flat_map(|it| placed.becomes(it))
                    .collect(),
                (units, _) => {
                    placed.fares((0..units).map(|position| tracked(&placed, position)).collect())
                }
            }
        }))
    }

    /// What the mission earns each player.
    pub(super) fn measure(&self, battle: &Battle, parts: &Parts, mission: Mission) -> [Vp; 2] {
        let (board, table): (Survey<'_>, _) = (parts.survey(battle), battle.terms.table);
        let scorers = || board.pieces.iter().filter(|it| it.scores && !it.is_lost());
        let is_near =
            |it: &Piece<'_>, at, reach| it.stand.is_near(reach, board::Disc::new(at, Inches::ZERO));
        Seat::BOTH.map(|seat| {
            let holds = |is_there: &dyn Fn(&Piece<'_>) -> bool| {
                let mut there = scorers().filter(|it| is_there(it)).peekable();
                u32::from(there.peek().is_some() && there.all(|it| it.owner == seat))
            };
            let share = |held: u32, of: u8| {
                if self.is_advanced() {
                    battle.terms.points.share(held, of.max(1).into())
                } else {
                    Vp::whole(held)
                }
            };
            let worth = |it: &Piece<'_>| if self.is_advanced() { it.points } else { Vp::whole(1) };
            let own = |counts: &dyn Fn(&Piece<'_>) -> bool| {
                scorers().filter(|it| it.owner == seat && counts(it)).map(worth).sum()
            };
            match mission {
                Mission::Cleanse => share(
                    Corner::ALL
                        .iter()
                        .map(|corner| {
                            holds(&|it| quarter(*corner).contains(table, it.stand.middle()))
                        })
                        .sum(),
                    4,
                ),
                Mission::SecureAndControl => share(
                    battle
                        .markers_in_play()
                        .map(|(_, at)| holds(&|it| is_near(it, at, LOOT)))
                        .sum(),
                    self.loot,
                ),
                Mission::SeekAndDestroy => own(&|_| true),
                Mission::Recon => own(&|it| {
                    battle
                        .field
                        .zone(seat.opponent())
                        .is_some_and(|zone| it.stand.points().all(|at| zone.contains(table, at)))
                }),
                Mission::TakeAndHold => own(&|it| is_near(it, table.centre(), CENTRE)),
            }
        })
    }
}
