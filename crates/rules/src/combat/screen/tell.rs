//! What the log says of the board.

use engine::Line;

use super::{Deed, Fact, Way, psychic::Casting, stride::Dash};
use crate::{combat::Umpire, words};

impl Umpire<'_> {
    pub(in crate::combat) fn tell_on_screen(self, fact: &Fact) -> Option<Line> {
        let &Fact::Did(unit, deed) = fact else { return None };
        let [moving, shooting, assault, set_up, transports] = match self.charts.is_fourth() {
            true => ["4E-7", "4E-9", "4E-11", "4E-5", "4E-8"],
            false => ["6E-2", "6E-3", "6E-4", "6E-10", "6E-7"],
        };
        let gun = |gun| &self.state.gun(gun).name;
        let (does, rule) = match deed {
            Deed::TookTheField => {
                return Some(Line::new(format!("{} takes the field.", self.name(unit))));
            }
            Deed::Infiltrated => ("infiltrates".into(), set_up),
            Deed::Scouted => ("makes a Scout move".into(), set_up),
            Deed::Redeployed => ("redeploys".into(), "6E-9"),
            Deed::Arrived(_) if self.doings(unit).got_out => return None,
            Deed::Arrived(Way::OwnEdge) => ("comes on from reserve".into(), set_up),
            Deed::Arrived(Way::Flank) => ("comes on from a flank".into(), set_up),
            Deed::Arrived(Way::DeepStrike) => ("comes down by Deep Strike".into(), set_up),
            Deed::Lost => ("is lost in a Deep Strike mishap".into(), set_up),
            Deed::Misplaced => {
                ("has a mishap, and comes down where the enemy likes".into(), set_up)
            }
            Deed::Delayed => {
                return Some(
                    Line::new(format!(
                        "{} has a mishap, and is delayed for a turn.",
                        self.card_name(unit)
                    ))
                    .rule(set_up),
                );
            }
            Deed::Moved(_) if self.doings(unit).arrived.is_some() => return None,
            Deed::Moved(inches) | Deed::Thrust(inches) => {
                (format!("moves {}", inches.on_tape()), moving)
            }
            Deed::Ran(inches) if self.stride(unit).dash == Dash::Run => {
                (format!("runs {}", inches.on_tape()), moving)
            }
            Deed::Ran(inches) => (format!("goes flat out for {}", inches.on_tape()), moving),
            Deed::Used => ("uses its smoke".into(), transports),
            Deed::Stuck => ("is immobilised by the terrain".into(), moving),
            Deed::Distracted(nearer) => {
                (format!("must shoot at the nearer {}", self.state.unit(nearer).name), shooting)
            }
            Deed::Covered(by, 0) => (format!("hits none of its target with {}", gun(by)), shooting),
            Deed::Covered(by, hits) => {
                (format!("scores {} with {}", words::count(hits, "hit"), gun(by)), shooting)
            }
            Deed::Cast(power, Casting::Passed) => (format!("casts {}", gun(power)), shooting),
            Deed::Cast(power, Casting::Failed) => {
                (format!("fails to cast {}", gun(power)), shooting)
            }
            Deed::Cast(power, Casting::Denied) => {
                (format!("casts {}, which is denied", gun(power)), shooting)
            }
            Deed::FellShort { target, inches } => (
                format!("charges {inches}\" at {}, and falls short", self.state.unit(target).name),
                assault,
            ),
            Deed::LeftTheTable => (
                "flees from the table".into(),
                if self.charts.is_fourth() { assault } else { "6E-5" },
            ),
            Deed::Perished => ("dies with its transport".into(), transports),
            Deed::GotOut | Deed::Boarded | Deed::Holed | Deed::Charged { .. } => return None,
        };
        Some(Line::new(format!("{} {does}.", self.name(unit))).rule(rule))
    }

    /// What anyone may call a unit that has not been seen (MR-19).
    fn card_name(self, unit: field::UnitId) -> String {
        let card = self.battle.forces.card(self.place_of(unit)).map(|it| it.public_name());
        format!("{}'s {}", self.battle.name(self.owner(unit)), card.unwrap_or_default())
    }
}
