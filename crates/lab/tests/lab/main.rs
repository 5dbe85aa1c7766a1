//! Exact studies and playtests.

#![cfg(test)]

mod playtests;
mod studies;
