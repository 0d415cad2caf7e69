package store

import "context"

// WaitingRoom returns the room in which somebody waits for a kind of game, or "".
func (s *Store) WaitingRoom(ctx context.Context, kind string) (string, error) {
	return first(collect(ctx, s.db, scanValue[string], `SELECT room FROM match_queue WHERE kind = $1`, kind))
}

// Enqueue makes a room the waiting one. It reports false if another has that place.
func (s *Store) Enqueue(ctx context.Context, kind, code string) (bool, error) {
	return s.exec(ctx, `INSERT INTO match_queue (kind, room) VALUES ($1, $2) ON CONFLICT DO NOTHING`, kind, code)
}

// Dequeue frees the place, if the room still has it.
func (s *Store) Dequeue(ctx context.Context, kind, code string) error {
	_, err := s.exec(ctx, `DELETE FROM match_queue WHERE kind = $1 AND room = $2`, kind, code)
	return err
}

// LastMatch returns the room to which a player was last sent, if it was for this kind of game, or "".
func (s *Store) LastMatch(ctx context.Context, player, kind string) (string, error) {
	return first(collect(ctx, s.db, scanValue[string], `SELECT room FROM last_matches WHERE player = $1 AND kind = $2`, player, kind))
}

// SetLastMatch notes the room to which a player is sent.
func (s *Store) SetLastMatch(ctx context.Context, player, kind, code string) error {
	_, err := s.exec(ctx, `INSERT INTO last_matches (player, kind, room) VALUES ($1, $2, $3)
		ON CONFLICT (player) DO UPDATE SET kind = excluded.kind, room = excluded.room`, player, kind, code)
	return err
}
