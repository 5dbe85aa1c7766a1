//! The real server, as a process on loopback that can be killed, starved of disk and backed up.

#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod backup;
mod client;
mod crashes;
mod format_1;
mod process;
mod receipts;
mod starting;
mod storage;
