//! The site, driven through its router as a browser or a program would drive it.

#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod api;
mod event;
mod forms;
mod guesses;
mod limits;
mod lists;
mod odds;
mod odds_of_lists;
mod routes;
mod secrecy;
mod site;
mod tournament_access;
mod tournament_forms;
mod tournaments;
