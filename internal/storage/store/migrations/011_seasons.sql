-- +goose Up

-- The first season has no row, so that a new database is empty.
CREATE TABLE seasons (
    number BIGINT PRIMARY KEY,
    name   TEXT NOT NULL
);

-- What each guest has earned at an evening. The rows outlast an evening that expires.
CREATE TABLE attendances (
    evening  TEXT NOT NULL,
    player   TEXT NOT NULL,
    season   BIGINT NOT NULL, -- 0 if the evening counts in none
    points   BIGINT NOT NULL,
    began_ms BIGINT NOT NULL,
    PRIMARY KEY (evening, player)
);
CREATE INDEX attendances_of_player ON attendances (player, began_ms);
CREATE INDEX attendances_of_season ON attendances (season, began_ms);

-- The sums of attendances, which change with them in one transaction.
CREATE TABLE season_totals (
    season   BIGINT NOT NULL,
    player   TEXT NOT NULL,
    points   BIGINT NOT NULL,
    evenings BIGINT NOT NULL,
    PRIMARY KEY (season, player)
);
CREATE INDEX season_totals_of_player ON season_totals (player);

-- The versions of an evening, its arena and its play-off from which its attendances were made.
-- Earlier evenings start at 0, so the server counts them when it starts.
ALTER TABLE evenings ADD COLUMN counted_version BIGINT NOT NULL DEFAULT 0;
ALTER TABLE evenings ADD COLUMN counted_arena BIGINT NOT NULL DEFAULT 0;
ALTER TABLE evenings ADD COLUMN counted_play_off BIGINT NOT NULL DEFAULT 0;

-- The audience's guesses at the winners of a play-off's matches.
CREATE TABLE picks (
    tournament TEXT NOT NULL REFERENCES tournaments (code) ON DELETE CASCADE,
    number     BIGINT NOT NULL, -- the match's
    player     TEXT NOT NULL,
    side       BIGINT NOT NULL,
    PRIMARY KEY (tournament, number, player)
);
CREATE INDEX picks_of_player ON picks (player);

-- Devices that have asked the host to be taken for an earlier guest.
CREATE TABLE claims (
    device     TEXT PRIMARY KEY,
    id         TEXT NOT NULL,
    asker      TEXT NOT NULL, -- the player that the device is now
    player     TEXT NOT NULL, -- the player that it asks to become
    declined   BOOLEAN NOT NULL,
    expires_ms BIGINT NOT NULL
);
