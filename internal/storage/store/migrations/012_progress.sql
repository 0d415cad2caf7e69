-- +goose Up

-- The bots that a player has beaten, and the games that they have learnt.
CREATE TABLE achievements (
    player TEXT NOT NULL,
    name   TEXT NOT NULL,
    PRIMARY KEY (player, name)
);

-- How a player has got on with each day's puzzle.
CREATE TABLE puzzle_days (
    player  TEXT NOT NULL,
    day     TEXT NOT NULL,
    misses  BIGINT NOT NULL,
    hints   BIGINT NOT NULL,
    solved  BOOLEAN NOT NULL,
    on_time BOOLEAN NOT NULL, -- solved on its own day
    PRIMARY KEY (player, day)
);
