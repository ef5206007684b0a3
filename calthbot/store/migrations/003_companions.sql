-- A companion's game on a real table.
CREATE TABLE sittings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    companion TEXT NOT NULL,
    first INTEGER,              -- who holds each side
    second INTEGER,
    live INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    state TEXT NOT NULL,        -- JSON. Holds secrets
    updated_at REAL NOT NULL
) STRICT;

CREATE INDEX sittings_by_channel ON sittings (channel_id, companion, id);
CREATE INDEX sittings_by_server ON sittings (guild_id);
CREATE UNIQUE INDEX one_sitting_a_channel ON sittings (channel_id, companion) WHERE live;

CREATE TABLE sitting_log (
    sitting_id INTEGER NOT NULL REFERENCES sittings,
    revision INTEGER NOT NULL,
    text TEXT NOT NULL,         -- public
    before TEXT,                -- the state that an undo puts back; NULL if it cannot be undone
    undone INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (sitting_id, revision)
) STRICT;
