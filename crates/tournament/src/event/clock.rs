//! A round's clock. It ends no game: the players call time themselves.

use engine::record::Moment;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Clock {
    /// With so many seconds left.
    Stopped(i64),
    /// Until this moment, in seconds since 1970, and on past it.
    Running(Moment),
}

impl Clock {
    pub(super) fn of_minutes(minutes: u16) -> Self {
        Self::Stopped(60 * i64::from(minutes))
    }

    /// Seconds, which are negative once time is up.
    pub fn left(self, now: Moment) -> i64 {
        match self {
            Self::Stopped(left) => left,
            Self::Running(end) => end as i64 - now as i64,
        }
    }

    pub fn started(self, now: Moment) -> Self {
        Self::Running(now.saturating_add_signed(self.left(now)))
    }

    pub fn stopped(self, now: Moment) -> Self {
        Self::Stopped(self.left(now))
    }

    pub fn extended(self, minutes: i16) -> Self {
        let seconds = 60 * i64::from(minutes);
        match self {
            Self::Stopped(left) => Self::Stopped(left + seconds),
            Self::Running(end) => Self::Running(end.saturating_add_signed(seconds)),
        }
    }
}
