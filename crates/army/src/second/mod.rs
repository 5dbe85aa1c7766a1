//! A unit as 2nd edition and 41kR play it: a list of models, with every value a number.
//!
//! [`Sheet::read`] makes one from a roster's [`Unit`](crate::Unit), whose values are text.
//!
//! A game stores each sheet as it was read, so these types are part of the stored format.

mod arm;
mod captions;
mod dealing;
mod findings;
mod mark;
mod psyker;
mod quality;
mod save;
mod sheet;
mod special;
mod tether;
mod trooper;
mod values;
mod vehicle;

pub use arm::{Arm, Reach};
pub use psyker::{Effect, Power, Psyker};
pub use quality::{OtherQuality, Quality};
pub use save::{Attack, SpecialSave};
pub(crate) use sheet::questions;
pub use sheet::{Height, Sheet, unmodelled};
pub use tether::Tether;
pub use trooper::{Armour, Stats, Trooper};
pub use vehicle::{Location, Part, Ram, Vehicle, VehicleDamage};
