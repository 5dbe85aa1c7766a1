//! A ledger as a spreadsheet: `round,player1,player2,vp1,vp2`.
//!
//! A row without `player2` is a bye, or in round 0 only enters its player. Five more columns are
//! optional: `table`, `winner` for a game that the VP did not decide, and on a player's row in
//! round 0, `club`, `penalty` and `dropped`.

mod columns;
mod line;
mod read;
mod write;

pub use read::{Read, read};
pub use write::write;
