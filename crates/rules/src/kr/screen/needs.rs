//! What special rules need, as the board measures it.

use board::{Disc, Inches};
use dice::Seat;
use effects::Circumstance;
use engine::{Ask, Input, Table};

use super::{OnScreen, Screen};
use crate::kr::{Needed, Unit};
use crate::words;

const NEAR_A_MARKER: Inches = Inches::whole(3);
const NEAR_AN_ENEMY: Inches = Inches::whole(8);
const NEAR_A_WARLORD: Inches = Inches::whole(12);

impl<T: Table> OnScreen<'_, T> {
    /// A person is asked what the board can't tell. A bot chooses to use a rule, and claims nothing else.
    pub(super) fn is_met(&mut self, needed: &Needed<'_>) -> Result<bool, T::Wait> {
        let Needed { unit, enemy, rule, ref circumstances } = *needed;
        let mut unknown = Vec::new();
        for &need in circumstances {
            match self.screen.measure(need, self.screen.skirmish.host(unit), enemy) {
                Some(false) => return Ok(false),
                Some(true) => {}
                None => unknown.push(need),
            }
        }
        if unknown.is_empty() || self.captain(unit.owner()).is_some() {
            return Ok(unknown.iter().all(|need| *need == Circumstance::Chosen));
        }
        let ask = Ask::seat(
            unit.owner(),
            "rule",
            format!("Does {} apply to {}?", rule.full_name(), unit.name()),
        )
        .help(format!("It does if {}.", words::list(unknown.iter().map(|it| it.name()))));
        self.table.ask(ask.unit(unit.id.0).with(Input::either("Yes", "No")))
    }
}

impl<'a> Screen<'a> {
    /// Whether something holds of a unit, if the board can tell.
    fn measure(self, need: Circumstance, unit: &'a Unit, enemy: Option<&'a Unit>) -> Option<bool> {
        let (skirmish, seat) = (self.skirmish, unit.owner());
        let (battle, stand) = (skirmish.battle, self.ground.stand(unit.id));
        let is_in_zone = |of: Seat| {
            self.parts
                .survey(self.skirmish.battle)
                .within(battle.field.zone(of), seat)
                .any(|it| it.id == unit.id)
        };
        let is_near_warlord = |of: Seat| {
            skirmish
                .leaders(of)
                .any(|it| it.is_present() && self.is_within(unit, NEAR_A_WARLORD, it))
        };
        let markers_near = |unit: &Unit| {
            let stand = self.ground.stand(unit.id);
            let markers = battle.markers_in_play().map(|(_, at)| at);
            markers.filter(move |at| stand.is_near(NEAR_A_MARKER, Disc::new(*at, Inches::ZERO)))
        };
        Some(match need {
            Circumstance::Chosen | Circumstance::Foe | Circumstance::Used => return None,
            Circumstance::Moved => unit.inches_moved > 0,
            Circumstance::FlatOut => unit.went_flat_out(),
            Circumstance::Embarked => skirmish.transport(unit).is_some(),
            Circumstance::InRuins => {
                self.ground.features.at(stand.middle()).is_some_and(|it| it.name == "ruin")
            }
            Circumstance::OwnZone => is_in_zone(seat),
            Circumstance::EnemyZone => battle.enemies(seat).any(is_in_zone),
            Circumstance::NearEnemy => skirmish
                .enemies(seat)
                .filter(|it| enemy.is_none_or(|enemy| enemy.id == it.id))
                .any(|it| self.is_within(unit, NEAR_AN_ENEMY, it)),
            Circumstance::NearWarlord => is_near_warlord(seat),
            Circumstance::NearEnemyWarlord => battle.enemies(seat).any(is_near_warlord),
            Circumstance::NearMarker => markers_near(unit).next().is_some(),
            Circumstance::TargetNearMarker => {
                enemy.is_some_and(|it| markers_near(it).next().is_some())
            }
            Circumstance::HoldsMarker => {
                unit.scores()
                    && markers_near(unit).any(|at| {
                        self.parts
                            .survey(self.skirmish.battle)
                            .around(at, NEAR_A_MARKER)
                            .all(|it| battle.side(it.owner) == unit.side)
                    })
            }
        })
    }
}
