//! One file with all that a device has, to keep or to take to another Sandtable.
//!
//! It is JSON, compressed with gzip. It holds no secret of any other device's, and no id.

use std::io::{Read, Write};

use dice::Seat;
use engine::{
    Refusal,
    record::{Digest, Event, Notice},
};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use game::{Chronicle, Game, WholeGame};
use serde::{Deserialize, Serialize};

use crate::{Error, Host, Seating, Secret, tournaments::WholeTournament};

/// The most that a file may hold, once it is unpacked.
const LARGEST_MB: u64 = 200;

#[derive(Serialize, Deserialize)]
struct File<T> {
    /// The version of the format.
    sandtable_backup: u32,
    things: T,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Thing {
    List {
        roster: Box<army::Roster>,
        remarks: Vec<String>,
    },
    /// Each version's name, note and file, oldest first.
    RuleSet(Vec<[String; 3]>),
    /// `moves` stands for what has been played.
    Game {
        whole: WholeGame,
        moves: Digest,
    },
    /// A game that can only be read.
    Story(Box<Chronicle>),
    Tournament(WholeTournament),
    Playtest {
        title: String,
        settings: String,
        report: Option<String>,
    },
    MutedRule(String),
    LabEdits(String),
}

/// What came of restoring a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Restored {
    pub added: usize,
    /// How many things the device had already.
    pub known: usize,
    /// Why each of the rest could not be added.
    pub faults: Vec<String>,
}

impl Thing {
    /// It is the same for two copies of a thing.
    fn likeness(&self) -> serde_json::Result<Digest> {
        match self {
            Self::Game { moves, .. } => Ok(*moves),
            _ => digest(self),
        }
    }
}

impl Host {
    /// The file. A game in play that has secrets tells its players that those have been saved.
    pub fn belongings(&self, device: &Secret) -> Result<Vec<u8>, Error> {
        for id in self.own_games(device)? {
            let has_secrets = self.read(&id, |it| !it.is_finished() && it.terms().hides_lists())?;
            for seat in self.sole_seats(&id, device)?.into_iter().flatten().filter(|_| has_secrets)
            {
                self.note(&id, Notice::Released(seat))?;
            }
        }
        let file = File { sandtable_backup: game::stored::VERSION, things: self.things(device)? };
        let mut packed = GzEncoder::new(Vec::new(), Compression::default());
        packed.write_all(&serde_json::to_vec(&file)?)?;
        Ok(packed.finish()?)
    }

    /// Adds whatever a file has that a device has not. Nothing that it has is changed.
    pub fn restore_belongings(&self, device: &Secret, file: &[u8]) -> Result<Restored, Error> {
        let not_ours = || Refusal::new("That is not a Sandtable backup, or it is damaged.");
        let mut text = Vec::new();
        GzDecoder::new(file)
            .take((LARGEST_MB << 20) + 1)
            .read_to_end(&mut text)
            .map_err(|_| not_ours())?;
        let reason = format!("A backup holds at most {LARGEST_MB} MB, once it is unpacked.");
        Refusal::unless(text.len() as u64 <= LARGEST_MB << 20, reason)?;
        let text = str::from_utf8(&text).map_err(|_| not_ours())?;
        let head: File<serde::de::IgnoredAny> =
            serde_json::from_str(text).map_err(|_| not_ours())?;
        let reason = "That backup is from a newer Sandtable. Update this one first.";
        Refusal::unless(head.sandtable_backup <= game::stored::VERSION, reason)?;
        let file: File<Vec<Thing>> = serde_json::from_str(text).map_err(|_| not_ours())?;

        let mut had =
            self.things(device)?.iter().map(Thing::likeness).collect::<Result<Vec<_>, _>>()?;
        let mut restored = Restored::default();
        for thing in file.things {
            let likeness = thing.likeness()?;
            if let Some(at) = had.iter().position(|it| *it == likeness) {
                had.swap_remove(at);
                restored.known += 1;
                continue;
            }
            match self.add_thing(device, thing) {
                Ok(()) => restored.added += 1,
                Err(Error::Refused(why)) => restored.faults.push(why.to_string()),
                Err(error) => return Err(error),
            }
        }
        Ok(restored)
    }

    /// The ids of a device's rows in a table, oldest first, less those that it has deleted.
    fn own(&self, table: &str, id: &str, device: &Secret) -> Result<Vec<String>, Error> {
        let query = format!(
            "SELECT {id} FROM {table} WHERE device = ?1 AND {id} NOT IN (SELECT item FROM bin WHERE device = ?1)
             GROUP BY {id} ORDER BY min(rowid)"
        );
        Ok(self.readers.rows(&query, [device.hash()])?.into_iter().map(|(id,)| id).collect())
    }

