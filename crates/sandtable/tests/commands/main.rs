//! The command line, run as a player runs it.

#![cfg(test)]

mod basics;
mod lab;
mod odds;
mod pair;
mod playtest;
