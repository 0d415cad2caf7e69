package tournament

import (
	"cmp"
	"context"
	"slices"

	"tttd/internal/people/player"
	"tttd/protocol"
)

// defaultSeeds is the size of a play-off, unless the organiser asks for another.
const defaultSeeds = 4

// A candidate is an entrant who can be chosen for a play-off: they have a place in the finished
// tournament, and may still play on this server.
type candidate struct {
	entrant
	rank int
}

func (c candidate) stayedToTheEnd() bool { return !c.Withdrawn && !c.Resting }

// Candidates returns the entrants whom the organiser can choose for a play-off, best first. It
// fails with conflict before the tournament's end.
func (s *Service) Candidates(ctx context.Context, code string, c player.Caller) (protocol.Candidates, error) {
	r, candidates, err := s.loadCandidates(ctx, code, c)
	if err != nil {
		return protocol.Candidates{}, err
	}
	names, err := s.namesOf(ctx, &r.head)
	var ids []string
	for _, one := range candidates {
		ids = append(ids, one.Player)
	}
	where, seeded := s.presence.WhereAll(ctx, ids), bestWhoStayed(candidates, defaultSeeds)
	list := protocol.Candidates{Candidates: []protocol.Candidate{}}
	for _, one := range candidates {
		list.Candidates = append(list.Candidates, protocol.Candidate{
			Player: one.Player, Name: names[one.Player].Text, Appearance: names[one.Player].Appearance, Rank: one.rank, Program: one.Program,
			Seeded: slices.Contains(seeded, one.Player), Present: one.Bot != "" || where[one.Player].Present(), Withdrawn: one.Withdrawn,
		})
	}
	return list, err
}

func (s *Service) loadCandidates(ctx context.Context, code string, c player.Caller) (*record, []candidate, error) {
	r, err := s.load(ctx, code)
	if err != nil {
		return nil, nil, err
	}
	if err := r.permit(c); err != nil {
		return nil, nil, err
	}
	if r.Status != protocol.TournamentFinished {
		return nil, nil, errNotOver
	}
	known, err := s.people.Known(ctx, idsOf(r.Entrants)...)
	return r, r.candidates(known), err
}

func (r *record) candidates(known map[string]player.Person) (candidates []candidate) {
	for i, row := range r.table().Rows {
		e := r.Entrants[row.Entrant]
		// If no match was played, nobody has failed to come.
		isPlaced := !row.Unplaced || r.matchCount() == 0 && e.TakenOut == ""
		if isPlaced && !known[e.Player].Removed && !protocol.IsStandIn(e.Player) && len(candidates) < protocol.MaxEntrants {
			candidates = append(candidates, candidate{e, i + 1})
		}
	}
	return candidates
}

func bestWhoStayed(candidates []candidate, atMost int) (ids []string) {
	for _, one := range candidates {
		if one.stayedToTheEnd() && len(ids) < atMost {
			ids = append(ids, one.Player)
		}
	}
	return ids
}

// seedsAmong returns a play-off's entrants, in the order of their places.
func seedsAmong(candidates []candidate, wanted protocol.PlayOff) (seeds []entrant, err error) {
	size, chosen := cmp.Or(wanted.Entrants, defaultSeeds), wanted.Players
	switch {
	case size < 2 || size > protocol.MaxEntrants:
		return nil, protocol.Errorf(protocol.CodeBadOptions, `"entrants" must be from 2 to %d`, protocol.MaxEntrants)
	case chosen == nil:
		chosen = bestWhoStayed(candidates, size)
	case wanted.Entrants != 0:
		return nil, protocol.Errorf(protocol.CodeBadOptions, `give "entrants" or "players", and not both`)
	}
	for _, e := range candidates {
		if slices.Contains(chosen, e.Player) {
			seeds = append(seeds, e.withoutResults())
		}
	}
	switch {
	case len(seeds) < len(chosen):
		return nil, protocol.Errorf(protocol.CodeBadOptions, `"players" must be among the candidates, each once`)
	case len(seeds) < 2:
		return nil, errTooFew
	}
	return seeds, nil
}
