-- +goose Up

-- Set on a room that may wait for one of its players: its game is unfinished, or it has a result or an offer to be seen.
ALTER TABLE rooms ADD COLUMN is_open BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE rooms SET is_open = TRUE WHERE status IN ('waiting', 'playing');
CREATE INDEX rooms_open_for_o ON rooms (player_o, is_open) WHERE is_open = TRUE;
CREATE INDEX rooms_open_for_x ON rooms (player_x, is_open) WHERE is_open = TRUE;

CREATE INDEX rivals_hidden ON rivals (player, hidden, last_game) WHERE hidden = TRUE;
