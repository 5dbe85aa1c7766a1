//! The engine, proved on a small game that uses all of it.

mod referee;
mod sources;
mod toy;
mod undo;
