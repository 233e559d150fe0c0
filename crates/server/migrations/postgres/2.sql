-- Format 2: players, and an index that serves every filter of ListGames.
-- From here on, flag_time is also when a game with an open seat expires, and bot_to_move is also
-- set while the server owes a seat's pass.

-- First, so that no game can change between its copy below and the end of this script.
LOCK TABLE games, events;

-- A row for each filter that a game passes, so that any page is one range of the primary key.
CREATE TABLE listings (
    -- 'name:' and a seat's name, 'player:' and a player's id, or '' for anybody.
    who TEXT COLLATE "C" NOT NULL,
    -- '' for any.
    variant TEXT COLLATE "C" NOT NULL,
    is_over BOOLEAN NOT NULL,
    game_id TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (who, variant, is_over, game_id)
);

INSERT INTO listings
WITH named AS (
    SELECT '' AS who, variant, is_over, id FROM games
    UNION SELECT 'name:' || player_name_0, variant, is_over, id FROM games WHERE player_name_0 <> ''
    UNION SELECT 'name:' || player_name_1, variant, is_over, id FROM games WHERE player_name_1 <> ''
)
SELECT who, variant, is_over, id FROM named UNION ALL SELECT who, '', is_over, id FROM named;

-- A hash has no order, so the planner cannot choose to walk it in search of a page.
CREATE INDEX listings_by_game ON listings USING hash (game_id);

DROP INDEX games_by_variant, games_by_state;
ALTER TABLE games DROP COLUMN player_name_0, DROP COLUMN player_name_1;

-- A game that comes with a record's events starts at their last, and is not updated for each.
CREATE OR REPLACE FUNCTION follow_event() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE games
    SET version = NEW.version, update_time = NEW.event_time, flag_time = NEW.flag_time,
        bot_to_move = NEW.bot_to_move, is_over = NEW.is_over
    WHERE id = NEW.game_id AND version <= NEW.version;
    IF NEW.is_over THEN
        UPDATE listings SET is_over = TRUE WHERE game_id = NEW.game_id;
    END IF;
    RETURN NULL;
END
$$;

CREATE TABLE players (
    id TEXT COLLATE "C" PRIMARY KEY,
    name TEXT NOT NULL,
    key_hash BYTEA NOT NULL UNIQUE
);

-- Every key that replaced another, so that a late retry cannot bring it back.
CREATE TABLE replacement_keys (key_hash BYTEA PRIMARY KEY);

-- The events of each player's games, numbered in the order of their commits.
CREATE TABLE player_events (
    number BIGINT NOT NULL,
    player_id TEXT COLLATE "C" NOT NULL,
    game_id TEXT COLLATE "C" NOT NULL,
    version INTEGER NOT NULL,
    -- A deleted game leaves this one row in place of its others.
    is_deletion BOOLEAN NOT NULL DEFAULT FALSE,
    PRIMARY KEY (player_id, number)
);

CREATE INDEX player_events_by_game ON player_events (game_id, version);

-- The lock lasts until the commit, so no reader can see a number before a lower one.
CREATE FUNCTION number_player_event() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM FROM players WHERE id = NEW.player_id FOR UPDATE;
    SELECT coalesce(max(number), 0) + 1 INTO NEW.number
    FROM player_events WHERE player_id = NEW.player_id;
    RETURN NEW;
END
$$;

CREATE TRIGGER number_player_event BEFORE INSERT ON player_events
FOR EACH ROW EXECUTE FUNCTION number_player_event();

-- Filled for a moment, to see whether the disk has room.
ALTER TABLE probe ADD COLUMN ballast BYTEA;
