package tournament

// A record stores only the names that were given in the tournament itself. All other names are
// looked up when the record is shown.

import (
	"cmp"
	"context"
	"slices"

	"tttd/internal/people/player"
	"tttd/protocol"
	"tttd/room"
)

// names has what each entrant is called, by player id. The map is never changed once it is shared.
type names map[string]room.Name

// cachedNames has a tournament's names, with the entrants and the [player.Directory.Edition] that
// they were worked out from. Telling a thousand names apart takes milliseconds, so the names are
// reused until either changes.
type cachedNames struct {
	names    names
	entrants []entrant
	edition  int64
}

// EntrantNames returns what a tournament's entrants are called, by player id, or nil if the
// tournament is gone. It implements [player.Entrants].
func (s *Records) EntrantNames(ctx context.Context, code string) (map[string]room.Name, error) {
	_, names, err := s.loadNamed(ctx, code)
	if IsGone(err) {
		return nil, nil
	}
	return names, err
}

// namesOf returns what a tournament's entrants are called, from the cache if that is still current.
func (s *Records) namesOf(ctx context.Context, h *head) (names, error) {
	edition := s.people.Edition()
	entrants, err := s.rosterOf(ctx, h)
	if err != nil {
		return nil, err
	}
	ids := idsOf(entrants)
	player.DependOn(ctx, ids...)
	namedAlike := func(a, b entrant) bool {
		return a.Player == b.Player && a.GivenName == b.GivenName && a.NamedMS == b.NamedMS
	}
	if kept, found := s.nameCache.Get(h.Code); found && kept.edition == s.people.Edition() && slices.EqualFunc(kept.entrants, entrants, namedAlike) {
		return kept.names, nil
	}
	known, err := s.people.Known(ctx, ids...)
	if err != nil {
		return nil, err
	}
	found := nameEntrants(entrants, known)
	s.nameCache.Add(h.Code, cachedNames{found, entrants, edition})
	return found, nil
}

// rosterOf returns everybody whose names must be told apart. For a play-off that includes the
// entrants of the tournament before it, so that no "Ana 2" becomes "Ana" on qualifying.
func (s *Records) rosterOf(ctx context.Context, h *head) ([]entrant, error) {
	h = &s.asShown(&record{head: *h}).head
	own := slices.Concat(h.Entrants, h.Removed)
	if h.PlayOffOf == "" {
		return own, nil
	}
	first, err := s.load(ctx, h.PlayOffOf)
	if IsGone(err) {
		return own, nil
	} else if err != nil {
		return nil, err
	}
	others, err := s.rosterOf(ctx, &first.head)
	qualified := func(earlier entrant) bool {
		// A place that has moved to another device has another id, but the same entry.
		return slices.ContainsFunc(own, func(e entrant) bool {
			return e.Player == earlier.Player || e.NamedMS != 0 && e.NamedMS == earlier.NamedMS && e.Nth == earlier.Nth
		})
	}
	return append(own, slices.DeleteFunc(others, qualified)...), err
}

// nameEntrants gives each entrant a distinct name. Of names that are alike, the name that was taken
// first stays as it is, and the others get a number.
func nameEntrants(entrants []entrant, known map[string]player.Person) names {
	found, roster := make(names, len(entrants)), protocol.Roster{}
	namedSince := func(e entrant) int64 {
		if who := known[e.Player]; e.GivenName == "" || who.GivenName != "" {
			return max(e.NamedMS, who.NamedMS)
		}
		return e.NamedMS
	}
	earlierFirst := func(a, b entrant) int { return cmp.Or(cmp.Compare(namedSince(a), namedSince(b)), a.Nth-b.Nth) }
	for _, e := range slices.SortedStableFunc(slices.Values(entrants), earlierFirst) {
		if e.Bot != "" {
			found[e.Player] = room.Name{Text: roster.Add(cmp.Or(e.GivenName, room.BotPlayer(e.Bot).Name))}
		} else {
			who := known[e.Player]
			found[e.Player] = room.Name{Text: roster.Add(who.ShownIn(e.GivenName)), Appearance: who.Appearance()}
		}
	}
	return found
}

// put fills in the players' names and appearances in place, and returns the same slice.
func (n names) put(players []protocol.Player) []protocol.Player {
	for i, who := range players {
		players[i].Name, players[i].Appearance = n[who.Player].Text, n[who.Player].Appearance
	}
	return players
}

// isTaken reports whether a name is like that of any entrant other than the player except.
func (n names) isTaken(name, except string) bool {
	var others []string
	for id, other := range n {
		if id != except {
			others = append(others, other.Text)
		}
	}
	return protocol.DistinctName(name, others...) != name
}

func idsOf(entrants []entrant) []string {
	ids := make([]string, len(entrants))
	for i, e := range entrants {
		ids[i] = e.Player
	}
	return ids
}

// loadNamed returns a record as it may be shown, with its entrants' names. The record must not be
// saved.
func (s *Records) loadNamed(ctx context.Context, code string) (*record, names, error) {
	r, err := s.load(ctx, code)
	if err != nil {
		return nil, nil, err
	}
	names, err := s.namesOf(ctx, &r.head)
	return s.asShown(r), names, err
}
