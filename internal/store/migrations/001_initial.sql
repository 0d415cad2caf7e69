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
    record     TEXT NOT NULL     -- room.Record as JSON, with the current game's moves
);
CREATE INDEX rooms_listed ON rooms (created_ms, code) WHERE listed;
CREATE INDEX rooms_unplayed ON rooms (created_ms) WHERE NOT played;
CREATE INDEX rooms_clock_runs ON rooms (code) WHERE clock_runs;

CREATE TABLE games (
    id       TEXT PRIMARY KEY,
    room     TEXT NOT NULL REFERENCES rooms (code) ON DELETE CASCADE,
    number   BIGINT NOT NULL,
    ended_ms BIGINT,
    record   TEXT                -- protocol.Game as JSON; NULL until it ends, as the room has it
);
CREATE UNIQUE INDEX games_of_room ON games (room, number);

CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
