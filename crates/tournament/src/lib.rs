//! Swiss pairing, standings and the running of an event. Internal to Sandtable.
//!
//! A [`Ledger`] is the public record: who is playing, who met whom, and the results.
//! Pairing and standings need nothing else, and a [`spreadsheet`] holds one. An [`Event`] keeps a
//! ledger together with what is private, and says who may change what. Nothing here does I/O.
//!
//! Master Roster gives no rules for pairing or scoring, so all of these are Sandtable's own.
//!
//! ```
//! let results = b"round,player1,player2,vp1,vp2\n1,Ann,Bo,9,2\n1,Cy,Di,7,5\n";
//! let ledger = tournament::spreadsheet::read(results)?.ledger;
//! let next = ledger.pair(&mut dice::Seeded::new(1));
//! let names: Vec<_> = next.tables.iter().map(|table| table.map(|id| ledger.name(id))).collect();
//! assert!(names.contains(&["Ann", "Cy"]) && names.contains(&["Di", "Bo"]));
//! # Ok::<(), import::Rejected>(())
//! ```

mod event;
mod ledger;
pub mod name;
mod pairing;
mod round;
mod scoring;
pub mod spreadsheet;
mod standings;

pub use event::{
    Brief, Clock, Command, Denied, Draft, EntryView, Event, Fact, ListPolicy, Proposal, Role,
    Settings, VERSION, View,
};
pub use ledger::{Ledger, Penalty, Player, PlayerId};
pub use pairing::Pairing;
pub use round::{Outcome, PairedTable, Place, Report, Round, Score, Source};
pub use scoring::{SCORING_DISCLAIMER, Scoring, TieBreak};
pub use standings::{Standing, Strength};
