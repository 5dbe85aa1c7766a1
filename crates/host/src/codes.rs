//! Personal codes, which bring a browser's seats, lists and playtests to any other.
//!
//! A code is worked out from the browser's cookie. The database holds the cookie sealed with that
//! code, so giving the code gives the cookie back, and the database alone gives neither.

use engine::{
    Refusal,
    record::{Moment, Notice},
};
use rusqlite::{Connection, params};

use crate::{Error, Host, Secret};

/// Crockford's base 32, which has no two characters that look alike.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LENGTH: usize = 12;

/// Every table that says which device something belongs to.
const BELONGINGS: [&str; 10] = [
    "seats",
    "displaced",
    "chronicles",
    "lists",
    "bearers",
    "playtests",
    "lab_edits",
    "rule_sets",
    "muted_rules",
    "bin",
];

#[derive(Clone, Debug)]
pub struct PersonalCode {
    /// Such as `7K2M-QD94-XH0B`.
    pub code: Secret,
    /// When it last opened another device.
    pub used: Option<Moment>,
}

fn code_of(device: &Secret) -> String {
    let bytes = device.derive("personal code").hash().into_iter().take(LENGTH);
    bytes.map(|byte| char::from(ALPHABET[usize::from(byte % 32)])).collect()
}

/// A code as somebody typed it: in any case, with any spacing, and with letters for 0 and 1.
fn normalised(typed: &str) -> Secret {
    let letters: String = typed.chars().filter(char::is_ascii_alphanumeric).collect();
    Secret::presented(&letters.to_uppercase().replace('O', "0").replace(['I', 'L'], "1"))
}

/// Seals a cookie with a code, or opens one that was.
fn seal(cookie: &[u8], code: &Secret) -> Vec<u8> {
    cookie.iter().zip(code.derive("seal").hash()).map(|(byte, key)| byte ^ key).collect()
}

pub(crate) fn register(
    database: &Connection,
    device: &Secret,
    replaces: Option<&Secret>,
) -> Result<(), Error> {
    let code = Secret::presented(&code_of(device));
    let sealed = seal(device.reveal().as_bytes(), &code);
    database.execute(
        "INSERT OR IGNORE INTO codes VALUES (?, ?, ?, NULL, ?)",
        params![code.hash(), device.hash(), sealed, replaces.map(Secret::hash)],
    )?;
    Ok(())
}

fn move_belongings(database: &Connection, from: [u8; 32], to: [u8; 32]) -> Result<(), Error> {
    for table in BELONGINGS {
        database.execute(
            &format!("UPDATE OR IGNORE {table} SET device = ?2 WHERE device = ?1"),
            [from, to],
        )?;
        database.execute(&format!("DELETE FROM {table} WHERE device = ?"), [from])?;
    }
    database.execute("DELETE FROM codes WHERE device = ?", [from])?;
    Ok(())
}

impl Host {
    /// A device's code, if it has anything to restore. This also completes a [renewal](Self::renew_code).
    pub fn personal_code(&self, device: &Secret) -> Result<Option<PersonalCode>, Error> {
        let query = "SELECT used, replaces FROM codes WHERE device = ?";
        let known: Option<(Option<i64>, Option<[u8; 32]>)> =
            self.readers.row(query, [device.hash()])?;
        if let Some((_, Some(old))) = known {
            self.in_transaction(|transaction| {
                move_belongings(transaction, old, device.hash())?;
                let complete = "UPDATE codes SET replaces = NULL WHERE device = ?";
                Ok(transaction.execute(complete, [device.hash()])?)
            })?;
        }
        if !self.has_belongings(device)? {
            return Ok(None);
        }
        if known.is_none() {
            register(&self.database(), device, None)?;
        }
        let code = code_of(device);
        Ok(Some(PersonalCode {
            code: Secret::presented(&[&code[..4], &code[4..8], &code[8..]].join("-")),
            used: known.and_then(|(used, _)| used).map(i64::unsigned_abs),
        }))
    }

    fn has_belongings(&self, device: &Secret) -> Result<bool, Error> {
        let each = BELONGINGS.map(|table| format!("SELECT 1 FROM {table} WHERE device = ?1"));
        let query = format!("SELECT EXISTS ({})", each.join(" UNION ALL "));
        Ok(self.readers.value(&query, [device.hash()])? == Some(true))
    }

    /// The cookie that a code stands for.
    pub fn device_with_code(&self, typed: &str) -> Result<Secret, Error> {
        let (code, query) = (normalised(typed), "SELECT sealed FROM codes WHERE code = ?");
        let sealed: Option<Vec<u8>> = self.readers.value(query, [code.hash()])?;
        let cookie = seal(&sealed.ok_or(Error::NotFound("code"))?, &code);
        Ok(Secret::presented(&String::from_utf8_lossy(&cookie)))
    }

    /// Notes that one more browser is `owner`'s, and tells the games that `owner` is playing.
    /// `also` is a device whose belongings become `owner`'s too.
    pub fn restore(&self, owner: &Secret, also: Option<&Secret>) -> Result<(), Error> {
        let games = self.games_of(owner)?;
        self.in_transaction(|transaction| {
            if let Some(other) = also {
                let are_rivals: bool = transaction.query_row(
                    "SELECT EXISTS (
                         SELECT 1 FROM seats a JOIN seats b USING (game) WHERE a.device = ?1 AND b.device = ?2
                         UNION ALL SELECT 1 FROM bearers a JOIN bearers b USING (tournament)
                         WHERE a.device = ?1 AND b.device = ?2 AND a.holder > 0 AND b.holder > 0
                     )",
                    [owner.hash(), other.hash()],
                    |row| row.get(0),
                )?;
                let reason = "This browser and that code are two players in one game or tournament, so they can't be joined.";
                Refusal::unless(!are_rivals, reason)?;
                move_belongings(transaction, other.hash(), owner.hash())?;
            }
            let used = "UPDATE codes SET used = ? WHERE device = ?";
            Ok(transaction.execute(used, params![self.now() as i64, owner.hash()])?)
        })?;
        for game in games.iter().filter(|game| game.is_in_play()) {
            for seat in self.holding(&game.id, owner)?.seats {
                // One game that can't be read must not keep a player from the rest.
                let _ = self.note(&game.id, Notice::Restored(seat));
            }
        }
        Ok(())
    }

    /// A new cookie, and so a new code, for a device. Its belongings move when that cookie is first
    /// seen, so a reply that never arrives loses nothing. Every other device is then shut out.
    pub fn renew_code(&self, device: &Secret) -> Result<Secret, Error> {
        self.room_to_go_on()?;
        let renewed = self.new_secret()?;
        register(&self.database(), &renewed, Some(device))?;
        Ok(renewed)
    }
}
