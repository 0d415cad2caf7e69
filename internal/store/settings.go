package store

import (
	"context"

	"tttd/internal/hub"
)

// Setting returns a value that holds for the whole server, or "" if it is not set.
func (s *Store) Setting(ctx context.Context, name string) (string, error) {
	return first(collect(ctx, s.db, scanValue[string], `SELECT value FROM settings WHERE name = $1`, name))
}

const replaceSetting = ` ON CONFLICT (name) DO UPDATE SET value = excluded.value`

const upsertSetting = `INSERT INTO settings (name, value) VALUES ($1, $2)` + replaceSetting

// SetSetting stores what the host has decided for the whole server.
func (s *Store) SetSetting(ctx context.Context, name, value string) error {
	_, err := s.exec(ctx, upsertSetting, name, value)
	s.hub.Publish(hub.Hint{Kind: hub.HostDecided})
	return err
}

// SettingOr returns a value, having set it if no server has yet.
func (s *Store) SettingOr(ctx context.Context, name, value string) (string, error) {
	if _, err := s.exec(ctx, `INSERT INTO settings (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING`, name, value); err != nil {
		return "", err
	}
	return s.Setting(ctx, name)
}
