//! Exact studies and playtests.

#![cfg(test)]

mod later;
mod playtests;
mod studies;
