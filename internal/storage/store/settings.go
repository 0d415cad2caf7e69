package store

import (
	"context"
	"database/sql"

	"tttd/internal/storage/hub"
)

// A SettingStore keeps named values that hold for the whole server.
type SettingStore struct{ *database }

// HostTokenSetting names the setting in which a cluster keeps the host's generated token.
const HostTokenSetting = "host-token"

// Settings returns the values of some settings, by name. It leaves out settings that are not set.
func (s SettingStore) Settings(ctx context.Context, names ...string) (map[string]string, error) {
	scan := func(rows *sql.Rows, setting *[2]string) error { return rows.Scan(&setting[0], &setting[1]) }
	found, err := read(ctx, s.database, scan, `SELECT name, value FROM settings WHERE name IN (`+placeholders(1, len(names))+`)`, arguments(names)...)
	values := map[string]string{}
	for _, setting := range found {
		values[setting[0]] = setting[1]
	}
	return values, err
}

const upsertSetting = `INSERT INTO settings (name, value) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = excluded.value`

// SetSetting stores a setting, and publishes [hub.HostSettingsChanged].
func (s SettingStore) SetSetting(ctx context.Context, name, value string) error {
	_, err := s.exec(ctx, upsertSetting, name, value)
	s.hub.Publish(hub.Event{Kind: hub.HostSettingsChanged})
	return err
}

// SettingOr returns a setting's value, first storing the given value if the setting has none.
// Servers that race to store a value all get the same answer.
func (s SettingStore) SettingOr(ctx context.Context, name, value string) (string, error) {
	if _, err := s.exec(ctx, `INSERT INTO settings (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING`, name, value); err != nil {
		return "", err
	}
	values, err := s.Settings(ctx, name)
	return values[name], err
}
