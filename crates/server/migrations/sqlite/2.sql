-- Format 2: players, and an index that serves every filter of ListGames. It does not read `events`,
-- so it is quick and works on a file in which some are damaged.
-- From here on, flag_time is also when a game with an open seat expires, and bot_to_move is also
-- set while the server owes a seat's pass.

-- A row for each filter that a game passes, so that any page is one range of the primary key.
CREATE TABLE listings (
    -- 'name:' and a seat's name, 'player:' and a player's id, or '' for anybody.
    who TEXT NOT NULL,
    -- '' for any.
    variant TEXT NOT NULL,
    is_over INTEGER NOT NULL,
    game_id TEXT NOT NULL,
    PRIMARY KEY (who, variant, is_over, game_id)
) STRICT, WITHOUT ROWID;

INSERT INTO listings
WITH named AS (
    SELECT '' AS who, variant, is_over, id FROM games
    UNION SELECT 'name:' || player_name_0, variant, is_over, id FROM games WHERE player_name_0 <> ''
    UNION SELECT 'name:' || player_name_1, variant, is_over, id FROM games WHERE player_name_1 <> ''
)
SELECT who, variant, is_over, id FROM named UNION ALL SELECT who, '', is_over, id FROM named;

CREATE INDEX listings_by_game ON listings (game_id);

DROP INDEX games_by_variant;
DROP INDEX games_by_state;
DROP INDEX games_by_player_0;
DROP INDEX games_by_player_1;
ALTER TABLE games DROP COLUMN player_name_0;
ALTER TABLE games DROP COLUMN player_name_1;

DROP TRIGGER follow_end;
CREATE TRIGGER follow_end AFTER INSERT ON events WHEN NEW.is_over BEGIN
    UPDATE games SET is_over = TRUE WHERE id = NEW.game_id;
    UPDATE listings SET is_over = TRUE WHERE game_id = NEW.game_id;
END;

CREATE TABLE players (
    id TEXT NOT NULL PRIMARY KEY,
    name TEXT NOT NULL,
    key_hash BLOB NOT NULL UNIQUE
) STRICT;

-- Every key that replaced another, so that a late retry cannot bring it back.
CREATE TABLE replacement_keys (key_hash BLOB NOT NULL PRIMARY KEY) STRICT;

-- The events of each player's games, numbered in the order of their commits.
CREATE TABLE player_events (
    number INTEGER PRIMARY KEY,
    player_id TEXT NOT NULL,
    game_id TEXT NOT NULL,
    version INTEGER NOT NULL,
    -- A deleted game leaves this one row in place of its others.
    is_deletion INTEGER NOT NULL DEFAULT FALSE
) STRICT;

CREATE INDEX player_events_by_player ON player_events (player_id, number);
CREATE INDEX player_events_by_game ON player_events (game_id, version);

-- Filled for a moment, to see whether the disk has room.
ALTER TABLE probe ADD COLUMN ballast BLOB;
