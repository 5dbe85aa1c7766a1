//! 41kR.

mod core;

pub use self::core::*;
