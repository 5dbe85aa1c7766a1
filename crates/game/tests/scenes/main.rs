//! Whole games, played through their views as people would play them.

#![cfg(test)]

mod lists;
mod scene;

mod storage;
