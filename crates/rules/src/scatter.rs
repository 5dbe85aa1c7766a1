//! Rolling for scatter, on the map or off it.

use board::{Area, Hour, Inches, Landing, Point};
use dice::{Dice, Die, Pool, Purpose, Roll, Seat};
use serde::{Deserialize, Serialize};

/// How one system scatters.
pub(crate) struct ScatterRule {
    pub(crate) direction: &'static Purpose,
    pub(crate) distance: &'static Purpose,
    pub(crate) inches: Pool,
    /// If not, a Hit goes by the small arrow on its face, so every hour is as likely.
    pub(crate) hit_stays: bool,
}

/// A scatter that was not a Hit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scatter {
    pub hour: Hour,
    pub distance: Inches,
    /// Where it ended, if it began at a known spot.
    pub landing: Option<Landing>,
}

impl ScatterRule {
    /// Rolls for something at `from`, which `solid` says what can stop. A Hit gives nothing.
    pub(crate) fn roll<D: Dice>(
        &self,
        dice: &mut D,
        by: Seat,
        from: Option<Point>,
        solid: &Area,
    ) -> Result<Option<Scatter>, D::Wait> {
        let die = if self.hit_stays { Die::Scatter } else { Die::D12 };
        let face = dice.roll(Roll::of(Pool::one(die), self.direction, by))?.score();
        let Ok(hour) = Hour::new(face) else { return Ok(None) };
        let distance =
            Inches::whole(dice.roll(Roll::of(self.inches, self.distance, by))?.score().into());
        let landing = from.map(|from| solid.scatter(from, hour, distance));
        Ok(Some(Scatter { hour, distance, landing }))
    }
}

/// Where something that was put at `from` ended up.
pub(crate) fn destination(from: Option<Point>, scatter: Option<&Scatter>) -> Option<Point> {
    scatter.and_then(|scatter| Some(scatter.landing.as_ref()?.at)).or(from)
}

/// Completes "Marker 1 …".
pub(crate) fn describe(scatter: Option<&Scatter>) -> String {
    let Some(Scatter { hour, distance, landing }) = scatter else {
        return "stays where it is".into();
    };
    let inches = distance.as_f64();
    let plural = if inches == 1.0 { "inch" } else { "inches" };
    let way = format!("{inches} {plural} towards {hour}");
    let stopped = landing
        .as_ref()
        .and_then(|landing| Some((landing.moved.on_tape(), landing.stop.as_ref()?)));
    match stopped {
        None => format!("moves {way}"),
        Some((Inches::ZERO, stop)) => format!("would move {way}, but stays where it is, {stop}"),
        Some((moved, stop)) => format!("moves {way}, but stops after {moved}, {stop}"),
    }
}
