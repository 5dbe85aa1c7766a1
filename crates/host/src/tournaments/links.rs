//! Private links, and the devices that have opened them.

use engine::record::Moment;
use rusqlite::{Connection, params};
use tournament::{Fact, PlayerId, Role};

use crate::{Error, Host, Secret};

/// How many tournaments a device is reminded of.
const LISTED: u32 = 10;

/// What a device is in a tournament. An organiser may play too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Roles {
    pub organiser: bool,
    pub player: Option<PlayerId>,
}

impl Roles {
    /// Its role on the pages that players use.
    pub fn as_player(self) -> Role {
        self.player.map_or(Role::Visitor, Role::Player)
    }

    /// Its role towards a player's list, which is an owner's if the organiser is that player.
    pub fn towards(self, player: PlayerId) -> Role {
        if self.player == Some(player) { Role::Player(player) } else { self.highest() }
    }

    /// The role in which it can do most.
    pub fn highest(self) -> Role {
        if self.organiser { Role::Organiser } else { self.as_player() }
    }
}

/// Who makes a link. A browser that makes one can show it again.
#[derive(Clone, Copy, Debug)]
pub enum LinkMaker<'a> {
    /// The browser of whoever the link is for.
    Holder(&'a Secret),
    /// The organiser's browser, for a player. The link is replaced once the player opens it, so
    /// that the organiser keeps no way into their list.
    Organiser(&'a Secret),
    /// A program, which is given the link once.
    Program,
}

/// A role as it is stored. A visitor holds no link.
fn holder(role: Role) -> Option<u32> {
    match role {
        Role::Organiser => Some(0),
        Role::Player(PlayerId(number)) => Some(number),
        Role::Visitor => None,
    }
}

fn role(holder: u32) -> Role {
    if holder == 0 { Role::Organiser } else { Role::Player(PlayerId(holder)) }
}

impl Host {
    pub fn roles(&self, id: &str, device: &Secret) -> Result<Roles, Error> {
        let query = "SELECT holder FROM bearers WHERE tournament = ? AND device = ?";
        let mut roles = Roles::default();
        for (holder,) in self.readers.rows(query, params![id, device.hash()])? {
            match role(holder) {
                Role::Player(player) => roles.player = Some(player),
                _ => roles.organiser = true,
            }
        }
        Ok(roles)
    }

    /// The latest tournaments that a device runs or plays in, each with when it was made.
    pub fn tournaments_of(&self, device: &Secret) -> Result<Vec<(String, Moment)>, Error> {
        let query = "SELECT id, created FROM tournaments
            WHERE id IN (SELECT tournament FROM bearers WHERE device = ?) ORDER BY created DESC LIMIT ?";
        let found = self.readers.rows(query, params![device.hash(), LISTED])?;
        Ok(found.into_iter().map(|(id, created)| (id, i64::unsigned_abs(created))).collect())
    }

    /// The players who have a phone.
    pub fn players_with_phones(&self, id: &str) -> Result<Vec<PlayerId>, Error> {
        let query = "SELECT holder FROM bearers WHERE tournament = ? AND holder > 0";
        Ok(self.readers.rows(query, [id])?.into_iter().map(|(holder,)| PlayerId(holder)).collect())
    }

    /// Somebody's private link, if this is the device that made it. No other can work it out.
    pub fn link(&self, id: &str, of: Role, device: &Secret) -> Result<Option<Secret>, Error> {
        let query = "SELECT link, salt FROM links WHERE tournament = ? AND holder = ?";
        let found: Option<([u8; 32], String)> = self.readers.row(query, params![id, holder(of)])?;
        Ok(found.and_then(|(hash, salt)| Some(device.derive(&salt)).filter(|it| it.hash() == hash)))
    }

    /// The tournament that a link is to, and whose it is.
    pub fn link_holder(&self, link: &Secret) -> Result<(String, Role), Error> {
        let query = "SELECT tournament, holder FROM links WHERE link = ?";
        let (id, holder) =
            self.readers.row(query, [link.hash()])?.ok_or(Error::NotFound("link"))?;
        Ok((id, role(holder)))
    }

    /// The same, if this device has opened the link already and still holds what it gave.
    pub fn opened_link(
        &self,
        link: &Secret,
        device: &Secret,
    ) -> Result<Option<(String, Role)>, Error> {
        let query = "SELECT tournament, holder FROM bearers JOIN links USING (tournament, holder)
                     WHERE device = ?2 AND ?1 IN (link, spent)";
        let found = self.readers.row(query, [link.hash(), device.hash()])?;
        Ok(found.map(|(id, holder)| (id, role(holder))))
    }

    /// Makes a device the holder of a link. A player's games move to it, from any other.
    pub fn open_link(&self, link: &Secret, device: &Secret) -> Result<(String, Role), Error> {
        if let Some(opened) = self.opened_link(link, device)? {
            return Ok(opened);
        }
        let (id, _) = self.link_holder(link)?;
        let role = self.with_writer(&id, |writer| {
            // It may have been ended while this waited for its turn.
            let (_, role) = self.link_holder(link)?;
            let Role::Player(player) = role else {
                return writer.transact(|it| bind(it, &id, role, device)).map(|()| role);
            };
            let salt = self.new_id()?;
            let replace = "UPDATE links SET spent = link, link = ?, salt = ?, is_handed_out = 0
                           WHERE link = ? AND is_handed_out";
            let replaced = params![device.derive(&salt).hash(), salt, link.hash()];
            writer.move_player(player, Some(device), |it| Ok(it.execute(replace, replaced)?))?;
            Ok(role)
        })?;
        Ok((id, role))
    }

    /// The organiser makes somebody a new link. That ends the old one, and shuts out every other
    /// device that opened it. A player is told, since the link opens their list.
    pub fn renew_link(
        &self,
        id: &str,
        by: Role,
        of: Role,
        maker: LinkMaker<'_>,
    ) -> Result<Secret, Error> {
        self.with_writer(id, |writer| match of {
            _ if by != Role::Organiser => {
                Err(Error::Forbidden("Only the organiser may make a new link."))
            }
            Role::Organiser => writer.transact(|it| self.issue_link(it, id, of, maker)),
            Role::Player(player) if writer.event.ledger().players.contains_key(&player) => {
                writer.record(by, Fact::Relinked(player), |_| Ok(()))?;
                writer.move_player(player, None, |it| self.issue_link(it, id, of, maker))
            }
            _ => Err(Error::NotFound("player")),
        })
    }

    pub(super) fn issue_link(
        &self,
        database: &Connection,
        id: &str,
        to: Role,
        maker: LinkMaker<'_>,
    ) -> Result<Secret, Error> {
        end_link(database, id, to)?;
        let salt = self.new_id()?;
        let link = match maker {
            LinkMaker::Holder(device) | LinkMaker::Organiser(device) => device.derive(&salt),
            LinkMaker::Program => self.new_secret()?,
        };
        let row =
            params![id, holder(to), link.hash(), salt, matches!(maker, LinkMaker::Organiser(_))];
        database.execute("INSERT INTO links VALUES (?, ?, ?, ?, ?, NULL)", row)?;
        if let LinkMaker::Holder(device) = maker {
            bind(database, id, to, device)?;
        }
        Ok(link)
    }
}

/// Deletes a link. The database then deletes its `bearers`, the devices that had opened it.
pub(super) fn end_link(database: &Connection, id: &str, of: Role) -> Result<(), Error> {
    let end = "DELETE FROM links WHERE tournament = ? AND holder = ?";
    database.execute(end, params![id, holder(of)])?;
    Ok(())
}

pub(super) fn bind(
    database: &Connection,
    id: &str,
    role: Role,
    device: &Secret,
) -> Result<(), Error> {
    let row = params![id, holder(role), device.hash()];
    database.execute("INSERT OR IGNORE INTO bearers VALUES (?, ?, ?)", row)?;
    Ok(())
}
