package tournament

import (
	"context"
	"time"

	"tttd/internal/people/player"
	"tttd/internal/process/gate"
	"tttd/internal/storage/hub"
	"tttd/internal/storage/store"
	"tttd/protocol"
)

// A Listing is a tournament in a list.
type Listing struct {
	protocol.ListedTournament
	ChangedAt time.Time
	// Matches is the number of matches so far. Only [Records.Look] sets Matches and Announcement.
	Matches      int
	Announcement string
}

// List returns the tournaments that a search finds, and skips any that cannot be read. If the
// search filled its limit, last is the code after which the next page begins.
func (s *Records) List(ctx context.Context, search store.TournamentSearch) (list []Listing, last string, err error) {
	rows, err := s.store.TournamentHeads(ctx, search)
	for _, row := range rows {
		h, damage := decodeHead(row.Head)
		if damage != nil {
			s.store.ReportUnreadable("tournament", row.Code, damage)
			continue
		}
		h = s.asShown(&record{head: h}).head
		one := Listing{ListedTournament: protocol.ListedTournament{TournamentSummary: h.summary()}, ChangedAt: time.UnixMilli(row.UpdatedMS)}
		if h.Status == protocol.TournamentFinished {
			for _, who := range h.podium() {
				player.DependOn(ctx, who.Player)
			}
			// The list shows only the podium, so a feed need not read the list again when any other
			// entrant is renamed.
			names, err := s.namesOf(hub.Unwatched(ctx), &h)
			if err != nil {
				return nil, "", err
			}
			one.Podium, one.EndedAt = names.put(h.podium()), one.ChangedAt.UTC()
		}
		list = append(list, one)
		if err := gate.Yield(ctx); err != nil {
			return nil, "", err
		}
	}
	if len(rows) == search.Limit {
		last = rows[len(rows)-1].Code
	}
	return list, last, err
}

// Unfinished returns the running tournaments that a search finds, and then the open tournaments.
// The host's tournaments come first in each group.
func (s *Records) Unfinished(ctx context.Context, search store.TournamentSearch) (all []Listing, err error) {
	search.HostsFirst = true
	for _, search.Status = range []protocol.TournamentStatus{protocol.TournamentRunning, protocol.TournamentOpen} {
		list, _, err := s.List(ctx, search)
		if err != nil {
			return nil, err
		}
		all = append(all, list...)
	}
	return all, nil
}

// Summaries returns a list without its times and podiums.
func Summaries(list []Listing) []protocol.TournamentSummary {
	summaries := make([]protocol.TournamentSummary, len(list))
	for i, listing := range list {
		summaries[i] = listing.TournamentSummary
	}
	return summaries
}
