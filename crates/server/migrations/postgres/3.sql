-- Format 3: downtime, and a record's events in compressed pages.
-- From here on, flag_time is in clock time (see src/time.rs), and never comes on a bot's turn.

-- When a server last showed that it could commit a move, and all the time in which none could.
ALTER TABLE probe ADD COLUMN alive_time BIGINT;
ALTER TABLE probe ADD COLUMN downtime BIGINT NOT NULL DEFAULT 0;

-- The events that a record gave a game. Earlier formats have them in `events`.
CREATE TABLE record_pages (
    game_id TEXT COLLATE "C" NOT NULL REFERENCES games ON DELETE CASCADE,
    first_version INTEGER NOT NULL,
    -- gzip of a line of JSON for each.
    events BYTEA NOT NULL,
    PRIMARY KEY (game_id, first_version)
);

-- A row also stands for so many versions, and numbers, just before its own.
ALTER TABLE player_events ADD COLUMN earlier INTEGER NOT NULL DEFAULT 0;

CREATE OR REPLACE FUNCTION number_player_event() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM FROM players WHERE id = NEW.player_id FOR UPDATE;
    SELECT coalesce(max(number), 0) + 1 + NEW.earlier INTO NEW.number
    FROM player_events WHERE player_id = NEW.player_id;
    RETURN NEW;
END
$$;
