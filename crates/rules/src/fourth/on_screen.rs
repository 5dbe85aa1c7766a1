//! On screen, the board answers what players with miniatures are asked (4E-4 to 4E-6).

use board::{Corner, Inches, Point, Zone};
use dice::Seat;

use super::{Fourth, Tracked};
use crate::{
    Outcome, Parts,
    battle::{Battle, Fate, Goal, Piece, Staging, Survey, score::Vp},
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
        let (table, hold) = (battle.terms.table, |at: Point| Goal::Control {
            markers: vec![at],
            needs: 1,
            vp: PRIZE,
        });
        let round_the_centre = |it| {
            hold(table.centre().step_towards(quarter(it).heart(table), LOOT + Inches::whole(2)))
        };
        match self.mission {
            Some(Mission::Cleanse | Mission::TakeAndHold) => {
                Corner::ALL.map(round_the_centre).into()
            }
            Some(Mission::SecureAndControl) => Goal::hold_each_marker(battle, PRIZE),
            Some(Mission::Recon) => battle
                .field
                .zone(seat.opponent())
                .map_or(Vec::new(), |zone| vec![Goal::Raid { zone, vp: PRIZE }; 3]),
            Some(Mission::SeekAndDestroy) | None => vec![Goal::Casualties],
        }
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
