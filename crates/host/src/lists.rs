//! Army lists kept for next time. Each belongs to one device.

use army::{Force, Points, Roster};
use dice::Seat;
use engine::{Refusal, record::Digest};
use rusqlite::params;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{Error, Host, Secret, card_ids::CardIds};

/// How many lists one device may keep, and how much they may hold between them.
const MOST_LISTS: u32 = 200;
const MOST_MB: u32 = 100;

/// The game that seals a row of `lists`, if one does just now. A seal lasts until its game ends or
/// is deleted, and opens while its seat is in hand or is the device's only one.
const SEALED_BY: &str = "(
    SELECT game FROM seals JOIN games ON games.id = game
    WHERE list = lists.id AND coalesce(result, '') = ''
    AND (lists.device, game) NOT IN (SELECT device, item FROM bin)
    AND EXISTS (SELECT 1 FROM seats WHERE game = seals.game AND device = lists.device AND seat != seals.seat)
    AND NOT EXISTS (SELECT 1 FROM seats WHERE (game, seat) = (seals.game, seals.seat) AND device = lists.device AND in_hand)
)";
const IS_DELETED: &str = "(lists.device, lists.id) IN (SELECT device, item FROM bin)";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedList {
    pub id: String,
    pub(crate) roster: Roster,
    pub(crate) cards: CardIds,
    /// What the importer had to say about its files.
    pub remarks: Vec<String>,
}

/// What a menu shows of a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListSummary {
    pub name: String,
    pub main: Points,
    /// There is none for an army that can't have Auxiliaries.
    pub auxiliary: Option<Points>,
    pub is_second_edition: bool,
}

/// A device's lists, latest first, each with its id.
#[derive(Clone, Debug, Default)]
pub struct SavedLists {
    pub open: Vec<(String, ListSummary)>,
    pub deleted: Vec<(String, ListSummary)>,
    /// The games that hold the rest sealed.
    pub sealed_by: Vec<String>,
}

/// Where a list was handed in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HandIn {
    /// The id of a game or a tournament.
    pub place: String,
    /// The seat, or the player's number.
    pub holder: u32,
    /// If it is a game, that game's title.
    pub game: Option<String>,
    /// Whether the list has been edited since.
    pub differs: bool,
}

fn summary(roster: &Roster) -> Result<String, Error> {
    Ok(serde_json::to_string(&ListSummary {
        name: roster.name.clone(),
        main: roster.total(Force::Main),
        auxiliary: roster.has_two_forces().then(|| roster.total(Force::Auxiliary)),
        is_second_edition: roster.is_second_edition(),
    })?)
}

fn digest(roster: &Roster) -> String {
    json!(Digest::of(&json!(roster.clone().without_reading()))).to_string()
}

impl Host {
    pub fn lists(&self, device: &Secret) -> Result<SavedLists, Error> {
        let query = format!(
            "SELECT id, summary, {SEALED_BY}, {IS_DELETED} FROM lists
             WHERE device = ? AND summary IS NOT NULL ORDER BY updated DESC"
        );
        let rows: Vec<(_, String, _, _)> = self.readers.rows(&query, [device.hash()])?;
        let mut listed = SavedLists::default();
        for (id, summary, sealed_by, is_deleted) in rows {
            let list = (id, serde_json::from_str(&summary)?);
            match sealed_by {
                Some(game) if listed.sealed_by.contains(&game) => {}
                Some(game) => listed.sealed_by.push(game),
                None if is_deleted => listed.deleted.push(list),
                None => listed.open.push(list),
            }
        }
        Ok(listed)
    }

    /// A device's latest lists for 2nd edition, or else for the later ones. It reads no others.
    pub fn latest_lists(
        &self,
        device: &Secret,
        is_second_edition: bool,
        most: usize,
    ) -> Result<Vec<SavedList>, Error> {
        let open = self.lists(device)?.open.into_iter();
        let fitting = open.filter(|(_, list)| list.is_second_edition == is_second_edition);
        fitting.take(most).map(|(id, _)| self.list(device, &id)).collect()
    }

    pub fn list(&self, device: &Secret, id: &str) -> Result<SavedList, Error> {
        let query = format!(
            "SELECT roster, remarks, cards, {SEALED_BY} IS NOT NULL, {IS_DELETED}
             FROM lists WHERE id = ? AND device = ?"
        );
        let found: Option<(String, String, Option<String>, bool, bool)> =
            self.readers.row(&query, params![id, device.hash()])?;
        let (roster, remarks, cards, is_sealed, is_deleted) =
            found.ok_or(Error::NotFound("list of yours"))?;
        let reason = "That list is in play on this phone. Until the game ends, it opens only in its owner's hand.";
        Refusal::unless(!is_sealed, reason)?;
        let reason = "That list has been deleted. You can restore it under Lists.";
        Refusal::unless(!is_deleted, reason)?;
        let roster = serde_json::from_str(&roster)?;
        let cards = cards
            .map_or_else(|| Ok(CardIds::by_position(&roster)), |it| serde_json::from_str(&it))?;
        Ok(SavedList { id: id.to_owned(), roster, cards, remarks: serde_json::from_str(&remarks)? })
    }

