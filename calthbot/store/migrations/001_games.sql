-- The map, profiles and cards that games were started with, stored once each.
CREATE TABLE contents (
    hash TEXT PRIMARY KEY,
    text TEXT NOT NULL
) STRICT;

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('open', 'live', 'over', 'abandoned', 'withdrawn')),
    content TEXT NOT NULL REFERENCES contents,
    challenger INTEGER NOT NULL,
    ultramarines INTEGER,
    word_bearers INTEGER,
    round_limit INTEGER,
    campaign TEXT,              -- JSON: the winners of the earlier scenarios; NULL if not a campaign
    secret BLOB NOT NULL,
    counter INTEGER NOT NULL,   -- the next value of the dice stream; never goes back
    revision INTEGER NOT NULL,  -- public, and only rises
    snapshot TEXT NOT NULL,
    event_count INTEGER NOT NULL,
    posted_count INTEGER NOT NULL,  -- how many events have gone into posts
    created_at REAL NOT NULL,
    updated_at REAL NOT NULL
) STRICT;

CREATE INDEX games_by_channel ON games (channel_id, id);
CREATE UNIQUE INDEX one_game_a_channel ON games (channel_id) WHERE status IN ('open', 'live');

-- For recaps, logs and replays. Never needed to load a game. Holds secrets.
CREATE TABLE events (
    game_id INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    actor TEXT,                 -- on the first event of a turn, the side that took it
    event TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE dice (
    game_id INTEGER NOT NULL REFERENCES games,
    counter INTEGER NOT NULL,
    sides INTEGER NOT NULL,
    value INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    PRIMARY KEY (game_id, counter)
) STRICT, WITHOUT ROWID;

-- A seat's secret settings, outside the snapshot so that changing them stales nobody's buttons.
CREATE TABLE seats (
    game_id INTEGER NOT NULL REFERENCES games,
    side TEXT NOT NULL,
    revision INTEGER NOT NULL,
    orders TEXT NOT NULL,
    PRIMARY KEY (game_id, side)
) STRICT, WITHOUT ROWID;

-- Public posts that have been committed and not yet sent.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id INTEGER NOT NULL REFERENCES games,
    channel_id INTEGER NOT NULL,
    post TEXT NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    due_at REAL DEFAULT 0       -- NULL: wait until someone uses the channel again
) STRICT;

CREATE INDEX outbox_by_channel ON outbox (channel_id, id);

-- The post in each channel that has the buttons.
CREATE TABLE latest_posts (
    channel_id INTEGER PRIMARY KEY,
    message_id INTEGER
) STRICT;

-- A game's adjustment that waits for the opponent's consent. It lapses with its revision.
CREATE TABLE proposals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id INTEGER NOT NULL UNIQUE REFERENCES games,
    revision INTEGER NOT NULL,
    proposer INTEGER NOT NULL,
    answer TEXT NOT NULL
) STRICT;

-- What the buttons under a roll or a referee's panel need, outside any game.
CREATE TABLE slips (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    owner INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    state TEXT NOT NULL,
    used_at REAL NOT NULL
) STRICT;

CREATE INDEX slips_by_age ON slips (used_at);

-- Each person's recent units and Sor Gharax's damage, for /attack.
CREATE TABLE notebooks (
    user_id INTEGER PRIMARY KEY,
    state TEXT NOT NULL
) STRICT;
