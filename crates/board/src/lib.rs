//! The table as geometry: inches, zones, terrain, legal areas, formations, sight and moves.
//!
//! Everything is worked out in whole hundredths of an inch, so answers are the same on every
//! platform. Nothing here rolls dice. Internal to Sandtable.
//!
//! ```
//! use board::{Area, Hour, Inches, Point, Table};
//!
//! let area = Area::new(Table::STANDARD, Inches::from_mm(30))
//!     .away_from_edges(Inches::whole(6))
//!     .away_from("marker 1", Point::whole(20, 20), Inches::whole(18));
//!
//! let breaches = area.check(Point::whole(35, 20)).unwrap_err();
//! assert_eq!(breaches[0].to_string(), r#"3" too close to marker 1: it must be at least 18" away"#);
//!
//! let spot = area.legal_spot_near(Point::whole(35, 20)).unwrap();
//! assert_eq!(spot, Point::whole(38, 20));
//! assert_eq!(area.scatter(spot, Hour::SIX, Inches::whole(4)).at, Point::whole(38, 24));
//! ```

mod area;
mod clock;
mod crowd;
mod deployment;
mod filed;
mod formation;
mod inches;
mod layout;
mod point;
mod ranks;
mod room;
mod scene;
mod segment;
mod shape;
mod table;
mod template;
mod terrain;
mod zone;

pub use area::{Area, Breach, Fault, Landing, Limit, Stop};
pub use clock::{Corner, Edge, Hour, Mirror, NoSuchHour};
pub use crowd::{Crowd, Mover};
pub use deployment::{Deployment, NoRoom};
pub use filed::Filed;
pub use formation::Formation;
pub use inches::{AbsurdLength, Inches};
pub use layout::fair_layout;
pub use point::Point;
pub use ranks::Ranks;
pub use room::Room;
pub use scene::{Build, Counter, Scene, SceneArrow, SceneMarker, SceneSquad, SceneUnit, SceneZone};
pub use segment::Segment;
pub use shape::{Disc, Rect, Shape};
pub use table::{BadTableSize, Table};
pub use template::{Template, Under};
pub use terrain::{Terrain, TerrainKind};
pub use zone::Zone;
