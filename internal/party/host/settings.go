package host

import (
	"context"

	"tttd/internal/people/player"
	"tttd/protocol"
)

const (
	chatSetting, wallSetting, guestsListSetting, generatedNamesSetting = "chat", "wall", "guests_list_tournaments", "generated_names"
	approveNamesSetting                                                = "approve_names"

	on, off = "on", "off"
)

// Settings are what the host has chosen for the whole server.
type Settings struct {
	Chat                  bool `json:"chat"`
	GuestsListTournaments bool `json:"guests_list_tournaments"`
	GeneratedNames        bool `json:"generated_names"`
	ApproveNames          bool `json:"approve_names"`
	// Wall is the code of the tournament that the wall (the party's shared screen) shows, or "" if
	// the wall chooses by itself.
	Wall string `json:"wall"`
	// address is the network address that the host has chosen for invites, or "".
	address string
}

// ReadSettings reads the host's settings from the store, with defaults for any that are not set.
func ReadSettings(ctx context.Context, db SettingsReader) (Settings, error) {
	stored, err := db.Settings(ctx, chatSetting, wallSetting, guestsListSetting, generatedNamesSetting, approveNamesSetting, addressSetting)
	return Settings{
		Chat: stored[chatSetting] != off, GuestsListTournaments: stored[guestsListSetting] != off,
		GeneratedNames: stored[generatedNamesSetting] == on, ApproveNames: stored[approveNamesSetting] == on, Wall: stored[wallSetting],
		address: stored[addressSetting],
	}, err
}

// Settings is [ReadSettings] from the host's own store.
func (h *Host) Settings(ctx context.Context) (Settings, error) { return ReadSettings(ctx, h.Store) }

// Apply stores each setting that is not nil, and applies the settings to this server. It fails with
// not_found, and stores nothing, if the tournament for the wall is unknown.
func (h *Host) Apply(ctx context.Context, settings protocol.HostSettings) error {
	if settings.Wall != nil {
		if err := h.chooseWall(ctx, *settings.Wall); err != nil {
			return err
		}
	}
	for name, wanted := range map[string]*bool{
		chatSetting: settings.Chat, guestsListSetting: settings.GuestsListTournaments, generatedNamesSetting: settings.GeneratedNames,
		approveNamesSetting: settings.ApproveNames,
	} {
		if wanted == nil {
			continue
		}
		if err := h.Store.SetSetting(ctx, name, map[bool]string{true: on, false: off}[*wanted]); err != nil {
			return err
		}
	}
	return h.Refresh(ctx)
}

func (h *Host) chooseWall(ctx context.Context, typed string) error {
	code, _ := protocol.ParseShortCode(typed) // if it cannot be read, it matches nothing
	if typed != "" {
		if err := h.Tournaments.Find(ctx, code); err != nil {
			return err
		}
	}
	return h.Store.SetSetting(ctx, wallSetting, code)
}

// Organise makes a tournament, and returns its code. A guest's tournament is unlisted unless the
// host lets guests list tournaments.
func (h *Host) Organise(ctx context.Context, c player.Caller, options protocol.TournamentOptions) (string, error) {
	settings, err := ReadSettings(ctx, h.Store)
	if err != nil {
		return "", err
	}
	if !c.Host && !settings.GuestsListTournaments {
		options.Listed = new(false)
	}
	return h.Tournaments.Create(ctx, c, options)
}

// BeginEvening starts an evening with [evening.Service.Begin], and returns its code. It clears
// [Settings.Wall], so that the party's shared screen shows the evening.
func (h *Host) BeginEvening(ctx context.Context, options protocol.EveningOptions) (string, error) {
	code, err := h.Evenings.Begin(ctx, options)
	if err != nil {
		return "", err
	}
	return code, h.chooseWall(ctx, "")
}

// BeginRehearsal is [Host.BeginEvening] for a rehearsal; see [evening.Service.Rehearse].
func (h *Host) BeginRehearsal(ctx context.Context, options protocol.TournamentOptions) (string, error) {
	code, err := h.Evenings.Rehearse(ctx, options)
	if err != nil {
		return "", err
	}
	return code, h.chooseWall(ctx, "")
}
