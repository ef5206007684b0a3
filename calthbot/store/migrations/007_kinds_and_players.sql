ALTER TABLE games ADD COLUMN kind TEXT NOT NULL DEFAULT 'calth';

-- Who holds each seat. An empty seat has no row. games.result is the winning team.
CREATE TABLE players (
    game_id INTEGER NOT NULL REFERENCES games,
    seat TEXT NOT NULL,
    team TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    recapped INTEGER NOT NULL DEFAULT 0,    -- how many events their last recap told
    PRIMARY KEY (game_id, seat)
) STRICT, WITHOUT ROWID;

INSERT INTO players SELECT id, 'ultramarines', 'ultramarines', ultramarines, 0 FROM games
WHERE ultramarines IS NOT NULL;
INSERT INTO players SELECT id, 'word-bearers', 'word-bearers', word_bearers, 0 FROM games
WHERE word_bearers IS NOT NULL;
CREATE INDEX players_by_user ON players (user_id);

DROP INDEX games_by_ultramarines;
DROP INDEX games_by_word_bearers;
ALTER TABLE games DROP COLUMN ultramarines;
ALTER TABLE games DROP COLUMN word_bearers;
