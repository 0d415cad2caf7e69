-- Runs as it is on SQLite and on PostgreSQL. Times are Unix milliseconds.

-- +goose Up
CREATE TABLE rooms (
    code       TEXT PRIMARY KEY,
    epoch      BIGINT NOT NULL,  -- raised by each claim
    seq        BIGINT NOT NULL,  -- raised by each commit
    owner      TEXT NOT NULL,    -- the node that has it in memory, or ''
    listed     BOOLEAN NOT NULL,
    played     BOOLEAN NOT NULL,
    clock_runs BOOLEAN NOT NULL,
    created_ms BIGINT NOT NULL,
    updated_ms BIGINT NOT NULL,
    record     TEXT NOT NULL,    -- room.Record as JSON
    moved      TEXT              -- JSON to lay over record, if only moves were made since it was written
);
CREATE INDEX rooms_owned ON rooms (owner) WHERE owner <> '';
CREATE INDEX rooms_listed ON rooms (created_ms, code) WHERE listed;
CREATE INDEX rooms_unplayed ON rooms (created_ms) WHERE NOT played;
CREATE INDEX rooms_clock_runs ON rooms (code) WHERE clock_runs;

CREATE TABLE games (
    id       TEXT PRIMARY KEY,
    room     TEXT NOT NULL REFERENCES rooms (code) ON DELETE CASCADE,
    number   BIGINT NOT NULL,
    ended_ms BIGINT,
    to_rate  BOOLEAN NOT NULL DEFAULT FALSE,
    record   TEXT                -- protocol.Game as JSON; NULL until it ends, as the room has it
);
CREATE UNIQUE INDEX games_of_room ON games (room, number);

CREATE INDEX games_to_rate ON games (ended_ms, id) WHERE to_rate;

-- Each player's rating after each rated game. Its keys stop a game from counting twice.
CREATE TABLE rating_history (
    player     TEXT NOT NULL,
    variant    TEXT NOT NULL,
    games      BIGINT NOT NULL,
    game       TEXT NOT NULL,
    name       TEXT NOT NULL,
    rating     DOUBLE PRECISION NOT NULL,
    deviation  DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    wins       BIGINT NOT NULL,
    draws      BIGINT NOT NULL,
    PRIMARY KEY (player, variant, games)
);
CREATE UNIQUE INDEX rating_history_of_player ON rating_history (player, game);

-- The newest row of rating_history for each player and variant, in the leaderboard's order.
CREATE TABLE ratings (
    player  TEXT NOT NULL,
    variant TEXT NOT NULL,
    games   BIGINT NOT NULL,
    game    TEXT NOT NULL,
    rating  DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (player, variant)
);
CREATE INDEX ratings_best ON ratings (variant, rating);
CREATE INDEX ratings_newest ON ratings (game);

-- Only players whom the host has renamed or removed.
CREATE TABLE moderation (
    player  TEXT PRIMARY KEY,
    name    TEXT NOT NULL,
    removed BOOLEAN NOT NULL
);

CREATE TABLE tournaments (
    code       TEXT PRIMARY KEY,
    version    BIGINT NOT NULL,  -- raised by each change, which is conditional on it
    status     TEXT NOT NULL,
    updated_ms BIGINT NOT NULL,
    record     TEXT NOT NULL     -- JSON
);
CREATE INDEX tournaments_by_status ON tournaments (status, updated_ms);

-- For each kind of game, the room in which somebody waits for a quick match.
CREATE TABLE match_queue (
    kind TEXT PRIMARY KEY,       -- room options as JSON
    room TEXT NOT NULL REFERENCES rooms (code) ON DELETE CASCADE
);

-- The room to which quick match last sent a player, so that asking again gives the same one.
CREATE TABLE last_matches (
    player TEXT PRIMARY KEY,
    kind   TEXT NOT NULL,
    room   TEXT NOT NULL REFERENCES rooms (code) ON DELETE CASCADE
);
CREATE INDEX last_matches_of_room ON last_matches (room);

-- The servers of a cluster. Its times are by the database's clock.
CREATE TABLE nodes (
    id         TEXT PRIMARY KEY,
    address    TEXT NOT NULL,
    expires_ms BIGINT NOT NULL
);

CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
