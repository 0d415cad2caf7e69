-- +goose Up

-- Both are also in the head, and never change. The lobby and the wall choose by them.
ALTER TABLE tournaments ADD COLUMN listed BOOLEAN NOT NULL DEFAULT TRUE;
ALTER TABLE tournaments ADD COLUMN by_host BOOLEAN NOT NULL DEFAULT FALSE;
