-- A server's packs, or one person's for their direct messages. They apply in order of id.
CREATE TABLE packs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    owner INTEGER NOT NULL,
    of_server INTEGER NOT NULL,
    key TEXT NOT NULL,          -- the name, without case or accents
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    UNIQUE (owner, key)
) STRICT;

-- JSON: the hash of each scenario's content, as it was when the campaign began.
ALTER TABLE games ADD COLUMN campaign_contents TEXT;
