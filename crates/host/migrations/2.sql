-- Format 2. Each game's own rows are migrated when it is first loaded.

-- How the game ended, or blank while it is in play. It is NULL until an older game is loaded.
ALTER TABLE games ADD COLUMN result TEXT;

-- The invitation by which the seat's device came, so that scanning it again opens the game.
ALTER TABLE seats ADD COLUMN spent BLOB;
-- Whether the open invitation was made by somebody other than the seat's holder.
ALTER TABLE seats ADD COLUMN is_reinvited INTEGER NOT NULL DEFAULT 0;
CREATE INDEX seats_by_spent ON seats (spent);

-- Devices that lost a seat through somebody else's invitation. They are told, and can take it back.
CREATE TABLE displaced (
    game   TEXT NOT NULL REFERENCES games,
    seat   INTEGER NOT NULL,
    device BLOB NOT NULL,
    PRIMARY KEY (device, game, seat)
) STRICT;

-- Whether the organiser's browser made it for a player. Such a link can be opened only once.
ALTER TABLE links ADD COLUMN is_handed_out INTEGER NOT NULL DEFAULT 0;
ALTER TABLE links ADD COLUMN spent BLOB;

-- The ids of a list's cards, and its deleted cards. With NULL, each card's id is its position.
ALTER TABLE lists ADD COLUMN cards TEXT;
-- What a menu of lists shows. The index holds it, so that a menu reads no roster.
ALTER TABLE lists ADD COLUMN summary TEXT;
DROP INDEX lists_by_device;
CREATE INDEX lists_by_device ON lists (device, updated, id, summary);

-- Where each list was handed in, with a digest of it as it was then.
CREATE TABLE hand_ins (
    list   TEXT NOT NULL REFERENCES lists ON DELETE CASCADE,
    -- The id of a game and a seat, or of a tournament and a player.
    place  TEXT NOT NULL,
    holder INTEGER NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (place, holder)
) STRICT;
CREATE INDEX hand_ins_by_list ON hand_ins (list);

-- Personal codes. A code opens `sealed`, which is its device's cookie.
CREATE TABLE codes (
    code     BLOB PRIMARY KEY,
    device   BLOB NOT NULL UNIQUE,
    sealed   BLOB NOT NULL,
    used     INTEGER,
    -- The device whose belongings this one takes when it is first seen.
    replaces BLOB
) STRICT;

-- The forms that each device has sent, and where each led.
CREATE TABLE receipts (
    device   BLOB NOT NULL,
    form     BLOB NOT NULL,
    number   INTEGER NOT NULL,
    location TEXT NOT NULL,
    at       INTEGER NOT NULL,
    PRIMARY KEY (device, form)
) STRICT, WITHOUT ROWID;
CREATE INDEX receipts_in_order ON receipts (device, number);

-- The games, lists and playtests that a device has deleted, by their ids.
CREATE TABLE bin (
    device BLOB NOT NULL,
    item   TEXT NOT NULL,
    at     INTEGER NOT NULL,
    PRIMARY KEY (device, item)
) STRICT;

CREATE TABLE playtests (
    id       TEXT PRIMARY KEY,
    device   BLOB NOT NULL,
    title    TEXT NOT NULL,
    created  INTEGER NOT NULL,
    -- NULL until it has ended.
    report   TEXT,
    settings TEXT NOT NULL
) STRICT;
CREATE INDEX playtests_by_device ON playtests (device);

-- What each device last entered in the lab.
CREATE TABLE lab_edits (
    device BLOB PRIMARY KEY,
    fields TEXT NOT NULL
) STRICT;

-- A secret that never leaves the server.
CREATE TABLE server (secret TEXT NOT NULL) STRICT;
INSERT INTO server VALUES (hex(randomblob(16)));

-- A club's rules under a name. Anyone with its id may read one, and only its device may change it.
CREATE TABLE rule_sets (
    id     TEXT PRIMARY KEY,
    device BLOB NOT NULL
) STRICT;
CREATE INDEX rule_sets_by_device ON rule_sets (device);

-- Each is a whole rules file. They are numbered from 1, and never changed.
CREATE TABLE rule_set_versions (
    rule_set TEXT NOT NULL REFERENCES rule_sets ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    name     TEXT NOT NULL,
    -- What was done to make it.
    note     TEXT NOT NULL,
    saved    INTEGER NOT NULL,
    file     TEXT NOT NULL,
    PRIMARY KEY (rule_set, number)
) STRICT;

-- The rules that a device does not want to be reminded of, in lower case.
CREATE TABLE muted_rules (
    device BLOB NOT NULL,
    rule   TEXT NOT NULL,
    PRIMARY KEY (device, rule)
) STRICT;
