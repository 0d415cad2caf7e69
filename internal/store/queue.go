package store

import "context"

// WaitingRoom returns the room in which somebody waits for a kind of game, or "".
func (s *Store) WaitingRoom(ctx context.Context, game string) (string, error) {
	return first(collect(ctx, s.db, scanValue[string], `SELECT room FROM match_queue WHERE game = $1`, game))
}

// Enqueue makes a room the waiting one. It reports false if another has that place.
func (s *Store) Enqueue(ctx context.Context, game, code string) (bool, error) {
	return s.exec(ctx, `INSERT INTO match_queue (game, room) VALUES ($1, $2) ON CONFLICT DO NOTHING`, game, code)
}

// Dequeue frees the place, if the room still has it.
func (s *Store) Dequeue(ctx context.Context, game, code string) error {
	_, err := s.exec(ctx, `DELETE FROM match_queue WHERE game = $1 AND room = $2`, game, code)
	return err
}
