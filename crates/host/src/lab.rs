//! Keeping playtests, and what each device last entered in the lab. Both are JSON that the host never reads.

use engine::{Refusal, record::Moment};
use rusqlite::params;

use crate::{Error, Host, Secret, codes};

/// How many playtests a device is reminded of.
const LISTED: u32 = 100;
const LARGEST_EDITS_KB: usize = 256;

#[derive(Clone, Debug)]
pub struct StoredPlaytest {
    pub title: String,
    pub settings: String,
    /// There is none while it runs, or if the server stopped meanwhile.
    pub report: Option<String>,
    owner: [u8; 32],
}

impl StoredPlaytest {
    pub fn belongs_to(&self, device: &Secret) -> bool {
        self.owner == device.hash()
    }
}

#[derive(Clone, Debug)]
pub struct PlaytestListing {
    pub id: String,
    pub title: String,
    pub created: Moment,
    pub has_report: bool,
    pub is_deleted: bool,
}

impl Host {
    /// Keeps a playtest that is about to run, and gives its id.
    pub fn add_playtest(
        &self,
        device: &Secret,
        title: &str,
        settings: &str,
    ) -> Result<String, Error> {
        self.room_to_begin()?;
        let id = self.new_id()?;
        let row = params![id, device.hash(), title, self.now() as i64, settings];
        self.database().execute("INSERT INTO playtests VALUES (?, ?, ?, ?, NULL, ?)", row)?;
        Ok(id)
    }

    pub fn finish_playtest(&self, id: &str, report: &str) -> Result<(), Error> {
        self.database().execute("UPDATE playtests SET report = ? WHERE id = ?", [report, id])?;
        Ok(())
    }

    pub fn playtest(&self, id: &str) -> Result<StoredPlaytest, Error> {
        let query = "SELECT title, settings, report, device FROM playtests WHERE id = ?";
        let found = self.readers.row(query, [id])?;
        let (title, settings, report, owner) = found.ok_or(Error::NotFound("playtest"))?;
        Ok(StoredPlaytest { title, settings, report, owner })
    }

    /// A device's playtests, latest first.
    pub fn playtests_of(&self, device: &Secret) -> Result<Vec<PlaytestListing>, Error> {
        let query =
            "SELECT id, title, created, report IS NOT NULL, (device, id) IN (SELECT device, item FROM bin)
             FROM playtests WHERE device = ? ORDER BY rowid DESC LIMIT ?";
        let listing = |(id, title, created, has_report, is_deleted)| {
            let created = i64::unsigned_abs(created);
            PlaytestListing { id, title, created, has_report, is_deleted }
        };
        let rows = self.readers.rows(query, params![device.hash(), LISTED])?;
        Ok(rows.into_iter().map(listing).collect())
    }

    pub fn lab_edits(&self, device: &Secret) -> Result<Option<String>, Error> {
        self.readers.value("SELECT fields FROM lab_edits WHERE device = ?", [device.hash()])
    }

    pub fn keep_lab_edits(&self, device: &Secret, fields: &str) -> Result<(), Error> {
        let reason = format!("The lab keeps at most {LARGEST_EDITS_KB} KB of edits.");
        Refusal::unless(fields.len() <= LARGEST_EDITS_KB << 10, reason)?;
        self.room_to_go_on()?;
        let keep = "INSERT OR REPLACE INTO lab_edits VALUES (?, ?)";
        let database = self.database();
        database.execute(keep, params![device.hash(), fields])?;
        codes::register(&database, device, None)
    }
}
