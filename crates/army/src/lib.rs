//! Profiles, weapons, units and rosters. Internal to Sandtable.
//!
//! A [`Roster`] is a list as its owner gave it: it may be illegal, and it may hold values that
//! nobody could parse. Values are kept as text and read on demand as a [`Reading`]. Whether a
//! roster can be played is for the rules to say.

mod amount;
mod card;
mod category;
mod cost;
mod edition;
mod force;
mod guess;
mod location;
mod plain;
mod points;
mod power;
mod profile;
mod question;
mod reading;
mod reminder;
mod roster;
mod rule;
mod saves;
pub mod second;
mod stat;
mod stat_line;
mod transport;
mod unit;
mod weapon;
mod weapon_type;
mod written;

pub use amount::Amount;
pub use card::{Back, Card, Rider};
pub use category::Category;
pub use edition::Edition;
pub use force::{Detachment, Force, ParseForceError};
pub use guess::{
    Alternative, Change, Guess, OtherReading, SettleError, SourceLine, TooManyReadings,
};
pub use location::HitLocation;
pub use plain::{is_disruptive, make_plain, plain};
pub use points::{ParsePointsError, Points};
pub use power::PsychicPower;
pub use profile::Profile;
pub use question::Question;
pub use reading::Reading;
pub use reminder::Reminder;
pub use roster::{MoveRiderError, Roster};
pub use rule::{SpecialRule, rule_named};
pub use saves::Saves;
pub use stat::Stat;
pub use stat_line::ParseProfileError;
pub use unit::{Model, Role, Unit};
pub use weapon::{Range, Strength, Weapon};
pub use weapon_type::{WeaponClass, WeaponType};
