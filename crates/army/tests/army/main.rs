//! Rosters, their sheets and the values in them.

#![cfg(test)]

mod rosters;
mod sheets;
mod values;
