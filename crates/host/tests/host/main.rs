//! What the host keeps, and whom it lets in.

#![cfg(test)]

mod storage;
mod tournaments;
