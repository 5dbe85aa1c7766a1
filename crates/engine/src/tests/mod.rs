//! The engine, proved on a small game that uses all of it.

mod any_table;
mod referee;
mod sources;
mod toy;
mod undo;
