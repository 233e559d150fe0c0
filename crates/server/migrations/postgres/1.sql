-- Format 1. A released migration is never edited: its checksum is kept in every database.
-- Times are milliseconds since 1970, UTC. The JSON is described in src/game/stored.rs.

-- What is fixed at creation, and an index of where each game stands, which the trigger keeps.
CREATE TABLE games (
    -- Begins with the time of creation, so that ids sort by age.
    id TEXT COLLATE "C" PRIMARY KEY,
    -- A hash of the request id that created the game.
    request_key BYTEA,
    variant TEXT NOT NULL,
    player_name_0 TEXT,
    player_name_1 TEXT,
    -- JSON.
    setup TEXT NOT NULL,
    -- These follow the latest event.
    version INTEGER NOT NULL DEFAULT 0,
    update_time BIGINT NOT NULL DEFAULT 0,
    flag_time BIGINT,
    bot_to_move BOOLEAN NOT NULL DEFAULT FALSE,
    is_over BOOLEAN NOT NULL DEFAULT FALSE
);

CREATE UNIQUE INDEX games_by_request ON games (request_key) WHERE request_key IS NOT NULL;
CREATE INDEX games_by_variant ON games (variant, id);
CREATE INDEX games_by_state ON games (is_over, id);
CREATE INDEX games_by_player_0 ON games (player_name_0, id) WHERE player_name_0 IS NOT NULL;
CREATE INDEX games_by_player_1 ON games (player_name_1, id) WHERE player_name_1 IS NOT NULL;
CREATE INDEX games_by_flag_time ON games (flag_time) WHERE flag_time IS NOT NULL;
CREATE INDEX games_awaiting_bots ON games (update_time) WHERE bot_to_move;
CREATE INDEX games_by_idleness ON games (update_time) WHERE NOT is_over AND flag_time IS NULL;

-- The log. Rows are only added, and adding one is the compare-and-swap.
CREATE TABLE events (
    game_id TEXT COLLATE "C" NOT NULL REFERENCES games ON DELETE CASCADE,
    version INTEGER NOT NULL,
    -- A hash of the seat and the request id that caused the event.
    request_key BYTEA,
    kind TEXT NOT NULL,
    event_time BIGINT NOT NULL,
    -- When the seat to move runs out of time, after this event.
    flag_time BIGINT,
    bot_to_move BOOLEAN NOT NULL,
    is_over BOOLEAN NOT NULL,
    -- JSON.
    event TEXT NOT NULL,
    PRIMARY KEY (game_id, version)
);

CREATE UNIQUE INDEX events_by_request ON events (game_id, request_key) WHERE request_key IS NOT NULL;

CREATE FUNCTION follow_event() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE games
    SET version = NEW.version, update_time = NEW.event_time, flag_time = NEW.flag_time,
        bot_to_move = NEW.bot_to_move, is_over = NEW.is_over
    WHERE id = NEW.game_id;
    RETURN NULL;
END
$$;

CREATE TRIGGER follow_event AFTER INSERT ON events FOR EACH ROW EXECUTE FUNCTION follow_event();

-- Recent deletions that had a request id, so that their retries succeed.
CREATE TABLE deletions (
    game_id TEXT COLLATE "C" PRIMARY KEY,
    request_key BYTEA NOT NULL,
    delete_time BIGINT NOT NULL
);

CREATE INDEX deletions_by_time ON deletions (delete_time);

-- One row, which the health check writes to see whether writing works again.
CREATE TABLE probe (probe_time BIGINT PRIMARY KEY);
INSERT INTO probe VALUES (0);
