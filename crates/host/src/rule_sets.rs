//! Keeping rule sets with their earlier versions, and the reminders that each device has silenced.
//! A version is a rules file, which the host never reads.

use engine::{Refusal, record::Moment};
use rusqlite::params;

use crate::{Error, Host, Secret, codes};

const MOST_SETS: u32 = 50;
const MOST_VERSIONS: u32 = 300;
const MOST_MUTED: u32 = 500;
const LONGEST_RULE_NAME: usize = 200;

const IS_DELETED: &str = "(device, id) IN (SELECT device, item FROM bin)";

#[derive(Clone, Debug)]
pub struct RuleSetListing {
    pub id: String,
    pub name: String,
    pub saved: Moment,
    pub is_deleted: bool,
}

#[derive(Clone, Debug)]
pub struct Version {
    pub number: u32,
    /// What was done to make it.
    pub note: String,
    pub saved: Moment,
}

/// One version of a rule set.
#[derive(Clone, Debug)]
pub struct StoredRules {
    pub number: u32,
    pub file: String,
    /// All of the set's, latest first.
    pub versions: Vec<Version>,
    owner: [u8; 32],
}

impl StoredRules {
    pub fn belongs_to(&self, device: &Secret) -> bool {
        self.owner == device.hash()
    }
}

impl Host {
    /// A device's rule sets, with the one that was changed last first.
    pub fn rule_sets_of(&self, device: &Secret) -> Result<Vec<RuleSetListing>, Error> {
        // With `max`, SQLite takes the other columns from the same row.
        let query = format!(
            "SELECT id, name, saved, {IS_DELETED}, max(rule_set_versions.rowid) AS latest
            FROM rule_sets JOIN rule_set_versions ON rule_set = id
            WHERE device = ? GROUP BY id ORDER BY latest DESC"
        );
        let listing = |(id, name, saved, is_deleted, _): (_, _, i64, _, i64)| RuleSetListing {
            id,
            name,
            saved: saved.unsigned_abs(),
            is_deleted,
        };
        Ok(self.readers.rows(&query, [device.hash()])?.into_iter().map(listing).collect())
    }

    /// A version of a rule set, or else its latest.
    pub fn rule_set(&self, id: &str, number: Option<u32>) -> Result<StoredRules, Error> {
        let query = format!(
            "SELECT number, file, device FROM rule_sets JOIN rule_set_versions ON rule_set = id
            WHERE id = ?1 AND number = coalesce(?2, number) AND NOT {IS_DELETED}
            ORDER BY number DESC LIMIT 1"
        );
        let (number, file, owner) =
            self.readers.row(&query, params![id, number])?.ok_or(Error::NotFound("rule set"))?;
        let query = "SELECT number, note, saved FROM rule_set_versions WHERE rule_set = ? ORDER BY number DESC";
        let version = |(number, note, saved): (_, _, i64)| Version {
            number,
            note,
            saved: saved.unsigned_abs(),
        };
        let versions = self.readers.rows(query, [id])?.into_iter().map(version).collect();
        Ok(StoredRules { number, file, versions, owner })
    }

    /// Keeps a rules file as the next version of one of a device's sets, or as a new set. It gives
    /// the set's id.
    pub fn save_rules(
        &self,
        device: &Secret,
        set: Option<&str>,
        [name, note, file]: [&str; 3],
    ) -> Result<String, Error> {
        self.room_to_begin()?;
        let id = set.map_or_else(|| self.new_id(), |id| Ok(id.to_owned()))?;
        self.in_transaction(|database| {
            if set.is_none() {
                let query = format!("SELECT count(*) FROM rule_sets WHERE device = ? AND NOT {IS_DELETED}");
                let kept: u32 = database.query_row(&query, [device.hash()], |row| row.get(0))?;
                Refusal::unless(kept < MOST_SETS, format!("A browser keeps at most {MOST_SETS} rule sets. Delete one first."))?;
                database.execute("INSERT INTO rule_sets VALUES (?, ?)", params![id, device.hash()])?;
            }
            let query = "SELECT count(*) FROM rule_set_versions WHERE rule_set = ?";
            let versions: u32 = database.query_row(query, [&id], |row| row.get(0))?;
            Refusal::unless(versions < MOST_VERSIONS, format!("A rule set has at most {MOST_VERSIONS} versions. Make a copy, and go on with that."))?;
            let added = database.execute(
                "INSERT INTO rule_set_versions SELECT id, ?, ?, ?, ?, ? FROM rule_sets WHERE id = ? AND device = ?",
                params![versions + 1, name, note, self.now() as i64, file, id, device.hash()],
            )?;
            if added == 0 {
                return Err(Error::NotFound("rule set of yours"));
            }
            codes::register(database, device, None)
        })?;
        Ok(id)
    }

    /// The names of the rules that a device is not reminded of, in lower case.
    pub fn muted_rules(&self, device: &Secret) -> Result<Vec<String>, Error> {
        let rows = self
            .readers
            .rows("SELECT rule FROM muted_rules WHERE device = ? ORDER BY rule", [device.hash()])?;
        Ok(rows.into_iter().map(|(rule,)| rule).collect())
    }

    pub fn mute_rule(&self, device: &Secret, rule: &str, is_muted: bool) -> Result<(), Error> {
        if is_muted {
            self.room_to_go_on()?;
            let has_room = self.muted_rules(device)?.len() < MOST_MUTED as usize;
            Refusal::unless(
                has_room,
                format!("A browser can silence at most {MOST_MUTED} rules."),
            )?;
            Refusal::unless(
                rule.chars().count() <= LONGEST_RULE_NAME,
                "That is too long to be the name of a rule.",
            )?;
        }
        let change = match is_muted {
            true => "INSERT OR IGNORE INTO muted_rules VALUES (?, ?)",
            false => "DELETE FROM muted_rules WHERE device = ? AND rule = ?",
        };
        self.database().execute(change, params![device.hash(), rule.to_lowercase()])?;
        Ok(())
    }
}
