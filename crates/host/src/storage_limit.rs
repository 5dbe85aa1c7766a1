//! The limit on all that a server stores.

use crate::{Error, Host};

/// Some thousands of whole games.
pub const USUAL_STORAGE_MB: u64 = 4_000;

impl Host {
    pub fn with_storage_limit(self, megabytes: u64) -> Self {
        Self { storage_mb: megabytes, ..self }
    }

    /// Nothing new is begun past the limit.
    pub(crate) fn room_to_begin(&self) -> Result<(), Error> {
        self.room_within(self.storage_mb)
    }

    /// What has begun can go on to twice the limit, so that games on a full server can finish.
    pub(crate) fn room_to_go_on(&self) -> Result<(), Error> {
        self.room_within(self.storage_mb.saturating_mul(2))
    }

    fn room_within(&self, megabytes: u64) -> Result<(), Error> {
        let query = "SELECT (page_count - freelist_count) * page_size
            FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
        let used = self.readers.value(query, [])?.map_or(0, i64::unsigned_abs);
        if used >> 20 < megabytes { Ok(()) } else { Err(Error::Full(self.storage_mb)) }
    }
}
