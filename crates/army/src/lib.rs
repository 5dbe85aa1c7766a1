//! Profiles, weapons, units and rosters. Internal to Sandtable.
//!
//! A [`Roster`] is a list as its owner gave it: it may be illegal, and it may hold values that
//! nobody could parse. Whether it can be played is for the rules to say.

mod card;
mod category;
mod points;
mod profile;
mod roster;
mod unit;
mod weapon;

pub use card::{Back, Card, Detachment, Force, Rider};
pub use category::Category;
pub use points::Points;
pub use profile::{Profile, Stat};
pub use roster::Roster;
pub use unit::{Model, Role, SpecialRule, Unit};
pub use weapon::Weapon;
