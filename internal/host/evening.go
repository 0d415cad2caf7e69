package host

import (
	"cmp"
	"context"
	"slices"

	"tttd/internal/player"
	"tttd/internal/tournament"
	"tttd/protocol"
)

const eveningSetting = "evening"

// listedOnRemote is how many unapproved names it has.
const listedOnRemote = 40

// BeginEvening makes its arena, and puts that on the wall. While an evening is on, it returns that.
func (h *Host) BeginEvening(ctx context.Context, c player.Caller, options protocol.TournamentOptions) (string, error) {
	h.beginning.Lock()
	defer h.beginning.Unlock()
	arena, latest, err := h.eveningsTournaments(ctx)
	if err != nil || arena != "" && latest.Step != protocol.StepOver {
		return arena, err
	}
	code, err := h.Tournaments.CreateEvening(ctx, c, options)
	if err != nil {
		return "", err
	}
	return code, cmp.Or(h.Store.SetSetting(ctx, wallSetting, code), h.Store.SetSetting(ctx, eveningSetting, code))
}

// eveningsTournaments returns "" if there has been no evening, or its arena is gone.
func (h *Host) eveningsTournaments(ctx context.Context) (arena string, latest protocol.Tournament, err error) {
	stored, err := h.Store.Settings(ctx, eveningSetting)
	if arena = stored[eveningSetting]; err != nil || arena == "" {
		return "", latest, err
	}
	code, err := h.Tournaments.Latest(ctx, arena)
	if err == nil {
		latest, err = h.Tournaments.Live(ctx, code)
	}
	if tournament.IsGone(err) {
		return "", latest, nil
	}
	return arena, latest, err
}

// An Evening is what the host needs to run the latest one.
type Evening struct {
	Settings Settings
	// Arena is its code, or "" if there is no evening. Latest is that arena or its play-off.
	Arena  string
	Latest protocol.Tournament
	Teams  []protocol.TeamStanding
	// Unapproved has some entrants under the names that they have typed.
	Unapproved []protocol.Player
	// Missing has those who should be playing, and have no page open or are resting.
	Missing []protocol.Standing
}

// Evening is as current as the store. Who is missing changes with no hint.
func (h *Host) Evening(ctx context.Context) (e Evening, err error) {
	if e.Settings, err = ReadSettings(ctx, h.Store); err != nil {
		return e, err
	}
	if e.Arena, e.Latest, err = h.eveningsTournaments(ctx); e.Arena == "" || err != nil {
		return e, err
	}
	arena, err := h.Tournaments.Live(ctx, e.Arena)
	e.Teams = arena.Teams
	for _, row := range arena.Standings {
		who, findErr := h.People.Find(ctx, row.Player)
		if err = cmp.Or(err, findErr); who.AwaitsApproval() {
			e.Unapproved = append(e.Unapproved, protocol.Player{Player: row.Player, Name: who.Own(), Appearance: row.Appearance})
		}
	}
	// Results must not move a name under the host's finger.
	slices.SortFunc(e.Unapproved, func(a, b protocol.Player) int { return cmp.Compare(a.Player, b.Player) })
	e.Unapproved = e.Unapproved[:min(len(e.Unapproved), listedOnRemote)]
	if e.Latest.Status != protocol.TournamentFinished {
		e.Missing = h.missingFrom(ctx, e.Latest.Standings)
	}
	return e, err
}

func (h *Host) missingFrom(ctx context.Context, standings []protocol.Standing) []protocol.Standing {
	expected := slices.DeleteFunc(slices.Clone(standings), func(row protocol.Standing) bool { return row.Withdrawn || row.Out || row.Bot != "" })
	ids := make([]string, len(expected))
	for i, row := range expected {
		ids[i] = row.Player
	}
	where := h.People.WhereAll(ctx, ids)
	return slices.DeleteFunc(expected, func(row protocol.Standing) bool { return where[row.Player].Present() && !row.Resting })
}
