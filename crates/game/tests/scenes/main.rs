//! Whole games, played through their views as people would play them.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod lists;
mod scene;

mod storage;
