-- Format 3: downtime, and a record's events in compressed pages. It reads no game, so it is quick
-- and works on a damaged file.
-- From here on, flag_time is in clock time (see src/time.rs), and never comes on a bot's turn.

-- When a server last showed that it could commit a move, and all the time in which none could.
ALTER TABLE probe ADD COLUMN alive_time INTEGER;
ALTER TABLE probe ADD COLUMN downtime INTEGER NOT NULL DEFAULT 0;

-- The events that a record gave a game. Earlier formats have them in `events`.
CREATE TABLE record_pages (
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    first_version INTEGER NOT NULL,
    -- gzip of a line of JSON for each.
    events BLOB NOT NULL,
    PRIMARY KEY (game_id, first_version)
) STRICT;

-- A row also stands for so many versions, and numbers, just before its own.
ALTER TABLE player_events ADD COLUMN earlier INTEGER NOT NULL DEFAULT 0;

CREATE TRIGGER skip_numbers AFTER INSERT ON player_events WHEN NEW.earlier > 0 BEGIN
    UPDATE player_events SET number = number + earlier WHERE number = NEW.number;
END;