    fn own_games(&self, device: &Secret) -> Result<Vec<String>, Error> {
        self.own("seats", "game", device)
    }

    /// A device's seats in a game, if nobody else has one.
    fn sole_seats(&self, id: &str, device: &Secret) -> Result<Option<Vec<Seat>>, Error> {
        let seats = self.holding(id, device)?.seats;
        let people = self.read(id, |game| {
            game.terms().players.len() - game.terms().bots.iter().flatten().count()
        })?;
        Ok((seats.len() >= people).then_some(seats))
    }

    fn things(&self, device: &Secret) -> Result<Vec<Thing>, Error> {
        let mut things = Vec::new();
        for id in self.own("lists", "id", device)? {
            let query = "SELECT roster, remarks FROM lists WHERE id = ?";
            if let Some((roster, remarks)) = self.readers.row::<(String, String)>(query, [id])? {
                things.push(Thing::List {
                    roster: serde_json::from_str(&roster)?,
                    remarks: serde_json::from_str(&remarks)?,
                });
            }
        }
        for id in self.own("rule_sets", "id", device)? {
            let query =
                "SELECT name, note, file FROM rule_set_versions WHERE rule_set = ? ORDER BY number";
            let versions = self.readers.rows::<(String, String, String)>(query, [id])?;
            things.push(Thing::RuleSet(versions.into_iter().map(Into::into).collect()));
        }
        for id in self.own_games(device)? {
            things.push(match self.sole_seats(&id, device)? {
                Some(_) => self.read(&id, |game| {
                    moves(game).map(|moves| Thing::Game { whole: WholeGame::of(game), moves })
                })??,
                None => {
                    Thing::Story(self.chronicle(&id, self.holding(&id, device)?.viewer())?.into())
                }
            });
        }
        for id in self.own("chronicles", "id", device)? {
            things.push(Thing::Story(self.chronicle(&id, None)?.into()));
        }
        things.extend(self.whole_tournaments(device)?.into_iter().map(Thing::Tournament));
        for id in self.own("playtests", "id", device)? {
            let it = self.playtest(&id)?;
            things.push(Thing::Playtest {
                title: it.title,
                settings: it.settings,
                report: it.report,
            });
        }
        things.extend(self.muted_rules(device)?.into_iter().map(Thing::MutedRule));
        things.extend(self.lab_edits(device)?.map(Thing::LabEdits));
        Ok(things)
    }

    fn add_thing(&self, device: &Secret, thing: Thing) -> Result<(), Error> {
        match thing {
            Thing::List { roster, remarks } => self.add_list(device, &roster, &remarks).map(drop),
            Thing::RuleSet(versions) => {
                let save = |id: Option<String>, version: &[String; 3]| {
                    self.save_rules(device, id.as_deref(), version.each_ref().map(String::as_str))
                        .map(Some)
                };
                versions.iter().try_fold(None, save).map(drop)
            }
            Thing::Game { whole, .. } => {
                self.room_to_begin()?;
                self.add_game(&self.take_up(whole)?, Seating::OnePhone(device)).map(drop)
            }
            Thing::Story(story) => {
                self.import(&serde_json::to_vec(&story)?, Some(device)).map(drop)
            }
            Thing::Tournament(whole) => self.add_tournament(device, whole),
            Thing::Playtest { title, settings, report } => {
                let id = self.add_playtest(device, &title, &settings)?;
                report.map_or(Ok(()), |report| self.finish_playtest(&id, &report))
            }
            Thing::MutedRule(rule) => self.mute_rule(device, &rule, true),
            Thing::LabEdits(_) if self.lab_edits(device)?.is_some() => {
                Err(Refusal::new("The lab's edits were left out, since this device has others.")
                    .into())
            }
            Thing::LabEdits(fields) => self.keep_lab_edits(device, &fields),
        }
    }
}

/// A digest of a game, without the notices that saving it adds.
fn moves(game: &Game) -> serde_json::Result<Digest> {
    let is_play = |it: &&game::stored::Record| {
        it.events.iter().any(|event| !matches!(**event, Event::Noted(_)))
    };
    digest(&(game.setup(), Vec::from_iter(game.records().iter().filter(is_play))))
}

/// It goes by way of text, so that the program needs no second writer for everything that is stored.
fn digest(it: &impl Serialize) -> serde_json::Result<Digest> {
    Ok(Digest::of(&serde_json::from_str(&serde_json::to_string(it)?)?))
}
