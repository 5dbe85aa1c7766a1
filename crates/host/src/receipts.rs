//! Receipts for the forms that each device has sent, so that none is acted on twice.

use rusqlite::params;

use crate::{Error, Host, Secret, codes};

/// How many of a device's latest receipts are kept. That is some evenings' worth.
const KEPT: u32 = 2_000;

impl Host {
    /// How many forms a device has sent.
    pub fn forms_sent(&self, device: &Secret) -> Result<u32, Error> {
        let query = "SELECT coalesce(max(number), 0) FROM receipts WHERE device = ?";
        Ok(self.readers.value(query, [device.hash()])?.unwrap_or(0))
    }

    /// Where a form led, if this device has sent it already. `form` stands for all that is in it.
    pub fn receipt(&self, device: &Secret, form: &[u8; 32]) -> Result<Option<String>, Error> {
        let query = "SELECT location FROM receipts WHERE device = ? AND form = ?";
        self.readers.value(query, [&device.hash(), form])
    }

    pub fn keep_receipt(
        &self,
        device: &Secret,
        form: &[u8; 32],
        location: &str,
    ) -> Result<(), Error> {
        self.room_to_go_on()?;
        let number = self.forms_sent(device)?.saturating_add(1);
        self.in_transaction(|transaction| {
            let row = params![device.hash(), form, number, location, self.now() as i64];
            transaction.execute("INSERT OR REPLACE INTO receipts VALUES (?, ?, ?, ?, ?)", row)?;
            let forget = "DELETE FROM receipts WHERE device = ? AND number <= ?";
            transaction.execute(forget, params![device.hash(), number.saturating_sub(KEPT)])?;
            codes::register(transaction, device, None)
        })
    }
}