    /// Makes a list open only while `seat` has the device in hand.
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

    /// Keeps a new list, and gives its id.
    pub fn add_list(
        &self,
        device: &Secret,
        roster: &Roster,
        remarks: &[String],
    ) -> Result<String, Error> {
        self.room_to_begin()?;
        let (id, text) = (self.new_id()?, serde_json::to_string(roster)?);
        self.room_for_list(device, &id, &text)?;
        let (remarks, summary) = (serde_json::to_string(remarks)?, summary(roster)?);
        self.database().execute(
            "INSERT INTO lists (id, device, roster, remarks, updated, summary) VALUES (?, ?, ?, ?, ?, ?)",
            params![id, device.hash(), text, remarks, self.now() as i64, summary],
        )?;
        Ok(id)
    }

    pub fn update_list(&self, device: &Secret, list: &SavedList) -> Result<(), Error> {
        self.room_to_go_on()?;
        let roster = serde_json::to_string(&list.roster)?;
        self.room_for_list(device, &list.id, &roster)?;
        let (remarks, cards) =
            (serde_json::to_string(&list.remarks)?, serde_json::to_string(&list.cards)?);
        let summary = summary(&list.roster)?;
        self.database().execute(
            "UPDATE lists SET roster = ?, remarks = ?, cards = ?, summary = ?, updated = ? WHERE id = ? AND device = ?",
            params![roster, remarks, cards, summary, self.now() as i64, list.id, device.hash()],
        )?;
        Ok(())
    }

    /// Whether a device has room for this list beside its others.
    fn room_for_list(&self, device: &Secret, id: &str, roster: &str) -> Result<(), Error> {
        let query = format!(
            "SELECT count(*), total(octet_length(roster)) FROM lists
             WHERE device = ? AND id != ? AND NOT {IS_DELETED}"
        );
        let (others, bytes): (u32, f64) =
            self.readers.row(&query, params![device.hash(), id])?.unwrap_or_default();
        let reason = format!("A browser keeps at most {MOST_LISTS} lists. Delete one first.");
        Refusal::unless(others < MOST_LISTS, reason)?;
        let reason = format!("A browser keeps at most {MOST_MB} MB of lists. Delete one first.");
        Ok(Refusal::unless(bytes + roster.len() as f64 <= f64::from(MOST_MB << 20), reason)?)
    }

    /// Notes which saved list a seat or a player has handed in, or with none, that it was no saved one.
    pub fn note_hand_in(
        &self,
        place: &str,
        holder: u32,
        list: Option<&SavedList>,
    ) -> Result<(), Error> {
        match list.map(|list| (&list.id, digest(&list.roster))) {
            Some((id, digest)) => self.database().execute(
                "INSERT OR REPLACE INTO hand_ins VALUES (?, ?, ?, ?)",
                params![id, place, holder, digest],
            ),
            None => self.database().execute(
                "DELETE FROM hand_ins WHERE place = ? AND holder = ?",
                params![place, holder],
            ),
        }?;
        Ok(())
    }

    /// The tournaments, and the games still in play, that have a copy of a list.
    pub fn hand_ins(&self, list: &SavedList) -> Result<Vec<HandIn>, Error> {
        let query =
            "SELECT place, holder, title, digest != ? FROM hand_ins LEFT JOIN games ON id = place
             WHERE list = ? AND coalesce(result, '') = ''";
        let rows = self.readers.rows(query, [&digest(&list.roster), &list.id])?;
        let hand_in = |(place, holder, game, differs)| HandIn { place, holder, game, differs };
        Ok(rows.into_iter().map(hand_in).collect())
    }

    /// Format 1 kept no summaries. A list that can't be read gets none, and stays as it is.
    pub(crate) fn summarise_older_lists(&self) -> Result<(), Error> {
        let query = "SELECT id FROM lists INDEXED BY lists_by_device WHERE summary IS NULL";
        let ids = self.readers.rows::<(String,)>(query, [])?;
        self.in_transaction(|transaction| {
            for (id,) in ids {
                let roster: String = transaction.query_row(
                    "SELECT roster FROM lists WHERE id = ?",
                    [&id],
                    |row| row.get(0),
                )?;
                if let Ok(roster) = serde_json::from_str(&roster) {
                    let update = "UPDATE lists SET summary = ? WHERE id = ?";
                    transaction.execute(update, [summary(&roster)?, id])?;
                }
            }
            Ok(())
        })
    }
}
