//! A ledger as a spreadsheet: `round,player1,player2,vp1,vp2`.
//!
//! A row without `player2` is a bye, or in round 0 only enters its player. More columns are
//! optional: `table`, `winner` for a game that the VP did not decide, `scoring`, and on a player's
//! row in round 0, `club`, `penalty`, `reason` and `dropped`. Other tools' layouts are read too.

mod columns;
mod games;
mod line;
mod outcome;
mod read;
mod rows;
mod scoring;
mod write;

pub use read::{Read, read};
pub use write::write;
