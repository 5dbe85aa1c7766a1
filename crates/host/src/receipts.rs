//! Receipts for the forms that each device has sent, so that none is acted on twice.

use rusqlite::{OptionalExtension, params};

use crate::{Error, Host, Secret, codes};

/// How many of a device's latest receipts are kept. That is some evenings' worth.
const KEPT: u32 = 2_000;

impl Host {
    /// How many forms a device has sent.
    pub fn forms_sent(&self, device: &Secret) -> Result<u32, Error> {
        let database = self.reader()?;
        let query = "SELECT coalesce(max(number), 0) FROM receipts WHERE device = ?";
        Ok(database.prepare_cached(query)?.query_row([device.hash()], |row| row.get(0))?)
    }

    /// Where a form led, if this device has sent it already. `form` stands for all that is in it.
    pub fn receipt(&self, device: &Secret, form: &[u8; 32]) -> Result<Option<String>, Error> {
        let database = self.reader()?;
        let mut query = database
            .prepare_cached("SELECT location FROM receipts WHERE device = ? AND form = ?")?;
        Ok(query.query_row([&device.hash(), form], |row| row.get(0)).optional()?)
    }

    pub fn keep_receipt(
        &self,
        device: &Secret,
        form: &[u8; 32],
        location: &str,
    ) -> Result<(), Error> {
        self.room_to_go_on()?;
        let (number, mut database) = (self.forms_sent(device)?.saturating_add(1), self.database());
        let transaction = database.transaction()?;
        transaction.execute(
            "INSERT OR REPLACE INTO receipts VALUES (?, ?, ?, ?, ?)",
            params![device.hash(), form, number, location, self.now() as i64],
        )?;
        transaction.execute(
            "DELETE FROM receipts WHERE device = ? AND number <= ?",
            params![device.hash(), number.saturating_sub(KEPT)],
        )?;
        codes::register(&transaction, device, None)?;
        Ok(transaction.commit()?)
    }
}
