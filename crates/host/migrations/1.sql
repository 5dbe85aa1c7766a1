-- Secrets are stored as SHA-256 hashes. A device is the hash of a browser's cookie.

CREATE TABLE games (
    id       TEXT PRIMARY KEY,
    version  INTEGER NOT NULL,
    founding TEXT NOT NULL,
    title    TEXT NOT NULL,
    created  INTEGER NOT NULL
) STRICT;

CREATE TABLE records (
    game   TEXT NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (game, number)
) STRICT;

CREATE TABLE seats (
    game       TEXT NOT NULL REFERENCES games,
    seat       INTEGER NOT NULL,
    token      BLOB,
    device     BLOB,
    -- On a phone that is passed round: whether this seat's secrets are showing.
    in_hand    INTEGER NOT NULL DEFAULT 0,
    invitation BLOB UNIQUE,
    -- With the inviter's cookie, this gives the invitation again.
    salt       TEXT,
    PRIMARY KEY (game, seat)
) STRICT;
CREATE INDEX seats_by_device ON seats (device);

-- Finished games brought from other servers.
CREATE TABLE chronicles (
    id        TEXT PRIMARY KEY,
    device    BLOB,
    title     TEXT NOT NULL,
    chronicle TEXT NOT NULL,
    created   INTEGER NOT NULL
) STRICT;

CREATE TABLE lists (
    id      TEXT PRIMARY KEY,
    device  BLOB NOT NULL,
    roster  TEXT NOT NULL,
    -- What the importer had to say, as a JSON array.
    remarks TEXT NOT NULL,
    updated INTEGER NOT NULL
) STRICT;
CREATE INDEX lists_by_device ON lists (device);

-- Lists that are one seat's secret, on a phone that is passed round.
CREATE TABLE seals (
    list TEXT PRIMARY KEY REFERENCES lists ON DELETE CASCADE,
    game TEXT NOT NULL REFERENCES games,
    seat INTEGER NOT NULL
) STRICT;

CREATE TABLE tournaments (
    id       TEXT PRIMARY KEY,
    version  INTEGER NOT NULL,
    -- As they first were. A change is a fact.
    settings TEXT NOT NULL,
    created  INTEGER NOT NULL
) STRICT;

CREATE TABLE tournament_facts (
    tournament TEXT NOT NULL REFERENCES tournaments,
    number     INTEGER NOT NULL,
    fact       TEXT NOT NULL,
    at         INTEGER NOT NULL,
    PRIMARY KEY (tournament, number)
) STRICT;

CREATE TABLE tournament_games (
    game       TEXT PRIMARY KEY REFERENCES games,
    tournament TEXT NOT NULL REFERENCES tournaments
) STRICT;

-- Private links. Holder 0 is the organiser, and any other is the player with that number.
CREATE TABLE links (
    tournament TEXT NOT NULL REFERENCES tournaments,
    holder     INTEGER NOT NULL,
    link       BLOB NOT NULL UNIQUE,
    -- With the cookie of the device that made the link, this gives it again.
    salt       TEXT NOT NULL,
    PRIMARY KEY (tournament, holder)
) STRICT;

-- The devices that act for a link's holder. A player has at most one.
CREATE TABLE bearers (
    tournament TEXT NOT NULL,
    holder     INTEGER NOT NULL,
    device     BLOB NOT NULL,
    PRIMARY KEY (tournament, holder, device),
    FOREIGN KEY (tournament, holder) REFERENCES links ON DELETE CASCADE
) STRICT;
CREATE INDEX bearers_by_device ON bearers (device);
