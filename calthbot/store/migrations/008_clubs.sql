-- A server that has opened a club. Without a row here, nothing below is kept for it but `aids`.
CREATE TABLE clubs (
    guild_id INTEGER PRIMARY KEY,
    is_open INTEGER NOT NULL,
    opened_at REAL NOT NULL,
    season INTEGER NOT NULL DEFAULT 1,
    channel_id INTEGER NOT NULL DEFAULT 0,  -- the board's; 0 if there is no board
    message_id INTEGER NOT NULL DEFAULT 0,
    boards INTEGER NOT NULL DEFAULT 0,      -- how many have been posted, for the next one's nonce
    digest INTEGER NOT NULL DEFAULT 0,      -- of what the board shows
    edited_at REAL NOT NULL DEFAULT 0
) STRICT;

-- Someone wants a game, and will play whoever takes this up.
CREATE TABLE requests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    pace TEXT NOT NULL,
    wanted TEXT NOT NULL,       -- JSON
    lapses_at REAL NOT NULL,
    UNIQUE (guild_id, user_id, pace)
) STRICT;

-- What has happened in a game that keeps it from being rated.
CREATE TABLE aids (
    game_id INTEGER NOT NULL REFERENCES games,
    aid TEXT NOT NULL,
    PRIMARY KEY (game_id, aid)
) STRICT, WITHOUT ROWID;

-- A checksum of the players and result that a game's thread was last named for.
CREATE TABLE thread_names (
    game_id INTEGER PRIMARY KEY REFERENCES games,
    stamp INTEGER NOT NULL
) STRICT;

-- A result outlives its game, since later ratings rest on it.
CREATE TABLE results (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    season INTEGER NOT NULL,
    game_id INTEGER UNIQUE,     -- NULL for a game on a real table
    channel_id INTEGER NOT NULL,
    scenario TEXT NOT NULL,
    winner TEXT NOT NULL,       -- a team, or 'draw'
    unrated TEXT,               -- why
    is_void INTEGER NOT NULL,
    at REAL NOT NULL
) STRICT;

CREATE INDEX results_by_season ON results (guild_id, kind, season);
CREATE INDEX results_by_server ON results (guild_id);

-- Each player's part in a result.
CREATE TABLE parts (
    result_id INTEGER NOT NULL REFERENCES results ON DELETE CASCADE,
    user_id INTEGER NOT NULL,   -- someone who has deleted their data has an alias, below -999
    team TEXT NOT NULL,
    mu REAL,                    -- their rating afterwards; NULL unless the result counts
    sigma REAL,
    gain REAL,                  -- in mu
    rolled REAL,                -- their team's successes with the dice, and how many were expected
    expected REAL,
    reply_seconds REAL,         -- their median in this game
    PRIMARY KEY (result_id, user_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX parts_by_user ON parts (user_id);

CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    is_active INTEGER NOT NULL, -- there is still something for the bot to do
    state TEXT NOT NULL
) STRICT;

CREATE INDEX tournaments_by_server ON tournaments (guild_id);

CREATE TABLE tournament_games (
    game_id INTEGER PRIMARY KEY REFERENCES games,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE
) STRICT;

-- The club's own outbox. A notice is put into words as it is sent.
CREATE TABLE notices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    topic TEXT NOT NULL,
    tournament_id INTEGER NOT NULL,
    subject INTEGER NOT NULL,
    held_for INTEGER NOT NULL,  -- if this is a ping that quiet hours held back, whose
    due_at REAL NOT NULL
) STRICT;
