package tournament

import (
	"context"
	"time"

	"tttd/internal/store"
	"tttd/protocol"
)

// A Listing is a tournament in a list.
type Listing struct {
	protocol.ListedTournament
	ChangedAt time.Time
}

// List passes over any that cannot be read. If the search filled its limit, last is the code to go on after.
func (s *Records) List(ctx context.Context, search store.TournamentSearch) (list []Listing, last string, err error) {
	rows, err := s.store.TournamentHeads(ctx, search)
	if err != nil {
		return nil, "", err
	}
	for _, row := range rows {
		listed, err := s.listing(ctx, row)
		if err == nil {
			list = append(list, Listing{listed, time.UnixMilli(row.UpdatedMS)})
		} else if !IsGone(err) {
			return nil, "", err
		}
	}
	if len(rows) == search.Limit {
		last = rows[len(rows)-1].Code
	}
	return list, last, nil
}

func (s *Records) listing(ctx context.Context, row store.TournamentRow) (protocol.ListedTournament, error) {
	h, err := decodeHead(row.Head)
	if err != nil {
		s.store.ReportUnreadable("tournament", row.Code, err)
		return protocol.ListedTournament{}, ErrUnreadable
	}
	listed := protocol.ListedTournament{TournamentSummary: h.summary()}
	if h.Status != protocol.TournamentFinished {
		return listed, nil
	}
	names, err := s.namesOf(ctx, &h)
	listed.Podium, listed.EndedAt = names.put(h.podium()), time.UnixMilli(row.UpdatedMS).UTC()
	return listed, err
}

// Unfinished returns the running tournaments that a search finds, and then the open ones. The host's come first in each.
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
