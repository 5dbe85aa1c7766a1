//! What the host keeps, and whom it lets in.

#![cfg(test)]

mod belongings;
mod storage;
mod tournaments;
