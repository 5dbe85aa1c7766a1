//! Army lists kept for next time. Each belongs to one device.

use army::Roster;
use dice::Seat;
use engine::Refusal;
use rusqlite::params;

use crate::{Error, Host, Secret};

/// How many lists one device may keep.
const MOST_LISTS: u32 = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedList {
    pub id: String,
    pub roster: Roster,
    /// What the importer had to say about its files.
    pub remarks: Vec<String>,
}

impl Host {
    /// A device's lists, latest first, but for those that are sealed.
    pub fn lists(&self, device: &Secret) -> Result<Vec<SavedList>, Error> {
        let lists = self.select_lists(device, None)?;
        Ok(lists.into_iter().filter_map(|(list, sealed)| (!sealed).then_some(list)).collect())
    }

    pub fn list(&self, device: &Secret, id: &str) -> Result<SavedList, Error> {
        let (list, sealed) =
            self.select_lists(device, Some(id))?.pop().ok_or(Error::NotFound("list of yours"))?;
        let reason = "That list is in play on this phone. Until the game ends, it opens only in its owner's hand.";
        Refusal::unless(!sealed, reason)?;
        Ok(list)
    }

    /// Makes a list open only while `seat` has the device in hand. The seal lapses when the device
    /// goes on to another game, so that an abandoned one holds nothing back.
    pub fn seal_list(
        &self,
        device: &Secret,
        id: &str,
        game: &str,
        seat: Seat,
    ) -> Result<(), Error> {
        self.database().execute(
            "INSERT OR REPLACE INTO seals SELECT id, ?, ? FROM lists WHERE id = ? AND device = ?",
            params![game, seat.0, id, device.hash()],
        )?;
        Ok(())
    }

    pub fn unseal_lists(&self, game: &str) -> Result<(), Error> {
        self.database().execute("DELETE FROM seals WHERE game = ?", [game])?;
        Ok(())
    }

    /// Keeps a new list, and gives its id.
    pub fn add_list(
        &self,
        device: &Secret,
        roster: &Roster,
        remarks: &[String],
    ) -> Result<String, Error> {
        let (id, database) = (self.new_id()?, self.database());
        let kept: u32 = database.query_row(
            "SELECT count(*) FROM lists WHERE device = ?",
            [device.hash()],
            |row| row.get(0),
        )?;
        Refusal::unless(
            kept < MOST_LISTS,
            format!("You have {MOST_LISTS} lists. Delete one first."),
        )?;
        database.execute(
            "INSERT INTO lists VALUES (?, ?, ?, ?, ?)",
            params![
                id,
                device.hash(),
                serde_json::to_string(roster)?,
                serde_json::to_string(remarks)?,
                self.now() as i64
            ],
        )?;
        Ok(id)
    }

    pub fn update_list(&self, device: &Secret, list: &SavedList) -> Result<(), Error> {
        let (roster, remarks) =
            (serde_json::to_string(&list.roster)?, serde_json::to_string(&list.remarks)?);
        self.database().execute(
            "UPDATE lists SET roster = ?, remarks = ?, updated = ? WHERE id = ? AND device = ?",
            params![roster, remarks, self.now() as i64, list.id, device.hash()],
        )?;
        Ok(())
    }

    pub fn delete_list(&self, device: &Secret, id: &str) -> Result<(), Error> {
        self.database()
            .execute("DELETE FROM lists WHERE id = ? AND device = ?", params![id, device.hash()])?;
        Ok(())
    }

    /// Each list, and whether it is sealed just now.
    fn select_lists(
        &self,
        device: &Secret,
        only: Option<&str>,
    ) -> Result<Vec<(SavedList, bool)>, Error> {
        let database = self.reader();
        let mut query = database.prepare_cached(
            "SELECT id, roster, remarks, EXISTS (
                 SELECT 1 FROM seals JOIN seats USING (game, seat)
                 WHERE list = lists.id AND NOT in_hand
                 AND game = (SELECT game FROM seats WHERE device = ?1 ORDER BY rowid DESC LIMIT 1)
             )
             FROM lists WHERE device = ?1 AND id = coalesce(?2, id) ORDER BY updated DESC",
        )?;
        let rows = query.query_map(params![device.hash(), only], |row| row.try_into())?;
        rows.map(|row| {
            let (id, roster, remarks, sealed): (String, String, String, bool) = row?;
            let (roster, remarks) =
                (serde_json::from_str(&roster)?, serde_json::from_str(&remarks)?);
            Ok((SavedList { id, roster, remarks }, sealed))
        })
        .collect()
    }
}
