-- The team of each person who has handed a seat over, since they may never sit on another.
CREATE TABLE former_players (
    game_id INTEGER NOT NULL REFERENCES games,
    user_id INTEGER NOT NULL,
    team TEXT NOT NULL,
    PRIMARY KEY (game_id, user_id, team)
) STRICT, WITHOUT ROWID;
CREATE INDEX former_players_by_user ON former_players (user_id);

-- The kind of game that a pack is for.
ALTER TABLE packs ADD COLUMN kind TEXT NOT NULL DEFAULT 'calth';
