//! Exact studies and playtests.

#![cfg(test)]

mod answers;
mod later;
mod playtests;
mod resuming;
mod studies;
