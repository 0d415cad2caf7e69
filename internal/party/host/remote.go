package host

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"tttd/internal/party/evening"
	"tttd/protocol"
)

// maxPendingNames is how many unapproved names the host's remote control lists at once.
const maxPendingNames = 40

// A Remote is the content of the host's remote control, the page that runs the latest evening.
type Remote struct {
	Settings Settings
	// Evening is nil if there has been no evening. The fields below are then empty.
	Evening *evening.View
	// Part is the evening's tournament that is being played, or was played last: its arena or its
	// play-off. Teams are the arena's team standings.
	Part         protocol.Tournament
	Teams        []protocol.TeamStanding
	PendingNames []PendingName
	Claims       []PendingClaim
	// Missing has the entrants who should be playing, but have no page open or are resting.
	Missing []protocol.Standing
}

// A PendingName is a name that a guest has typed, and that waits for the host's approval.
type PendingName struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	protocol.Appearance
	// MadeUp is the name that everybody else is shown meanwhile.
	MadeUp string `json:"made_up"`
}

// A PendingClaim is a phone's request to be taken for an earlier guest, which waits for the host.
type PendingClaim struct {
	Claim string `json:"claim"`
	// Number is on the phone's screen too.
	Number int `json:"number"`
	// These fields describe the earlier guest.
	Name string `json:"name"`
	protocol.Appearance
	protocol.Visits
	// IsConnected is set if that guest has a page open on some device now.
	IsConnected bool `json:"is_connected,omitempty"`
}

// Remote reads the remote's content from the store. No event says when Missing changes, so a caller
// must read again from time to time.
func (h *Host) Remote(ctx context.Context) (r Remote, err error) {
	if r.Settings, err = ReadSettings(ctx, h.Store); err != nil {
		return r, err
	}
	view, err := h.Evenings.Latest(ctx)
	if errors.Is(err, evening.ErrNotFound) {
		return r, nil
	} else if err != nil {
		return r, err
	}
	arena, err := h.Tournaments.Live(ctx, view.Code)
	if err != nil {
		return r, err
	}
	if r.Part, err = h.Tournaments.Live(ctx, view.Part().Tournament); err != nil {
		return r, err
	}
	r.Evening = &view
	if view.HadArena() {
		r.Teams = arena.Teams
	}
	if r.Part.Status != protocol.TournamentFinished {
		r.Missing = h.missingFrom(ctx, r.Part)
	}
	if r.Claims, err = h.pendingClaims(ctx); err != nil {
		return r, err
	}
	r.PendingNames, err = h.pendingNames(ctx, arena.Standings)
	return r, err
}

func (h *Host) pendingClaims(ctx context.Context) (pending []PendingClaim, err error) {
	claims, err := h.People.Claims(ctx)
	for _, c := range claims {
		if c.Declined {
			continue
		}
		visits, err := h.Seasons.VisitsOf(ctx, c.Player)
		if err != nil {
			return nil, err
		}
		pending = append(pending, PendingClaim{c.ID, c.Number(), c.Wanted.Shown(), c.Wanted.Appearance(), visits, h.People.Where(ctx, c.Player).Present()})
	}
	return pending, err
}

func (h *Host) pendingNames(ctx context.Context, guests []protocol.Standing) (pending []PendingName, err error) {
	for _, guest := range guests {
		who, err := h.People.Find(ctx, guest.Player)
		if err != nil {
			return nil, err
		}
		if who.AwaitsApproval() {
			pending = append(pending, PendingName{guest.Player, who.Own(), guest.Appearance, who.Shown()})
		}
	}
	// Sort by id and not by rank, so that a result does not move a name under the host's finger.
	slices.SortFunc(pending, func(a, b PendingName) int { return cmp.Compare(a.Player, b.Player) })
	return pending[:min(len(pending), maxPendingNames)], nil
}

func (h *Host) missingFrom(ctx context.Context, t protocol.Tournament) []protocol.Standing {
	// A phone has no socket while it loads its next game. In an arena that happens all the time,
	// and soon sorts itself out.
	isOnTheWay := map[string]bool{}
	for _, m := range t.Matches {
		for _, id := range m.Absent {
			isOnTheWay[id] = t.Format == protocol.Arena
		}
	}
	expected := slices.DeleteFunc(slices.Clone(t.Standings), func(row protocol.Standing) bool {
		return row.Withdrawn || row.Out || row.Bot != "" || protocol.IsMadeUp(row.Player) || isOnTheWay[row.Player]
	})
	ids := make([]string, len(expected))
	for i, row := range expected {
		ids[i] = row.Player
	}
	where := h.People.WhereAll(ctx, ids)
	return slices.DeleteFunc(expected, func(row protocol.Standing) bool { return where[row.Player].Present() && !row.Resting })
}
