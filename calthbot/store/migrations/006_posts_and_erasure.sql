-- Posts from before this are Components V2, whose buttons cannot safely be removed.
ALTER TABLE latest_posts ADD COLUMN classic INTEGER NOT NULL DEFAULT 0;

-- So that showing or deleting one person's data reads nobody else's.
CREATE INDEX slips_by_owner ON slips (owner);
CREATE INDEX games_by_challenger ON games (challenger);
CREATE INDEX games_by_content ON games (content);
CREATE INDEX games_in_campaigns ON games (campaign_contents) WHERE campaign IS NOT NULL;
CREATE INDEX sittings_by_first ON sittings (first);
CREATE INDEX sittings_by_second ON sittings (second);
CREATE INDEX outbox_by_game ON outbox (game_id);
