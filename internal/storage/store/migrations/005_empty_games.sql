-- +goose Up

-- Set on a game that ended before anybody moved, and so may expire. Games from before have it unset, and stay.
ALTER TABLE games ADD COLUMN is_empty BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX games_empty ON games (ended_ms) WHERE is_empty;
