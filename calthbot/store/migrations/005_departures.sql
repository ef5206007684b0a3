-- Servers that the bot has left, whose data is deleted after a while unless it comes back.
CREATE TABLE departures (
    guild_id INTEGER PRIMARY KEY,
    at REAL NOT NULL
) STRICT;
