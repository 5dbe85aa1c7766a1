//! Deleting games, lists and playtests. Each waits in its device's bin, so that it can be restored.

use engine::record::Notice;
use rusqlite::params;

use crate::{Error, Host, Secret};

/// How long a deleted thing can be restored.
pub const KEPT_FOR_DAYS: u64 = 30;

/// A game goes only when nobody else has a use for it: no program, tournament or other device.
const EMPTY_BIN: &str = "
    DELETE FROM lists WHERE (device, id) IN expired;
    DELETE FROM chronicles WHERE (device, id) IN expired;
    DELETE FROM playtests WHERE (device, id) IN expired;
    DELETE FROM rule_sets WHERE (device, id) IN expired;
    CREATE TEMP TABLE unwanted AS SELECT DISTINCT item FROM expired
        WHERE item IN (SELECT id FROM games) AND item NOT IN (SELECT game FROM tournament_games)
        AND NOT EXISTS (
            SELECT 1 FROM seats WHERE game = item
            AND (token IS NOT NULL OR (device IS NOT NULL AND (device, game) NOT IN expired))
        );
    DELETE FROM seals WHERE game IN unwanted;
    DELETE FROM hand_ins WHERE place IN unwanted;
    DELETE FROM displaced WHERE game IN unwanted;
    DELETE FROM seats WHERE game IN unwanted;
    DELETE FROM records WHERE game IN unwanted;
    DELETE FROM games WHERE id IN unwanted;
    DELETE FROM bin WHERE (device, item) IN expired AND item NOT IN (SELECT id FROM games);
    DROP TABLE unwanted;
    DROP TABLE expired;";

impl Host {
    /// Deletes something of a device's own. A game stays as it is for its other players.
    pub fn delete(&self, device: &Secret, id: &str) -> Result<(), Error> {
        // The game may be restored and played on, so its players must learn that lists were open.
        if self.lists(device)?.sealed_by.iter().any(|game| game == id) {
            self.note(id, Notice::Unsealed)?;
        }
        let row = params![device.hash(), id, self.now() as i64];
        let changed = self.database().execute(
            "INSERT OR REPLACE INTO bin SELECT ?1, ?2, ?3 WHERE EXISTS (
                 SELECT 1 FROM seats WHERE device = ?1 AND game = ?2
                 UNION ALL SELECT 1 FROM displaced WHERE device = ?1 AND game = ?2
                 UNION ALL SELECT 1 FROM chronicles WHERE device = ?1 AND id = ?2
                 UNION ALL SELECT 1 FROM lists WHERE device = ?1 AND id = ?2
                 UNION ALL SELECT 1 FROM playtests WHERE device = ?1 AND id = ?2
                UNION ALL SELECT 1 FROM rule_sets WHERE device = ?1 AND id = ?2
             )",
            row,
        )?;
        if changed == 0 {
            return Err(Error::NotFound("thing of yours"));
        }
        self.empty_bin()
    }

    pub fn undelete(&self, device: &Secret, id: &str) -> Result<(), Error> {
        let undelete = "DELETE FROM bin WHERE device = ? AND item = ?";
        self.database().execute(undelete, params![device.hash(), id])?;
        Ok(())
    }

    /// The earliest time of anything that is still kept.
    pub(crate) fn kept_since(&self) -> i64 {
        self.now() as i64 - (KEPT_FOR_DAYS * 24 * 60 * 60) as i64
    }

    /// Removes for good what was deleted long enough ago, and receipts that are as old.
    pub(crate) fn empty_bin(&self) -> Result<(), Error> {
        let since = self.kept_since();
        let due = "SELECT 1 FROM bin WHERE at < ?1 UNION ALL SELECT 1 FROM receipts WHERE at < ?1 LIMIT 1";
        if self.readers.value::<bool>(due, [since])?.is_none() {
            return Ok(());
        }
        self.in_transaction(|transaction| {
            transaction.execute("DELETE FROM receipts WHERE at < ?", [since])?;
            let expire = "CREATE TEMP TABLE expired AS SELECT device, item FROM bin WHERE at < ?";
            transaction.execute(expire, [since])?;
            Ok(transaction.execute_batch(EMPTY_BIN)?)
        })
    }
}
