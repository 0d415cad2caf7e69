package wall

// Which tournament has the wall.

import (
	"cmp"
	"context"
	"slices"
	"time"

	"tttd/internal/host"
	"tttd/internal/lobby"
	"tttd/internal/tournament"
	"tttd/protocol"
)

// A champion has the wall to themselves at first, and then until another tournament opens.
const championFirst, championAtMost = time.Minute, 10 * time.Minute

// featured takes, in this order, the wall's own pin, the host's choice, and the strongest claim. It passes over a
// tournament that has just been deleted, or cannot be read.
func (s Source) featured(ctx context.Context, pinned string) (*protocol.Tournament, time.Time, error) {
	candidates, err := s.candidates(ctx, pinned, time.Now())
	if err != nil {
		return nil, time.Time{}, err
	}
	for _, c := range candidates {
		if live, err := s.Tournaments.Live(ctx, c.Tournament); !tournament.IsGone(err) {
			return &live, c.until, err
		}
	}
	return nil, time.Time{}, nil
}

func (s Source) candidates(ctx context.Context, pinned string, now time.Time) ([]candidate, error) {
	settings, settingsErr := host.ReadSettings(ctx, s.Store)
	own, ownErr := s.followPlayOffs(ctx, pinned)
	chosen, err := s.followPlayOffs(ctx, settings.Wall)
	if err = cmp.Or(settingsErr, ownErr, err); err != nil {
		return nil, err
	}
	claims := rank(own, now)
	if len(claims) > 0 && claims[0].claim != recentChampion && claims[0].claim != rehearsed {
		return claims, nil
	}
	if len(chosen) > 0 {
		return []candidate{{Listing: chosen[0]}}, nil
	}

	search := lobby.ListedUnder(settings)
	unfinished, err := s.Tournaments.Unfinished(ctx, search)
	if err != nil {
		return nil, err
	}
	search.Status, search.HostsFirst, search.ChangedAfter = protocol.TournamentFinished, true, now.Add(-championAtMost)
	finished, _, err := s.Tournaments.List(ctx, search)
	return rank(slices.Concat(own, unfinished, finished), now), err
}

// followPlayOffs returns the last event that a tournament has led to, or nothing if it is gone.
func (s Source) followPlayOffs(ctx context.Context, code string) (last []tournament.Listing, err error) {
	for code != "" {
		t, err := s.Tournaments.Look(ctx, code)
		if tournament.IsGone(err) {
			break
		}
		if err != nil {
			return nil, err
		}
		last, code = []tournament.Listing{t}, t.PlayOff
	}
	return last, nil
}

// A claim is a tournament's claim to the wall. The first is the strongest.
type claim int

const (
	inPlay claim = iota
	newChampion
	takingEntries
	// A guest's unrated tournament, such as a rehearsal, holds nothing up once it is over.
	rehearsed
	recentChampion
)

type candidate struct {
	tournament.Listing
	claim claim
	until time.Time
}

// rank puts the host's before any guest's, then the strongest claim, and of equal ones the latest champion or the biggest field.
func rank(list []tournament.Listing, now time.Time) (candidates []candidate) {
	for _, t := range list {
		c := candidate{Listing: t}
		switch age := now.Sub(t.ChangedAt); {
		case t.Status == protocol.TournamentOpen:
			c.claim = takingEntries
		case t.Status == protocol.TournamentRunning:
			c.claim = inPlay
		case t.Abandoned || age >= championAtMost:
			continue
		case age >= championFirst:
			c.claim, c.until = recentChampion, t.ChangedAt.Add(championAtMost)
		case !t.ByHost && !t.Options.Rated:
			c.claim, c.until = rehearsed, t.ChangedAt.Add(championFirst)
		default:
			c.claim, c.until = newChampion, t.ChangedAt.Add(championFirst)
		}
		candidates = append(candidates, c)
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(lobby.HostsFirst(a.TournamentSummary, b.TournamentSummary), cmp.Compare(a.claim, b.claim), b.until.Compare(a.until),
			cmp.Compare(b.Entrants, a.Entrants), cmp.Compare(a.Tournament, b.Tournament))
	})
	return candidates
}
