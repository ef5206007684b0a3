-- The winning side or 'draw'. NULL for a game that is unfinished, or was closed without a result.
ALTER TABLE games ADD COLUMN result TEXT;
UPDATE games SET result = coalesce(json_extract(snapshot, '$.position.outcome.winner'), 'draw')
WHERE status IN ('over', 'abandoned') AND json_valid(snapshot);

DROP INDEX games_by_channel;
CREATE INDEX games_by_channel ON games (channel_id, updated_at);
CREATE INDEX games_by_server ON games (guild_id);
CREATE INDEX games_by_ultramarines ON games (ultramarines, status);
CREATE INDEX games_by_word_bearers ON games (word_bearers, status);

ALTER TABLE events ADD COLUMN undone INTEGER NOT NULL DEFAULT 0;
ALTER TABLE dice ADD COLUMN undone INTEGER NOT NULL DEFAULT 0;

-- How things stood before each action, for undo and replays. Holds secrets.
CREATE TABLE turns (
    game_id INTEGER NOT NULL REFERENCES games,
    first_event INTEGER NOT NULL,
    side TEXT NOT NULL,
    counter INTEGER NOT NULL,
    before BLOB NOT NULL,       -- JSON, deflated
    PRIMARY KEY (game_id, first_event)
) STRICT;

-- A game's pace, its clock and whom it waits for. Changing these stales nobody's buttons.
CREATE TABLE timings (
    game_id INTEGER PRIMARY KEY REFERENCES games,
    waiting_for INTEGER,
    turn_seconds INTEGER,       -- NULL unless a clock is running
    due_at REAL,                -- when to look at it next
    state TEXT NOT NULL
) STRICT;

CREATE INDEX timings_by_due ON timings (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX timings_by_clock ON timings (turn_seconds) WHERE turn_seconds IS NOT NULL;
CREATE INDEX timings_by_person ON timings (waiting_for) WHERE waiting_for IS NOT NULL;

-- One row: when the bot was last known to be in service.
CREATE TABLE heartbeat (
    only INTEGER PRIMARY KEY CHECK (only = 1),
    at REAL NOT NULL
) STRICT;

-- Each person's reminders and usual standing orders.
CREATE TABLE people (
    user_id INTEGER PRIMARY KEY,
    digest_at REAL,
    state TEXT NOT NULL
) STRICT;

CREATE INDEX people_by_digest ON people (digest_at) WHERE digest_at IS NOT NULL;

-- What /setup chose.
CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    state TEXT NOT NULL
) STRICT;
