//! What every edition has in a battle. Internal to Sandtable.
//!
//! A [`Unit`] is a list of models, each with its own Wounds and weapons, and [`Units`] knows who has
//! joined whom. An edition wraps a unit with its own profiles, morale and vehicle damage. On screen,
//! [`Ground`] says where each model stands, and a [`Field`] measures, looks and moves models on it.

mod assault;
mod dispersal;
mod ground;
mod lookout;
mod march;
mod party;
mod retreat;
mod set_down;
mod sight;
mod space;
mod stand;
mod statuses;
mod template;
mod terrain;
mod unit;
mod units;

pub use assault::Pairing;
pub use ground::{Field, Ground};
pub use lookout::Lookout;
pub use march::{March, NEAR_ENOUGH, Obstruction};
pub use party::{Figure, Party};
pub use sight::{Marks, Obstacles, Sight};
pub use space::{Aim, AreaShot, Combatant, Condition, Path, Space, Travel, Travelled, Trigger};
pub use stand::{CONTACT, Spot, Stand, is_coherent};
pub use statuses::Statuses;
pub use template::{Covered, InRanks, blast};
pub use terrain::{Cover, Feature, Features, Going, Stretch};
pub use unit::{Gun, Model, Unit, UnitId, Whereabouts, Who};
pub use units::{Member, Units};
