//! Whole games, played through their views as people would play them.

#![cfg(test)]

mod later_on_screen;
mod lists;
mod on_screen;
mod scene;

mod combat;
mod engagement;
mod fog_bank;
mod format;
mod fourth;
mod fourth_units;
mod ground;
mod kr_fight;
mod kr_fire;
mod master_roster;
mod secrecy;
mod sixth;
mod standard;
mod storage;
mod terms;
