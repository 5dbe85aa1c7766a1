//! What the mission makes a point of harm to a unit worth.

use board::Point;
use rules::{
    Stance,
    battle::{Bounty, Goal, Place},
};

use super::{Body, apart};

/// What a prize that is the same for any unit is taken to be worth.
const USUAL_PRIZE: f32 = 225.0;
/// A unit this near to a marker stands in the way of whoever wants that.
const GUARDING: f32 = 9.0;
/// How much more it is worth to harm an enemy that a search has picked out.
const HUNTED: f32 = 3.0;

/// It is 1 for a unit of no special concern. `has` says whether a card's unit is, or is with, this one.
pub(crate) fn weight(
    unit: &Body,
    stance: Stance,
    goals: &[Goal],
    has: impl Fn(Place) -> bool,
) -> f32 {
    let cost = unit.cost.max(1.0);
    // For a prize that comes once it is down to some share, the prize for each point of harm.
    let rate = |prize: f32, share: f32| prize / cost / (unit.share - share).max(0.05);
    // Squared, so that the army's fire gathers on one unit until that scores.
    let gathered = |rate: f32| (rate / 2.0).min(2.2).powi(2) - 0.45;
    let is_above_half = unit.share >= 0.5 && !unit.is_vehicle;
    let guards = |markers: &[Point]| markers.iter().any(|it| apart(*it, unit.middle) < GUARDING);
    let bonus = |goal: &Goal| match *goal {
        Goal::Casualties(_) if !unit.has_bounty => -0.7,
        Goal::Casualties(Bounty::ByCost(step)) => {
            let (step, vp) = (f32::from(step), (cost / f32::from(step)).ceil());
            let half = if unit.is_vehicle { 0.0 } else { (vp / 2.0).floor() };
            gathered(match unit.share > 0.5 {
                true => rate(half * step, 0.5).max(rate(vp * step, 0.0)),
                false => rate((vp - half) * step, 0.0),
            })
        }
        Goal::Casualties(Bounty::EachUnit) => gathered(rate(USUAL_PRIZE, 0.0)),
        Goal::Casualties(Bounty::EachScorer) if unit.scores => {
            gathered(rate(USUAL_PRIZE, if unit.is_vehicle { 0.0 } else { 0.45 }))
        }
        Goal::Casualties(Bounty::EachScorer) => -0.5,
        Goal::Slay { warlord, .. } if has(warlord) => 2.0,
        Goal::Cripple { .. } if is_above_half => 1.5 + gathered(rate(cost, 0.45)),
        // A character who has outlasted half of his unit must still be got at.
        Goal::Cripple { .. } if unit.fullest >= 0.5 && !unit.is_vehicle => 1.0,
        Goal::Cripple { .. } => -0.8,
        Goal::Control { ref markers, .. }
        | Goal::Demolish { ref markers, .. }
        | Goal::Rescue { ref markers, .. }
        | Goal::Fetch { ref markers, .. }
            if guards(markers) && !unit.is_vehicle =>
        {
            0.7
        }
        _ => 0.0,
    };

    let usual = (1.0 + goals.iter().map(bonus).sum::<f32>()).max(0.2);
    usual
        * if unit.is_fleeing { 0.5 } else { 1.0 }
        * if stance == Stance::Hunted { HUNTED } else { 1.0 }
}
