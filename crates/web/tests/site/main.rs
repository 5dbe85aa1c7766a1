//! The site, driven through its router as a browser or a program would drive it.

#![expect(clippy::unwrap_used, clippy::panic, reason = "a test's helpers fail by panicking")]

mod addresses;
mod api;
mod boundary;
mod card_editor;
mod event;
mod forms;
mod guesses;
mod keeping;
mod late_forms;
mod limits;
mod lists;
mod odds;
mod odds_of_lists;
mod on_device;
mod recovery;
mod routes;
mod secrecy;
mod site;
mod thinking;
mod tournament_access;
mod tournament_forms;
mod tournament_notices;
mod tournaments;
mod workshop;
